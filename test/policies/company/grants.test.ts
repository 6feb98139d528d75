// Policy grants among other permits, and through an employee's life.
import { markDue } from '../../../src/people/due.js';
import { expectRefusal, THREE_DAY_WEEK } from '../../kinds/leave/support.js';
import { giving, monthly, usePolicies, yearly } from './support.js';

const service = usePolicies();
afterEach(() => service.settle());

const daysOf = async (member) => {
  await service.derive();
  return (await service.permitsOf(member)).map(({ days }) => days);
};
const firstDaysOf = async (member, count) => (await daysOf(member)).slice(0, count);
const post = (path, body) => service.expect(200, 'POST', path, body);

describe('a cap', () => {
  test('counts a statutory grant that is derived with it', async () => {
    const { name } = await service.policy({ leaveType: 'Annual', ...yearly(0, { steps: giving(5, { cap: 20 }) }) });
    const from = '2027-01-01';
    const accrual = { accrual: 'kr-fiscal-year', accrualFrom: from };
    const employeeId = await service.hire({ hiredOn: '2020-01-01', ...accrual, policies: [{ name, from }] });
    expect(await service.granted(employeeId)).toEqual({ 'accrued-2027-01-01': 18, [`policy-${name}-2027-01-01`]: 2 });
  });

  test("counts another policy's grants, also those of the same day", async () => {
    const member = await service.member('2027-09-01', monthly(1, 3));
    const other = await service.policy({ leaveType: member.leaveType, ...monthly(0.75, 10) });
    await service.join(member.employeeId, other.name, { from: '2027-09-01' }).expect(200);
    const closings = { '2027-09-01': 1.75, '2027-10-01': 3, '2027-11-01': 3.75 };
    expect(await service.closings(member, Object.keys(closings))).toEqual(closings);
  });

  test('counts an adjustment from the day after it is posted, and a permit until it lapses', async () => {
    const member = await service.member('2026-10-01', monthly(1, 2));
    const { employeeId, name, leaveType } = member;
    await service.adjust(employeeId, `policy-${name}-2026-10-01`, -0.5, 'payout').expect(201);
    expect(await firstDaysOf(member, 5)).toEqual([1, 1, 0, 0.5, 0]);
    await service.permit(employeeId, 'Extra', { leaveType, days: 1, validFrom: '2026-11-01', validTo: '2027-01-31' });
    expect(await firstDaysOf(member, 6)).toEqual([1, 0, 0, 0.5, 1, 0]);
  });

  test('counts carried days from their first day', async () => {
    const member = await service.member('2026-01-01', yearly(0, { steps: giving(10, { cap: 12 }) }));
    const span = { endedFrom: '2026-12-31', endedTo: '2026-12-31' };
    await post('/v1/carry-overs', { leaveType: member.leaveType, ...span, maxDays: 5, months: 3 });
    expect(await daysOf(member)).toEqual([10, 7]);
  });

  test('counts approved leave only, and an advance too', async () => {
    const member = await service.member('2027-01-01', monthly(2, 1));
    const { employeeId, leaveType } = member;
    await service.expect(200, 'PUT', `/v1/leave-types/${leaveType}`, { advanceDays: 5 });
    await service.permit(employeeId, 'Later', { leaveType, days: 5, validFrom: '2027-06-01', validTo: '2027-06-30' });
    await service.submit(employeeId, '2027-01-04', '2027-01-06', { leaveType, approvalId: 'advance' }).expect(201);
    expect(await firstDaysOf(member, 4)).toEqual([1, 0, 0, 0]);
    await service.decide('advance', 'Approved');
    expect(await firstDaysOf(member, 4)).toEqual([1, 2, 1, 0]);
  });

  test('may leave an overdraft, which no PUT of the grant can mend', async () => {
    const member = await service.member('2027-01-01', monthly(1, 1));
    const { employeeId, name, leaveType } = member;
    await service.approved(employeeId, '2027-02-02', '2027-02-02', { leaveType });
    await service.derive();
    await service.approved(employeeId, '2027-03-02', '2027-03-02', { leaveType });
    await service.permit(employeeId, 'Extra', { leaveType, days: 1, validFrom: '2027-03-01', validTo: '2027-03-01' });
    expect(await firstDaysOf(member, 4)).toEqual([1, 0, 0, 1]);
    expect(await service.overdraftOf(employeeId)).toMatchObject({ days: 1, since: '2027-03-02' });
    await expectRefusal(service.permit(employeeId, `policy-${name}-2027-03-01`, { days: 1, year: 2027 }), 400, {
      errors: [{ code: 'reserved-name' }],
    });
  });
});

test('grants follow the hire date, the schedule and the last working day before the change answers', async () => {
  const member = await service.member(
    '2026-01-01',
    yearly(24, { joining: 'full-months', leaving: 'full-months', byWorkingDays: true }),
  );
  const after = async (fields) => {
    await service.update(member.employeeId, fields).expect(200);
    return service.grants(member);
  };
  expect(await after({ hiredOn: '2026-07-01' })).toEqual(['2026-07-01 2026-12-31 12', '2027-01-01 2027-12-31 24']);
  expect(await after({ workWeek: THREE_DAY_WEEK })).toEqual(['2026-07-01 2026-12-31 12', '2027-01-01 2027-12-31 14.4']);
  expect(await after({ lastWorkingDay: '2026-09-30' })).toEqual(['2026-07-01 2026-12-31 6']);
});

test('a rehire starts again, and the earlier grants stay with their employment', async () => {
  const steps = [...giving(12, { cap: 30 }), { afterMonths: 12, days: 24, cap: 30 }];
  const member = await service.member('2025-01-01', yearly(0, { steps, joining: 'full-months', validMonths: null }));
  const { employeeId, leaveType } = member;
  await service.update(employeeId, { lastWorkingDay: '2026-03-31' }).expect(200);
  await post(`/v1/employees/${employeeId}/rehire`, { hiredOn: '2026-09-01' });
  expect((await service.permitsOf(member)).map(({ validFrom, days, endedOn }) => [validFrom, days, endedOn])).toEqual([
    ['2025-01-01', 12, '2026-03-31'],
    ['2026-01-01', 18, '2026-03-31'],
    ['2026-09-01', 4, null],
    ['2027-01-01', 12, null],
  ]);
  await expectRefusal(service.submit(employeeId, '2026-09-07', '2026-09-11', { leaveType }), 422, { available: 4 });
});

test('the daily run makes a grant a year ahead, however long it has waited, and a run makes later ones', async () => {
  const member = await service.member('2026-06-01', { steps: [{ afterMonths: 60, days: 5 }] });
  const grantsOn = async (today) => {
    service.setToday(today);
    await service.runLoop('accrual');
    return service.grants(member);
  };
  for (const today of ['2027-12-01', '2029-06-01', '2030-05-31']) expect(await grantsOn(today)).toEqual([]);
  expect(await grantsOn('2030-06-01')).toEqual(['2031-06-01 2032-05-31 5']);
  // The clock was wrong.
  expect(await grantsOn('2026-12-01')).toEqual([]);
  await post('/v1/accruals/run', { through: '2031-06-01' });
  expect(await daysOf(member)).toEqual([5]);
});

test('deriving again writes nothing', async () => {
  const { employeeId } = await service.member('2026-01-01', monthly(1, 5));
  await service.derive();
  const { database } = service.app;
  const versions = () => database.sql.rows`
    SELECT xmin::text FROM permits WHERE "employeeId" = ${employeeId}
    UNION ALL SELECT xmin::text FROM accrual_states WHERE "employeeId" = ${employeeId} ORDER BY 1`;
  const before = await versions();
  await database.transaction((tx) => markDue(tx, [employeeId], service.now.toISOString()));
  await service.derive();
  expect(await versions()).toEqual(before);
});

test('the audit finds a grant that differs', async () => {
  const { employeeId, name } = await service.member('2027-01-01', yearly(10));
  await service.derive();
  const lapseOn = (date) => service.app.database.sql.run`
    UPDATE permits SET "validTo" = ${date}::date WHERE "employeeId" = ${employeeId}`;
  await lapseOn('2027-06-30');
  expect((await service.get('/v1/audit')).problems).toEqual([expect.stringContaining(`policy-${name}-2027-01-01`)]);
  await lapseOn('2027-12-31');
});

test('year-end pays out nothing that is still to be earned, and carries nothing that never lapses', async () => {
  const coming = await service.member('2027-01-01', yearly(10));
  const lasting = await service.member('2026-01-01', yearly(10, { validMonths: null }));
  const span = { endedFrom: '2026-01-01', endedTo: '2999-12-31' };
  const payout = await post('/v1/year-end', { ...span, leaveType: coming.leaveType, action: 'payout' });
  expect(payout.items).toMatchObject([{ problem: { why: 'not-earned' } }]);
  expect(
    (await post('/v1/carry-overs', { ...span, leaveType: lasting.leaveType, maxDays: 5, months: 3 })).items,
  ).toEqual([]);
});

test('a leaver is owed what falls due by their last day, and an early settlement makes no room under the cap', async () => {
  const member = await service.member('2026-01-01', monthly(1, 26), { lastWorkingDay: '2028-06-30' });
  const { employeeId, leaveType } = member;
  const owed = async () => (await service.get(`/v1/employees/${employeeId}/entitlement?leaveType=${leaveType}`)).owed;
  expect(await owed()).toBe(26);
  await post(`/v1/employees/${employeeId}/settlement`, { leaveType, owed: 26 });
  await service.derive();
  expect(await owed()).toBe(0);
});
