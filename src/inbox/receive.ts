// New messages, from top to bottom.
import { v7 as newId } from 'uuid';
import type { Transaction } from '../base/database/database.js';
import { distinct } from '../base/lists.js';
import type { Context } from '../context.js';
import type { UnitOfWork } from '../plans/unit-of-work.js';
import { forgetErased, readErased, withoutErasedApprover } from './erased.js';
import { lockBatch, readBatch } from './message-batch.js';
import { addDeliveries, documentsWithQueue, findRepeated, type NewMessage } from './message-queries.js';
import { QUEUED, QUEUED_MESSAGES, type Arrival, type Identified, type Outcome } from './message.js';

/** What a sender is told. */
export interface MessageResult extends Pick<Outcome, 'outcome'> {
  /** Null for a message that was not stored. */
  id: string | null;
}

export const NOT_STORED: MessageResult = { id: null, outcome: 'ignored' };

const keyOf = ({ documentId, identity }: Identified) => identity + documentId;

/** Nothing for a message about another form, which is only counted. A trace in the body goes before that of its header. */
export function arrivalOf(context: Context, body: Buffer, traceparent?: string): Arrival | undefined {
  const parsed = context.system.read(body);
  if (!parsed) {
    context.countMessage('ignored');
    return undefined;
  }
  parsed.traceparent ??= traceparent;
  return { body, parsed };
}

/** Each field is named, because spreading one object into another would take a tenth of a decision's time. */
const newMessage = ({ body, parsed }: Arrival, { at, tx }: UnitOfWork): NewMessage => ({
  id: newId(),
  documentId: parsed.documentId,
  identity: parsed.identity,
  status: parsed.status,
  approverId: parsed.approverId,
  rejectReason: parsed.rejectReason,
  occurredAt: parsed.occurredAt,
  request: parsed.request,
  requestFor: parsed.requestFor,
  original: parsed.original,
  traceparent: parsed.traceparent ?? tx.traceparent ?? null,
  fault: parsed.fault,
  outcome: QUEUED.outcome,
  finding: QUEUED.finding,
  lastProblem: null,
  deliveries: 1,
  receivedAt: at,
  body: `\\x${body.toString('hex')}`,
});

/** Stores messages with their outcomes, in the order given. Those of `busy` documents are queued, and wait for no lock. */
export async function receiveMessages(
  tx: Transaction,
  context: Context,
  arrivals: Arrival[],
  busy = new Set<string>(),
): Promise<MessageResult[]> {
  if (arrivals.length === 0) return [];

  // Lock.
  const all = arrivals.map(({ parsed }) => parsed);
  const free = all.filter(({ documentId }) => !busy.has(documentId));
  const locked = await lockBatch(tx, context, free);

  // Read.
  const [batch, repeated, withQueue, erased] = await tx.batch((sql) => [
    readBatch(sql, locked),
    findRepeated(sql, all),
    documentsWithQueue(sql, distinct(all.map(({ documentId }) => documentId))),
    readErased(sql, locked.work, all),
  ]);
  const { work, held } = batch;
  const ofErased = await forgetErased(work, free, erased);

  // Decide.
  const firstIds = new Map(repeated.map((stored) => [keyOf(stored), stored.id]));
  const repeatedIds: string[] = [];
  const results = arrivals.map((arrival): MessageResult => {
    if (ofErased.has(arrival.parsed)) return NOT_STORED;
    const key = keyOf(arrival.parsed);
    const firstId = firstIds.get(key);
    if (firstId) {
      repeatedIds.push(firstId);
      return { id: firstId, outcome: 'duplicate' };
    }
    const message = newMessage(withoutErasedApprover(context.system, arrival, erased), work);
    const { id, documentId } = message;
    firstIds.set(key, id);
    held.add(message);

    const mustWait = !message.fault && (busy.has(documentId) || withQueue.has(documentId));
    if (mustWait) work.enqueue({ kind: QUEUED_MESSAGES, key: documentId });
    const { outcome, finding } = mustWait ? message : batch.decide(message);
    if (finding?.code === 'queued') withQueue.add(documentId);
    return { id, outcome };
  });

  await batch.commit();
  // Apart, since the commit may have written the same rows.
  await addDeliveries(tx, repeatedIds);
  tx.afterCommit(() => results.forEach(({ outcome }) => context.countMessage(outcome)));
  return results;
}
