import { overtimeKind } from '../../../src/kinds/overtime/overtime-kind.js';
import { onDate } from '../../../src/plans/booking.rules.js';
import { unique } from '../../support/machine.js';
import { useService } from '../../support/service.js';

const service = useService();

async function overtime(employeeId, date, times, more = {}) {
  const [startTime, endTime] = times.split('-');
  return (await service.call('POST', '/v1/overtime-plans', { employeeId, date, startTime, endTime, ...more })).body;
}

test.each([
  ['19:00-21:30', 2.5],
  ['22:00-02:00', 4],
  ['22:00-24:00', 2],
  ['22:00-00:00', 2],
  ['19:00-19:20', 0.3333],
])('%s is %d hours', async (times, hours) => {
  expect(await overtime(await service.employee(), '2027-03-08', times)).toMatchObject({ date: '2027-03-08', hours });
});

test.each([
  ['19:00-19:00', 'endTime'],
  ['24:00-02:00', 'startTime'],
  ['7pm-21:00', 'startTime'],
])('%s is refused for its %s', async (times, path) => {
  expect(await overtime('E1', '2027-03-08', times)).toMatchObject({ code: 'invalid-request', errors: [{ path }] });
});

test('the hours past midnight meet leave and overtime of the next day, in either order', async () => {
  const first = await service.employee();
  const second = await service.employee();
  const night = await overtime(first, '2027-03-08', '22:00-02:00');
  expect((await service.submit(first, '2027-03-09')).body).toMatchObject({ code: 'overlap', planId: night.id });
  expect(await overtime(first, '2027-03-09', '01:00-03:00')).toMatchObject({ code: 'overlap', planId: night.id });
  expect(await overtime(first, '2027-03-09', '02:00-03:00')).toMatchObject({ hours: 1 });

  const { body: leave } = await service.submit(second, '2027-03-09').expect(201);
  expect(await overtime(second, '2027-03-08', '22:00-02:00')).toMatchObject({ code: 'overlap', planId: leave.id });
  expect(await overtime(second, '2027-03-08', '22:00-24:00')).toMatchObject({ hours: 2 });
});

test('it may fall on a trip, and on the evening after a morning off', async () => {
  const employeeId = await service.employee();
  await service.expect(201, 'POST', '/v1/trip-plans', {
    employeeId,
    startDate: '2027-03-08',
    endDate: '2027-03-08',
    destination: '부산',
  });
  await service.submit(employeeId, '2027-03-09', '2027-03-09', { part: 'am' }).expect(201);
  for (const date of ['2027-03-08', '2027-03-09'])
    expect(await overtime(employeeId, date, '19:00-21:00')).toMatchObject({ hours: 2 });
});

test('in Korea a Monday-to-Sunday week holds 12 hours, counted by date', async () => {
  const employeeId = await service.employee();
  await overtime(employeeId, '2027-03-08', '18:00-24:00');
  expect(await overtime(employeeId, '2027-03-14', '22:00-04:01')).toMatchObject({
    code: 'weekly-limit',
    requested: 6.0167,
    available: 6,
  });
  expect(await overtime(employeeId, '2027-03-14', '22:00-04:00')).toMatchObject({ hours: 6 });
  for (const [date, times] of [
    ['2027-03-07', '08:00-20:00'],
    ['2027-03-15', '18:00-06:00'],
  ])
    expect(await overtime(employeeId, date, times)).toMatchObject({ hours: 12 });

  await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { region: 'none' });
  expect(await overtime(employeeId, '2027-03-10', '18:00-24:00')).toMatchObject({ hours: 6 });
});

test('the limit holds under concurrency, and against a rejected plan that is revived', async () => {
  const employeeId = await service.employee();
  const request = (day) => overtime(employeeId, `2027-03-${day}`, '21:00-01:00', { approvalId: unique('D') });
  const granted = (await Promise.all(['08', '09', '10', '11', '12'].map(request))).filter(({ id }) => id);
  expect(granted).toHaveLength(3);

  const { approvalId } = granted[0];
  await service.decide(approvalId, 'Rejected');
  expect(await request('13')).toMatchObject({ hours: 4 });
  const conflict = await service.expect(200, 'POST', '/v1/approval-events', {
    documentId: approvalId,
    status: 'Approved',
  });
  expect(await service.expect(422, 'POST', `/v1/approval-events/${conflict.id}/apply`)).toMatchObject({
    code: 'weekly-limit',
  });
  expect(await service.get('/v1/audit')).toEqual({ ok: true, problems: [] });
});

test('a repeat of the approvalId must have the same times', async () => {
  const employeeId = await service.employee();
  const more = { approvalId: unique('D') };
  const { id } = await overtime(employeeId, '2027-03-08', '19:00-21:00', more);
  expect(await overtime(employeeId, '2027-03-08', '19:00-21:00', more)).toMatchObject({ id });
  expect(await overtime(employeeId, '2027-03-08', '19:00-22:00', more)).toMatchObject({ code: 'approval-id-taken' });
});

test.each([
  ['16:00-20:00', 0, { hours: 2 }],
  ['09:00-20:00', 0, { hours: 2 }],
  ['08:00-20:00', 60, { hours: 2 }],
  ['12:00-20:00', 0, { hours: 3 }],
  ['11:00-13:00', 0, { hours: 1 }],
  ['09:00-18:00', 0, { code: 'not-overtime', why: 'working-time' }],
  ['17:00-14:00', 240, { hours: 11 }],
  ['23:00-10:00', 0, { hours: 10 }],
  ['14:00-16:00', 0, { code: 'not-overtime', why: 'working-time' }],
  ['17:00-18:30', 30, { code: 'not-overtime', why: 'break' }],
])('only time outside working time counts: Tuesday %s with a break of %d', async (times, breakMinutes, expected) => {
  expect(await overtime(await service.employee(), '2027-03-09', times, { breakMinutes })).toMatchObject(expected);
});

test("a night shift is working time on the next day's morning too", async () => {
  const employeeId = unique('E');
  await service.expect(201, 'PUT', `/v1/employees/${employeeId}`, { workWeek: { mon: ['22:00-06:00'] } });
  expect(await overtime(employeeId, '2027-03-09', '04:00-08:00')).toMatchObject({ hours: 2 });
});

test("the week's holidays and approved leave make room, and waiting leave does not", async () => {
  const employeeId = await service.employee();
  const roomLeft = async () => (await overtime(employeeId, '2027-03-07', '00:00-24:00')).available;
  await overtime(employeeId, '2027-03-06', '09:00-19:00');
  expect(await roomLeft()).toBe(10);
  await service.submit(employeeId, '2027-03-02').expect(201);
  await service.approved(employeeId, '2027-03-03', '2027-03-03', { part: 'am' });
  expect(await roomLeft()).toBe(14);
  await service.approved(employeeId, '2027-02-22', '2027-03-01', { leaveType: 'Parental' });
  expect(await roomLeft()).toBe(14);
});

test('a plan stored with only its times keeps all its hours and its booking', () => {
  const plan = { startDate: '2027-03-09', details: { startTime: '16:00', endTime: '20:00' } };
  expect(overtimeKind.show(plan)).toMatchObject({ hours: 4, breakMinutes: 0, compensation: 'pay' });
  expect(overtimeKind.booked(plan)).toEqual([onDate('2027-03-09', [16 * 60, 20 * 60])]);
});
