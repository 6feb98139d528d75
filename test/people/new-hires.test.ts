import { imported, lines } from '../files/support.js';
import { expectRefusal, useLeave } from '../kinds/leave/support.js';
import { unique } from '../support/machine.js';

const service = useLeave();
const DEFAULTS = { from: '2026-01-01', accrual: 'kr-hire-date' };
const ACCRUING = { accrual: 'kr-hire-date', accrualFrom: '2026-03-02' };
const NOT_ACCRUING = { accrual: null, accrualFrom: null };
const hiredOn = '2026-03-02';

const setDefaults = (body, region = 'KR') => service.call('PUT', `/v1/new-hires/${region}`, body);
const read = (employeeId) => service.get(`/v1/employees/${employeeId}`);
const added = async (fields) => read(await service.hire(fields));

afterEach(async () => {
  await service.expectSoundBooks();
  for (const { region } of await service.list('/v1/new-hires'))
    await service.expect(204, 'DELETE', `/v1/new-hires/${region}`);
});

test("a region's defaults are set, replaced and removed, and each change is logged once", async () => {
  await setDefaults(DEFAULTS, 'de-by').expect(201);
  await setDefaults(DEFAULTS, 'DE-BY').expect(200);
  await setDefaults({ from: '2026-01-01' }, 'DE-BY').expect(200);
  expect(await service.get('/v1/new-hires/DE-BY')).toMatchObject({ region: 'DE-BY', accrual: null });
  await service.expect(204, 'DELETE', '/v1/new-hires/DE-BY');
  for (const method of ['GET', 'DELETE']) await service.expect(404, method, '/v1/new-hires/DE-BY');

  expect(await service.list('/v1/edits?record=new-hires')).toMatchObject([
    { action: 'added', key: 'DE-BY', fields: { from: { from: null, to: '2026-01-01' } } },
    { action: 'changed', fields: { accrual: { from: 'kr-hire-date', to: null } } },
    { action: 'removed' },
  ]);
  await expectRefusal(setDefaults({ accrual: 'kr-hire-date' }), 400, { errors: [{ path: 'from' }] });
  await expectRefusal(setDefaults(DEFAULTS, 'Atlantis'), 400, { errors: [{ path: 'region' }] });
});

test('they are for those who are added later, in that region, with a hire date of `from` or after', async () => {
  const earlier = await service.hire({ hiredOn });
  await setDefaults(DEFAULTS).expect(201);

  const recruit = await added({ hiredOn });
  expect(recruit).toMatchObject(ACCRUING);
  expect(await service.balance(recruit.employeeId, '2026-06-02')).toMatchObject({ granted: 3 });
  expect(await service.list(`/v1/edits?employeeId=${recruit.employeeId}`)).toMatchObject([
    { action: 'added', fields: { accrual: { to: 'kr-hire-date' } } },
  ]);
  expect(await added({ hiredOn: '2026-01-01' })).toMatchObject({ accrualFrom: '2026-01-01' });

  expect(await added({ hiredOn: '2025-12-31' })).toMatchObject(NOT_ACCRUING);
  expect(await added({ hiredOn, region: 'US' })).toMatchObject(NOT_ACCRUING);
  expect((await service.update(earlier, { hiredOn: '2026-03-03' })).body).toMatchObject(NOT_ACCRUING);
});

test.each([
  [{ accrual: null }, NOT_ACCRUING],
  [{ accrualFrom: null }, NOT_ACCRUING],
  [{ accrual: 'kr-fiscal-year' }, { ...ACCRUING, accrual: 'kr-fiscal-year' }],
  [{ accrualFrom: '2027-01-01' }, { ...ACCRUING, accrualFrom: '2027-01-01' }],
])('a request with %j wins, also when it is repeated', async (own, expected) => {
  await setDefaults(DEFAULTS).expect(201);
  const { employeeId } = await added({ hiredOn, ...own });
  expect((await service.update(employeeId, { hiredOn, ...own })).body).toMatchObject(expected);
});

test('a leave year from March is given too, unless the request has its own', async () => {
  await setDefaults({ from: '2025-01-01', accrual: 'kr-fiscal-year', leaveYearStart: '03-01' }).expect(201);
  const recruit = await service.hire({ hiredOn: '2025-09-01' });
  expect(await service.balance(recruit, '2027-02-28')).toMatchObject({ granted: 7.44 });
  for (const leaveYearStart of ['04-01', null])
    expect(await added({ hiredOn, leaveYearStart })).toMatchObject({ leaveYearStart });
});

test('someone who was granted their days by hand gets none on top when their hire date is filled in', async () => {
  const employeeId = unique('E');
  await service.permit(employeeId, '2026', { days: 11, year: 2026 }).expect(201);
  await setDefaults(DEFAULTS).expect(201);
  expect((await service.update(employeeId, { hiredOn })).body).toMatchObject(NOT_ACCRUING);
});

test('in a file, an empty cell takes the default and (clear) refuses it, and a dry run shows the days', async () => {
  await setDefaults(DEFAULTS).expect(201);
  const file = lines('employeeId,hiredOn,accrual', `F1,${hiredOn},`, `F2,${hiredOn},(clear)`);
  const { balances } = await imported(service, 'employees?dryRun=true', file);
  expect(balances).toMatchObject([{ employeeId: 'F1', leaveType: 'Annual', before: 0 }]);

  expect(await imported(service, 'employees', file)).toMatchObject({ created: 2 });
  expect(await imported(service, 'employees', file)).toMatchObject({ unchanged: 2 });
  expect([await read('F1'), await read('F2')]).toMatchObject([ACCRUING, NOT_ACCRUING]);
});

describe('with a policy', () => {
  async function addPolicy() {
    const name = unique('P');
    await service.expect(201, 'PUT', `/v1/policies/${name}`, {
      leaveType: 'Annual',
      steps: [{ afterMonths: 0, days: 4 }],
    });
    return name;
  }

  test('a new hire joins it on their hire date, unless their request has its own list', async () => {
    const name = await addPolicy();
    await setDefaults({ from: '2026-01-01', policies: [name, name] }).expect(201);
    const { employeeId, policies } = await added({ hiredOn });
    expect(policies).toEqual([{ name, from: hiredOn, to: null }]);
    expect(await service.balance(employeeId, hiredOn)).toMatchObject({ granted: 4 });
    const { balances } = await imported(service, 'employees', lines('employeeId,hiredOn', `F3,${hiredOn}`));
    expect(balances).toMatchObject([{ employeeId: 'F3', before: 0 }]);

    const own = [{ name: await addPolicy(), from: '2027-01-01', to: null }];
    for (const given of [own, [], null])
      expect((await added({ hiredOn, policies: given })).policies).toEqual(given ?? []);
  });

  test('it must exist, and cannot be deleted while it is named, also when both are asked at once', async () => {
    await expectRefusal(setDefaults({ ...DEFAULTS, policies: ['Nope'] }), 422, { code: 'unknown-policy' });
    for (let round = 0; round < 5; round++) {
      const name = await addPolicy();
      const remove = () => service.call('DELETE', `/v1/policies/${name}`);
      const [named, removed] = await Promise.all([setDefaults({ ...DEFAULTS, policies: [name] }), remove()]);
      expect(named.ok).toBe(!removed.ok);
    }
    const kept = await addPolicy();
    await setDefaults({ ...DEFAULTS, policies: [kept] }, 'US').expect(201);
    await expectRefusal(service.call('DELETE', `/v1/policies/${kept}`), 409, {
      why: 'policy-for-new-hires',
      region: 'US',
    });
  });
});
