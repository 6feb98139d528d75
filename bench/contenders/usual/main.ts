// The usual design: one Prisma transaction for each message or submission, and a polling relay.
// It has prepared statements and a relay that publishes in batches. It keeps no inbox, history or ledger.
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { PrismaPg } from '@prisma/adapter-pg';
import { Router } from 'express';
import { consume, POLL_MS, publisher, serve, settings } from '../plumbing.js';
import { readDecision, submissionSchema } from '../shapes.js';
import { PrismaClient } from './generated/client.js';
import { decide, submit } from './transactions.js';

const RELAY_BATCH = 500;

const names = new Map<string, string>();
function statementNameGenerator({ sql }: { sql: string }) {
  const name = names.get(sql) ?? createHash('sha1').update(sql).digest('hex');
  names.set(sql, name);
  return name;
}

const client = (max: number) =>
  new PrismaClient({
    adapter: new PrismaPg({ connectionString: settings.DATABASE_URL, max }, { statementNameGenerator }),
    transactionOptions: { maxWait: 30_000, timeout: 30_000 },
  });

// The relay has its own connection, so that it never queues behind the writers.
const writers = client(settings.CONCURRENCY);
const relay = client(1);
const publish = await publisher();

// Twice the pool, so that a connection never waits for the broker's next delivery.
await consume(2 * settings.CONCURRENCY, (message) => writers.$transaction((tx) => decide(tx, readDecision(message))));

serve(
  Router().post('/v1/leave-plans', async (request, response) => {
    const input = submissionSchema.parse(request.body);
    const { status, body } = await writers.$transaction((tx) => submit(tx, input));
    response.status(status).json(body);
  }),
);

for (;;) {
  const nextPoll = sleep(POLL_MS);
  const rows = await relay.outbox.findMany({
    where: { publishedAt: null },
    orderBy: { position: 'asc' },
    take: RELAY_BATCH,
  });
  if (rows.length > 0) {
    await Promise.all(rows.map(({ type, eventId, body }) => publish(type, eventId, Buffer.from(body))));
    await relay.outbox.updateMany({
      where: { position: { in: rows.map(({ position }) => position) } },
      data: { publishedAt: new Date() },
    });
  }
  if (rows.length < RELAY_BATCH) await nextPoll;
}
