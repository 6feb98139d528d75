// What the console's first page, menu and list of employees ask.
import { useLeave } from '../kinds/leave/support.js';

const service = useLeave();

test('the set-up follows the records', async () => {
  const untouched = {
    hasOwnRules: false,
    knowsPublicHolidays: true,
    holidayChanges: 0,
    employees: 0,
    employeesWithEmail: 0,
    employeesWithoutLeave: 0,
    hasEnteredPermits: false,
    hasPlans: false,
    hasApprovalMessages: false,
    hasCompanySignIn: false,
    keys: 0,
    hasMail: false,
  };
  expect(await service.get('/v1/set-up')).toMatchObject(untouched);

  await service.expect(201, 'PUT', '/v1/leave-types/Study', { needsBalance: true, counts: 'working-days' });
  await service.expect(200, 'PUT', '/v1/holidays/KR/2027-05-21', { name: 'Founding day' });
  await service.update('without', { email: 'a@example.com' }).expect(201);
  await service.permit('with', 'Own', { days: 15, year: 2027 }).expect(201);
  await service.approved('with', '2027-03-08', '2027-03-08');
  await service.key('hr');
  expect(await service.get('/v1/set-up')).toMatchObject({
    ...untouched,
    hasOwnRules: true,
    holidayChanges: 1,
    employees: 2,
    employeesWithEmail: 1,
    employeesWithoutLeave: 1,
    hasEnteredPermits: true,
    hasPlans: true,
    hasApprovalMessages: true,
    keys: 1,
  });
});

test('an opening balance is wanted of those hired before their grants began, until they have one', async () => {
  const wanted = async () => (await service.get('/v1/set-up')).employeesWithoutOpeningBalance;
  const { today } = await service.get('/v1/me');
  const terms = { hiredOn: '2020-07-15', accrual: 'kr-hire-date', accrualFrom: today };
  await service.update('veteran', terms).expect(201);
  await service.update('newcomer', { ...terms, hiredOn: today }).expect(201);
  await service.permit('veteran', 'Ended', { days: 15, year: 2024 }).expect(201);
  expect(await wanted()).toBe(1);
  await service.permit('veteran', 'Opening', { days: 15, validFrom: today, validTo: today }).expect(201);
  expect(await wanted()).toBe(0);
});

test("the cheap counts of attention are the status's, once the loop has looked", async () => {
  await service.update('nothing', {}).expect(201);
  await service.decide('unknown', 'Escalated');
  await service.runLoop('attention');
  const { attention } = await service.get('/v1/status');
  expect(attention.employeesWithoutLeave).toBeGreaterThan(0);
  expect(await service.get('/v1/counts/attention')).toEqual(attention);
});

test('a confidential type is in no count or list of balances that others get', async () => {
  const type = { needsBalance: true, counts: 'working-days', confidential: true, advanceDays: 2 };
  await service.expect(201, 'PUT', '/v1/leave-types/Therapy', type);
  await service.update('patient', { team: 'Sales' }).expect(201);
  await service.permit('patient', 'Own', { days: 15, year: 2026 }).expect(201);
  for (const year of [2026, 2027])
    await service.permit('patient', `Therapy ${year}`, { days: 1, year, leaveType: 'Therapy' }).expect(201);
  await service.approved('patient', '2026-12-07', '2026-12-08', { leaveType: 'Therapy' });
  await service.expect(200, 'PUT', '/v1/leave-types/Therapy', { advanceDays: 0 });

  const seenWith = async (options = {}) => ({
    overdrafts: await service.expect(200, 'GET', '/v1/counts/overdrafts', undefined, options),
    list: await service.expect(200, 'GET', '/v1/balances?team=Sales', undefined, options),
  });
  const annual = { leaveType: 'Annual', available: 15, reserved: 0, hours: { available: 120, reserved: 0 } };
  expect(await seenWith()).toMatchObject({
    overdrafts: { count: 1, isComplete: true },
    list: { items: [{ employeeId: 'patient', balances: [annual, { leaveType: 'Therapy', overdrawn: 1 }] }] },
  });
  expect(await seenWith({ key: await service.key('reader') })).toMatchObject({
    overdrafts: { count: 0 },
    list: { items: [{ balances: [annual] }] },
  });
});

test('kept grants are counted among a bounded number of employees', async () => {
  const load = (table, rows) =>
    service
      .call('POST', `/v1/imports/${table}`, rows.join('\n'), { headers: { 'content-type': 'text/csv' } })
      .expect(200);
  await load('employees', ['employeeId,name,hiredOn,accrual,accrualFrom', 'A,Kim,2020-01-01,kr-hire-date,2026-01-01']);
  await load('permits', ['employeeId,permit,year,days,kept', 'A,accrued-2026-01-01,2026,12,true']);
  expect(await service.get('/v1/counts/kept-grants')).toEqual({ count: 1, isComplete: true });
  expect(await service.list('/v1/accruals/kept')).toMatchObject([
    { employeeName: 'Kim', hours: { days: 96, corrected: 0, newDays: 136 } },
  ]);

  const ids = Array.from({ length: 300 }, (_, index) => `B${index}`);
  await load('employees', ['employeeId', ...ids]);
  await service.app.database.sql.run`
    INSERT INTO accrual_states ("employeeId", "keptThrough") SELECT unnest(${ids}::text[]), '2026-01-01'
    ON CONFLICT ("employeeId") DO UPDATE SET "keptThrough" = excluded."keptThrough"`;
  expect(await service.get('/v1/counts/kept-grants')).toEqual({ count: 1, isComplete: false });
});
