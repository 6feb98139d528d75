// What attendance and working hours make of a statutory grant.
import { OFFICE_DAY, useLeave, weekOf } from '../kinds/leave/support.js';

const service = useLeave();
afterEach(() => service.expectSoundBooks());

const SEVENTH_YEAR = { hiredOn: '2020-01-01', accrual: 'kr-hire-date', accrualFrom: '2027-01-01' };
const SECOND_YEAR = { hiredOn: '2025-01-01', accrual: 'kr-fiscal-year', accrualFrom: '2027-01-01' };

async function away(employeeId, leaveType, first, last = first, more = {}) {
  const plan = await service.approved(employeeId, `2026-${first}`, `2026-${last}`, { leaveType, ...more });
  await service.runLoop('follow-ups');
  return plan;
}
const grantOf = async (employeeId, on = '2027-01-01') => (await service.balance(employeeId, on)).permits[0];

describe('attendance', () => {
  test.each([
    ['Sick', '03-01', '03-31', 18, { rule: 'full', scheduled: 245, excluded: 21 }],
    ['Unpaid', '03-01', '10-31', 5.96, { rule: 'pro-rata', scheduled: 245, excluded: 164, absent: 0 }],
    ['Absent', '03-01', '05-31', 9, { rule: 'by-month', absent: 61 }],
    ['Unpaid', '01-01', '12-31', 0, { rule: 'by-month', excluded: 245 }],
    ['Parental', '01-01', '12-31', 18, { rule: 'full', excluded: 0 }],
  ])('%s from %s to %s leaves %d of 18 days, until it is cancelled', async (type, first, last, granted, attendance) => {
    const employeeId = await service.hire(SEVENTH_YEAR);
    const plan = await away(employeeId, type, first, last);
    const basis = {
      earnedFrom: '2026-01-01',
      seniority: { years: 7, days: 18 },
      attendance,
      hours: { total: 8 * granted },
    };
    expect(await grantOf(employeeId)).toMatchObject({ granted, basis });
    await service.cancel(plan);
    await service.runLoop('follow-ups');
    expect(await grantOf(employeeId)).toMatchObject({ granted: 18 });
  });

  test('exactly 80% is enough, and a day less is not', async () => {
    const employeeId = await service.hire(SEVENTH_YEAR);
    expect(await away(employeeId, 'Absent', '03-01', '05-12')).toMatchObject({ leaveDays: 49 });
    expect(await grantOf(employeeId)).toMatchObject({ granted: 18 });
    await away(employeeId, 'Absent', '05-13');
    expect(await grantOf(employeeId)).toMatchObject({ granted: 9 });
  });

  test('a month earns its day unless it is wholly excluded, or has a whole day of absence', async () => {
    const employeeId = await service.hire({ ...SEVENTH_YEAR, hiredOn: '2026-01-01', accrualFrom: '2026-01-01' });
    const monthlyDays = async () => (await service.balance(employeeId, '2026-12-15')).granted;
    await away(employeeId, 'Unpaid', '03-01', '05-31');
    await away(employeeId, 'Unpaid', '07-06', '07-24');
    await away(employeeId, 'Absent', '08-03', '08-03', { part: 'am' });
    expect(await monthlyDays()).toBe(8);
    await away(employeeId, 'Absent', '08-03', '08-03', { part: 'pm' });
    expect(await monthlyDays()).toBe(7);
  });

  test('a new holiday in the earning year changes the share', async () => {
    const employeeId = await service.hire(SEVENTH_YEAR);
    await away(employeeId, 'Unpaid', '03-01', '10-31');
    await service.addHoliday('2026-11-16').expect(200);
    await service.runLoop('follow-ups');
    expect(await grantOf(employeeId)).toMatchObject({ granted: 5.91 });
    await service.removeHoliday('2026-11-16').expect(200);
  });

  test("a change of a type's attendance reaches only grants that are not yet due", async () => {
    const setType = (attendance) => service.call('PUT', '/v1/leave-types/Study', { needsBalance: false, attendance });
    await setType('attended').expect(201);
    const employeeId = await service.hire({ ...SEVENTH_YEAR, accrualFrom: '2026-01-01' });
    await service.approved(employeeId, '2025-01-01', '2026-12-31', { leaveType: 'Study' });
    await setType('excluded').expect(200);
    await service.runLoop('follow-ups');
    expect(await service.granted(employeeId)).toEqual({ 'accrued-2026-01-01': 17, 'accrued-2027-01-01': 0 });
  });
});

describe('hours', () => {
  const reschedule = (id, workWeekSince, terms) => service.update(id, { workWeekSince, ...terms }).expect(200);
  const SHORT_DAYS = weekOf(['09:00-13:00']);

  test('an uneven week earns 66 hours, and each day costs its own', async () => {
    const workWeek = { ...weekOf(OFFICE_DAY, 'mon tue'), ...weekOf(['09:00-11:00'], 'wed thu fri') };
    const employeeId = await service.hire({ ...SECOND_YEAR, workWeek });
    for (const date of ['2027-03-08', '2027-03-10']) await service.approved(employeeId, date);
    expect(await service.balance(employeeId)).toMatchObject({
      granted: 15,
      dayHours: 4.4,
      hours: { granted: 66, used: 10 },
    });
    const uses = (await service.list(`/v1/employees/${employeeId}/ledger`)).filter(
      ({ kind }) => kind === 'reservation',
    );
    expect(uses.map(({ days, hours }) => [days, hours])).toEqual([
      [1, -8],
      [1, -2],
    ]);
  });

  test('96 hours are 16 days of 6 hours, and then 12 of 8, which a payout can empty', async () => {
    const accrual = { hiredOn: '2023-07-01', accrual: 'kr-hire-date', accrualFrom: '2026-07-01' };
    const employeeId = await service.hire({ ...accrual, workWeek: weekOf(['09:00-15:00']) });
    await reschedule(employeeId, '2026-12-01', { workWeek: null });
    expect(await grantOf(employeeId, '2026-11-30')).toMatchObject({ granted: 16, hours: { granted: 96 } });
    expect(await grantOf(employeeId, '2026-12-01')).toMatchObject({ granted: 12, hours: { granted: 96 } });
    await service.adjust(employeeId, 'accrued-2026-07-01', -12, 'payout').expect(201);
    expect(await grantOf(employeeId, '2026-11-30')).toMatchObject({ granted: 0 });
  });

  test.each([
    [SECOND_YEAR, '2026-07-01', { workWeek: SHORT_DAYS }, 90],
    [SECOND_YEAR, '2026-12-28', { workWeek: weekOf(['09:00-13:00'], 'mon wed fri') }, 119],
    [SEVENTH_YEAR, '2026-07-01', { workWeek: weekOf(OFFICE_DAY, 'mon tue wed'), reducedHours: true }, 144],
  ])('each part of the earning year counts by its days (%#)', async (accrual, since, terms, granted) => {
    const employeeId = await service.hire(accrual);
    await reschedule(employeeId, since, terms);
    expect(await grantOf(employeeId)).toMatchObject({ hours: { granted } });
  });

  test('any day costs a full-timer one day, however short', async () => {
    const employeeId = await service.hire({
      workWeek: { ...weekOf(OFFICE_DAY), fri: ['09:00-13:00'] },
      fullTimeHours: 36,
    });
    await service.permit(employeeId, '2027', { days: 15, year: 2027 });
    for (const date of ['2027-03-08', '2027-03-12']) await service.approved(employeeId, date);
    expect(await service.balance(employeeId)).toMatchObject({ available: 13 });
  });

  test('a permit stays its days if the week on its first day is corrected, and its hours if the week changes later', async () => {
    const corrected = await service.employee();
    const changed = await service.employee();
    await service.adjust(corrected, '2027', -5, 'payout').expect(201);
    await reschedule(corrected, '2027-01-01', { workWeek: SHORT_DAYS });
    await reschedule(changed, '2027-01-02', { workWeek: SHORT_DAYS });
    expect(await service.balance(corrected)).toMatchObject({ granted: 10, hours: { granted: 40 } });
    expect(await service.balance(changed)).toMatchObject({ granted: 30, hours: { granted: 120 } });
  });

  test('outside Korea a day stays a day', async () => {
    const employeeId = await service.hire({ region: 'US' });
    await service.permit(employeeId, '2027', { days: 15, year: 2027 });
    await reschedule(employeeId, '2027-03-01', { workWeek: SHORT_DAYS });
    for (const date of ['2027-02-01', '2027-03-08']) await service.approved(employeeId, date);
    expect(await service.balance(employeeId)).toMatchObject({ granted: 15, used: 2, hours: { available: 52 } });
  });
});
