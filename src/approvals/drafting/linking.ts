// What becomes of a plan and its documents once the approval service has spoken.
import type { Transaction } from '../../base/database/database.js';
import { Changes } from '../changes.js';
import type { Context } from '../context.js';
import { openParking } from '../messages/parking.js';
import { lockDocuments, plansOfDocuments } from '../plan-queries.js';
import type { Plan } from '../plan.js';
import type { Refusal } from './approval-service.js';
import { addCalls, type ApprovalCall } from './calls.js';
import { stillHolds } from './leases.js';
import { planOf } from './step.js';

const CAUSE = 'approval service';

/** Ends the creation, whoever holds it. A request that no document or refusal accounts for may yet make a document. */
export async function endCreation(tx: Transaction, planId: string, at: string, seen: string[] = [], refusals = 0) {
  const [ended] = await tx.rows<{ sends: number }>`
    DELETE FROM approval_calls WHERE "planId" = ${planId}::uuid AND action = 'create' RETURNING sends`;
  if (ended && ended.sends > seen.length + refusals) await addCalls(tx, [{ planId, action: 'recheck', seen }], at);
}

const awaitsDocument = ({ approvalId, status }: Plan) =>
  approvalId === null && (status === 'Drafting' || status === 'Cancelled');

/**
 * Takes in documents made for the call's plan. The plan gets the first if it still needs one, and every one that no
 * live plan wants is withdrawn. It needs no lease, so the late answer of a paused process counts too.
 */
export async function adoptDocuments(tx: Transaction, context: Context, call: ApprovalCall, documentIds: string[]) {
  await lockDocuments(tx, documentIds);
  const plan = await planOf(tx, call, { lock: true });
  const owners = await plansOfDocuments(tx, documentIds);
  const free = documentIds.filter((id) => !owners.has(id));
  const changes = new Changes(tx, context);

  const [approvalId] = awaitsDocument(plan) ? free : [];
  const isWanted = plan.status === 'Drafting';
  if (approvalId !== undefined) {
    const parking = await openParking(tx, changes, [approvalId]);
    changes.change(plan, { status: isWanted ? 'InApproval' : 'Cancelled', approvalId }, { cause: CAUSE });
    parking.release(plan);
    await changes.save();
    await parking.save();
    await endCreation(tx, plan.id, changes.at, documentIds);
  }
  const unwanted = isWanted ? free.slice(1) : free;
  await addCalls(
    tx,
    unwanted.map((documentId) => ({ planId: plan.id, action: 'withdraw', documentId })),
    changes.at,
  );
  return plan;
}

/** The compensation: the plan's days return. */
export async function failDraft(tx: Transaction, context: Context, call: ApprovalCall, { status, detail }: Refusal) {
  const plan = await planOf(tx, call, { lock: true });
  // Whoever took over may be sending again, and gets an answer of its own.
  if (!(await stillHolds(tx, call))) return;
  const changes = new Changes(tx, context);
  if (plan.status === 'Drafting')
    changes.change(plan, { status: 'DraftFailed' }, { cause: `${CAUSE} refused with ${status}`, reason: detail });
  await changes.save();
  await endCreation(tx, plan.id, changes.at, [], 1);
}
