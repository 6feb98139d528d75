// The built service on a clock of its own. A message with a day moves the clock there, and runs that day's accrual.
import { createApp } from '../../dist/app.js';
import { clockIn } from '../../dist/base/clock.js';
import { createLogger } from '../../dist/base/log.js';
import { loadSettings } from '../../dist/base/settings.js';
import { regionNamed } from '../../dist/calendar/regions.js';
import { serverFor } from '../../dist/http/http-app.js';
import { GATHER_MS } from '../../dist/people/due.js';

let now = new Date();
const settings = loadSettings(process.env, regionNamed);
const app = await createApp(
  settings,
  createLogger(settings.LOG_LEVEL),
  clockIn(settings.TIME_ZONE, () => now),
);
await app.migrate();
app.broker.start();
serverFor(app.http).listen({ host: '127.0.0.1', port: settings.PORT });

const runLoop = (name) => app.loops.find((loop) => loop.name === name).runOnce();

process.on('message', async ({ day }) => {
  now = new Date(day);
  const start = performance.now();
  await runLoop('accrual');
  now = new Date(now.getTime() + GATHER_MS);
  await runLoop('deriving');
  process.send({ seconds: (performance.now() - start) / 1000 });
});
