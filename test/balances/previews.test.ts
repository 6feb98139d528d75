import { expectRefusal, useLeave, weekOf } from '../kinds/leave/support.js';

const service = useLeave();
afterEach(() => service.expectSoundBooks());

const HALF_DAYS = weekOf(['09:00-13:00']);

/** With three permits of 10 days of 8 hours, and days of 4 hours from 2027. */
async function goingPartTime() {
  const employeeId = await service.hire({ hiredOn: '2020-01-01' });
  for (const year of [2025, 2026]) await service.permit(employeeId, `${year}`, { days: 10, year }).expect(201);
  await service.permit(employeeId, 'Long', { days: 10, validFrom: '2026-01-01', validTo: '2027-06-30' }).expect(201);
  await service.update(employeeId, { workWeek: HALF_DAYS, workWeekSince: '2027-01-01' }).expect(200);
  return employeeId;
}

const dryRun = async (method: string, path: string, body: object) =>
  (await service.expect(200, method, `/v1/employees/${path}?dryRun=true`, body)).balances;

const daysOn = ([{ onDates }]) => onDates.map(({ on, before, after }) => [on, before.available, after.available]);

test('a dry run gives the balances that each date then shows, and changes nothing', async () => {
  const employeeId = await goingPartTime();
  const removal = { kind: 'correction', days: -1.25, reason: 'Agreed' };
  const previewed = daysOn(await dryRun('POST', `${employeeId}/permits/Long/adjustments`, removal));
  expect(previewed).toEqual([
    ['2026-12-01', 20, 18.75],
    ['2027-01-01', 20, 17.5],
  ]);
  await service.adjust(employeeId, 'Long', -1.25).expect(201);
  for (const [on, , available] of previewed) expect(await service.balance(employeeId, on)).toMatchObject({ available });
});

test('a dry run names the date of a permit that has ended or not begun, and sees new dates', async () => {
  const employeeId = await goingPartTime();
  const grant = async (name, body) => daysOn(await dryRun('PUT', `${employeeId}/permits/${name}`, body));
  expect(await grant('2025', { days: 12, year: 2025 })).toEqual([['2025-12-31', 10, 12]]);
  expect(await grant('2028', { days: 3, year: 2028 })).toEqual([['2028-01-01', 0, 3]]);
  expect(await grant('2025', { days: 10, year: 2026 })).toEqual([['2026-12-01', 20, 30]]);
});

test('a dry run tells an overdraft from a balance of nothing', async () => {
  const employeeId = await service.hire({ workWeek: { mon: ['09:00-17:00'] } });
  await service.permit(employeeId, '2027', { days: 1, year: 2027 });
  await service.approved(employeeId, '2027-03-08', '2027-03-12');
  const [{ onDates }] = await dryRun('PUT', employeeId, { workWeek: null, workWeekSince: '2027-03-01' });
  expect(onDates).toMatchObject([{ before: { available: 0, overdrawn: 0 }, after: { available: 0, overdrawn: 4 } }]);
});

test('a permit and its refusal speak in the days that an adjustment counts', async () => {
  const employeeId = await goingPartTime();
  service.setToday('2027-02-01');
  const { body } = await service.adjust(employeeId, 'Long', -2, 'payout').expect(201);
  expect(body).toMatchObject({ dayHours: 8, paidOut: 1, adjusting: { dayHours: 4, paidOut: 2, lapsed: 0 } });
  const refusal = { why: 'below-zero', holds: 18, holdsHours: 72, granted: -1 };
  await expectRefusal(service.adjust(employeeId, 'Long', -19), 409, refusal);
});

test('upcoming permits are listed with what is booked on them, each in the days of its start', async () => {
  const employeeId = await goingPartTime();
  await service.permit(employeeId, 'Autumn', { days: 3, validFrom: '2027-09-01', validTo: '2027-11-30' });
  await service.approved(employeeId, '2027-09-06');
  expect(await service.list(`/v1/employees/${employeeId}/balances?upcoming=true`)).toMatchObject([
    { permits: [{ name: 'Autumn', granted: 3, used: 1, available: 2, hours: { available: 8 } }] },
  ]);
});
