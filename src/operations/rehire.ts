// Taking back a rehire that was a mistake.
import { sameEmploymentFor } from '../balances/charging.rules.js';
import { permitsOf } from '../balances/permit-queries.js';
import { grantedOf, isAccrued, type Permit } from '../balances/permit.rules.js';
import type { Transaction } from '../base/database/database.js';
import { ALL_TIME } from '../base/dates.js';
import { listEdits } from '../base/edit-log.js';
import { compareText } from '../base/lists.js';
import { Problem, sole } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import type { Context } from '../context.js';
import { getEmployee, type Employee } from '../people/employees.js';
import { withoutRehire } from '../people/rehire.rules.js';
import { lock } from '../plans/locks.js';
import { livePlansIn } from '../plans/plan-queries.js';
import { reviseEmployees, type ChangedEmployee } from './employee-changes.js';

/** A permit is never deleted, so one whose days have been adjusted away does not count. */
const holdsGivenDays = (permit: Permit) => grantedOf(permit) !== (isAccrued(permit) ? permit.worth : 0);

async function requireUnusedEmployment(tx: Transaction, employee: Employee): Promise<void> {
  const { employeeId } = employee;
  const hiredOn = employee.hiredOn ?? ALL_TIME.startDate;
  const livePlans = await livePlansIn(tx, [{ ...ALL_TIME, employeeId, startDate: hiredOn }]);
  const plans = (livePlans.get(employeeId) ?? []).sort((a, b) => compareText(a.startDate, b.startDate));
  if (plans[0]) {
    const { id: planId, kind: planKind, startDate } = plans[0];
    const values = { planId, planKind, startDate, planIds: plans.map(({ id }) => id) };
    throw new Problem('wrong-status', { why: 'rehire-has-plan', ...values });
  }

  const sameEmployment = sameEmploymentFor(employee);
  const permits = (await permitsOf(tx, [employeeId])).get(employeeId) ?? [];
  const given = permits.find((permit) => sameEmployment(permit, hiredOn) && holdsGivenDays(permit));
  if (given) {
    const { name, origin, validFrom, policy } = given;
    const permit = { name, origin, validFrom, policy };
    throw new Problem('wrong-status', { why: 'rehire-has-permit', permit });
  }
}

/** A submission or a grant needs the employee's lock too, so none can slip into the employment that is going. */
export async function takeBackRehire(
  tx: Transaction,
  context: Context,
  employeeId: string,
  cause: Cause,
): Promise<ChangedEmployee> {
  await lock(tx, { calendar: 'shared', employees: [employeeId] });
  const stored = await getEmployee(tx, employeeId, 'all');
  const edits = await listEdits(tx, { employeeId, record: 'employee' }, undefined, Number.MAX_SAFE_INTEGER);
  const restored = withoutRehire(
    stored,
    edits.map(({ fields }) => fields),
  );
  await requireUnusedEmployment(tx, stored);
  return sole(await reviseEmployees(tx, context, [employeeId], () => restored, cause));
}
