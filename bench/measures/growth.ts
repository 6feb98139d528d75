// The time of single calls at 100,000 plans and at 1,000,000.
import assert from 'node:assert/strict';
import type { Contender, Running } from '../contenders/contender.js';
import { audit, get, type Page } from '../contenders/leavebook.js';
import { type Call, call, load } from '../rig/http.js';
import { figure, median, range } from '../rig/numbers.js';
import { progress } from '../rig/progress.js';
import { query, SERVER_URL, Site } from '../rig/site.js';
import {
  APPROVED,
  DATES,
  decision,
  employeeId,
  planOf,
  PLANS_AN_EMPLOYEE,
  SUBMITTED,
  submission,
  workload,
  YEAR,
} from '../workload.js';
import { cloneEverything, countRows, nameInCopy } from './cloning.js';
import type { Measure } from './measure.js';

/** The service writes this many plans, and decides all but each employee's last. The rest are copies. */
const ORIGINALS = 100;
const ORIGINAL_EMPLOYEES = ORIGINALS / PLANS_AN_EMPLOYEE;
const [UNDECIDED_DATE = '', FREE_DATE = ''] = DATES.slice(PLANS_AN_EMPLOYEE - 1);

/** Calls of different kinds name different employees, so that none warms the cache for another. */
const GROUPS = 5;

export const CALLS = [
  'Submit',
  'Decide',
  'Balance',
  'List by employee',
  'List by status',
  'List from a deep cursor',
] as const;
export const timeOf = (name: string) => `${name}, median ms`;

async function writeOriginals(leavebook: Contender) {
  const { employees, plans } = workload(ORIGINALS);
  const decided = plans.filter(({ date }) => date !== UNDECIDED_DATE);
  const running = await leavebook.start(await Site.open());
  await running.addEmployees(employees);
  for (const plan of plans) await running.addPlans([plan]);
  await running.site.sendAll(decided.map(decision));
  await running.site.events.take(APPROVED, decided);
  await running.child.stop();
  return running.site;
}

/** The cursor after an employee's eighth plan, which is about three quarters of the way through all plans. */
async function deepCursor({ child }: Running, employee: string) {
  const { next } = await get<Page>(child, `/v1/leave-plans?employeeId=${employee}&limit=8`);
  return encodeURIComponent(next ?? assert.fail(`${employee} has too few plans`));
}

/** Calls about employees that no earlier round has touched, taken evenly from all the copies. */
async function roundOf(running: Running, copies: number, round: number, rounds: number, size: number) {
  const stride = Math.floor((copies * ORIGINAL_EMPLOYEES) / (size * rounds * GROUPS));
  assert.ok(stride > 0, 'Too many rounds for this scale');
  const people = (group: number) =>
    range(size).map((index) => {
      const number = ((index * rounds + round) * GROUPS + group) * stride;
      const copy = 1 + Math.floor(number / ORIGINAL_EMPLOYEES);
      const original = planOf(employeeId(number % ORIGINAL_EMPLOYEES), UNDECIDED_DATE);
      return {
        ...original,
        employeeId: nameInCopy(original.employeeId, copy),
        approvalId: nameInCopy(original.approvalId, copy),
      };
    });
  const submitted = people(0).map((plan) => planOf(plan.employeeId, FREE_DATE));
  const decided = people(1);
  const cursors = [];
  for (const plan of people(4)) cursors.push(await deepCursor(running, plan.employeeId));

  const read = (route: string) => call('GET', route, 200);
  const byStatus = '/v1/leave-plans?status=InApproval';
  const deep = cursors.map((cursor) => `/v1/leave-plans?cursor=${cursor}`);
  for (const route of [byStatus, ...deep.slice(0, 1)]) {
    assert.equal((await get<Page>(running.child, route)).items.length, 100, `${route} must give a full page`);
  }
  const calls: Record<(typeof CALLS)[number], Call[]> = {
    Submit: submitted.map(submission),
    Decide: decided.map((plan) => call('POST', '/v1/approval-events', 200, decision(plan))),
    Balance: people(2).map((plan) => read(`/v1/employees/${plan.employeeId}/balances?on=${YEAR}-06-01`)),
    'List by employee': people(3).map((plan) => read(`/v1/leave-plans?employeeId=${plan.employeeId}`)),
    'List by status': range(size).map(() => read(byStatus)),
    'List from a deep cursor': deep.map(read),
  };
  return { calls, submitted, decided };
}

export const measureGrowth: Measure = async ({ leavebook, rounds, scaled, results }) => {
  const originals = await writeOriginals(leavebook);
  const smallest = Math.max(20, scaled(100_000 / ORIGINALS));
  const size = scaled(150);
  const databases = [];
  for (const blocks of [smallest, 10 * smallest]) {
    const label = `${figure(blocks * ORIGINALS)} plans`;
    progress(`Copying rows up to ${label}`);
    const site = await Site.open(originals);
    await cloneEverything(site, blocks - 1);
    await site.tidy();
    assert.equal(await countRows(site, 'plans'), blocks * ORIGINALS);
    databases.push({ label, copies: blocks - 1, running: await leavebook.start(site) });
  }
  await query(SERVER_URL, 'CHECKPOINT');

  // Round 0 warms up.
  for (let round = 0; round <= rounds; round++) {
    const planned = [];
    for (const database of databases) {
      planned.push({ ...database, ...(await roundOf(database.running, database.copies, round, rounds + 1, size)) });
    }
    for (const name of CALLS) {
      for (const { label, running, calls } of planned) {
        const times = await running.timed(`${name} ${label}`, () => load(running.child.port, 1, calls[name]));
        if (round > 0) results.add(timeOf(name), label, median(times));
      }
    }
    for (const { running, submitted, decided } of planned) {
      await running.site.events.take(SUBMITTED, submitted);
      await running.site.events.take(APPROVED, decided);
    }
  }
  // The same statements made both, and the larger takes ten times as long to audit.
  progress('Auditing the smaller database');
  for (const { running } of databases.slice(0, 1)) await audit(running.child);
};
