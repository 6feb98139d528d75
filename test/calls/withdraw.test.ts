import { gate } from '../support/approval-peer.js';
import { unique } from '../support/machine.js';
import { useSaga } from './saga.js';

const { peer, service, draft, read, cancel, owed, work, reached } = useSaga();

async function inApproval(documentId?: string) {
  const document = peer.add(documentId);
  return { document, plan: await service.plan({ approvalId: document.documentId }) };
}

const messagesOf = ({ documentId }) => service.list(`/v1/approval-events?documentId=${documentId}`);

describe('cancelling a Drafting plan', () => {
  test('before anything was sent makes no call', async () => {
    await cancel(await draft());
    await work();
    expect(peer.calls).toEqual([]);
    expect(await owed()).toEqual([]);
  });

  test('while its creation is in flight links the document and withdraws it', async () => {
    const answer = gate();
    peer.next('create', { beforeAnswer: answer.opened });
    const plan = await draft();
    const working = work();
    await reached(1);
    await cancel(plan);
    answer.open();
    await working;

    expect(peer.documents).toMatchObject([{ status: 'Withdrawn', documentId: (await read(plan)).approvalId }]);
    const events = (await service.list('/v1/events')).filter(({ subject }) => subject === plan.id);
    expect(events.map(({ type }) => type)).toEqual(
      ['drafting', 'cancelled', 'cancelled'].map((end) => `leave-plan.${end}`),
    );
  });

  test('while its search is in flight stops the resend', async () => {
    const answer = gate();
    peer.next('create', { effect: false });
    peer.next('search', { beforeAnswer: answer.opened });
    const plan = await draft();
    await work();
    const working = work(1);
    await reached(2);
    await cancel(plan);
    answer.open();
    await working;
    expect(peer.documents).toEqual([]);
  });

  test('after an unknown outcome sends nothing again, and withdraws a document that comes late', async () => {
    peer.next('create', { effect: false });
    const plan = await draft();
    await work();
    await cancel(plan);
    await work(1);
    const late = peer.add(undefined, { reference: plan.id });
    await work(3);
    expect(peer.sequence).toEqual(['create', 'search', 'search', 'withdraw']);
    expect(await read(plan)).toMatchObject({ status: 'Cancelled', approvalId: late.documentId });
  });
});

describe('cancelling an InApproval plan', () => {
  test.each(['plain', '인사/2027 #1?a=b&c', '../../other', '%2e%2e', 'a\\b'])(
    'withdraws the document %s',
    async (id) => {
      const { plan, document } = await inApproval(id);
      await cancel(plan);
      await cancel(plan);
      await work();
      expect(document.status).toBe('Withdrawn');
      expect(peer.sequence).toEqual(['withdraw']);
    },
  );

  test.each(['.', '..'])('never puts the id %s in a URL, and lets the admin dismiss the call', async (id) => {
    await cancel((await inApproval(id)).plan);
    await work();
    const [call] = await owed('?failing=true');
    expect(call).toMatchObject({ documentId: id, lastError: expect.stringContaining('cannot be part of a URL') });
    expect(peer.calls).toEqual([]);

    await service.expect(200, 'POST', `/v1/approval-calls/${call.id}/dismiss`);
    expect(await owed()).toEqual([]);
  });

  test('withdraws only when its last date goes', async () => {
    const { plan } = await inApproval();
    await cancel(plan, { dates: ['2027-03-08'] });
    expect(await owed()).toEqual([]);
    await cancel(plan, { dates: ['2027-03-09', '2027-03-10'] });
    expect(await owed()).toMatchObject([{ action: 'withdraw' }]);
  });

  test('keeps trying, whatever the failure', async () => {
    const { plan, document } = await inApproval();
    peer.next('withdraw', ...[503, 404, 422].map((status) => ({ effect: false, status })));
    await cancel(plan);
    for (const seconds of [0, 1, 2, 4]) await work(seconds);
    expect(document.status).toBe('Withdrawn');
  });

  test.each([
    ['Approved', 'conflict'],
    ['Rejected', 'ignored'],
    ['Withdrawn', 'duplicate'],
  ])('whose document is %s already stores that as %s', async (status, outcome) => {
    const { plan, document } = await inApproval();
    document.status = status;
    await cancel(plan);
    await work();
    expect(await messagesOf(document)).toMatchObject([{ outcome }]);
    expect((await read(plan)).status).toBe('Cancelled');
    expect(await owed()).toEqual([]);
  });

  test('tries again after a 409 that the lookup does not bear out', async () => {
    const { plan, document } = await inApproval();
    peer.next('withdraw', { effect: false, status: 409 });
    await cancel(plan);
    await work();
    await work(1);
    expect(document.status).toBe('Withdrawn');
  });

  test('leaves the document alone once an operator has revived the plan', async () => {
    const { plan, document } = await inApproval();
    await cancel(plan);
    await service.decide(document.documentId, 'Approved');
    await service.expect(200, 'POST', `/v1/approval-events/${(await messagesOf(document))[0].id}/apply`);
    await work();
    expect(peer.calls).toEqual([]);
    expect(await owed()).toEqual([]);
  });
});

test('a Cancel message, or cancelling an Approved plan, withdraws nothing', async () => {
  const first = await inApproval();
  const second = await inApproval();
  await service.decide(first.plan.approvalId, 'Cancel');
  await service.decide(second.plan.approvalId, 'Approved');
  await cancel(second.plan);
  expect(await owed()).toEqual([]);
});

test('the decision on a second document is kept for a person', async () => {
  peer.next('create', { status: 500 });
  const plan = await draft();
  await work();
  const second = peer.add(unique('DOC'), { reference: plan.id, status: 'Approved' });
  await work(1);
  expect(await messagesOf(second)).toMatchObject([{ status: 'Approved', outcome: 'parked' }]);
});
