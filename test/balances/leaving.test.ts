import { expectRefusal, useLeave } from '../kinds/leave/support.js';

const service = useLeave();
afterEach(() => service.expectSoundBooks());

const FISCAL = { hiredOn: '2024-01-01', accrual: 'kr-fiscal-year', accrualFrom: '2025-01-01' };
const yearly = async (employeeId) => Object.values(await service.granted(employeeId));
const entitlement = (employeeId, on = '') => service.get(`/v1/employees/${employeeId}/entitlement?on=${on}`);

const CARRIED = 'carried-Annual-2026-12-31';
const carry = (maxDays) =>
  service.expect(200, 'POST', '/v1/carry-overs', {
    leaveType: 'Annual',
    endedFrom: '2026-12-31',
    endedTo: '2026-12-31',
    maxDays,
    months: 3,
  });
async function with2026() {
  const employeeId = await service.hire({ hiredOn: '2020-01-01' });
  await service.permit(employeeId, '2026', { days: 15, year: 2026 }).expect(201);
  return employeeId;
}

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

  test('who loses a grant that was paid out is overdrawn', async () => {
    const employeeId = await service.hire(FISCAL);
    await service.adjust(employeeId, 'accrued-2027-01-01', -3, 'payout');
    await service.update(employeeId, { lastWorkingDay: '2026-12-31' }).expect(200);
    expect(await service.overdraftOf(employeeId)).toMatchObject({ days: 3, repaidOn: null });
    await service.adjust(employeeId, 'accrued-2027-01-01', 3, 'payout').expect(201);
    expect(await service.overdraftOf(employeeId)).toBeUndefined();
  });

  test('is settled on approved annual leave and payouts alone', async () => {
    const employeeId = await service.hire({ ...FISCAL, lastWorkingDay: '2026-12-31' });
    await service.approved(employeeId, '2026-11-02', '2026-11-03');
    await service.approved(employeeId, '2026-11-04', '2026-11-04', { leaveType: 'Sick' });
    await service.submit(employeeId, '2026-11-05').expect(201);
    await service.adjust(employeeId, 'accrued-2025-01-01', -4.5, 'payout');
    await service.adjust(employeeId, 'accrued-2025-01-01', -1, 'lapse');
    expect(await entitlement(employeeId)).toMatchObject({
      on: '2026-12-31',
      hireDateBasis: 41,
      fiscalYearBasis: 41,
      used: 2,
      paidOut: 4.5,
      owed: 22.5,
    });
  });

  test.each(['payout', 'lapse', 'correction'])('is not owed carried days after a %s of them', async (kind) => {
    const employeeId = await with2026();
    await carry(10);
    await service.update(employeeId, { lastWorkingDay: '2026-12-31' }).expect(200);
    await service.adjust(employeeId, CARRIED, -10, kind).expect(201);
    expect(await entitlement(employeeId)).toMatchObject({ owed: 5 });
  });

  test('on the fiscal basis is owed what the hire-date basis would have given', async () => {
    const employeeId = await service.hire({ ...FISCAL, hiredOn: '2025-07-01', lastWorkingDay: '2026-07-01' });
    await service.approved(employeeId, '2026-04-06', '2026-04-08');
    expect(await entitlement(employeeId)).toMatchObject({ left: 15.56, topUp: 7.44, owed: 23, owedHours: 184 });
    expect(await entitlement(employeeId, '2026-04-06')).toMatchObject({ used: 1, left: 15.56, topUp: 0 });
  });

  test.each(['kr-fiscal-year', 'kr-hire-date'])(
    'on %s is owed the same once the accrual is cleared',
    async (accrual) => {
      const employeeId = await service.hire({
        ...FISCAL,
        accrual,
        hiredOn: '2025-07-01',
        lastWorkingDay: '2026-07-01',
      });
      await service.update(employeeId, { accrual: null }).expect(200);
      expect(await entitlement(employeeId)).toMatchObject({ owed: 26 });
    },
  );

  test('on the hire-date basis is owed the monthly days', async () => {
    const dates = { hiredOn: '2025-07-01', accrualFrom: '2025-07-01', lastWorkingDay: '2026-06-30' };
    expect(await entitlement(await service.hire({ ...dates, accrual: 'kr-hire-date' }))).toMatchObject({ owed: 11 });
  });

  test('who was moved in from a spreadsheet is owed what it left, and the difference', async () => {
    const dates = { hiredOn: '2020-04-11', accrualFrom: '2026-03-01', lastWorkingDay: '2026-12-15' };
    const employeeId = await service.hire({ ...FISCAL, ...dates });
    const file = Buffer.from(`employeeId,year,days,used\n${employeeId},2026,16,15\n`);
    await service.call('POST', '/v1/imports/permits', file, { headers: { 'content-type': 'text/csv' } }).expect(200);
    expect(await entitlement(employeeId)).toMatchObject({
      hireDateBasis: 107,
      fiscalYearBasis: 100.89,
      used: 15,
      owed: 7.11,
    });
    expect(await service.list(`/v1/employees/${employeeId}/ledger`)).toMatchObject([
      { kind: 'grant', change: 16 },
      { kind: 'use', days: 15, change: -15, available: 1, note: { code: 'used-before' } },
    ]);
  });
});

describe('a rehire', () => {
  const rehire = (employeeId, hiredOn = '2026-09-01') =>
    service.expect(200, 'POST', `/v1/employees/${employeeId}/rehire`, { hiredOn });

  test('gets no carried days and no later permit, until it is undone', async () => {
    const employeeId = await with2026();
    await service.permit(employeeId, '2027', { days: 16, year: 2027 }).expect(201);
    await carry(5);
    await service.update(employeeId, { lastWorkingDay: '2026-11-30' }).expect(200);
    await rehire(employeeId, '2027-01-01');
    expect(await entitlement(employeeId, '2026-11-30')).toMatchObject({ owed: 15 });
    await expectRefusal(service.submit(employeeId, '2027-01-04'), 422, { code: 'insufficient-balance' });
    await service.update(employeeId, { hiredOn: '2020-01-01', earlierEmployments: [] }).expect(200);
    expect(await service.balance(employeeId, '2027-01-04')).toMatchObject({ available: 21 });
  });

  test('gets a later permit that is granted again, and days carried from its own permits', async () => {
    const employeeId = await with2026();
    await service.permit(employeeId, '2027', { days: 16, year: 2027 }).expect(201);
    await carry(5);
    await service.update(employeeId, { lastWorkingDay: '2026-03-31' }).expect(200);
    await rehire(employeeId);
    await service.permit(employeeId, '2027', { days: 10, year: 2027 }).expect(200);
    await service.permit(employeeId, 'new', { days: 2, year: 2026 }).expect(201);
    await carry(5);
    expect(await service.balance(employeeId, '2027-01-04')).toMatchObject({ available: 12 });
    expect(await entitlement(employeeId, '2026-03-31')).toMatchObject({ owed: 15 });
  });

  test('gets nothing that is carried afterwards from the old employment', async () => {
    const employeeId = await with2026();
    await service.update(employeeId, { lastWorkingDay: '2027-01-31' }).expect(200);
    await rehire(employeeId, '2027-03-01');
    await carry(5);
    await expectRefusal(service.submit(employeeId, '2027-03-08'), 422, { code: 'insufficient-balance' });
    expect(await service.charged(employeeId, '2027-01-04')).toEqual({ [CARRIED]: 0 });
  });

  test('gets its own grant without the correction of the old one, until it is undone', async () => {
    const employeeId = await service.hire(FISCAL);
    await service.adjust(employeeId, 'accrued-2027-01-01', 3).expect(201);
    await service.update(employeeId, { lastWorkingDay: '2026-03-31' }).expect(200);
    await rehire(employeeId);
    expect(await service.balance(employeeId, '2027-01-01')).toMatchObject({ granted: 9.01 });
    await service.update(employeeId, { ...FISCAL, earlierEmployments: [] }).expect(200);
    expect(await service.balance(employeeId, '2027-01-01')).toMatchObject({ granted: 19 });
  });

  test('earns monthly days again, and the old leave stays on the old permit', async () => {
    const employeeId = await service.hire({
      hiredOn: '2023-01-02',
      accrual: 'kr-hire-date',
      accrualFrom: '2026-01-01',
    });
    await service.approved(employeeId, '2026-02-02', '2026-02-04');
    await service.update(employeeId, { lastWorkingDay: '2026-03-31' }).expect(200);
    await rehire(employeeId);
    expect(await service.balance(employeeId, '2026-12-01')).toMatchObject({ granted: 3, available: 3 });
    expect(await service.balance(employeeId, '2026-03-01')).toMatchObject({ granted: 16, used: 3 });
    expect([(await entitlement(employeeId, '2026-03-31')).owed, (await entitlement(employeeId)).owed]).toEqual([13, 3]);
  });

  test('is paid for by a permit that is granted after it, and by none from before', async () => {
    const employeeId = await service.hire({ lastWorkingDay: '2026-03-31' });
    await service.permit(employeeId, 'before', { days: 15, year: 2026 }).expect(201);
    await rehire(employeeId);
    await expectRefusal(service.submit(employeeId, '2026-11-02'), 422, { code: 'insufficient-balance', runsOut: null });
    await service.permit(employeeId, 'after', { days: 2, year: 2026 }).expect(201);
    await service.submit(employeeId, '2026-11-02').expect(201);
    expect(await service.charged(employeeId, '2026-11-02')).toEqual({ after: 1 });
  });

  test('that is undone gives the old permits back', async () => {
    const employeeId = await service.hire({ hiredOn: '2020-01-01', lastWorkingDay: '2026-03-31' });
    await service.permit(employeeId, 'before', { days: 15, year: 2026 }).expect(201);
    await rehire(employeeId);
    await service.update(employeeId, { hiredOn: '2020-01-01', earlierEmployments: [] }).expect(200);
    expect(await service.list(`/v1/employees/${employeeId}/permits`)).toMatchObject([{ endedOn: null }]);
    await service.submit(employeeId, '2026-11-02').expect(201);
  });
});

describe('an advance', () => {
  const allow = (advanceDays) => service.expect(200, 'PUT', '/v1/leave-types/Annual', { advanceDays });
  beforeAll(() => allow(5));
  afterAll(() => allow(0));

  async function with2028(fields = {}) {
    const employeeId = await service.hire({ hiredOn: '2020-01-01', ...fields });
    await service.permit(employeeId, '2028', { days: 15, year: 2028 }).expect(201);
    return employeeId;
  }

  test.each([
    ['2027-03-31', 422],
    ['2027-12-31', 422],
    ['2028-01-01', 201],
  ])('from a permit of 2028, by someone who leaves on %s, answers %d', async (lastWorkingDay, status) => {
    await service.submit(await with2028({ lastWorkingDay }), '2027-03-08', '2027-03-12').expect(status);
  });

  test('becomes an overdraft once the last working day is set, and is settled the same', async () => {
    const employeeId = await with2028();
    await service.approved(employeeId, '2027-03-08', '2027-03-10');
    await service.update(employeeId, { lastWorkingDay: '2027-03-31' }).expect(200);
    expect(await service.overdraftOf(employeeId)).toMatchObject({ days: 3, since: '2027-03-08', repaidOn: null });
    expect(await entitlement(employeeId)).toMatchObject({ left: 0, advanced: 3, owed: -3 });
    await service.expectSoundBooks();
    await service.update(employeeId, { lastWorkingDay: null }).expect(200);
    expect(await service.overdraftOf(employeeId)).toBeUndefined();
  });

  test('goes by the last day of its own employment after a rehire', async () => {
    const employeeId = await with2028({ lastWorkingDay: '2027-03-31' });
    await service.expect(200, 'POST', `/v1/employees/${employeeId}/rehire`, { hiredOn: '2027-09-01' });
    await service.permit(employeeId, 'new', { days: 15, year: 2028 }).expect(201);
    await service.submit(employeeId, '2027-03-08').expect(422);
    await service.submit(employeeId, '2027-10-05').expect(201);
  });

  test('cannot come from days that were carried past the last working day', async () => {
    const employeeId = await with2026();
    await carry(15);
    await service.update(employeeId, { lastWorkingDay: '2026-12-31' }).expect(200);
    await service.submit(employeeId, '2026-12-07').expect(422);
    await carry(15);
    await service.submit(employeeId, '2026-12-07').expect(201);
  });
});
