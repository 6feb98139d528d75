// How many days a stretch of absence is.
import { datesIn, MINUTES_A_DAY, minutesOf, timeOf, type IsoDate, type Period } from '../base/dates.js';
import { sumOf } from '../base/lists.js';
import { UNITS_A_DAY, type Units } from '../base/units.js';
import { minutesIn, shiftsOn, type Span, type WorkWeek } from './work-week.rules.js';

export const COUNTING_METHODS = ['working-days', 'calendar-days'] as const;
export type CountingMethod = (typeof COUNTING_METHODS)[number];

export type Part = 'am' | 'pm';

export interface Times {
  /** On the first day. */
  startTime: string | null;
  /** On the last day. */
  endTime: string | null;
}

export interface Absence extends Period, Times {
  /** The times are this half of the day, which counts 0.5 even if its working minutes are odd. */
  part?: Part;
  skipDates: IsoDate[];
}

export interface Counting {
  method: CountingMethod;
  week: WorkWeek;
  isHoliday(date: IsoDate): boolean;
}

export interface CountedDay {
  date: IsoDate;
  units: Units;
}

const WHOLE_DAY: Span = [0, MINUTES_A_DAY];

/** A calendar-day count also takes free days, which are measured by the clock. */
function measureOf(week: WorkWeek, date: IsoDate): Span[] {
  const shifts = shiftsOn(week, date);
  return shifts.length > 0 ? shifts : [WHOLE_DAY];
}

/** The minutes of `date` that the absence spans. */
export function spanOn(absence: Period & Times, date: IsoDate): Span {
  return [
    date === absence.startDate && absence.startTime ? minutesOf(absence.startTime) : 0,
    date === absence.endDate && absence.endTime ? minutesOf(absence.endTime) : MINUTES_A_DAY,
  ];
}

export function timesOfPart(week: WorkWeek, date: IsoDate, part: Part): Times {
  const minutes = measureOf(week, date).flatMap(([from, to]) =>
    Array.from({ length: to - from }, (_, offset) => from + offset),
  );
  const middle = Math.ceil(minutes.length / 2);
  const half = part === 'am' ? minutes.slice(0, middle) : minutes.slice(-(minutes.length - middle));
  return { startTime: timeOf(half[0] ?? 0), endTime: timeOf((half.at(-1) ?? 0) + 1) };
}

export function unitsOn(absence: Absence, date: IsoDate, counting: Counting): Units {
  if (absence.skipDates.includes(date)) return 0;
  if (counting.method === 'working-days' && (shiftsOn(counting.week, date).length === 0 || counting.isHoliday(date)))
    return 0;
  if (absence.part) return UNITS_A_DAY / 2;
  const [from, to] = spanOn(absence, date);
  const shifts = measureOf(counting.week, date);
  const taken = sumOf(shifts, ([start, end]) => Math.max(0, Math.min(end, to) - Math.max(start, from)));
  return Math.floor((taken * UNITS_A_DAY) / minutesIn(shifts));
}

export function countDays(absence: Absence, counting: Counting): CountedDay[] {
  return datesIn(absence)
    .map((date) => ({ date, units: unitsOn(absence, date, counting) }))
    .filter(({ units }) => units > 0);
}

export const totalOf = (days: CountedDay[]): Units => sumOf(days, ({ units }) => units);
