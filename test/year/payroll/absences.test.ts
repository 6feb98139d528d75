import { OFFICE_DAY } from '../../kinds/leave/support.js';
import { unique } from '../../support/machine.js';
import { useService } from '../../support/service.js';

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

describe('a type that counts calendar days', () => {
  const NIGHTS = { mon: ['22:00-06:00'], tue: ['22:00-06:00'] };
  const UNEVEN = { mon: ['08:00-18:00'], tue: ['08:00-18:00'], wed: ['08:00-18:00'], thu: ['08:00-14:00'] };
  const parental = async (employeeId, from, to) =>
    (await service.list(`/v1/absences?from=${from}&to=${to}&employeeId=${employeeId}`)).map(({ days, hours }) => [
      days,
      hours,
    ]);

  test.each([
    ['a month', {}, '2027-04-01', '2027-04-30', {}, [30, 176]],
    ['a week with a holiday', {}, '2027-03-01', '2027-03-07', {}, [7, 32]],
    ['a weekend', {}, '2027-04-03', '2027-04-04', {}, [2, 0]],
    ['from an afternoon', {}, '2027-04-02', '2027-04-05', { startPart: 'pm' }, [3.5, 12]],
    ['half a free day', {}, '2027-04-03', '2027-04-03', { part: 'am' }, [0.5, 0]],
    ['two hours', {}, '2027-04-05', '2027-04-05', { startTime: '11:00', endTime: '14:00' }, [0.25, 2]],
    ['nights', { workWeek: NIGHTS }, '2027-04-05', '2027-04-11', {}, [7, 16]],
    ["a full-timer's short day", { workWeek: UNEVEN, fullTimeHours: 36 }, '2027-04-08', '2027-04-09', {}, [2, 6]],
  ])('gives the working hours missed: %s', async (_title, terms, from, to, more, expected) => {
    const employeeId = unique('E');
    await service.expect(201, 'PUT', `/v1/employees/${employeeId}`, terms);
    await service.approved(employeeId, from, to, { leaveType: 'Parental', ...more });
    expect(await parental(employeeId, from, to)).toEqual([expected]);
  });

  test('follows a later holiday and a later schedule', async () => {
    const employeeId = await service.employee();
    await service.approved(employeeId, '2027-11-08', '2027-11-14', { leaveType: 'Parental' });
    await service.expect(200, 'PUT', '/v1/holidays/KR/2027-11-09', { name: 'Founding day', part: 'pm' });
    expect(await parental(employeeId, '2027-11-01', '2027-11-30')).toEqual([[7, 36]]);
    const workWeek = { mon: OFFICE_DAY, tue: OFFICE_DAY };
    await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { workWeek, workWeekSince: '2027-11-01' });
    expect(await parental(employeeId, '2027-11-01', '2027-11-30')).toEqual([[7, 12]]);
  });
});

test('a reader is refused, and so are dates out of order', async () => {
  await service.expect(403, 'GET', JANUARY, undefined, { key: await service.key('reader') });
  await service.expect(400, 'GET', '/v1/absences?from=2027-02-01&to=2027-01-31');
});
