import { callbackOf, HIWORKS, HiworksStandIn } from './hiworks-stand-in.js';
import { useHooked, useStandIn, type Reply } from './support.js';

const hiworks = useStandIn(new HiworksStandIn());
const service = useHooked(() => ({
  ...HIWORKS,
  APPROVAL_SERVICE_URL: hiworks.url,
  APPROVAL_TIMEOUT_MS: '1500',
  APPROVAL_HOOK_SECRET: '',
  PUBLIC_URL: 'https://hr.example/leave',
}));

const read = (plan, options?) => service.get(`/v1/leave-plans/${plan.id}`, options);
const callBack = (draft, state: string, more?) => service.hook(undefined, {}, callbackOf(draft, state, more));

async function opened(more = {}) {
  const plan = await service.plan({ requestApproval: true, ...more });
  await service.work();
  return { plan, draft: hiworks.drafts.at(-1) };
}

test('the employee gets a draft that cannot be edited, and its callbacks decide the plan', async () => {
  const { plan, draft } = await opened({ reason: '<b>"Trip"</b>' });
  expect(draft).toMatchObject({ form_id: '77', modify_contents_flag: 'N', subject: '휴가 신청 2027-03-08' });
  expect(draft.contents).toContain('<td>&#60;b&#62;&#34;Trip&#34;&#60;/b&#62;</td>');
  expect(draft.contents).toContain('<th>휴가 종류</th><td>연차</td>');
  expect(draft.callback_url).toMatch(/^https:\/\/hr\.example\/leave\/hooks\/[\w-]{40,}$/);
  expect(await read(plan)).toMatchObject({ status: 'Drafting', draftUrl: expect.stringContaining('signs-in') });
  expect(await read(plan, { key: await service.key('reader') })).not.toHaveProperty('draftUrl');
  expect(await service.list('/v1/approval-calls')).toEqual([]);

  await callBack(draft, 'progress').expect(200);
  expect(await read(plan)).toMatchObject({ status: 'InApproval', approvalId: draft.approval_key, draftUrl: null });
  await callBack(draft, 'complete').expect(200);
  await service.work(86_400);
  expect((await read(plan)).status).toBe('Approved');
  expect(await service.traces()).not.toMatch(new RegExp(`signs-in|${draft.callback_url.slice(-40)}`));
});

test('the draft of a change or a cancel request names the approved leave by its dates', async () => {
  const employeeId = await service.employee();
  const changed = await service.approved(employeeId, '2027-03-08', '2027-03-10');
  await service
    .submit(employeeId, '2027-04-05', '2027-04-05', { replaces: changed.id, requestApproval: true })
    .expect(201);
  await service.work();
  expect(hiworks.drafts.at(-1).contents).toContain('<th>변경 대상</th><td>2027-03-08 ~ 2027-03-10</td>');

  const cancelled = await service.approved(employeeId, '2027-05-10');
  await service.expect(201, 'POST', '/v1/cancel-requests', { planId: cancelled.id, requestApproval: true });
  await service.work();
  const { subject, contents } = hiworks.drafts.at(-1);
  expect(subject).toBe('취소 신청 2027-05-10');
  expect(contents).not.toContain(cancelled.id);
});

test("a draft's token decides no other document", async () => {
  const own = await opened();
  const other = await opened();
  const unrelated = await service.plan();
  for (const approval_key of [other.draft.approval_key, unrelated.approvalId, 'made-up']) {
    await callBack(own.draft, 'complete', { approval_key }).expect(401);
    expect(await service.messagesOf(approval_key)).toEqual([]);
  }
  await callBack({ ...own.draft, callback_url: `/hooks/lb_${'x'.repeat(43)}` }, 'complete').expect(404);
  expect((await read(own.plan)).status).toBe('Drafting');
});

test('nor does it when an operator retries a callback that could not be decoded', async () => {
  const { plan, draft } = await opened();
  const unrelated = await service.plan();
  const ids = [];
  for (const more of [{ approval_key: unrelated.approvalId }, {}])
    ids.push((await service.hook(undefined, {}, `${callbackOf(draft, 'complete', more)}&title=%B0%A1`)).body.id);

  service.app.context.system.encoding = 'euc-kr';
  const retry = (id) => service.expect(200, 'POST', `/v1/approval-events/${id}/retry`);
  expect([(await retry(ids[0])).code, (await retry(ids[1])).outcome]).toEqual(['other-draft', 'applied']);
  expect([(await read(unrelated)).status, (await read(plan)).status]).toEqual(['InApproval', 'Approved']);
  await service.expect(200, 'POST', `/v1/approval-events/${ids[0]}/dismiss`, { reason: 'Not its draft' });
  service.app.context.system.encoding = undefined;
});

test('a draft that is not submitted in 24 hours returns its days, and its late approval is a conflict', async () => {
  const { plan, draft } = await opened();
  await service.work(86_399);
  expect((await read(plan)).status).toBe('Drafting');
  await service.work(1);
  expect(await read(plan)).toMatchObject({ status: 'DraftFailed', draftUrl: null });
  expect(await service.balance(plan.employeeId)).toMatchObject({ reserved: 0 });

  const { id, outcome } = (await callBack(draft, 'complete')).body;
  expect(outcome).toBe('conflict');
  await service.expect(200, 'POST', `/v1/approval-events/${id}/apply`);
  expect(await service.balance(plan.employeeId)).toMatchObject({ used: 3 });
});

test("the approval of a cancelled plan's draft is a conflict", async () => {
  const { plan, draft } = await opened();
  await service.expect(200, 'POST', `/v1/leave-plans/${plan.id}/cancel`);
  expect((await callBack(draft, 'complete')).body.outcome).toBe('conflict');
});

test('a lost callback is looked up by the id that the first one gave', async () => {
  const { plan, draft } = await opened();
  await callBack(draft, 'progress');
  draft.state = 'deleted';
  await service.reconcile();
  expect((await read(plan)).status).toBe('Cancelled');
});

test('a callback that cannot be read is kept', async () => {
  const { draft } = await opened();
  for (const state of ['approved', '']) expect((await callBack(draft, state)).body.outcome).toBe('invalid');
});

test.each<[string, Reply | 'hang', number]>([
  ['an unknown code', [200, { code: 'ERR' }], 1],
  [
    'a URL that is no web address',
    [200, { code: 'SUC', data: { approval_key: 'k', login_url: 'javascript:void(0)' } }],
    1,
  ],
  ['a rate limit', [429, {}, { 'retry-after': '30' }], 30],
  ['no answer', 'hang', 1],
])('after %s the draft is opened again', async (_name, reply, wait) => {
  hiworks.trouble = () => reply;
  const { plan } = await opened();
  expect(await service.failing()).toMatchObject([{ planId: plan.id, action: 'create' }]);
  hiworks.trouble = undefined;
  await service.work(wait - 1);
  expect((await read(plan)).draftUrl).toBeNull();
  await service.work(1);
  await callBack(hiworks.drafts.at(-1), 'rejected').expect(200);
  expect((await read(plan)).status).toBe('Rejected');
});

test('a refusal makes the plan DraftFailed, and its words hold no token', async () => {
  hiworks.trouble = ({ json }) => [400, { message: `No form for ${json.callback_url}` }];
  const { plan } = await opened();
  expect((await service.list(`/v1/leave-plans/${plan.id}/history`)).at(-1)).toMatchObject({
    status: 'DraftFailed',
    reason: 'No form for https://hr.example/leave/hooks/***',
  });
});
