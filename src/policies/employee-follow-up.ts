// After a change to an employee: their permits follow it, their grants are derived again, and any overdraft is recorded.
import { recordOverdrafts } from '../balances/overdrafts.js';
import { changeAllPermits } from '../balances/permit-changes.js';
import { permitsOf } from '../balances/permit-queries.js';
import type { Transaction } from '../base/database/database.js';
import { chunksOf, groupBy } from '../base/lists.js';
import type { Problem } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import type { Context } from '../context.js';
import { markDue, unmarked } from '../people/due.js';
import { accrues, idsOf } from '../people/employees.js';
import { deriveGrants, noteAccrualStopped, readYearsGranted } from './derive.js';
import {
  adjustmentsLeftBehind,
  differIn,
  hasNewDueDates,
  isRehire,
  isRehireTakenBack,
  mayOverdraw,
  permitChangesFor,
  withdrawalsOfRehire,
  type EmployeeVersions,
} from './employee-follow-up.rules.js';
import { refusalForImported } from './same-period.rules.js';

const employeesIn = (changed: EmployeeVersions[]) => changed.map(({ after }) => after);

/** Under the old accrual. Otherwise an absence that has just been approved would shrink a grant as if the change did. */
async function deriveWhatIsDue(tx: Transaction, context: Context, changed: EmployeeVersions[]): Promise<void> {
  // After a new schedule the plans are recounted, and no longer fit the old one.
  const refusable = changed.filter(
    (each) => accrues(each.before) && !mayOverdraw(each) && !differIn(each, 'schedules'),
  );
  if (refusable.length === 0) return;
  const upToDate = new Set(await unmarked(tx, idsOf(employeesIn(refusable))));
  const due = refusable.map(({ before }) => before).filter(({ employeeId }) => !upToDate.has(employeeId));
  await deriveGrants(tx, context, due, { code: 'attendance' });
}

/** The refusals, by employee, of changes that would grant a year which a file has brought in. */
async function refuseRepeatedYears(tx: Transaction, { policies, clock }: Context, changed: EmployeeVersions[]) {
  const accruing = changed.filter(({ after }) => accrues(after));
  if (accruing.length === 0) return [];
  const permits = await permitsOf(tx, idsOf(employeesIn(accruing)));
  const yearsGranted = await readYearsGranted(tx, policies);
  const today = clock.today();
  return accruing.flatMap((versions): [string, Problem][] => {
    const { employeeId } = versions.after;
    const refusal = refusalForImported(yearsGranted, versions, permits.get(employeeId) ?? [], today);
    return refusal ? [[employeeId, refusal]] : [];
  });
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
  const afterChange: Cause = { ...cause, code: 'accrual-after-change' };
  await apply((each, permits) => withdrawalsOfRehire(each, permits, afterChange), changed.filter(isRehireTakenBack));
  await apply(permitChangesFor, changed);
  await apply(adjustmentsLeftBehind, changed.filter(isRehire));

  const refusals = await refuseRepeatedYears(tx, context, changed);
  for (const [allowOverdraft, some] of groupBy(changed, mayOverdraw)) {
    const derived = await deriveGrants(tx, context, employeesIn(some), afterChange, { allowOverdraft });
    refusals.push(...derived.refused);
  }

  const atRisk = changed.filter((each) =>
    differIn(each, 'schedules', 'roster', 'lastWorkingDay', 'earlierEmployments'),
  );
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
  const changed = versions.filter(
    (each) =>
      hasNewDueDates(each) ||
      differIn(each, 'schedules', 'roster', 'lastWorkingDay', 'accrualFrom', 'policies', 'earlierEmployments'),
  );
  const refusals: [string, Problem][] = [];
  for (const chunk of chunksOf(changed, 500)) refusals.push(...(await followChunk(tx, context, chunk, cause)));
  // A decision takes no employee's lock, so one may commit unseen.
  await markDue(tx, idsOf(employeesIn(versions)), context.clock.now().toISOString());
  return new Map(refusals);
}
