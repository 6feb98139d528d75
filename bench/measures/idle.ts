// What a process with nothing to do asks of its database. The rounds run side by side, each on its own database.
import { setTimeout as sleep } from 'node:timers/promises';
import { progress } from '../rig/progress.js';
import { query, SERVER_URL, Site } from '../rig/site.js';
import type { Run } from './measure.js';

export const IDLE = 'Database transactions a minute while idle';

/** An idle connection reports its counts up to 10 s late, and those of the start must not be counted. */
const SETTLE_MS = 12_000;

async function transactions({ name }: Site) {
  const [row] = await query<{ count: string }>(
    SERVER_URL,
    'SELECT xact_commit + xact_rollback AS count FROM pg_stat_database WHERE datname = $1',
    [name],
  );
  return Number(row?.count);
}

/** Counts for at least a minute. The count does not depend on the machine's load, so other work can fill the wait. */
export async function measureIdle({ leavebook, rounds, scaled, results }: Run, meanwhile?: () => Promise<void>) {
  const sites: Site[] = [];
  while (sites.length < rounds) sites.push((await leavebook.start(await Site.open())).site);
  progress(`${IDLE}: counting`);

  const counting = sleep(SETTLE_MS).then(async () => {
    const start = performance.now();
    const before = await Promise.all(sites.map(transactions));
    await sleep(scaled(60_000));
    return { start, before };
  });
  const [{ start, before }] = await Promise.all([counting, meanwhile?.()]);
  const minutes = (performance.now() - start) / 60_000;
  for (const [index, site] of sites.entries()) {
    results.add(IDLE, leavebook.name, ((await transactions(site)) - (before[index] ?? NaN)) / minutes);
  }
}
