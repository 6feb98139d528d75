// When and where someone works, over time.
import { isDeepStrictEqual } from 'node:util';
import { addDays, MINUTES_A_DAY, type IsoDate, type Period } from '../base/dates.js';
import { TICKS_A_MINUTE, TICKS_AN_HOUR, UNITS_A_DAY, type Ticks, type Units } from '../base/units.js';
import { rosteredOn, type Roster } from './roster.rules.js';
import {
  cycleOf,
  DEFAULT_WEEK,
  FULL_TIME_HOURS,
  halfOf,
  minutesIn,
  spansOf,
  spansWithin,
  type Cycle,
  type Part,
  type Rota,
  type Span,
  type WorkWeek,
} from './work-week.rules.js';

export interface Terms {
  /** Null is the default week, unless there is a rota. Read it with `weekOf`. */
  workWeek: WorkWeek | null;
  /** In place of the week. */
  rota?: Rota;
  worksHolidays?: boolean;
  region: string;
  fullTimeHours: number;
  /** A legally protected reduction, during which leave is earned as before it. In pregnancy it also costs as before. */
  reducedHours: boolean | 'pregnancy';
}

/** The part of the terms that says which shifts are worked. */
export type Pattern = Pick<Terms, 'workWeek' | 'rota'>;

export interface Schedule extends Terms {
  /** Null in the first, which holds from the start. */
  from: IsoDate | null;
}

/** Such as an employee. There is at least one schedule, and they are in order. */
export interface Scheduled {
  schedules: Schedule[];
  roster?: Roster | null;
}

export const defaultTerms = (region: string): Terms => ({
  workWeek: null,
  region,
  fullTimeHours: FULL_TIME_HOURS,
  reducedHours: false,
});

/** Null with a rota. */
export const weekOf = ({ workWeek, rota }: Pattern) => (rota ? null : (workWeek ?? DEFAULT_WEEK));

const weekOrRota = ({ workWeek, rota }: Pattern) => rota ?? workWeek ?? DEFAULT_WEEK;

export const samePattern = (a: Pattern, b: Pattern) => isDeepStrictEqual(weekOrRota(a), weekOrRota(b));

const cycles = new WeakMap<WorkWeek | Rota, Cycle>();

/** Counting asks for it several times a date. */
function cycleIn(pattern: Pattern): Cycle {
  const key = weekOrRota(pattern);
  if (!cycles.has(key)) cycles.set(key, cycleOf(key));
  return cycles.get(key) as Cycle;
}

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

/** What the week or the rota gives, whatever has been set for that date. */
export const usualShiftsOn = (worker: Scheduled, date: IsoDate) => cycleIn(scheduleOn(worker, date)).shiftsOn(date);

/** The shifts that start on that date, holidays aside. */
export function shiftsOf(worker: Scheduled, date: IsoDate): Span[] {
  const rostered = rosteredOn(worker.roster, date);
  return rostered ? spansOf(rostered) : cycleIn(scheduleOn(worker, date)).spansOn(date);
}

/** A rota's is its average, such as 3.5. */
export const workingDaysAWeek = (pattern: Pattern) => cycleIn(pattern).daysAWeek;

export const weeklyTicks = (pattern: Pattern): Ticks => cycleIn(pattern).week;

const weeklyMinutes = (pattern: Pattern) => Math.round(weeklyTicks(pattern) / TICKS_A_MINUTE);

export const fullTimeDay = ({ fullTimeHours }: Terms): Ticks => Math.round((fullTimeHours * TICKS_AN_HOUR) / 5);

/** Never 0: a schedule without work has the full-time day. */
export const averageDay = (terms: Terms): Ticks => cycleIn(terms).workingDay || fullTimeDay(terms);

export const isPartTime = (terms: Terms) => weeklyMinutes(terms) < Math.round(terms.fullTimeHours * 60);

/** In Korea leave is an amount of time. Elsewhere a day is a day, however long. */
export const keepsHours = ({ region }: Terms) => region === 'KR';

const NO_WORK: WorkWeek = {};

/** The terms that price leave on that date: in pregnancy those before it, or a full-timer's day if none are stored. */
export function pricingTermsOn(worker: Scheduled, date: IsoDate): Terms {
  const schedule = scheduleOn(worker, date);
  if (schedule.reducedHours !== 'pregnancy') return schedule;
  const earlier = worker.schedules.slice(0, worker.schedules.indexOf(schedule));
  const before = earlier.findLast(({ reducedHours }) => reducedHours !== 'pregnancy');
  const byFullTimeDay = { ...schedule, workWeek: NO_WORK, rota: undefined };
  if (!before) return byFullTimeDay;
  const days = workingDaysAWeek(schedule);
  if (days <= workingDaysAWeek(before) || weeklyTicks(before) === 0) return { ...before, region: schedule.region };
  // More working days share the earlier week's hours, or a week off would cost more than it did.
  return { ...byFullTimeDay, fullTimeHours: (5 * weeklyTicks(before)) / TICKS_AN_HOUR / days };
}

/** What one day of leave is worth on that date. */
export const leaveDayOn = (worker: Scheduled, date: IsoDate): Ticks => averageDay(pricingTermsOn(worker, date));

/** The length of that date's work, as leave is priced. In pregnancy, what it would have been. */
export function pricedWorkOn(worker: Scheduled, date: IsoDate): Ticks {
  const isPregnant = scheduleOn(worker, date).reducedHours === 'pregnancy';
  const shifts = isPregnant ? cycleIn(pricingTermsOn(worker, date)).spansOn(date) : shiftsOf(worker, date);
  return minutesIn(shifts) * TICKS_A_MINUTE || leaveDayOn(worker, date);
}

/** What a whole working day off costs. */
export function priceOn(worker: Scheduled, date: IsoDate): Ticks {
  const terms = pricingTermsOn(worker, date);
  return keepsHours(terms) && isPartTime(terms) ? pricedWorkOn(worker, date) : averageDay(terms);
}

/** How much of a day a holiday frees. */
export type Free = Part | 'day';

export interface Holidays {
  freeOn(region: string, date: IsoDate): Free | undefined;
}

export function freeFor(worker: Scheduled, holidays: Holidays, date: IsoDate): Free | undefined {
  const { region, worksHolidays } = scheduleOn(worker, date);
  return worksHolidays ? undefined : holidays.freeOn(region, date);
}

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
