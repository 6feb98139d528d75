// Why a request breaks a rule of its leave type or its team, and what would be allowed.
import type { Sentences } from './reader.js';

const UNITS = {
  day: ['whole days', '하루'],
  'half-day': ['whole or half days', '하루 또는 반일'],
  hour: ['whole days or whole hours', '하루 또는 1시간'],
} as const;

interface WrongUnit {
  leaveType: string;
  unit: keyof typeof UNITS;
  date: string;
  days: number;
}

interface TooLate {
  leaveType: string;
  noticeDays: number;
  date: string;
  earliest: string;
}

interface InBlackout {
  team: string;
  date: string;
  blackout: { from: string; to: string; name: string | null };
}

export const RULE_PROBLEMS = {
  'company-rule/unit': ({ unit, ...values }: WrongUnit, reader) =>
    reader.say(
      [
        '{leaveType:type} is taken in {unit}, and this takes {days:days} on {date:date}. Change its times.',
        '{leaveType:type}: {unit} 단위로만 쓸 수 있는데, {date:date}에 {days:days}을 신청했습니다. 시간을 바꿔 주세요.',
      ],
      { ...values, unit: reader.say(UNITS[unit], {}) },
    ),
  'company-rule/noticeDays': ({ noticeDays, ...values }: TooLate, reader) => {
    const days = Math.abs(noticeDays);
    const rule =
      noticeDays > 0
        ? reader.say(['must be asked for {days:days} ahead', '{days:days} 전까지 신청해야 합니다'], { days })
        : noticeDays < 0
          ? reader.say(['can be backdated by at most {days:days}', '{days:days} 전까지만 소급할 수 있습니다'], { days })
          : reader.say(['cannot be backdated', '지난 날짜로는 신청할 수 없습니다'], {});
    return reader.say(
      [
        '{leaveType:type} {rule}, and this starts on {date:date}. Start on {earliest:date} or later.',
        '{leaveType:type}: {rule}. 시작일이 {date:date}인데, {earliest:date}부터 가능합니다.',
      ],
      { ...values, rule },
    );
  },
  'company-rule/season': [
    '{leaveType:type} can be taken only from {from:monthDay} to {to:monthDay}, and this includes {date:date}. Choose dates in that season.',
    '{leaveType:type}: {from:monthDay}부터 {to:monthDay}까지만 쓸 수 있는데, {date:date}이 들어 있습니다.',
  ],
  'company-rule/regions': [
    '{leaveType:type} is only for employees in {regions:list}, and this employee is in {region}. Choose another type.',
    '{leaveType:type}: {regions:list} 지역 직원만 쓸 수 있습니다. 이 직원의 지역은 {region}입니다.',
  ],
  'company-rule/selfService': [
    'Employees cannot request, change or cancel {leaveType:type} themselves. Ask HR.',
    '{leaveType:type}: 본인이 직접 신청, 변경, 취소할 수 없습니다. 인사 담당자에게 요청해 주세요.',
  ],
  'company-rule/blackouts': ({ blackout: { from, to, name }, ...values }: InBlackout, reader) =>
    reader.say(
      [
        'The team {team} takes no leave from {from:date} to {to:date} {name}, and this includes {date:date}. Choose dates before or after.',
        '{team} 부서는 {from:date}부터 {to:date}까지 휴가 제한 기간 {name}인데, {date:date}이 들어 있습니다. 다른 날짜를 골라 주세요.',
      ],
      { ...values, from, to, name: name ? `(${name})` : '' },
    ),
  'company-rule/maxAway': [
    'At most {maxAway:number} of the team {team} may be away on one date, and there is no room on {dates:dates}. Choose other dates.',
    '{team} 부서는 하루에 {maxAway:number}명까지 휴가를 쓸 수 있습니다. 인원이 찬 날짜: {dates:dates}. 다른 날짜를 골라 주세요.',
  ],
  'forbidden/override': [
    'Only HR and admins may pass the company’s rules.',
    '회사 규정의 예외 처리는 인사 담당자와 관리자만 할 수 있습니다.',
    'Only the roles hr and admin may give override. Leave it out.',
  ],
} as const satisfies Sentences;
