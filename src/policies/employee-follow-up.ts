// What a change to an employee does to their permits.
import {
  adjustmentsLeftBehind,
  differIn,
  isRehire,
  permitChangesFor,
  type EmployeeVersions,
} from '../balances/employee-changes.rules.js';
import { recordOverdrafts } from '../balances/overdrafts.js';
import { changeAllPermits } from '../balances/permit-changes.js';
import { permitsOf } from '../balances/permit-queries.js';
import type { Transaction } from '../base/database/database.js';
import { chunksOf, groupBy } from '../base/lists.js';
import type { Problem } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import type { Context } from '../context.js';
import { markDue, unmarked } from '../people/due.js';
import { idsOf } from '../people/employees.js';
import { deriveGrants, noteAccrualStopped } from './derive.js';

const employeesIn = (changed: EmployeeVersions[]) => changed.map(({ after }) => after);

/** A schedule, a last working day and a rehire have happened, whatever they cost. Other changes to the accrual can be refused. */
const mayOverdraw = (versions: EmployeeVersions) =>
  isRehire(versions) || !differIn(versions, 'hiredOn', 'accrual', 'accrualFrom');

/** Under the old accrual. Otherwise an absence that has just been approved would shrink a grant as if the change did. */
async function deriveWhatIsDue(tx: Transaction, context: Context, changed: EmployeeVersions[]): Promise<void> {
  // After a new schedule the plans are recounted, and no longer fit the old one.
  const refusable = changed.filter((each) => each.before.accrual && !mayOverdraw(each) && !differIn(each, 'schedules'));
  if (refusable.length === 0) return;
  const upToDate = new Set(await unmarked(tx, idsOf(employeesIn(refusable))));
  const due = refusable.map(({ before }) => before).filter(({ employeeId }) => !upToDate.has(employeeId));
  await deriveGrants(tx, context, due, { code: 'attendance' });
}

/** Gives the refusals, by employee. */
async function followChunk(tx: Transaction, context: Context, changed: EmployeeVersions[], cause: Cause) {
  async function apply(changesFor: typeof permitChangesFor, some: EmployeeVersions[]) {
    if (some.length === 0) return;
    const permits = await permitsOf(tx, idsOf(employeesIn(some)));
    const changes = some.flatMap((each) => changesFor(each, permits.get(each.after.employeeId) ?? []));
    await changeAllPermits(tx, context, changes, { ...cause, code: 'schedule-change' }, { allowOverdraft: true });
  }
  const stopped = changed.filter(({ before, after }) => before.accrual && !after.accrual);
  await noteAccrualStopped(tx, employeesIn(stopped), context.clock.today());
  await deriveWhatIsDue(tx, context, changed);
  await apply(permitChangesFor, changed);
  await apply(adjustmentsLeftBehind, changed.filter(isRehire));

  const afterChange: Cause = { ...cause, code: 'accrual-after-change' };
  const refusals: [string, Problem][] = [];
  for (const [allowOverdraft, some] of groupBy(changed, mayOverdraw)) {
    const derived = await deriveGrants(tx, context, employeesIn(some), afterChange, undefined, { allowOverdraft });
    refusals.push(...derived.refused);
  }

  const atRisk = changed.filter((each) => differIn(each, 'schedules', 'lastWorkingDay', 'earlierEmployments'));
  await recordOverdrafts(tx, idsOf(employeesIn(atRisk)));
  return refusals;
}

/**
 * Call it once the employees are stored and their plans recounted. The caller has locked them, and must roll back if
 * any is refused.
 */
export async function followEmployeeChanges(
  tx: Transaction,
  context: Context,
  versions: EmployeeVersions[],
  cause: Cause,
): Promise<Map<string, Problem>> {
  const changed = versions.filter((each) =>
    differIn(each, 'schedules', 'hiredOn', 'lastWorkingDay', 'accrual', 'accrualFrom', 'earlierEmployments'),
  );
  const refusals: [string, Problem][] = [];
  for (const chunk of chunksOf(changed, 500)) refusals.push(...(await followChunk(tx, context, chunk, cause)));
  // A decision takes no employee's lock, so one may commit unseen.
  await markDue(tx, idsOf(employeesIn(versions)), context.clock.now().toISOString());
  return new Map(refusals);
}
