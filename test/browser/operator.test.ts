import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Route } from 'playwright-core';
import { eventually } from '../support/eventually.js';
import { describeWith, runSql, unique } from '../support/machine.js';
import { card, expectText, press, useConsole } from './browser.js';

describeWith(['chromium', 'postgres'], 'what needs attention', () => {
  let calls = 0;
  const overloaded = createServer((_request, response) => {
    calls += 1;
    response.writeHead(503, { 'retry-after': '300' }).end();
  });
  beforeAll(() => once(overloaded.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => overloaded.close().closeAllConnections());
  const rig = useConsole(() => ({
    APPROVAL_SERVICE_URL: `http://127.0.0.1:${(overloaded.address() as AddressInfo).port}`,
  }));

  async function conflict() {
    const plan = await rig.service.plan();
    await rig.service.decide(plan.approvalId, 'Rejected');
    expect(await rig.service.decide(plan.approvalId, 'Approved')).toBe('conflict');
    return plan;
  }
  const statusOf = async ({ id }) => (await rig.service.get(`/v1/leave-plans/${id}`)).status;

  test('conflicts are applied in bulk, and one that is refused stays with its reason', async () => {
    const [first, blocked, last] = [await conflict(), await conflict(), await conflict()];
    await rig.service.submit(blocked.employeeId, blocked.startDate).expect(201);
    const page = await rig.open();
    const list = card(page, 'Decisions that conflict with their plan');
    await expectText(list, `${first.employeeId} Annual Mar 8 – Mar 10, 2027 Rejected`);

    await list.getByLabel('Select all shown').check();
    await press(list.locator('.bulk'), 'Apply');
    await press(page.getByRole('dialog'), 'Apply');

    await expectText(page.locator('.toast'), '2 done. 1 refused.');
    await expectText(list.getByRole('listitem'), new RegExp(`^${blocked.approvalId}(?!.*Original.*Original)`));
    await expectText(list.getByRole('alert'), 'Another plan already covers');
    expect(await Promise.all([first, blocked, last].map(statusOf))).toEqual(['Approved', 'Rejected', 'Approved']);
  });

  test('a retry that changes nothing says so, and a dismissal keeps its reason', async () => {
    const documentId = unique('D');
    await rig.service.decide(documentId, '보류중');
    const page = await rig.open('', { locale: 'ko-KR' });
    const list = card(page, '해석할 수 없는 메시지');
    await expectText(list, '알 수 없는 상태 값입니다: “보류중”');

    await press(list, '재시도');
    await expectText(page.locator('.toast'), '1건은 그대로입니다.');
    await press(list, '제외');
    await page.getByLabel('사유').fill('시험 문서');
    await press(page.getByRole('dialog'), '제외');

    await expectText(list, /^해석할 수 없는 메시지 없습니다\.$/);
    expect(await rig.service.list(`/v1/approval-events?documentId=${documentId}`)).toMatchObject([
      { outcome: 'dismissed', reason: expect.stringContaining('시험 문서') },
    ]);
  });

  test('a parked decision is listed once it has waited an hour, or on request', async () => {
    for (const documentId of ['OLD', 'FRESH']) await rig.service.decide(documentId, 'Approved');
    const age = `UPDATE approval_messages SET "receivedAt" = now() - interval '61 minutes' WHERE "documentId" = 'OLD'`;
    await runSql(rig.service.env.DATABASE_URL, age);
    const list = card(await rig.open(), 'Decisions still waiting for their plan');
    await expectText(list.locator('li strong'), /^OLD$/);
    await list.getByLabel('Include the last hour').check();
    await expectText(list.locator('li strong'), 'OLD FRESH');
  });

  test('a failing call shows its plan and error, and can be sent again at once', async () => {
    const plan = await rig.service.plan({ requestApproval: true });
    await eventually(async () => expect(await rig.service.list('/v1/approval-calls?failing=true')).toHaveLength(1));
    const list = card(await rig.open(), 'Failing calls to the approval service');
    await expectText(list, new RegExp(`Create the document.*503.*${plan.employeeId}.*Drafting`));

    const before = calls;
    await press(list, 'Retry now');
    await eventually(() => expect(calls).toBeGreaterThan(before));
  });

  test('a page says that it is loading, says when the server is away, and recovers', async () => {
    const page = await rig.open('#/holidays');
    const held = new Promise<Route>((resolve) => void page.route('**/v1/status', resolve, { times: 1 }));
    await page.getByRole('link', { name: 'Needs attention' }).click();
    const request = await held;
    await expectText(page.locator('main'), 'Loading…');

    await request.abort();
    await expectText(page.getByRole('alert'), 'Leavebook did not answer');
    await press(page, 'Try again');
    await expectText(page.locator('.tiles'), 'Database Connected Message broker Not in use');
  });
});
