// Shows that memory does not grow with a backlog: of messages in the queue, of events in the outbox, and of the largest messages.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { openDatabase } from '../../src/base/database/database.js';
import { MAX_MESSAGE_BYTES } from '../../src/messaging/backlog.js';
import { writeEvents } from '../../src/messaging/outbox.js';
import type { ServeProcess } from '../support/serve-process.js';
import { count, runCheck } from './support/command.js';
import type { World } from './support/world.js';

/** Far less than either backlog, so a process that held one would die. */
const HEAP_MIB = 192;
const ALLOWED_GROWTH = 1.25;
const STALL_MS = 60_000;
const BATCH = 5000;
const MOST_MIB = 450e6 / 2 ** 20;

const { size, large } = new Command('npm run backlog --')
  .description(
    'Drains a backlog of messages, one of events and one of large messages. Uses TEST_DATABASE_URL and TEST_AMQP_URL.',
  )
  .option('--size <count>', 'how many messages, and how many events', count, 1_000_000)
  .option('--large <count>', 'how many messages of nearly 1 MiB', count, 1200)
  .parse()
  .opts<{ size: number; large: number }>();

async function inBatches(work: (numbers: number[]) => Promise<unknown>) {
  for (let from = 0; from < size; from += BATCH)
    await work(Array.from({ length: Math.min(BATCH, size - from) }, (_, index) => from + index));
}

const queueMessages = (world: World) =>
  inBatches((numbers) =>
    world.broker.publish(...numbers.map((number) => ({ documentId: `D${number}`, status: 'Approved' }))),
  );

async function queueLargeMessages(world: World) {
  const padding = 'x'.repeat(MAX_MESSAGE_BYTES - 100);
  for (let number = 0; number < large; number++)
    await world.broker.publish({ documentId: `L${number}`, status: 'Approved', padding });
}

async function fillOutbox(world: World) {
  const database = await openDatabase({ DATABASE_URL: world.databaseUrl, DATA_DIR: '' });
  const event = () => ({ type: 'leave-plan.approved', subject: randomUUID(), data: { filler: 'x'.repeat(500) } });
  await inBatches((numbers) =>
    database.transaction((tx) => writeEvents(tx, numbers.map(event), new Date().toISOString()), { bulk: true }),
  ).finally(() => database.close());
}

/** Runs the process until `counter` reaches the backlog's size, and tells whether its memory stayed flat and low. */
async function drain(serve: ServeProcess, size: number, what: string, counter: string, eachSample?: () => void) {
  await serve.start();
  const started = Date.now();
  const peaks = [0, 0, 0, 0];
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
  return isFlat && Math.max(...peaks) < MOST_MIB;
}

await runCheck(async (world) => {
  const serve = world.process({ NODE_OPTIONS: `--max-old-space-size=${HEAP_MIB}` });
  // A first start makes the tables and the queue.
  await serve.start();
  while ((await serve.get('/readyz')).broker !== 'up') await sleep(100);
  await serve.stop();

  const parked = 'approval_messages_total{outcome="parked"}';
  await queueMessages(world);
  const messagesFlat = await drain(serve, size, 'messages', parked);
  await fillOutbox(world);
  const eventsFlat = await drain(
    serve,
    size,
    'events',
    'events_published_total',
    () => (world.broker.events.length = 0),
  );
  await queueLargeMessages(world);
  return (await drain(serve, large, 'large messages', parked)) && messagesFlat && eventsFlat;
});
