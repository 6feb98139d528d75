import { v7 as newId } from 'uuid';
import type { Transaction } from '../../base/database/database.js';
import type { MessageOutcome } from '../../base/generated/enums.js';
import { distinct, indexBy } from '../../base/lists.js';
import { Changes } from '../changes.js';
import type { Context } from '../context.js';
import { lockDocuments, plansOfDocuments } from '../plan-queries.js';
import { judge } from './judge.js';
import { addDeliveries, findRepeated, insertMessages, type StoredMessage } from './message-queries.js';
import type { Identified, Reading } from './reading.rules.js';

export interface Arrival {
  body: Buffer;
  reading: Reading;
}

export interface Receipt {
  id: string;
  outcome: MessageOutcome;
}

const keyOf = ({ documentId, identity }: Identified) => identity + documentId;

/** Locks what the messages are about, and gives the plans. A message with no document is locked by its identity. */
export async function lockSubjects(tx: Transaction, messages: Identified[]) {
  const documentIds = distinct(messages.map(({ documentId, identity }) => documentId || identity));
  const [, plans] = await Promise.all([
    lockDocuments(tx, documentIds),
    plansOfDocuments(tx, documentIds, { lock: true }),
  ]);
  // A plan may have been committed while its document's lock was awaited, and only a later statement sees it.
  const late = await plansOfDocuments(
    tx,
    documentIds.filter((id) => !plans.has(id)),
    { lock: true },
  );
  late.forEach((plan, id) => plans.set(id, plan));
  return plans;
}

/** Stores and judges messages in the order given: lock, read, fold in memory, write each row once. */
export async function receiveMessages(tx: Transaction, context: Context, arrivals: Arrival[]): Promise<Receipt[]> {
  const readings = arrivals.map(({ reading }) => reading);
  const plans = await lockSubjects(tx, readings);
  const repeated = (await findRepeated(tx, readings)).map((stored) => ({ ...stored, deliveries: 0 }));
  const storedBefore = indexBy(repeated, keyOf);

  const changes = new Changes(tx, context);
  const fresh = new Map<string, StoredMessage & { body: string }>();
  const receipts = arrivals.map(({ body, reading }): Receipt => {
    const key = keyOf(reading);
    const first = storedBefore.get(key) ?? fresh.get(key);
    if (first) {
      first.deliveries++;
      return { id: first.id, outcome: 'duplicate' };
    }
    const message = {
      id: newId(),
      receivedAt: changes.at,
      deliveries: 1,
      body: `\\x${body.toString('hex')}`,
      ...reading,
    };
    const judgement = judge(changes, message, plans.get(reading.documentId));
    fresh.set(key, Object.assign(message, judgement));
    return { id: message.id, outcome: judgement.outcome };
  });

  await Promise.all([
    insertMessages(tx, [...fresh.values()]),
    addDeliveries(tx, [...storedBefore.values()]),
    changes.save(),
  ]);
  tx.afterCommit(() => receipts.forEach(({ outcome }) => context.countMessage(outcome)));
  return receipts;
}
