// The background work of webhooks: each is a feed reader.
import type { Parts } from '../../context.js';
import type { Background } from '../../jobs/worker.js';
import type { Broker } from '../../messaging/broker.js';
import { readerJob, type Progress, type ReadEvents } from '../feed-readers.js';
import { WEBHOOK_FORMATS } from './formats.js';
import { logDisabling } from './webhook-changes.js';
import { readTotals } from './webhook-queries.js';
import { findWebhook, MAX_WEBHOOKS, ownEvents, WEBHOOK_READER } from './webhook.js';

const LONGEST_PAUSE_MS = 5000;

/** A POST costs more than a decision, so webhooks give way to a backlog of those. In a long one, they get a turn now and then. */
export function pausedDuring(hasBacklog: () => boolean): () => boolean {
  let pausedAt: number | undefined;
  return () => {
    pausedAt ??= performance.now();
    if (hasBacklog() && performance.now() - pausedAt < LONGEST_PAUSE_MS) return true;
    pausedAt = undefined;
    return false;
  };
}

function registerGauges({ metrics, database }: Parts): void {
  const troubled = metrics.gauge('webhooks_troubled', 'Webhooks that are disabled, or keep failing', ['state']);
  const age = metrics.gauge('webhook_oldest_seconds', 'Age of the oldest event that an active webhook has not reached');
  metrics.onScrape(async () => {
    const [totals] = await readTotals(database.sql);
    for (const state of ['disabled', 'failing'] as const) troubled(totals?.[state] ?? 0, { state });
    age(totals?.oldestSeconds ?? 0);
  });
}

export function webhookWork(parts: Parts, broker: Broker): Background {
  registerGauges(parts);
  const { sql } = parts.database;

  async function take(id: string, read: ReadEvents, abandon: AbortSignal): Promise<Progress> {
    const webhook = await findWebhook(sql, id);
    if (!webhook) return { taken: 0 };
    const format = WEBHOOK_FORMATS[webhook.format];
    const events = await format.gather(parts, read);
    if ('waitMs' in events) return { ...events, taken: 0 };
    const own = await ownEvents(sql, webhook, events);
    if (own.length === 0) return { taken: events.length };
    const progress = await format.deliver(parts, webhook, own, abandon);
    const next = own[progress.taken];
    return { ...progress, taken: next ? events.indexOf(next) : events.length };
  }

  const kinds = [readerJob(parts, { name: WEBHOOK_READER, take, onStop: logDisabling })];
  const isPaused = pausedDuring(() => broker.hasBacklog());
  // A second slot each, because a turn that another process has replaced may still be waiting for its answer.
  return { workers: [{ name: 'webhooks', kinds, slots: 2 * MAX_WEBHOOKS, isPaused }] };
}
