// How a row's plan starts. It may have ended, or have been counted under another week or region.
import type { Start } from '../../approvals/new-plan.js';
import { isLive } from '../../approvals/plan.js';
import { Problem } from '../../base/problem.js';
import { toDays, toHours, toUnits } from '../../base/units.js';
import { totalOf, worthOf, type PricedDay } from '../../calendar/counting.rules.js';
import { averageDay, scheduleOn, schedulesIn, weekOf, type Terms } from '../../calendar/schedule.rules.js';
import { sameWeek } from '../../calendar/work-week.rules.js';
import { noWorkingDays } from '../../kinds/leave/leave-kind.js';
import {
  LEAVE,
  uncountedDetails,
  type LeaveDetails,
  type LeaveInput,
} from '../../kinds/leave/plans/leave-plan.rules.js';
import type { Employee } from '../../people/employees.js';
import { isEmployed, requireEmployed } from '../../people/employments.rules.js';
import { statusOf, workerOf, type PlanRow } from './plan-rows.rules.js';

function mismatch(why: 'days' | 'hours', expected: number, given: number): Problem {
  const detail = `Those dates count as ${expected} ${why}, not ${given}. Import the company's holidays and the employee's schedules first, or correct the row.`;
  return new Problem('leave-days-mismatch', detail, { why, expected });
}

/** The row's own figure shows whether this calendar is the one that the plan was counted by. */
function checkedDays({ leaveDays }: PlanRow, counted: PricedDay[], employee: Employee): PricedDay[] {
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
function pricedDays({ leaveHours }: PlanRow, days: PricedDay[], { schedules }: Employee): PricedDay[] {
  if (leaveHours == null) return days;
  const atAverage = schedules.map((schedule) =>
    days.map((day) => ({ ...day, worth: day.units * averageDay(schedule) })),
  );
  const priced = [days, ...atAverage].find((each) => toHours(worthOf(each)) === leaveHours);
  if (!priced) throw mismatch('hours', toHours(worthOf(days)), leaveHours);
  return priced;
}

export function startOf(row: PlanRow): Start<LeaveInput, LeaveDetails> {
  const { planId, approverId, approvedTime, rejectReason, replacedBy, region, workWeek } = row;
  const start = { status: statusOf(row), id: planId, approverId, approvedTime, rejectReason, replacedBy };
  if (isLive(start) && !(planId ?? region ?? workWeek)) return start;
  return {
    ...start,
    detailsOf(rules, employee) {
      const worker = workerOf(row, employee);
      const [terms, asked] = [scheduleOn(worker, row.startDate), uncountedDetails(row, worker)];
      const plan = { ...row, id: '', kind: LEAVE, status: start.status, targetId: null, details: asked };
      const details = rules.refresh?.(plan, worker) ?? asked;
      const isUnlike = (schedule: Terms) =>
        schedule.region !== terms.region || !sameWeek(weekOf(schedule), weekOf(terms));
      if (worker !== employee && schedulesIn(employee, row).some(({ schedule }) => isUnlike(schedule)))
        details.countedBy = { region: terms.region, workWeek: terms.workWeek };
      if (!isLive(start)) return details;
      return { ...details, days: pricedDays(row, checkedDays(row, details.days, employee), employee) };
    },
  };
}
