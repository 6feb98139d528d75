// The event feed as an HTTP reader follows it.
import type { Sql } from '../base/database/sql.js';
import { Problem } from '../base/problem.js';
import { entriesAfter, placeEvents, type Place } from './feed.js';
import type { CloudEvent } from './outbox.js';

const ENTRIES_A_SEARCH = 2000;
/** After this, a search for rare types answers with what it has, and the reader asks again. */
const SEARCH_MS = 3000;

export interface FeedQuery {
  /** By default, before the oldest event. */
  after?: Place;
  limit: number;
  wants(event: CloudEvent): boolean;
}

const expiredCursor = (why: 'deleted' | 'restored', cause: string) =>
  new Problem('cursor-expired', `${cause}. Read the plans afresh, then follow the event feed without a cursor.`, {
    why,
  });

/** Where a reader starts, and the last position that it can reach. */
async function checkedStart(sql: Sql, after: Place | undefined): Promise<{ start: Place; head: number }> {
  const position = after?.position ?? 0;
  const [feed] = await sql.rows<{ head: number; expired: number; mark: string | null }>`
    SELECT head, expired, CASE WHEN ${position}::bigint <= expired THEN "expiredMark" ELSE (
      SELECT mark FROM outbox WHERE "lastPosition" >= ${position}::bigint ORDER BY "lastPosition" LIMIT 1
    ) END AS mark FROM feed`;
  if (!feed) throw new Error('The feed row is missing');
  const start = after ?? { position: feed.expired, mark: feed.mark };
  if (start.position < feed.expired) throw expiredCursor('deleted', 'Events after this cursor have been deleted');
  if (start.position > feed.head || start.mark !== feed.mark)
    throw expiredCursor(
      'restored',
      'This cursor is from another database, or a restore has undone the events before it',
    );
  return { start, head: feed.head };
}

/** It passes over erased events and those that are not wanted, and `next` lies beyond them. */
export async function readFeed(sql: Sql, query: FeedQuery) {
  await placeEvents(sql);
  const { start, head } = await checkedStart(sql, query.after);
  const events: CloudEvent[] = [];
  let next = start;
  const deadline = Date.now() + SEARCH_MS;
  for (let count = query.limit; next.position < head && events.length < query.limit; count = ENTRIES_A_SEARCH) {
    const entries = await entriesAfter(sql, next.position, count);
    for (const { json, ...place } of entries) {
      if (events.length === query.limit) break;
      const event = json === '' ? undefined : (JSON.parse(json) as CloudEvent);
      if (event && query.wants(event)) events.push(event);
      next = place;
    }
    if (entries.length === 0 || Date.now() > deadline) break;
  }
  return { events, next, caughtUp: next.position >= head };
}
