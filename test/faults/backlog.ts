// Shows that memory does not grow with a backlog: first of messages in the queue, then of events in the outbox.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { openDatabase } from '../../src/base/database/database.js';
import { writeEvents } from '../../src/messaging/outbox.js';
import type { ServeProcess } from '../support/serve-process.js';
import { count, runCheck } from './support/command.js';
import type { World } from './support/world.js';

/** Far less than either backlog, so a process that held one would die. */
const HEAP_MIB = 192;
const ALLOWED_GROWTH = 1.25;
const STALL_MS = 60_000;
const BATCH = 5000;

const { size } = new Command('npm run backlog --')
  .description('Drains a backlog of messages, then one of events. Uses TEST_DATABASE_URL and TEST_AMQP_URL.')
  .option('--size <count>', 'how many of each', count, 1_000_000)
  .parse()
  .opts<{ size: number }>();

async function inBatches(work: (numbers: number[]) => Promise<unknown>) {
  for (let from = 0; from < size; from += BATCH)
    await work(Array.from({ length: Math.min(BATCH, size - from) }, (_, index) => from + index));
}

const queueMessages = (world: World) =>
  inBatches((numbers) =>
    world.broker.publish(...numbers.map((number) => ({ documentId: `D${number}`, status: 'Approved' }))),
  );

async function fillOutbox(world: World) {
  const database = await openDatabase({ DATABASE_URL: world.databaseUrl, DATA_DIR: '' });
  const event = () => ({ type: 'leave-plan.approved', subject: randomUUID(), data: { filler: 'x'.repeat(500) } });
  await inBatches((numbers) =>
    database.transaction((tx) => writeEvents(tx, numbers.map(event), new Date().toISOString()), { bulk: true }),
  ).finally(() => database.close());
}

/** Runs the process until `counter` reaches the backlog's size, and tells whether its memory stayed flat. */
async function drain(serve: ServeProcess, what: string, counter: string, eachSample?: () => void) {
  await serve.start();
  const [started, peaks] = [Date.now(), [0, 0, 0, 0]];
  for (let done = 0, movedAt = Date.now(); done < size; await sleep(500)) {
    const { text } = await serve.call('GET', '/metrics').expect(200);
    const figure = (series: string) => Number(text.split(`\nleavebook_${series} `)[1].split('\n')[0]);
    if (figure(counter) > done) [done, movedAt] = [figure(counter), Date.now()];
    if (Date.now() - movedAt > STALL_MS) throw new Error(`The ${what} stopped at ${done}`);
    const quarter = Math.min(3, Math.floor((4 * done) / size));
    peaks[quarter] = Math.max(peaks[quarter], Math.round(figure('resident_memory_bytes') / 2 ** 20));
    eachSample?.();
  }
  const seconds = Math.round((Date.now() - started) / 1000);
  await serve.stop();
  const isFlat = peaks[3] <= ALLOWED_GROWTH * Math.max(peaks[0], peaks[1]);
  console.log(
    `${size} ${what} in ${seconds} s. Peak resident MiB by quarter: ${peaks.join(', ')}: ${isFlat ? 'flat' : 'GROWING'}`,
  );
  return isFlat;
}

await runCheck(async (world) => {
  const serve = world.process({ NODE_OPTIONS: `--max-old-space-size=${HEAP_MIB}` });
  // A first start makes the tables and the queue.
  await serve.start();
  while ((await serve.get('/readyz')).broker !== 'up') await sleep(100);
  await serve.stop();

  await queueMessages(world);
  const messagesFlat = await drain(serve, 'messages', 'approval_messages_total{outcome="parked"}');
  await fillOutbox(world);
  const eventsFlat = await drain(serve, 'events', 'events_published_total', () => (world.broker.events.length = 0));
  return messagesFlat && eventsFlat;
});
