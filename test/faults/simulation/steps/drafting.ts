// Leavebook's own calls to the approval system.
import { REFUSED } from '../../support/unreliable-approvals.js';
import { statusOf } from '../model/books.js';
import { cancel, someLeave, someSecondRequest, submitAs } from './callers.js';
import { pathOf, type Stage } from './stage.js';

/** A withdrawal that is repeated gets 409, and the lookup that follows is stored. The model cannot know which were. */
export const isLookedUpWithdrawal = ({ body }) => body.includes('Withdrawn');

async function finishCalls(stage: Stage) {
  await stage.finishJobs('approval-calls');
  const { items } = await stage.get('/v1/approval-events?limit=1000');
  for (const { documentId, occurredAt } of items.filter(isLookedUpWithdrawal))
    stage.inbox.deliver({ documentId, status: 'Cancel', eventId: 'withdrawn', occurredAt: occurredAt ?? undefined });
}

/** One plan through the drafting saga, perhaps refused, perhaps cancelled at any point. */
export async function draft(stage: Stage) {
  const { dice, approvals, books } = stage;
  const refused = dice.percent(20);
  const cancelAfter = dice.pick([undefined, undefined, 0, 1, 2]);
  await finishCalls(stage);
  const request = (dice.percent(30) && someSecondRequest(stage)) || someLeave(stage);
  const plan = await submitAs(stage, request, 'Drafting', {
    requestApproval: true,
    reason: refused ? REFUSED : undefined,
  });
  if (!plan) return;
  const read = () => stage.get(`${pathOf(plan)}/${plan.id}`);
  if (cancelAfter !== undefined) for (let run = 0; run < cancelAfter; run++) await stage.runLoop('approval-calls');
  else await stage.finishJobs('approval-calls');

  // How far a failing call got is the one thing that the model cannot know.
  const isAnswered = cancelAfter === undefined || (await read()).status !== 'Drafting';
  if (isAnswered) books.enter(plan, refused ? 'DraftFailed' : 'InApproval');
  if (cancelAfter !== undefined) await cancel(stage, plan);
  await stage.finishJobs('approval-calls');

  const documents = approvals.documentsOf(plan.id);
  if (!isAnswered && documents.length > 0) books.enter(plan, 'Cancelled');
  plan.approvalId = documents[0]?.documentId;
  await finishCalls(stage);
  const open = documents.filter(({ status }) => status !== 'Withdrawn').map(({ documentId }) => documentId);
  expect(open).toEqual(statusOf(plan) === 'InApproval' ? [plan.approvalId] : []);
  expect(await read()).toMatchObject({ status: statusOf(plan), approvalId: plan.approvalId ?? null });
}

/** Every waiting document is decided, and no message says so. One plan of an employee at a time, as lookups have no order. */
export async function decideInSilence(stage: Stage) {
  await finishCalls(stage);
  for (const { documentId } of stage.approvals.documents.values())
    stage.approvals.documents.set(documentId, { documentId, status: 'InProgress' });
  for (;;) {
    const waiting = stage.books.plans.filter((plan) => statusOf(plan) === 'InApproval');
    const plans = [...new Map(waiting.map((plan) => [plan.employeeId, plan])).values()];
    if (plans.length === 0) return;
    for (const { approvalId: documentId } of plans) {
      const decision = { documentId, status: stage.dice.pick(['Approved', 'Rejected']), eventId: 'silent' };
      stage.approvals.documents.set(documentId, decision);
      stage.inbox.deliver(decision);
    }
    const ids = plans.map(({ id }) => id);
    const undecided = () =>
      stage.service.app.database.sql.rows`SELECT FROM plans WHERE id = ANY (${ids}::uuid[]) AND status = 'InApproval'`;
    for (let runs = 0; (await undecided()).length > 0; runs++) {
      expect(runs).toBeLessThan(100);
      for (const loop of ['silence-watch', 'reconciliation']) await stage.runLoop(loop);
    }
    await stage.catchUp();
  }
}
