import type { Route } from 'playwright-core';
import { ApprovalPeer } from '../support/approval-peer.js';
import { eventually } from '../support/eventually.js';
import { describeWith, runSql, unique } from '../support/machine.js';
import { card, expectText, fill, press, useConsole } from './browser.js';

const CONFLICTS = 'Decisions that conflict with their plan';
const OVERLOADED = { effect: false, status: 503, headers: { 'retry-after': '300' } };

describeWith(['chromium', 'postgres'], 'what needs attention', () => {
  const peer = new ApprovalPeer();
  beforeAll(() => peer.open());
  afterAll(() => peer.close());
  const rig = useConsole(() => peer.env);

  async function conflict() {
    const plan = await rig.service.plan();
    await rig.service.decide(plan.approvalId, 'Rejected', { occurredAt: '2026-11-02T01:00:00Z' });
    expect(await rig.service.decide(plan.approvalId, 'Approved', { occurredAt: '2026-11-02T02:00:00Z' })).toBe(
      'conflict',
    );
    return plan;
  }
  const statusOf = async ({ id }) => (await rig.service.get(`/v1/leave-plans/${id}`)).status;
  const itemOf = (page, text) => page.locator('.work > li', { hasText: text });
  const openAsHr = async (visit = {}) => rig.open('#/attention', { key: await rig.service.key('hr'), ...visit });

  test('requests without a document are decided in bulk, which shows progress and can be stopped and taken up again', async () => {
    const plans = [await rig.service.plan({}), await rig.service.plan({}), await rig.service.plan({})];
    const page = await openAsHr();
    const list = card(page, 'Requests with no approval document');
    const dialog = page.getByRole('dialog');
    const second = new Promise<Route>((resolve) => void page.route(`**/${plans[1].id}/approve`, resolve));
    await list.getByLabel('Select all shown').check();
    await press(list.locator('.bulk'), 'Approve');
    await fill(dialog, { Reason: 'Agreed by phone' });
    await dialog.getByRole('button', { name: 'Approve' }).dblclick();
    await expectText(dialog, 'Approve · 1 of 3');
    await dialog.getByRole('button', { name: 'Stop' }).dispatchEvent('click', { detail: 2 });
    await press(dialog, 'Stop');
    await (await second).continue();
    await expectText(dialog.getByRole('alert'), /^Not sent: 1 · Done: 2$/);
    await press(dialog, 'Approve: the remaining 1');
    await expectText(dialog.getByRole('alert'), /^Done: 3$/);
    await press(dialog, 'Close');

    plans.push(await rig.service.plan({}));
    await press(page, 'Refresh');
    await press(itemOf(page, plans[3].employeeId), 'Reject');
    await fill(dialog, { Reason: 'Too busy' });
    await press(dialog, 'Reject');
    await expectText(page.locator('main'), 'Nothing needs attention.');
    expect(await Promise.all(plans.map(statusOf))).toEqual(['Approved', 'Approved', 'Approved', 'Rejected']);
  });

  test('conflicts are applied in bulk, and the cause of a refusal stays with its message', async () => {
    const first = await conflict();
    const blocked = await conflict();
    await rig.service.submit(blocked.employeeId, blocked.startDate, undefined, { approvalId: unique('D') }).expect(201);
    const page = await openAsHr();
    const list = card(page, CONFLICTS);
    await expectText(
      itemOf(page, first.approvalId),
      /Rejected decided Nov 2, 2026, 10:00:00 Approved decided Nov 2, 2026, 11:00:00 Held.*Apply makes its present plan “Approved”/,
    );

    await list.getByLabel('Select all shown').check();
    await press(list.locator('.bulk'), 'Apply');
    await press(page.getByRole('dialog'), 'Apply');
    await expectText(
      page.getByRole('dialog'),
      `Refused: 1 · Done: 1 Refused: 1 ${blocked.approvalId} · ${blocked.employeeId} Another plan already`,
    );
    await page.reload();
    await expectText(list, /The last attempt, .* was refused: Another plan already has that time on Mar 8, 2027/);
    expect(await Promise.all([first, blocked].map(statusOf))).toEqual(['Approved', 'Rejected']);
  });

  test('an overtaken conflict says so, and is applied only on purpose', async () => {
    const plan = await conflict();
    await rig.service.decide(plan.approvalId, 'Cancel', { occurredAt: '2026-11-02T03:00:00Z' });
    const page = await openAsHr();
    const item = itemOf(page, plan.approvalId);
    const dialog = page.getByRole('dialog');
    await expectText(item, 'a later message says “Cancel” (decided Nov 2, 2026, 12:00:00)');
    await press(item, 'Apply');
    await press(dialog, 'Apply');
    await expectText(dialog, 'nothing was applied');
    await press(dialog, 'Close');

    await press(item, 'Apply');
    await dialog.getByLabel('even though').check();
    await press(dialog, 'Apply');
    await expectText(page.locator('.toast'), 'Applied.');
    expect(await statusOf(plan)).toBe('Approved');
  });

  test('ending an approved change warns that no leave remains, singly and in bulk', async () => {
    const { id, employeeId, approvalId } = await rig.service.plan();
    await rig.service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { name: 'Kim Hana' });
    await rig.service.decide(approvalId, 'Approved');
    const change = unique('D');
    await rig.service.submit(employeeId, '2027-04-05', '2027-04-06', { approvalId: change, replaces: id }).expect(201);
    const ordinary = await rig.service.plan();
    for (const documentId of [change, ordinary.approvalId]) {
      await rig.service.decide(documentId, 'Approved', { occurredAt: '2026-11-02T02:00:00Z' });
      await rig.service.decide(documentId, 'Rejected', { occurredAt: '2026-11-02T01:00:00Z' });
    }
    const page = await openAsHr();
    const dialog = page.getByRole('dialog');
    const warning = /^Apply leaves Kim Hana \(\w+\) with neither this leave nor the earlier one.*Mar 8/;
    // In the order of deciding, not of arrival.
    await expectText(itemOf(page, change).locator('.said'), /^Rejected .*10:00:00 Held Approved .*11:00:00/);
    await press(itemOf(page, change), 'Apply');
    await expectText(dialog.locator('.note.bad'), warning);
    await press(dialog, 'Close');

    await card(page, CONFLICTS).getByLabel('Select all shown').check();
    await press(card(page, CONFLICTS).locator('.bulk'), 'Apply');
    await expectText(dialog.locator('.note.bad'), warning);
    expect(await dialog.locator('.note.bad').count()).toBe(1);
  });

  test('a document that could not become a plan says what to mend, and a retry says what became of it', async () => {
    const documentId = unique('D');
    const employeeId = unique('E');
    const plan = { kind: 'leave-plan', employeeId, leaveType: '연차', startDate: '2027-03-08', endDate: '2027-03-09' };
    await rig.service.decide(documentId, 'Approved', { plan });
    const page = await openAsHr({ locale: 'ko-KR' });
    const list = card(page, '신청으로 등록하지 못한 결재 문서');
    await expectText(list, /연차 · 2027년 3월 8일 – 2027년 3월 9일 등록되지 않은 사번.*직원을 등록하거나/);
    await press(list, '재시도');
    await expectText(page.locator('dialog .note.warn'), '여전히 처리되지 않았습니다. 등록되지 않은 사번');

    await rig.service.permit(employeeId, '2027', { days: 15, year: 2027 }).expect(201);
    await press(page.getByRole('dialog'), '재시도');
    await expectText(page.locator('.toast'), '반영했습니다.');
    expect(await rig.service.balance(employeeId)).toMatchObject({ used: 2 });
  });

  test('an edited document has one row, with its revisions in order and what Retry would do', async () => {
    const documentId = unique('D');
    const employeeId = await rig.service.employee(3);
    const say = (status, hour, startDate?, endDate?) =>
      rig.service.decide(documentId, status, {
        occurredAt: `2026-11-02T0${hour}:00:00Z`,
        plan: startDate && { kind: 'leave-plan', employeeId, leaveType: 'Annual', startDate, endDate },
      });
    await say('InProgress', 1, '2027-03-08', '2027-03-09');
    await say('InProgress', 3, '2027-04-05', '2027-04-09');
    await say('InProgress', 2, '2027-05-10', '2027-05-10');
    await say('Approved', 4);
    const page = await openAsHr();
    const item = itemOf(page, documentId);
    await expectText(
      item,
      /Revision 1: .*Mar 8.*Revision 2: .*May 10, 2027 Superseded.*Revision 3: .*Apr 5.*Held Approved decided/,
    );
    await expectText(item, /Retry cancels its present plan and makes this one, as “Approved”: .*Apr 5, 2027/);
    expect(await item.count()).toBe(1);

    await rig.service.permit(employeeId, '2027', { days: 5, year: 2027 }).expect(200);
    await press(item, 'Retry');
    await item.waitFor({ state: 'detached' });
    expect(await rig.service.balance(employeeId)).toMatchObject({ used: 5, reserved: 0 });
  });

  test('a parked decision is listed once it has waited an hour or on request, and is dismissed with a reason', async () => {
    for (const documentId of ['OLD', 'FRESH']) await rig.service.decide(documentId, 'Approved');
    const age = `UPDATE approval_messages SET "receivedAt" = now() - interval '61 minutes' WHERE "documentId" = 'OLD'`;
    await runSql(rig.service.env.DATABASE_URL, age);
    const page = await openAsHr();
    const names = card(page, 'Decisions still waiting for their plan').locator('li strong');
    await expectText(names, /^OLD$/);
    await page.getByLabel('also those of the last hour').check();
    await expectText(names, 'OLD FRESH');

    await press(itemOf(page, 'FRESH'), 'Dismiss');
    await fill(page, { Reason: 'A test document' });
    await press(page.getByRole('dialog'), 'Dismiss');
    await expectText(names, /^OLD$/);
    expect(await rig.service.list('/v1/approval-events?documentId=FRESH')).toMatchObject([
      { outcome: 'dismissed', reason: expect.stringContaining('A test document') },
    ]);
  });

  test('retrying a call says whether it failed again, went through or was refused', async () => {
    peer.usually.create = OVERLOADED;
    const sent = await rig.service.plan({ requestApproval: true });
    const refused = await rig.service.plan({ requestApproval: true });
    await eventually(async () => expect(await rig.service.list('/v1/approval-calls?failing=true')).toHaveLength(2));
    const page = await openAsHr();
    const list = card(page, 'Failing calls to the approval system');
    await list.getByLabel('Select all shown').check();
    await press(list.locator('.bulk'), 'Retry now');
    await expectText(
      page.getByRole('dialog'),
      new RegExp(`Not resolved: 2 .*${sent.employeeId} · Mar 8.* It failed again.*503.*${refused.employeeId} · Mar 8`),
    );
    await press(page.getByRole('dialog'), 'Close');
    peer.next('create', {}, { effect: false, status: 422 });
    await press(itemOf(page, sent.employeeId), 'Retry now');
    await expectText(page.locator('.toast'), 'It went through.');
    await press(itemOf(page, refused.employeeId), 'Retry now');
    await expectText(page.locator('dialog .note.warn'), 'refused the draft');
    await list.waitFor({ state: 'detached' });

    await page.goto(`${rig.service.url}/#/plan?id=${refused.id}`);
    await expectText(page.locator('.status-note'), /no approver saw it.*Its days were given back\./);
  });

  test("a subscriber's full queue is explained in both languages", async () => {
    const setFeed = (columns) => runSql(rig.service.env.DATABASE_URL, `UPDATE feed SET ${columns}`);
    await setFeed(`"hasBroker" = true, "refusedSince" = now()`);
    const page = await openAsHr();
    await expectText(page.locator('main'), /queue on RabbitMQ is full.*a webhook or the event feed/);
    await press(page, '한국어');
    await expectText(page.locator('main'), /구독 큐 하나가 가득 차서.*웹훅이나 이벤트 피드/);
    await setFeed(`"hasBroker" = false, "refusedSince" = NULL`);
  });

  test('a draft that the employee must submit is linked from its plan', async () => {
    peer.usually.create = OVERLOADED;
    const plan = await rig.service.plan({ requestApproval: true });
    const page = await rig.open(`#/plan?id=${plan.id}`, { key: await rig.service.key('employee', plan.employeeId) });
    await expectText(page.locator('.status-note'), 'has not reached an approver yet');

    const draftUrl = 'https://office.example/draft';
    await runSql(rig.service.env.DATABASE_URL, `UPDATE plans SET "draftUrl" = '${draftUrl}' WHERE id = '${plan.id}'`);
    expect(await page.getByRole('link', { name: 'Open the draft' }).getAttribute('href')).toBe(draftUrl);
  });

  test('a page says that it is loading, says when the server is away, and recovers', async () => {
    const page = await rig.open('#/nowhere');
    const held = new Promise<Route>((resolve) => void page.route('**/v1/status', resolve, { times: 1 }));
    await page.getByRole('link', { name: 'Needs attention' }).click();
    const request = await held;
    await expectText(page.locator('main'), 'Loading…');

    await request.abort();
    await expectText(page.getByRole('alert'), 'Leavebook did not answer');
    await press(page, 'Try again');
    await expectText(page.locator('.tiles'), 'Database Connected Message broker Not in use');
  });

  test('a rare page leaves the menu once its count, which had failed, is known', async () => {
    const page = await openAsHr();
    const entry = page.getByRole('link', { name: 'Grants under the old rules' });
    await page.route('**/v1/counts/kept-grants', (route) => route.abort());
    await page.reload();
    await expectText(entry, '?');
    await page.unrouteAll();
    await press(page, 'Refresh');
    await entry.waitFor({ state: 'detached' });
  });

  test('health is unknown while the database or the server is silent, and only reads are given up', async () => {
    const plan = await rig.service.plan({});
    const page = await rig.open('#/nowhere');
    await page.clock.install();
    await page.goto(`${rig.service.url}/#/attention`);
    const tiles = page.locator('.tiles');
    const count = card(page, 'Requests with no approval document').locator('.card-head .badge');
    await expectText(count, '1');

    const unavailable = { status: 503, contentType: 'application/problem+json', json: { code: 'unavailable' } };
    await page.route('**/v1/**', (route) => route.fulfill(unavailable));
    await press(page, 'Refresh');
    await expectText(tiles, 'Database Not answering Message broker Unknown');
    await expectText(count, '?');
    expect(
      await card(page, 'Requests with no approval document').evaluate((list) => getComputedStyle(list).filter),
    ).toBe('grayscale(1)');
    await page.unrouteAll();
    await press(page.locator('.stale'), 'Try again');
    await expectText(tiles, 'Database Connected');

    await page.route('**/v1/status', () => undefined);
    const approval = new Promise<Route>((resolve) => void page.route('**/approve', resolve));
    await press(page, 'Refresh');
    await press(itemOf(page, plan.employeeId), 'Approve');
    await fill(page.getByRole('dialog'), { Reason: 'Agreed by phone' });
    await press(page.getByRole('dialog'), 'Approve');
    const slow = await approval;
    await page.clock.fastForward('10:00');
    await expectText(tiles, 'Database Unknown');
    await slow.continue();
    await expectText(page.locator('.toast'), 'is approved');
  });
});
