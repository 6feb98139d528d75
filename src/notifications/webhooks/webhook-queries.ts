// How each webhook is doing: its status, its last failure and what it has yet to get.
import { validate as isUuid } from 'uuid';
import { andIf, fragment, type Sql } from '../../base/database/sql.js';
import { notFound } from '../../base/problem.js';
import type { WebhookFault } from '../../base/sentences/webhooks.js';
import { KEEPS_FAILING } from '../../jobs/jobs.js';
import { entriesAfter, eventIn } from '../../messaging/feed.js';
import type { CloudEvent } from '../../messaging/outbox.js';
import { eventsOfFirstNews, readChatNews } from '../chat/news.js';
import type { StopReason } from '../feed-readers.js';
import { isChat, ownEvents, webhooksTable, type Webhook } from './webhook.js';

/** One answer reads at most this many events of the feed, for all of its webhooks together. */
const MAX_EVENTS_READ = 20_000;
const EVENTS_A_READ = 1000;

export interface WebhookState extends Webhook {
  stopped: StopReason | null;
  /** Where it goes on in the feed, which ends at `head`. */
  position: number;
  head: number;
  /** Failures in a row. */
  attempts: number;
  failure: WebhookFault | null;
  nextAttemptAt: string | null;
  needsAttention: boolean;
}

/** It keeps failing, or its receiver has put it off for long. Its job is as old as its being behind. */
const IS_STUCK = fragment`attempts > 0 AND (${KEEPS_FAILING} OR "nextAttemptAt" > "behindSince" + interval '10 minutes')`;

/** One that retention has overtaken is stopped, even before its next turn finds that out. */
const STATES = fragment`(
  SELECT *, stopped IS NOT NULL OR ${IS_STUCK} AS "needsAttention" FROM (
    SELECT webhooks.*, CASE WHEN position < expired THEN 'expired' ELSE stopped END AS stopped,
      greatest(position, expired) AS position, head, coalesce(attempts, 0) AS attempts, failure, "nextAttemptAt",
      jobs."createdAt" AS "behindSince"
    FROM webhooks JOIN feed_readers reader USING (id) CROSS JOIN feed
      LEFT JOIN jobs ON jobs.kind = reader.kind AND jobs.key = reader.id
  ) state
) states`;

export const readStates = (sql: Sql, id?: string) => sql.rows<WebhookState>`
  SELECT ${webhooksTable.columns()}, stopped, position, head, attempts, failure, "nextAttemptAt", "needsAttention"
  FROM ${STATES} WHERE true ${andIf(id, fragment`id = ${id}`)} ORDER BY id`;

export async function getWebhook(sql: Sql, id: string): Promise<WebhookState> {
  const [state] = isUuid(id) ? await readStates(sql, id) : [];
  if (!state) throw notFound({ why: 'webhook' });
  return state;
}

/** Those that are disabled, or keep failing. */
export const WEBHOOKS_NEEDING_ATTENTION = fragment`SELECT id FROM ${STATES} WHERE "needsAttention"`;

/** For the metrics. `oldestSeconds` is the age of the next event of the active webhook that is furthest behind. */
export const readTotals = (sql: Sql) => sql.rows<{ disabled: number; failing: number; oldestSeconds: number }>`
  SELECT disabled, failing, greatest(0, extract(epoch FROM now() - (
    SELECT "createdAt" FROM outbox WHERE "lastPosition" > position ORDER BY "lastPosition" LIMIT 1
  ))) AS "oldestSeconds" FROM (
    SELECT count(stopped) AS disabled, count(*) FILTER (WHERE stopped IS NULL AND "needsAttention") AS failing,
      min(position) FILTER (WHERE stopped IS NULL) AS position
    FROM ${STATES}
  ) totals`;

export interface Backlog {
  behind: number;
  /** It is worked out from the oldest part of a long backlog. */
  isEstimate: boolean;
  /** The next event. A skip passes over `count` events from it, and so reaches `position`. */
  next?: { event: CloudEvent; count: number; position: number };
}

/** Counts the webhook's own events among the next `limit` of the feed. */
export async function readBacklog(sql: Sql, state: WebhookState, limit = MAX_EVENTS_READ): Promise<Backlog> {
  const length = state.head - state.position;
  const toRead = Math.min(length, limit);
  const positions = new Map<CloudEvent, number>();
  for (let read = 0; read < toRead; read += EVENTS_A_READ) {
    const entries = await entriesAfter(sql, state.position + read, Math.min(EVENTS_A_READ, toRead - read));
    for (const entry of entries) {
      const event = eventIn(entry);
      if (event) positions.set(event, entry.position);
    }
  }
  const events = [...positions.keys()];
  const news = isChat(state) ? await readChatNews(sql, state, events) : undefined;
  const own = news?.events ?? (await ownEvents(sql, state, events));
  const skipped = news ? eventsOfFirstNews(news) : own.slice(0, 1);
  const [event] = skipped;
  const next = event && { event, count: skipped.length, position: positions.get(skipped.at(-1) ?? event) as number };
  const isEstimate = toRead < length;
  return { behind: isEstimate ? Math.round((own.length * length) / toRead) : own.length, isEstimate, next };
}

export async function withBacklogs(sql: Sql, states: WebhookState[]): Promise<(WebhookState & Backlog)[]> {
  const lagging = states.filter(({ position, head }) => head - position > EVENTS_A_READ);
  const limit = Math.max(EVENTS_A_READ, Math.floor(MAX_EVENTS_READ / Math.max(1, lagging.length)));
  const counted = [];
  for (const state of states) counted.push({ ...state, ...(await readBacklog(sql, state, limit)) });
  return counted;
}
