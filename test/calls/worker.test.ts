import { SLOTS } from '../../src/calls/background.js';
import { ApprovalPeer, gate, PEER_TOKEN } from '../support/approval-peer.js';
import { eventually } from '../support/eventually.js';
import { useSaga } from './saga.js';

const { peer, service, draft, read, owed, work, reached } = useSaga();

async function drafts(count: number) {
  const employeeId = await service.employee();
  const more = { leaveType: 'Sick', requestApproval: true };
  const mondays = Array.from({ length: count }, (_, week) => new Date(Date.UTC(2027, 0, 4 + 7 * week)));
  const day = (monday: Date, days: number) => new Date(+monday + days * 86_400_000).toISOString().slice(0, 10);
  await Promise.all(
    mondays.map((monday) => service.submit(employeeId, day(monday, 0), day(monday, 4), more).expect(201)),
  );
}

test('a service that hangs gets a bounded number of calls, and holds up no submission', async () => {
  const answers = gate();
  peer.usually.create = { beforeAnswer: answers.opened };
  await drafts(12);
  const working = work();
  await reached(SLOTS.drafting);
  await draft();
  expect(await service.app.database.sql.rows`SELECT count("leaseHolder") FROM jobs WHERE kind = 'call.create'`).toEqual(
    [{ count: SLOTS.drafting }],
  );

  answers.open();
  await working;
  expect(peer.documents).toHaveLength(13);
});

test('a slow call keeps its lease, and holds up no other', async () => {
  const answer = gate();
  peer.next('create', { beforeAnswer: answer.opened });
  const slow = await draft();
  const working = work();
  await reached(1);
  const quick = await draft();
  await eventually(async () => expect((await read(quick)).status).toBe('InApproval'));

  const leases = () => service.app.database.sql.rows`SELECT "leaseUntil" FROM jobs WHERE kind = 'call.create'`;
  const first = await leases();
  await eventually(async () => expect(await leases()).not.toEqual(first));
  await work();
  answer.open();
  await working;
  expect((await read(slow)).status).toBe('InApproval');
  expect(peer.sequence).toEqual(['create', 'create']);
});

test('workers that run at once make one document a plan', async () => {
  await drafts(20);
  await Promise.all([work(), work(), work()]);
  expect(peer.sequence).toEqual(Array(20).fill('create'));
  expect(await owed()).toEqual([]);
});

test('a stop finishes the call in hand, and starts no other', async () => {
  const answer = gate();
  const stopping = new AbortController();
  peer.next('create', { beforeAnswer: answer.opened });
  const plan = await draft();
  const working = service.app.loops.find(({ name }) => name === 'approval-calls').runOnce(stopping.signal);
  await reached(1);
  stopping.abort();
  const next = await draft();
  answer.open();
  await working;
  expect([(await read(plan)).status, (await read(next)).status]).toEqual(['InApproval', 'Drafting']);
});

test('Retry-After holds its own call for all of it, and the others briefly', async () => {
  peer.next('create', { effect: false, status: 429, headers: { 'retry-after': '120' } });
  const limited = await draft();
  await work();
  const other = await draft();
  await work(4);
  expect(peer.calls).toHaveLength(1);
  await work(115);
  expect([(await read(limited)).status, (await read(other)).status]).toEqual(['Drafting', 'InApproval']);
  await work(1);
  expect((await read(limited)).status).toBe('InApproval');
});

test('a service that is down is not tried for every waiting plan, and all go through when it is back', async () => {
  peer.usually.create = { effect: false, status: 503 };
  await drafts(40);
  await work();
  expect(peer.calls.length).toBeLessThan(30);
  peer.usually = {};
  await work(1);
  expect(peer.documents).toHaveLength(40);
});

test('a redirect is not followed, and the token shows nowhere', async () => {
  const elsewhere = await new ApprovalPeer().open();
  const headers = { location: `${elsewhere.url}/documents?token=${PEER_TOKEN}` };
  peer.next('create', { effect: false, status: 307, headers, body: PEER_TOKEN });
  await draft();
  await work();
  elsewhere.close();
  expect(elsewhere.calls).toEqual([]);
  expect(await owed()).toMatchObject([{ lastError: expect.stringContaining('Redirects are not followed') }]);
  expect(JSON.stringify([await owed(), service.logs])).not.toContain(PEER_TOKEN);
});

test('an admin sees a failing call in the list and the metrics, and can retry it', async () => {
  peer.next('create', { effect: false, status: 401 });
  const plan = await draft();
  await work();
  const waiting = await draft();
  const [call, ...others] = await owed('?failing=true');
  expect(others).toEqual([]);
  expect(call).toMatchObject({ planId: plan.id, planKind: 'leave-plan', action: 'create', attempts: 1 });
  expect(call.lastError).toBe('The creation was answered with 401. Check APPROVAL_SERVICE_TOKEN');
  for (const query of ['?failing=false', `?planId=${waiting.id}`])
    expect(await owed(query)).toMatchObject([{ planId: waiting.id }]);
  expect(await owed('?failing=&stuck=')).toHaveLength(2);
  const { body: refusal } = await service.call('GET', '/v1/approval-calls?stuck=maybe').expect(400);
  expect(refusal.detail).toMatch(/stuck.* true or false/);
  const { text } = await service.call('GET', '/metrics');
  expect(text).toContain('leavebook_approval_calls_failing{action="create"} 1\n');
  expect(text).toContain('leavebook_approval_calls_pending{action="create"} 2\n');

  const path = `/v1/approval-calls/${call.id}`;
  const key = await service.key('service');
  await service.expect(403, 'GET', '/v1/approval-calls', undefined, { key });
  await service.expect(403, 'POST', `${path}/retry`, undefined, { key });
  await service.expect(409, 'POST', `${path}/dismiss`);
  await service.expect(200, 'POST', `${path}/retry`);
  await work();
  expect((await read(plan)).status).toBe('InApproval');
  for (const gone of [path, '/v1/approval-calls/nonsense']) await service.expect(404, 'POST', `${gone}/retry`);
});
