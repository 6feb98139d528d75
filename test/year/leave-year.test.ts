import { useService } from '../support/service.js';

const service = useService();

test("the company's leave year is that of most employees who have not left, and do not go by their hire date", async () => {
  const start = async () => (await service.get('/v1/leave-year')).leaveYearStart;
  const add = (employeeId, fields) => service.expect(201, 'PUT', `/v1/employees/${employeeId}`, fields);
  expect(await start()).toBe('01-01');
  await add('March', { leaveYearStart: '03-01' });
  await add('Leaver', { lastWorkingDay: '2020-12-31' });
  await add('Anniversary', { hiredOn: '2026-05-11', accrual: 'kr-hire-date', accrualFrom: '2026-05-11' });
  expect(await start()).toBe('03-01');
  for (const employeeId of ['January 1', 'January 2']) await add(employeeId, {});
  expect(await start()).toBe('01-01');
});
