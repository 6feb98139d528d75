// What may be written off or paid out.
import type { IsoDate } from '../../../base/dates.js';
import { Problem } from '../../../base/problem.js';
import { scheduleOn } from '../../../calendar/schedule.rules.js';
import type { Leftover } from '../notices/leftovers.js';
import { isStatutory } from '../permits/permit.rules.js';

/** Null where Korean law does not apply. A notice can be issued only within its window, so one that exists was in time. */
export const noticesInTime = ({ employee, validTo, notices }: Leftover) =>
  scheduleOn(employee, validTo).region === 'KR' ? Boolean(notices.first && notices.second) : null;

export function writeOffRefusal(leftover: Leftover, today: IsoDate, notifiedElsewhere?: boolean | null) {
  const { validTo, days, hours, notices } = leftover;
  const refusal = (why: string, detail: string) => new Problem('not-due', detail, { why, validTo, days });
  if (validTo >= today)
    return refusal('still-valid', `Those ${days} days can be taken until ${validTo}. Write them off after that.`);
  const inTime = noticesInTime(leftover);
  if (notifiedElsewhere || inTime === null) return undefined;
  const remedy = 'Pay them out, or set notifiedElsewhere if they were notified outside Leavebook.';
  if (!inTime) return refusal('no-notices', `The ${days} days that ended on ${validTo} lack a notice. ${remedy}`);
  if (hours <= (notices.first?.figures.hours ?? 0)) return undefined;
  return refusal(
    'more-than-notified',
    `The ${days} days that ended on ${validTo} are more than the first notice named. ${remedy}`,
  );
}

/** Statutory leave is derived a year ahead, so a span of dates can reach grants that have not been earned. */
export function payoutRefusal({ permits, validTo, days }: Leftover, today: IsoDate) {
  const date = permits.findLast((permit) => isStatutory(permit) && permit.validFrom > today)?.validFrom;
  if (!date) return undefined;
  const detail = `Some of the ${days} days that end on ${validTo} are not earned until ${date}. Pay them out after that.`;
  return new Problem('not-due', detail, { why: 'not-earned', validTo, days, date });
}
