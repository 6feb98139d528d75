import { useService } from '../support/service.js';

const service = useService();
const JANUARY = '/v1/absences?from=2027-01-01&to=2027-01-31';

test('payroll gets the approved days within the month, by type and page by page', async () => {
  const [first, second] = [await service.employee(), await service.employee()].sort();
  await service.expect(200, 'PUT', `/v1/employees/${second}`, { workWeek: { mon: ['09:00-15:00'] }, team: 'Night' });
  await service.approved(first, '2027-01-25', '2027-02-05', { leaveType: 'Sick', reason: 'Surgery' });
  await service.approved(first, '2027-01-04', '2027-01-04', { part: 'am' });
  await service.approved(first, '2027-01-05', '2027-01-06');
  await service.submit(first, '2027-01-11').expect(201);
  await service.decide((await service.approved(first, '2027-01-12')).approvalId, 'Cancel');
  await service.approved(second, '2026-12-28', '2027-01-11', { leaveType: 'Unpaid' });
  const expected = [
    { employeeId: first, leaveType: 'Annual', days: 2.5, hours: 20 },
    { employeeId: first, leaveType: 'Sick', days: 5, hours: 40 },
    { employeeId: second, leaveType: 'Unpaid', days: 2, hours: 12 },
  ];

  const key = await service.key('service');
  const items = [];
  for (let cursor = ''; cursor !== null;) {
    const page = await service.get(`${JANUARY}&limit=1&cursor=${cursor}`, { key });
    items.push(...page.items);
    cursor = page.next;
  }
  expect(items).toEqual(expected);
  expect(await service.list(`${JANUARY}&team=Night`)).toEqual(expected.slice(2));
});

test('a reader is refused, and so are dates out of order', async () => {
  await service.expect(403, 'GET', JANUARY, undefined, { key: await service.key('reader') });
  await service.expect(400, 'GET', '/v1/absences?from=2027-02-01&to=2027-01-31');
});
