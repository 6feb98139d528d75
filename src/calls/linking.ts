// What becomes of a plan and its documents once the approval service has spoken.
import type { Transaction } from '../base/database/database.js';
import type { Context, Parts } from '../context.js';
import { readHeldMessages } from '../inbox/held-messages.js';
import { stillHolds } from '../jobs/jobs.js';
import { jobKindOf, type NewCall } from '../plans/follow-ups.js';
import type { Plan } from '../plans/plan.js';
import { beginWork, type UnitOfWork } from '../plans/unit-of-work.js';
import type { Refused } from './answers.rules.js';
import { addCalls, type CallPayload, type PlanCall } from './calls.js';
import { withoutSecrets } from './run-connector.js';

/** Ends the creation, whoever holds it. A request that no document or refusal accounts for may yet make a document. */
export async function endCreation(tx: Transaction, planId: string, at: string, seen: string[] = [], refusals = 0) {
  const [ended] = await tx.rows<{ payload: CallPayload }>`
    DELETE FROM jobs WHERE kind = ${jobKindOf('create')} AND key = ${planId} RETURNING payload`;
  if ((ended?.payload.sends ?? 0) > seen.length + refusals)
    await addCalls(tx, [{ planId, action: 'recheck', seen }], at);
}

export async function lockPlan(tx: Transaction, context: Context, planId: string, documents: string[] = []) {
  const work = await beginWork(tx, context, { documents, plans: [planId] });
  return { work, plan: work.planWithId(planId) as Plan };
}

/** False if the plan has no use for it. Messages that came first are decided, and the work is committed. */
export async function giveDocument(work: UnitOfWork, plan: Plan, approvalId: string): Promise<boolean> {
  const heldMessages = await readHeldMessages(work.tx, work, [approvalId]);
  if (!work.apply(plan, { do: 'adopt', approvalId }, { cause: { code: 'approval-service' } })) return false;
  heldMessages.applyTo(plan);
  await work.commit();
  return true;
}

/**
 * Takes in documents made for the call's plan. The plan gets the first if it still needs one, and every one that no
 * live plan wants is withdrawn. It needs no lease, so the late answer of a paused process counts too.
 */
export async function adoptDocuments(tx: Transaction, context: Context, call: PlanCall, documentIds: string[]) {
  const { work, plan } = await lockPlan(tx, context, call.planId, documentIds);
  const free = documentIds.filter((id) => !work.planOf(id));

  const [approvalId] = plan.status === 'DraftFailed' ? [] : free;
  const isWanted = plan.status === 'Drafting';
  if (approvalId !== undefined && (await giveDocument(work, plan, approvalId)))
    await endCreation(tx, plan.id, work.at, documentIds);
  const unwanted = isWanted ? free.slice(1) : free;
  const withdrawals = unwanted.map((documentId): NewCall => ({ planId: plan.id, action: 'withdraw', documentId }));
  await addCalls(tx, withdrawals, work.at);
  return plan;
}

/** The compensation: the plan's days return. */
export function failDraft({ database, context, settings }: Parts, call: PlanCall, { status, detail }: Refused) {
  const reason = detail && withoutSecrets(detail, settings.environment);
  return database.transaction(async (tx) => {
    const { work, plan } = await lockPlan(tx, context, call.planId);
    // Whoever took over may be sending again, and gets an answer of its own.
    if (!(await stillHolds(tx, call))) return;
    work.apply(plan, { do: 'fail-draft' }, { cause: { code: 'draft-refused', ref: String(status) }, reason });
    await work.commit();
    await endCreation(tx, plan.id, work.at, [], 1);
  });
}
