// What each code of a problem means, whatever its cause. A person reads this where problems.ts has nothing closer.
import type { Sentences } from './reader.js';

export const MEANINGS = {
  unauthenticated: ['This key or token is not valid.', '키 또는 토큰이 올바르지 않습니다.'],
  forbidden: ['Your role does not allow this.', '이 작업을 할 권한이 없습니다.'],
  'not-found': ['This record does not exist, or is not yours to see.', '없는 항목이거나 볼 수 없는 항목입니다.'],
  'invalid-request': ['Check what you entered.', '입력한 내용을 확인해 주세요.'],
  overlap: ['Another plan already covers some of this time.', '같은 기간에 이미 다른 신청이 있습니다.'],
  'approval-id-taken': ['Another plan already has this approval ID.', '이미 다른 신청에 쓰인 결재번호입니다.'],
  'wrong-status': ['Its present status does not allow this.', '현재 상태에서는 할 수 없는 작업입니다.'],
  'permit-in-use': [
    'Plans already rely on these days. Cancel them first, or grant other days.',
    '이미 신청했거나 사용한 휴가가 있어 줄일 수 없습니다. 해당 신청을 먼저 취소하거나 다른 휴가를 부여해 주세요.',
  ],
  'insufficient-balance': ['There are not enough days left.', '잔여 일수가 부족합니다.'],
  'leave-days-mismatch': ['The days given differ from the count.', '입력한 일수가 계산한 일수와 다릅니다.'],
  'no-working-days': ['There is no working time in this period.', '선택한 기간에 근무일(근무 시간)이 없습니다.'],
  'unknown-employee': ['There is no employee with this ID.', '등록되지 않은 사번입니다.'],
  'unknown-leave-type': ['There is no such leave type.', '등록되지 않은 휴가 종류입니다.'],
  'unknown-policy': ['There is no such grant policy.', '등록되지 않은 부여 정책입니다.'],
  'not-employed': ['Every plan must lie within the period of employment.', '모든 신청은 재직 기간 안에 있어야 합니다.'],
  'calendar-not-covered': [
    'That year’s holidays are not known yet. HR can import them.',
    '해당 연도의 휴일 정보가 아직 없습니다. 인사 담당자가 그해 휴일을 파일로 가져오면 됩니다.',
  ],
  'weekly-limit': ['This passes the weekly overtime limit.', '주간 연장근로 한도를 넘습니다.'],
  'no-approval-service': ['No approval service is connected.', '연결된 결재 시스템이 없습니다.'],
  'idempotency-key-reused': [
    'Your earlier attempt was saved. Reload the page to see it.',
    '앞서 보낸 내용이 이미 저장되었습니다. 새로 고침한 뒤 확인해 주세요.',
  ],
  'invalid-file': [
    'Nothing was imported. Correct the file and choose it again.',
    '아무것도 가져오지 않았습니다. 파일을 고친 뒤 다시 선택해 주세요.',
  ],
  'too-large': ['This is too large. Split it into smaller parts.', '크기가 너무 큽니다. 나누어서 올려 주세요.'],
  'change-pending': [
    'A change or cancel request for this plan is already waiting. Wait for its decision, or cancel it.',
    '이미 결재를 기다리는 변경·취소 신청이 있습니다. 결과를 기다리거나 그 신청을 취소해 주세요.',
  ],
  overtaken: [
    'A later decision or edit of this document says otherwise, so nothing was applied.',
    '이 문서에 더 나중의 다른 결재 결과나 수정이 있어 반영하지 않았습니다.',
  ],
  'stale-version': [
    'The plan has changed since you opened it, so nothing was done. Look at it again first.',
    '화면을 연 뒤에 신청이 바뀌어 아무것도 처리하지 않았습니다. 내용을 다시 확인해 주세요.',
  ],
  'alias-taken': ['Another employee already has this ID or alias.', '다른 직원이 이미 쓰고 있는 사번 또는 별칭입니다.'],
  'label-taken': ['Another leave type already has this name or label.', '다른 휴가 종류가 이미 쓰고 있는 이름입니다.'],
  'type-limit': ['This passes the limit of its leave type.', '이 휴가 종류의 사용 한도를 넘습니다.'],
  'company-rule': ['This breaks one of the company’s rules.', '회사의 휴가 규정에 맞지 않습니다.'],
  'not-overtime': [
    'All of this time is ordinary working time or a break, so none of it is overtime.',
    '모두 정규 근무 시간 또는 휴게 시간이어서 연장근로에 해당하지 않습니다.',
  ],
  'not-due': ['This is not due now.', '지금은 처리할 시기가 아닙니다.'],
  'cursor-expired': ['This list has changed too much. Reload the page.', '목록이 바뀌었습니다. 새로 고침해 주세요.'],
  'unsupported-media-type': ['This kind of file cannot be read.', '읽을 수 없는 형식의 파일입니다.'],
  internal: [
    'Something went wrong in Leavebook. Its log has the cause.',
    '예상하지 못한 오류가 발생했습니다. 원인은 서버 로그에 있습니다.',
  ],
  'rate-limited': ['Too many requests. Wait a minute.', '요청이 너무 많습니다. 1분 뒤에 다시 시도해 주세요.'],
  unavailable: [
    'The database is away or busy. Try again shortly.',
    '데이터베이스가 응답하지 않습니다. 잠시 후 다시 시도해 주세요.',
  ],
} as const satisfies Sentences;

export type ProblemCode = keyof typeof MEANINGS;
