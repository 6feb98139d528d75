import pg from 'pg';
import { Problem } from '../../src/base/problem.js';
import { leaveKind } from '../../src/kinds/leave/leave-kind.js';
import { submitPlans } from '../../src/plans/submit.js';
import { eventually } from '../support/eventually.js';
import { describeWith, unique } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();
const command = (plan, name: string, body?) =>
  service.call(name === 'approval' ? 'PUT' : 'POST', `/v1/leave-plans/${plan.id}/${name}`, body);
const resultOf = ({ status, body }) => body.code ?? status;

describe('submitting', () => {
  test('answers with the plan and where it is', async () => {
    const employeeId = await service.employee();
    const approvalId = unique('D');
    const more = { approvalId, leaveType: 'annual', leaveDays: 2, reason: 'Family trip' };
    const { body, headers } = await service.submit(employeeId, '2027-03-08', '2027-03-09', more).expect(201);
    expect(body).toMatchObject({
      ...more,
      employeeId,
      leaveType: 'Annual',
      startTime: null,
      endTime: null,
      skipDates: [],
      days: [
        { date: '2027-03-08', days: 1 },
        { date: '2027-03-09', days: 1 },
      ],
      status: 'InApproval',
      version: 1,
      approverId: null,
      approvedTime: null,
      rejectReason: null,
    });
    expect(await service.get(headers.location)).toEqual(body);
  });

  test('judges the approvalId, then the count, then overlap, then the balance', async () => {
    const plan = await service.plan();
    const submit = async (startDate, more = {}) =>
      (await service.submit(plan.employeeId, startDate, '2027-04-30', more)).body;
    expect(await submit('2027-03-10', { approvalId: plan.approvalId, leaveDays: 1 })).toMatchObject({
      code: 'approval-id-taken',
    });
    expect(await submit('2027-03-10', { leaveDays: 1 })).toMatchObject({ code: 'leave-days-mismatch', expected: 38 });
    expect(await submit('2027-03-10')).toMatchObject({ code: 'overlap', planId: plan.id });
    expect(await submit('2027-03-11')).toMatchObject({ code: 'insufficient-balance', requested: 37, available: 12 });
    expect(await service.list(`/v1/leave-plans?employeeId=${plan.employeeId}`)).toEqual([plan]);
  });

  test('times that only touch do not overlap, and a whole day meets any of them', async () => {
    const employeeId = await service.employee();
    const results = [];
    for (const times of [{ endTime: '10:00' }, { startTime: '10:00', endTime: '11:00' }, { startTime: '10:59' }, {}])
      results.push(resultOf(await service.submit(employeeId, '2027-03-08', '2027-03-08', times)));
    expect(results).toEqual([201, 201, 'overlap', 'overlap']);
  });

  test('a preview runs the same checks and stores nothing', async () => {
    const { employeeId } = await service.plan();
    const preview = (date) =>
      service.call('POST', '/v1/leave-plans/preview', {
        employeeId,
        leaveType: 'Annual',
        startDate: date,
        endDate: date,
        part: 'PM',
      });
    await preview('2027-04-05').expect(200, {
      leaveDays: 0.5,
      leaveHours: 4,
      days: [{ date: '2027-04-05', days: 0.5 }],
    });
    await preview('2027-03-08').expect(409);
    expect(await service.balance(employeeId)).toMatchObject({ reserved: 3 });
  });
});

describe('a repeated approvalId', () => {
  test('gives the plan as it now stands', async () => {
    const { id, employeeId, approvalId } = await service.plan();
    const repeat = async () =>
      (
        await service
          .submit(employeeId, '2027-03-08', '2027-03-10', {
            approvalId: ` ${approvalId}`,
            leaveType: 'ANNUAL',
            reason: 'Another',
          })
          .expect(200)
      ).body;
    await command({ id }, 'cancel', { dates: ['2027-03-09'] }).expect(200);
    expect(await repeat()).toMatchObject({ id, leaveDays: 2, reason: null });
    await service.decide(approvalId, 'Rejected');
    expect(await repeat()).toMatchObject({ id, status: 'Rejected', version: 3 });
  });

  test('is taken if the employee, type, dates or times differ', async () => {
    const { employeeId, approvalId } = await service.plan();
    for (const other of [
      { employeeId: 'nobody' },
      { leaveType: 'Sick' },
      { endDate: '2027-03-11' },
      { startTime: '14:00' },
    ]) {
      const answer = await service.submit(employeeId, '2027-03-08', '2027-03-10', { approvalId, ...other });
      expect([other, resultOf(answer)]).toEqual([other, 'approval-id-taken']);
    }
  });

  test('goes to one plan when a submission and two attachments race for it', async () => {
    const one = await service.plan({});
    const other = await service.plan({});
    const approvalId = unique('D');
    const answers = await Promise.all([
      command(one, 'approval', { approvalId }),
      command(other, 'approval', { approvalId }),
      service.submit(one.employeeId, '2027-04-05', '2027-04-05', { approvalId }),
    ]);
    expect(answers.map(resultOf).filter((result) => result === 'approval-id-taken')).toHaveLength(2);
    expect(await service.list(`/v1/leave-plans?approvalId=${approvalId}`)).toHaveLength(1);
  });
});

describe('submissions that share a transaction', () => {
  test('each get their own result, and count against those after them', async () => {
    const employeeId = await service.employee(2);
    const approvalId = unique('D');
    const rejected = unique('D');
    await service.decide(rejected, 'Rejected');
    const submissions = [
      ['2027-03-08', { approvalId: rejected }],
      ['2027-03-08', { approvalId }],
      ['2027-03-08', { approvalId }],
      ['2027-03-09', { approvalId }],
      ['2027-03-08', {}],
      ['2027-03-09', { employeeId: 'nobody' }],
      ['2027-03-09', {}],
      ['2027-03-10', {}],
    ].map(([date, more]) => ({
      cause: { code: 'caller', by: 'test' },
      input: leaveKind.input.parse({ employeeId, leaveType: 'Annual', startDate: date, endDate: date, ...more }),
    }));

    const { database, context } = service.app;
    const results = await database.transaction((tx) => submitPlans(tx, context, leaveKind, submissions));
    expect(
      results.map((result) =>
        result instanceof Problem ? result.code : result.created ? result.plan.status : 'repeat',
      ),
    ).toEqual([
      'Rejected',
      'InApproval',
      'repeat',
      'approval-id-taken',
      'overlap',
      'unknown-employee',
      'Planned',
      'insufficient-balance',
    ]);
    expect(await service.balance(employeeId)).toMatchObject({ reserved: 2, available: 0 });
  });

  test('are not failed by one that is refused, or that the database refuses', async () => {
    const { database } = service.app;
    const employeeId = await service.employee();
    await database.transaction((tx) => tx.run`ALTER TABLE plans ADD CONSTRAINT picky CHECK (reason <> 'refused')`);
    const answers = await Promise.all(
      [{}, {}, { leaveDays: 2 }, { reason: 'refused' }, {}].map((more, index) =>
        service.submit(employeeId, `2027-04-0${5 + index}`, undefined, more),
      ),
    );
    await database.transaction((tx) => tx.run`ALTER TABLE plans DROP CONSTRAINT picky`);
    expect(answers.map(resultOf)).toEqual([201, 201, 'leave-days-mismatch', 'internal', 201]);
    expect(await service.balance(employeeId)).toMatchObject({ reserved: 3 });
  });
});

describeWith(['postgres'], 'while another transaction is open', () => {
  test('a locked employee holds up only their own submission', async () => {
    const [locked, ...others] = await Promise.all([1, 2, 3, 4].map(() => service.employee()));
    const holder = new pg.Client(service.app.settings.DATABASE_URL);
    await holder.connect();
    await holder.query('BEGIN');
    await holder.query('SELECT FROM employees WHERE "employeeId" = $1 FOR UPDATE', [locked]);
    const waiting = service.submit(locked, '2027-03-08').then(resultOf);
    const results = await Promise.all(others.map((id) => service.submit(id, '2027-03-08').then(resultOf))).finally(() =>
      holder.end(),
    );
    expect([...results, await waiting]).toEqual([201, 201, 201, 201]);
  });

  test('a decision waits for the uncommitted submission of its plan', async () => {
    const employeeId = await service.employee();
    const approvalId = unique('D');
    const input = leaveKind.input.parse({
      employeeId,
      approvalId,
      leaveType: 'Annual',
      startDate: '2027-03-08',
      endDate: '2027-03-08',
    });
    const { database, context } = service.app;
    let decision;
    await database.transaction(async (tx) => {
      await submitPlans(tx, context, leaveKind, [{ input, cause: { code: 'caller', by: 'test' } }]);
      decision = service.decide(approvalId, 'Approved');
      await eventually(
        async () =>
          expect(
            await database.sql
              .rows`SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
          ).toHaveLength(1),
        5,
      );
    });
    expect(await decision).toBe('applied');
  });
});

describe('commands', () => {
  async function planThatIs(status: string) {
    const plan = await service.plan(status === 'Planned' ? {} : undefined);
    if (!['Planned', 'InApproval'].includes(status)) await service.decide(plan.approvalId, status);
    return service.get(`/v1/leave-plans/${plan.id}`);
  }

  test.each([
    ['Planned', 'InApproval', 'Approved', 'Cancelled'],
    ['InApproval', 'wrong-status', 'wrong-status', 'Cancelled'],
    ['Approved', 'wrong-status', 'Approved', 'Cancelled'],
    ['Rejected', 'wrong-status', 'wrong-status', 'wrong-status'],
    ['Cancelled', 'wrong-status', 'wrong-status', 'Cancelled'],
  ])('on %s, attach gives %s, approve %s and cancel %s, and a repeat the same', async (status, ...expected) => {
    const commands = { approval: { approvalId: unique('D') }, approve: { reason: 'Phoned in' }, cancel: undefined };
    for (const [index, [name, body]] of Object.entries(commands).entries()) {
      const plan = await planThatIs(status);
      const first = await command(plan, name, body);
      const changed = first.ok && first.body.status !== status;
      expect(first.body).toMatchObject(
        first.ok
          ? { status: expected[index], version: plan.version + Number(changed) }
          : { status: 409, code: expected[index] },
      );
      expect((await command(plan, name, body)).body).toEqual(
        first.status === 200 ? { ...first.body, changed: false } : first.body,
      );
    }
  });

  test('cancelling some dates frees only those, and the last of them cancels the plan', async () => {
    const plan = await planThatIs('Approved');
    const cancel = async (...dates) => (await command(plan, 'cancel', { dates })).body;
    expect(await cancel('2027-03-11')).toMatchObject({ code: 'invalid-request' });
    expect(await cancel()).toMatchObject({ code: 'invalid-request' });
    for (let times = 0; times < 2; times++)
      expect(await cancel('2027-03-09')).toMatchObject({
        status: 'Approved',
        version: 3,
        leaveDays: 2,
        skipDates: ['2027-03-09'],
      });
    await service.submit(plan.employeeId, '2027-03-09').expect(201);
    expect(await cancel('2027-03-08', '2027-03-10')).toMatchObject({ status: 'Cancelled', version: 4 });
    expect(await service.balance(plan.employeeId)).toMatchObject({ reserved: 1, used: 0 });

    const events = (await service.list('/v1/events')).filter(({ subject }) => subject === plan.id);
    expect(events.map(({ type, data }) => `${data.version} ${type}`)).toEqual([
      '1 leave-plan.in-approval',
      '2 leave-plan.approved',
      '3 leave-plan.recounted',
      '4 leave-plan.cancelled',
    ]);
  });

  test('history names who made each version, and why', async () => {
    const plan = await service.plan({});
    await command(plan, 'approve', { reason: 'Phoned in' }).expect(200);
    await service.expect(200, 'POST', `/v1/leave-plans/${plan.id}/cancel`, {}, { key: await service.key('service') });
    expect(await service.list(`/v1/leave-plans/${plan.id}/history`)).toMatchObject([
      { version: 1, status: 'Planned', at: plan.createdAt, cause: 'admin key' },
      { version: 2, status: 'Approved', reason: 'Phoned in' },
      { version: 3, status: 'Cancelled', cause: expect.stringMatching(/^service \(key /) },
    ]);
  });
});

test('a list filters by status, team and the dates that a plan touches', async () => {
  const march = await service.plan();
  const team = unique('T');
  await service.expect(200, 'PUT', `/v1/employees/${march.employeeId}`, { team });
  const { body: april } = await service.submit(march.employeeId, '2027-04-05');
  const list = (query) => service.list(`/v1/leave-plans?team=${team}&${query}`);
  expect(await list('status=')).toEqual([march, april]);
  expect(await list('order=newest')).toEqual([april, march]);
  expect(await list('status=planned')).toEqual([april]);
  expect(await list('from=2027-03-10&to=2027-04-04')).toEqual([march]);
  expect(await list('from=2027-03-11&to=2027-04-05')).toEqual([april]);
});

test('after all that, the books balance', async () => {
  expect(await service.get('/v1/audit')).toEqual({ ok: true, problems: [] });
});
