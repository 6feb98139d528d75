import { Agent, get } from 'node:http';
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
  const [agent, statuses] = [new Agent({ keepAlive: true }), []];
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
