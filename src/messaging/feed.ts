// The outbox as one numbered stream, which both the relay and HTTP readers follow.
import { despiteContention, type Database, type Transaction } from '../base/database/database.js';
import { fragment, type Fragment, type Sql } from '../base/database/sql.js';
import type { Loop } from '../base/loop.js';
import { EVENTS_A_ROW, type CloudEvent } from './outbox.js';

const ROWS_A_PLACING = 2000;

interface Placing {
  /** Some events are still without a position. */
  hasMore: boolean;
  hasUnpublished: boolean;
}

/**
 * Gives committed events their positions. Ids given at insert commit out of order, so a reader that followed those would
 * skip some. It is one statement, so a paused process never holds the lock.
 */
export async function placeEvents(sql: Sql): Promise<Placing> {
  // FOR UPDATE sees what a concurrent run committed: the newer head, and none of the rows that it placed.
  const [result] = await despiteContention(
    () => sql.rawRows<Placing>`
      WITH locked AS (SELECT head FROM feed WHERE EXISTS (SELECT FROM outbox WHERE "lastPosition" IS NULL) FOR UPDATE),
      waiting AS (
        SELECT id, count FROM outbox WHERE "lastPosition" IS NULL AND EXISTS (SELECT FROM locked)
        ORDER BY id LIMIT ${ROWS_A_PLACING} FOR UPDATE
      ),
      numbered AS (SELECT id, (SELECT head FROM locked) + sum(count) OVER (ORDER BY id) AS position FROM waiting),
      moved AS (UPDATE feed SET head = (SELECT max(position) FROM numbered) WHERE EXISTS (SELECT FROM numbered)),
      placed AS (
        UPDATE outbox SET "lastPosition" = numbered.position, mark = gen_random_uuid() FROM numbered
        WHERE outbox.id = numbered.id AND outbox.id = ANY (ARRAY(SELECT id FROM waiting))
      )
      SELECT (SELECT count(*) FROM waiting) = ${ROWS_A_PLACING} AS "hasMore",
        head > published OR EXISTS (SELECT FROM locked) AS "hasUnpublished" FROM feed`,
  );
  return result as Placing;
}

/** Afterwards, the feed's head is beyond every event that was committed before the call. */
export async function placeAllEvents(sql: Sql): Promise<void> {
  while ((await placeEvents(sql)).hasMore);
}

/** Keeps positions current where no relay does. */
export const placingLoop = (database: Database): Loop => ({
  name: 'feed',
  everyMs: 10_000,
  runOnce: async () => ((await placeEvents(database.sql)).hasMore ? 0 : undefined),
});

/** A position, with the mark that tells it from the same position after a restore. */
export interface Place {
  position: number;
  mark: string | null;
}

export type FeedEntry = Place & { json: string };

/** Nothing if the event has been erased. */
export const eventIn = ({ json }: FeedEntry) => (json === '' ? undefined : (JSON.parse(json) as CloudEvent));

/** Up to `limit` entries that follow position `after`. */
export async function entriesAfter(sql: Sql, after: number, limit: number): Promise<FeedEntry[]> {
  const rows = await sql.rawRows<{ before: string; mark: string | null; events: string }>`
    SELECT "lastPosition" - count AS before, mark, events FROM outbox
    WHERE "lastPosition" > ${after} AND "lastPosition" < ${after + limit + EVENTS_A_ROW} AND "lastPosition" - count < ${after + limit}
    ORDER BY "lastPosition"`;
  const skip = after - Number(rows[0]?.before ?? after);
  // Retention got here first, and what follows the gap must not pass for the next event.
  if (skip < 0) return [];
  return rows
    .flatMap(({ before, mark, events }) =>
      events.split('\n').map((json, index) => ({ position: Number(before) + index + 1, mark, json })),
    )
    .slice(skip, skip + limit);
}

/** The position before the first event since that instant. It reads the whole outbox, so it must hold no lock. */
export async function positionAt(sql: Sql, since: string): Promise<number | null> {
  const [first] = await sql.rows<{ before: number | null }>`
    SELECT min("lastPosition" - count) AS before FROM outbox WHERE "createdAt" >= ${since}::timestamptz`;
  return first?.before ?? null;
}

/** The number of events after one position and up to another, without those that go only to whoever asks. */
const usualEvents = (after: Fragment, through: Fragment) => fragment`${through} - ${after} - (
  SELECT coalesce(sum(least("lastPosition", ${through}) - greatest("lastPosition" - count, ${after})), 0) FROM outbox
  WHERE "onRequest" AND "lastPosition" > ${after} AND "lastPosition" - count < ${through})`;

/** Moves the relay back, so that it publishes again what follows `position`. Gives the number of usual events among them. */
export async function rewindRelay(tx: Transaction, position: number): Promise<number> {
  const [feed] = await tx.rows<{ published: number; expired: number }>`SELECT published, expired FROM feed FOR UPDATE`;
  if (!feed) throw new Error('The feed row is missing');
  const from = Math.min(feed.published, Math.max(feed.expired, position));
  const [repeated] = await tx.rows<{ count: number }>`
    UPDATE feed SET published = ${from} RETURNING ${usualEvents(fragment`published`, fragment`${feed.published}::bigint`)} AS count`;
  tx.signal('outbox');
  return repeated?.count ?? 0;
}

/** Whether there is a broker belongs to the installation: a process without one must keep what another has yet to publish. */
export async function setHasBroker({ prisma }: Sql, hasBroker: boolean): Promise<void> {
  await despiteContention(() => prisma.feed.updateMany({ where: { hasBroker: !hasBroker }, data: { hasBroker } }));
}

interface Lag {
  /** Without the events on request. */
  pending: number;
  oldestSeconds: number;
  /** How long a subscriber's full queue has held them up. */
  refusedSeconds: number;
}

/** Events that the broker has not confirmed. There are none unless this process or another has a broker. */
export async function outboxLag(sql: Sql, hasBroker: boolean): Promise<Lag> {
  const [lag] = await sql.rows<Lag>`
    SELECT ${usualEvents(fragment`published`, fragment`head`)}
        + (SELECT coalesce(sum(count), 0) FROM outbox WHERE "lastPosition" IS NULL AND NOT "onRequest") AS pending,
      greatest(0, extract(epoch FROM now() - least(
        (SELECT "createdAt" FROM outbox WHERE "lastPosition" > published ORDER BY "lastPosition" LIMIT 1),
        (SELECT "createdAt" FROM outbox WHERE "lastPosition" IS NULL ORDER BY id LIMIT 1)
      ))) AS "oldestSeconds",
      greatest(0, extract(epoch FROM now() - "refusedSince")) AS "refusedSeconds"
    FROM feed WHERE ${hasBroker} OR "hasBroker"`;
  return lag ?? { pending: 0, oldestSeconds: 0, refusedSeconds: 0 };
}
