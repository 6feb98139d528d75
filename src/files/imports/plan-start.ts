// How a row's plan starts. It may have ended, or have been counted under another week or region.
import { LEAVE, type LeaveDetails } from '../../balances/leave.rules.js';
import type { Permit } from '../../balances/permit.rules.js';
import { scheduleOn, schedulesIn, weekOf, type Terms } from '../../calendar/schedule.rules.js';
import { sameWeek } from '../../calendar/work-week.rules.js';
import { uncountedDetails, type LeaveInput } from '../../kinds/leave/leave-plan.rules.js';
import type { Employee } from '../../people/employees.js';
import { requireEmployed } from '../../people/employments.rules.js';
import type { Rules } from '../../plans/kind.js';
import { isLive } from '../../plans/plan.js';
import type { InitialState } from '../../plans/validate.js';
import { checkedDays, pricedDays } from './exported-days.rules.js';
import { statusOf, workerOf, type PlanRow } from './plan-rows.rules.js';
import { requireNotUsed } from './used-days.js';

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
    // A fact left less than was booked where it came from, so no permit here will cover it either.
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
