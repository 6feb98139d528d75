import { v7 as newId } from 'uuid';
import type { Transaction } from '../base/database/database.js';
import type { MessageOutcome } from '../base/generated/enums.js';
import { distinct, indexBy } from '../base/lists.js';
import type { Context } from '../context.js';
import { QUEUED } from './document.rules.js';
import { forgetErased, readErased, withoutErasedApprover } from './erased.js';
import { openHearing } from './message-batch.js';
import {
  addDeliveries,
  documentsWithQueue,
  findRepeated,
  insertMessages,
  QUEUED_MESSAGES,
  type NewMessage,
} from './message-queries.js';
import type { Arrival, Identified } from './message.js';

export interface Receipt {
  /** Null for a message that was not stored. */
  id: string | null;
  outcome: MessageOutcome;
}

export const NOT_STORED: Receipt = { id: null, outcome: 'ignored' };

const keyOf = ({ documentId, identity }: Identified) => identity + documentId;

/** Nothing for a message about another form, which is only counted. */
export function arrivalOf(context: Context, body: Buffer): Arrival | undefined {
  const reading = context.system.read(body);
  if (!reading) context.countMessage('ignored');
  return reading && { body, parsed };
}

/** Stores and judges messages in the order given. Those of `busy` documents are queued, without waiting for any lock. */
export async function receiveMessages(
  tx: Transaction,
  context: Context,
  arrivals: Arrival[],
  busy = new Set<string>(),
): Promise<Receipt[]> {
  const readings = arrivals.map(({ parsed }) => parsed);
  const documentIds = distinct(readings.map(({ documentId }) => documentId));
  const free = readings.filter(({ documentId }) => !busy.has(documentId));
  const { hearing, read } = await openHearing(tx, context, free, {
    read: (batch, desk) =>
      Promise.all([
        findRepeated(batch, readings),
        documentsWithQueue(batch, documentIds),
        readErased(batch, desk, readings),
      ]),
  });
  const { desk, parking } = hearing;
  const [repeated, withQueue, erased] = read;
  const ofErased = await forgetErased(tx, desk, free, erased);
  const storedBefore = indexBy(
    repeated.map((stored) => ({ ...stored, deliveries: 0 })),
    keyOf,
  );

  const fresh = new Map<string, NewMessage>();
  const receipts = arrivals.map((arrival): Receipt => {
    if (ofErased.has(arrival.parsed)) return NOT_STORED;
    const { body, parsed } = withoutErasedApprover(context.system, arrival, erased);
    const key = keyOf(parsed);
    const { documentId } = parsed;
    const first = storedBefore.get(key) ?? fresh.get(key);
    if (first) {
      first.deliveries++;
      return { id: first.id, outcome: 'duplicate' };
    }
    const arrived = { id: newId(), receivedAt: desk.at, deliveries: 1, lastProblem: null };
    // Several spreads in one literal would take a tenth of a decision's time.
    const message = Object.assign(arrived, { body: `\\x${body.toString('hex')}` }, parsed, QUEUED);
    fresh.set(key, message);
    parking.unstored.add(message);
    if (parsed.fault || !(busy.has(documentId) || withQueue.has(documentId))) hearing.hear(message);
    else parking.judgeLater(QUEUED_MESSAGES, documentId);
    if (message.finding === QUEUED.finding) withQueue.add(documentId);
    return { id: message.id, outcome: message.outcome };
  });

  const messages = [...fresh.values()];
  const repeats = [...storedBefore.values()];
  await hearing.save(tx, messages, (batch) => [insertMessages(batch, messages)]);
  // Apart, since the hearing may have judged a repeated message again.
  await addDeliveries(tx, repeats);
  tx.afterCommit(() => receipts.forEach(({ outcome }) => context.countMessage(outcome)));
  return receipts;
}
