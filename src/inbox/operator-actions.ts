// What an operator can do with a held message.
import { v7 as newId } from 'uuid';
import type { Cause } from '../base/causes.js';
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import type { MessageOutcome } from '../base/generated/enums.js';
import { factOf, Problem } from '../base/problem.js';
import type { Context } from '../context.js';
import { plansOfDocuments, waitingRequestsOf } from '../plans/plan-queries.js';
import { isLive, type Plan } from '../plans/plan.js';
import { changePending } from '../plans/scenarios.rules.js';
import { revivedDetails } from '../plans/validate.js';
import { endingAmong, latestCarrier } from './document.rules.js';
import { openHearing, type Hearing } from './message-batch.js';
import { earlierMessages, findRepeated, getMessage, HELD_OUTCOMES, type ListedMessage } from './message-queries.js';
import { isDecision, isEnding, NO_REQUEST, type Message, type ParsedMessage } from './message.js';

async function getHeld(sql: Sql, id: string, allowed: readonly MessageOutcome[]): Promise<ListedMessage> {
  const message = await getMessage(sql, id);
  const { outcome } = message;
  if (allowed.includes(outcome)) return message;
  const detail = `The message is ${outcome}. This is only for one that is ${allowed.join(' or ')}.`;
  throw new Problem('wrong-status', detail, { messageOutcome: outcome });
}

/** Takes the locks of the inbox, then reads the message again, as another may have settled it meanwhile. */
async function lockHeld(
  tx: Transaction,
  context: Context,
  {
    id,
    allowed,
    readings,
    reviving,
  }: { id: string; allowed: readonly MessageOutcome[]; readings: ParsedMessage[]; reviving?: Plan[] },
) {
  const opened = await openHearing(tx, context, readings, {
    reviving,
    read: (batch) => batch.rows`SELECT FROM approval_messages WHERE id = ${id}::uuid FOR UPDATE`,
  });
  const listed = await getHeld(tx, id, allowed);
  return { ...opened, listed, message: opened.hearing.parking.copyOf(listed) };
}

export async function retryMessage(tx: Transaction, context: Context, id: string): Promise<void> {
  const allowed = ['conflict', 'invalid'] as const;
  const before = await getHeld(tx, id, allowed);
  const { body } = await tx.prisma.approvalMessage.findUniqueOrThrow({ where: { id }, select: { body: true } });
  const reading = context.system.read(body);
  const { hearing, message } = await lockHeld(tx, context, { id, allowed, readings: [before, reading ?? before] });

  const twin = reading && (await findRepeated(tx, [reading])).find((stored) => stored.id !== id);
  if (!reading) hearing.parking.settle(message, { outcome: 'ignored', finding: { code: 'other-form' } });
  else if (twin)
    hearing.parking.settle(message, { outcome: 'duplicate', finding: { code: 'repeat', messageId: twin.id } });
  else hearing.hear(Object.assign(message, reading));
  if (message.finding?.code === 'refused') message.lastProblem = { ...message.finding.problem, at: hearing.desk.at };
  await hearing.save(tx, [message]);
}

function refuseOvertaken({ overtaker }: ListedMessage): void {
  if (!overtaker) return;
  const detail = `A later message says ${overtaker.status ?? ''}, and applying this one would undo that. Dismiss it, or apply it with force: true.`;
  throw new Problem('overtaken', detail, { overtakenBy: overtaker.id, laterStatus: overtaker.status });
}

/** Its approval would find its target gone, and leave the plan that takes over standing. */
async function requireNoneWaitingFor(sql: Sql, plan: Plan): Promise<void> {
  const rival = (await waitingRequestsOf(sql, [plan.employeeId])).find(({ targetId }) => targetId === plan.id);
  if (rival) throw changePending(rival);
}

/** Makes the plan that `carrier` describes the document's own, in place of any other. */
function installPlan(hearing: Hearing, carrier: Message, cause: Cause): Plan {
  const { desk, parking } = hearing;
  const id = newId();
  const old = desk.planOf(carrier.documentId);
  if (old) desk.do(old, { do: 'hand-over', to: id }, { cause });
  const plan = hearing.makePlan(carrier, cause, old && id);
  const ending = endingAmong(parking.messagesOf(carrier.documentId));
  if (ending) parking.settle(ending, { outcome: 'ignored', finding: { code: 'overruled' } });
  parking.release(plan, carrier);
  return plan;
}

export async function applyMessage(tx: Transaction, context: Context, id: string, by: string, force: boolean) {
  const allowed = ['conflict'] as const;
  const before = await getHeld(tx, id, allowed);
  const { documentId } = before;
  const reviving = [...(await plansOfDocuments(tx, [documentId])).values()];
  // An approval of a document that has ended need not carry the plan itself.
  const carrier = before.request
    ? undefined
    : latestCarrier((await earlierMessages(tx, [], [documentId])).get(documentId) ?? []);
  const readings = [before, carrier ?? before];
  const { hearing, employees, listed, message } = await lockHeld(tx, context, { id, allowed, readings, reviving });
  if (!force) refuseOvertaken(listed);

  const { desk, admission, parking, requests } = hearing;
  const cause: Cause = { code: 'applied-message', ref: id, by };
  let plan = desk.planOf(documentId);
  const isOther = plan && message.request && !isEnding(message) && requests.mismatchOf(admission, message, plan);
  if (plan && isOther) await requireNoneWaitingFor(tx, plan);
  let changed = !plan || Boolean(isOther);
  if (!plan || isOther) plan = installPlan(hearing, carrier ?? message, cause);

  // An approval that followed a passing state is the approval of that state's plan.
  const decision = isDecision(message) || !listed.approvalAfter ? message : await getMessage(tx, listed.approvalAfter);
  if (isDecision(decision)) {
    const revives = !isLive(plan) && decision.status === 'Approved';
    const employee = employees.get(plan.employeeId);
    if (revives && !employee)
      throw new Problem('wrong-status', 'The document has just got its plan. Look at it again.');
    const details = revives && employee ? revivedDetails(desk, admission, plan, employee) : undefined;
    changed = desk.do(plan, { do: 'overrule', message: decision, details }, { cause }) || changed;
  }
  parking.settle(
    message,
    changed
      ? { outcome: 'applied', finding: { code: 'applied-by', by } }
      : { outcome: 'duplicate', finding: { code: 'already-so', planStatus: plan.status } },
  );
  await hearing.save(tx, [message]);
}

export async function dismissMessage(tx: Transaction, context: Context, id: string, by: string, reason: string) {
  const readings = [{ ...(await getHeld(tx, id, HELD_OUTCOMES)), ...NO_REQUEST }];
  const { hearing, message } = await lockHeld(tx, context, { id, allowed: HELD_OUTCOMES, readings });
  const finding = { code: 'dismissed' as const, reason, was: message.outcome, by };
  hearing.parking.settle(message, { outcome: 'dismissed', finding });
  await hearing.save(tx, []);
}

/** The refusal has undone its own transaction, so it is kept by another. */
export async function keepProblem(sql: Sql, id: string, problem: Problem, at: string): Promise<void> {
  await sql.run`
    UPDATE approval_messages SET "lastProblem" = ${JSON.stringify({ ...factOf(problem), at })}::jsonb
    WHERE id = ${id}::uuid AND outcome = ANY (${HELD_OUTCOMES}::"MessageOutcome"[])`;
}
