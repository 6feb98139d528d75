import { ROLES } from '../../../src/http/auth/caller.js';
import { EXAMPLES } from '../../../src/http/documents/examples.js';
import { useService } from '../../support/service.js';
import { DescribedApi } from './described-api.js';
import { tour } from './tour.js';

// No background work is started, so the approval service is never called.
const service = useService({ APPROVAL_SERVICE_URL: 'http://approval.invalid' });
const api = new DescribedApi(service);
beforeAll(() => api.load());

const names = () => Object.keys(api.operations);
const values = { employeeId: 'E1001', name: '2027', id: 'none', region: 'KR', date: '2027-07-01' };

test('the document holds exactly the routes that Express serves', () => {
  const served = service.app.http.router.stack.flatMap(({ route }) =>
    Object.keys(route?.methods ?? {}).map((method) => `${method} ${route.path.replace(/:(\w+)/g, '{$1}')}`),
  );
  expect(served).toContain('post /v1/leave-plans');
  expect(names().sort()).toEqual(served.sort());
  expect(new Set(Object.values(api.operations).map(({ operationId }) => operationId)).size).toBe(served.length);
});

test('the examples succeed in their order', async () => {
  for (const name in EXAMPLES) await api.ok(name, values);
  expect(await service.balance('E1001')).toMatchObject({ granted: 16, used: 2 });
});

test('every operation succeeds with an answer that matches', async () => {
  await tour(api, service);
  // A new route fails here until a tour calls it.
  expect(names().filter((name) => !api.succeeded.has(name))).toEqual([]);
}, 180_000);

test('a required field cannot be left out or null, and every other one can be null', async () => {
  for (const name of Object.keys(EXAMPLES).filter((name) => name !== 'post /v1/approval-events')) {
    const { properties, required = [] } = api.operations[name].requestBody.content['application/json'].schema;
    const isRefused = async (change) =>
      (await api.call(name, values, { ...api.example(name), ...change })).status === 400;
    for (const field of required)
      expect([name, field, await isRefused({ [field]: undefined }), await isRefused({ [field]: null })]).toEqual([
        name,
        field,
        true,
        true,
      ]);
    const nulls = Object.keys(properties).filter((field) => !(field in api.example(name)));
    expect([name, await isRefused(Object.fromEntries(nulls.map((field) => [field, null])))]).toEqual([name, false]);
  }
});

test('each operation admits exactly the roles that it names', async () => {
  const options = (key) => ({ key, headers: { 'Content-Type': 'text/x-unread' } });
  for (const role of [null, ...ROLES.filter((role) => role !== 'admin')]) {
    const key = role && (await service.key(role, role === 'employee' ? 'E1001' : undefined));
    for (const name of names()) {
      const { 'x-roles': roles, security, requestBody } = api.operations[name];
      const { status } = await api.call(name, values, requestBody && Buffer.from('?'), options(key));
      const expected = security?.length === 0 || roles.includes(role) ? 'admitted' : role ? 403 : 401;
      expect([name, role, [401, 403].includes(status) ? status : 'admitted']).toEqual([name, role, expected]);
    }
  }
});

const leave = { employeeId: 'E1001', leaveType: 'Annual', startDate: '2027-06-07', endDate: '2027-06-08' };
const PERMIT = '/v1/employees/{employeeId}/permits/{name}';

test.each([
  ['overlap', 'post /v1/leave-plans', { ...leave, startDate: '2027-03-08', endDate: '2027-03-08' }],
  ['approval-id-taken', 'post /v1/leave-plans', { ...leave, approvalId: 'DOC-2027-0042' }],
  ['insufficient-balance', 'post /v1/leave-plans', { ...leave, endDate: '2027-07-30' }],
  ['leave-days-mismatch', 'post /v1/leave-plans/preview', { ...leave, leaveDays: 1 }],
  ['no-working-days', 'post /v1/leave-plans', { ...leave, startDate: '2027-06-05', endDate: '2027-06-05' }],
  ['unknown-employee', 'post /v1/leave-plans', { ...leave, employeeId: 'nobody' }],
  ['unknown-leave-type', `put ${PERMIT}`, { days: 1, year: 2027, leaveType: 'None' }],
  ['not-employed', 'put /v1/employees/{employeeId}', { lastWorkingDay: '2027-01-31' }],
  ['permit-in-use', `put ${PERMIT}`, { days: 15, year: 2026 }],
  ['wrong-status', 'put /v1/leave-types/{name}', { needsBalance: false, counts: 'calendar-days' }, { name: 'Annual' }],
  ['calendar-not-covered', 'get /v1/holidays', undefined, { year: 2999 }],
  [
    'weekly-limit',
    'post /v1/overtime-plans',
    { employeeId: 'E1001', date: '2027-06-05', startTime: '06:00', endTime: '22:00' },
  ],
  ['invalid-file', 'post /v1/imports/permits', Buffer.from('employeeId,year,days\nE1001,2027,many')],
  ['too-large', 'post /v1/leave-plans', { ...leave, reason: 'x'.repeat(300_000) }],
])('the problem %s is described for %s', async (code, name, body, more = undefined) => {
  expect((await api.call(name, { ...values, ...more }, body)).body.code).toBe(code);
});

test('Idempotency-Key is required where the document says so, and refuses a reuse', async () => {
  const name = `post ${PERMIT}/adjustments`;
  const codeOf = async (days, headers) =>
    (await api.call(name, values, { ...api.example(name), days }, { headers })).body.code;
  expect(await codeOf(1, {})).toBe('invalid-request');
  expect(await codeOf(1, { 'Idempotency-Key': 'one' })).toBeUndefined();
  expect(await codeOf(2, { 'Idempotency-Key': 'one' })).toBe('idempotency-key-reused');
});
