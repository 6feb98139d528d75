// How a row's plan starts. It may have ended, or have been counted and priced under another week or region.
import { LEAVE, type LeaveDetails } from '../../balances/leave.rules.js';
import type { Permit } from '../../balances/permit.rules.js';
import { compareText } from '../../base/lists.js';
import { Problem } from '../../base/problem.js';
import { toDays, toHours, toUnits, type Ticks } from '../../base/units.js';
import { leaveTimeOf, totalOf, type CountedDay } from '../../calendar/counting.rules.js';
import {
  averageDay,
  scheduleOn,
  schedulesIn,
  weekOf,
  type Scheduled,
  type Terms,
} from '../../calendar/schedule.rules.js';
import { sameWeek } from '../../calendar/work-week.rules.js';
import { noWorkingDays } from '../../kinds/leave/counting.rules.js';
import { uncountedDetails, type LeaveInput } from '../../kinds/leave/leave-plan.rules.js';
import type { Employee } from '../../people/employees.js';
import { isEmployed, requireEmployed } from '../../people/employments.rules.js';
import type { Rules } from '../../plans/kind.js';
import { isLive } from '../../plans/plan.js';
import type { InitialState } from '../../plans/validate.js';
import { requireNotUsed } from './double-counting.js';
import { statusOf, workerOf, type PlanRow } from './plan-rows.rules.js';

type LeaveRules = Rules<LeaveInput, LeaveDetails>;

function counted(row: PlanRow, rules: LeaveRules, employee: Employee): LeaveDetails {
  const worker = workerOf(row, employee);
  const terms = scheduleOn(worker, row.startDate);
  const asked = uncountedDetails(row, worker);
  const plan = { ...row, id: '', kind: LEAVE, status: statusOf(row), targetId: null, details: asked };
  const details = rules.refresh?.(plan, worker) ?? asked;
  const isUnlike = ({ schedule }: { schedule: Terms }) =>
    schedule.region !== terms.region || !sameWeek(weekOf(schedule), weekOf(terms));
  if (worker === employee || !schedulesIn(employee, row).some(isUnlike)) return details;
  return { ...details, countedBy: { region: terms.region, workWeek: terms.workWeek } };
}

function restored(row: PlanRow, rules: LeaveRules, employee: Employee): LeaveDetails {
  const details = counted(row, rules, employee);
  const days = checkedDays(
    row,
    employee,
    details.days,
    () => counted({ ...row, region: 'none' }, rules, employee).days,
  );
  return { ...details, days: pricedDays(row, employee, days) };
}

function submitted(row: PlanRow, rules: LeaveRules, employee: Employee): LeaveDetails {
  requireEmployed(employee, row);
  return rules.detailsOf(row, employee);
}

/** `permits` are the employee's. */
export function initialStateOf(row: PlanRow, permits: Permit[]): InitialState<LeaveInput, LeaveDetails> {
  const { planId, approverId, approvedTime, rejectReason, replacedBy } = row;
  const start = { status: statusOf(row), id: planId, approverId, approvedTime, rejectReason, replacedBy };
  return {
    ...start,
    // It was overdrawn where it came from, so no permit here will be enough either.
    allowOverdraft: Boolean(planId && row.overdrawn),
    detailsOf(rules, employee) {
      if (!isLive(start)) return counted(row, rules, employee);
      const details =
        (planId ?? row.region ?? row.workWeek) ? restored(row, rules, employee) : submitted(row, rules, employee);
      // An export marks the plans that stood beside a total where they came from, and so are no part of it.
      if (!(planId && row.besideUsed)) requireNotUsed(details, permits);
      return details;
    },
  };
}

function mismatch(why: 'days' | 'hours', expected: number, given: number): Problem {
  return new Problem('leave-days-mismatch', { why, expected, given });
}

/** Korea's 1 May before 2026 is a holiday here, but not for plans that were stored before it was added. */
const isEarlyMayDay = ({ date }: CountedDay) => date.endsWith('-05-01') && date < '2026';

/** The row's own figure shows whether this calendar is the one that the plan was counted by. */
function checkedDays(
  { leaveDays, planId }: PlanRow,
  employee: Employee,
  counted: CountedDay[],
  withoutHolidays: () => CountedDay[],
): CountedDay[] {
  const agrees = (days: CountedDay[]) => leaveDays != null && toUnits(leaveDays) === totalOf(days);
  // A holiday removed after someone has left is not charged to them.
  const employed = counted.filter(({ date }) => isEmployed(employee, { startDate: date, endDate: date }));
  if (agrees(employed)) return employed;
  if (planId && leaveDays != null) {
    const mayDays = withoutHolidays().filter(
      (day) => isEarlyMayDay(day) && !counted.some(({ date }) => date === day.date),
    );
    const withMayDay = [...employed, ...mayDays].sort((a, b) => compareText(a.date, b.date));
    if (agrees(withMayDay)) return withMayDay;
  }
  const first = counted[0];
  const last = counted.at(-1);
  if (!first || !last) throw noWorkingDays();
  requireEmployed(employee, { startDate: first.date, endDate: last.date });
  if (leaveDays != null) throw mismatch('days', toDays(totalOf(counted)), leaveDays);
  return counted;
}

/** A plan from before leave had hours costs an average working day for each of its days, which its row's hours show. */
function pricedDays({ leaveHours }: PlanRow, worker: Scheduled, days: CountedDay[]): CountedDay[] {
  if (leaveHours == null) return days;
  const at = (dayLength: Ticks) => days.map((day) => ({ ...day, worth: day.units * dayLength }));
  const priced = [days, ...worker.schedules.map(averageDay).map(at)].find(
    (each) => toHours(leaveTimeOf(each)) === leaveHours,
  );
  if (!priced) throw mismatch('hours', toHours(leaveTimeOf(days)), leaveHours);
  return priced;
}
