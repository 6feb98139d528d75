import { unique } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();

const trip = (employeeId, startDate, endDate, more = {}) =>
  service.call('POST', '/v1/trip-plans', { employeeId, startDate, endDate, destination: '부산', ...more });

test('a trip goes through the shared lifecycle, under event types of its own', async () => {
  const approvalId = unique('D');
  expect(await service.decide(approvalId, 'Approved')).toBe('parked');
  const { body: plan, headers } = await trip(await service.employee(), '2027-03-05', '2027-03-08', {
    approvalId,
  }).expect(201);
  expect(plan).toMatchObject({ status: 'Approved', destination: '부산', tripDays: 4 });
  expect(await service.get(headers.location)).toEqual(plan);
  await service.expect(200, 'POST', `/v1/trip-plans/${plan.id}/cancel`);

  const events = (await service.list('/v1/events')).filter(({ subject }) => subject === plan.id);
  expect(events.map(({ type }) => type)).toEqual([
    'trip-plan.in-approval',
    'trip-plan.approved',
    'trip-plan.cancelled',
  ]);
  expect(await service.balance(plan.employeeId)).toMatchObject({ available: 15 });
});

test('it takes its weekends too, and shares no time with leave or another trip', async () => {
  const employeeId = await service.employee();
  const { body: first } = await trip(employeeId, '2027-03-05', '2027-03-08').expect(201);
  const overlap = { code: 'overlap', planId: first.id };
  expect((await trip(employeeId, '2027-03-06', '2027-03-06')).body).toMatchObject(overlap);
  expect((await service.submit(employeeId, '2027-03-08', '2027-03-08', { part: 'pm' })).body).toMatchObject(overlap);

  const { body: leave } = await service.submit(employeeId, '2027-03-09').expect(201);
  expect((await trip(employeeId, '2027-03-09', '2027-03-10')).body).toMatchObject({
    code: 'overlap',
    planId: leave.id,
  });
  await trip(employeeId, '2027-03-10', '2027-03-10').expect(201);
});

test('an approvalId is unique across kinds, and a plan is found only under its own', async () => {
  const leave = await service.plan();
  const { body } = await trip(leave.employeeId, leave.startDate, leave.endDate, { approvalId: leave.approvalId });
  expect(body.code).toBe('approval-id-taken');
  await service.expect(404, 'GET', `/v1/trip-plans/${leave.id}`);
  await service.expect(404, 'POST', `/v1/trip-plans/${leave.id}/cancel`);
  expect(await service.list(`/v1/trip-plans?employeeId=${leave.employeeId}`)).toEqual([]);
});

test('it is cancelled whole or not at all', async () => {
  const { body: plan } = await trip(await service.employee(), '2027-03-08', '2027-03-09').expect(201);
  const refusal = await service.expect(400, 'POST', `/v1/trip-plans/${plan.id}/cancel`, { dates: ['2027-03-09'] });
  expect(refusal.errors[0].path).toBe('dates');
  expect(await service.get('/v1/audit')).toEqual({ ok: true, problems: [] });
});
