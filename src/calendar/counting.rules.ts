// How many days a stretch of absence is, and what they cost.
import { addDays, datesIn, MINUTES_A_DAY, minutesOf, timeOf, type IsoDate, type Period } from '../base/dates.js';
import { sumOf } from '../base/lists.js';
import { TICKS_A_MINUTE, timeOfUnits, UNITS_A_DAY, type LeaveTime, type Units } from '../base/units.js';
import {
  freeFor,
  leaveDayOn,
  otherHalf,
  pricedWorkOn,
  priceOn,
  shiftsOf,
  workingTimeOn,
  type Holidays,
  type Scheduled,
} from './schedule.rules.js';
import { halfOf, minutesIn, morningEndOf, spansWithin, type Part, type Span } from './work-week.rules.js';

export const COUNTING_METHODS = ['working-days', 'calendar-days'] as const;
export type CountingMethod = (typeof COUNTING_METHODS)[number];

export interface Times {
  /** On the first day. */
  startTime: string | null;
  /** On the last day. */
  endTime: string | null;
}

/** The half days that the times stand for. Each counts 0.5, even if its working minutes are odd. */
export interface Halves {
  /** Of a single day. */
  part?: Part;
  startPart?: 'pm';
  endPart?: 'am';
}

export interface Absence extends Period, Times, Halves {
  skipDates: IsoDate[];
}

export interface Counting {
  method: CountingMethod;
  worker: Scheduled;
  holidays: Holidays;
}

export interface CountedDay {
  date: IsoDate;
  units: Units;
  worth: LeaveTime;
  /** The minutes that it takes, where a night or half a holiday makes them differ from `spanOn`. */
  span?: Span;
}

/** The minutes of `date` that the absence spans by the clock. */
export function spanOn(absence: Period & Times, date: IsoDate): Span {
  return [
    date === absence.startDate && absence.startTime ? minutesOf(absence.startTime) : 0,
    date === absence.endDate && absence.endTime ? minutesOf(absence.endTime) : MINUTES_A_DAY,
  ];
}

/** The time that belongs to a date: from the end of the night before to the end of its own. No two dates share any. */
export const extentOf = (worker: Scheduled, date: IsoDate): Span => [
  morningEndOf(shiftsOf(worker, addDays(date, -1))),
  MINUTES_A_DAY + morningEndOf(shiftsOf(worker, date)),
];

/** A calendar-day count also takes free days, which are measured by the clock. */
function measureOf(worker: Scheduled, date: IsoDate): Span[] {
  const shifts = shiftsOf(worker, date);
  return shifts.length > 0 ? shifts : [extentOf(worker, date)];
}

function timesOfPart(worker: Scheduled, date: IsoDate, part: Part): Times {
  const [from, to] = halfOf(measureOf(worker, date), part);
  return { startTime: timeOf(from % MINUTES_A_DAY), endTime: timeOf(to > MINUTES_A_DAY ? to - MINUTES_A_DAY : to) };
}

/** The absence's times, with those of its half days as the schedules have them. */
export function timesOf(absence: Period & Times & Halves, worker: Scheduled): Times {
  const { startDate, endDate, startTime, endTime, part, startPart, endPart } = absence;
  if (part) return timesOfPart(worker, startDate, part);
  return {
    startTime: startPart ? timesOfPart(worker, startDate, startPart).startTime : startTime,
    endTime: endPart ? timesOfPart(worker, endDate, endPart).endTime : endTime,
  };
}

const partOn = ({ startDate, endDate, part, startPart, endPart }: Absence, date: IsoDate) =>
  part ?? (date === startDate ? startPart : undefined) ?? (date === endDate ? endPart : undefined);

/**
 * What the absence asks for of a date. A time in the small hours is in the night that starts on that date, except that
 * an absence of several days ends by the clock: from Monday 22:00 to Tuesday 06:00 is one night. From 00:00 to 24:00 is
 * how other systems write whole days, so it takes whole nights too.
 */
export function askedOn(absence: Absence, date: IsoDate, worker: Scheduled): Span {
  const { startDate, endDate, startTime, endTime, startPart, endPart } = absence;
  if (startTime === '00:00' && endTime === '24:00' && !startPart && !endPart) return [0, Infinity];
  const morningEnd = morningEndOf(shiftsOf(worker, date));
  let from = 0;
  let to = Infinity;
  if (startTime && date === startDate) {
    from = minutesOf(startTime);
    if (from < morningEnd) from += MINUTES_A_DAY;
  }
  if (endTime && date === endDate) {
    to = minutesOf(endTime);
    if (startDate === endDate && morningEnd > 0 && (to <= morningEnd || to <= from)) to += MINUTES_A_DAY;
  } else if (endTime && !endPart && addDays(date, 1) === endDate) to = MINUTES_A_DAY + minutesOf(endTime);
  return [from, to];
}

/** In pregnancy, two hours of a shortened day cost what two hours of the full day did. */
const shareOfPricedWork = (worker: Scheduled, date: IsoDate, minutes: number): Units =>
  Math.floor((minutes * TICKS_A_MINUTE * UNITS_A_DAY) / pricedWorkOn(worker, date));

/** Gives nothing if the absence does not count on that date. */
export function countDay(absence: Absence, date: IsoDate, { method, worker, holidays }: Counting): CountedDay | [] {
  const byWork = method === 'working-days';
  const free = byWork ? freeFor(worker, holidays, date) : undefined;
  const shifts = byWork ? shiftsOf(worker, date) : measureOf(worker, date);
  if (shifts.length === 0 || free === 'day' || absence.skipDates.includes(date)) return [];

  const part = partOn(absence, date);
  const asked = part ? halfOf(shifts, part) : askedOn(absence, date, worker);
  const due: Span = free ? halfOf(shifts, otherHalf(free)) : [0, Infinity];
  const taken = minutesIn(spansWithin(spansWithin(shifts, due), asked));
  const [span] = spansWithin(spansWithin([extentOf(worker, date)], due), asked);
  if (taken === 0 || !span) return [];

  const isHalf = part ?? (free && taken === minutesIn(spansWithin(shifts, due)));
  const units: Units = isHalf ? UNITS_A_DAY / 2 : Math.floor((taken * UNITS_A_DAY) / minutesIn(shifts));
  const byTheHour = byWork && !isHalf && units < UNITS_A_DAY;
  const priced = byTheHour ? Math.min(units, shareOfPricedWork(worker, date, taken)) : units;
  const day = { date, units, worth: timeOfUnits(priced, (byWork ? priceOn : leaveDayOn)(worker, date)) };
  const [from, to] = spanOn(absence, date);
  return span[0] === from && span[1] === to ? day : { ...day, span };
}

/** The working time of that date that the absence takes, by the clock. A free day or a holiday has none. */
export function workMissedOn(absence: Absence, date: IsoDate, worker: Scheduled, holidays: Holidays): LeaveTime {
  const part = partOn(absence, date);
  const asked = part ? halfOf(shiftsOf(worker, date), part) : askedOn(absence, date, worker);
  const minutes = minutesIn(spansWithin(workingTimeOn(worker, holidays, date), asked));
  return timeOfUnits(UNITS_A_DAY, minutes * TICKS_A_MINUTE);
}

export const countDays = (absence: Absence, counting: Counting): CountedDay[] =>
  datesIn(absence).flatMap((date) => countDay(absence, date, counting));

export const totalOf = (days: { units: Units }[]): Units => sumOf(days, ({ units }) => units);

export const leaveTimeOf = (days: { worth: LeaveTime }[]): LeaveTime => sumOf(days, ({ worth }) => worth);
