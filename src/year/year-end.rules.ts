// How much of a leftover may be written off or paid out.
import { isStatutory } from '../balances/permit.rules.js';
import type { IsoDate } from '../base/dates.js';
import { sumOf } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import type { LeaveTime } from '../base/units.js';
import { leaveTimeOf } from '../calendar/counting.rules.js';
import { scheduleOn } from '../calendar/schedule.rules.js';
import type { Leftover } from './notices/leftovers.js';

/** What is to be taken from a leftover, and why the rest is not. */
interface Share {
  worth: LeaveTime;
  refusal?: Problem;
}

/** Null where Korean law does not apply. A notice can be issued only within its window, so one that exists was in time. */
export const noticesInTime = ({ employee, validTo, notices }: Leftover) =>
  scheduleOn(employee, validTo).region === 'KR' ? Boolean(notices.first && notices.second) : null;

/** The company is freed from paying only for dates that it set and on which no leave was taken. */
export function forfeitedOf({ notices: { second }, plans, accounts, worth }: Leftover): LeaveTime {
  if (!second) return 0;
  const away = plans.flatMap(({ details }) => details.days);
  const { dates, worth: leftAtNotice } = second.figures;
  const untaken = sumOf(dates, (set) =>
    Math.max(0, set.worth - leaveTimeOf(away.filter(({ date }) => date === set.date))),
  );
  const writtenOff = sumOf(accounts, ({ permit }) => -(permit.adjustments.lapse ?? 0));
  const neverSet = leftAtNotice - leaveTimeOf(dates);
  return Math.max(0, Math.min(untaken - writtenOff, worth - neverSet));
}

export function shareToWriteOff(leftover: Leftover, today: IsoDate, notifiedElsewhere?: boolean | null): Share {
  const { validTo } = leftover;
  if (validTo >= today)
    return { worth: 0, refusal: new Problem('not-due', { why: 'still-valid', validTo, days: leftover.days }) };
  const inTime = noticesInTime(leftover);
  const worth = notifiedElsewhere || inTime === null ? leftover.worth : forfeitedOf(leftover);
  const days = leftover.measure.days(leftover.worth - worth);
  if (days === 0) return { worth: leftover.worth };
  return { worth, refusal: new Problem('not-due', { why: inTime ? 'not-set' : 'no-notices', validTo, days }) };
}

/** Statutory leave is derived a year ahead, so a span of dates can reach grants that have not been earned. */
export function shareToPayOut({ accounts, validTo, days, worth }: Leftover, today: IsoDate): Share {
  const date = accounts.findLast(({ permit }) => isStatutory(permit) && permit.validFrom > today)?.permit.validFrom;
  if (!date) return { worth };
  return { worth: 0, refusal: new Problem('not-due', { why: 'not-earned', validTo, days, date }) };
}

/** Takes `worth` from the leftover's permits, in their order. */
export function spreadOver({ accounts }: Leftover, worth: LeaveTime) {
  return accounts.flatMap(({ permit: { employeeId, name }, available }) => {
    const taken = Math.min(worth, available);
    if (taken <= 0) return [];
    worth -= taken;
    return { employeeId, name, taken };
  });
}
