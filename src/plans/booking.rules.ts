// The time that plans take. The exclusion constraint on `bookings` enforces the same rule.
import { dateOfDay, dayNumber, MINUTES_A_DAY, type IsoDate, type Period } from '../base/dates.js';
import type { Span } from '../calendar/work-week.rules.js';
import type { Kind } from './kind.js';
import type { Booking } from './plan-queries.js';
import { isWaiting, type PlanCore } from './plan.js';

/** Minutes of one day as minutes since 1970. */
export function onDate(date: IsoDate, [from, to]: Span): Span {
  const midnight = dayNumber(date) * MINUTES_A_DAY;
  return [midnight + from, midnight + to];
}

export const dateOfMinute = (minute: number) => dateOfDay(Math.floor(minute / MINUTES_A_DAY));

export const lanesMeet = (a: Kind, b: Kind) => a.lane === 'all' || b.lane === 'all' || a.lane === b.lane;

/** The first minute in both lists, each of which is in order. */
export function firstSharedMinute(ours: Span[], theirs: Span[]): number | undefined {
  let i = 0;
  let j = 0;
  for (;;) {
    const a = ours[i];
    const b = theirs[j];
    if (!a || !b) return undefined;
    if (a[1] <= b[0]) i++;
    else if (b[1] <= a[0]) j++;
    else return Math.max(a[0], b[0]);
  }
}

/** From the first day that the plan takes to the last, if it takes any. A night past its last date does not count. */
export function bookedPeriod(kind: Kind, plan: PlanCore): Period | undefined {
  const spans = kind.booked(plan);
  const first = spans[0];
  const last = spans.at(-1);
  if (!first || !last) return undefined;
  const lastDate = dateOfMinute(last[1] - 1);
  return { startDate: dateOfMinute(first[0]), endDate: lastDate < plan.endDate ? lastDate : plan.endDate };
}

/** A waiting change holds its time in its original's name, so that the two may overlap. */
export const bookedUnder = (plan: PlanCore) => (plan.targetId !== null && isWaiting(plan) ? plan.targetId : plan.id);

/** Nothing if the plan takes no time. */
export function bookingOf(kind: Kind, plan: PlanCore): Booking | undefined {
  const joined: [number, number][] = [];
  for (const [from, to] of kind.booked(plan)) {
    const last = joined.at(-1);
    if (last?.[1] === from) last[1] = to;
    else joined.push([from, to]);
  }
  if (joined.length === 0 || kind.lane === 'none') return undefined;
  return {
    planId: plan.id,
    employeeId: plan.employeeId,
    holder: bookedUnder(plan),
    lanes: kind.lane === 'all' ? '(,)' : `[${kind.lane},${kind.lane + 1})`,
    minutes: `{${joined.map(([from, to]) => `[${from},${to})`).join()}}`,
  };
}
