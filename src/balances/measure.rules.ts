// Permits and charges are held as time. Where a schedule does not keep hours, one length stands for every day.
import type { IsoDate } from '../base/dates.js';
import {
  LEAVE_TIME_AN_HOUR,
  TICKS_AN_HOUR,
  UNITS_A_DAY,
  timeOfUnits,
  toDays,
  toHours,
  unitsOf,
  type LeaveTime,
  type Ticks,
} from '../base/units.js';
import type { CountedDay } from '../calendar/counting.rules.js';
import { keepsHours, leaveDayOn, scheduleOn, type Scheduled } from '../calendar/schedule.rules.js';

const NOMINAL_DAY = 8 * TICKS_AN_HOUR;

/** What one day of a balance is held as. A move to another region does not change it by itself. */
export function dayLengthOn(worker: Scheduled, date: IsoDate): Ticks {
  const { schedules } = worker;
  const soFar = schedules.slice(0, schedules.indexOf(scheduleOn(worker, date)) + 1);
  const inHours = soFar.findLast(keepsHours) ?? schedules.find(keepsHours);
  return inHours ? leaveDayOn(worker, inHours.from ?? '') : NOMINAL_DAY;
}

export function costOf(worker: Scheduled, { date, units, worth }: CountedDay): LeaveTime {
  const schedule = scheduleOn(worker, date);
  if (keepsHours(schedule)) return worth;
  // In pregnancy, hours cost their share of the day before it, not of the shortened one.
  const priced = schedule.reducedHours === 'pregnancy' ? unitsOf(worth, leaveDayOn(worker, date)) : units;
  return timeOfUnits(priced, dayLengthOn(worker, date));
}

/** How what is held reads on one date. */
export function measureOn(worker: Scheduled, date: IsoDate) {
  const dayLength = dayLengthOn(worker, date);
  const dayByClock = leaveDayOn(worker, date);
  const clockRate = dayByClock / dayLength;
  return {
    dayLength,
    dayHours: toHours(timeOfUnits(UNITS_A_DAY, dayByClock)),
    // Adding 0 turns -0 into 0.
    days: (worth: LeaveTime) => toDays(unitsOf(worth, dayLength)) + 0,
    hours: (worth: LeaveTime) => toHours(worth * clockRate) + 0,
    exactDays: (worth: LeaveTime) => worth / dayLength / UNITS_A_DAY,
    exactHours: (worth: LeaveTime) => (worth * clockRate) / LEAVE_TIME_AN_HOUR,
    byClock: (worth: LeaveTime): LeaveTime => worth * clockRate,
    /** What time by the clock is held as. */
    hold: (time: LeaveTime): LeaveTime => Math.round(time / clockRate),
  };
}
export type Measure = ReturnType<typeof measureOn>;
