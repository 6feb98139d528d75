// Between two dates on which a permit or schedule starts or ends, every day is charged alike. So the leave of such a
// stretch can be charged as one sum, and judging a plan takes no longer the more plans there are.
import { addDays, ALL_TIME, type IsoDate } from '../../../base/dates.js';
import { compareText, distinct } from '../../../base/lists.js';
import type { Worth } from '../../../base/units.js';
import type { CountedDay } from '../../../calendar/counting.rules.js';
import { rehireDatesOf, type Demand, type Holder } from './charging.rules.js';
import { costOf } from './measure.rules.js';
import type { Validity } from './permit.rules.js';

/** The leave of each stretch, by its first day. */
export type Pools = Map<IsoDate, Worth>;

/** Gives the way to add days to pools, which it changes and gives back. */
export function poolingFor(holder: Holder, permits: Validity[]) {
  const starts = distinct([
    ...permits.flatMap(({ validFrom, validTo }) => [validFrom, addDays(validTo, 1)]),
    ...holder.schedules.map(({ from }) => from),
    ...rehireDatesOf(holder),
  ]).sort();
  return (pools: Pools, days: CountedDay[]): Pools => {
    for (const day of days) {
      const start = starts.findLast((date) => date <= day.date) ?? ALL_TIME.startDate;
      pools.set(start, (pools.get(start) ?? 0) + costOf(holder, day));
    }
    return pools;
  };
}

export const demandsIn = (pools: Pools): Demand[] =>
  Array.from(pools, ([date, worth]) => ({ date, worth })).sort((a, b) => compareText(a.date, b.date));
