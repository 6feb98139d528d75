import type { Item } from '../../api/routes.js';
import { formatDate, formatRange } from '../../text/format.js';
import { say, wording } from '../../text/language.js';
import { leaveTypeName } from '../../text/words.js';

export type Balance = Item<'/v1/employees/{employeeId}/balances'>;
export type Account = Balance['permits'][number];
export type Permit = Item<'/v1/employees/{employeeId}/permits'>;
export type LedgerLine = Item<'/v1/employees/{employeeId}/ledger'>;
export type Basis = NonNullable<Permit['basis']>;

/** A permit that Leavebook made is called by what it is, and any other by its name. */
export function permitLabel({ name, origin, validFrom }: Pick<Permit, 'name' | 'origin' | 'validFrom'>): string {
  const date = formatDate(validFrom);
  switch (origin) {
    case 'manual':
      return name;
    case 'yearly':
      return say(['Annual grant of {date}', '{date} 발생 연차'], { date });
    case 'monthly':
    case 'last-monthly':
      return say(['Monthly day of {date}', '{date} 발생 월 단위 연차'], { date });
    case 'carry-over':
      return say(['Carried over on {date}', '{date} 이월'], { date });
    case 'overtime':
      return say(['Overtime of {date}', '{date} 연장근로 보상'], { date });
  }
}

/** `labelOf` names a permit. */
export const noteText = (labelOf: (name: string) => string) =>
  wording<NonNullable<LedgerLine['note']>>({
    valid: ({ from, to }) => say(['Valid {range}', '사용 기간 {range}'], { range: formatRange(from, to) }),
    'type-changed': ({ leaveType }) =>
      say(['Changed to {type}', '휴가 종류 변경: {type}'], { type: leaveTypeName(leaveType) }),
    'carried-to': ({ permit }) => say(['To: {permit}', '이월 대상: {permit}'], { permit: labelOf(permit) }),
    'carried-from': ({ permit }) => say(['From: {permit}', '{permit}에서 이월'], { permit: labelOf(permit) }),
    'carry-taken-back': ['Carry-over taken back', '이월 회수'],
    'used-before': ({ through }) =>
      through
        ? say(['Used up to {date}, as imported', '{date}까지 사용한 일수(가져옴)'], { date: formatDate(through) })
        : say(['Used before the import', '가져오기 전에 사용한 일수']),
    'from-file': ['Brought in from a file', '파일에서 가져옴'],
    repriced: ['The same days, at another length of the working day', '1일 근로시간 변경에 따른 환산'],
    'derived-early': ['Withdrawn, as it was granted too far ahead', '너무 일찍 부여되어 회수'],
    'new-rules': ['Undone, as the grant now follows the new rules', '새 기준 적용으로 정정 취소'],
  });
