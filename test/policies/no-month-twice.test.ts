// Under 80% attendance, a month that gave a monthly day earns nothing towards the yearly grant.
import { useLeave } from '../kinds/leave/support.js';
import { finishJobs } from '../support/jobs.js';

const service = useLeave();
afterEach(() => service.expectSoundBooks());

test.each([
  ['2025-01-01', 'kr-hire-date', '2025-03-01', '2025-05-31', 8, { days: 1, earnedBefore: 8 }],
  ['2025-01-01', 'kr-hire-date', '2025-10-01', '2025-12-31', 9, { days: 0, earnedBefore: 9 }],
  ['2024-01-01', 'kr-hire-date', '2025-03-01', '2025-05-31', 11, { days: 9 }],
  ['2025-07-01', 'kr-fiscal-year', '2025-08-01', '2025-09-30', 9, { days: 0, earnedBefore: 4 }],
  ['2024-07-01', 'kr-fiscal-year', '2025-09-01', '2025-11-30', 11, { days: 4, earnedBefore: 5 }],
  ['2024-07-15', 'kr-fiscal-year', '2025-09-01', '2025-11-30', 11, { days: 3, earnedBefore: 6 }],
])('hired %s on %s and absent from %s to %s: %d monthly days, and %j for 2025', async (...row) => {
  const [hiredOn, accrual, from, to, monthlyDays, yearly] = row;
  const employeeId = await service.hire({ hiredOn, accrual, accrualFrom: hiredOn });
  await service.approved(employeeId, from, to, { leaveType: 'Absent' });
  await finishJobs(service);
  const permits = await service.list(`/v1/employees/${employeeId}/permits`);
  expect(permits.filter(({ origin, days }) => origin !== 'yearly' && days === 1)).toHaveLength(monthlyDays);
  expect(permits.find(({ name }) => name === 'accrued-2026-01-01')).toMatchObject({
    days: yearly.days,
    basis: { attendance: { rule: 'by-month', ...yearly } },
  });
});
