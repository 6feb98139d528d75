// A grant's days as hours: the Enforcement Decree's table 2, and ruling 임금근로시간과-520 for a change of schedule.
import type { Basis } from '../../balances/basis.js';
import { measureOn } from '../../balances/measure.rules.js';
import { lengthOf } from '../../base/dates.js';
import { sumOf } from '../../base/lists.js';
import {
  LEAVE_TIME_AN_HOUR,
  TICKS_AN_HOUR,
  timeOfUnits,
  toDays,
  toHours,
  toUnits,
  UNITS_A_DAY,
  type LeaveTime,
  type Ticks,
} from '../../base/units.js';
import {
  averageDay,
  fullTimeDay,
  isPartTime,
  schedulesIn,
  weeklyTicks,
  type Schedule,
  type Scheduled,
  type Terms,
} from '../../calendar/schedule.rules.js';
import type { Accrual } from './accrual.rules.js';
import { attendanceOf, type AttendanceRecord } from './attendance.rules.js';

const LEAST_WEEK: Ticks = 15 * TICKS_AN_HOUR;
/** A reduction of hours that began earlier is ordinary part-time work. */
const REDUCTIONS_PROTECTED_SINCE = '2024-10-22';

export const earnsNothing = (terms: Terms) => weeklyTicks(terms) < LEAST_WEEK;

interface Rate {
  week: Ticks;
  /** What one day of a grant is worth. */
  day: Ticks;
  partTime: boolean;
}

function ordinaryRate(terms: Terms): Rate {
  const week = weeklyTicks(terms);
  const partTime = isPartTime(terms);
  return { week, partTime, day: earnsNothing(terms) ? 0 : partTime ? week / 5 : averageDay(terms) };
}

/** During a protected reduction, that of the schedule before it. Where none is stored, that of a full-timer. */
function rateUnder({ schedules }: Scheduled, schedule: Schedule): Rate {
  if (!schedule.reducedHours) return ordinaryRate(schedule);
  const last = schedules.slice(0, schedules.indexOf(schedule)).findLastIndex(({ reducedHours }) => !reducedHours);
  const before = schedules[last];
  const began = schedules[last + 1]?.from;
  if (began && began < REDUCTIONS_PROTECTED_SINCE) return ordinaryRate(schedule);
  return before
    ? ordinaryRate(before)
    : { week: 5 * fullTimeDay(schedule), day: fullTimeDay(schedule), partTime: false };
}

export interface Sized extends Accrual {
  worth: LeaveTime;
  basis: Basis;
  /** False if the week was too short throughout. */
  isEarning: boolean;
}

export function sizeOf(accrual: Accrual, worker: Scheduled, record: AttendanceRecord): Sized {
  const { earnedIn } = accrual;
  const attendance = attendanceOf(accrual, record);
  const parts = schedulesIn(worker, earnedIn).map((part) => ({ ...part, ...rateUnder(worker, part.schedule) }));
  const exact = (toUnits(attendance.days) * sumOf(parts, (part) => part.day * lengthOf(part))) / lengthOf(earnedIn);
  const time: LeaveTime = parts.some(({ partTime }) => partTime)
    ? Math.ceil(exact / LEAVE_TIME_AN_HOUR) * LEAVE_TIME_AN_HOUR
    : Math.round(exact);

  const hoursIn = (ticks: Ticks) => toHours(timeOfUnits(UNITS_A_DAY, ticks));
  const shownParts = parts.map(({ startDate, endDate, week, day }) => {
    return { from: startDate, to: endDate, weeklyHours: hoursIn(week), hoursADay: hoursIn(day) };
  });
  const basis = {
    earnedFrom: earnedIn.startDate,
    earnedTo: earnedIn.endDate,
    seniority: { years: accrual.years, days: toDays(accrual.units) },
    attendance,
    hours: { total: toHours(time), roundedUp: time > Math.round(exact), parts: shownParts },
  };
  const worth = measureOn(worker, accrual.validFrom).hold(time);
  return { ...accrual, worth, basis, isEarning: parts.some(({ day }) => day > 0) };
}
