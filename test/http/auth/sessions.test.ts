import { checkCompleteness, parseSettings, settingsSchema } from '../../../src/base/settings.js';
import { eventually } from '../../support/eventually.js';
import { unique } from '../../support/machine.js';
import { useService } from '../../support/service.js';
import { TestProvider, Visitor } from './provider.js';

const PUBLIC_URL = 'https://hr.example/leave';
const HR = { groups: ['Everyone', 'HR-Team'], email: 'hr@example.com' };

const provider = new TestProvider();
beforeAll(() => provider.open(PUBLIC_URL));
afterAll(() => provider.close());
const service = useService(() => provider.env);
beforeEach(() => void (service.now = new Date('2027-03-02T00:00:00Z')));

const newVisitor = () => new Visitor(provider, service.url);
const me = (visitor) => service.call('GET', '/v1/me', undefined, visitor.session);
const refusalIn = ({ status, text }) => [status, JSON.parse(text).why];

async function signedIn(person) {
  const visitor = newVisitor();
  expect(await visitor.signIn(person)).toMatchObject({ status: 303, next: `${PUBLIC_URL}/` });
  return visitor;
}

async function hire(fields = {}) {
  const employeeId = await service.employee();
  const email = `${unique('a')}@example.com`;
  await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { aliases: [email], ...fields });
  return { employeeId, email };
}

describe('signing in', () => {
  test('gives a cookie for PUBLIC_URL only, which is stored and logged nowhere', async () => {
    const visitor = await signedIn(HR);
    expect((await me(visitor)).body).toMatchObject({
      role: 'hr',
      name: 'hr@example.com (signed in)',
      viaSession: true,
    });
    expect(visitor.setCookies.map((line) => line.replace(/^[^;]*; /, ''))).toEqual([
      'Path=/leave/auth/callback; Max-Age=900; HttpOnly; SameSite=Lax; Secure',
      'Path=/leave; Max-Age=43200; HttpOnly; SameSite=Lax; Secure',
      'Path=/leave/auth/callback; Max-Age=0; HttpOnly; SameSite=Lax; Secure',
    ]);
    const kept = JSON.stringify([await service.app.database.sql.prisma.session.findMany(), service.logs]);
    expect(kept).not.toContain(visitor.cookies.get('leavebook_session'));
  });

  test('needs no role of an employee, whose claim may be a list of one, or only at UserInfo', async () => {
    const { employeeId, email } = await hire({ team: 'A', leads: ['B'] });
    const expected = { role: 'employee', employeeId, team: 'A', leads: ['B'], may: ['read', 'request', 'subscribe'] };
    expect((await me(await signedIn({ email: [email], groups: ['admin'] }))).body).toMatchObject(expected);
    provider.claimsOnlyAtUserInfo = true;
    const visitor = await signedIn({ email }).finally(() => (provider.claimsOnlyAtUserInfo = false));
    expect((await me(visitor)).body).toMatchObject(expected);
  });

  test('goes by the ID token when UserInfo refuses, but not when it is down', async () => {
    const { employeeId, email } = await hire();
    try {
      for (const failure of [[403], [401, { 'WWW-Authenticate': 'Bearer error="invalid_token"' }]]) {
        provider.userInfoFailure = failure;
        expect((await me(await signedIn({ email }))).body).toMatchObject({ role: 'employee', employeeId });
        expect(refusalIn(await newVisitor().signIn({}))).toEqual([401, 'issuer-refused']);
      }
      provider.userInfoFailure = [500];
      expect(refusalIn(await newVisitor().signIn({ email }))).toEqual([503, 'issuer-away']);
    } finally {
      provider.userInfoFailure = undefined;
    }
  });

  test('refuses a stranger, an unverified address, a leaver, and one whom the issuer turns away', async () => {
    const present = await hire();
    const gone = await hire({ lastWorkingDay: '2027-03-01' });
    for (const [person, expected] of [
      [{ email: 'stranger@example.com' }, [403, 'no-employee']],
      [{ email: present.email, email_verified: false }, [403, 'no-employee']],
      [{ email: gone.email }, [403, 'left']],
      [null, [401, 'issuer-refused']],
    ]) {
      const visitor = newVisitor();
      expect(refusalIn(await visitor.signIn(person))).toEqual(expected);
      await me(visitor).expect(401);
    }
  });

  test('takes an alias or the email in any letter case, unless it fits two people', async () => {
    const pat = await hire({ email: 'Pat.Kim@example.com' });
    for (const email of ['pat.kim@EXAMPLE.com', pat.email.toUpperCase()])
      expect((await me(await signedIn({ email }))).body).toMatchObject({
        role: 'employee',
        employeeId: pat.employeeId,
      });
    for (const email of [pat.employeeId.toLowerCase(), 'pat.\u0131im@example.com'])
      expect(refusalIn(await newVisitor().signIn({ email }))).toEqual([403, 'no-employee']);

    // Aliases that differ only in case each still name their own employee.
    const twin = await hire({ aliases: [pat.email.replace('example', 'Example')] });
    expect((await me(await signedIn({ email: pat.email }))).body.employeeId).toBe(pat.employeeId);
    expect(refusalIn(await newVisitor().signIn({ email: pat.email.toUpperCase() }))).toEqual([403, 'shared-address']);

    await service.expect(200, 'PUT', `/v1/employees/${twin.employeeId}`, { aliases: [], email: pat.email });
    expect(refusalIn(await newVisitor().signIn({ email: pat.email }))).toEqual([403, 'shared-address']);
    const asHr = { ...HR, email: pat.email };
    expect((await me(await signedIn(asHr))).body).toMatchObject({ role: 'hr', employeeId: null });
    await service.expect(200, 'PUT', `/v1/employees/${twin.employeeId}`, { lastWorkingDay: '2027-03-01' });
    expect(refusalIn(await newVisitor().signIn(asHr))).toEqual([403, 'shared-address']);
  });

  test('gives HR their own employee, and still everyone else', async () => {
    const { employeeId, email } = await hire({ name: 'Sample H' });
    const visitor = await signedIn({ ...HR, email });
    expect((await me(visitor)).body).toMatchObject({ role: 'hr', employeeId, employeeName: 'Sample H' });
    await service.submit(await service.employee(), '2027-03-08', undefined, {}, visitor.session).expect(201);
  });

  test('can have the issuer ask who is there', async () => {
    const promptOf = async (query) =>
      new URL((await newVisitor().go(`${service.url}/auth/login${query}`)).next).searchParams.get('prompt');
    expect([await promptOf(''), await promptOf('?anotherAccount=true')]).toEqual([null, 'login']);
  });

  test('logs the algorithm of an issuer that signs with a shared secret', async () => {
    provider.client.idTokenSignedResponseAlg = 'HS512';
    const answer = await newVisitor()
      .signIn(HR)
      .finally(() => (provider.client.idTokenSignedResponseAlg = 'RS256'));
    expect(refusalIn(answer)).toEqual([401, 'issuer-refused']);
    expect(service.logs.filter(({ algorithm }) => algorithm)).toMatchObject([
      { algorithm: 'HS512', msg: expect.stringContaining('RS256') },
    ]);
  });

  test("refuses another browser's callback without spending its code, and a code that was used", async () => {
    const first = newVisitor();
    const other = newVisitor();
    const thief = newVisitor();
    const callback = await first.begin(HR);
    await other.begin(HR);
    expect(refusalIn(await other.go(callback))).toEqual([401, 'not-begun-here']);
    thief.cookies = new Map(first.cookies);
    await first.go(callback);
    await me(first).expect(200);
    expect(refusalIn(await thief.go(callback))).toEqual([401, 'issuer-refused']);
    for (const visitor of [other, thief]) await me(visitor).expect(401);
  });

  test("refuses another's code under one's own state", async () => {
    const victim = newVisitor();
    const thief = newVisitor();
    const stolen = new URL(await victim.begin(HR));
    const own = new URL(await thief.begin({}));
    own.searchParams.set('code', stolen.searchParams.get('code'));
    expect(refusalIn(await thief.go(own.href))).toEqual([401, 'issuer-refused']);
  });

  test('ends at PUBLIC_URL, whatever the request asks for', async () => {
    const visitor = newVisitor();
    const elsewhere = 'next=//elsewhere.example&redirect_uri=https://elsewhere.example';
    const callback = await visitor.begin(HR, `?${elsewhere}`);
    const { next } = await visitor.go(`${callback}&${elsewhere}`, 'GET', { 'X-Forwarded-Host': 'elsewhere.example' });
    expect(next).toBe(`${PUBLIC_URL}/`);
  });

  test('is 503 while the issuer is down, when sessions and keys go on working', async () => {
    const earlier = await signedIn(HR);
    const halfway = newVisitor();
    const callback = await halfway.begin(HR);
    provider.down = true;
    expect(refusalIn(await halfway.go(callback))).toEqual([503, 'issuer-away']);
    await eventually(() => service.call('GET', '/auth/login').expect(503));
    await me(earlier).expect(200);
    await service.get('/v1/me');
    provider.down = false;
    await eventually(() => signedIn(HR));
  });
});

describe('a session', () => {
  test('lasts 12 hours', async () => {
    const visitor = await signedIn(HR);
    service.now = new Date('2027-03-02T11:59:59Z');
    await me(visitor).expect(200);
    service.now = new Date('2027-03-02T12:00:00Z');
    await me(visitor).expect(401);
  });

  test("and a key are refused after the last working day, by the company's clock", async () => {
    const { employeeId, email } = await hire({ lastWorkingDay: '2027-03-02' });
    service.now = new Date('2027-03-02T14:59:59Z');
    const callers = [await signedIn({ email }), { session: { key: await service.key('employee', employeeId) } }];
    for (const caller of callers) await me(caller).expect(200);
    service.now = new Date('2027-03-02T15:00:00Z');
    for (const caller of callers) expect((await me(caller)).body).toMatchObject({ status: 403, why: 'left' });

    await service.expect(200, 'POST', `/v1/employees/${employeeId}/rehire`, { hiredOn: '2027-04-01' });
    await me(callers[1]).expect(403);
    service.now = new Date('2027-04-01T00:00:00Z');
    await me(callers[1]).expect(200);
  });

  test('of HR ends when they leave or are erased, even if it began before they were added', async () => {
    const person = { ...HR, email: 'Late.Entry@Example.com' };
    const early = await signedIn(person);
    const { employeeId } = await hire({ email: 'LATE.entry@example.com' });
    const visitors = [early, await signedIn(person)];
    await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { lastWorkingDay: '2027-03-01' });
    for (const visitor of visitors) expect((await me(visitor)).body).toMatchObject({ status: 403, why: 'left' });
    expect(refusalIn(await newVisitor().signIn(person))).toEqual([403, 'left']);

    await service.expect(204, 'DELETE', `/v1/employees/${employeeId}`);
    for (const visitor of visitors) await me(visitor).expect(401);
    expect(refusalIn(await newVisitor().signIn(person))).toEqual([403, 'left']);
    expect(JSON.stringify(await service.app.database.sql.prisma.session.findMany())).not.toMatch(/late\.entry/i);

    const again = await hire({ email: 'late.entry@example.com' });
    expect((await me(await signedIn(person))).body).toMatchObject({ role: 'hr', employeeId: again.employeeId });
  });

  test.each([false, true])(
    'of HR with an unverified address has no employee, but ends when they leave (from UserInfo: %s)',
    async (fromUserInfo) => {
      const { employeeId, email } = await hire();
      const person = { ...HR, email, email_verified: false };
      provider.claimsOnlyAtUserInfo = fromUserInfo;
      try {
        const visitor = await signedIn(person);
        expect((await me(visitor)).body).toMatchObject({ role: 'hr', employeeId: null });
        await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { lastWorkingDay: '2027-03-01' });
        expect((await me(visitor)).body).toMatchObject({ status: 403, why: 'left' });
        expect(refusalIn(await newVisitor().signIn(person))).toEqual([403, 'left']);
        await service.expect(204, 'DELETE', `/v1/employees/${employeeId}`);
        await me(visitor).expect(401);
        expect(refusalIn(await newVisitor().signIn(person))).toEqual([403, 'left']);
      } finally {
        provider.claimsOnlyAtUserInfo = false;
      }
    },
  );

  test('writes and signs out only from our own origin, and then ends on the server', async () => {
    const { session } = await signedIn(HR);
    const send = (method, path, headers) =>
      service.call(method, path, {}, { key: null, headers: { ...session.headers, ...headers } });
    for (const headers of [
      { Origin: 'https://wiki.hr.example' },
      { Origin: 'null' },
      { 'Sec-Fetch-Site': 'same-site' },
    ]) {
      await send('PUT', '/v1/employees/E1', headers).expect(403);
      await send('POST', '/auth/logout', headers).expect(403);
    }
    const ours = { Origin: 'https://hr.example', 'Sec-Fetch-Site': 'same-origin' };
    await send('PUT', '/v1/employees/E1', ours).expect(201);
    await send('POST', '/auth/logout', ours).expect(204);
    await me({ session }).expect(401);
  });
});

describe('the settings', () => {
  const check = (environment) => () => checkCompleteness(parseSettings(settingsSchema, environment));
  const bearer = (OIDC_ISSUER) => ({ OIDC_ISSUER, OIDC_AUDIENCE: 'a' });

  test.each([
    [bearer('http://login.example'), 'must start with https://'],
    [bearer('http://127.0.0.1.example'), 'must start with https://'],
    [bearer('login.example'), 'OIDC_ISSUER must be a URL'],
    [{ OIDC_ISSUER: 'https://login.example' }, 'also needs OIDC_AUDIENCE'],
    [{ OIDC_ISSUER: 'https://login.example', OIDC_CLIENT_ID: 'a' }, 'also needs OIDC_CLIENT_SECRET and PUBLIC_URL'],
    [{ PUBLIC_URL: 'https://hr.example/leave?a' }, 'at most a path'],
    [{ PUBLIC_URL: 'hr.example' }, 'PUBLIC_URL must be a URL'],
  ])('%j are refused', (environment, cause) => expect(check(environment)).toThrow(cause));

  test('drop the slash that ends PUBLIC_URL', () =>
    expect(parseSettings(settingsSchema, { PUBLIC_URL: `${PUBLIC_URL}/` }).PUBLIC_URL).toBe(PUBLIC_URL));
});
