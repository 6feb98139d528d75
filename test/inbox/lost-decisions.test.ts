// Ways in which a decision could be lost.
import { setTimeout as sleep } from 'node:timers/promises';
import { jest } from '@jest/globals';
import pg from 'pg';
import { MESSAGES_AT_ONCE } from '../../src/inbox/message.js';
import { messageSink } from '../../src/inbox/sink.js';
import { describeWith, unique } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();
afterEach(async () => {
  service.now = undefined;
  expect(await service.get('/v1/audit')).toEqual({ ok: true, problems: [] });
});

const at = (hour) => ({ occurredAt: `2026-12-01T0${hour}:00:00Z` });
const act = (message, action, body?) => service.call('POST', `/v1/approval-events/${message.id}/${action}`, body);
const statusesOf = async ({ id }) => (await service.list(`/v1/leave-plans/${id}/history`)).map(({ status }) => status);
const consume = (messages) => {
  const { database, context, log } = service.app;
  return messageSink(database, context, log).store(
    messages.map((message) => ({ body: Buffer.from(JSON.stringify(message)) })),
  );
};

test.each([
  [
    'by their times',
    [
      ['Cancel', at(3)],
      ['Approved', at(2)],
    ],
  ],
  ['by arrival', [['Approved'], ['Cancel']]],
])('a conflict that a later decision contradicts %s is applied only by force', async (_, messages) => {
  const plan = await service.plan();
  for (const [status, more] of [['Rejected', at(1)], ...messages]) await service.decide(plan.approvalId, status, more);
  const [conflict] = await service.held(plan.approvalId);
  expect(conflict).toMatchObject({ code: 'plan-status', overtakenWith: { status: 'Cancel' } });
  expect((await act(conflict, 'apply').expect(409)).body).toMatchObject({
    code: 'overtaken',
    overtakenBy: conflict.overtakenBy,
  });
  expect((await service.held(plan.approvalId))[0].lastProblem.code).toBe('overtaken');
  expect((await act(conflict, 'apply', { force: true })).body).toMatchObject({ outcome: 'applied', lastProblem: null });
});

test('an earlier decision overtakes nothing, whenever it arrives', async () => {
  const plan = await service.plan();
  for (const [status, hour] of [
    ['Rejected', 1],
    ['Approved', 3],
    ['Cancel', 2],
  ])
    await service.decide(plan.approvalId, status, at(hour));
  expect(await service.held(plan.approvalId)).toMatchObject([
    { overtakenBy: null, occurredAt: '2026-12-01T03:00:00.000Z' },
  ]);
});

test('retention keeps the message that has overtaken a conflict', async () => {
  const plan = await service.plan();
  for (const status of ['Rejected', 'Approved', 'Cancel']) await service.decide(plan.approvalId, status);
  service.now = new Date(Date.now() + 200 * 86_400_000);
  await service.runLoop('retention');
  expect((await service.held(plan.approvalId))[0].overtakenBy).toEqual(expect.any(String));
});

test.each(['submitted with it', 'given it later'])(
  'a dismissed decision is held again when a plan is %s',
  async (how) => {
    const approvalId = unique('D');
    await service.decide(approvalId, 'Approved');
    await act((await service.held(approvalId))[0], 'dismiss', { reason: 'Not ours' }).expect(200);
    const plan = await service.plan(how === 'given it later' ? {} : { approvalId });
    await service.expect(200, 'PUT', `/v1/leave-plans/${plan.id}/approval`, { approvalId });
    const [conflict] = await service.held(approvalId);
    expect(conflict).toMatchObject({ outcome: 'conflict', code: 'dismissed-too-early' });
    await act(conflict, 'retry').expect(200);
    expect(await statusesOf(plan)).toContain('Approved');
  },
);

test('parked decisions without a time keep their order of arrival when the clock steps back', async () => {
  const approvalId = unique('D');
  await service.decide(approvalId, 'Approved');
  service.now = new Date(Date.now() - 3_600_000);
  await service.decide(approvalId, 'Cancel');
  expect(await statusesOf(await service.plan({ approvalId }))).toEqual(['InApproval', 'Approved', 'Cancelled']);
});

test('a document with more parked messages than one step takes is finished by a job, in order', async () => {
  const documentId = unique('D');
  const approvals = Array.from({ length: 2 * MESSAGES_AT_ONCE + 10 }, (_, eventId) => ({
    documentId,
    status: 'Approved',
    eventId,
  }));
  await consume(approvals);
  const plan = await service.plan({ approvalId: documentId });
  expect(plan.status).toBe('Approved');
  expect(await service.decide(documentId, 'Cancel')).toBe('parked');
  await service.runLoop('follow-ups');
  expect([await statusesOf(plan), await service.held(documentId)]).toEqual([
    ['InApproval', 'Approved', 'Cancelled'],
    [],
  ]);
});

describeWith(['postgres'], 'while a plan is locked', () => {
  test('its decisions queue in order, and hold up no other', async () => {
    const locked = await service.plan();
    const free = await service.plan();
    const locker = new pg.Client(service.app.settings.DATABASE_URL);
    await locker.connect();
    try {
      await locker.query(`BEGIN; SELECT FROM plans WHERE id = '${locked.id}' FOR UPDATE`);
      await consume([locked, free].map(({ approvalId }) => ({ documentId: approvalId, status: 'Approved' })));
      await service.runLoop('follow-ups');
      expect(await statusesOf(free)).toEqual(['InApproval', 'Approved']);
      expect(await service.held(locked.approvalId)).toMatchObject([{ code: 'queued' }]);
    } finally {
      await locker.end();
    }
    await consume([{ documentId: locked.approvalId, status: 'Cancel' }]);
    await service.runLoop('follow-ups');
    expect(await statusesOf(locked)).toEqual(['InApproval', 'Approved', 'Cancelled']);
  });
});

test('a batch that is handed over early waits for one that has the same document', async () => {
  const { database, context, log } = service.app;
  const sink = messageSink(database, context, log);
  const bodyOf = (documentId, status) => Buffer.from(JSON.stringify({ documentId, status }));
  const plan = await service.plan();

  const transaction = database.transaction.bind(database);
  jest.spyOn(database, 'transaction').mockImplementationOnce(async (...given) => {
    await sleep(200);
    return transaction(...given);
  });
  await Promise.all([
    sink.store([{ body: bodyOf(plan.approvalId, 'Approved') }]),
    sink.store([{ body: bodyOf(plan.approvalId, 'Cancel') }]),
  ]);
  expect(await statusesOf(plan)).toEqual(['InApproval', 'Approved', 'Cancelled']);
});
