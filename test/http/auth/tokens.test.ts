import { jest } from '@jest/globals';
import { ClaimReader } from '../../../src/http/auth/claims.rules.js';
import { useService } from '../../support/service.js';
import { AUDIENCE, newKey, secondsFromNow, TestIssuer } from './issuer.js';

const issuer = new TestIssuer();
beforeAll(async () => {
  await issuer.open();
  issuer.down = true;
});
afterAll(() => issuer.close());
const service = useService(() => issuer.env);

const me = async (token) => service.call('GET', '/v1/me', undefined, { key: await token });
const statusOf = async (token) => (await me(token)).status;
const warnings = () => service.logs.filter(({ msg }) => msg.includes('OIDC_ISSUER')).map(({ err }) => err.message);

let skipped = 0;
const realNow = performance.now.bind(performance);
const skip = (ms: number) => (skipped += ms);
beforeAll(() => void jest.spyOn(performance, 'now').mockImplementation(() => realNow() + skipped));
afterAll(() => void jest.restoreAllMocks());
beforeEach(() => void skip(1000));

describe('the issuer', () => {
  test('is away at the start: tokens get 503, keys work, and tokens work once it is back', async () => {
    const { status, headers, body } = await me(issuer.token());
    expect([status, body.code]).toEqual([503, 'unavailable']);
    expect(headers['retry-after']).toBeDefined();
    expect(warnings()).toHaveLength(1);
    expect(await statusOf(service.key('reader'))).toBe(200);
    expect(await statusOf('not-a-token')).toBe(401);

    issuer.down = false;
    expect(await statusOf(issuer.token())).toBe(200);
  });

  test('adds a key, which works at once, and withdraws one, which stops within five minutes', async () => {
    const old = issuer.keys[0];
    const fresh = await newKey('RS256');
    issuer.keys = [fresh, old];
    expect(await statusOf(issuer.token({}, fresh))).toBe(200);
    expect(await statusOf(issuer.token({}, old))).toBe(200);

    issuer.keys = [fresh];
    skip(5 * 60_000);
    expect(await statusOf(issuer.token({}, old))).toBe(401);
  });

  test('is not asked about a known key, and once about a burst of unknown ones', async () => {
    const before = issuer.keyReads;
    const stranger = await issuer.token({}, await newKey());
    expect(await statusOf(issuer.token())).toBe(200);
    expect(issuer.keyReads).toBe(before);

    const burst = await Promise.allSettled(
      Array.from({ length: 20 }, () => service.app.authenticate({ bearer: stranger })),
    );
    expect(burst).toMatchObject(Array(20).fill({ reason: { code: 'unauthenticated' } }));
    expect(issuer.keyReads).toBe(before + 1);
  });

  test('is slow: only so many tokens wait for it', async () => {
    const stranger = await issuer.token({}, await newKey());
    let answer;
    issuer.delay = new Promise((resolve) => (answer = resolve));
    const burst = Array.from({ length: 251 }, () =>
      service.app.authenticate({ bearer: stranger }).catch(({ code }) => code),
    );
    expect(await Promise.race(burst)).toBe('unavailable');
    answer();
    expect((await Promise.all(burst)).filter((code) => code === 'unauthenticated')).toHaveLength(250);
  });

  test('goes away: known keys keep working, and an unknown one is 503', async () => {
    issuer.down = true;
    expect(await statusOf(issuer.token())).toBe(200);
    expect(await statusOf(issuer.token({}, await newKey()))).toBe(503);
    issuer.down = false;
  });

  test.each([
    [() => ({ issuer: `${issuer.url}/` }), /OIDC_ISSUER must be exactly that/],
    [() => ({ jwks_uri: undefined }), /lacks issuer or jwks_uri/],
    [() => ({ jwks_uri: `${issuer.url}/missing` }), /answered 404/],
  ])('describes itself wrongly: 503, and the log says why (%#)', async (discovery, cause) => {
    issuer.discovery = discovery();
    expect(await statusOf(issuer.token({}, await newKey()))).toBe(503);
    expect(warnings().at(-1)).toMatch(cause);
    issuer.discovery = {};
  });
});

describe('a token', () => {
  const encoded = (text: string) => Buffer.from(text).toString('base64url');
  const publicKeyAsSecret = () => new TextEncoder().encode(JSON.stringify(issuer.keys[0].jwk));

  test.each([
    ['has expired', () => issuer.token({ exp: secondsFromNow(-30) })],
    ['never expires', () => issuer.token({ exp: undefined })],
    ['is not valid yet', () => issuer.token({ nbf: secondsFromNow(300) })],
    ['is from another issuer', () => issuer.token({ iss: `${issuer.url}-other` })],
    ['is for another audience', () => issuer.token({ aud: 'payroll' })],
    ['has no audience', () => issuer.token({ aud: undefined })],
    ['has a subject that cannot be stored', () => issuer.token({ sub: 'a\0b' })],
    ['is unsigned', () => `${encoded('{"alg":"none"}')}.${encoded(issuer.payload())}.`],
    ['is signed by HMAC', () => issuer.token({}, { ...issuer.keys[0], alg: 'HS256', privateKey: publicKeyAsSecret() })],
    ['was changed', async () => (await issuer.token()).replace(/\..*\./, `.${encoded(issuer.payload({ sub: 'x' }))}.`)],
    ['only looks like one', () => 'a.b.c'],
  ])('that %s is 401', async (_, token) => {
    expect((await me(token())).body).toMatchObject({ status: 401, code: 'unauthenticated' });
  });

  test.each([
    { leavebook_role: undefined },
    { leavebook_role: 'owner' },
    { leavebook_role: { admin: true } },
    { leavebook_role: ['reader', 'service'] },
    { leavebook_role: 'hr' },
    { leavebook_role: undefined, employee_id: 'E1' },
    { leavebook_role: 'employee' },
    { leavebook_role: 'employee', employee_id: ' ' },
    { leavebook_role: 'employee', employee_id: ['E1', 'E2'] },
  ])('with %j is 403', async (claims) => {
    expect((await me(issuer.token(claims))).body).toMatchObject({ status: 403, code: 'forbidden' });
  });

  test.each([
    [{ leavebook_role: 'Reader', employee_id: 'E1', aud: ['payroll', AUDIENCE] }, 'reader', null],
    [{ leavebook_role: ['offline_access', 'service'], sub: undefined }, 'service', null],
    [{ leavebook_role: ['HR', 'reader', 'employee'], employee_id: ['E1'] }, 'employee', 'E1'],
    [{ leavebook_role: ['employee', 'admin'], employee_id: 'E1' }, 'admin', null],
    [{ leavebook_role: 'employee', employee_id: ' 사번1 '.normalize('NFD') }, 'employee', '사번1'],
  ])('with %j is a caller', async (claims, role, employeeId) => {
    expect((await me(issuer.token(claims))).body).toMatchObject({ role, employeeId });
  });

  test('that is signed with a shared secret has its algorithm logged', async () => {
    await me(issuer.token({}, { ...issuer.keys[0], alg: 'HS512', privateKey: publicKeyAsSecret() }));
    expect(service.logs).toContainEqual(expect.objectContaining({ algorithm: 'HS512' }));
  });

  test.each(['admin', 'service', 'reader', 'employee'])(
    'of %s is refused while its employee has left',
    async (role) => {
      const employeeId = await service.employee();
      const email = `${employeeId}@example.com`;
      const token = issuer.token({ leavebook_role: role, employee_id: email.toUpperCase() });
      await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { email, lastWorkingDay: '2020-01-31' });
      expect((await me(token)).body).toMatchObject({ status: 403, why: 'left' });
      await service.expect(200, 'POST', `/v1/employees/${employeeId}/rehire`, { hiredOn: '2021-01-01' });
      const hasOwnPages = role === 'admin' || role === 'employee';
      expect((await me(token)).body).toMatchObject({ role, employeeId: hasOwnPages ? employeeId : null });
      await service.expect(204, 'DELETE', `/v1/employees/${employeeId}`);
      expect((await me(token)).body).toMatchObject({ status: 403, why: 'left' });
    },
  );

  test('keeps every digit of a long employee number', async () => {
    const payload = issuer.payload({ leavebook_role: 'employee', employee_id: '?' }).replace('"?"', '9007199254740993');
    expect((await me(issuer.sign(payload))).body.employeeId).toBe('9007199254740993');
  });

  test('of an employee acts for that one only, is named in the history, and is never logged', async () => {
    const own = await service.employee();
    const other = await service.employee();
    const key = await issuer.token({ leavebook_role: 'employee', employee_id: own });
    await service.submit(other, '2027-03-08', '2027-03-08', {}, { key }).expect(403);
    await service.expect(404, 'GET', `/v1/employees/${other}/balances`, undefined, { key });
    const { body } = await service.submit(own, '2027-03-08', '2027-03-08', {}, { key }).expect(201);
    expect(await service.list(`/v1/leave-plans/${body.id}/history`)).toMatchObject([{ cause: 'user-1 (token)' }]);
    expect(JSON.stringify(service.logs)).not.toContain(key.split('.')[2]);
  });

  test("shares idempotency keys with the same subject's next token, and with no other's", async () => {
    const employeeId = await service.employee();
    const submit = async (claims) => {
      const options = { key: await issuer.token(claims), headers: { 'Idempotency-Key': 'one' } };
      return (await service.submit(employeeId, '2027-03-08', '2027-03-08', {}, options)).status;
    };
    expect([await submit({}), await submit({ jti: 'next' }), await submit({ sub: 'user-2' })]).toEqual([201, 201, 409]);
  });

  test('may hold its claims under a URL, or inside an object', () => {
    const names = { OIDC_ROLE_CLAIM: 'resource_access.leavebook.roles', OIDC_EMPLOYEE_CLAIM: 'https://example.com/id' };
    const claims = { resource_access: { leavebook: { roles: ['employee'] } }, 'https://example.com/id': 7 };
    expect(new ClaimReader(names).bearerOf(claims)).toMatchObject({ role: 'employee', employee: '7' });
  });

  test('gets no answer that was remembered for the same subject with another role', async () => {
    const own = await service.employee();
    const other = await service.employee();
    const submit = async (claims) => {
      const options = { key: await issuer.token(claims), headers: { 'Idempotency-Key': 'rights' } };
      return (await service.submit(other, '2027-03-08', '2027-03-08', { reason: 'private' }, options)).status;
    };
    expect([await submit({}), await submit({ leavebook_role: 'employee', employee_id: own })]).toEqual([201, 403]);
  });
});

describe('OIDC_ROLES', () => {
  const readerOf = (OIDC_ROLES, OIDC_ROLE_CLAIM = 'groups') =>
    new ClaimReader({ OIDC_ROLES, OIDC_ROLE_CLAIM, OIDC_EMPLOYEE_CLAIM: 'id' });
  const reader = readerOf('HR-Team=hr, IT Ops = Admin,/staff=employee,cn=7=reader');

  test.each([
    [['HR-Team', '/staff'], 'hr'],
    [['HR-Team', 'IT Ops'], 'admin'],
    [['cn=7', '/staff'], 'employee'],
    [['admin', 'hr', 'constructor', 'hr-team', 'cn=7'], 'reader'],
  ])('gives %j the role %s', (groups, role) => expect(reader.bearerOf({ groups, id: 'E1' }).role).toBe(role));

  test('gives no role to an address that is not verified', () => {
    const byAddress = readerOf('hr@example.com=hr', 'email');
    expect(byAddress.bearerOf({ email: 'hr@example.com' }).role).toBe('hr');
    for (const email_verified of [false, 'false'])
      expect(() => byAddress.bearerOf({ email: 'hr@example.com', email_verified })).toThrow('names no role');
  });

  test('keeps an address that is not verified, so that it can refuse a leaver', () => {
    const byAddress = new ClaimReader({ OIDC_ROLE_CLAIM: 'role', OIDC_EMPLOYEE_CLAIM: 'email' });
    const email = 'a@example.com';
    for (const doubt of [{ email_verified: false }, { iss: 'https://accounts.google.com' }]) {
      expect(byAddress.bearerOf({ role: 'admin', email, ...doubt })).toMatchObject({
        employee: email,
        isUnverified: true,
      });
      expect(() => byAddress.bearerOf({ role: 'employee', email, ...doubt })).toThrow();
    }
  });

  test('from Google, takes only an address of Workspace or Gmail, in any letter case', () => {
    const OIDC_ROLES = 'hr@example.com=hr,Sample@gmail.com=admin';
    const google = new ClaimReader({ OIDC_ROLES, OIDC_ROLE_CLAIM: 'email', OIDC_EMPLOYEE_CLAIM: 'email' });
    const account = (email, hd?) => ({ iss: 'https://accounts.google.com', sub: '1', email_verified: true, email, hd });
    for (const read of [(claims) => google.personOf(claims), (claims) => google.bearerOf(claims)]) {
      expect(read(account('HR@example.com', 'example.com'))).toMatchObject({ role: 'hr', employee: 'HR@example.com' });
      expect(read(account('sample@Gmail.com')).role).toBe('admin');
      for (const email of ['hr@example.com', 'a@notgmail.com', 'a@gmail.com.example.com'])
        expect(() => read(account(email))).toThrow('personal Google account');
    }
  });

  test.each(['hr', 'HR-Team=boss', '=hr', 'HR-Team=hr,'])('refuses %s at the start', (setting) =>
    expect(() => readerOf(setting)).toThrow('OIDC_ROLES must be like'),
  );
});

test("an erased employee's token is refused, until someone has that id again", async () => {
  const employeeId = await service.employee();
  const token = await issuer.token({ leavebook_role: 'employee', employee_id: employeeId });
  expect(await statusOf(token)).toBe(200);
  await service.expect(204, 'DELETE', `/v1/employees/${employeeId}`);
  expect((await me(token)).body).toMatchObject({ status: 403, why: 'left' });
  await service.expect(201, 'PUT', `/v1/employees/${employeeId}`, {});
  expect(await statusOf(token)).toBe(200);
});
