import { gate, PEER_TOKEN, type Twist } from '../support/approval-peer.js';
import { unique } from '../support/machine.js';
import { useSaga } from './saga.js';

const { peer, service, draft, read, history, cancel, owed, work, reached, expireLeases } = useSaga();

async function expectOneDocument(plan) {
  const { status, approvalId } = await read(plan);
  expect(status).toBe('InApproval');
  expect(peer.liveDocumentsOf(plan)).toEqual([approvalId]);
}

describe('a creation that goes well', () => {
  test('is made after the answer, once, with the plan as its reference', async () => {
    const plan = await draft({ reason: 'Family trip' });
    expect(plan).toMatchObject({ status: 'Drafting', approvalId: null });
    expect(peer.calls).toEqual([]);

    await work();
    await expectOneDocument(plan);
    expect(peer.calls).toMatchObject([
      { headers: { authorization: `Bearer ${PEER_TOKEN}`, 'idempotency-key': plan.id } },
    ]);
    expect(peer.documents).toMatchObject([
      { kind: 'leave-plan', employeeId: plan.employeeId, fields: { leaveDays: 3, reason: 'Family trip' } },
    ]);
    expect(await owed()).toEqual([]);
  });

  test('can be asked for later, by the employee alone, and twice', async () => {
    const plan = await service.plan({});
    const ask = async (key: string) =>
      service.call('POST', `/v1/leave-plans/${plan.id}/request-approval`, undefined, { key });
    const own = await service.key('employee', plan.employeeId);
    expect((await ask(await service.key('employee', await service.employee()))).status).toBe(404);
    expect((await ask(await service.key('reader'))).status).toBe(403);
    for (const answer of await Promise.all([ask(own), ask(own)]))
      expect(answer).toMatchObject({ status: 200, body: { status: 'Drafting', version: 2 } });

    await work();
    await expectOneDocument(plan);
    expect(await ask(own)).toMatchObject({ status: 409, body: { code: 'wrong-status' } });
  });

  test('is not owed for a preview or a refused submission', async () => {
    const request = { leaveType: 'Annual', startDate: '2027-03-08', endDate: '2027-03-08', requestApproval: true };
    await service.expect(200, 'POST', '/v1/leave-plans/preview', { ...request, employeeId: await service.employee() });
    await service.expect(422, 'POST', '/v1/leave-plans', { ...request, employeeId: await service.employee(0) });
    expect(await owed()).toEqual([]);
  });

  test('shows the employee that it is failing', async () => {
    peer.next('create', { effect: false, status: 503 });
    const plan = await draft();
    const key = await service.key('employee', plan.employeeId);
    const troubleOf = async () =>
      (await service.call('GET', `/v1/leave-plans/${plan.id}?withTrouble=true`, undefined, { key })).body.trouble;
    expect(await troubleOf()).toEqual({ heldMessage: null, failingCall: null });
    await work();
    expect(await troubleOf()).toEqual({ heldMessage: null, failingCall: 'create' });
  });

  test('keeps every digit of a long integer id', async () => {
    peer.next('create', { body: '{"documentId": 9007199254740993}' });
    const plan = await draft();
    await work();
    expect((await read(plan)).approvalId).toBe('9007199254740993');
  });

  test('applies a decision that overtook its answer', async () => {
    const documentId = unique('DOC');
    peer.next('create', { documentId });
    const plan = await draft();
    expect(await service.decide(documentId, 'Approved')).toBe('parked');
    await work();
    expect((await history(plan)).map(({ status }) => status)).toEqual(['Drafting', 'InApproval', 'Approved']);
  });
});

describe('an unknown outcome', () => {
  const cutShort = (response) => response.writeHead(201, { 'content-length': 99 }).write('{', () => response.destroy());
  const UNKNOWN: [string, Twist][] = [
    ...[401, 403, 404, 409, 429, 500].map((status): [string, Twist] => [`a ${status}`, { status }]),
    ['a lost connection', { answer: (response) => response.destroy() }],
    ['half an answer', { answer: cutShort }],
    ['a change of protocol', { status: 101, headers: { connection: 'upgrade', upgrade: 'other' } }],
    ['a page of HTML', { body: '<h1>OK</h1>' }],
    ['no id', { body: {} }],
    ['an id that is too long', { body: { documentId: 'x'.repeat(129) } }],
    ['an id with a NUL', { body: { documentId: 'a\0b' } }],
    ['an answer over 1 MiB', { body: { documentId: 'D', padding: 'x'.repeat(2 ** 20) } }],
  ];

  test.each(UNKNOWN)('after %s is looked up, and not sent again', async (_name, twist) => {
    peer.next('create', twist);
    const plan = await draft();
    await work();
    expect(await owed('?failing=true')).toMatchObject([{ planId: plan.id, action: 'create', attempts: 1 }]);

    await work(1);
    await expectOneDocument(plan);
    expect(peer.sequence).toEqual(['create', 'search']);
  });

  test.each<[string, Twist]>([
    ['fails', { status: 500 }],
    ['is refused', { status: 400 }],
    ['is not found', { status: 404 }],
    ['gives no list', { body: {} }],
    ['gives an unusable id', { body: { items: [{ documentId: '' }] } }],
  ])('is not sent again while the search %s', async (_name, twist) => {
    peer.next('create', { effect: false });
    peer.usually.search = twist;
    const plan = await draft();
    for (const seconds of [0, 1, 2]) await work(seconds);
    expect(peer.sequence).toEqual(['create', 'search', 'search']);
    expect((await read(plan)).status).toBe('Drafting');
  });

  test("never takes others' documents from a search that ignores its filter", async () => {
    const items = [peer.add(undefined, { reference: 'another' }), peer.add(undefined, { reference: null })];
    peer.next('create', { effect: false });
    peer.usually.search = { body: { items } };
    const plan = await draft();
    await work();
    await work(1);
    await expectOneDocument(plan);
    expect(peer.sequence).toEqual(['create', 'search', 'create', 'search']);
  });

  test('that lands long after the resend is withdrawn, once, and the rechecks end', async () => {
    peer.next('create', { effect: false });
    const plan = await draft();
    for (const seconds of [0, 1, 30]) await work(seconds);
    peer.add(undefined, { reference: plan.id });

    for (const seconds of [600, 3600]) await work(seconds);
    await expectOneDocument(plan);
    expect(peer.sequence.filter((call) => call === 'withdraw')).toHaveLength(1);
    expect(await owed()).toEqual([]);
  });
});

describe('a refusal', () => {
  test.each([400, 422])('with %i returns the days, and the history says why', async (status) => {
    peer.next('create', { effect: false, status, body: { detail: `No approver for ${PEER_TOKEN}` } });
    const plan = await draft();
    await work();
    expect((await history(plan)).at(-1)).toMatchObject({
      status: 'DraftFailed',
      cause: `approval service refused with ${status}`,
      reason: 'No approver for ***',
    });
    expect(await service.balance(plan.employeeId)).toMatchObject({ reserved: 0, available: 15 });
    expect(await owed()).toEqual([]);
  });

  test('of a resend links the document that the first request made meanwhile', async () => {
    peer.next('create', { status: 504 }, { effect: false, status: 422 });
    peer.next('search', { body: { items: [] } });
    const plan = await draft();
    await work();
    await work(1);
    await expectOneDocument(plan);
  });

  test('of a resend withdraws the document that the first request makes later', async () => {
    peer.next('create', { effect: false }, { effect: false, status: 422 });
    const plan = await draft();
    await work();
    await work(1);
    const late = peer.add(undefined, { reference: plan.id });
    await work(3);
    expect(late.status).toBe('Withdrawn');
    expect(await read(plan)).toMatchObject({ status: 'DraftFailed', approvalId: null });
  });
});

test("another plan's documentId is neither taken nor withdrawn, and is shown to the admin", async () => {
  const other = await service.plan();
  peer.next('create', { documentId: other.approvalId });
  const plan = await draft();
  await work();
  await work(1);
  expect(await owed('?failing=true')).toMatchObject([
    { attempts: 2, lastError: expect.stringContaining('another plan has') },
  ]);

  await cancel(plan);
  await work(2);
  expect(peer.sequence).toEqual(['create', 'search', 'search']);
  expect(await read(other)).toEqual(other);
});

describe('a process that was paused while another took over', () => {
  async function overtaken(twist: Twist) {
    const late = gate();
    peer.next('create', { ...twist, beforeEffect: late.opened });
    const plan = await draft();
    const paused = work();
    await reached(1);
    await expireLeases();
    await work();
    await expectOneDocument(plan);
    async function resume() {
      late.open();
      await paused;
      await work();
    }
    return { plan, resume };
  }

  test('withdraws the document of its late answer', async () => {
    const { plan, resume } = await overtaken({});
    await resume();
    await expectOneDocument(plan);
    expect(peer.documents).toHaveLength(2);
  });

  test('changes nothing by its late refusal', async () => {
    const { plan, resume } = await overtaken({ effect: false, status: 422 });
    await resume();
    await expectOneDocument(plan);
  });

  test('has its late unknown outcome looked up, though the rechecks are over', async () => {
    const { plan, resume } = await overtaken({ status: 500 });
    await work(3600);
    expect(await owed()).toEqual([]);
    await resume();
    await expectOneDocument(plan);
    expect(peer.documents).toHaveLength(2);
  });

  test('does not send on the strength of a search from before the pause', async () => {
    const late = gate();
    peer.next('create', { effect: false }, { status: 500 });
    peer.next('search', { beforeAnswer: late.opened });
    const plan = await draft();
    await work();
    const paused = work(1);
    await reached(2);
    await expireLeases();
    await work();
    late.open();
    await paused;
    await work(2);
    await expectOneDocument(plan);
    expect(peer.documents).toHaveLength(1);
  });
});
