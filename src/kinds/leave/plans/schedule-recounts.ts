// What a changed employee's plans must undergo: a recount under new schedules, and a check against new employment dates.
import { isDeepStrictEqual } from 'node:util';
import { bookedPeriod } from '../../../approvals/booking.rules.js';
import { kindOf, type Context } from '../../../approvals/context.js';
import { livePlansIn } from '../../../approvals/plan-queries.js';
import type { Plan, PlanCore } from '../../../approvals/plan.js';
import type { Cause } from '../../../base/causes.js';
import type { Transaction } from '../../../base/database/database.js';
import { ALL_TIME, type Period } from '../../../base/dates.js';
import { indexBy } from '../../../base/lists.js';
import { attempt, Problem } from '../../../base/problem.js';
import type { Employee } from '../../../people/employees.js';
import { employmentsOf, isEmployed } from '../../../people/employments.rules.js';
import { changedPeriods } from '../../../people/schedule-changes.rules.js';
import { afterScheduleChange } from './counting.rules.js';
import { isLeave } from './leave-plan.rules.js';
import {
  judgeRecounts,
  lockPlansIn,
  readCounter,
  recountOf,
  recountOthers,
  saveRecounts,
  type Recount,
} from './recounting.js';

export interface Revision {
  before: Employee;
  after: Employee;
}

/** The caller has locked the calendar and the employees. Gives the recounts made, and the refusals by employee. */
export async function recountForSchedules(tx: Transaction, context: Context, revisions: Revision[], cause: Cause) {
  const refused = new Map<string, Problem>();
  const periods = new Map(
    revisions
      .map(({ before, after }) => [after.employeeId, changedPeriods(before.schedules, after.schedules)] as const)
      .filter(([, own]) => own.length > 0),
  );
  const plans = await lockPlansIn(tx, periods);
  if (plans.length === 0) return { recounts: [], refused };

  const counter = await readCounter(tx);
  const byId = indexBy(revisions, ({ after }) => after.employeeId);
  const employeeOf = ({ employeeId }: Plan) => (byId.get(employeeId) as Revision).after;
  const leave = plans.filter(isLeave).flatMap((plan): Recount | [] => {
    const details = attempt(() => afterScheduleChange(counter, plan, employeeOf(plan)));
    if (!(details instanceof Problem)) return recountOf(plan, details);
    refused.set(plan.employeeId, details);
    return [];
  });
  const due = [...leave, ...(await recountOthers(tx, context, plans, employeeOf))];
  for (const [{ plan }, refusal] of await judgeRecounts(tx, context, due)) refused.set(plan.employeeId, refusal);
  const recounts = due.filter(({ plan }) => !refused.has(plan.employeeId));
  await saveRecounts(tx, context, recounts, { ...cause, code: 'schedule-change' });
  return { recounts, refused };
}

/** Leave goes by its counted days, since a night belongs to the day on which it starts. */
function takenPeriod(context: Context, plan: PlanCore): Period | undefined {
  if (!isLeave(plan)) return bookedPeriod(kindOf(context, plan), plan);
  const first = plan.details.days[0];
  const last = plan.details.days.at(-1);
  return first && last && { startDate: first.date, endDate: last.date };
}

const datesOf = (employee: Employee) =>
  employmentsOf(employee).map(({ hiredOn, lastWorkingDay }) => [hiredOn, lastWorkingDay]);

/** The refusals, by employee, of employment dates that would leave a live plan outside. */
export async function refuseStrandedPlans(tx: Transaction, context: Context, revisions: Revision[]) {
  const redated = revisions.filter(({ before, after }) => !isDeepStrictEqual(datesOf(before), datesOf(after)));
  const plans = await livePlansIn(
    tx,
    redated.map(({ after: { employeeId } }) => ({ employeeId, ...ALL_TIME })),
  );
  const refused = new Map<string, Problem>();
  for (const { after } of redated) {
    const stranded = (plans.get(after.employeeId) ?? []).filter((plan) => {
      const period = takenPeriod(context, plan);
      return period && !isEmployed(after, period);
    });
    const planIds = stranded.map(({ id }) => id);
    if (planIds.length === 0) continue;
    const detail = `These plans of ${after.employeeId} would lie outside the employment: ${planIds.join(', ')}. Cancel them, or those days, first.`;
    refused.set(
      after.employeeId,
      new Problem('not-employed', detail, { why: 'stranded-plans', planId: planIds[0], planIds }),
    );
  }
  return refused;
}
