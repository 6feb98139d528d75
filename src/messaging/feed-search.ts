// Reading the event feed from a cursor that a caller keeps.
import type { Sql } from '../base/database/sql.js';
import { Problem } from '../base/problem.js';
import { isWanted } from './event-types.rules.js';
import { entriesAfter, eventIn, type Place } from './feed.js';
import type { CloudEvent } from './outbox.js';

const ENTRIES_A_SEARCH = 250;
/** After this, a search for rare types answers with what it has, and the reader asks again. */
const SEARCH_MS = 3000;

/** Where a reader starts, and the last position that it can reach. */
export async function checkedStart(sql: Sql, after: Place | undefined): Promise<{ start: Place; head: number }> {
  const position = after?.position ?? 0;
  const [feed] = await sql.rows<{ head: number; expired: number; mark: string | null }>`
    SELECT head, expired, CASE WHEN ${position}::bigint <= expired THEN "expiredMark" ELSE (
      SELECT mark FROM outbox WHERE "lastPosition" >= ${position}::bigint ORDER BY "lastPosition" LIMIT 1
    ) END AS mark FROM feed`;
  if (!feed) throw new Error('The feed row is missing');
  const start = after ?? { position: feed.expired, mark: feed.mark };
  if (start.position < feed.expired) throw new Problem('cursor-expired', { why: 'deleted' });
  if (start.position > feed.head || start.mark !== feed.mark) throw new Problem('cursor-expired', { why: 'restored' });
  return { start, head: feed.head };
}

/** The events that follow `start`. It passes over erased ones and those of other types, and `reached` lies beyond them. */
export function eventSearch(
  sql: Sql,
  start: Place,
  head: number,
  { limit, type }: { limit: number; type?: string | null },
) {
  const types = type?.split(',');
  const deadline = Date.now() + SEARCH_MS;
  let reached = start;
  let wanted = limit;

  async function next(count: number) {
    const found: { place: Place; event: CloudEvent }[] = [];
    const isDone = () => found.length === count || wanted === 0;
    while (reached.position < head && !isDone()) {
      const entries = await entriesAfter(
        sql,
        reached.position,
        Math.min(Math.max(count, ENTRIES_A_SEARCH), head - reached.position),
      );
      for (const entry of entries) {
        if (isDone()) break;
        reached = entry;
        const event = eventIn(entry);
        if (!event || !isWanted(types, event.type)) continue;
        found.push({ place: entry, event });
        wanted--;
      }
      if (entries.length === 0 || Date.now() > deadline) break;
    }
    return found;
  }
  return { next, reached: () => reached };
}
