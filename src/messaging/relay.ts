import { randomUUID } from 'node:crypto';
import { despiteContention, type Database } from '../base/database/database.js';
import { addTo } from '../base/lists.js';
import type { Loop } from '../base/loop.js';
import { eventsAfter, placeEvents, ROWS_A_PLACING } from './feed.js';
import type { CloudEvent } from './outbox.js';

export interface OutgoingEvent {
  id: string;
  type: string;
  json: string;
}

export interface EventPublisher {
  readonly ready: boolean;
  /** Resolves once the broker has confirmed every one. */
  publish(events: OutgoingEvent[]): Promise<void>;
}

const EVENTS_A_RUN = 2000;
const LEASE_SECONDS = 5;
const BUSY_RETRY_MS = 50;

/** A subject's nth event goes in the nth wave, so it is sent only once the one before is confirmed. */
function inWaves(lines: string[]): OutgoingEvent[][] {
  const waves = new Map<number, OutgoingEvent[]>();
  const seen = new Map<string, number>();
  for (const json of lines) {
    const { id, type, subject } = JSON.parse(json) as CloudEvent;
    const wave = seen.get(subject) ?? 0;
    seen.set(subject, wave + 1);
    addTo(waves, wave, { id, type, json });
  }
  return [...waves.values()];
}

/**
 * Publishes the feed. The lease is held for one run only, so whichever process commits can publish at once. It merely
 * spares repeats: a process that outlives its lease still sends each subject's events in order.
 */
export function relayLoop({ sql }: Database, publisher: EventPublisher): Loop {
  const holder = randomUUID();

  const isBehind = async () => (await sql.rows`SELECT FROM feed WHERE head > published`).length > 0;

  const takeLease = () => sql.rows<{ after: number }>`
    UPDATE feed SET "leaseHolder" = ${holder}, "leaseUntil" = now() + ${LEASE_SECONDS}::int * interval '1 second'
    WHERE head > published AND ("leaseHolder" IS NULL OR "leaseHolder" = ${holder} OR "leaseUntil" < now())
    RETURNING greatest(published, expired) AS after`;

  // Progress counts unless the cursor has moved meanwhile, by a replay or another relay.
  const finishRun = (after: number, count: number) => sql.rows<{ behind: boolean }>`
    UPDATE feed SET published = ${after + count}, "leaseHolder" = nullif("leaseHolder", ${holder})
    WHERE greatest(published, expired) = ${after}
    RETURNING head > published AS behind`;

  async function runOnce() {
    const placed = await placeEvents(sql);
    if (!publisher.ready) return placed === ROWS_A_PLACING ? 0 : undefined;
    if (placed === 0 && !(await isBehind())) return undefined;
    const [lease] = await despiteContention(takeLease);
    if (!lease) return BUSY_RETRY_MS;
    const lines = await eventsAfter(sql, lease.after, EVENTS_A_RUN);
    for (const wave of inWaves(lines)) await publisher.publish(wave);
    const [feed] = await despiteContention(() => finishRun(lease.after, lines.length));
    if (lines.length === 0) return undefined;
    return placed === ROWS_A_PLACING || feed?.behind !== false ? 0 : undefined;
  }

  // The timer is only for what a process that died left behind.
  return { name: 'relay', everyMs: LEASE_SECONDS * 1000, wakeOn: 'outbox', runOnce };
}
