// The only way a permit is written.
import { isDeepStrictEqual } from 'node:util';
import type { Cause } from '../base/causes.js';
import type { Transaction } from '../base/database/database.js';
import { groupBy, indexBy } from '../base/lists.js';
import { notFound, Problem } from '../base/problem.js';
import type { Context } from '../context.js';
import { employeesWithIds } from '../people/employees.js';
import { readEmployeeLeave } from './balances.js';
import { recordOverdrafts } from './overdrafts.js';
import type { PermitChange } from './permit-changes.rules.js';
import { draftChanges, keepingCover, type Draft, type Step } from './permit-drafts.rules.js';
import { permitsOf, storePermits } from './permit-queries.js';
import type { Permit } from './permit.rules.js';

export type { PermitChange };
export type WriteResult = 'created' | 'updated' | 'unchanged';

export interface ChangedPermit {
  permit: Permit;
  outcome: WriteResult;
}

function outcomeOf({ before, permit, postings }: Step): WriteResult {
  if (!before) return 'created';
  const isSame = before.usedThrough === permit.usedThrough && before.endedOn === permit.endedOn;
  return postings.length === 0 && isSame ? 'unchanged' : 'updated';
}

async function storeSteps(tx: Transaction, steps: Step[], cause: Cause, at: string): Promise<void> {
  const changed = steps.filter(({ before, permit }) => !isDeepStrictEqual(before, permit)).map(({ permit }) => permit);
  const latest = indexBy(changed, ({ employeeId, name }) => `${employeeId}\n${name}`);
  const entries = steps.flatMap(({ permit: { employeeId, name }, postings }) =>
    postings.map((posting) => ({ employeeId, permit: name, ...posting, cause, at })),
  );
  await storePermits(tx, [...latest.values()], entries);
}

/**
 * The caller has locked the employees. Each change has its own result, and those that are not refused are made. A fact
 * is never refused for the balance: it may leave an overdraft.
 */
export async function changePermits(
  tx: Transaction,
  context: Context,
  changes: PermitChange[],
  cause: Cause,
  { allowOverdraft = false } = {},
): Promise<(ChangedPermit | Problem)[]> {
  if (changes.length === 0) return [];
  const byEmployee = groupBy(changes, ({ employeeId }) => employeeId);
  const ids = [...byEmployee.keys()];
  const [employees, stored] = await tx.batch((batch) => [employeesWithIds(batch, ids), permitsOf(batch, ids)]);

  const drafts = new Map<string, Draft>();
  for (const [id, employee] of employees)
    drafts.set(id, draftChanges(employee, stored.get(id) ?? [], byEmployee.get(id) ?? [], allowOverdraft));
  const atRisk = ids.filter((id) => drafts.get(id)?.shrinking.length);
  if (!allowOverdraft && atRisk.length > 0) {
    const { types, books } = await readEmployeeLeave(tx, atRisk);
    for (const own of books) {
      const { employeeId } = own.employee;
      drafts.set(employeeId, keepingCover(own, types, drafts.get(employeeId) as Draft));
    }
  }

  const steps = changes.map(
    (change) => drafts.get(change.employeeId)?.steps.get(change) ?? notFound(`employee ${change.employeeId}`),
  );
  const accepted = steps.filter((step): step is Step => !(step instanceof Problem));
  await storeSteps(tx, accepted, cause, context.clock.now().toISOString());
  if (allowOverdraft) await recordOverdrafts(tx, atRisk);
  return steps.map((step) => (step instanceof Problem ? step : { permit: step.permit, outcome: outcomeOf(step) }));
}

/** For changes that stand or fall together. It throws the first refusal, so that the transaction is undone. */
export async function changeAllPermits(...given: Parameters<typeof changePermits>): Promise<ChangedPermit[]> {
  return (await changePermits(...given)).map((result) => {
    if (result instanceof Problem) throw result;
    return result;
  });
}
