// The only way a permit is written.
import type { Context } from '../../../approvals/context.js';
import type { Transaction } from '../../../base/database/database.js';
import { distinct, groupBy, indexBy } from '../../../base/lists.js';
import { attempt, notFound, Problem } from '../../../base/problem.js';
import { toDays } from '../../../base/units.js';
import type { LeavePlan } from '../leave-plan.rules.js';
import { listLeaveTypes, type LeaveType } from '../leave-types.js';
import { chargeDays, grantedOf, type Permit, type PermitTerms } from './balance.rules.js';
import { liveLeaveOf, permitsOf, storePermits, type PermitEntry } from './permit-queries.js';

export type WriteOutcome = 'created' | 'updated' | 'unchanged';

type Posting = Pick<PermitEntry, 'leaveType' | 'kind' | 'units' | 'reason'>;

export interface PermitChange {
  employeeId: string;
  name: string;
  /** Required for a new permit. */
  terms?: PermitTerms;
  adjustment?: Omit<Posting, 'leaveType'>;
}

export interface ChangedPermit {
  permit: Permit;
  outcome: WriteOutcome;
}

function postingsForTerms(
  before: Permit | undefined,
  { leaveType, validFrom, validTo, units }: PermitTerms,
): Posting[] {
  const reason = `Valid from ${validFrom} to ${validTo}`;
  if (!before) return [{ leaveType, kind: 'grant', units, reason }];
  if (before.leaveType !== leaveType) {
    return [
      { leaveType: before.leaveType, kind: 'grant', units: -grantedOf(before), reason: `Changed to ${leaveType}` },
      { leaveType, kind: 'grant', units: units + before.adjusted, reason },
    ];
  }
  const same = before.units === units && before.validFrom === validFrom && before.validTo === validTo;
  return same ? [] : [{ leaveType, kind: 'grant', units: units - before.units, reason }];
}

function applyChange(before: Permit | undefined, { employeeId, name, terms, adjustment }: PermitChange) {
  const { leaveType, validFrom, validTo, units } = terms ?? before ?? {};
  if (!leaveType || !validFrom || !validTo || units === undefined) throw notFound(`permit ${name} of ${employeeId}`);
  const permit = {
    employeeId,
    name,
    leaveType,
    validFrom,
    validTo,
    units,
    adjusted: (before?.adjusted ?? 0) + (adjustment?.units ?? 0),
  };
  if (grantedOf(permit) < 0) {
    const detail = `With its adjustments, permit ${name} of ${employeeId} would hold ${toDays(grantedOf(permit))} days. Take fewer away, or correct the adjustments first.`;
    throw new Problem('permit-in-use', detail);
  }
  const postings = [...postingsForTerms(before, permit), ...(adjustment ? [{ leaveType, ...adjustment }] : [])];
  const outcome: WriteOutcome = before ? (postings.length > 0 ? 'updated' : 'unchanged') : 'created';
  // Only a permit that holds less, or on fewer days, can uncover leave.
  const shrinks =
    before &&
    (grantedOf(permit) < grantedOf(before) ||
      leaveType !== before.leaveType ||
      validFrom > before.validFrom ||
      validTo < before.validTo);
  return { permit, outcome, postings, shrinks };
}

function refuseUncovered(types: LeaveType[], permits: Permit[], plans: LeavePlan[]): void {
  const uncovered = types
    .filter(({ needsBalance }) => needsBalance)
    .flatMap(({ name }) => chargeDays(name, permits, plans).uncovered);
  const planIds = distinct(uncovered.map(({ planId }) => planId));
  if (planIds.length === 0) return;
  const detail = `That would leave booked days without a permit, in these plans: ${planIds.join(', ')}. Cancel that leave, or grant other days, first.`;
  throw new Problem('permit-in-use', detail, { planId: planIds[0], planIds });
}

/** The caller has locked the employees. One employee's changes are judged together, and all made or all refused. */
export async function changePermits(
  tx: Transaction,
  context: Context,
  changes: PermitChange[],
  cause: string,
): Promise<(ChangedPermit | Problem)[]> {
  if (changes.length === 0) return [];
  const byEmployee = groupBy(changes, ({ employeeId }) => employeeId);
  const stored = await permitsOf(tx, [...byEmployee.keys()]);
  const drafts = Array.from(byEmployee, ([employeeId, own]) => {
    const permits = indexBy(stored.get(employeeId) ?? [], ({ name }) => name);
    const steps = attempt(() =>
      own.map((change) => {
        const step = applyChange(permits.get(change.name), change);
        permits.set(change.name, step.permit);
        return step;
      }),
    );
    return {
      employeeId,
      own,
      permits,
      steps,
      atRisk: !(steps instanceof Problem) && steps.some(({ shrinks }) => shrinks),
    };
  });

  const atRisk = drafts.filter((draft) => draft.atRisk);
  const [types, plans] = [
    atRisk.length > 0 ? await listLeaveTypes(tx) : [],
    await liveLeaveOf(
      tx,
      atRisk.map(({ employeeId }) => employeeId),
    ),
  ];
  for (const draft of atRisk) {
    const refusal = attempt(() =>
      refuseUncovered(types, [...draft.permits.values()], plans.get(draft.employeeId) ?? []),
    );
    if (refusal instanceof Problem) draft.steps = refusal;
  }

  const at = context.clock.now().toISOString();
  const [written, entries, results] = [
    new Set<Permit>(),
    [] as PermitEntry[],
    new Map<PermitChange | undefined, ChangedPermit | Problem>(),
  ];
  for (const { employeeId, own, permits, steps } of drafts) {
    if (steps instanceof Problem) own.forEach((change) => results.set(change, steps));
    else
      steps.forEach(({ permit, outcome, postings }, index) => {
        results.set(own[index], { permit, outcome });
        if (postings.length > 0) written.add(permits.get(permit.name) ?? permit);
        entries.push(...postings.map((posting) => ({ employeeId, permit: permit.name, ...posting, cause, at })));
      });
  }
  await storePermits(tx, [...written], entries);
  return changes.map((change) => results.get(change) as ChangedPermit | Problem);
}
