// Employees who earn leave every two weeks: a large company's daily run, and single calls after one year and after ten.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Running } from '../contenders/contender.js';
import { audit, get, type Page, startOnOwnClock } from '../contenders/leavebook.js';
import type { Child } from '../rig/child.js';
import { type Call, call, load } from '../rig/http.js';
import { median, range } from '../rig/numbers.js';
import { progress } from '../rig/progress.js';
import { Site } from '../rig/site.js';
import { APPROVED, decision, employeeId, planOf, PLANS_AN_EMPLOYEE, submission, YEAR } from '../workload.js';
import { ALL_DUE, NOTHING_DUE } from './bulk.js';
import { cloneEverything, countRows, nameInCopy } from './cloning.js';
import { beside, copiesFor, ORIGINALS, submitter } from './company.js';
import type { Measure } from './measure.js';

export const DAILY_RUN = 'Fortnightly grants, the daily run, seconds';
export const DAILY_REFUSED = 'Fortnightly grants, submissions refused meanwhile';
const DAILY_STALL = 'Fortnightly grants, slowest submission meanwhile, seconds';
export const ONE_YEAR = 'after one year';
export const TEN_YEARS = 'after ten years';
const SENIORITIES = [
  { years: 1, label: ONE_YEAR },
  { years: 10, label: TEN_YEARS },
];

const FORTNIGHTLY = {
  leaveType: 'Annual',
  every: { weeks: 2 },
  grantAt: 'end',
  steps: [{ afterMonths: 0, hours: 4, cap: 30 }],
};
/** Grants that never lapse are the hard case: all of them are valid, so all of them are in the balance. */
const POLICIES = [
  { name: 'lasting', grants: 'grants that never lapse', terms: { ...FORTNIGHTLY, validMonths: null } },
  { name: 'lapsing', grants: 'grants that lapse yearly', terms: { ...FORTNIGHTLY, validMonths: 12 } },
] as const;

const CALLS = ['Balance', 'Submit'] as const;
const timeOf = (name: string, grants: string) => `${name} with ${grants}, median ms`;
export const CALL_TIMES = CALLS.flatMap((name) => POLICIES.map(({ grants }) => timeOf(name, grants)));

const WEEK_MS = 7 * 86_400_000;
const addWeeks = (date: string, weeks: number) =>
  new Date(Date.parse(date) + weeks * WEEK_MS).toISOString().slice(0, 10);

interface Member {
  id: string;
  hiredOn: string;
  policy: (typeof POLICIES)[number];
}

async function addMembers({ port }: Child, members: Member[]) {
  const policies = POLICIES.map(({ name, terms }) => call('PUT', `/v1/policies/${name}`, 201, terms));
  const employees = members.map(({ id, hiredOn, policy }) =>
    call('PUT', `/v1/employees/${id}`, 201, {
      region: 'none',
      hiredOn,
      policies: [{ name: policy.name, from: hiredOn }],
    }),
  );
  await load(port, 1, [...policies, ...employees]);
}

/** Everyone has the 26 grants of the year ahead. On the 17th, one more comes within it. */
const measureDailyRun: Measure = async ({ rounds, scaled, results }) => {
  const hiredOn = `${YEAR}-01-04`;
  const originals = await Site.open();
  const writer = await startOnOwnClock(originals);
  await writer.accrueOn(hiredOn);
  const members = range(ORIGINALS).map((number) => ({ id: employeeId(number), hiredOn, policy: POLICIES[0] }));
  await addMembers(writer.child, members);
  await writer.accrueOn(`${YEAR}-01-05`);
  await writer.child.stop();

  const copies = copiesFor(scaled(50_000));
  const employees = (copies + 1) * ORIGINALS;
  progress(`Copying rows up to ${employees} employees`);
  const site = await Site.open(originals);
  await cloneEverything(site, copies);
  await site.tidy();

  const { child, accrueOn } = await startOnOwnClock(site);
  const permits = await countRows(site, 'permits');
  // The first day warms up.
  await accrueOn(`${YEAR}-01-06`);
  for (const day of range(rounds, 7))
    results.add(DAILY_RUN, NOTHING_DUE, await accrueOn(`${YEAR}-01-${String(day).padStart(2, '0')}`));
  assert.equal(await countRows(site, 'permits'), permits);

  const submitUntil = submitter({ child }, copies);
  await submitUntil(AbortSignal.timeout(2000));
  const { took, slowest, refused } = await beside(submitUntil, () => accrueOn(`${YEAR}-01-17`));
  assert.equal(await countRows(site, 'permits'), permits + employees);
  results.add(DAILY_RUN, ALL_DUE, took);
  results.add(DAILY_STALL, ALL_DUE, slowest);
  results.add(DAILY_REFUSED, ALL_DUE, refused);
};

/** Of the 13 days that they earn in a year, they take one every fourth week from the tenth. */
const dayOff = (yearStart: string, number: number) => addWeeks(yearStart, 10 + 4 * number);

/** A year at a time, since leave makes room under the cap only once it is approved. */
async function addLeave(running: Running, members: (Member & { years: number })[]) {
  const { site } = running;
  for (const year of range(Math.max(...members.map(({ years }) => years)))) {
    const plans = members
      .filter(({ years }) => year < years)
      .flatMap(({ id, hiredOn }) =>
        range(PLANS_AN_EMPLOYEE).map((number) => planOf(id, dayOff(addWeeks(hiredOn, 52 * year), number))),
      );
    await running.addPlans(plans);
    await site.sendAll(plans.map(decision));
    await site.events.take(APPROVED, plans);
    while ((await site.sql(`SELECT FROM jobs WHERE kind = 'derive'`)).length > 0) await sleep(100);
  }
}

const measureCalls: Measure = async ({ leavebook, rounds, scaled, results }) => {
  // 1970-01-05 was a Monday.
  const monday = addWeeks('1970-01-05', Math.floor((Date.now() - Date.parse('1970-01-05')) / WEEK_MS));
  const members = POLICIES.flatMap((policy) =>
    SENIORITIES.map(({ years, label }) => ({
      id: `${policy.name}-${years}`,
      hiredOn: addWeeks(monday, -52 * years),
      policy,
      years,
      label,
    })),
  );
  const writer = await leavebook.start(await Site.open());
  await addMembers(writer.child, members);
  await addLeave(writer, members);
  await writer.child.stop();

  const copies = range(scaled(150), 1);
  const site = await Site.open(writer.site);
  await cloneEverything(site, copies.length);
  await site.tidy();
  const running = await leavebook.start(site);

  const balanceRoute = (id: string) => `/v1/employees/${id}/balances?on=${monday}`;
  for (const { id, years, policy } of members) {
    const { items } = await get<Page<{ permits: unknown[] }>>(running.child, balanceRoute(id));
    assert.equal(items[0]?.permits.length, policy.terms.validMonths === null ? 26 * years : 26, `The permits of ${id}`);
  }

  // Round 0 warms up.
  for (let round = 0; round <= rounds; round++) {
    const calls: Record<(typeof CALLS)[number], (id: string) => Call> = {
      Balance: (id) => call('GET', balanceRoute(id), 200),
      Submit: (id) => submission(planOf(id, dayOff(monday, round))),
    };
    for (const name of CALLS) {
      for (const { id, policy, label } of members) {
        const ofCopies = copies.map((copy) => calls[name](nameInCopy(id, copy)));
        const times = await running.timed(`${name} ${id}`, () => load(running.child.port, 1, ofCopies));
        if (round > 0) results.add(timeOf(name, policy.grants), label, median(times));
      }
    }
  }
  await audit(running.child);
};

export const measurePolicies: Measure = async (run) => {
  await measureCalls(run);
  await measureDailyRun(run);
};
