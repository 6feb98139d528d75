// Work on a company of 50,000 employees with 10 plans each, while they go on submitting leave.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Contender, Running } from '../contenders/contender.js';
import { audit } from '../contenders/leavebook.js';
import { API_KEY, ask, call, load } from '../rig/http.js';
import { progress } from '../rig/progress.js';
import { Site } from '../rig/site.js';
import { DATES, employeeId, PLANS_AN_EMPLOYEE, workload, YEAR } from '../workload.js';
import { cloneEverything, nameInCopy } from './cloning.js';
import type { Measure, Results } from './measure.js';

export const BULK_SECONDS = 'Bulk work, seconds';
export const BULK_STALL = 'Bulk work, slowest submission meanwhile, seconds';
export const BULK_REFUSED = 'Bulk work, submissions refused meanwhile';
export const DAILY_ACCRUAL = 'The daily accrual, seconds';
export const AUDIT = 'The audit, seconds';
export const NOTHING_DUE = 'with nothing due';
export const ALL_DUE = 'with a grant for everyone';
export const NO_STATISTICS = 'with no table statistics';
export const STATISTICS = 'with statistics';

const ORIGINALS = 10;
const PAUSE_MS = 20;
/** Every employee has a plan over it. */
const HOLIDAY = `/v1/holidays/KR/${DATES[0] ?? ''}`;
const carryOver = { leaveType: 'Annual', endedFrom: `${YEAR}-12-31`, endedTo: `${YEAR}-12-31`, maxDays: 5, months: 3 };

export const OPERATIONS = {
  "A carry-over's dry run": call('POST', '/v1/carry-overs', 200, { ...carryOver, dryRun: true }),
  'A carry-over': call('POST', '/v1/carry-overs', 200, carryOver),
  'An accrual run': call('POST', '/v1/accruals/run', 200, { through: `${YEAR + 4}-01-01` }),
  "A holiday's addition": call('PUT', HOLIDAY, 200, { name: 'Founding day' }),
  "A holiday's removal": call('DELETE', HOLIDAY, 200),
};

async function seconds(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function company(leavebook: Contender, copies: number) {
  const { employees, plans } = workload(ORIGINALS * PLANS_AN_EMPLOYEE);
  const running = await leavebook.start(await Site.open());
  const accruing = { hiredOn: '2020-01-01', accrual: 'kr-fiscal-year', accrualFrom: `${YEAR}-01-01` };
  await running.addEmployees(employees);
  await load(
    running.child.port,
    1,
    employees.map((id) => call('PUT', `/v1/employees/${id}`, 200, accruing)),
  );
  await running.addPlans(plans);
  await running.child.stop();

  progress(`Copying rows up to ${(copies + 1) * ORIGINALS} employees`);
  const site = await Site.open(running.site);
  const tables = await site.sql<{ name: string }>(
    `SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'`,
  );
  const setAutovacuum = (on: boolean) =>
    site.sql(tables.map(({ name }) => `ALTER TABLE ${name} SET (autovacuum_enabled = ${on})`).join(';'));
  await setAutovacuum(false);
  await cloneEverything(site, copies);
  return { site, setAutovacuum };
}

/** One submission at a time, from all over the company, so the slowest shows the longest stall. */
function submitter({ child }: Running, copies: number) {
  let sent = 0;
  async function submit() {
    const copy = 1 + ((++sent * 7919) % copies);
    const date = new Date(Date.UTC(YEAR, 4, 1 + Math.floor(sent / copies))).toISOString().slice(0, 10);
    const body = { employeeId: nameInCopy(employeeId(sent % ORIGINALS), copy), startDate: date, endDate: date };
    const headers = { Authorization: `Bearer ${API_KEY}`, 'Content-Type': 'application/json' };
    const request = { method: 'POST', headers, body: JSON.stringify({ ...body, leaveType: 'Parental' }) };
    const response = await fetch(`${child.url}/v1/leave-plans`, request);
    assert.ok([201, 503].includes(response.status), await response.text());
    return response.ok;
  }
  return async (done: AbortSignal) => {
    const seen = { slowest: 0, refused: 0 };
    for (; !done.aborted; await sleep(PAUSE_MS))
      seen.slowest = Math.max(seen.slowest, await seconds(async () => (seen.refused += Number(!(await submit())))));
    return seen;
  };
}

async function measureDailyAccrual(site: Site, results: Results) {
  const script = fileURLToPath(new URL('../rig/daily-accrual.mjs', import.meta.url));
  const env = { DATABASE_URL: site.databaseUrl, ADMIN_API_KEY: API_KEY, REGION: 'KR' };
  // The first run brings the grants up to its day. Each day after it derives a year ahead.
  const days = [`${YEAR}-12-29`, `${YEAR}-12-30`, `${YEAR + 1}-01-01`];
  const { stdout } = await promisify(execFile)(process.execPath, [script, ...days], { env });
  const [, nothingDue, allDue] = JSON.parse(stdout) as { seconds: number; grants: number }[];
  assert.ok(nothingDue?.grants === 0 && allDue && allDue.grants > 0, stdout);
  results.add(DAILY_ACCRUAL, NOTHING_DUE, nothingDue.seconds);
  results.add(DAILY_ACCRUAL, ALL_DUE, allDue.seconds);
}

/** Each takes long, and changes what the next one finds, so there is one round. */
export const measureBulk: Measure = async ({ leavebook, scaled, results }) => {
  const copies = scaled(50_000) / ORIGINALS - 1;
  const { site, setAutovacuum } = await company(leavebook, copies);
  const auditor = await leavebook.start(site);
  results.add(AUDIT, NO_STATISTICS, await seconds(() => audit(auditor.child)));
  await setAutovacuum(true);
  await site.tidy();
  results.add(AUDIT, STATISTICS, await seconds(() => audit(auditor.child)));
  await auditor.child.stop();
  await measureDailyAccrual(site, results);
  await site.tidy();

  const running = await leavebook.start(site);
  const submitUntil = submitter(running, copies);
  await submitUntil(AbortSignal.timeout(2000));
  for (const [name, request] of Object.entries(OPERATIONS)) {
    const done = new AbortController();
    const work = seconds(() => running.timed(name, () => ask(running.child.port, request))).finally(() => done.abort());
    const [took, { slowest, refused }] = await Promise.all([work, submitUntil(done.signal)]);
    results.add(BULK_SECONDS, name, took);
    results.add(BULK_STALL, name, slowest);
    results.add(BULK_REFUSED, name, refused);
  }
};
