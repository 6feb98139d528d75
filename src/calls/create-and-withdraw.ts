// Getting a plan exactly one live document, from a system that may not honour the idempotency key, and withdrawing those
// that no plan wants.
import type { Transaction } from '../base/database/database.js';
import { receiveMessages } from '../inbox/receive.js';
import { finishJob, held, LEASE_END, postponeJob, stillHolds } from '../jobs/jobs.js';
import { getEmployee } from '../people/employees.js';
import { kindOf } from '../plans/kind.js';
import { plansOfDocuments, plansWithIds } from '../plans/plan-queries.js';
import type { Plan } from '../plans/plan.js';
import { CallFailure, checked, creation, documentIds, withdrawal } from './answers.rules.js';
import { addCalls, planOfCall, type CallAttempt, type CallTools, type PlanCall } from './calls.js';
import type { NewDocument } from './connector-api.js';
import { openDraft } from './drafts.js';
import { adoptDocuments, endCreation, failDraft } from './linking.js';
import { lookUpState } from './look-up.js';
import { nextRecheckAt } from './timing.rules.js';

const documentsOf = async ({ connector, ask }: CallTools, { planId }: PlanCall) =>
  checked('search', documentIds, await ask('search', (http) => connector.find?.(planId, http)));

async function adopt({ database, context }: CallTools, call: PlanCall, found: string[]): Promise<void> {
  const plan = await database.transaction((tx) => adoptDocuments(tx, context, call, found));
  if (plan.approvalId === null && plan.status !== 'DraftFailed')
    throw new CallFailure({ code: 'document-taken', documentId: found[0] ?? '' });
}

/** True if an earlier request turns out to have made a document. */
async function adoptEarlier(tools: CallTools, call: PlanCall): Promise<boolean> {
  const found = call.payload.sends ? await documentsOf(tools, call) : [];
  if (found.length > 0) await adopt(tools, call, found);
  return found.length > 0;
}

/** Commit this before sending, so that whoever comes next looks first. False: do not send. */
async function markSent(tx: Transaction, call: PlanCall): Promise<boolean> {
  const sends = JSON.stringify({ sends: (call.payload.sends ?? 0) + 1 });
  const marked = await tx.run`
    UPDATE jobs SET payload = payload || ${sends}::jsonb, "leaseUntil" = ${LEASE_END}
    WHERE ${held(call)} AND EXISTS (SELECT FROM plans WHERE plans.id = "planId" AND status = 'Drafting')`;
  return marked > 0;
}

async function send({ database, context, connector, ask }: CallTools, call: PlanCall, document: NewDocument) {
  try {
    return checked('creation', creation, await ask('creation', (http) => connector.create?.(document, http)));
  } catch (error) {
    // A process that was paused may have sent this after its successor's last recheck.
    await database.transaction(async (tx) => {
      if (await stillHolds(tx, call)) return;
      await addCalls(tx, [{ planId: call.planId, action: 'recheck' }], context.clock.now().toISOString());
    });
    throw error;
  }
}

async function newDocumentOf({ database: { sql }, context }: CallTools, plan: Plan): Promise<NewDocument> {
  const { employeeId, name, team, aliases } = await getEmployee(sql, plan.employeeId, 'all');
  const [target] = plan.targetId ? await plansWithIds(sql, [plan.targetId], 'all') : [];
  return {
    reference: plan.id,
    kind: plan.kind,
    employeeId,
    employee: { name, team, aliases },
    fields: { ...kindOf(context, plan).show(plan), reason: plan.reason },
    target: target ? { startDate: target.startDate, endDate: target.endDate, documentId: target.approvalId } : null,
  };
}

export const createDocument: CallAttempt = async (tools, call) => {
  const { database, context, connector } = tools;
  const plan = await planOfCall(database.sql, call);
  if (plan.status !== 'Drafting')
    return database.transaction((tx) => endCreation(tx, plan.id, context.clock.now().toISOString()));
  const document = await newDocumentOf(tools, plan);
  if (connector.openDraft) return openDraft(tools, call, document);
  if (await adoptEarlier(tools, call)) return;

  const maySend = await database.transaction(async (tx) => {
    if (await markSent(tx, call)) return true;
    await postponeJob(tx, call, context.clock.now().getTime());
    return false;
  });
  if (!maySend) return;
  const answer = await send(tools, call, document);
  if ('documentId' in answer) return adopt(tools, call, [answer.documentId]);
  // A resend may be refused just because the first request has landed meanwhile.
  if (await adoptEarlier(tools, call)) return;
  await failDraft(tools, call, answer.refused);
};

/** Looks for documents that unanswered requests made after the plan had moved on. */
export const recheckReference: CallAttempt = async (tools, call) => {
  const { database, context } = tools;
  const { seen = [] } = call.payload;
  const nextAt = nextRecheckAt(Date.parse(call.createdAt), context.clock.now().getTime());
  const unseen = (await documentsOf(tools, call)).filter((id) => !seen.includes(id));
  await database.transaction(async (tx) => {
    if (unseen.length > 0) await adoptDocuments(tx, context, call, unseen);
    if (nextAt === undefined) await finishJob(tx, call);
    else await postponeJob(tx, call, nextAt, { payload: { seen: [...seen, ...unseen] } });
  });
};

export const withdrawDocument: CallAttempt = async (tools, call) => {
  const { database, context, connector, ask } = tools;
  const { documentId = '' } = call.payload;
  const finish = () => database.transaction((tx) => finishJob(tx, call));
  const owner = (await plansOfDocuments(database.sql, [documentId])).get(documentId);
  // While the call waited, an operator may have revived the plan, or a caller given the document to another.
  if ((owner && owner.status !== 'Cancelled') || !connector.withdraw) return finish();
  const answer = await ask('withdrawal', (http) => connector.withdraw?.(documentId, http));
  if (checked('withdrawal', withdrawal, answer) === 'withdrawn' || !connector.lookUp) return finish();

  const decision = await lookUpState(tools, documentId);
  if (!decision || decision.isUndecided) throw new CallFailure({ code: 'still-undecided' });
  await database.transaction(async (tx) => {
    // That a second document is withdrawn already changes nothing, and its message would stay parked.
    if (owner || decision.parsed.status !== 'Cancel') await receiveMessages(tx, context, decision.arrivals);
    await finishJob(tx, call);
  });
};
