// How a row's plan starts. It may have ended, or have been counted under another week or region.
import type { Rules } from '../../approvals/kind.js';
import type { Start } from '../../approvals/new-plan.js';
import { isLive } from '../../approvals/plan.js';
import { Problem } from '../../base/problem.js';
import { toDays, toHours, toUnits } from '../../base/units.js';
import { totalOf, worthOf } from '../../calendar/counting.rules.js';
import { averageDay, scheduleOn, schedulesIn, weekOf, type Terms } from '../../calendar/schedule.rules.js';
import { sameWeek } from '../../calendar/work-week.rules.js';
import { noWorkingDays } from '../../kinds/leave/plans/counting.rules.js';
import type { Permit } from '../../kinds/leave/permits/permit.rules.js';
import {
  LEAVE,
  uncountedDetails,
  type LeaveDetails,
  type LeaveInput,
} from '../../kinds/leave/plans/leave-plan.rules.js';
import type { Employee } from '../../people/employees.js';
import { isEmployed, requireEmployed } from '../../people/employments.rules.js';
import { statusOf, workerOf, type PlanRow } from './plan-rows.rules.js';
import { requireNotUsed } from './used-days.js';

function mismatch(why: 'days' | 'hours', expected: number, given: number): Problem {
  const detail = `Those dates count as ${expected} ${why}, not ${given}. Import the company's holidays and the employee's schedules first, or correct the row.`;
  return new Problem('leave-days-mismatch', detail, { why, expected });
}

/** The row's own figure shows whether this calendar is the one that the plan was counted by. */
function checkedDays({ leaveDays }: PlanRow, counted: LeaveDetails['days'], employee: Employee): LeaveDetails['days'] {
  // A holiday removed after someone has left is not charged to them.
  const employed = counted.filter(({ date }) => isEmployed(employee, { startDate: date, endDate: date }));
  if (leaveDays != null && toUnits(leaveDays) === totalOf(employed)) return employed;
  const [first, last] = [counted[0], counted.at(-1)];
  if (!first || !last) throw noWorkingDays();
  requireEmployed(employee, { startDate: first.date, endDate: last.date });
  if (leaveDays != null) throw mismatch('days', toDays(totalOf(counted)), leaveDays);
  return counted;
}

/** A plan from before leave had hours costs an average working day for each of its days. */
function pricedDays(
  { leaveHours }: PlanRow,
  days: LeaveDetails['days'],
  { schedules }: Employee,
): LeaveDetails['days'] {
  if (leaveHours == null) return days;
  const atAverage = schedules.map((schedule) =>
    days.map((day) => ({ ...day, worth: day.units * averageDay(schedule) })),
  );
  const priced = [days, ...atAverage].find((each) => toHours(worthOf(each)) === leaveHours);
  if (!priced) throw mismatch('hours', toHours(worthOf(days)), leaveHours);
  return priced;
}

type LeaveRules = Rules<LeaveInput, LeaveDetails>;

function counted(row: PlanRow, rules: LeaveRules, employee: Employee): LeaveDetails {
  const worker = workerOf(row, employee);
  const [terms, asked] = [scheduleOn(worker, row.startDate), uncountedDetails(row, worker)];
  const plan = { ...row, id: '', kind: LEAVE, status: statusOf(row), targetId: null, details: asked };
  const details = rules.refresh?.(plan, worker) ?? asked;
  const isUnlike = ({ schedule }: { schedule: Terms }) =>
    schedule.region !== terms.region || !sameWeek(weekOf(schedule), weekOf(terms));
  if (worker === employee || !schedulesIn(employee, row).some(isUnlike)) return details;
  return { ...details, countedBy: { region: terms.region, workWeek: terms.workWeek } };
}

function restored(row: PlanRow, rules: LeaveRules, employee: Employee): LeaveDetails {
  const details = counted(row, rules, employee);
  return { ...details, days: pricedDays(row, checkedDays(row, details.days, employee), employee) };
}

function submitted(row: PlanRow, rules: LeaveRules, employee: Employee): LeaveDetails {
  requireEmployed(employee, row);
  return rules.detailsOf(row, employee);
}

/** `permits` are the employee's. */
export function startOf(row: PlanRow, permits: Permit[]): Start<LeaveInput, LeaveDetails> {
  const { planId, approverId, approvedTime, rejectReason, replacedBy } = row;
  const start = { status: statusOf(row), id: planId, approverId, approvedTime, rejectReason, replacedBy };
  return {
    ...start,
    detailsOf(rules, employee) {
      if (!isLive(start)) return counted(row, rules, employee);
      const details =
        (planId ?? row.region ?? row.workWeek) ? restored(row, rules, employee) : submitted(row, rules, employee);
      // An exported plan stood beside that total where it came from.
      if (!planId) requireNotUsed(details, permits);
      return details;
    },
  };
}
