// What becomes of a plan and its documents once the approval service has spoken.
import type { Transaction } from '../../base/database/database.js';
import type { Context } from '../context.js';
import { Desk } from '../desk.js';
import { lock } from '../locks.js';
import { openParking } from '../messages/parking.js';
import { plansOfDocuments } from '../plan-queries.js';
import type { Plan } from '../plan.js';
import type { Refusal } from './approval-service.js';
import { addCalls, type ApprovalCall } from './calls.js';
import { stillHolds } from './leases.js';

/** Ends the creation, whoever holds it. A request that no document or refusal accounts for may yet make a document. */
export async function endCreation(tx: Transaction, planId: string, at: string, seen: string[] = [], refusals = 0) {
  const [ended] = await tx.rows<{ sends: number }>`
    DELETE FROM approval_calls WHERE "planId" = ${planId}::uuid AND action = 'create' RETURNING sends`;
  if (ended && ended.sends > seen.length + refusals) await addCalls(tx, [{ planId, action: 'recheck', seen }], at);
}

async function deskFor(tx: Transaction, context: Context, { planId }: ApprovalCall, documents: string[] = []) {
  const desk = new Desk(context, (await lock(tx, { documents, plans: [planId] })).plans);
  return { desk, plan: desk.planWithId(planId) as Plan };
}

/**
 * Takes in documents made for the call's plan. The plan gets the first if it still needs one, and every one that no
 * live plan wants is withdrawn. It needs no lease, so the late answer of a paused process counts too.
 */
export async function adoptDocuments(tx: Transaction, context: Context, call: ApprovalCall, documentIds: string[]) {
  const { desk, plan } = await deskFor(tx, context, call, documentIds);
  const owners = await plansOfDocuments(tx, documentIds);
  const free = documentIds.filter((id) => !owners.has(id));

  const [approvalId] = plan.status === 'DraftFailed' ? [] : free;
  const isWanted = plan.status === 'Drafting';
  if (approvalId !== undefined && desk.do(plan, { do: 'adopt', approvalId }, { cause: { code: 'approval-service' } })) {
    const parking = await openParking(tx, desk, [approvalId]);
    parking.release(plan);
    await parking.save(tx);
    await endCreation(tx, plan.id, desk.at, documentIds);
  }
  const unwanted = isWanted ? free.slice(1) : free;
  await addCalls(
    tx,
    unwanted.map((documentId) => ({ planId: plan.id, action: 'withdraw', documentId })),
    desk.at,
  );
  return plan;
}

/** The compensation: the plan's days return. */
export async function failDraft(tx: Transaction, context: Context, call: ApprovalCall, { status, detail }: Refusal) {
  const { desk, plan } = await deskFor(tx, context, call);
  // Whoever took over may be sending again, and gets an answer of its own.
  if (!(await stillHolds(tx, call))) return;
  desk.do(plan, { do: 'fail-draft' }, { cause: { code: 'draft-refused', ref: String(status) }, reason: detail });
  await desk.save(tx);
  await endCreation(tx, plan.id, desk.at, [], 1);
}
