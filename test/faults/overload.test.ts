import { once } from 'node:events';
import { Agent, get, request } from 'node:http';
import { jest } from '@jest/globals';
import { newSecret } from '../../src/base/secrets.js';
import { EMPLOYEE_REQUESTS_AT_ONCE, refusalPacer } from '../../src/http/overload.js';
import { ADMIN_KEY } from '../support/api.js';
import { eventually } from '../support/eventually.js';
import { useService } from '../support/service.js';

const service = useService();

/** Takes every connection, as work that is slow would. Gives the way to hand them back. */
async function occupyDatabase() {
  const pool = service.app.database.connections.quick;
  const clients = await Promise.all(Array.from({ length: pool.options.max }, () => pool.connect()));
  return { pool, release: () => clients.forEach((client) => client.release()) };
}

test('requests past the limit are shed with 503 while the others wait, and a busy database is not down', async () => {
  const { pool, release } = await occupyDatabase();
  const agent = new Agent({ keepAlive: true });
  const statuses = [];
  const options = { agent, headers: { Authorization: `Bearer ${ADMIN_KEY}` } };
  const ask = () =>
    new Promise((resolve, reject) =>
      get(`${service.url}/v1/leave-types`, options, (answer) => {
        statuses.push(answer.resume().statusCode);
        resolve(undefined);
      }).on('error', reject),
    );
  let longestQueue = 0;
  const watching = setInterval(() => (longestQueue = Math.max(longestQueue, pool.waitingCount)), 5);
  try {
    const answered = Promise.all(Array.from({ length: 1200 }, ask));
    await eventually(() => expect(statuses.length).toBeGreaterThanOrEqual(200));
    expect(new Set(statuses)).toEqual(new Set([503]));
    const ready = await service.call('GET', '/readyz');
    release();
    expect(ready.status).toBe(200);
    await answered;
  } finally {
    clearInterval(watching);
    agent.destroy();
  }
  expect(longestQueue).toBeLessThanOrEqual(1000);
  expect(statuses.filter((status) => status !== 200 && status !== 503)).toEqual([]);
  await service.plan();
});

test('a flood of made-up keys takes one connection, and no place of a caller with a good key', async () => {
  const key = await service.key('reader');
  const { pool, release } = await occupyDatabase();
  const flood = Promise.all(Array.from({ length: 1500 }, () => service.app.authenticate({ bearer: newSecret() })));
  const good = service.call('GET', '/v1/leave-types', undefined, { key }).then(({ status }) => status);
  await service.get('/v1/me');
  await eventually(() => expect(pool.waitingCount).toBe(1)).finally(release);
  expect(await good).toBe(200);
  expect(new Set(await flood)).toEqual(new Set([undefined]));
});

test('calendar feeds are shed by a limit of their own', async () => {
  const { release } = await occupyDatabase();
  const statuses = [];
  const ask = () => fetch(`${service.url}/calendars/${newSecret()}.ics`).then(({ status }) => statuses.push(status));
  const answered = Promise.all(Array.from({ length: 300 }, ask));
  await eventually(() => expect(statuses).toEqual(Array(50).fill(503)))
    .then(() => service.get('/v1/me'))
    .finally(release);
  await answered;
  expect(statuses.slice(50)).toEqual(Array(250).fill(404));
});

test.each(['/sign-in', '/auth/logout'])('%s, which is open to anyone, takes a small body only', (path) =>
  service.call('POST', path, { code: 'x'.repeat(1024) }, { key: null }).expect(413),
);

test('refusals of strangers are held back only in a flood, and for 3 s at most', () => {
  let now = 0;
  const pauseFor = refusalPacer(() => now);
  const pauses = Array.from({ length: 2000 }, pauseFor);
  expect([pauses[249], pauses[250], pauses[749], pauses[1999]]).toEqual([0, 2, 1000, 3000]);
  now += 4000;
  expect(pauseFor()).toBe(0);
});

describe("an employee's requests", () => {
  afterEach(() => jest.restoreAllMocks());

  const preview = (employeeId, key) => {
    const body = { employeeId, leaveType: 'Annual', startDate: '2027-03-08', endDate: '2027-03-08' };
    return service.call('POST', '/v1/leave-plans/preview', body, { key }).then(({ status }) => status);
  };

  /** Lets previews start, and keeps them from ending until `release`. */
  function holdPreviews() {
    const { database } = service.app;
    const transaction = database.transaction.bind(database);
    const held = { count: 0, release: undefined };
    const released = new Promise((resolve) => (held.release = resolve));
    jest.spyOn(database, 'transaction').mockImplementation(async (work, options) => {
      const result = await transaction(work, options);
      if (options?.dryRun) {
        held.count++;
        await released;
      }
      return result;
    });
    return held;
  }

  /** The answers that the server has begun, from now on. */
  function watchAnswers() {
    const answers = [];
    service['server'].on('request', (_request, response) => answers.push(response));
    return answers;
  }

  const allAuthenticated = (answers, count) =>
    eventually(() => expect(answers.filter(({ locals }) => locals.caller)).toHaveLength(count));

  test('are worked on a few at once over all their keys, hold up no colleague, and lose no time by waiting', async () => {
    const busy = await service.employee();
    const keys = [await service.key('employee', busy), await service.key('employee', busy)];
    const colleague = await service.employee();
    const colleagueKey = await service.key('employee', colleague);
    const held = holdPreviews();
    const answers = watchAnswers();

    const statuses = Promise.all(Array.from({ length: 40 }, (_, index) => preview(busy, keys[index % 2])));
    try {
      await allAuthenticated(answers, 40);
      await eventually(() => expect(held.count).toBe(EMPLOYEE_REQUESTS_AT_ONCE));
      await service.submit(colleague, '2027-03-08', '2027-03-08', {}, { key: colleagueKey }).expect(201);
      expect(held.count).toBe(EMPLOYEE_REQUESTS_AT_ONCE);
      const now = Date.now;
      jest.spyOn(Date, 'now').mockImplementation(() => now() + 30_000);
    } finally {
      held.release();
    }
    expect(await statuses).toEqual(Array(40).fill(200));
  });

  test('leave the queue when the caller hangs up', async () => {
    const employeeId = await service.employee();
    const key = await service.key('employee', employeeId);
    const plan = (await service.submit(employeeId, '2027-04-05').expect(201)).body;
    const held = holdPreviews();
    const first = Promise.all(Array.from({ length: EMPLOYEE_REQUESTS_AT_ONCE }, () => preview(employeeId, key)));
    try {
      await eventually(() => expect(held.count).toBe(EMPLOYEE_REQUESTS_AT_ONCE));
      const answers = watchAnswers();
      const headers = { Authorization: `Bearer ${key}` };
      const cancel = request(`${service.url}/v1/leave-plans/${plan.id}/cancel`, { method: 'POST', headers });
      cancel.on('error', () => undefined).end();
      await allAuthenticated(answers, 1);
      cancel.destroy();
      await once(answers[0], 'close');
    } finally {
      held.release();
    }
    await first;
    expect(await preview(employeeId, key)).toBe(200);
    expect((await service.get(`/v1/leave-plans/${plan.id}`)).status).toBe('Planned');
  });
});

test('a cancel of one date is not read as a cancel of all when its caller hangs up before the body is read', async () => {
  const plan = await service.plan({});
  const headers = { Authorization: `Bearer ${await service.key('hr')}`, 'Content-Type': 'application/json' };
  // The key is new, so it must be looked up.
  const { release } = await occupyDatabase();
  const arrived = once(service['server'], 'request');
  const cancel = request(`${service.url}/v1/leave-plans/${plan.id}/cancel`, { method: 'POST', headers });
  cancel.on('error', () => undefined).end(JSON.stringify({ dates: ['2027-03-08'] }));
  const [, answer] = await arrived;
  cancel.destroy();
  await once(answer, 'close');
  release();
  await eventually(() => expect(answer.writableEnded).toBe(true));
  expect(await service.get(`/v1/leave-plans/${plan.id}`)).toMatchObject({ status: 'Planned', leaveDays: 3 });
});
