// Why a caller is turned away.
import type { Explanations } from './explain.js';

export const OF_ACCESS: Explanations = {
  'forbidden/left': [
    ['Your access ended with your last working day.', '마지막 근무일이 지나 더 이상 이용할 수 없습니다.'],
  ],
  'forbidden/no-employee': [
    [
      'Your account matches no employee. Ask HR to add it as an alias.',
      '계정에 해당하는 직원이 없습니다. 인사 담당자에게 별칭 등록을 요청해 주세요.',
    ],
  ],
  'forbidden/no-role': [
    ['Your account has no role here. Ask your administrator.', '계정에 역할이 없습니다. 관리자에게 문의해 주세요.'],
  ],
  'forbidden/several-roles': [
    [
      'Your account has several roles that do not go together. Ask your administrator.',
      '계정에 함께 쓸 수 없는 역할이 여러 개 있습니다. 관리자에게 문의해 주세요.',
    ],
  ],
  'forbidden/not-own': [['You can do this only for yourself.', '본인의 신청만 처리할 수 있습니다.']],
  'forbidden/other-origin': [
    [
      'This is not the console’s official address. Open it at the address that your administrator gave you.',
      '콘솔의 공식 주소가 아닙니다. 관리자가 안내한 주소로 접속해 주세요.',
    ],
  ],
  'unavailable/imports-busy': [
    [
      'Too many files are being imported. Try again shortly.',
      '가져오는 중인 파일이 많습니다. 잠시 후 다시 시도해 주세요.',
    ],
  ],
};
