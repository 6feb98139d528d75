// What attendance leaves of a grant: article 60 (1) and (2), and Supreme Court 2015다66052 for excluded days.
import type { AttendanceBasis } from '../../balances/basis.js';
import { attendanceFor, type LeaveType } from '../../balances/leave.rules.js';
import { addDays, addMonths, datesIn, type IsoDate, type Period } from '../../base/dates.js';
import { groupBy, sumOf } from '../../base/lists.js';
import { toDays, UNITS_A_DAY, type Units } from '../../base/units.js';
import { totalOf } from '../../calendar/counting.rules.js';
import type { Accrual } from './accrual.rules.js';

/** A day, or part of one, of Approved leave whose type may count against attendance. */
export interface DayAway {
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

const isIn = ({ startDate, endDate }: Period, date: IsoDate) => startDate <= date && date <= endDate;

/** A day on which some work was done, or some attended leave taken, counts as attended. */
function tallyOf(period: Period, away: DayAway[], record: AttendanceRecord, dueOn: IsoDate): Tally {
  const tally = { scheduled: sumOf(datesIn(period), (date) => record.scheduledOn(date)), excluded: 0, absent: 0 };
  for (const [date, parts] of groupBy(away, (day) => day.date)) {
    const due = isIn(period, date) ? record.scheduledOn(date) : 0;
    if (totalOf(parts) + SLACK < due) continue;
    tally[parts.every(({ type }) => attendanceFor(type, dueOn) === 'absent') ? 'absent' : 'excluded'] += due;
  }
  return tally;
}

const earnsItsDay = ({ scheduled, excluded, absent }: Tally) =>
  absent === 0 && (excluded === 0 || excluded < scheduled);

function wholeMonthsOf({ startDate, endDate }: Period): Period[] {
  return Array.from({ length: 12 }, (_, index) => ({
    startDate: addMonths(startDate, index),
    endDate: addDays(addMonths(startDate, index + 1), -1),
  })).filter((month) => month.endDate <= endDate);
}

export function attendanceOf(accrual: Accrual, record: AttendanceRecord): AttendanceBasis {
  const { earnedIn, validFrom: dueOn, units } = accrual;
  const away = record.away.filter(
    ({ date, type }) => isIn(earnedIn, date) && attendanceFor(type, dueOn) !== 'attended',
  );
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
  const byMonth = months.length * UNITS_A_DAY;
  const share = Math.ceil((units * (scheduled - excluded)) / (scheduled * HUNDREDTH)) * HUNDREDTH;
  const isProRata = excluded < scheduled && reaches80Percent(scheduled - excluded) && share >= byMonth;
  return isProRata ? giving('pro-rata', share) : giving('by-month', byMonth);
}
