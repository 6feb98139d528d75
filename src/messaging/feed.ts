// The outbox as one numbered stream, which both the relay and HTTP readers follow.
import { despiteContention, type Database, type Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import type { Loop } from '../base/loop.js';
import { EVENTS_A_ROW } from './outbox.js';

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

/** Its `json` is empty if the event has been erased. */
export type FeedEntry = Place & { json: string };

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

/** Moves the relay back, so that it publishes again what follows `position`. Gives the number of events that it will repeat. */
export async function rewindRelay(tx: Transaction, position: number): Promise<number> {
  const [feed] = await tx.rows<{ published: number; expired: number }>`SELECT published, expired FROM feed FOR UPDATE`;
  if (!feed) throw new Error('The feed row is missing');
  const from = Math.min(feed.published, Math.max(feed.expired, position));
  await tx.run`UPDATE feed SET published = ${from}`;
  tx.signal('outbox');
  return feed.published - from;
}

/** Whether there is a broker belongs to the installation: a process without one must keep what another has yet to publish. */
export async function setHasBroker({ prisma }: Sql, hasBroker: boolean): Promise<void> {
  await despiteContention(() => prisma.feed.updateMany({ where: { hasBroker: !hasBroker }, data: { hasBroker } }));
}

/** Events that the broker has not confirmed. There are none unless this process or another has a broker. */
export async function outboxLag(sql: Sql, hasBroker: boolean): Promise<{ pending: number; oldestSeconds: number }> {
  const [lag] = await sql.rows<{ pending: number; oldestSeconds: number }>`
    SELECT head - published + (SELECT coalesce(sum(count), 0) FROM outbox WHERE "lastPosition" IS NULL) AS pending,
      greatest(0, extract(epoch FROM now() - least(
        (SELECT "createdAt" FROM outbox WHERE "lastPosition" > published ORDER BY "lastPosition" LIMIT 1),
        (SELECT "createdAt" FROM outbox WHERE "lastPosition" IS NULL ORDER BY id LIMIT 1)
      ))) AS "oldestSeconds"
    FROM feed WHERE ${hasBroker} OR "hasBroker"`;
  return lag ?? { pending: 0, oldestSeconds: 0 };
}
