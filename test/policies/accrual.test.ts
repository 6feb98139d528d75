import { expectRefusal, THREE_DAY_WEEK, useLeave } from '../kinds/leave/support.js';

const service = useLeave();
afterEach(() => service.expectSoundBooks());

const FISCAL = { hiredOn: '2024-01-01', accrual: 'kr-fiscal-year', accrualFrom: '2025-01-01' };
const yearly = async (employeeId) => Object.values(await service.granted(employeeId));
const entitlement = (employeeId) => service.get(`/v1/employees/${employeeId}/entitlement`);

test('permits run from accrualFrom to a year ahead, and the daily job adds the next', async () => {
  const employeeId = await service.hire({ ...FISCAL, accrualFrom: '2025-01-02' });
  expect(await service.granted(employeeId)).toEqual({ 'accrued-2026-01-01': 15, 'accrued-2027-01-01': 16 });
  service.setToday('2027-01-01');
  await service.runLoop('accrual');
  expect(await service.granted(employeeId)).toMatchObject({ 'accrued-2028-01-01': 16 });
});

test('a run reaches further, a repeat grants nothing, and a later change keeps what it reached', async () => {
  const employeeId = await service.hire(FISCAL);
  const run = () => service.expect(200, 'POST', '/v1/accruals/run', { through: '2029-01-01' });
  await run();
  expect(await run()).toEqual({ created: 0, updated: 0, refused: [] });
  await service.update(employeeId, { team: 'Platform' });
  expect(await yearly(employeeId)).toEqual([15, 15, 16, 16, 17]);
});

test('a corrected hire date changes the grant, keeps its adjustments and empties what is no longer due', async () => {
  const employeeId = await service.hire({ ...FISCAL, hiredOn: '2026-07-01' });
  await service.adjust(employeeId, 'accrued-2027-01-01', -2, 'payout').expect(201);
  expect(await service.granted(employeeId)).toMatchObject({ 'accrued-2027-01-01': 5.56, 'monthly-2027-06-01': 1 });
  await service.update(employeeId, { hiredOn: '2026-03-01' }).expect(200);
  expect(await service.granted(employeeId)).toMatchObject({ 'accrued-2027-01-01': 10.58, 'monthly-2027-06-01': 0 });
});

test('a statutory permit cannot be granted by hand, and an accrual needs its dates', async () => {
  await service.permit(await service.hire(), 'accrued-2027-01-01', { days: 20, year: 2027 }).expect(400);
  for (const field of ['hiredOn', 'accrualFrom']) {
    const answer = service.update(await service.hire(FISCAL), { [field]: null });
    await expectRefusal(answer, 400, { errors: [{ path: field }] });
  }
});

test('a clock that was years ahead leaves no permits behind, unless leave was booked on them', async () => {
  const idle = await service.hire(FISCAL);
  const eager = await service.hire(FISCAL);
  service.setToday('2031-06-01');
  await service.runLoop('accrual');
  expect(await yearly(idle)).toHaveLength(8);
  await service.approved(eager, '2030-04-01');
  service.setToday('2026-12-01');
  await service.runLoop('accrual');
  expect(await yearly(idle)).toEqual([15, 15, 16]);
  expect(await service.granted(eager)).toMatchObject({ 'accrued-2030-01-01': 17 });
  service.setToday('2027-01-01');
  await service.runLoop('accrual');
  expect(await yearly(idle)).toEqual([15, 15, 16, 16]);
});

test('the daily job reads nobody until their next grant comes within a year', async () => {
  const employeeId = await service.hire(FISCAL);
  await service.runLoop('follow-ups');
  const { accrualState } = service.app.database.sql.prisma;
  const derivedOn = async () => (await accrualState.findUnique({ where: { employeeId } })).derivedOn.toISOString();
  for (const [today, expected] of [
    ['2026-12-31', '2026-12-01'],
    ['2027-01-01', '2027-01-01'],
  ]) {
    service.setToday(today);
    await service.runLoop('accrual');
    expect(await derivedOn()).toContain(expected);
  }
});

test('clearing the accrual keeps what is due, also when it is switched on again later', async () => {
  const employeeId = await service.hire(FISCAL);
  await service.update(employeeId, { accrual: null }).expect(200);
  expect(await yearly(employeeId)).toEqual([15, 15, 0]);
  service.setToday('2027-06-01');
  await service.update(employeeId, { accrual: 'kr-fiscal-year', accrualFrom: '2027-06-01' }).expect(200);
  expect(await yearly(employeeId)).toEqual([15, 15, 0, 16]);
});

describe('a grant still follows attendance', () => {
  const NAME = 'accrued-2026-01-01';
  const hire = () => service.hire({ ...FISCAL, hiredOn: '2021-01-01', accrualFrom: '2026-01-01' });
  const awayIn2025 = (employeeId) => service.approved(employeeId, '2025-01-01', '2025-12-31', { leaveType: 'Unpaid' });
  async function grantOf(employeeId) {
    await service.runLoop('follow-ups');
    return (await service.granted(employeeId))[NAME];
  }

  test('after the accrual is cleared', async () => {
    const employeeId = await hire();
    const plan = await awayIn2025(employeeId);
    expect(await grantOf(employeeId)).toBe(0);
    await service.update(employeeId, { accrual: null }).expect(200);
    await service.cancel(plan);
    await grantOf(employeeId);
    expect(await yearly(employeeId)).toEqual([17, 0]);
  });

  test('after a rehire', async () => {
    const employeeId = await hire();
    await service.update(employeeId, { lastWorkingDay: '2026-03-31' }).expect(200);
    await service.expect(200, 'POST', `/v1/employees/${employeeId}/rehire`, { hiredOn: '2026-09-01' });
    const plan = await awayIn2025(employeeId);
    expect(await grantOf(employeeId)).toBe(0);
    expect(await service.get(`/v1/employees/${employeeId}/entitlement?on=2026-03-31`)).toMatchObject({ owed: 0 });
    await service.cancel(plan);
    expect(await grantOf(employeeId)).toBe(17);
  });
});

test('moving accrualFrom past booked leave is refused, naming the plan', async () => {
  const employeeId = await service.hire(FISCAL);
  const plan = await service.approved(employeeId, '2026-11-02');
  const answer = service.update(employeeId, { accrualFrom: '2026-06-01' });
  await expectRefusal(answer, 409, { code: 'permit-in-use', why: 'booked', planIds: [plan.id] });
});

describe('a change of work week', () => {
  test('from the start resizes every grant', async () => {
    const employeeId = await service.hire(FISCAL);
    await service.update(employeeId, { workWeek: THREE_DAY_WEEK, workWeekSince: '2024-01-01' }).expect(200);
    expect(await yearly(employeeId)).toEqual([9, 9, 9.625]);
  });

  test('from today leaves what was earned alone, in the permits and in the settlement', async () => {
    const employeeId = await service.hire(FISCAL);
    await service.approved(employeeId, '2025-07-07', '2025-07-25');
    await service.update(employeeId, { workWeek: THREE_DAY_WEEK }).expect(200);
    expect(await yearly(employeeId)).toEqual([15, 15, 15.5]);
    expect(await entitlement(employeeId)).toMatchObject({ hireDateBasis: 41, used: 15, owed: 15 });
  });

  test('to full time grants nothing for the years under 15 hours', async () => {
    const employeeId = await service.hire({ ...FISCAL, workWeek: { sat: ['09:00-17:00'] } });
    await service.update(employeeId, { workWeek: null, workWeekSince: '2026-07-01' }).expect(200);
    expect(await service.granted(employeeId)).toEqual({ 'accrued-2027-01-01': 8.125 });
  });
});

describe('a grant that the earlier rules sized', () => {
  const NAME = 'accrued-2026-01-01';
  const differences = async (id) =>
    (await service.list('/v1/accruals/kept')).filter(({ employeeId }) => employeeId === id);
  async function absentIn2025() {
    const employeeId = await service.hire(FISCAL);
    await service.app.database.sql
      .run`UPDATE permits SET kept = true, basis = NULL WHERE "employeeId" = ${employeeId} AND name = ${NAME}`;
    await service.approved(employeeId, '2025-03-01', '2025-05-31', { leaveType: 'Absent' });
    await service.runLoop('follow-ups');
    return employeeId;
  }

  test.each([
    [false, 7],
    [true, 9],
  ])(
    'stays until HR takes the new size; with undoCorrections %s it then grants %d',
    async (undoCorrections, granted) => {
      const employeeId = await absentIn2025();
      await service.adjust(employeeId, NAME, -2).expect(201);
      await service.expect(200, 'POST', '/v1/accruals/run', {});
      expect(await differences(employeeId)).toMatchObject([{ name: NAME, days: 15, corrected: -2, newDays: 9 }]);
      const path = `/v1/employees/${employeeId}/permits/${NAME}/recalculate`;
      expect(await service.expect(200, 'POST', path, { undoCorrections })).toMatchObject({
        days: 9,
        granted,
        kept: false,
      });
      expect(await differences(employeeId)).toEqual([]);
    },
  );

  test('follows a corrected hire date', async () => {
    const employeeId = await absentIn2025();
    await service.update(employeeId, { hiredOn: '2020-01-01' }).expect(200);
    expect(await service.granted(employeeId)).toMatchObject({ [NAME]: 9 });
  });
});
