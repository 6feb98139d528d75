// A large company whose employees have 10 plans each, and go on submitting leave.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Contender, Running } from '../contenders/contender.js';
import { API_KEY, call, load } from '../rig/http.js';
import { progress } from '../rig/progress.js';
import { Site } from '../rig/site.js';
import { APPROVED, decision, employeeId, PLANS_AN_EMPLOYEE, workload, YEAR } from '../workload.js';
import { cloneEverything, nameInCopy } from './cloning.js';

export const ORIGINALS = 10;
const PAUSE_MS = 20;

export const copiesFor = (employees: number) => Math.ceil(employees / ORIGINALS) - 1;

export async function seconds(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export async function company(leavebook: Contender, copies: number, { approved = false } = {}) {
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
  if (approved) {
    await running.site.sendAll(plans.map(decision));
    await running.site.events.take(APPROVED, plans);
  }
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
export function submitter({ child }: Pick<Running, 'child'>, copies: number) {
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

/** Does the work while submissions go on. */
export async function beside(submitUntil: ReturnType<typeof submitter>, work: () => Promise<unknown>) {
  const done = new AbortController();
  const [took, seen] = await Promise.all([seconds(work).finally(() => done.abort()), submitUntil(done.signal)]);
  return { took, ...seen };
}
