import { unique } from '../../support/machine.js';
import { expectRefusal, useLeave } from './support.js';

const service = useLeave();
afterEach(() => service.expectSoundBooks());

describe('counting', () => {
  test('a sick day in a holiday gives that day back, and the first request still counts as a repeat', async () => {
    const plan = await service.approved(await service.employee(), '2027-03-08', '2027-03-12');
    const { employeeId, approvalId } = plan;
    expect(await service.cancel(plan, { dates: ['2027-03-09'] })).toMatchObject({ leaveDays: 4, version: 3 });
    expect(await service.cancel(plan, { dates: ['2027-03-09'] })).toMatchObject({
      skipDates: ['2027-03-09'],
      version: 3,
    });
    await service.submit(employeeId, '2027-03-09', '2027-03-09', { leaveType: 'sick' }).expect(201);
    await service.submit(employeeId, '2027-03-08', '2027-03-12', { approvalId }).expect(200);
    expect(await service.balance(employeeId)).toMatchObject({ used: 4 });
  });

  test('cancelling every counted date cancels the plan', async () => {
    const plan = await service.approved(await service.employee(), '2027-03-12', '2027-03-15');
    expect(await service.cancel(plan, { dates: ['2027-03-12', '2027-03-15'] })).toMatchObject({ status: 'Cancelled' });
  });

  test('two halves make a day, and a third overlaps', async () => {
    const employeeId = await service.employee();
    const half = (part) => service.submit(employeeId, '2027-03-08', '2027-03-08', { part });
    const morning = (await half('am').expect(201)).body;
    expect(morning).toMatchObject({ startTime: '09:00', endTime: '14:00' });
    await half('PM').expect(201);
    await expectRefusal(half('am'), 409, { code: 'overlap', planId: morning.id });
    expect(await service.balance(employeeId)).toMatchObject({ reserved: 1 });
  });

  test.each([
    ['half a holiday', '2027-03-01', { part: 'pm' }],
    ['half a Saturday', '2027-03-06', { part: 'am' }],
    ['the lunch break', '2027-03-08', { startTime: '12:00', endTime: '13:00' }],
    ['a date that is skipped', '2027-03-08', { skipDates: ['2027-03-08'] }],
  ])('%s is no leave', async (_, date, more) => {
    await expectRefusal(service.submit(await service.employee(), date, date, more), 422, { code: 'no-working-days' });
  });

  test('a calendar-day type counts every day, needs no holiday data, and is fixed once it has plans', async () => {
    const leaveType = unique('T');
    const employeeId = await service.hire();
    const put = (counts) => service.call('PUT', `/v1/leave-types/${leaveType}`, { needsBalance: false, counts });
    await put('calendar-days').expect(201);
    expect(await service.approved(employeeId, '2027-12-20', '2028-03-18', { leaveType })).toMatchObject({
      leaveDays: 90,
    });
    await put('calendar-days').expect(200);
    await expectRefusal(put('working-days'), 409, { code: 'wrong-status' });
  });

  test('leave stays within the employment, whichever of the two changes', async () => {
    const employeeId = await service.hire({ hiredOn: '2027-03-08', lastWorkingDay: '2027-03-31' });
    const unpaid = (first, last) => service.submit(employeeId, first, last, { leaveType: 'Unpaid' });
    await expectRefusal(unpaid('2027-03-05', '2027-03-08'), 422, { code: 'not-employed' });
    await expectRefusal(unpaid('2027-03-31', '2027-04-01'), 422, { code: 'not-employed' });
    const plan = (await unpaid('2027-03-08', '2027-03-31').expect(201)).body;
    for (const change of [{ hiredOn: '2027-03-09' }, { lastWorkingDay: '2027-03-30' }])
      await expectRefusal(service.update(employeeId, change), 422, { code: 'not-employed', planId: plan.id });
    await service.cancel(plan, { dates: ['2027-03-31'] });
    await service.update(employeeId, { lastWorkingDay: '2027-03-30' }).expect(200);
  });
});

describe('balances', () => {
  test('days that wait for approval cannot be asked for again', async () => {
    const employeeId = await service.employee(5);
    await service.submit(employeeId, '2027-03-08', '2027-03-10', { approvalId: unique('D') }).expect(201);
    const problem = { code: 'insufficient-balance', requested: 3, available: 2 };
    await expectRefusal(service.submit(employeeId, '2027-03-15', '2027-03-17'), 422, problem);
    await expectRefusal(service.submit(employeeId, '2027-03-02', '2027-03-04'), 422, problem);
  });

  test('a rejected plan frees its day', async () => {
    const employeeId = await service.employee(1);
    const approvalId = unique('D');
    await service.submit(employeeId, '2027-03-08', '2027-03-08', { approvalId }).expect(201);
    await service.decide(approvalId, 'Rejected');
    await service.submit(employeeId, '2027-03-08').expect(201);
  });

  test('fractions add up exactly', async () => {
    const employeeId = await service.employee(1);
    for (const [index, days] of [...Array(6).fill(0.83), 0.02].entries())
      await service.permit(employeeId, `part-${index}`, { days, year: 2027 }).expect(201);
    await service.submit(employeeId, '2027-03-08', '2027-03-15').expect(201);
    expect(await service.balance(employeeId)).toMatchObject({ granted: 6, reserved: 6, available: 0 });
  });

  test('cancelled days go back to their own permit, even a lapsed one', async () => {
    const employeeId = await service.employee();
    await service.permit(employeeId, '2026', { days: 15, year: 2026 });
    const plan = await service.approved(employeeId, '2026-12-07', '2026-12-08');
    service.setToday('2027-02-01');
    await service.cancel(plan);
    expect(await service.balance(employeeId, '2026-12-31')).toMatchObject({ available: 15 });
    expect(await service.balance(employeeId, '2027-02-01')).toMatchObject({ available: 15 });
  });

  test.each([
    ['smaller', { days: 2, year: 2027 }],
    ['shorter', { days: 15, validFrom: '2027-01-01', validTo: '2027-03-09' }],
    ['later', { days: 30, validFrom: '2027-03-09', validTo: '2028-12-31' }],
    ['of another type', { days: 15, year: 2027, leaveType: 'Compensatory' }],
  ])('a permit cannot be made %s under booked leave', async (_, terms) => {
    const { id, employeeId } = await service.plan();
    await expectRefusal(service.permit(employeeId, '2027', terms), 409, { code: 'permit-in-use', planIds: [id] });
    expect(await service.balance(employeeId)).toMatchObject({ granted: 15, reserved: 3 });
  });
});

describe('adjustments', () => {
  test('they outlast a new grant, and never take booked days or go below nothing', async () => {
    const { employeeId } = await service.plan();
    await service.adjust(employeeId, '2027', -10, 'payout').expect(201);
    expect((await service.permit(employeeId, '2027', { days: 16, year: 2027 })).body).toMatchObject({
      days: 16,
      granted: 6,
    });
    for (const days of [-3.5, -7])
      await expectRefusal(service.adjust(employeeId, '2027', days), 409, { code: 'permit-in-use' });
    await expectRefusal(service.adjust(employeeId, 'other', 1), 404, { code: 'not-found' });
  });

  test('a payout can be undone, but a missing minus sign grants nothing', async () => {
    const employeeId = await service.employee();
    await service.update(employeeId, { hiredOn: '2025-01-01' });
    await service.adjust(employeeId, '2027', 4, 'payout').expect(400);
    await service.adjust(employeeId, '2027', -4, 'payout').expect(201);
    await service.adjust(employeeId, '2027', 4, 'lapse').expect(400);
    await service.adjust(employeeId, '2027', 3, 'payout').expect(201);
    await service.adjust(employeeId, '2027', 3, 'payout').expect(400);
    expect(await service.get(`/v1/employees/${employeeId}/entitlement`)).toMatchObject({ paidOut: 1 });
  });

  test('they cannot pile up past what a permit can hold', async () => {
    const employeeId = await service.employee(10_000);
    for (let times = 1; times < 10; times++) await service.adjust(employeeId, '2027', 10_000).expect(201);
    await expectRefusal(service.adjust(employeeId, '2027', 1), 400, { code: 'invalid-request' });
  });
});

test('the ledger tells each movement in order, and adds up to the balance', async () => {
  const employeeId = await service.employee();
  const plan = await service.approved(employeeId, '2027-06-07', '2027-06-11');
  await service.cancel(plan, { dates: ['2027-06-07'] });
  await service.addHoliday('2027-06-09').expect(200);
  await service.removeHoliday('2027-06-09').expect(200);
  await service.adjust(employeeId, '2027', -1.5, 'lapse');
  await service.permit(employeeId, '2027', { days: 14, year: 2027 });
  await service.cancel((await service.submit(employeeId, '2027-07-01', '2027-07-01', { part: 'pm' })).body);

  const ledger = await service.list(`/v1/employees/${employeeId}/ledger`);
  expect(ledger.map(({ kind, days, change }) => [kind, days, change])).toEqual([
    ['grant', 15, 15],
    ['reservation', 5, -5],
    ['use', 5, 0],
    ['return', 1, 1],
    ['return', 1, 1],
    ['use', 1, -1],
    ['lapse', -1.5, -1.5],
    ['grant', -1, -1],
    ['reservation', 0.5, -0.5],
    ['return', 0.5, 0.5],
  ]);
  expect(await service.balance(employeeId)).toMatchObject({ available: 8.5 });
});
