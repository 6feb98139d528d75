// Importing employees and then their permits, while other employees go on submitting leave.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Running } from '../contenders/contender.js';
import { audit } from '../contenders/leavebook.js';
import { scoped } from '../rig/cleanup.js';
import { ask, call, load } from '../rig/http.js';
import { figure, median, range } from '../rig/numbers.js';
import { Site } from '../rig/site.js';
import { DATES, employeeId, type Plan, planOf, submission, YEAR } from '../workload.js';
import { countRows } from './cloning.js';
import type { Measure } from './measure.js';

const OTHERS = range(200).map(employeeId);
const PAUSE_MS = 50;

const permitsOf = (year: number) => ({
  table: 'permits' as const,
  header: 'employeeId,leaveType,year,days',
  row: (n: number) => `N${n},Annual,${year},15`,
});

const FILES = {
  employees: {
    table: 'employees' as const,
    header: 'employeeId,name,team,hiredOn',
    row: (n: number) => `N${n},Employee ${n},Team ${n % 200},2020-03-02`,
  },
  permits: permitsOf(YEAR),
  // The hard case for memory: each balance is kept from before, to tell how it changes.
  "next year's permits": permitsOf(YEAR + 1),
};
type File = (typeof FILES)[keyof typeof FILES];

/** One at a time, so the slowest shows the longest stall. */
async function submitUntil(done: AbortSignal, { child }: Running, plans: Plan[]) {
  const times: number[] = [];
  while (!done.aborted) {
    const plan = plans.pop() ?? assert.fail('The import outlasted the plans that there were to submit');
    times.push(...(await load(child.port, 1, [submission(plan)])));
    await sleep(PAUSE_MS);
  }
  return times;
}

async function importFile(running: Running, { table, header, row }: File, rows: number, plans: Plan[]) {
  const stored = await countRows(running.site, table);
  const upload = call('POST', `/v1/imports/${table}`, 200, [header, ...range(rows).map(row)].join('\r\n'));
  const done = new AbortController();
  const peakMemory = running.child.watchMemory();
  const start = performance.now();
  const importing = ask<{ created: number }>(running.child.port, upload)
    .then(({ created }) => ({ created, seconds: (performance.now() - start) / 1000 }))
    .finally(() => done.abort());
  const [{ created, seconds }, others] = await Promise.all([importing, submitUntil(done.signal, running, plans)]);
  assert.equal(created, rows);
  assert.equal(await countRows(running.site, table), stored + rows);
  return { seconds, others, memory: peakMemory() };
}

export const measureImports: Measure = async ({ leavebook, rounds, scaled, results }) => {
  for (let done = 0; done < rounds; done++) {
    for (const rows of [scaled(10_000), Math.min(100_000, scaled(100_000))]) {
      // A new process each time, so that its peak memory is this size's own.
      await scoped(async () => {
        const running = await leavebook.start(await Site.open());
        const plans = DATES.flatMap((date) => OTHERS.map((employee) => planOf(employee, date)));
        await running.addEmployees(OTHERS);
        await running.addPlans(plans.splice(0, OTHERS.length));
        for (const [name, file] of Object.entries(FILES)) {
          const label = `${figure(rows)} rows`;
          const { seconds, memory, others } = await running.timed(`import ${name} ${label}`, () =>
            importFile(running, file, rows, plans),
          );
          results.add(`Import of ${name}, seconds`, label, seconds);
          results.add(`Import of ${name}, peak memory, MB`, label, memory);
          results.add(`Import of ${name}, median other submission, ms`, label, median(others));
          results.add(`Import of ${name}, slowest other submission, ms`, label, Math.max(...others));
        }
        if (done === 0) await audit(running.child);
      });
    }
  }
};
