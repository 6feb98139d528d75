import { HELD_OUTCOMES } from '../approvals/messages/message-queries.js';
import type { Clock } from '../base/clock.js';
import type { Database, Transaction } from '../base/database/database.js';
import { MS_A_DAY } from '../base/dates.js';
import type { Loop } from '../base/loop.js';
import { placeEvents } from '../messaging/feed.js';

const ROWS_A_STEP = 2000;

/** Deletes from the start of the feed only, so that what remains has no gap. */
async function expireEvents(tx: Transaction, cutoff: string, hasBroker: boolean): Promise<number> {
  // A recent lease shows that some other process has a broker.
  const [feed] = await tx.rows<{ keepAfter: number }>`
    SELECT CASE WHEN ${hasBroker} OR "leaseUntil" > ${cutoff}::timestamptz THEN published ELSE head END AS "keepAfter" FROM feed FOR UPDATE`;
  const oldest = await tx.rows<{ lastPosition: number; expired: boolean }>`
    SELECT "lastPosition", "createdAt" < ${cutoff}::timestamptz AS expired FROM outbox
    WHERE "lastPosition" <= ${feed?.keepAfter ?? 0} ORDER BY "lastPosition" LIMIT ${ROWS_A_STEP / 10}`;
  const firstKept = oldest.findIndex(({ expired }) => !expired);
  const last = oldest.slice(0, firstKept === -1 ? undefined : firstKept).at(-1)?.lastPosition;
  if (last === undefined) return 0;
  await tx.run`UPDATE feed SET expired = ${last}, published = greatest(published, ${last})`;
  return tx.run`DELETE FROM outbox WHERE "lastPosition" <= ${last}`;
}

/** An id begins with its time of making, so the primary key finds the old ones. */
const firstIdAt = (time: string) => Date.parse(time).toString(16).padStart(12, '0').padEnd(32, '0');

/** The end of a document is kept for its plan, and a conflict keeps the messages that may have overtaken it. */
const expireMessages = (tx: Transaction, cutoff: string) => tx.run`
  DELETE FROM approval_messages WHERE id IN (
    SELECT id FROM approval_messages message
    WHERE id < ${firstIdAt(cutoff)}::uuid AND coalesce("handledAt", "receivedAt") < ${cutoff}::timestamptz
      AND outcome <> ALL (${HELD_OUTCOMES}::"MessageOutcome"[]) AND finding ->> 'code' IS DISTINCT FROM 'ends-document'
      AND NOT EXISTS (SELECT FROM approval_messages WHERE "documentId" = message."documentId" AND outcome = 'conflict')
    LIMIT ${ROWS_A_STEP} FOR UPDATE SKIP LOCKED
  )`;

const expireKeys = (tx: Transaction, cutoff: string) => tx.run`
  DELETE FROM idempotency_keys WHERE (caller, key) IN (
    SELECT caller, key FROM idempotency_keys WHERE "createdAt" < ${cutoff}::timestamptz LIMIT ${ROWS_A_STEP} FOR UPDATE SKIP LOCKED
  )`;

/** These rows are only locks, and whoever needs one makes it again. */
const dropDocumentLocks = (tx: Transaction) => tx.run`
  DELETE FROM documents WHERE "documentId" IN (SELECT "documentId" FROM documents LIMIT ${ROWS_A_STEP} FOR UPDATE SKIP LOCKED)`;

export function retentionLoop(
  database: Database,
  clock: Clock,
  { days, hasBroker }: { days: number; hasBroker: boolean },
): Loop {
  async function runOnce(stopping?: AbortSignal) {
    const cutoff = new Date(Math.max(0, clock.now().getTime() - days * MS_A_DAY)).toISOString();
    await placeEvents(database.sql);
    for (const step of [(tx: Transaction) => expireEvents(tx, cutoff, hasBroker), expireMessages, expireKeys]) {
      while (!stopping?.aborted && (await database.transaction((tx) => step(tx, cutoff))) > 0);
    }
    while (!stopping?.aborted && (await database.transaction(dropDocumentLocks)) === ROWS_A_STEP);
    return undefined;
  }
  return { name: 'retention', everyMs: 3_600_000, runOnce };
}
