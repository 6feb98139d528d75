// What an operator can do with a held message.
import { validate as isUuid } from 'uuid';
import type { Transaction } from '../../base/database/database.js';
import type { MessageOutcome } from '../../base/generated/enums.js';
import { notFound, Problem } from '../../base/problem.js';
import { lockEmployees, requireEmployed, type Employee } from '../../calendar/employees.js';
import { shareCalendar } from '../../calendar/holidays.js';
import { openAdmission } from '../admission.js';
import { bookedPeriod } from '../booking.rules.js';
import { Changes } from '../changes.js';
import { kindOf, type Context } from '../context.js';
import { plansOfDocuments } from '../plan-queries.js';
import { isLive, type Plan } from '../plan.js';
import { lockSubjects } from './inbox.js';
import { causeOf, isDecision, judge } from './judge.js';
import { findRepeated, HELD_OUTCOMES, MESSAGE_COLUMNS, updateMessages, type StoredMessage } from './message-queries.js';
import { readMessage, type Identified } from './reading.rules.js';
import { effectOf } from './state-table.rules.js';

async function getMessage(tx: Transaction, id: string, allowed: readonly MessageOutcome[]): Promise<StoredMessage> {
  const [message] = isUuid(id)
    ? await tx.rows<StoredMessage>`SELECT ${MESSAGE_COLUMNS} FROM approval_messages WHERE id = ${id}::uuid`
    : [];
  if (!message) throw notFound('such message');
  if (allowed.includes(message.outcome)) return message;
  throw new Problem(
    'wrong-status',
    `The message is ${message.outcome}. This is only for one that is ${allowed.join(' or ')}.`,
  );
}

/** Takes the locks of the inbox, then reads the message again, as another may have settled it meanwhile. */
async function lockMessage(tx: Transaction, id: string, allowed: readonly MessageOutcome[], subjects: Identified[]) {
  const plans = await lockSubjects(tx, subjects);
  await tx.run`SELECT FROM approval_messages WHERE id = ${id}::uuid FOR UPDATE`;
  return { plans, message: await getMessage(tx, id, allowed) };
}

export async function retryMessage(tx: Transaction, context: Context, id: string): Promise<void> {
  const allowed = ['conflict', 'invalid'] as const;
  const before = await getMessage(tx, id, allowed);
  const { body } = await tx.prisma.approvalMessage.findUniqueOrThrow({ where: { id }, select: { body: true } });
  const reading = readMessage(body, context.messageFormat);
  const { plans, message } = await lockMessage(tx, id, allowed, [before, reading]);

  const changes = new Changes(tx, context);
  const twin = (await findRepeated(tx, [reading])).find((stored) => stored.id !== id);
  const reread = { ...message, ...reading };
  const settled: StoredMessage = twin
    ? { ...message, outcome: 'duplicate', reason: `A repeat of ${causeOf(twin)}` }
    : { ...reread, ...judge(changes, reread, plans.get(reading.documentId)) };
  await updateMessages(tx, [settled], changes.at);
  await changes.save();
}

/** The plan gave up its time and days, and the calendar may have changed since, so it is judged as if new. */
async function revivedDetails(tx: Transaction, context: Context, plan: Plan, employee: Employee) {
  const kind = kindOf(context, plan);
  const { rules, admit } = await openAdmission(tx, context, kind, [{ ...plan, employee }]);
  const revived: Plan = { ...plan, status: 'Approved', details: rules.refresh?.(plan) ?? plan.details };
  requireEmployed(employee, bookedPeriod(kind, revived) ?? plan);
  admit(revived, employee);
  return revived.details;
}

export async function applyMessage(tx: Transaction, context: Context, id: string, operator: string): Promise<void> {
  const before = await getMessage(tx, id, ['conflict']);
  await shareCalendar(tx);
  const owner = (await plansOfDocuments(tx, [before.documentId])).get(before.documentId)?.employeeId ?? '';
  const employee = (await lockEmployees(tx, [owner])).get(owner);
  const { plans, message } = await lockMessage(tx, id, ['conflict'], [before]);
  const plan = plans.get(message.documentId);
  if (!plan || !employee || !isDecision(message)) throw new Error('A conflict has no plan or no decision');

  const changes = new Changes(tx, context);
  const patch = effectOf(message);
  const alreadySo = plan.status === patch.status;
  if (!isLive(plan) && isLive(patch)) patch.details = await revivedDetails(tx, context, plan, employee);
  if (!alreadySo) changes.change(plan, patch, { cause: `${causeOf(message)}, applied by ${operator}` });
  const reason = alreadySo ? `The plan was ${plan.status} already` : `Applied by ${operator}`;
  await updateMessages(tx, [{ ...message, outcome: alreadySo ? 'duplicate' : 'applied', reason }], changes.at);
  await changes.save();
}

export async function dismissMessage(
  tx: Transaction,
  context: Context,
  id: string,
  operator: string,
  reason: string,
): Promise<void> {
  const { message } = await lockMessage(tx, id, HELD_OUTCOMES, [await getMessage(tx, id, HELD_OUTCOMES)]);
  const dismissed = {
    ...message,
    outcome: 'dismissed' as const,
    reason: `${reason} (${message.outcome}, dismissed by ${operator})`,
  };
  await updateMessages(tx, [dismissed], context.clock.now().toISOString());
}
