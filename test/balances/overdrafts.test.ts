import { expectRefusal, useLeave } from '../kinds/leave/support.js';
import { unique } from '../support/machine.js';

const service = useLeave();
afterEach(() => service.expectSoundBooks());

/** With 10 days booked, and 5.96 granted. */
async function overdrawn() {
  const employeeId = await service.hire({ hiredOn: '2020-01-01', accrual: 'kr-hire-date', accrualFrom: '2027-01-01' });
  const plan = await service.approved(employeeId, '2027-03-08', '2027-03-19');
  await service.approved(employeeId, '2026-03-01', '2026-10-31', { leaveType: 'Unpaid' });
  await service.runLoop('follow-ups');
  return { employeeId, plan };
}

describe('an overdraft', () => {
  test('is listed, refuses more leave, and shrinks as leave is shortened or cancelled', async () => {
    const { employeeId, plan } = await overdrawn();
    expect(await service.overdraftOf(employeeId)).toMatchObject({ days: 4.04, hours: 32.32, since: '2027-03-15' });
    expect(await service.balance(employeeId, '2027-01-01')).toMatchObject({ available: 0, overdrawn: 4.04 });
    await expectRefusal(service.submit(employeeId, '2027-04-05'), 422, { code: 'insufficient-balance', available: 0 });
    await service.submit(employeeId, '2027-03-08', '2027-03-22', { replaces: plan.id }).expect(422);
    const shorter = await service.approved(employeeId, '2027-03-08', '2027-03-17', { replaces: plan.id });
    expect(await service.overdraftOf(employeeId)).toMatchObject({ days: 2.04 });
    await service.cancel(shorter, { dates: ['2027-03-15', '2027-03-16', '2027-03-17'] });
    expect(await service.overdraftOf(employeeId)).toBeUndefined();
  });

  test('is charged to the next grant, of which the rest can be booked', async () => {
    const { employeeId } = await overdrawn();
    await service.expect(200, 'POST', '/v1/accruals/run', { through: '2028-01-01' });
    expect(await service.overdraftOf(employeeId)).toMatchObject({ days: 4.04, repaidOn: '2028-01-01' });
    await service.submit(employeeId, '2028-03-06').expect(201);
    expect(await service.balance(employeeId, '2028-03-06')).toMatchObject({ available: 12.96, overdrawn: 0 });
    service.setToday('2028-01-01');
    expect(await service.overdraftOf(employeeId)).toMatchObject({ days: 4.04 });
    expect(await service.overdraftOf(employeeId, true)).toBeUndefined();
  });

  test('of someone who has left stays open only for what their unused days do not make up for', async () => {
    const { employeeId } = await overdrawn();
    await service.update(employeeId, { lastWorkingDay: '2027-03-31' }).expect(200);
    await service.permit(employeeId, 'Unused', { days: 3, year: 2025 }).expect(201);
    expect(await service.overdraftOf(employeeId, true)).toMatchObject({ days: 4.04 });
    service.setToday('2027-04-01');
    expect(await service.overdraftOf(employeeId, true)).toMatchObject({ days: 1.04 });
    await service.adjust(employeeId, 'Unused', 2).expect(201);
    expect(await service.overdraftOf(employeeId, true)).toBeUndefined();
  });

  test('excuses no further overspending in the audit, nor any once it is settled', async () => {
    const { employeeId, plan } = await overdrawn();
    const sick = await service.approved(employeeId, '2027-04-05', '2027-04-12', { leaveType: 'Sick' });
    const retype = (type) =>
      service.app.database.sql
        .run`UPDATE plans SET details = details || jsonb_build_object('leaveType', ${type}::text) WHERE id = ${sick.id}::uuid`;
    async function expectCaught() {
      await retype('Annual');
      expect((await service.get('/v1/audit')).problems.join()).toContain(`Plan ${sick.id} of ${employeeId} has`);
      await retype('Sick');
    }
    await expectCaught();
    await service.cancel(plan);
    await service.runLoop('accrual');
    await expectCaught();
  });

  test('follows a schedule that adds working days, and pages by employee', async () => {
    const ids = [];
    for (const days of [1, 2]) {
      const employeeId = await service.hire({ workWeek: { mon: ['09:00-17:00'] } });
      await service.permit(employeeId, '2027', { days, year: 2027 });
      await service.approved(employeeId, '2027-03-08', '2027-03-12');
      await service.update(employeeId, { workWeek: null, workWeekSince: '2027-03-01' }).expect(200);
      expect(await service.overdraftOf(employeeId)).toMatchObject({ days: 5 - days });
      ids.push(employeeId);
    }
    const paged = [];
    for (let cursor = ''; cursor !== null;) {
      const { items, next } = await service.get(`/v1/overdrafts?limit=1&cursor=${cursor}`);
      paged.push(...items);
      cursor = next;
    }
    expect(paged).toEqual(await service.list('/v1/overdrafts'));
    expect(paged.map(({ employeeId }) => employeeId)).toEqual(expect.arrayContaining(ids));
  });
});

describe('a refusal', () => {
  test('names the date and the permit that fall short', async () => {
    const employeeId = await service.employee(2);
    await service.permit(employeeId, '2026', { days: 15, year: 2026 });
    await service.approved(employeeId, '2027-11-01');
    const short = { requested: 5, available: 3, availableHours: 24, date: '2027-01-05', runsOut: { name: '2027' } };
    await expectRefusal(service.submit(employeeId, '2026-12-30', '2027-01-06'), 422, short);
  });

  test('to remove more than a permit has does not blame leave', async () => {
    const employeeId = await service.employee(2);
    const plan = await service.approved(employeeId, '2027-11-01');
    await expectRefusal(service.adjust(employeeId, '2027', -3), 409, { why: 'below-zero', holds: 2, granted: -1 });
    await expectRefusal(service.adjust(employeeId, '2027', -2), 409, { why: 'booked', planIds: [plan.id] });
  });
});

test('a waiting change holds the worse outcome on each permit, and each ledger line shows its true effect', async () => {
  const employeeId = await service.employee();
  await service.permit(employeeId, '2026', { days: 5, year: 2026 });
  const change = async ({ id }, first, last) =>
    (await service.submit(employeeId, first, last, { replaces: id, approvalId: unique('D') }).expect(201)).body;
  const original = await service.approved(employeeId, '2027-03-08', '2027-03-10');
  const longer = await change(original, '2027-03-09', '2027-03-15');
  await service.decide(longer.approvalId, 'Approved');
  await service.cancel(longer, { dates: ['2027-03-15'] });
  const moved = await change(longer, '2026-12-07', '2026-12-08');
  expect(await service.balance(employeeId, '2026-12-01')).toMatchObject({ reserved: 2 });
  expect(await service.balance(employeeId)).toMatchObject({ used: 4, reserved: 0 });
  await service.decide(moved.approvalId, 'Approved');

  const ledger = (await service.list(`/v1/employees/${employeeId}/ledger`)).slice(2);
  expect(ledger.map(({ kind, days, change, available }) => `${kind} ${days}: ${change} = ${available}`)).toEqual([
    ...['reservation 3: -3 = 17', 'use 3: 0 = 17'],
    ...['reservation 5: -2 = 15', 'use 5: 0 = 15', 'return 3: 0 = 15', 'return 1: 1 = 16'],
    ...['reservation 2: -2 = 14', 'use 2: 0 = 14', 'return 4: 4 = 18'],
  ]);
  expect(ledger[5]).toMatchObject({ startDate: '2027-03-09', dates: ['2027-03-15'], needsBalance: true });
});

test('an advance stays within advanceDays, is repaid by the next permit, and is listed if the limit is lowered', async () => {
  const leaveType = 'Flexible';
  const allow = (advanceDays) =>
    service.call('PUT', `/v1/leave-types/${leaveType}`, { needsBalance: true, advanceDays });
  await allow(2).expect(201);
  const employeeId = await service.hire();
  await service.permit(employeeId, 'later', { leaveType, days: 10, validFrom: '2027-06-01', validTo: '2027-12-31' });
  await service.submit(employeeId, '2027-03-08', '2027-03-09', { leaveType }).expect(201);
  await expectRefusal(service.submit(employeeId, '2027-02-01', '2027-02-01', { leaveType }), 422, { advanceDays: 2 });
  expect(await service.balance(employeeId, '2027-03-08', leaveType)).toMatchObject({ advanced: 1, overdrawn: 0 });
  expect(await service.balance(employeeId, '2027-06-01', leaveType)).toMatchObject({ advanced: 0, available: 8 });
  expect(await service.overdraftOf(employeeId)).toBeUndefined();
  await allow(0.5).expect(200);
  expect(await service.overdraftOf(employeeId)).toMatchObject({ leaveType, days: 1.5 });
});
