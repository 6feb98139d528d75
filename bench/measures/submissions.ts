// Submissions over 32 connections, while the contender's relay publishes their events.
import type { Contender } from '../contenders/contender.js';
import { expressAlone, usualDesign } from '../contenders/others.js';
import { scoped } from '../rig/cleanup.js';
import { load } from '../rig/http.js';
import { progress } from '../rig/progress.js';
import { Site } from '../rig/site.js';
import { SUBMITTED, submission, workload } from '../workload.js';
import { bestConcurrency, type Measure } from './measure.js';

const CONNECTIONS = 32;

export const SUBMISSIONS = `Submissions a second at ${CONNECTIONS} connections`;
const SUBMISSION_MEMORY = 'Peak memory while submitting, MB';

/** Starts a contender and warms it up with one round, so that `rounds` more can follow. */
async function prepare(contender: Contender, size: number, rounds: number, concurrency?: number) {
  const { employees, plans } = workload(size * (rounds + 1));
  const running = await contender.start(await Site.open(), concurrency);
  await running.addEmployees(employees);
  let sent = 0;

  async function round() {
    const batch = plans.slice(sent, (sent += size));
    const calls = batch.map(submission);
    const peakMemory = running.child.watchMemory();
    const rate = await running.timed('submissions', async () => {
      const start = performance.now();
      await load(running.child.port, CONNECTIONS, calls);
      return (1000 * size) / (performance.now() - start);
    });
    if (contender !== expressAlone) await running.site.events.take(SUBMITTED, batch);
    await running.site.tidy();
    return { rate, memory: peakMemory() };
  }

  await round();
  return { contender, round, verify: () => running.verify('InApproval', sent) };
}

export const measureSubmissions: Measure = async (run) => {
  const { leavebook, scaled, results } = run;
  const entries = run.chosen([
    { contender: leavebook, size: 4000 },
    { contender: usualDesign, size: 1600 },
    { contender: expressAlone, size: 10_000 },
  ]);
  const prepared = [];
  for (const { contender, size } of entries) {
    const trial = (concurrency: number) =>
      scoped(async () => (await (await prepare(contender, scaled(size / 2), 1, concurrency)).round()).rate);
    const concurrency = await bestConcurrency(run, SUBMISSIONS, contender, trial);
    progress(`${SUBMISSIONS}, ${contender.name}: warming up`);
    prepared.push(await prepare(contender, scaled(size), run.rounds, concurrency));
  }
  for (let done = 0; done < run.rounds; done++) {
    for (const { contender, round } of prepared) {
      const { rate, memory } = await round();
      results.add(SUBMISSIONS, contender.name, rate);
      if (contender === leavebook) results.add(SUBMISSION_MEMORY, contender.name, memory);
    }
  }
  for (const { verify } of prepared) await verify();
};
