// What an operator can do with a held message.
import { v7 as newId } from 'uuid';
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { ALL_TIME } from '../base/dates.js';
import type { MessageOutcome } from '../base/generated/enums.js';
import { factOf, Problem } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import type { Context } from '../context.js';
import { livePlansIn, plansOfDocuments } from '../plans/plan-queries.js';
import { isLive, isWaiting, type Plan } from '../plans/plan.js';
import { changePending } from '../plans/scenarios.rules.js';
import type { DecisionMessage } from '../plans/state-table.rules.js';
import { validateRevival } from '../plans/validate.js';
import { endingAmong, latestCarrier, withOutcome } from './document.rules.js';
import { lockBatch, readBatch, type LockedBatch, type MessageBatch } from './message-batch.js';
import { earlierMessages, findRepeated, getMessage, HELD_OUTCOMES, type ListedMessage } from './message-queries.js';
import { isDecision, isEnding, NO_REQUEST, type Message, type Outcome } from './message.js';

async function getHeld(sql: Sql, id: string, allowed: readonly MessageOutcome[]): Promise<ListedMessage> {
  const message = await getMessage(sql, id);
  const { outcome } = message;
  if (allowed.includes(outcome)) return message;
  throw new Problem('wrong-status', { why: 'message-outcome', messageOutcome: outcome, words: allowed.join(' or ') });
}

/** Reads the message again under the locks, as another operator may have settled it meanwhile. */
async function lockHeld(locked: LockedBatch, id: string, allowed: readonly MessageOutcome[]) {
  const { tx } = locked.work;
  const batch = await readBatch(tx, locked);
  // Retrying an invalid message can move it to another document, whose lock this transaction lacks.
  await tx.rows`SELECT FROM approval_messages WHERE id = ${id}::uuid FOR UPDATE`;
  return { batch, message: await getHeld(tx, id, allowed) };
}

export async function retryMessage(tx: Transaction, context: Context, id: string): Promise<void> {
  const allowed = ['conflict', 'invalid'] as const;
  const before = await getHeld(tx, id, allowed);
  const { body } = await tx.prisma.approvalMessage.findUniqueOrThrow({ where: { id }, select: { body: true } });
  const parsed = context.system.read(body);
  const { batch, message } = await lockHeld(await lockBatch(tx, context, [before, parsed ?? before]), id, allowed);
  const { work, held } = batch;

  const twin = parsed && (await findRepeated(tx, [parsed])).find((stored) => stored.id !== id);
  if (!parsed) held.update(withOutcome(message, { outcome: 'ignored', finding: { code: 'other-form' } }));
  else if (twin)
    held.update(withOutcome(message, { outcome: 'duplicate', finding: { code: 'repeat', messageId: twin.id } }));
  else {
    const decided = batch.decide({ ...message, ...parsed });
    if (decided.finding?.code === 'refused')
      held.update({ ...decided, lastProblem: { ...decided.finding.problem, at: work.at } });
  }
  await batch.commit();
}

/** Its approval would find its target gone, and leave the plan that takes over standing. */
async function requireNoneWaitingFor(sql: Sql, { id, employeeId, status }: Plan): Promise<void> {
  if (status !== 'Approved') return;
  const live = (await livePlansIn(sql, [{ employeeId, ...ALL_TIME }])).get(employeeId) ?? [];
  const rival = live.find((plan) => plan.targetId === id && isWaiting(plan));
  if (rival) throw changePending(rival);
}

/** Makes the plan that `carrier` describes the document's own, in place of any other. */
function installPlan({ work, held, carriedPlans }: MessageBatch, carrier: Message, cause: Cause): Plan {
  const id = newId();
  const old = work.planOf(carrier.documentId);
  const ending = endingAmong(held.of(carrier.documentId));
  if (ending) held.update(withOutcome(ending, { outcome: 'ignored', finding: { code: 'overruled' } }));
  if (old) work.apply(old, { do: 'hand-over', to: id }, { cause });
  const plan = carriedPlans.validate(carrier, old && id);
  work.create(plan, { cause });
  return plan;
}

/** Lets the decision win over the plan's status. Gives whether the plan has a new version. */
function overrule({ work, rulesOf }: MessageBatch, plan: Plan, message: DecisionMessage, cause: Cause): boolean {
  if (isLive(plan) || message.status !== 'Approved') return work.apply(plan, { do: 'overrule', message }, { cause });
  const employee = work.employees.get(plan.employeeId);
  if (!employee) throw new Problem('wrong-status', { why: 'just-linked' });
  const details = validateRevival(work, rulesOf, plan, employee);
  return work.apply(plan, { do: 'overrule', message, details }, { cause });
}

export async function applyMessage(tx: Transaction, context: Context, id: string, by: string, force: boolean) {
  const allowed = ['conflict'] as const;
  const before = await getHeld(tx, id, allowed);
  const { documentId } = before;
  const reviving = [...(await plansOfDocuments(tx, [documentId])).values()];
  // An approval of a document that has ended need not carry the plan itself.
  const carrier = before.request ? undefined : latestCarrier(await earlierMessages(tx, [], [documentId]));
  const locked = await lockBatch(tx, context, [before, carrier ?? before], reviving);
  const { batch, message } = await lockHeld(locked, id, allowed);
  const { overtaker } = message;
  if (overtaker && !force) throw new Problem('overtaken', { overtakenBy: overtaker.id, laterStatus: overtaker.status });

  const cause: Cause = { code: 'applied-message', ref: id, by };
  const present = batch.work.planOf(documentId);
  const isOther = present && message.request && !isEnding(message) && batch.carriedPlans.mismatchOf(message, present);
  if (isOther) await requireNoneWaitingFor(tx, present);
  const plan = present && !isOther ? present : installPlan(batch, carrier ?? message, cause);
  if (plan !== present) batch.held.applyTo(plan, message);

  // An approval that followed a passing state is the approval of that state's plan.
  const decision =
    isDecision(message) || !message.approvalAfter ? message : await getMessage(tx, message.approvalAfter);
  const isOverruled = isDecision(decision) && overrule(batch, plan, decision, cause);
  const outcome: Outcome =
    isOverruled || plan !== present
      ? { outcome: 'applied', finding: { code: 'applied-by', by } }
      : { outcome: 'duplicate', finding: { code: 'already-so', planStatus: plan.status } };
  batch.held.update(withOutcome(message, outcome));
  await batch.commit();
}

export async function dismissMessage(tx: Transaction, context: Context, id: string, by: string, reason: string) {
  const before = { ...(await getHeld(tx, id, HELD_OUTCOMES)), ...NO_REQUEST };
  const { batch, message } = await lockHeld(await lockBatch(tx, context, [before]), id, HELD_OUTCOMES);
  const finding = { code: 'dismissed' as const, reason, was: message.outcome, by };
  batch.held.update(withOutcome(message, { outcome: 'dismissed', finding }));
  await batch.commit();
}

/** The refusal has undone its own transaction, so it is kept by another. */
export async function keepProblem(sql: Sql, id: string, problem: Problem, at: string): Promise<void> {
  await sql.run`
    UPDATE approval_messages SET "lastProblem" = ${JSON.stringify({ ...factOf(problem), at })}::jsonb
    WHERE id = ${id}::uuid AND outcome = ANY (${HELD_OUTCOMES}::"MessageOutcome"[])`;
}
