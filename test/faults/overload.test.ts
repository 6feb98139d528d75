import { Agent, get } from 'node:http';
import { newSecret } from '../../src/base/secrets.js';
import { refusalPacer } from '../../src/http/overload.js';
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
