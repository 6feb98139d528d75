import type { Twist } from '../support/approval-peer.js';
import { useSaga } from './saga.js';

const { peer, service, pass, read, owed } = useSaga({ RECONCILE_AFTER_SECONDS: '100' });

async function waiting() {
  const document = peer.add();
  return { document, plan: await service.plan({ approvalId: document.documentId }) };
}

/** Gives the number of lookups made. */
async function reconcile(seconds: number) {
  const before = peer.calls.length;
  pass(seconds);
  await service.runLoop('silence-watch');
  await service.runLoop('reconciliation');
  return peer.calls.length - before;
}

const messagesOf = ({ documentId }) => service.list(`/v1/approval-events?documentId=${documentId}`);

test('a lost decision is found once the silence is long enough', async () => {
  const { plan, document } = await waiting();
  Object.assign(document, { status: 'Approved', approverId: 'M7', occurredAt: '2027-03-02T01:15:00Z' });
  expect(await reconcile(99)).toBe(0);
  expect(await reconcile(1)).toBe(1);
  expect(await read(plan)).toMatchObject({ status: 'Approved', approverId: 'M7' });
  expect(await service.decide(plan.approvalId, 'Approved', { occurredAt: document.occurredAt })).toBe('duplicate');
  expect(await owed()).toEqual([]);
});

test('an undecided document is asked about ever less often, and no answer is stored', async () => {
  const { document } = await waiting();
  expect([await reconcile(100), await reconcile(99), await reconcile(1)]).toEqual([1, 0, 1]);
  expect([await reconcile(149), await reconcile(51)]).toEqual([0, 1]);
  expect([await reconcile(299), await reconcile(101)]).toEqual([0, 1]);
  expect([await reconcile(100_000), await reconcile(1600)]).toEqual([1, 1]);
  expect(await messagesOf(document)).toEqual([]);
});

test('an edit whose callback was lost is found once, and a later approval is for its dates', async () => {
  const employeeId = await service.employee();
  const on = (date) => ({ kind: 'leave-plan', employeeId, leaveType: 'Annual', startDate: date, endDate: date });
  const document = peer.add(undefined, { plan: on('2027-04-05'), occurredAt: '2027-03-01T01:00:00Z' });
  const { documentId, status, ...written } = document;
  await service.decide(documentId, status, written);
  await reconcile(100);
  expect(await messagesOf(document)).toMatchObject([{ deliveries: 1 }]);

  for (const occurredAt of ['2027-03-01T02:00:00Z', '2027-03-01T03:00:00Z']) {
    Object.assign(document, { plan: on('2027-05-10'), occurredAt });
    await reconcile(1600);
  }
  expect(await messagesOf(document)).toMatchObject([{ outcome: 'applied' }, { outcome: 'applied' }]);
  await service.decide(documentId, 'Approved', { occurredAt: '2027-03-01T04:00:00Z' });
  expect(await service.list(`/v1/leave-plans?employeeId=${employeeId}&status=Approved`)).toMatchObject([
    { startDate: '2027-05-10' },
  ]);
});

test('news of a passing state postpones the lookup', async () => {
  const { plan } = await waiting();
  pass(60);
  await service.decide(plan.approvalId, 'InProgress');
  expect([await reconcile(40), await reconcile(59), await reconcile(1)]).toEqual([0, 0, 1]);
});

test('an unknown word is held once, and a later decision is still found', async () => {
  const { plan, document } = await waiting();
  for (const eventId of [1, 2]) {
    Object.assign(document, { status: 'Escalated', eventId });
    expect(await reconcile(1600)).toBe(1);
  }
  expect(await messagesOf(document)).toMatchObject([{ outcome: 'invalid' }]);
  document.status = 'Rejected';
  await reconcile(1600);
  expect((await read(plan)).status).toBe('Rejected');
});

test.each<[string, Twist]>([
  ['no such document', { status: 404 }],
  ['cannot be read', { body: 'Approved' }],
  ['documentId is required', { body: { status: 'Approved' } }],
])('a lookup that fails with "%s" decides nothing, and is listed until the plan is decided', async (words, twist) => {
  const { plan } = await waiting();
  peer.usually.lookup = twist;
  expect([await reconcile(100), await reconcile(99), await reconcile(1)]).toEqual([1, 0, 1]);
  expect(await owed('?failing=true')).toMatchObject([
    { action: 'reconcile', attempts: 2, lastError: expect.stringContaining(words) },
  ]);

  expect(await service.decide(plan.approvalId, 'Approved')).toBe('applied');
  expect(await owed()).toEqual([]);
  expect(await reconcile(1600)).toBe(0);
  expect(await service.app.database.sql.rows`SELECT id FROM jobs WHERE kind = 'call.reconcile'`).toEqual([]);
});

test('an answer that names another document decides neither plan', async () => {
  const { plan } = await waiting();
  pass(100);
  const other = await waiting();
  peer.next('lookup', { body: { documentId: other.plan.approvalId, status: 'Approved' } });
  await reconcile(0);
  expect([await read(plan), await read(other.plan)]).toEqual([plan, other.plan]);
  expect(await owed('?failing=true')).toMatchObject([{ lastError: expect.stringContaining('another document') }]);
});

test('the watch reaches every plan, a page at a time', async () => {
  const { plan } = await waiting();
  const { sql } = service.app.database;
  await sql.run`
    INSERT INTO plans (id, kind, "employeeId", "startDate", "endDate", details, status, version, "approvalId", "createdAt", "statusAt")
    SELECT gen_random_uuid(), kind, "employeeId", "startDate", "endDate", details, status, 1, 'COPY-' || n, "createdAt", "statusAt"
    FROM plans, generate_series(1, 1200) n WHERE id = ${plan.id}::uuid`;
  pass(100);
  for (const reached of [1000, 1201, 1201]) {
    await service.runLoop('silence-watch');
    expect(await sql.rows`SELECT count(*) FROM jobs WHERE kind = 'call.reconcile'`).toEqual([{ count: reached }]);
  }
  await sql.run`UPDATE plans SET status = 'Rejected' WHERE "approvalId" LIKE 'COPY-%'`;
});
