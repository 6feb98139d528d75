// When someone is due at work, given their schedules and the holidays.
import { addDays, MINUTES_A_DAY, type IsoDate } from '../base/dates.js';
import { UNITS_A_DAY, type Units } from '../base/units.js';
import { scheduleOn, shiftsOf, type Scheduled } from './schedule.rules.js';
import { halfOf, spansWithin, type Part, type Span } from './work-week.rules.js';

/** How much of a day a holiday frees. */
export type Free = Part | 'day';

export interface Holidays {
  freeOn(region: string, date: IsoDate): Free | undefined;
}

export const freeFor = (worker: Scheduled, holidays: Holidays, date: IsoDate) =>
  holidays.freeOn(scheduleOn(worker, date).region, date);

export const otherHalf = (part: Part): Part => (part === 'am' ? 'pm' : 'am');

/** The work that belongs to that date, in minutes from its midnight. A night runs past 1440. */
export function workingTimeOn(worker: Scheduled, holidays: Holidays, date: IsoDate): Span[] {
  const shifts = shiftsOf(worker, date);
  const free = freeFor(worker, holidays, date);
  if (!free) return shifts;
  return free === 'day' ? [] : spansWithin(shifts, halfOf(shifts, otherHalf(free)));
}

/** The same for the day before, that date and the day after, all in minutes from the midnight that begins that date. */
export const workingTimeAround = (worker: Scheduled, holidays: Holidays, date: IsoDate): Span[] =>
  [-1, 0, 1].flatMap((days) =>
    workingTimeOn(worker, holidays, addDays(date, days)).map(([from, to]): Span => [
      from + days * MINUTES_A_DAY,
      to + days * MINUTES_A_DAY,
    ]),
  );

/** What leave for all of that date would count: a day, half of one, or nothing. */
export function scheduledUnitsOn(worker: Scheduled, holidays: Holidays, date: IsoDate): Units {
  const free = freeFor(worker, holidays, date);
  if (free === 'day' || shiftsOf(worker, date).length === 0) return 0;
  return free ? UNITS_A_DAY / 2 : UNITS_A_DAY;
}
