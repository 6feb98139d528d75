import { jest } from '@jest/globals';
import { SignInCode } from '../../src/http/auth/api-keys.js';
import { ADMIN_KEY } from '../support/api.js';
import { eventually } from '../support/eventually.js';
import { unique } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();

describe('every route', () => {
  test.each(['', 'Bearer', `Basic ${ADMIN_KEY}`, ADMIN_KEY, `Bearer ${ADMIN_KEY}x`, `Bearer lb_${'a'.repeat(43)}`])(
    'refuses Authorization: %s',
    (Authorization) =>
      service
        .call('GET', '/v1/me', undefined, { key: null, headers: { Authorization } })
        .expect(401)
        .expect('WWW-Authenticate', 'Bearer'),
  );

  test.each(['/V1/employees', '//v1/employees', '/%761/employees', '/METRICS'])(
    'is not reached by the spelling %s',
    (path) => service.call('GET', path, undefined, { key: null }).expect(404),
  );
});

describe('an employee', () => {
  let own, other, as;
  beforeAll(async () => {
    [own, other] = await Promise.all([service.plan(), service.plan()]);
    as = { key: await service.key('employee', own.employeeId) };
  });

  test("finds nothing of another's", async () => {
    const plan = `/v1/leave-plans/${other.id}`;
    const employee = `/v1/employees/${other.employeeId}`;
    const parts = ['', '/balances', '/permits', '/ledger', '/entitlement'].map((part) => employee + part);
    for (const path of [plan, `${plan}/history`, `/v1/leave-plans?employeeId=${other.employeeId}`, ...parts])
      await service.expect(404, 'GET', path, undefined, as);
    await service.expect(404, 'POST', `${plan}/cancel`, {}, as);
    expect(await service.list('/v1/leave-plans', as)).toEqual([own]);
    expect(await service.list(`/v1/leave-plans?approvalId=${other.approvalId}`, as)).toEqual([]);
    expect(await service.list('/v1/employees', as)).toMatchObject([{ employeeId: own.employeeId }]);
  });

  test.each(['/v1/leave-plans', '/v1/leave-plans/preview'])(
    'names neither another nor an approvalId at %s',
    async (path) => {
      const leave = { employeeId: own.employeeId, leaveType: 'Annual', startDate: '2027-04-05', endDate: '2027-04-05' };
      for (const more of [
        { employeeId: other.employeeId },
        { employeeId: 'nobody' },
        { approvalId: 0 },
        { approvalId: other.approvalId },
      ])
        await service.expect(403, 'POST', path, { ...leave, ...more }, as);
    },
  );

  test('cancels their own leave, but no part of it once Approved', async () => {
    const { body } = await service.submit(own.employeeId, '2027-04-05', undefined, { approvalId: '' }, as).expect(201);
    await service.expect(200, 'POST', `/v1/leave-plans/${body.id}/cancel`, undefined, as);
    await service.decide(own.approvalId, 'Approved');
    for (const what of [{}, { dates: ['2027-03-08'] }])
      await service.expect(403, 'POST', `/v1/leave-plans/${own.id}/cancel`, what, as);
  });

  test('gets 300 requests a minute, whichever key they use, and holds up nobody else', async () => {
    const employeeId = unique('E');
    const keys = [await service.key('employee', employeeId), await service.key('employee', employeeId)];
    const me = (key) => fetch(`${service.url}/v1/me`, { headers: { Authorization: `Bearer ${key}` } });
    for (let count = 0; count < 300; count++)
      expect(await (await me(keys[count % 2])).json()).toMatchObject({ employeeId });
    const refused = await me(keys[0]);
    expect(await refused.json()).toMatchObject({ status: 429, code: 'rate-limited' });
    expect(Number(refused.headers.get('Retry-After'))).toBeGreaterThan(0);
    await service.get('/v1/me', as);
  });
});

describe('an API key', () => {
  test('has an employeeId for the role employee, and only then', async () => {
    for (const body of [{ role: 'employee' }, { role: 'reader', employeeId: 'E1' }, { role: 'root' }])
      await service.expect(400, 'POST', '/v1/api-keys', { name: 'portal', ...body });
  });

  test('is stored nowhere, not even under an Idempotency-Key', async () => {
    const make = () =>
      service.expect(
        201,
        'POST',
        '/v1/api-keys',
        { name: 'portal', role: 'SERVICE' },
        { headers: { 'Idempotency-Key': 'k' } },
      );
    const { key } = await make();
    expect((await make()).key).not.toBe(key);
    const { sql } = service.app.database;
    const stored = [
      await sql.rows`SELECT * FROM api_keys`,
      await sql.rows`SELECT * FROM idempotency_keys`,
      await service.list('/v1/api-keys'),
    ];
    expect(JSON.stringify(stored)).not.toContain(key);
  });

  test('stops working once revoked', async () => {
    const { id, key } = await service.expect(201, 'POST', '/v1/api-keys', { name: 'leaver', role: 'reader' });
    await service.get('/v1/me', { key });
    await service.expect(204, 'DELETE', `/v1/api-keys/${id}`);
    await eventually(() => service.expect(401, 'GET', '/v1/me', undefined, { key }), 5);
    expect(await service.list('/v1/api-keys')).not.toContainEqual(expect.objectContaining({ id }));
    await service.expect(204, 'DELETE', `/v1/api-keys/${id}`);
    for (const unknown of ['7', crypto.randomUUID()]) await service.expect(404, 'DELETE', `/v1/api-keys/${unknown}`);
  });
});

describe('the sign-in code', () => {
  const signIn = (code) => service.call('POST', '/sign-in', { code }, { key: null });

  test('gives the admin key once, and only after it was issued', async () => {
    await signIn('').expect(401);
    const code = service.app.signInCode.issue();
    await signIn(`${code}x`).expect(401);
    await signIn(code).expect(200, { key: ADMIN_KEY }).expect('Cache-Control', 'no-store');
    await signIn(code).expect(401);
  });

  test('expires after 15 minutes', () => {
    const codes = new SignInCode(ADMIN_KEY);
    const code = codes.issue();
    const later = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 15 * 60_000 + 1);
    const key = codes.redeem(code);
    later.mockRestore();
    expect(key).toBeUndefined();
  });
});

test("no reason or secret reaches the log, the events or a reader's answers", async () => {
  const reason = 'a diagnosis';
  const key = await service.key('reader');
  const rejected = await service.plan({ approvalId: unique('D'), reason });
  const cancelled = await service.plan({ reason });
  const employee = `/v1/employees/${cancelled.employeeId}`;
  await service.decide(rejected.approvalId, 'Rejected', { rejectReason: reason });
  for (const command of ['approve', 'cancel'])
    await service.expect(200, 'POST', `/v1/leave-plans/${cancelled.id}/${command}`, { reason });
  await service.expect(
    201,
    'POST',
    `${employee}/permits/2027/adjustments`,
    { days: 1, kind: 'correction', reason },
    { headers: { 'Idempotency-Key': 'a' } },
  );
  await service.expect(400, 'POST', `/v1/leave-plans?key=${key}`, `{"reason":"${reason}`);
  // PostgreSQL quotes the row that it refuses.
  const { database } = service.app;
  await database.transaction((tx) => tx.run`ALTER TABLE plans ADD CONSTRAINT picky CHECK (reason IS NULL) NOT VALID`);
  const failed = await service.submit(cancelled.employeeId, '2027-04-05', undefined, { reason }).expect(500);
  await database.transaction((tx) => tx.run`ALTER TABLE plans DROP CONSTRAINT picky`);
  expect(service.logs).toContainEqual(
    expect.objectContaining({ level: 50, requestId: failed.headers['x-request-id'] }),
  );

  const paths = [
    '/v1/leave-plans',
    `/v1/leave-plans/${rejected.id}`,
    `/v1/leave-plans/${cancelled.id}/history`,
    `${employee}/ledger`,
  ];
  const seen = [service.logs, failed.body, await service.list('/v1/events')];
  for (const path of paths) {
    expect(JSON.stringify(await service.get(path))).toContain(reason);
    seen.push(await service.get(path, { key }));
  }
  for (const secret of [reason, key, ADMIN_KEY]) expect(JSON.stringify(seen)).not.toContain(secret);
});
