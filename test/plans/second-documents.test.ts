import { unique } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();
afterEach(async () => expect(await service.get('/v1/audit')).toEqual({ ok: true, problems: [] }));

const threeDays = async (granted = 15) => service.approved(await service.employee(granted), '2027-03-08', '2027-03-10');
const read = (plan, collection = 'leave-plans') => service.get(`/v1/${collection}/${plan.id}`);
const change = (plan, startDate, endDate = startDate, more = {}) =>
  service.submit(plan.employeeId, startDate, endDate, { replaces: plan.id, approvalId: unique('D'), ...more });
const askToCancel = (plan, more = {}, options?) =>
  service.call('POST', '/v1/cancel-requests', { planId: plan.id, approvalId: unique('D'), ...more }, options);
const made = async (request) => (await request.expect(201)).body;
const codeOf = async (request) => (await request).body.code;
const figures = async ({ employeeId }) => {
  const { used, reserved } = await service.balance(employeeId);
  return { used, reserved };
};

describe('a change', () => {
  test.each([
    ['longer', '2027-03-15', 2, 5],
    ['shorter', '2027-03-10', 0, 2],
  ])(
    'that is %s holds the time of both and the days of the larger, then takes over',
    async (_, end, reserved, used) => {
      const original = await threeDays();
      const waiting = await made(change(original, '2027-03-09', end));
      expect(await figures(original)).toEqual({ used: 3, reserved });
      for (const date of ['2027-03-08', end])
        expect(await codeOf(service.submit(original.employeeId, date))).toBe('overlap');

      await service.decide(waiting.approvalId, 'Approved');
      expect(await read(original)).toMatchObject({ status: 'Cancelled', replacedBy: waiting.id });
      expect(await figures(original)).toEqual({ used, reserved: 0 });
      const history = await service.list(`/v1/leave-plans/${original.id}/history`);
      expect(history.at(-1).because).toEqual({ code: 'change-approved', ref: waiting.id });
      await service.submit(original.employeeId, '2027-03-08').expect(201);
    },
  );

  test('can itself be changed, over the same days', async () => {
    let plan = await threeDays(3);
    for (const end of ['2027-03-09', '2027-03-10', '2027-03-08'])
      plan = await service.approved(plan.employeeId, '2027-03-08', end, { replaces: plan.id });
    expect(await figures(plan)).toEqual({ used: 1, reserved: 0 });
  });

  test('that is cancelled after its approval does not bring the original back', async () => {
    const original = await threeDays();
    const moved = await service.approved(original.employeeId, '2027-04-05', '2027-04-05', { replaces: original.id });
    await service.decide(moved.approvalId, 'Cancel');
    expect([(await read(original)).status, await figures(original)]).toEqual(['Cancelled', { used: 0, reserved: 0 }]);
  });

  test('goes on as an ordinary plan if its original ends first', async () => {
    const original = await threeDays();
    const waiting = await made(change(original, '2027-03-09', '2027-03-10'));
    await service.decide(original.approvalId, 'Cancel');
    expect(await figures(original)).toEqual({ used: 0, reserved: 2 });
    await service.decide(waiting.approvalId, 'Approved');
    expect(await read(original)).toMatchObject({ replacedBy: null, version: 3 });
  });

  test('whose rejection is overruled replaces the original after all', async () => {
    const original = await threeDays(3);
    const waiting = await made(change(original, '2027-03-09', '2027-03-11'));
    for (const status of ['Rejected', 'Approved']) await service.decide(waiting.approvalId, status);
    const [conflict] = await service.held(waiting.approvalId);
    await service.expect(200, 'POST', `/v1/approval-events/${conflict.id}/apply`);
    expect(await read(original)).toMatchObject({ status: 'Cancelled', replacedBy: waiting.id });
  });

  test('is one of at most three that wait, and the only request about its plan', async () => {
    const employeeId = await service.employee();
    const plans = [];
    for (const day of ['05', '06', '07', '08']) plans.push(await service.approved(employeeId, `2027-04-${day}`));
    const answers = await Promise.all(plans.map((plan, index) => change(plan, `2027-06-0${index + 1}`)));
    expect(answers.map(({ body }) => body.code ?? body.status).sort()).toEqual([
      ...Array(3).fill('InApproval'),
      'change-pending',
    ]);

    const [refused, taken] = [409, 201].map((status) => answers.findIndex((answer) => answer.status === status));
    await service.decide(plans[taken].approvalId, 'Cancel');
    await made(change(plans[refused], '2027-06-08'));

    const original = await threeDays();
    const rivals = await Promise.all([
      change(original, '2027-04-05'),
      askToCancel(original),
      change(original, '2027-04-06'),
    ]);
    expect(rivals.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
  });

  test("needs an Approved leave plan of the employee's own", async () => {
    const waiting = await service.plan();
    const other = await threeDays();
    expect(await codeOf(change(waiting, '2027-04-05'))).toBe('wrong-status');
    for (const id of [other.id, 'no such id'])
      expect(await codeOf(change({ ...waiting, id }, '2027-04-05'))).toBe('not-found');
    const trip = { employeeId: other.employeeId, startDate: '2027-05-10', endDate: '2027-05-10', destination: 'Busan' };
    const { id } = await made(service.call('POST', '/v1/trip-plans', trip));
    await service.expect(200, 'POST', `/v1/trip-plans/${id}/approve`, { reason: 'Agreed' });
    expect(await codeOf(change({ ...other, id }, '2027-04-05'))).toBe('not-found');
  });

  test('is a repeat only with the same original', async () => {
    const original = await threeDays();
    const approvalId = unique('D');
    await made(change(original, '2027-04-05', '2027-04-05', { approvalId }));
    await change(original, '2027-04-05', '2027-04-05', { approvalId }).expect(200);
    const plain = service.submit(original.employeeId, '2027-04-05', '2027-04-05', { approvalId });
    expect(await codeOf(plain)).toBe('approval-id-taken');
  });
});

describe('a cancel request', () => {
  test('gives its dates back when it is approved, and the history names them', async () => {
    const plan = await threeDays();
    const request = await made(askToCancel(plan, { dates: ['2027-03-09'] }));
    expect(await figures(plan)).toEqual({ used: 3, reserved: 0 });
    await service.decide(request.approvalId, 'Approved');
    expect(await read(plan)).toMatchObject({ status: 'Approved', leaveDays: 2 });
    expect((await service.list(`/v1/leave-plans/${plan.id}/history`)).at(-1).dates).toEqual(['2027-03-09']);
  });

  test('is refused at once for dates that its approval could not cancel', async () => {
    const plan = await threeDays();
    for (const dates of [['2027-03-11'], [], '']) await askToCancel(plan, { dates }).expect(400);
  });

  test('changes nothing more if the plan has ended meanwhile', async () => {
    const plan = await threeDays();
    const request = await made(askToCancel(plan));
    await service.decide(plan.approvalId, 'Cancel');
    expect(await service.decide(request.approvalId, 'Approved')).toBe('applied');
    expect(await read(plan)).toMatchObject({ version: 3 });
  });

  test('is final once approved', async () => {
    const request = await made(askToCancel(await threeDays()));
    await service.decide(request.approvalId, 'Approved');
    expect(await service.decide(request.approvalId, 'Cancel')).toBe('conflict');
    const [conflict] = await service.held(request.approvalId);
    const attempts = [
      service.call('POST', `/v1/approval-events/${conflict.id}/apply`),
      service.call('POST', `/v1/cancel-requests/${request.id}/cancel`),
      askToCancel(request),
    ];
    for (const attempt of attempts) expect(await codeOf(attempt)).toBe('wrong-status');
    expect((await service.held(request.approvalId))[0].lastProblem).toMatchObject({ code: 'wrong-status' });
  });

  test("is an employee's to make for their own plans, and HR's to decide without a document", async () => {
    const plan = await threeDays();
    const other = await threeDays();
    const self = { key: await service.key('employee', plan.employeeId) };
    await askToCancel(other, { approvalId: null }, self).expect(404);
    const first = await made(askToCancel(plan, { approvalId: null }, self));
    await service.expect(200, 'POST', `/v1/cancel-requests/${first.id}/reject`, { reason: 'Too late' });
    expect(await read(first, 'cancel-requests')).toMatchObject({ status: 'Rejected', rejectReason: 'Too late' });
    const second = await made(askToCancel(plan, { approvalId: null }, self));
    await service.expect(200, 'POST', `/v1/cancel-requests/${second.id}/approve`, { reason: 'Agreed' });
    expect(await figures(plan)).toEqual({ used: 0, reserved: 0 });
  });
});

test('a command with If-Match acts only on the version that its caller saw', async () => {
  const plan = await threeDays();
  const cancel = (tag) =>
    service.call('POST', `/v1/leave-plans/${plan.id}/cancel`, {}, { headers: { 'If-Match': tag } });
  expect((await cancel('"1"').expect(412)).body).toMatchObject({ code: 'stale-version', version: 2 });
  await cancel('latest').expect(400);
  const { headers } = await service.call('GET', `/v1/leave-plans/${plan.id}`);
  expect((await cancel(`W/${headers.etag}`).expect(200)).body.changed).toBe(true);
  expect((await cancel('*').expect(200)).body.changed).toBe(false);
});
