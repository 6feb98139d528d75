// How a row's plan starts. It may have ended, or have been counted under an earlier week or region.
import type { Start } from '../../approvals/new-plan.js';
import { isLive } from '../../approvals/plan.js';
import { Problem } from '../../base/problem.js';
import { toDays, toUnits } from '../../base/units.js';
import { totalOf } from '../../calendar/counting.rules.js';
import { DEFAULT_WEEK, sameWeek } from '../../calendar/work-week.rules.js';
import { noWorkingDays } from '../../kinds/leave/leave-kind.js';
import {
  LEAVE,
  sortedDates,
  timesOf,
  type LeaveDetails,
  type LeaveInput,
} from '../../kinds/leave/plans/leave-plan.rules.js';
import { isEmployed, requireEmployed, weekOf, type Employee } from '../../people/employees.js';
import { statusOf, type PlanRow } from './plan-rows.rules.js';

function uncounted(row: PlanRow, employee: Employee): LeaveDetails {
  const week = row.workWeek ?? weekOf(employee);
  return {
    leaveType: row.leaveType,
    ...timesOf(row, week),
    part: row.part ?? undefined,
    skipDates: sortedDates(row.skipDates),
    days: [],
    region: row.region ?? employee.region,
    workWeek: sameWeek(week, DEFAULT_WEEK) ? null : week,
  };
}

/** The row's own figure shows whether this calendar is the one that the plan was counted by. */
function settled(details: LeaveDetails, { leaveDays }: PlanRow, employee: Employee): LeaveDetails {
  // A holiday removed after someone has left is not charged to them.
  const days = details.days.filter(({ date }) => isEmployed(employee, { startDate: date, endDate: date }));
  if (leaveDays != null && toUnits(leaveDays) === totalOf(days)) return { ...details, days };
  const [first, last] = [details.days[0], details.days.at(-1)];
  if (!first || !last) throw noWorkingDays();
  requireEmployed(employee, { startDate: first.date, endDate: last.date });
  if (leaveDays == null) return details;
  const detail = `Those dates count as ${toDays(totalOf(details.days))} days, not ${leaveDays}. Import the company's holidays first, or correct leaveDays.`;
  throw new Problem('leave-days-mismatch', detail);
}

export function startOf(row: PlanRow): Start<LeaveInput, LeaveDetails> {
  const { planId, approverId, approvedTime, rejectReason } = row;
  const start = { status: statusOf(row), id: planId, approverId, approvedTime, rejectReason };
  if (isLive(start) && !(planId ?? row.region ?? row.workWeek ?? approverId ?? approvedTime ?? rejectReason))
    return start;
  return {
    ...start,
    detailsOf(rules, employee) {
      const plan = {
        ...row,
        id: '',
        kind: LEAVE,
        status: start.status,
        targetId: null,
        details: uncounted(row, employee),
      };
      const details = rules.refresh?.(plan, employee) ?? plan.details;
      return isLive(plan) ? settled(details, row, employee) : details;
    },
  };
}
