// What becomes of a plan and its documents once the approval service has spoken.
import type { Transaction } from '../base/database/database.js';
import type { Context, Parts } from '../context.js';
import { openParking } from '../inbox/held-messages.js';
import { stillHolds } from '../jobs/leases.js';
import { lock } from '../plans/locks.js';
import { plansOfDocuments } from '../plans/plan-queries.js';
import type { Plan } from '../plans/plan.js';
import { UnitOfWork } from '../plans/unit-of-work.js';
import type { Refused } from './answers.rules.js';
import { addCalls, jobKindOf, type CallPayload, type PlanCall } from './calls.js';
import { withoutSecrets } from './guard.js';

/** Ends the creation, whoever holds it. A request that no document or refusal accounts for may yet make a document. */
export async function endCreation(tx: Transaction, planId: string, at: string, seen: string[] = [], refusals = 0) {
  const [ended] = await tx.rows<{ payload: CallPayload }>`
    DELETE FROM jobs WHERE kind = ${jobKindOf('create')} AND key = ${planId} RETURNING payload`;
  if ((ended?.payload.sends ?? 0) > seen.length + refusals)
    await addCalls(tx, [{ planId, action: 'recheck', seen }], at);
}

export async function deskFor(tx: Transaction, context: Context, planId: string, documents: string[] = []) {
  const desk = new UnitOfWork(context, (await lock(tx, { documents, plans: [planId] })).plans);
  return { desk, plan: desk.planWithId(planId) as Plan };
}

/** False if the plan has no use for it. Messages that came first are judged, and the desk is saved. */
export async function giveDocument(
  tx: Transaction,
  desk: UnitOfWork,
  plan: Plan,
  approvalId: string,
): Promise<boolean> {
  if (!desk.do(plan, { do: 'adopt', approvalId }, { cause: { code: 'approval-service' } })) return false;
  const parking = await openParking(tx, desk, [approvalId]);
  parking.release(plan);
  await parking.save(tx);
  return true;
}

/**
 * Takes in documents made for the call's plan. The plan gets the first if it still needs one, and every one that no
 * live plan wants is withdrawn. It needs no lease, so the late answer of a paused process counts too.
 */
export async function adoptDocuments(tx: Transaction, context: Context, call: PlanCall, documentIds: string[]) {
  const { desk, plan } = await deskFor(tx, context, call.planId, documentIds);
  const owners = await plansOfDocuments(tx, documentIds);
  const free = documentIds.filter((id) => !owners.has(id));

  const [approvalId] = plan.status === 'DraftFailed' ? [] : free;
  const isWanted = plan.status === 'Drafting';
  if (approvalId !== undefined && (await giveDocument(tx, desk, plan, approvalId)))
    await endCreation(tx, plan.id, desk.at, documentIds);
  const unwanted = isWanted ? free.slice(1) : free;
  await addCalls(
    tx,
    unwanted.map((documentId) => ({ planId: plan.id, action: 'withdraw', documentId })),
    desk.at,
  );
  return plan;
}

/** The compensation: the plan's days return. */
export function failDraft({ database, context, settings }: Parts, call: PlanCall, { status, detail }: Refused) {
  const reason = detail && withoutSecrets(detail, settings.environment);
  return database.transaction(async (tx) => {
    const { desk, plan } = await deskFor(tx, context, call.planId);
    // Whoever took over may be sending again, and gets an answer of its own.
    if (!(await stillHolds(tx, call))) return;
    desk.do(plan, { do: 'fail-draft' }, { cause: { code: 'draft-refused', ref: String(status) }, reason });
    await desk.save(tx);
    await endCreation(tx, plan.id, desk.at, [], 1);
  });
}
