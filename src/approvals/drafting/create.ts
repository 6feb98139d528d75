// Getting a plan exactly one live document, from a service that may not honour the idempotency key.
import { kindOf } from '../context.js';
import type { NewDocument } from './approval-service.js';
import { addCalls, type ApprovalCall } from './calls.js';
import { finishCall, markSent, postponeCall, stillHolds } from './leases.js';
import { adoptDocuments, endCreation, failDraft } from './linking.js';
import { planOf, type Step, type Tools } from './step.js';
import { nextRecheckAt } from './timing.rules.js';
import { CallFailure } from './transport.js';

async function adopt({ database, context }: Tools, call: ApprovalCall, documentIds: string[]): Promise<void> {
  const plan = await database.transaction((tx) => adoptDocuments(tx, context, call, documentIds));
  if (plan.approvalId === null && plan.status !== 'DraftFailed')
    throw new CallFailure(`The service gave the documentId ${documentIds[0] ?? ''}, which another plan has`);
}

/** True if an earlier request turns out to have made a document. */
async function adoptEarlier(tools: Tools, call: ApprovalCall): Promise<boolean> {
  const found = call.sends > 0 ? await tools.service.documentsOf(call.planId) : [];
  if (found.length > 0) await adopt(tools, call, found);
  return found.length > 0;
}

async function send({ database, context, service }: Tools, call: ApprovalCall, document: NewDocument) {
  try {
    return await service.create(document);
  } catch (error) {
    // A process that was paused may have sent this after its successor's last recheck.
    await database.transaction(async (tx) => {
      if (await stillHolds(tx, call)) return;
      await addCalls(tx, [{ planId: call.planId, action: 'recheck' }], context.clock.now().toISOString());
    });
    throw error;
  }
}

export const createDocument: Step = async (tools, call) => {
  const { database, context } = tools;
  const plan = await planOf(database.sql, call);
  if (plan.status !== 'Drafting')
    return database.transaction((tx) => endCreation(tx, plan.id, context.clock.now().toISOString()));
  if (await adoptEarlier(tools, call)) return;

  const fields = { ...kindOf(context, plan).show(plan), reason: plan.reason };
  const maySend = await database.transaction(async (tx) => {
    if (await markSent(tx, call)) return true;
    await postponeCall(tx, call, context.clock.now().getTime());
    return false;
  });
  if (!maySend) return;
  const answer = await send(tools, call, { reference: plan.id, kind: plan.kind, employeeId: plan.employeeId, fields });
  if (typeof answer === 'string') return adopt(tools, call, [answer]);
  // A resend may be refused just because the first request has landed meanwhile.
  if (await adoptEarlier(tools, call)) return;
  await database.transaction((tx) => failDraft(tx, context, call, answer));
};

/** Looks for documents that unanswered requests made after the plan had moved on. */
export const recheckReference: Step = async ({ database, context, service }, call) => {
  const nextAt = nextRecheckAt(Date.parse(call.createdAt), context.clock.now().getTime());
  const unseen = (await service.documentsOf(call.planId)).filter((id) => !call.seen.includes(id));
  await database.transaction(async (tx) => {
    if (unseen.length > 0) await adoptDocuments(tx, context, call, unseen);
    if (nextAt === undefined) await finishCall(tx, call);
    else await postponeCall(tx, call, nextAt, { seen: [...call.seen, ...unseen] });
  });
};
