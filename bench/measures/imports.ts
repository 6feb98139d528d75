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

const FILES = {
  employees: {
    header: 'employeeId,name,team,hiredOn',
    row: (n: number) => `N${n},Employee ${n},Team ${n % 200},2020-03-02`,
  },
  permits: { header: 'employeeId,leaveType,year,days', row: (n: number) => `N${n},Annual,${YEAR},15` },
};

const IMPORTED = Object.keys(FILES) as (keyof typeof FILES)[];
const importTime = (table: string) => `Import of ${table}, seconds`;
const importMemory = (table: string) => `Import of ${table}, peak memory, MB`;
const importStall = (table: string) => `Import of ${table}, slowest other submission, ms`;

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

async function importFile(running: Running, table: keyof typeof FILES, rows: number, plans: Plan[]) {
  const { header, row } = FILES[table];
  const upload = call('POST', `/v1/imports/${table}`, 200, [header, ...range(rows).map(row)].join('\r\n'));
  const done = new AbortController();
  const peakMemory = running.child.watchMemory();
  const start = performance.now();
  const importing = ask<{ created: number }>(running.child.port, upload)
    .then(({ created }) => ({ created, seconds: (performance.now() - start) / 1000 }))
    .finally(() => done.abort());
  const [{ created, seconds }, others] = await Promise.all([importing, submitUntil(done.signal, running, plans)]);
  assert.equal(created, rows);
  assert.equal(await countRows(running.site, table), OTHERS.length + rows);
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
        for (const table of IMPORTED) {
          const label = `${figure(rows)} rows`;
          const { seconds, memory, others } = await running.timed(`import ${table} ${label}`, () =>
            importFile(running, table, rows, plans),
          );
          results.add(importTime(table), label, seconds);
          results.add(importMemory(table), label, memory);
          results.add(`Import of ${table}, median other submission, ms`, label, median(others));
          results.add(importStall(table), label, Math.max(...others));
        }
        if (done === 0) await audit(running.child);
      });
    }
  }
};
