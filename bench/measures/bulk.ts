// Work on a company of 50,000 employees with 10 plans each, while they go on submitting leave.
import assert from 'node:assert/strict';
import { audit, startOnOwnClock } from '../contenders/leavebook.js';
import { ask, call } from '../rig/http.js';
import type { Site } from '../rig/site.js';
import { DATES, YEAR } from '../workload.js';
import { countRows } from './cloning.js';
import { beside, company, copiesFor, seconds, submitter } from './company.js';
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

async function measureDailyAccrual(site: Site, results: Results) {
  const { child, accrueOn } = await startOnOwnClock(site);
  // The first run brings the grants up to its day. Each day after it derives a year ahead.
  await accrueOn(`${YEAR}-12-29`);
  const permits = await countRows(site, 'permits');
  results.add(DAILY_ACCRUAL, NOTHING_DUE, await accrueOn(`${YEAR}-12-30`));
  assert.equal(await countRows(site, 'permits'), permits);
  results.add(DAILY_ACCRUAL, ALL_DUE, await accrueOn(`${YEAR + 1}-01-01`));
  assert.equal(await countRows(site, 'permits'), permits + (await countRows(site, 'employees')));
  await child.stop();
}

/** Each takes long, and changes what the next one finds, so there is one round. */
export const measureBulk: Measure = async ({ leavebook, scaled, results }) => {
  const copies = copiesFor(scaled(50_000));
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
    const work = () => running.timed(name, () => ask(running.child.port, request));
    const { took, slowest, refused } = await beside(submitUntil, work);
    results.add(BULK_SECONDS, name, took);
    results.add(BULK_STALL, name, slowest);
    results.add(BULK_REFUSED, name, refused);
  }
};
