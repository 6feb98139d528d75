import { unique } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();

/** A new employee, and their way to ask for one type. Dates are in 2027. */
async function taker(leaveType, always = {}) {
  const employeeId = await service.employee();
  const take = async (start, end = start, more = {}) =>
    (await service.submit(employeeId, `2027-${start}`, `2027-${end}`, { leaveType, ...always, ...more })).body;
  const approve = (start, end) =>
    service.approved(employeeId, `2027-${start}`, `2027-${end}`, { leaveType, ...always });
  return { employeeId, take, approve };
}

test('a monthly limit holds under concurrency, and says what is left until when', async () => {
  const { take } = await taker('생리휴가');
  const plans = await Promise.all(['03-02', '03-16', '03-30'].map((day) => take(day)));
  expect(plans.filter(({ id }) => id)).toHaveLength(1);
  expect(await take('04-01', '04-01', { part: 'am' })).toMatchObject({ leaveDays: 0.5 });
  expect(await take('04-30')).toMatchObject({ code: 'type-limit', requested: 1, available: 0.5, until: '2027-04-30' });
  expect(await take('05-31', '06-01')).toMatchObject({ leaveDays: 2 });
});

test('days that are rejected or cancelled can be taken again, and then cannot come back', async () => {
  const { take } = await taker('Fertility');
  const { approvalId } = await take('03-08', '03-15', { approvalId: unique('D') });
  expect(await take('12-30')).toMatchObject({ code: 'type-limit', available: 0, until: '2027-12-31' });
  await service.decide(approvalId, 'Rejected');
  expect(await take('12-30')).toMatchObject({ leaveDays: 1 });
  await service.decide(approvalId, 'Approved');
  const [conflict] = await service.held(approvalId);
  expect(await service.expect(422, 'POST', `/v1/approval-events/${conflict.id}/apply`)).toMatchObject({
    code: 'type-limit',
  });
});

test('a limit for each event counts across years, in days and in pieces', async () => {
  const { employeeId, take } = await taker('Paternity', { eventDate: '2026-12-01' });
  expect(await take('03-08', '03-08', { eventDate: null })).toMatchObject({ errors: [{ path: 'eventDate' }] });
  await service
    .submit(employeeId, '2026-12-01', '2026-12-21', { leaveType: 'Paternity', eventDate: '2026-12-01' })
    .expect(201);
  expect(await take('03-08', '03-15')).toMatchObject({ why: 'days', available: 5, eventDate: '2026-12-01' });
  for (const day of ['03-08', '03-15', '03-22']) expect(await take(day)).toMatchObject({ leaveDays: 1 });
  expect(await take('03-29')).toMatchObject({ code: 'type-limit', why: 'pieces', available: 2 });
  expect(await take('07-05', '07-05', { eventDate: '2027-06-18' })).toMatchObject({ why: 'pieces' });
  expect(await take('07-05', '07-05', { eventDate: '2027-06-19' })).toMatchObject({ leaveDays: 1 });
});

test('event dates that lie close are one event in what is left', async () => {
  const { employeeId, take } = await taker('Paternity');
  await take('03-08', '03-09', { eventDate: '2027-03-05' });
  await take('03-15', '03-17', { eventDate: '2027-03-02' });
  await take('11-08', '11-08', { eventDate: '2027-11-01' });
  const { items } = await service.get(`/v1/employees/${employeeId}/leave-limits`);
  expect(items.filter(({ leaveType }) => leaveType === 'Paternity')).toMatchObject([
    { eventDate: '2027-03-02', taken: 5, piecesLeft: 2 },
    { eventDate: '2027-11-01', taken: 1 },
  ]);
});

test('paternity leave for a birth on 2 March lies from 11 January to 30 June', async () => {
  const { take } = await taker('배우자 출산전후휴가', { eventDate: '2027-03-02' });
  const refusal = { code: 'type-limit', why: 'window', from: '2027-01-11', to: '2027-06-30' };
  expect([await take('01-08', '01-11'), await take('06-30', '07-01')]).toMatchObject([refusal, refusal]);
  expect([await take('01-11'), await take('06-30')]).toMatchObject([{ leaveDays: 1 }, { leaveDays: 1 }]);
});

test('a waiting change holds the days of whichever needs more', async () => {
  const { take, approve } = await taker('FamilyCare');
  const first = await approve('03-08', '03-12');
  const second = await approve('04-05', '04-07');
  expect(await take('05-10', '05-11', { replaces: first.id })).toMatchObject({ leaveDays: 2 });
  expect(await take('06-07', '06-14', { replaces: second.id })).toMatchObject({ code: 'type-limit', available: 5 });
  expect(await take('06-07', '06-10', { replaces: second.id })).toMatchObject({ leaveDays: 4 });
  expect(await take('07-05', '07-06')).toMatchObject({ code: 'type-limit', available: 1 });
});

test('an employee sees what is left, and a reader nothing confidential', async () => {
  const { employeeId, take } = await taker('Menstrual');
  await take('03-08');
  await take('04-05', '04-07', { leaveType: 'FamilyCare' });
  await take('06-01', '06-02', { leaveType: 'Paternity', eventDate: '2027-05-30' });
  const seenBy = async (...who) =>
    (await service.get(`/v1/employees/${employeeId}/leave-limits?on=2027-03-20`, { key: await service.key(...who) }))
      .items;

  expect(await seenBy('employee', employeeId)).toMatchObject([
    { leaveType: 'FamilyCare', days: 10, taken: 3, available: 7, until: '2027-12-31' },
    { leaveType: 'Fertility', available: 6 },
    { leaveType: 'Menstrual', available: 0, until: '2027-03-31' },
    { leaveType: 'Paternity', available: 18, piecesLeft: 3, eventDate: '2027-05-30' },
    { leaveType: 'SpouseMiscarriage', available: 5 },
  ]);
  expect(await seenBy('reader')).toMatchObject([{ leaveType: 'FamilyCare' }]);
});

test('under a lowered limit, approved leave may still be moved', async () => {
  const name = unique('T');
  const limitTo = (days) =>
    service.call('PUT', `/v1/leave-types/${name}`, { needsBalance: false, limits: [{ days, per: 'year' }] });
  await limitTo(3).expect(201);
  const { take, approve } = await taker(name);
  const { id } = await approve('03-08', '03-10');
  await limitTo(1).expect(200);
  expect(await take('04-05', '04-08', { replaces: id })).toMatchObject({ code: 'type-limit' });
  expect(await take('04-05', '04-07', { replaces: id })).toMatchObject({ leaveDays: 3 });
});

test('a recount counts a plan or its waiting change, never both, and still keeps to the limit', async () => {
  const holidays = ['2027-08-04', '2027-08-05'].map((date) => `/v1/holidays/KR/${date}`);
  for (const path of holidays) await service.call('PUT', path, { name: 'Summer break' }).expect(200);
  const { take, approve } = await taker('FamilyCare');
  const { id, leaveDays } = await approve('08-02', '08-11');
  expect([leaveDays, (await take('06-14', '06-18', { replaces: id })).leaveDays]).toEqual([6, 5]);
  await service.expect(200, 'DELETE', holidays[0]);
  expect(await service.get(`/v1/leave-plans/${id}`)).toMatchObject({ leaveDays: 7 });
  expect(await take('07-05', '07-07')).toMatchObject({ leaveDays: 3 });
  expect(await service.expect(422, 'DELETE', holidays[1])).toMatchObject({ code: 'type-limit' });
});

test('leave from before a window was set may be recounted and shortened, and no other may leave it', async () => {
  const name = unique('T');
  const limitTo = (more) =>
    service.call('PUT', `/v1/leave-types/${name}`, {
      needsBalance: false,
      limits: [{ days: 9, per: 'event', ...more }],
    });
  const holiday = '/v1/holidays/KR/2027-10-21';
  await service.call('PUT', holiday, { name: 'Founding day' }).expect(200);
  await limitTo({}).expect(201);
  const event = { eventDate: '2027-10-18' };
  const outside = await taker(name, event);
  const stored = await outside.approve('10-20', '10-22');
  await limitTo({ window: { before: 0, after: 2 } }).expect(200);
  const inside = await taker(name, event);
  const plan = await inside.approve('10-19', '10-21');

  expect(await inside.take('10-22', '10-22', { replaces: plan.id })).toMatchObject({ why: 'window' });
  expect(await service.expect(422, 'DELETE', holiday)).toMatchObject({ why: 'window', planId: plan.id });
  await service.decide(plan.approvalId, 'Cancel');
  await service.expect(200, 'DELETE', holiday);
  expect(await service.get(`/v1/leave-plans/${stored.id}`)).toMatchObject({ leaveDays: 3 });
  expect(await outside.take('10-21', '10-22', { replaces: stored.id })).toMatchObject({ leaveDays: 2 });
});

test.each([{ window: { before: 1, after: 1 } }, { apartDays: 5 }])('%j is only for an event', async (more) => {
  const type = { needsBalance: false, limits: [{ days: 1, per: 'year', ...more }] };
  const { errors } = await service.expect(400, 'PUT', `/v1/leave-types/${unique('T')}`, type);
  expect(errors).toMatchObject([{ path: `limits.0.${Object.keys(more)[0]}` }]);
});
