// Runs the built service's daily accrual on each of the days given, which only a clock of its own allows.
import { createApp } from '../../dist/app.js';
import { clockIn } from '../../dist/base/clock.js';
import { createLogger } from '../../dist/base/log.js';
import { loadSettings } from '../../dist/base/settings.js';
import { regionNamed } from '../../dist/calendar/regions.js';
import { GATHER_MS } from '../../dist/people/due.js';

let now;
const settings = loadSettings(process.env, regionNamed);
const app = await createApp(
  settings,
  createLogger('silent'),
  clockIn(settings.TIME_ZONE, () => now ?? new Date()),
);
const countPermits = () => app.database.sql.prisma.permit.count();
const runLoop = (name) => app.loops.find((loop) => loop.name === name).runOnce();
const runs = [];
for (const day of process.argv.slice(2)) {
  now = new Date(day);
  const [before, start] = [await countPermits(), performance.now()];
  await runLoop('accrual');
  now = new Date(now.getTime() + GATHER_MS);
  await runLoop('deriving');
  runs.push({ seconds: (performance.now() - start) / 1000, grants: (await countPermits()) - before });
}
await app.close();
console.log(JSON.stringify(runs));
