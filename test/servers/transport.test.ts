// The ways to a PostgreSQL server: TLS, a socket file and PgBouncer.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import tls from 'node:tls';
import { connectToServer } from '../../src/base/database/server.js';
import { StartError } from '../../src/base/problem.js';
import { eventually } from '../support/eventually.js';
import { describeWith, found, runSql } from '../support/machine.js';
import { useSite } from './site.js';

const site = useSite();
const SSL_REQUEST = 80_877_103;

/** In front of the test server, with TLS if it has a certificate. `encrypted` says how its last client came. */
async function frontDoor(where: net.ListenOptions, certificate?: tls.SecureContextOptions) {
  const { hostname, port } = new URL(found.postgres);
  const door = { port: 0, encrypted: undefined };
  function forward(client: net.Socket) {
    const server = net.connect(Number(port) || 5432, hostname);
    door.encrypted = client instanceof tls.TLSSocket;
    for (const socket of [client, server]) socket.on('error', () => undefined);
    client
      .on('close', () => server.destroy())
      .pipe(server)
      .pipe(client);
    return server;
  }
  const listener = net.createServer((client) =>
    client
      .on('error', () => undefined)
      .once('data', (hello: Buffer) => {
        if (hello.readInt32BE(4) !== SSL_REQUEST) return void forward(client).write(hello);
        client.write(certificate ? 'S' : 'N');
        if (certificate) forward(new tls.TLSSocket(client, { isServer: true, ...certificate }));
      }),
  );
  await once(listener.listen(where), 'listening');
  site.defer(() => listener.close());
  return Object.assign(door, { port: (listener.address() as net.AddressInfo).port });
}

describeWith(['postgres'], 'TLS', () => {
  async function tryTls(query: string, { offersTls = true, host = 'localhost' } = {}) {
    const [cert, key] = ['cert', 'key'].map((name) => path.join(site.folder(), name));
    const request = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=localhost';
    execFileSync('openssl', [...request.split(' '), '-out', cert, '-keyout', key], { stdio: 'ignore' });
    const certificate = offersTls ? { cert: readFileSync(cert), key: readFileSync(key) } : undefined;
    const door = await frontDoor({ host: '127.0.0.1', port: 0 }, certificate);
    const search = query.replace('CERT', cert);
    const connections = connectToServer(
      Object.assign(new URL(found.postgres), { host: `${host}:${door.port}`, search }).href,
    );
    await connections.ping().finally(() => connections.close());
    return door.encrypted;
  }

  test.each([
    ['sslmode=require&sslrootcert=CERT', {}, true],
    ['sslcert=CERT&sslaccept=strict', {}, true],
    ['sslmode=require&sslaccept=accept_invalid_certs', {}, true],
    ['sslmode=no-verify', {}, true],
    ['sslmode=verify-ca&sslrootcert=CERT', { host: '127.0.0.1' }, true],
    ['sslmode=prefer&sslrootcert=CERT', {}, true],
    ['sslmode=prefer', { offersTls: false }, false],
    ['sslmode=disable', {}, false],
  ])('%s connects to %j', async (query, server, encrypted) => expect(await tryTls(query, server)).toBe(encrypted));

  test.each([
    ['sslmode=require', {}, /self.signed.*sslrootcert/],
    ['sslmode=prefer', {}, /self.signed.*sslrootcert/],
    ['sslmode=require&sslcert=CERT', { host: '127.0.0.1' }, /altnames.*verify-ca/],
    ['sslmode=require', { offersTls: false }, /sslmode=disable/],
    ['sslmode=required', {}, /sslmode in DATABASE_URL must be one of/],
    ['sslrootcert=CERT.missing', {}, /ENOENT.*Check sslrootcert/],
  ])('%s stops the start on %j, with the way out', async (query, server, line) => {
    const error = await tryTls(query, server).catch((error) => error);
    expect([error.constructor, error.message]).toEqual([StartError, expect.stringMatching(line)]);
  });
});

describeWith(['postgres'], 'a socket file', () => {
  test('is reached by a URL without a host', async () => {
    const folder = site.folder();
    const { username, password, pathname } = new URL(await site.database());
    await frontDoor({ path: path.join(folder, '.s.PGSQL.5432') });
    await (
      await site.service(`postgresql://${username}:${password}@${pathname}?host=${folder}&sslmode=require`)
    ).plan();
  });
});

describeWith(['postgres', 'pgbouncer'], 'PgBouncer in transaction mode', () => {
  /** Two server sessions, used in turn, so that nothing can rely on the one that it had before. */
  async function pooled(direct: string) {
    const folder = site.folder();
    const { hostname, port, username, password, pathname } = new URL(direct);
    const login = `user=${username}${password && ` password=${decodeURIComponent(password)}`}`;
    const file = path.join(folder, 'pgbouncer.ini');
    const databases = `* = host=${hostname} port=${port || 5432} ${login}`;
    const settings = ['auth_type=any', 'pool_mode=transaction', 'default_pool_size=2', 'server_round_robin=1'];
    writeFileSync(file, ['[databases]', databases, '[pgbouncer]', `unix_socket_dir=${folder}`, ...settings].join('\n'));
    chmodSync(folder, 0o777);
    const child = spawn(found.pgbouncer, [...(process.getuid() === 0 ? ['-u', 'nobody'] : []), file], {
      stdio: 'ignore',
    });
    site.defer(() => child.kill() && once(child, 'close'));
    const url = `postgresql://${username}@localhost:6432${pathname}?host=${folder}`;
    await eventually(() => runSql(url, 'SELECT'));
    return url;
  }

  test("every statement has Leavebook's settings, and other clients get none of them", async () => {
    const direct = await site.database();
    await runSql(direct, `ALTER DATABASE ${new URL(direct).pathname.slice(1)} SET TimeZone = 'America/Los_Angeles'`);
    const url = await pooled(direct);
    const service = await site.service(`${url}&schema=Leave-A`);
    const plans = await Promise.all(Array.from({ length: 12 }, () => service.plan()));
    const occurredAt = '2027-03-02T01:15:00.000Z';
    await Promise.all(plans.map(({ approvalId }) => service.decide(approvalId, 'Approved', { occurredAt })));
    expect(await service.list('/v1/leave-plans')).toMatchObject(plans.map(() => ({ approvedTime: occurredAt })));
    expect(await service.list('/v1/events')).toHaveLength(24);
    expect(await service.get('/v1/audit')).toMatchObject({ ok: true });

    const SETTINGS = "SELECT current_setting('lock_timeout') AS lock, current_schema() AS schema";
    const { quick } = service.app.database.connections;
    await expect(quick.query('SELECT 1 / 0')).rejects.toThrow('division');
    for (let turn = 0; turn < 4; turn++) {
      expect((await quick.query(SETTINGS)).rows).toEqual([{ lock: '250ms', schema: 'Leave-A' }]);
      expect((await runSql(url, SETTINGS)).rows).toEqual([{ lock: '0', schema: 'public' }]);
    }
  });
});
