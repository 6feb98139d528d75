// Why days cannot be taken, or taken away.
import type { Explanations } from './explain.js';

export const OF_BALANCES: Explanations = {
  'insufficient-balance': [
    [
      'Not enough days: the permit “{runsOut:permit}” runs out on {date:date}. This needs {requested:days}, and the permits valid on its dates cover {available:days}.',
      '잔여 일수가 부족합니다. “{runsOut:permit}” 부여분이 {date:date}에 소진됩니다. 신청 {requested:days} 중 {available:days}만 쓸 수 있습니다.',
    ],
    [
      'Not enough days: no permit is valid on {date:date}. This needs {requested:days}, and the permits valid on its dates cover {available:days}.',
      '잔여 일수가 부족합니다. {date:date}에 쓸 수 있는 부여분이 없습니다. 신청 {requested:days} 중 {available:days}만 쓸 수 있습니다.',
    ],
    [
      'Not enough days: {requested:days} requested, {available:days} available.',
      '잔여 일수가 부족합니다. 신청 {requested:days}, 사용 가능 {available:days}.',
    ],
  ],
  'permit-in-use/below-zero': [
    [
      'The permit holds only {holds:days}. Take fewer away, or undo a payout, lapse or carry-over first.',
      '이 부여분은 {holds:days}뿐입니다. 차감할 일수를 줄이거나 수당 지급·소멸·이월을 먼저 되돌려 주세요.',
    ],
  ],
  'permit-in-use/booked': [
    [
      'The leave booked on {date:date} would be left without a permit. Cancel it, or grant other days, first.',
      '{date:date}에 신청한 휴가에 쓸 일수가 없어집니다. 그 신청을 먼저 취소하거나 다른 휴가를 부여해 주세요.',
    ],
  ],
  'permit-in-use/other-type': [
    [
      'The permit “{permit}” of {employeeId} is for another leave type, so it cannot take these days.',
      '사번 {employeeId} 직원의 “{permit}” 부여분은 휴가 종류가 달라 이월할 수 없습니다.',
    ],
  ],
  'not-employed/no-hire-date': [['Set this employee’s hire date first.', '입사일을 먼저 입력해 주세요.']],
  'not-due/no-window': [
    [
      'No notice is due today. One outside its window has no legal effect.',
      '지금은 통지할 기간이 아닙니다. 기간 밖의 통지는 효력이 없습니다.',
    ],
  ],
  'not-due/still-valid': [
    [
      'These days are valid until {validTo:date}, and can be written off only after that.',
      '{validTo:date}까지 쓸 수 있는 휴가입니다. 그 뒤에만 소멸 처리할 수 있습니다.',
    ],
  ],
  'not-due/no-notices': [
    [
      'The two notices were not both given in time, so what is left ({days:days}) must be paid out.',
      '촉진 절차를 마치지 않아 남은 {days:days}은 수당으로 정산해야 합니다.',
    ],
  ],
  'not-due/not-set': [
    [
      'The second notice set no dates for {days:days}, so that much must be paid out.',
      '{days:days}은 2차 통보에서 사용 시기를 지정하지 않아 수당으로 정산해야 합니다.',
    ],
  ],
  'not-due/not-earned': [
    [
      'These days are not earned until {date:date}, so they cannot be paid out yet.',
      '{date:date}에 발생하는 휴가여서 아직 수당으로 정산할 수 없습니다.',
    ],
  ],
  'no-working-days/none-free': [
    ['No free working day is left until {validTo:date}.', '{validTo:date}까지 지정할 수 있는 근무일이 없습니다.'],
  ],
  'no-working-days/not-free': [
    [
      '{date:date} is not a free working day between tomorrow and the leave’s last valid day.',
      '{date:date}은 지정할 수 없습니다. 내일부터 사용 기한까지의 근무일 중 다른 신청이 없는 날을 골라 주세요.',
    ],
  ],
};
