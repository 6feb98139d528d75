// The only way a permit is written.
import type { Context } from '../../../approvals/context.js';
import type { Cause } from '../../../base/causes.js';
import type { Transaction } from '../../../base/database/database.js';
import { distinct, groupBy, indexBy } from '../../../base/lists.js';
import { attempt, Problem } from '../../../base/problem.js';
import { listLeaveTypes } from '../types/leave-types.js';
import { uncoveredDays, type Permit } from './balance.rules.js';
import { draftChanges, type Draft, type PermitChange, type WriteOutcome } from './permit-changes.rules.js';
import { liveLeaveOf, permitsOf, storePermits } from './permit-queries.js';

export type { PermitChange, WriteOutcome };

export interface ChangedPermit {
  permit: Permit;
  outcome: WriteOutcome;
}

/** By employee id. */
type Drafts = Map<string, Draft>;

function permitInUse(planIds: string[]): Problem {
  const detail = `That would leave booked days without a permit, in these plans: ${planIds.join(', ')}. Cancel that leave, or grant other days, first.`;
  return new Problem('permit-in-use', detail, { planId: planIds[0], planIds });
}

/** A refusal for each employee whose booked leave would lose its cover. */
async function findUncovered(tx: Transaction, drafts: Drafts): Promise<Map<string, Problem>> {
  const refusals = new Map<string, Problem>();
  const atRisk = new Map([...drafts].filter(([, { shrinks }]) => shrinks));
  if (atRisk.size === 0) return refusals;
  const types = await listLeaveTypes(tx);
  const plans = await liveLeaveOf(tx, [...atRisk.keys()]);
  for (const [employeeId, { permits }] of atRisk) {
    const uncovered = uncoveredDays(types, permits, plans.get(employeeId) ?? []);
    if (uncovered.length > 0) refusals.set(employeeId, permitInUse(distinct(uncovered.map(({ planId }) => planId))));
  }
  return refusals;
}

async function storeDrafts(tx: Transaction, drafts: Draft[], cause: Cause, at: string): Promise<void> {
  const permits = drafts.flatMap((draft) => {
    const touched = new Set(
      draft.steps.filter(({ outcome }) => outcome !== 'unchanged').map(({ permit }) => permit.name),
    );
    return draft.permits.filter(({ name }) => touched.has(name));
  });
  const entries = drafts
    .flatMap(({ steps }) => steps)
    .flatMap(({ permit: { employeeId, name }, postings }) =>
      postings.map((posting) => ({ employeeId, permit: name, ...posting, cause, at })),
    );
  await storePermits(tx, permits, entries);
}

/** The caller has locked the employees. One employee's changes are judged together, and all made or all refused. */
export async function changePermits(
  tx: Transaction,
  context: Context,
  changes: PermitChange[],
  cause: Cause,
): Promise<(ChangedPermit | Problem)[]> {
  if (changes.length === 0) return [];
  const byEmployee = groupBy(changes, ({ employeeId }) => employeeId);
  const stored = await permitsOf(tx, [...byEmployee.keys()]);

  const drafts: Drafts = new Map();
  const refusals = new Map<string, Problem>();
  for (const [employeeId, own] of byEmployee) {
    const draft = attempt(() => draftChanges(stored.get(employeeId) ?? [], own));
    if (draft instanceof Problem) refusals.set(employeeId, draft);
    else drafts.set(employeeId, draft);
  }
  for (const [employeeId, refusal] of await findUncovered(tx, drafts)) {
    refusals.set(employeeId, refusal);
    drafts.delete(employeeId);
  }

  const accepted = [...drafts.values()];
  await storeDrafts(tx, accepted, cause, context.clock.now().toISOString());
  const steps = indexBy(
    accepted.flatMap((draft) => draft.steps),
    ({ change }) => change,
  );
  return changes.map((change) => steps.get(change) ?? (refusals.get(change.employeeId) as Problem));
}
