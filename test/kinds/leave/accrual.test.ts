import { expectRefusal, THREE_DAY_WEEK, useLeave } from './support.js';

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

describe('a change of work week', () => {
  test('on the day of entry is a correction, and resizes every grant', async () => {
    const employeeId = await service.hire(FISCAL);
    await service.update(employeeId, { workWeek: THREE_DAY_WEEK }).expect(200);
    expect(await yearly(employeeId)).toEqual([9, 9, 9.6]);
  });

  test('on the day of entry is refused if leave already taken would lose its cover', async () => {
    const employeeId = await service.hire(FISCAL);
    const plan = await service.approved(employeeId, '2026-11-02', '2026-11-13');
    const answer = service.update(employeeId, { workWeek: THREE_DAY_WEEK });
    await expectRefusal(answer, 409, { code: 'permit-in-use', planIds: [plan.id] });
  });

  test('made twice on one day counts as the second alone', async () => {
    const employeeId = await service.hire(FISCAL);
    service.setToday('2027-01-01');
    await service.update(employeeId, { workWeek: { sat: ['09:00-17:00'] } }).expect(200);
    await service.update(employeeId, { workWeek: THREE_DAY_WEEK }).expect(200);
    expect((await yearly(employeeId)).slice(0, 3)).toEqual([15, 15, 9.6]);
  });

  test('later on leaves what was earned alone, in the permits and in the settlement', async () => {
    const employeeId = await service.hire(FISCAL);
    await service.approved(employeeId, '2025-07-07', '2025-07-25');
    service.setToday('2026-12-15');
    await service.update(employeeId, { workWeek: THREE_DAY_WEEK }).expect(200);
    service.setToday('2027-01-04');
    await service.runLoop('accrual');
    expect((await yearly(employeeId)).slice(0, 4)).toEqual([15, 15, 9.6, 9.6]);
    expect(await entitlement(employeeId)).toMatchObject({ hireDateBasis: 50.6, fiscalYearBasis: 50.6, used: 15 });
  });

  test('to full time grants nothing for the years under 15 hours', async () => {
    const employeeId = await service.hire({ ...FISCAL, workWeek: { sat: ['09:00-17:00'] } });
    service.setToday('2026-12-15');
    await service.update(employeeId, { workWeek: null }).expect(200);
    expect(await service.granted(employeeId)).toEqual({ 'accrued-2027-01-01': 16 });
  });

  test.each([
    ['2025-06-01', [15, 9, 9.6]],
    ['2024-01-01', [9, 9, 9.6]],
  ])('can be dated back to %s', async (workWeekSince, expected) => {
    const employeeId = await service.hire(FISCAL);
    service.setToday('2026-12-15');
    await service.update(employeeId, { workWeek: THREE_DAY_WEEK, workWeekSince }).expect(200);
    await service.update(employeeId, { workWeek: THREE_DAY_WEEK, name: 'Employee A' }).expect(200);
    expect(await yearly(employeeId)).toEqual(expected);
    await service.update(employeeId, { workWeekSince: '2026-12-16' }).expect(400);
  });

  test('is refused, naming the plans, if it would uncover booked days', async () => {
    const employeeId = await service.hire(FISCAL);
    const plan = await service.approved(employeeId, '2027-03-08', '2027-03-19');
    const answer = service.update(employeeId, { workWeek: THREE_DAY_WEEK });
    await expectRefusal(answer, 409, { code: 'permit-in-use', planIds: [plan.id] });
    expect((await service.get(`/v1/employees/${employeeId}`)).workWeek).toHaveProperty('tue');
  });
});

describe('a leaver', () => {
  test('gets a grant only if still employed on its day, and gets it back on staying', async () => {
    const employeeId = await service.hire(FISCAL);
    for (const [lastWorkingDay, days] of [
      ['2026-12-31', 0],
      ['2027-01-01', 16],
      ['2026-12-31', 0],
      [null, 16],
    ]) {
      await service.update(employeeId, { lastWorkingDay }).expect(200);
      expect(await yearly(employeeId)).toEqual([15, 15, days]);
    }
  });

  test('cannot lose a grant that was paid out, until the payout is undone', async () => {
    const employeeId = await service.hire(FISCAL);
    const leave = () => service.update(employeeId, { lastWorkingDay: '2026-12-31' });
    await service.adjust(employeeId, 'accrued-2027-01-01', -3, 'payout');
    await expectRefusal(leave(), 409, { code: 'permit-in-use' });
    await service.adjust(employeeId, 'accrued-2027-01-01', 3, 'payout');
    await leave().expect(200);
  });

  test('is settled on approved annual leave and payouts alone', async () => {
    const employeeId = await service.hire({ ...FISCAL, lastWorkingDay: '2026-12-31' });
    await service.approved(employeeId, '2026-11-02', '2026-11-03');
    await service.approved(employeeId, '2026-11-04', '2026-11-04', { leaveType: 'Sick' });
    await service.submit(employeeId, '2026-11-05').expect(201);
    await service.adjust(employeeId, 'accrued-2025-01-01', -4.5, 'payout');
    await service.adjust(employeeId, 'accrued-2025-01-01', -1, 'lapse');
    expect(await entitlement(employeeId)).toEqual({
      on: '2026-12-31',
      hireDateBasis: 41,
      fiscalYearBasis: 41,
      used: 2,
      paidOut: 4.5,
    });
  });
});

describe('a carry-over', () => {
  const CARRIED = 'carried-Annual-2026-12-31';
  /** Gives the days moved for this employee. */
  async function carry(employeeId, more = {}) {
    const order = {
      leaveType: 'annual',
      endedFrom: '2026-12-31',
      endedTo: '2026-12-31',
      maxDays: 5,
      months: 3,
      ...more,
    };
    const { items } = await service.expect(200, 'POST', '/v1/carry-overs', order);
    return items.find((item) => item.employeeId === employeeId)?.days ?? 0;
  }
  async function withLastYear(days) {
    const employeeId = await service.employee();
    await service.permit(employeeId, '2026', { days, year: 2026 });
    return employeeId;
  }

  test('moves up to the cap once, and a dry run moves nothing', async () => {
    const employeeId = await withLastYear(8);
    expect([await carry(employeeId, { dryRun: true }), await carry(employeeId), await carry(employeeId)]).toEqual([
      5, 5, 0,
    ]);
    expect(await service.granted(employeeId)).toEqual({ 2026: 3, 2027: 15, [CARRIED]: 5 });
    expect(await service.balance(employeeId, '2027-03-31')).toMatchObject({ granted: 20 });
    expect(await service.balance(employeeId, '2027-04-01')).toMatchObject({ granted: 15 });
  });

  test('takes over leave that was booked before it', async () => {
    const employeeId = await withLastYear(5);
    await service.approved(employeeId, '2027-03-30', '2027-04-02');
    await carry(employeeId);
    expect(await service.charged(employeeId, '2027-03-30')).toEqual({ [CARRIED]: 2, 2027: 2 });
  });

  test('leaves reserved days behind, and a repeat tops up when they return', async () => {
    const employeeId = await withLastYear(6);
    const plan = (await service.submit(employeeId, '2026-12-07', '2026-12-10')).body;
    expect(await carry(employeeId)).toBe(2);
    await service.cancel(plan);
    expect(await carry(employeeId)).toBe(3);
  });

  test('does not carry carried days', async () => {
    const employeeId = await withLastYear(5);
    await carry(employeeId);
    expect(await carry(employeeId, { endedFrom: '2027-03-31', endedTo: '2027-03-31' })).toBe(0);
  });

  test('keeps to the cap when it runs twice at once', async () => {
    const employeeId = await withLastYear(15);
    expect((await Promise.all([carry(employeeId), carry(employeeId)])).sort()).toEqual([0, 5]);
  });

  test('caps monthly days together, and the next derivation does not grant them again', async () => {
    const employeeId = await service.hire({
      hiredOn: '2026-01-01',
      accrual: 'kr-hire-date',
      accrualFrom: '2026-01-01',
    });
    expect(await carry(employeeId, { maxDays: 4.5 })).toBe(4.5);
    await service.expect(200, 'POST', '/v1/accruals/run', {});
    expect(await service.balance(employeeId, '2026-12-31')).toMatchObject({ granted: 6.5 });
    expect(await service.balance(employeeId, '2027-01-01')).toMatchObject({ granted: 19.5 });
  });

  test('never puts days on a permit of another type', async () => {
    const employeeId = await service.hire();
    await service.permit(employeeId, 'old', { days: 5, year: 2020 });
    await service.permit(employeeId, 'carried-Annual-2020-12-31', { days: 0, year: 2021, leaveType: 'Compensatory' });
    const order = { leaveType: 'Annual', endedFrom: '2020-12-31', endedTo: '2020-12-31', maxDays: 5, months: 3 };
    await expectRefusal(service.call('POST', '/v1/carry-overs', order), 409, { code: 'permit-in-use' });
  });
});
