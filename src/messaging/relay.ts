import { randomUUID } from 'node:crypto';
import { despiteContention, type Database } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { addTo } from '../base/lists.js';
import type { Loop } from '../base/loop.js';
import { isOnRequest } from './event-types.rules.js';
import { entriesAfter, eventIn, placeEvents, type FeedEntry } from './feed.js';
import type { CloudEvent, EventMask } from './outbox.js';

export interface OutgoingEvent {
  position: number;
  id: string;
  type: string;
  traceparent?: string;
  json: string;
}

export interface EventPublisher {
  readonly ready: boolean;
  /** Resolves once the broker has answered for every one, with those that it refused. */
  publish(events: OutgoingEvent[]): Promise<OutgoingEvent[]>;
}

/** The positions that a run may publish: those after `after`, up to `head`. */
interface Lease {
  after: number;
  head: number;
}

const LEASE_SECONDS = 5;
const BUSY_RETRY_MS = 50;

// How fast the relay sends. An event that one full queue refuses must go to every queue again, so after a refusal the
// relay tries one event at a time, and speeds up only as they are taken.

const EVENTS_A_RUN = 2000;
const SHORTEST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 5000;

interface Pace {
  /** The number of events in the next run. */
  window: number;
  /** The pause after the last refusal. */
  pauseMs: number;
  /** Some event has been taken since that refusal. */
  hasMoved: boolean;
}

const FULL_PACE: Pace = { window: EVENTS_A_RUN, pauseMs: SHORTEST_PAUSE_MS, hasMoved: true };

/** A run that sent less than its window proves nothing about a larger one. */
function afterSuccess({ window, pauseMs }: Pace, sent: number): Pace {
  const next = Math.min(EVENTS_A_RUN, Math.max(window, Math.ceil(sent * 1.25)));
  return { window: next, pauseMs, hasMoved: true };
}

/** The pause settles at about the time in which the slow subscriber makes room. */
function afterRefusal({ pauseMs, hasMoved }: Pace, taken: number): Pace {
  const next = hasMoved || taken > 0 ? pauseMs / 2 : pauseMs * 2;
  return { window: 1, pauseMs: Math.min(LONGEST_PAUSE_MS, Math.max(SHORTEST_PAUSE_MS, next)), hasMoved: false };
}

/**
 * A subject's nth event goes in the nth wave, so it is sent only once the one before is confirmed. Events on request only
 * say that something is worth reading again, so their order does not matter.
 */
function inWaves(entries: FeedEntry[], hide: (event: CloudEvent) => CloudEvent): OutgoingEvent[][] {
  const waves = new Map<number, OutgoingEvent[]>();
  const seen = new Map<string, number>();
  for (const entry of entries) {
    const event = eventIn(entry);
    if (!event) continue;
    const shown = hide(event);
    const isOrdered = !isOnRequest(event.type);
    const wave = isOrdered ? (seen.get(event.subject) ?? 0) : 0;
    if (isOrdered) seen.set(event.subject, wave + 1);
    addTo(waves, wave, {
      position: entry.position,
      id: event.id,
      type: event.type,
      traceparent: event.traceparent,
      json: shown === event ? entry.json : JSON.stringify(shown),
    });
  }
  return [...waves.values()];
}

/** Gives the first position that is still owed, if the broker refused an event. */
async function publishWaves(publisher: EventPublisher, waves: OutgoingEvent[][]): Promise<number | undefined> {
  for (const [index, wave] of waves.entries()) {
    const refused = await publisher.publish(wave);
    if (refused.length > 0) return Math.min(...refused.concat(waves[index + 1] ?? []).map(({ position }) => position));
  }
  return undefined;
}

/**
 * Publishes the feed. The lease is held for one run only, so whichever process commits can publish at once. It merely
 * spares repeats: a process that outlives its lease still sends each subject's events in order.
 */
export function relayLoop(database: Database, publisher: EventPublisher, mask: EventMask): Loop {
  const { sql } = database;
  const holder = randomUUID();
  let pace = FULL_PACE;
  let pausedUntil = 0;

  const takeLease = (batch: Sql) => batch.rows<Lease>`
    UPDATE feed SET "leaseHolder" = ${holder}, "leaseUntil" = now() + ${LEASE_SECONDS}::int * interval '1 second'
    WHERE head > published AND ("leaseHolder" IS NULL OR "leaseHolder" = ${holder} OR "leaseUntil" < now())
    RETURNING greatest(published, expired) AS after, head`;

  // Progress counts unless the cursor has moved meanwhile, by a replay or another relay.
  // A slow subscriber takes an event now and then, so a refusal stands until the relay has caught up.
  const finishRun = ({ after, head }: Lease, count: number, wasRefused: boolean) => sql.rows<{ behind: boolean }>`
    UPDATE feed SET published = ${after + count}, "leaseHolder" = nullif("leaseHolder", ${holder}),
      "refusedSince" = CASE WHEN ${wasRefused} THEN coalesce("refusedSince", now()) WHEN ${after + count < head} THEN "refusedSince" END
    WHERE greatest(published, expired) = ${after}
    RETURNING head > published AS behind`;

  async function runOnce() {
    const { hasMore, hasUnpublished } = await placeEvents(sql);
    if (!publisher.ready) return hasMore ? 0 : undefined;
    if (performance.now() < pausedUntil) return pausedUntil - performance.now();
    if (!hasUnpublished) return undefined;
    const [[lease], hide] = await despiteContention(() => sql.batch((batch) => [takeLease(batch), mask(batch)]));
    if (!lease) return BUSY_RETRY_MS;
    // A later event could be of a confidential type that `hide` does not know.
    const entries = await entriesAfter(sql, lease.after, Math.min(pace.window, lease.head - lease.after));
    const owedFrom = await publishWaves(publisher, inWaves(entries, hide));
    const taken = owedFrom === undefined ? entries.length : owedFrom - lease.after - 1;
    pace = owedFrom === undefined ? afterSuccess(pace, taken) : afterRefusal(pace, taken);
    if (owedFrom !== undefined) pausedUntil = performance.now() + pace.pauseMs;
    const [feed] = await despiteContention(() => finishRun(lease, taken, owedFrom !== undefined));
    // That was no transaction, yet a full queue needs attention.
    if (owedFrom !== undefined) database.signal('commit');
    if (entries.length === 0) return undefined;
    return hasMore || feed?.behind !== false ? 0 : undefined;
  }

  // The timer is only for what a process that died left behind.
  return { name: 'relay', everyMs: LEASE_SECONDS * 1000, wakeOn: 'outbox', runOnce };
}
