// Changing an employee, with what follows for their plans and their statutory leave.
import { isDeepStrictEqual } from 'node:util';
import { bookedPeriod } from '../../approvals/booking.rules.js';
import { kindOf, type Context } from '../../approvals/context.js';
import { livePlansIn } from '../../approvals/plan-queries.js';
import type { PlanCore } from '../../approvals/plan.js';
import type { Cause } from '../../base/causes.js';
import type { Transaction } from '../../base/database/database.js';
import { ALL_TIME } from '../../base/dates.js';
import { attempt, Problem } from '../../base/problem.js';
import { changedEmployee, type EmployeeChange } from '../../people/employee-changes.rules.js';
import {
  addMissingEmployees,
  isEmployed,
  lockEmployees,
  updateEmployees,
  type Employee,
} from '../../people/employees.js';
import { deriveAccruals } from './accrual/accrual.js';
import type { WriteOutcome } from './permits/permit-changes.js';

export interface ChangedEmployee {
  employee: Employee;
  outcome: WriteOutcome;
}

function refuseStrandedPlans(context: Context, employee: Employee, plans: PlanCore[]): void {
  const stranded = plans.filter((plan) => {
    const period = bookedPeriod(kindOf(context, plan), plan);
    return period && !isEmployed(employee, period);
  });
  const planIds = stranded.map(({ id }) => id);
  if (planIds.length === 0) return;
  const detail = `These plans of ${employee.employeeId} would lie outside the employment: ${planIds.join(', ')}. Cancel them, or those days, first.`;
  throw new Problem('not-employed', detail, { planId: planIds[0], planIds });
}

/** Each input has its own result. Name an employee once. If any is refused, the caller must roll back. */
export async function changeEmployees(
  tx: Transaction,
  context: Context,
  inputs: EmployeeChange[],
  cause: Cause,
): Promise<(ChangedEmployee | Problem)[]> {
  const employeeIds = inputs.map(({ employeeId }) => employeeId);
  const added = await addMissingEmployees(tx, employeeIds, context.region);
  const stored = await lockEmployees(tx, employeeIds);
  const redated = inputs.filter(
    ({ employeeId, hiredOn, lastWorkingDay }) => !added.has(employeeId) && (hiredOn ?? lastWorkingDay),
  );
  const plans = await livePlansIn(
    tx,
    redated.map(({ employeeId }) => ({ employeeId, ...ALL_TIME })),
  );

  const defaults = { region: context.region, today: context.clock.today() };
  const changed: Employee[] = [];
  const results = inputs.map((input) =>
    attempt((): ChangedEmployee => {
      const before = stored.get(input.employeeId) as Employee;
      const employee = changedEmployee(before, input, {
        ...defaults,
        isNew: added.has(input.employeeId),
        hasPast: false,
      });
      refuseStrandedPlans(context, employee, plans.get(input.employeeId) ?? []);
      const differs = !isDeepStrictEqual(before, employee);
      if (differs) changed.push(employee);
      return { employee, outcome: added.has(input.employeeId) ? 'created' : differs ? 'updated' : 'unchanged' };
    }),
  );
  await updateEmployees(tx, changed);

  const accruing = changed.filter(({ employeeId, accrual }) => accrual ?? stored.get(employeeId)?.accrual);
  const { refused } = await deriveAccruals(tx, context, accruing, { ...cause, code: 'accrual-after-change' });
  return results.map((result) =>
    result instanceof Problem ? result : (refused.get(result.employee.employeeId) ?? result),
  );
}
