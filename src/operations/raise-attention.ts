// Publishing `attention.raised`. The items that wait are compared with those already seen, so one that replaces a resolved
// item is new, and one that stays is told once.
import type { Transaction } from '../base/database/database.js';
import { commaList, fragment, type Fragment } from '../base/database/sql.js';
import type { Loop } from '../base/loop.js';
import { ATTENTION_NAMES, type AttentionName } from '../base/sentences/attention.js';
import type { Context, Parts } from '../context.js';
import { writeEvents } from '../messaging/outbox.js';
import { ATTENTION_RAISED } from '../notifications/event-types.js';
import { COSTLY, countAttention, waitingItems } from './attention.js';

/** The least time between two events. */
const QUIET_MS = 10 * 60_000;
/** A busy process looks this often. An item must also last this long, since an employee's permit may be on its way. */
const LOOK_MS = 3000;
/** An idle process looks only for what time has brought, or a process that died has left. */
const IDLE_MS = 30_000;
/** The costly counts wait for a change to the employees' records, or else for this long. */
const COSTLY_MS = 5 * 60_000;

/** The items of these counts that have come or gone. Keys are hashed, so the table names nobody. */
function differences(context: Context, names: AttentionName[]) {
  const items = waitingItems(context);
  const waiting = names.map(
    (name) => fragment`SELECT ${name}::text AS name, md5(key::text)::uuid AS key FROM (${items[name]}) item (key)`,
  );
  return fragment`
    SELECT name, key, seen.key IS NULL AS "isNew" FROM (${commaList(waiting, ' UNION ALL ')}) waiting
    FULL JOIN (SELECT name, key FROM attention_items WHERE name = ANY (${names}::text[])) seen USING (name, key)
    WHERE seen.key IS NULL OR waiting.key IS NULL`;
}

/** The milliseconds until an event is due, or null if no item is new. A clock that was set back holds up nothing for long. */
function dueIn(now: Date): Fragment {
  const msFrom = (column: Fragment) => fragment`abs(extract(epoch FROM ${column} - ${now}::timestamptz)) * 1000`;
  return fragment`(
    SELECT greatest(${QUIET_MS}::int - ${msFrom(fragment`"raisedAt"`)}, ${LOOK_MS}::int - ${msFrom(fragment`since`)})
    FROM attention, (SELECT min("seenAt") AS since FROM attention_items WHERE NOT raised) item WHERE since IS NOT NULL)`;
}

/** Stores what has come and gone, and publishes the event if it is still due. */
async function updateItems(tx: Transaction, context: Context, names: AttentionName[]): Promise<void> {
  await tx.run`SELECT FROM attention FOR UPDATE`;
  const now = context.clock.now();
  await tx.run`
    WITH difference AS (${differences(context, names)}),
    gone AS (DELETE FROM attention_items WHERE (name, key) IN (SELECT name, key FROM difference WHERE NOT "isNew"))
    INSERT INTO attention_items (name, key, "seenAt")
    SELECT name, key, ${now}::timestamptz FROM difference WHERE "isNew" ON CONFLICT DO NOTHING`;
  if ((await tx.run`UPDATE attention SET "raisedAt" = ${now} WHERE ${dueIn(now)} <= 0`) === 0) return;
  await tx.run`UPDATE attention_items SET raised = true WHERE NOT raised`;
  const data = await countAttention(tx, context);
  await writeEvents(tx, [{ type: ATTENTION_RAISED, subject: 'attention', data }], now.toISOString());
}

export function attentionLoop({ database, context }: Parts): Loop {
  let costlyLookedAt = -Infinity;
  database.on('records', () => (costlyLookedAt = -Infinity));

  async function runOnce() {
    const now = context.clock.now();
    const withCostly = Math.abs(now.getTime() - costlyLookedAt) >= COSTLY_MS;
    if (withCostly) costlyLookedAt = now.getTime();
    const names = ATTENTION_NAMES.filter((name) => withCostly || !COSTLY.includes(name));
    const [found] = await database.sql.rows<{ differs: boolean; waitMs: number | null }>`
      SELECT EXISTS (${differences(context, names)}) AS differs, ${dueIn(now)} AS "waitMs"`;
    const waitMs = found?.waitMs ?? Infinity;
    // Its commit wakes this loop again.
    if (found?.differs || waitMs <= 0)
      await database.transaction((tx) => updateItems(tx, context, waitMs <= 0 ? ATTENTION_NAMES : names));
    return Math.min(IDLE_MS, waitMs);
  }
  return { name: 'attention', everyMs: IDLE_MS, restMs: LOOK_MS, wakeOn: 'commit', runOnce };
}
