// Leave types as people write them, in a spreadsheet or in a document of the approval system.
import { findLeaveType, type LeaveType } from '../../balances/leave.rules.js';
import { MINUTES_A_DAY, timeOf } from '../../base/dates.js';
import { DEFAULT_LEAVE_TYPE } from '../../base/leave-defaults.js';
import { plainText } from '../../base/plain-text.js';
import { shiftsOf, type Scheduled } from '../../calendar/schedule.rules.js';
import { halfOf, spansWithin, type Part } from '../../calendar/work-week.rules.js';
import { koreanSetOver } from '../../policies/korea/leave-types.js';
import type { LeaveInput } from './leave-plan.rules.js';

/** Without spaces and dots, or a closing word for leave: 연차 유급휴가 is 연차, and Annual leave is Annual. */
const stemOf = (word: string) =>
  plainText(word)
    .replace(/[ _·\u119E-]/g, '')
    .replace(/(?<=.)((유급)?휴가|leave)$/, '');

/** The type's stored name. A word that names none, or could name several, is given back. */
export function typeNameFor(types: LeaveType[], given: string): string {
  const named = findLeaveType(types, given);
  if (named) return named.name;
  const isAlike = ({ name, labels }: LeaveType) => [name, ...labels].map(stemOf).includes(stemOf(given));
  // Outside Korea the starting types have no labels, but a sheet may still be in Korean.
  const [alike, another] = types.some(isAlike) ? types.filter(isAlike) : koreanSetOver(types).filter(isAlike);
  return alike && !another && findLeaveType(types, alike.name) ? alike.name : given;
}

const SHARES = {
  half: /^(반차|반일|반일연차|반일휴가|반휴|halfday(leave)?)$/,
  quarter: /^(반반차|반반일|quarterday(leave)?)$/,
  hours: /^(시간차|시간연차|시간단위연차|hourlyleave)$/,
};
const SIDE = /^(오전|오후|am|pm)|(오전|오후|am|pm)$/;

/** Korean forms give part of a day of annual leave as a type of its own: 오전반차, 반차(오후), 반반차. */
function readShareOfDay(word: string): { share: keyof typeof SHARES; part?: Part } | undefined {
  const text = plainText(word)
    .replace(/[ _()[\]/-]/g, '')
    .replace(/^연차/, '');
  const side = SIDE.exec(text)?.[0];
  const share = (Object.keys(SHARES) as (keyof typeof SHARES)[]).find((each) =>
    SHARES[each].test(text.replace(SIDE, '')),
  );
  return share && { share, part: side ? (/오전|am/.test(side) ? 'am' : 'pm') : undefined };
}

export interface WrittenLeave extends Pick<
  LeaveInput,
  'leaveType' | 'startDate' | 'endDate' | 'part' | 'startTime' | 'endTime'
> {
  /** It takes the first or the last quarter of the working day. */
  quarter?: Part;
}

/**
 * With the stored spelling of its type, or the code of what is unclear. A word for part of a day stands for annual leave,
 * and any other that names no type stays.
 */
export function withTypeRead<Leave extends WrittenLeave>(
  leave: Leave,
  types: LeaveType[],
): Leave | 'half-of-several' | `which-${keyof typeof SHARES}` {
  const leaveType = typeNameFor(types, leave.leaveType);
  const { share, part } = (findLeaveType(types, leaveType) ? undefined : readShareOfDay(leaveType)) ?? {};
  if (!share) return { ...leave, leaveType };
  if (leave.startDate !== leave.endDate) return 'half-of-several';
  const annual = { ...leave, leaveType: DEFAULT_LEAVE_TYPE };
  if (leave.startTime ?? leave.endTime) return annual;
  const side = leave.part ?? part;
  if (side && share === 'half') return { ...annual, part: side };
  if (side && share === 'quarter') return { ...annual, part: undefined, quarter: side };
  return `which-${share}`;
}

/** With the times that its quarter of a day has in the worker's schedule. */
export function withQuarterTimes<Leave extends WrittenLeave>(leave: Leave, worker: Scheduled): Leave {
  const { quarter, startDate } = leave;
  const shifts = quarter ? shiftsOf(worker, startDate) : [];
  // On a free day there is nothing to take, and the leave is refused for that.
  if (!quarter || shifts.length === 0) return leave;
  const [from, to] = halfOf(spansWithin(shifts, halfOf(shifts, quarter)), quarter);
  return {
    ...leave,
    startTime: timeOf(from % MINUTES_A_DAY),
    endTime: timeOf(to > MINUTES_A_DAY ? to - MINUTES_A_DAY : to),
  };
}
