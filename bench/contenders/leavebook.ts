// The built service with its default settings, driven only through HTTP and AMQP.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { Child } from '../rig/child.js';
import { API_KEY, ask, call, load } from '../rig/http.js';
import { PROFILER, profiled } from '../rig/profile.js';
import type { Site } from '../rig/site.js';
import { DAYS_GRANTED, SUBMITTED, submission, YEAR } from '../workload.js';
import { type Contender, NAMES } from './contender.js';

export const BIN = fileURLToPath(new URL('../../dist/main.js', import.meta.url));

const OWN_CLOCK = fileURLToPath(new URL('../rig/own-clock.mjs', import.meta.url));

const SETTINGS = { ADMIN_API_KEY: API_KEY, REGION: 'KR' };

export interface Page<Item = unknown> {
  items: Item[];
  next: string | null;
}

export const get = <Answer>(child: Child, route: string) => ask<Answer>(child.port, call('GET', route, 200));

async function* pagesOf<Item>(child: Child, list: string) {
  for (let cursor: string | null = ''; cursor !== null;) {
    const page: Page<Item> = await get(child, `${list}&limit=1000${cursor && `&cursor=${encodeURIComponent(cursor)}`}`);
    yield page;
    cursor = page.next;
  }
}

export async function audit(child: Child) {
  const { ok, problems } = await get<{ ok: boolean; problems: unknown[] }>(child, '/v1/audit');
  assert.ok(ok, `The audit found ${JSON.stringify(problems.slice(0, 3))}`);
}

const permit = (employee: string) =>
  call('PUT', `/v1/employees/${employee}/permits/${YEAR}`, 201, { days: DAYS_GRANTED, year: YEAR });

export const leavebook = ({ profile }: { profile: boolean }): Contender => ({
  name: NAMES.leavebook,
  async start(site, _concurrency, settings) {
    const args = [...(profile ? ['--import', PROFILER] : []), BIN, 'serve'];
    const child = await Child.start(args, { ...site.settings, ...settings, ...SETTINGS }, { ipc: profile });
    return {
      site,
      child,
      async addEmployees(employees) {
        await load(child.port, 8, employees.map(permit));
      },
      async addPlans(plans) {
        await load(child.port, 64, plans.map(submission));
        await site.events.take(SUBMITTED, plans);
      },
      async verify(status, count) {
        let stored = 0;
        for await (const { items } of pagesOf(child, `/v1/leave-plans?status=${status}`)) stored += items.length;
        assert.equal(stored, count, `Leavebook lists ${stored} ${status} plans, not ${count}`);
        await audit(child);
      },
      timed: (label, work) => (profile ? profiled(child, label, work) : work()),
    };
  },
});

/** It serves as usual, but its days pass only when `accrueOn` says so. That gives the seconds of the day's accrual. */
export async function startOnOwnClock(site: Site) {
  const child = await Child.start([OWN_CLOCK], { ...site.settings, ...SETTINGS }, { ipc: true });
  async function accrueOn(day: string) {
    child.process.send({ day });
    const [answer] = (await Promise.race([once(child.process, 'message'), once(child.process, 'exit')])) as unknown[];
    return (answer as { seconds?: number } | null)?.seconds ?? assert.fail(`The accrual of ${day} failed`);
  }
  return { child, accrueOn };
}
