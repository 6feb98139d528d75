// Memberships and policy grants in imports and exports.
import { download, imported, lines, refused, saying } from '../../files/support.js';
import { expectRefusal } from '../../kinds/leave/support.js';
import { giving, monthly, usePolicies, yearly } from './support.js';

const source = usePolicies();
const copy = usePolicies();

const POLICIES = {
  'Yearly 2026': { leaveType: 'Annual', ...yearly(10, { validMonths: 15 }) },
  Summer: { leaveType: 'Annual', anchor: '2020-07-01', validMonths: 2, steps: giving(3) },
  Capped: { leaveType: 'PTO', ...monthly(1, 2) },
};

beforeAll(async () => {
  for (const service of [source, copy]) {
    await service.expect(201, 'PUT', '/v1/leave-types/PTO', {
      needsBalance: true,
      limits: [{ days: 3, per: 'month' }],
    });
    for (const [name, policy] of Object.entries(POLICIES)) await service.putPolicy(name, policy).expect(201);
  }
});

const policiesOf = async (employeeId) => (await source.get(`/v1/employees/${employeeId}`)).policies;

test('a row sets the policies that it names, and leaves the others', async () => {
  const file = (cell) => lines('사번,입사일,부여 정책', `A,2026-01-01,${cell}`);
  const { balances } = await imported(source, 'employees', file('Yearly 2026 2026.1.1 ~ 2026-12-31'));
  expect(balances).toMatchObject([{ after: 10 }]);
  await imported(source, 'employees', file('Summer 20270101'));
  expect(await policiesOf('A')).toEqual([
    { name: 'Summer', from: '2027-01-01', to: null },
    { name: 'Yearly 2026', from: '2026-01-01', to: '2026-12-31' },
  ]);
  expect(await refused(source, 'employees', file('Summer'))).toEqual([[2, '부여 정책', saying('its first day')]]);
  expect(await refused(source, 'employees', file('Winter 2027-01-01'))).toEqual([[2, '부여 정책', saying('Winter')]]);
  await imported(source, 'employees', file('(지움)'));
  expect(await source.granted('A')).toEqual({});
});

test('an unnamed permit and a yearly grant of the same year refuse each other', async () => {
  const employeeId = await source.hire({ hiredOn: '2020-01-01' });
  const file = (year) => lines('employeeId,year,days', `${employeeId},${year},15`);
  await imported(source, 'permits', file(2026));
  await expectRefusal(source.join(employeeId, 'Yearly 2026', { from: '2026-01-01' }), 409, { why: 'same-period' });
  const bulk = await source.expect(200, 'POST', '/v1/policies/Yearly 2026/members', {
    from: 'hiredOn',
    employeeIds: [employeeId],
  });
  expect(bulk.items).toMatchObject([{ problem: { why: 'same-period' } }]);
  expect(await policiesOf(employeeId)).toEqual([]);

  await source.join(employeeId, 'Summer', { from: '2026-01-01' }).expect(200);
  await source.join(employeeId, 'Yearly 2026', { from: '2027-01-01', to: '2029-12-31' }).expect(200);
  for (const year of [2027, 2029])
    expect(await refused(source, 'permits', file(year))).toEqual([[2, 'days', saying('accrualFrom')]]);
  await imported(source, 'permits', file(2030));
});

test('leave under a cap is checked against the grants that it makes room for', async () => {
  const employeeId = await source.hire({ hiredOn: '2026-01-01', policies: [{ name: 'Capped', from: '2026-01-01' }] });
  const file = (...periods) =>
    lines(
      'employeeId,leaveType,startDate,endDate,status',
      ...periods.map((dates) => `${employeeId},PTO,${dates},Approved`),
    );
  const [april, june, july] = ['2026-04-06,2026-04-07', '2026-06-08,2026-06-09', '2026-07-06,2026-07-07'];
  expect(await refused(source, 'leave-plans', file(april, june, july))).toEqual([
    [4, 'startDate', saying('1 days more')],
  ]);
  expect(await refused(source, 'leave-plans', file('2026-04-06,2026-04-09'))).toEqual([
    [2, 'endDate', saying('limited')],
  ]);
  expect(await imported(source, 'leave-plans', file(april, june))).toMatchObject({ created: 2 });
  await source.adjust(employeeId, 'policy-Capped-2026-07-01', -1, 'payout').expect(201);
});

test('the exports import again, with no grant lost or doubled', async () => {
  const policies = Object.keys(POLICIES).map((name) => ({ name, from: '2025-01-01' }));
  const employeeId = await source.hire({ hiredOn: '2025-01-01', policies });
  await source.adjust(employeeId, 'policy-Summer-2027-07-01', 1).expect(201);
  await source.update(employeeId, { lastWorkingDay: '2026-03-31' }).expect(200);
  await source.expect(200, 'POST', `/v1/employees/${employeeId}/rehire`, { hiredOn: '2026-09-01' });
  await source.settle();

  const tables = ['employees', 'permits', 'leave-plans'];
  for (const table of tables) {
    const file = await download(source, `${table}.csv`);
    expect(await imported(source, table, file)).toMatchObject({ created: 0, updated: 0 });
    await imported(copy, table, file);
    await copy.derive();
  }
  for (const table of ['employees', 'permits'])
    expect(String(await download(copy, `${table}.csv`))).toBe(String(await download(source, `${table}.csv`)));
  await copy.settle();
  expect(await copy.list('/v1/overdrafts')).toEqual([]);
});
