// Plans that no request could make as they stand: ended ones, and those counted under an earlier week or region.
// They pass the same count, overlap and balance rules as a submission.
import { v7 as newId } from 'uuid';
import { openAdmission } from '../../approvals/admission.js';
import { bookedPeriod } from '../../approvals/booking.rules.js';
import { Changes } from '../../approvals/changes.js';
import { openParking } from '../../approvals/messages/parking.js';
import { isLive, type Plan } from '../../approvals/plan.js';
import { distinct } from '../../base/lists.js';
import { attempt, Problem } from '../../base/problem.js';
import { toDays, toUnits } from '../../base/units.js';
import { totalOf } from '../../calendar/counting.rules.js';
import { isEmployed, requireEmployed, unknownEmployee, weekOf, type Employee } from '../../calendar/employees.js';
import { DEFAULT_WEEK, sameWeek } from '../../calendar/work-week.rules.js';
import { leaveKind, noWorkingDays } from '../../kinds/leave/leave-kind.js';
import { LEAVE, sortedDates, timesOf, type LeaveDetails } from '../../kinds/leave/leave-plan.rules.js';
import type { Run } from './importer.js';
import { statusOf, type PlanRow } from './plan-rows.rules.js';

export const needsRestoring = (row: PlanRow) =>
  !isLive({ status: statusOf(row) }) ||
  Boolean(row.planId ?? row.region ?? row.workWeek ?? row.approverId ?? row.approvedTime ?? row.rejectReason);

function uncountedPlan(row: PlanRow, employee: Employee, at: string): Plan<LeaveDetails> {
  const { employeeId, leaveType, startDate, endDate } = row;
  const [status, week] = [statusOf(row), row.workWeek ?? weekOf(employee)];
  return {
    id: row.planId ?? newId(),
    kind: LEAVE,
    employeeId,
    startDate,
    endDate,
    details: {
      leaveType,
      ...timesOf(row, week),
      part: row.part ?? undefined,
      skipDates: sortedDates(row.skipDates),
      days: [],
      region: row.region ?? employee.region,
      workWeek: sameWeek(week, DEFAULT_WEEK) ? null : week,
    },
    reason: row.reason ?? null,
    status,
    version: 1,
    approvalId: row.approvalId ?? null,
    approverId: row.approverId ?? null,
    approvedTime: row.approvedTime ?? (status === 'Approved' ? at : null),
    rejectReason: row.rejectReason ?? null,
    lastApprovalAt: null,
    cancelAt: null,
    createdAt: at,
    statusAt: at,
  };
}

/** The row's own figure shows whether this calendar is the one that the plan was counted by. */
function settleDays(plan: Plan<LeaveDetails>, { leaveDays }: PlanRow, employee: Employee): void {
  // A holiday removed after someone has left is not charged to them.
  const employed = plan.details.days.filter(({ date }) => isEmployed(employee, { startDate: date, endDate: date }));
  if (leaveDays != null && toUnits(leaveDays) === totalOf(employed)) {
    plan.details.days = employed;
    return;
  }
  const period = bookedPeriod(leaveKind, plan);
  if (!period) throw noWorkingDays();
  requireEmployed(employee, period);
  if (leaveDays == null) return;
  const detail = `Those dates count as ${toDays(totalOf(plan.details.days))} days, not ${leaveDays}. Import the company's holidays first, or correct leaveDays.`;
  throw new Problem('leave-days-mismatch', detail);
}

/** The caller has locked the calendar, the documents and the employees, and knows that these plans are new. */
export async function restorePlans({ tx, context, cause }: Run, rows: PlanRow[], employees: Map<string, Employee>) {
  if (rows.length === 0) return [];
  const changes = new Changes(tx, context);
  const parking = await openParking(tx, changes, distinct(rows.map(({ approvalId }) => approvalId)));
  const cases = rows.flatMap(({ employeeId, startDate, endDate }) => {
    const employee = employees.get(employeeId);
    return employee ? { employee, startDate, endDate } : [];
  });
  const { rules, admit } = await openAdmission(tx, context, leaveKind, cases);

  const results = rows.map((row) =>
    attempt(() => {
      const employee = employees.get(row.employeeId);
      if (!employee) throw unknownEmployee(row.employeeId);
      const plan = uncountedPlan(row, employee, changes.at);
      plan.details = rules.refresh?.(plan) ?? plan.details;
      if (isLive(plan)) {
        settleDays(plan, row, employee);
        admit(plan, employee);
      }
      changes.create(plan, { cause });
      parking.release(plan);
      return 'created' as const;
    }),
  );
  await changes.save();
  await parking.save();
  return results;
}
