// When and where someone works, over time.
import { addDays, MINUTES_A_DAY, type IsoDate, type Period } from '../base/dates.js';
import { TICKS_A_MINUTE, TICKS_AN_HOUR, UNITS_A_DAY, type Ticks, type Units } from '../base/units.js';
import {
  DEFAULT_WEEK,
  halfOf,
  minutesIn,
  shiftsOn,
  spansWithin,
  weeklyLoad,
  type Part,
  type Span,
  type WorkWeek,
} from './work-week.rules.js';

export interface Terms {
  /** Null is the default week. Read it with `weekOf`. */
  workWeek: WorkWeek | null;
  region: string;
  fullTimeHours: number;
  /** A legally protected reduction, during which leave is earned as before it. */
  reducedHours: boolean;
}

export interface Schedule extends Terms {
  /** Null in the first, which holds from the start. */
  from: IsoDate | null;
}

/** Such as an employee. There is at least one schedule, and they are in order. */
export interface Scheduled {
  schedules: Schedule[];
}

export const defaultTerms = (region: string): Terms => ({
  workWeek: null,
  region,
  fullTimeHours: 40,
  reducedHours: false,
});

export const weekOf = ({ workWeek }: Pick<Terms, 'workWeek'>) => workWeek ?? DEFAULT_WEEK;

export const scheduleOn = ({ schedules }: Scheduled, date: IsoDate) =>
  schedules.findLast(({ from }) => from === null || from <= date) as Schedule;

/** Each schedule that is in force within the period, with its dates there. */
export function schedulesIn({ schedules }: Scheduled, period: Period): (Period & { schedule: Schedule })[] {
  return schedules.flatMap((schedule, index) => {
    const next = schedules[index + 1]?.from;
    const startDate = schedule.from && schedule.from > period.startDate ? schedule.from : period.startDate;
    const endDate = next && next <= period.endDate ? addDays(next, -1) : period.endDate;
    return startDate <= endDate ? { startDate, endDate, schedule } : [];
  });
}

/** The shifts that start on that date, holidays aside. */
export const shiftsOf = (worker: Scheduled, date: IsoDate) => shiftsOn(weekOf(scheduleOn(worker, date)), date);

const DEFAULT_LOAD = weeklyLoad(DEFAULT_WEEK);
const loadOf = ({ workWeek }: Terms) => (workWeek ? weeklyLoad(workWeek) : DEFAULT_LOAD);

export const weeklyTicks = (terms: Terms): Ticks => loadOf(terms).minutes * TICKS_A_MINUTE;

export const workingDaysAWeek = (terms: Terms) => loadOf(terms).days;

export const fullTimeDay = ({ fullTimeHours }: Terms): Ticks => Math.round((fullTimeHours * TICKS_AN_HOUR) / 5);

/** Never 0: a week without work has the full-time day. */
export function averageDay(terms: Terms): Ticks {
  const { days, minutes } = loadOf(terms);
  return days === 0 ? fullTimeDay(terms) : (minutes * TICKS_A_MINUTE) / days;
}

export const isPartTime = (terms: Terms) => loadOf(terms).minutes < Math.round(terms.fullTimeHours * 60);

/** In Korea leave is an amount of time. Elsewhere a day is a day, however long. */
export const keepsHours = ({ region }: Terms) => region === 'KR';

/** What a whole working day off costs. */
export const priceOn = (terms: Terms, date: IsoDate): Ticks =>
  keepsHours(terms) && isPartTime(terms)
    ? minutesIn(shiftsOn(weekOf(terms), date)) * TICKS_A_MINUTE
    : averageDay(terms);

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

/** The same for each of the day before, that date and the day after, all in minutes from the midnight that begins that date. */
export const workingTimeAround = (worker: Scheduled, holidays: Holidays, date: IsoDate): Span[][] =>
  [-1, 0, 1].map((days) =>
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
