// A grant's size: what attendance leaves of its days, and what those are worth in hours.
import { attendanceFor, type LeaveType } from '../../balances/leave.rules.js';
import { measureOn } from '../../balances/measure.rules.js';
import type { AttendanceBasis, Basis } from '../../balances/permit.rules.js';
import {
  addDays,
  datesIn,
  lengthOf,
  monthsFrom,
  periodHas,
  periodsMeet,
  type IsoDate,
  type Period,
} from '../../base/dates.js';
import { groupBy, sumOf } from '../../base/lists.js';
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
  type Units,
} from '../../base/units.js';
import { totalOf } from '../../calendar/counting.rules.js';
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
import { firstMonthsOf, type Accrual } from './accrual.rules.js';

/** A day, or part of one, of Approved leave whose type may count against attendance. */
interface DayAway {
  date: IsoDate;
  units: Units;
  type: LeaveType;
}

export interface AttendanceRecord {
  away: DayAway[];
  /** What the employee was due to work on that date: a day, half of one, or nothing. */
  scheduledOn(date: IsoDate): Units;
}

type Tally = Record<'scheduled' | 'excluded' | 'absent', Units>;

/** Rounding can leave the parts of a day this far short of the whole. */
const SLACK: Units = 10;
const HUNDREDTH: Units = UNITS_A_DAY / 100;

/** A day on which some work was done, or some attended leave taken, counts as attended. */
function tallyOf(period: Period, away: DayAway[], record: AttendanceRecord, dueOn: IsoDate): Tally {
  const tally = { scheduled: sumOf(datesIn(period), (date) => record.scheduledOn(date)), excluded: 0, absent: 0 };
  for (const [date, parts] of groupBy(away, (day) => day.date)) {
    const due = periodHas(period, date) ? record.scheduledOn(date) : 0;
    if (totalOf(parts) + SLACK < due) continue;
    tally[parts.every(({ type }) => attendanceFor(type, dueOn) === 'absent') ? 'absent' : 'excluded'] += due;
  }
  return tally;
}

const earnsItsDay = ({ scheduled, excluded, absent }: Tally) =>
  absent === 0 && (excluded === 0 || excluded < scheduled);

const wholeMonthsOf = ({ startDate, endDate }: Period) =>
  monthsFrom(startDate, 12).filter((month) => month.endDate <= endDate);

const awayIn = (period: Period, { away }: AttendanceRecord, dueOn: IsoDate) =>
  away.filter(({ date, type }) => periodHas(period, date) && attendanceFor(type, dueOn) !== 'attended');

/** The first months of the employment that gave a monthly day. */
function monthsAlreadyEarned({ hiredOn }: Accrual, record: AttendanceRecord): Period[] {
  return (hiredOn ? firstMonthsOf(hiredOn) : []).filter((month) => {
    const dueOn = addDays(month.endDate, 1);
    return earnsItsDay(tallyOf(month, awayIn(month, record, dueOn), record, dueOn));
  });
}

/** What attendance leaves of a grant: article 60 (1) and (2), and Supreme Court 2015다66052 for excluded days. */
function attendanceOf(accrual: Accrual, record: AttendanceRecord): AttendanceBasis {
  const { earnedIn, validFrom: dueOn, units } = accrual;
  const away = awayIn(earnedIn, record, dueOn);
  if (away.length === 0) return { rule: 'full', scheduled: null, excluded: 0, absent: 0, days: toDays(units) };

  const tally = tallyOf(earnedIn, away, record, dueOn);
  const { scheduled, excluded, absent } = tally;
  const giving = (rule: AttendanceBasis['rule'], left: Units) => {
    const days = toDays(Math.min(units, left));
    return { rule, scheduled: toDays(scheduled), excluded: toDays(excluded), absent: toDays(absent), days };
  };
  if (accrual.origin !== 'yearly') return earnsItsDay(tally) ? giving('full', units) : giving('by-month', 0);

  const reaches80Percent = (of: Units) => 5 * (scheduled - excluded - absent) >= 4 * of;
  if (reaches80Percent(scheduled)) return giving('full', units);
  const months = wholeMonthsOf(earnedIn).filter((month) => earnsItsDay(tallyOf(month, away, record, dueOn)));
  const earned = monthsAlreadyEarned(accrual, record);
  const earnedBefore = months.filter((month) => earned.some((each) => periodsMeet(each, month))).length;
  const byMonth = (months.length - earnedBefore) * UNITS_A_DAY;
  const share = Math.ceil((units * (scheduled - excluded)) / (scheduled * HUNDREDTH)) * HUNDREDTH;
  const isProRata = excluded < scheduled && reaches80Percent(scheduled - excluded) && share >= byMonth;
  if (isProRata) return giving('pro-rata', share);
  return { ...giving('by-month', byMonth), ...(earnedBefore > 0 && { earnedBefore }) };
}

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

/** Days become hours by the Enforcement Decree's table 2, and by ruling 임금근로시간과-520 for a change of schedule. */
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
