import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { gzipSync } from 'node:zlib';
import { jest } from '@jest/globals';
import express from 'express';
import supertest from 'supertest';
import { serverFor } from '../../src/http/http-app.js';
import { loadShedder, MAX_IN_FLIGHT } from '../../src/http/overload.js';
import { encodeCursor } from '../../src/http/pages.js';
import { allRoutes } from '../../src/http/routes/index.js';
import { ADMIN_KEY } from '../support/api.js';
import { eventually } from '../support/eventually.js';
import { unique } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();
const LEAVE = { employeeId: 'E1', leaveType: 'Sick', startDate: '2027-03-08', endDate: '2027-03-08' };
const preview = (body, headers = {}) => service.call('POST', '/v1/leave-plans/preview', body, { headers });

beforeAll(() => service.expect(201, 'PUT', '/v1/employees/E1', {}));

async function expectProblem(call, status: number, code: string) {
  const { body } = await call.expect(status).expect('Content-Type', 'application/problem+json');
  expect(body).toMatchObject({
    type: 'about:blank',
    title: expect.any(String),
    status,
    code,
    detail: expect.any(String),
  });
  return body;
}

async function expectInvalid(call, path: string) {
  expect((await expectProblem(call, 400, 'invalid-request')).errors).toContainEqual(
    expect.objectContaining({
      path,
      message: expect.any(String),
    }),
  );
}

describe('a body', () => {
  test.each([
    ['resaon', 'typo'],
    ['__proto__', {}],
    ['employeeId', null],
    ['employeeId', ' '],
    ['employeeId', 1.5],
    ['employeeId', 'a\nb'],
    ['approvalId', '\ud800'],
    ['approvalId', 'x'.repeat(129)],
    ['startDate', '2027-02-29'],
    ['startDate', '2027-3-8'],
    ['startDate', '2027-03-08T00:00:00Z'],
    ['startDate', '0000-01-01'],
    ['endDate', '2027-03-07'],
    ['endDate', '2030-03-12'],
    ['startTime', '9:00'],
    ['part', 'noon'],
    ['leaveDays', '1'],
    ['leaveDays', -1],
    ['leaveDays', 1.00001],
    ['reason', 'a\0b'],
    ['reason', 'x'.repeat(2001)],
  ])('with a bad %s is 400, naming it (%#)', (field, value) =>
    expectInvalid(preview({ ...LEAVE, [field]: value }), field),
  );

  test.each([
    '{',
    '[]',
    'null',
    '"text"',
    '{"a":1,}',
    '['.repeat(100_000) + '1'.repeat(16),
    Buffer.from('{"reason":"\xb0\xa1"}', 'latin1'),
  ])('that is no JSON object in UTF-8 is 400 (%#)', (body) => expectInvalid(preview(body), ''));

  test('with a field is 400 where a route takes none', () =>
    expectInvalid(service.call('DELETE', '/v1/holidays/KR/2027-03-01', { dryRun: true }), 'dryRun'));

  test('may reach each limit, which counts characters', async () => {
    const atLimits = { approvalId: '😀'.repeat(128), reason: '😀'.repeat(2000) };
    await preview(JSON.stringify({ ...LEAVE, ...atLimits }).padEnd(256 * 1024 - 2 * 2128)).expect(200);
    await expectProblem(preview(JSON.stringify(LEAVE).padEnd(256 * 1024 + 1)), 413, 'too-large');
  });

  test('may have null or blank for an optional field, a byte order mark, and any JSON type', async () => {
    const body = `\uFEFF${JSON.stringify({ ...LEAVE, approvalId: ' ', part: '', reason: null, skipDates: null, leaveDays: '' })}`;
    await preview(body, { 'Content-Type': 'application/vnd.leave+json; charset=UTF-8' }).expect(200);
  });

  test.each([
    { 'Content-Type': 'text/plain' },
    { 'Content-Type': 'application/x-www-form-urlencoded' },
    { 'Content-Encoding': 'rot13' },
  ])('with %j is 415', (headers) =>
    expectProblem(preview(JSON.stringify(LEAVE), headers), 415, 'unsupported-media-type'),
  );

  test('is limited by its size when unpacked', async () => {
    const gzip = { 'Content-Encoding': 'gzip' };
    await preview(gzipSync(JSON.stringify(LEAVE)), gzip).expect(200);
    await expectProblem(preview(gzipSync(' '.repeat(300_000)), gzip), 413, 'too-large');
    await expectInvalid(preview('{}', gzip), '');
  });

  test('that is far too large still gets its answer on a connection that is to close', () =>
    expectProblem(preview(Buffer.alloc(20e6), { Connection: 'close' }), 413, 'too-large'));

  test('that is declared too large is refused before it is sent', async () => {
    const headers = { Authorization: `Bearer ${ADMIN_KEY}`, 'Content-Length': 1e9 };
    const upload = request(`${service.url}/v1/leave-plans`, { method: 'POST', headers });
    upload.flushHeaders();
    const [response] = await once(upload, 'response');
    upload.destroy();
    expect(response.statusCode).toBe(413);
  });
});

describe('an id', () => {
  test('is trimmed, normalised and case-sensitive, in a path as in a body', async () => {
    const employeeId = '사번/A b%';
    const path = (id) => `/v1/employees/${encodeURIComponent(id)}`;
    expect(await service.expect(201, 'PUT', path(` ${employeeId.normalize('NFD')}`), {})).toMatchObject({ employeeId });
    await preview({ ...LEAVE, employeeId: `${employeeId.normalize('NFD')}\t` }).expect(200);
    await expectProblem(service.call('GET', path(employeeId.toLowerCase())), 404, 'not-found');
  });

  test('may be long before it is normalised, but a huge one is refused without that work', async () => {
    await preview({ ...LEAVE, approvalId: '\u1f82'.normalize('NFD').repeat(128) }).expect(200);
    const normalize = jest.spyOn(String.prototype, 'normalize');
    await expectInvalid(preview({ ...LEAVE, approvalId: '\u0301\u0316'.repeat(60_000) }), 'approvalId');
    const longest = Math.max(...normalize.mock.contexts.map((text) => text.length));
    normalize.mockRestore();
    expect(longest).toBe(LEAVE.leaveType.length);
  });

  test('that is a JSON integer keeps every digit', async () => {
    await service.expect(201, 'PUT', '/v1/employees/42', {});
    const body = JSON.stringify({ ...LEAVE, employeeId: 42 }).replace('}', ',"approvalId":9007199254740993}');
    expect(await service.expect(201, 'POST', '/v1/leave-plans', body)).toMatchObject({
      employeeId: '42',
      approvalId: '9007199254740993',
    });
  });
});

describe('a URL', () => {
  test.each([
    '/v1/nothing',
    '/nothing',
    '/v1/leave-plans/7',
    '/v1/leave-plans/%00/history',
    `/v1/leave-plans/${crypto.randomUUID()}`,
  ])('that names nothing is 404 (%#)', (path) => expectProblem(service.call('GET', path), 404, 'not-found'));

  test.each([
    ['/v1/employees/%E0%A4', ''],
    ['/v1/employees/%00', 'employeeId'],
    ['/v1/leave-plans?employee=E1', 'employee'],
    ['/v1/leave-plans?status=Done', 'status'],
    ['/v1/leave-plans?status=Planned&status=Approved', 'status'],
    ['/v1/leave-plans?from=2027-03-02&to=2027-03-01', 'to'],
    ['/v1/approval-events?receivedBefore=2027-03-02', 'receivedBefore'],
    ...['0', '1001', '1.5', 'all'].map((limit) => [`/v1/leave-plans?limit=${limit}`, 'limit']),
  ])('%s is 400', (url, field) => expectInvalid(service.call('GET', url), field));

  test.each(['0000-01-01T00:00:00Z', '1999-01-01T00:00:00+23:59', '1999-01-01t00:00:00.123456789012z'])(
    'takes the instant %s',
    async (instant) => {
      expect(await service.list(`/v1/approval-events?receivedBefore=${encodeURIComponent(instant)}`)).toEqual([]);
    },
  );
});

describe('a list', () => {
  test('has 100 items by default, and its pages give each item once', async () => {
    const documentId = unique('D');
    const sent = await Promise.all(
      Array.from({ length: 102 }, (_, eventId) =>
        service.expect(200, 'POST', '/v1/approval-events', { documentId, status: 'Pending', eventId }),
      ),
    );
    const path = `/v1/approval-events?documentId=${documentId}`;
    const first = await service.get(path);
    const last = await service.get(`${path}&limit=2&cursor=${first.next}`);
    expect([first.items.length, last.next]).toEqual([100, null]);
    expect([...first.items, ...last.items].map(({ id }) => id)).toEqual(sent.map(({ id }) => id).sort());
  });

  test('that is read whole is paged too', async () => {
    const all = await service.list('/v1/leave-types');
    const first = await service.get(`/v1/leave-types?limit=${all.length - 1}`);
    expect(await service.get(`/v1/leave-types?limit=3&cursor=${first.next}`)).toEqual({
      items: [all.at(-1)],
      next: null,
    });
  });

  test('refuses a malformed cursor, whichever list it is', async () => {
    const lists = allRoutes(service.app).filter(({ query }) => query?.shape.cursor);
    expect(lists.length).toBeGreaterThan(10);
    for (const { path } of lists)
      for (const cursor of ['nonsense', encodeCursor('\0'), encodeCursor(-1.5), `${encodeCursor(1)}!`])
        await expectInvalid(service.call('GET', `${path.replace(/\{\w+\}/g, 'E1')}?cursor=${cursor}`), 'cursor');
  });
});

describe('Idempotency-Key', () => {
  const keyed = (value: string, key?: string) => ({ key, headers: { 'Idempotency-Key': value } });

  test('gives the first success again, bare or quoted, however the JSON is laid out', async () => {
    const employeeId = await service.employee();
    const key = unique('K');
    const first = await service.submit(employeeId, '2027-03-08', undefined, {}, keyed(key)).expect(201);
    await service.expect(200, 'POST', `/v1/leave-plans/${first.body.id}/cancel`);
    const respelt = JSON.stringify(
      { endDate: '2027-03-08', startDate: '2027-03-08', leaveType: 'Annual', employeeId },
      null,
      2,
    );
    await service
      .call('POST', '/v1/leave-plans', respelt, keyed(`"${key}"`))
      .expect(201, first.text)
      .expect('Location', first.headers.location);
    expect(await service.balance(employeeId)).toMatchObject({ available: 15 });
  });

  test('has one effect when sent concurrently', async () => {
    const employeeId = await service.employee();
    const repeats = [
      () => service.submit(employeeId, '2027-03-08', undefined, {}, keyed(`submit-${employeeId}`)),
      () =>
        service.call(
          'POST',
          `/v1/employees/${employeeId}/permits/2027/adjustments`,
          { days: 1, kind: 'correction', reason: 'Typo' },
          keyed(`adjust-${employeeId}`),
        ),
    ];
    for (const send of repeats) {
      const answers = await Promise.all(Array.from({ length: 8 }, () => send().expect(201)));
      expect(new Set(answers.map(({ text }) => text)).size).toBe(1);
    }
    expect(await service.balance(employeeId)).toMatchObject({ granted: 16, reserved: 1 });
  });

  test("is refused with another body or path, but is nothing to another caller's", async () => {
    const employeeId = await service.employee();
    const key = unique('K');
    const { body } = await service.submit(employeeId, '2027-03-08', undefined, {}, keyed(key)).expect(201);
    await expectProblem(
      service.submit(employeeId, '2027-03-09', undefined, {}, keyed(key)),
      422,
      'idempotency-key-reused',
    );
    await expectProblem(
      service.call('POST', `/v1/leave-plans/${body.id}/cancel`, {}, keyed(key)),
      422,
      'idempotency-key-reused',
    );
    await service.submit(employeeId, '2027-03-09', undefined, {}, keyed(key, await service.key('service'))).expect(201);
    expect(await service.balance(employeeId)).toMatchObject({ reserved: 2 });
  });

  test('remembers neither a refusal nor a preview', async () => {
    const employeeId = await service.employee(0);
    const key = unique('K');
    await service.submit(employeeId, '2027-03-08', undefined, {}, keyed(key)).expect(422);
    await service.expect(404, 'POST', '/v1/leave-plans/7/cancel', {}, keyed(key));
    await preview(LEAVE, keyed(key).headers).expect(200);
    await service.permit(employeeId, '2027', { days: 1, year: 2027 }).expect(200);
    await service.submit(employeeId, '2027-03-08', undefined, {}, keyed(key)).expect(201);
  });

  test("gives a message's first outcome again", async () => {
    const message = { documentId: (await service.plan()).approvalId, status: 'Approved' };
    const options = keyed(unique('K'));
    for (let times = 0; times < 2; times++)
      expect(await service.expect(200, 'POST', '/v1/approval-events', message, options)).toMatchObject({
        outcome: 'applied',
      });
  });

  test.each(['""', 'k'.repeat(256)])('has 1 to 255 characters (%#)', (key) =>
    expectInvalid(preview(LEAVE, keyed(key).headers), 'Idempotency-Key'),
  );
});

describe('overload', () => {
  test('work that fails gives its place back', async () => {
    const shed = loadShedder();
    await Promise.allSettled(
      Array.from({ length: MAX_IN_FLIGHT }, () => shed(() => Promise.reject(new Error('failed')))),
    );
    expect(await shed(() => 'served')).toBe('served');
  });

  test('is shed with 503 while the work lasts, even if its callers have hung up, and no longer', async () => {
    let endStall;
    const scrape = jest
      .spyOn(service.app.metrics, 'scrape')
      .mockReturnValue(new Promise((resolve) => (endStall = resolve)));
    const callers = connect(Number(new URL(service.url).port), '127.0.0.1').resume();
    callers.write(
      `GET /metrics HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer ${ADMIN_KEY}\r\n\r\n`.repeat(MAX_IN_FLIGHT),
    );
    await eventually(() => expect(scrape).toHaveBeenCalledTimes(MAX_IN_FLIGHT));
    callers.destroy();

    await expectProblem(service.call('GET', '/v1/me').expect('Retry-After', /^\d+$/), 503, 'unavailable');
    await service.get('/healthz');
    endStall('');
    scrape.mockRestore();
    await service.get('/v1/me');
  });
});

test('an answer carries a request id, which a caller may choose', async () => {
  const withId = (id) => service.call('GET', '/v1/me', undefined, { headers: { 'X-Request-Id': id } });
  await withId('trace-1').expect('X-Request-Id', 'trace-1').expect('Cache-Control', 'no-store');
  await withId('not "plain"').expect('X-Request-Id', /^[\da-f-]{36}$/);
  expect(service.logs).toContainEqual(expect.objectContaining({ requestId: 'trace-1', route: '/v1/me', status: 200 }));
});

test('the server makes requests and responses with the prototypes that Express would give them', async () => {
  const app = express().get('/', (request, response) => response.json(request.query));
  const prototypes = [];
  const server = serverFor(app).prependListener('request', (...pair) =>
    prototypes.push(...pair.map(Object.getPrototypeOf)),
  );
  await supertest(server).get('/?a=1').expect(200, { a: '1' });
  expect(prototypes[0]).toBe(app.request);
  expect(prototypes[1]).toBe(app.response);
});
