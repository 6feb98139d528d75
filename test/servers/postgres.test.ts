// PostgreSQL as companies set it up.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { untimedTransaction } from '../../src/base/database/connections.js';
import { isOutage } from '../../src/base/database/failures.js';
import { StartError } from '../../src/base/problem.js';
import { eventually } from '../support/eventually.js';
import { describeWith, found, runSql, unique } from '../support/machine.js';
import { useSite } from './site.js';

describeWith(['postgres'], 'on a server', () => {
  const site = useSite();
  const schemasOfPlans = async (url: string) =>
    (await runSql(url, "SELECT schemaname FROM pg_tables WHERE tablename = 'plans' ORDER BY 1")).rows
      .map(Object.values)
      .flat();

  test("a role's own schema is used by both SQL and Prisma, and a later schema does not hide an installation", async () => {
    const own = await site.database();
    const later = await site.database();
    await runSql(own, 'CREATE SCHEMA AUTHORIZATION CURRENT_USER');
    await (await site.service(later)).plan();
    await runSql(later, 'CREATE SCHEMA AUTHORIZATION CURRENT_USER');

    for (const [url, schema, events] of [
      [own, (await runSql(own, 'SELECT current_user AS name')).rows[0].name, 1],
      [later, 'public', 2],
    ]) {
      const service = await site.service(url);
      await service.plan();
      await service.expect(201, 'POST', '/v1/api-keys', { name: 'monitor', role: 'reader' });
      expect(await service.list('/v1/events')).toHaveLength(events);
      expect(await schemasOfPlans(url)).toEqual([schema]);
    }
  });

  test("dropping one installation's schema leaves its neighbour whole", async () => {
    const url = await site.database();
    await site.service(`${url}?schema=first`);
    const second = await site.service(`${url}?schema=second`);
    await runSql(url, 'DROP SCHEMA first CASCADE');
    expect((await runSql(url, "SELECT FROM pg_constraint WHERE conname = 'bookings_no_overlap'")).rowCount).toBe(1);
    expect(await second.get('/v1/audit')).toMatchObject({ ok: true });
  });

  test('a database that only reads is down, until it takes writes again', async () => {
    const url = await site.database();
    const service = await site.service(url);
    const employeeId = await service.employee();
    const name = new URL(url).pathname.slice(1);
    async function setReadOnly(value: string) {
      await runSql(found.postgres, `ALTER DATABASE ${name} SET default_transaction_read_only = ${value}`);
      await runSql(found.postgres, 'SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = $1', [
        name,
      ]);
    }
    await setReadOnly('on');
    for (let tries = 0; tries < 3; tries++) await service.call('GET', '/readyz').expect(503);
    await service.submit(employeeId, '2027-03-08').expect(503);
    await setReadOnly('off');
    await eventually(() => service.call('GET', '/readyz').expect(200));
    await service.submit(employeeId, '2027-03-08').expect(201);
  });

  test.each(['LATIN1', 'EUC_KR'])('the encoding %s stops the start, before any table is made', async (encoding) => {
    const name = unique('leavebook_test_');
    await runSql(found.postgres, `CREATE DATABASE ${name} ENCODING '${encoding}' LOCALE 'C' TEMPLATE template0`);
    site.defer(() => runSql(found.postgres, `DROP DATABASE ${name} WITH (FORCE)`));
    const url = Object.assign(new URL(found.postgres), { pathname: `/${name}` }).href;
    await expect(site.service(url)).rejects.toThrow(new RegExp(`${encoding}.*UTF8`));
    expect(await schemasOfPlans(url)).toEqual([]);
  });

  test('an edited migration stops the start, and another line ending does not', async () => {
    const url = await site.database();
    await site.service(url);
    const script = readFileSync('prisma/migrations/20261231000000_init/migration.sql', 'utf8');
    const record = (text: string) =>
      runSql(url, "UPDATE _prisma_migrations SET checksum = $1 WHERE migration_name = '20261231000000_init'", [
        createHash('sha256').update(text).digest('hex'),
      ]);
    await record(script.replace(/\r?\n/g, '\r\n'));
    await site.service(url);
    await record(`${script}-- edited`);
    const refusal = await site.service(url).catch((error) => error);
    expect([refusal.constructor, refusal.message]).toEqual([
      StartError,
      expect.stringContaining('20261231000000_init'),
    ]);
  });

  test('a migration runs under no time limit, and the next user of its connection does', async () => {
    const { connections } = (await site.service(await site.database())).app.database;
    const limitsOf = async (client) => [
      (await client.query('SHOW statement_timeout')).rows[0].statement_timeout,
      client.connection.stream.timeout,
    ];
    expect(await untimedTransaction(connections, limitsOf)).toEqual(['0', 0]);
    const next = await connections.bulk.connect();
    expect(await limitsOf(next).finally(() => next.release())).toEqual(['2min', 121_000]);
  });
});

test.each([
  new TypeError("Cannot read properties of undefined (reading 'connector')"),
  new Error('Unknown argument `connect`'),
  Object.assign(new Error('no such file'), { code: 'ENOENT', syscall: 'open' }),
])('%s is no outage', (error) => expect(isOutage(error)).toBe(false));
