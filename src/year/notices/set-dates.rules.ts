// The dates that the employer sets in a second notice.
import type { IsoDate } from '../../base/dates.js';
import { compareText } from '../../base/lists.js';
import { Problem } from '../../base/problem.js';
import type { LeaveTime } from '../../base/units.js';
import type { SetDate } from './notice.js';

/** What leave costs the employee on a date, or on its morning. It is 0 where they cannot be sent on leave. */
export type CostOn = (date: IsoDate, part: SetDate['part']) => LeaveTime;

/** Takes the candidates in their order while whole days fit into what is `left`, and then one morning if that fits. */
export function datesThatFit(candidates: IsoDate[], left: LeaveTime, costOn: CostOn): SetDate[] {
  const dates: SetDate[] = [];
  function take(date: IsoDate, part: SetDate['part']): boolean {
    const cost = left > 0 ? costOn(date, part) : 0;
    if (cost === 0 || cost > left) return false;
    left -= cost;
    dates.push({ date, part, worth: cost });
    return true;
  }
  const others = candidates.filter((date) => !take(date, null));
  others.some((date) => take(date, 'am'));
  return dates.sort((a, b) => compareText(a.date, b.date));
}

/** For dates that HR chose, of which none may be dropped. */
export function requireAllFit(chosen: IsoDate[], left: LeaveTime, costOn: CostOn): SetDate[] {
  const date = chosen.find((each) => costOn(each, null) === 0);
  if (date) {
    const detail = `${date} is not a free working day between tomorrow and the leave's last valid day. Choose another date.`;
    throw new Problem('no-working-days', detail, { why: 'not-free', date });
  }
  const dates = datesThatFit(chosen, left, costOn);
  if (dates.length === chosen.length) return dates;
  const detail = `The leave that is left covers only ${dates.length} of those ${chosen.length} dates. Choose fewer.`;
  throw new Problem('insufficient-balance', detail, { requested: chosen.length, available: dates.length });
}
