import { describeWith, unique } from '../support/machine.js';
import { card, expectText, fill, PHONE, press, useConsole } from './browser.js';
import { addSampleCompany } from './sample-company.js';

describeWith(['chromium'], 'requests, plans and the calendar', () => {
  const rig = useConsole();
  let sample;
  beforeAll(async () => void (sample = await addSampleCompany(rig.service)));

  const statusOf = async ({ id }) => (await rig.service.get(`/v1/leave-plans/${id}`)).status;
  const statusNote = (page) => page.locator('.status-note');

  test('an employee previews, requests and partly cancels leave on a phone, in Korean', async () => {
    const employeeId = await rig.service.employee(3);
    const key = await rig.service.key('employee', employeeId);
    const page = await rig.open('', { key, locale: 'ko-KR', viewport: PHONE });
    await press(page, '메뉴');
    await page.getByRole('navigation').getByRole('link', { name: '새 신청' }).click();

    const preview = card(page, '계산 결과');
    await fill(page, { 시작일: '2027-05-04', 종료일: '2027-05-10' });
    await expectText(preview, '“2027” 부여분이 2027년 5월 10일에 소진됩니다. 신청 4일 중 3일만');
    await fill(page, { 종료일: '2027-05-03' });
    await expectText(preview, '종료일: 시작일보다 빠를 수 없습니다.');
    await fill(page, { 종료일: '2027-05-06' });
    await expectText(preview, '2일 5월 4일 (화) 5월 6일 (목)');
    await press(page, '휴가 신청하기');
    await expectText(statusNote(page), /^결재자에게 전달되지 않았습니다\. 인사 담당자의.*미리 빼 둡니다\.$/);

    await press(page, '휴가 신청 철회');
    await page.getByLabel('일부 날짜만 취소').check();
    await press(page, '선택한 날짜 취소');
    await expectText(page.getByRole('dialog'), '취소할 날짜를 하나 이상 골라 주세요.');
    await page.getByLabel('5월 6일 (목)').check();
    await press(page, '선택한 날짜 취소');
    await expectText(page.locator('h1'), '연차 · 1일');
    await expectText(card(page, '처리 이력'), '날짜 취소: 5월 6일 (목)');
    await expectText(card(page, '신청 내용'), '기간 2027년 5월 4일 휴가일');
  });

  test('the form keeps a chosen last day, names an overlap, outlives a look at it and a reload, and submits once', async () => {
    const employeeId = await rig.service.employee();
    const page = await rig.open(`#/request?id=${employeeId}`);
    await page.getByLabel('Kind').selectOption('Business trip');
    await fill(page, { 'First day': '2027-06-07', 'Last day': '2027-06-09', Destination: 'Busan' });
    for (const first of ['2027-07-07', '2027-06-07']) await fill(page, { 'First day': first });
    await press(page, 'Request the business trip');
    await expectText(card(page, 'Details'), 'Jun 7 – Jun 9, 2027');

    await page.goBack();
    await fill(page, { 'First day': '2027-06-08' });
    await expectText(
      page.getByRole('alert'),
      /on Jun 8, 2027\. Cancel that plan, or choose other dates\. Business trip · Jun 7 – Jun 9, 2027/,
    );
    await page.getByRole('link', { name: 'Open the plan' }).click();
    await expectText(page.locator('h1'), 'Business trip · Busan');
    await page.goBack();
    await page.reload();
    expect(await page.getByLabel('First day').inputValue()).toBe('2027-06-08');

    await page.route('**/v1/leave-plans', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await page.getByLabel('Length').selectOption('Hours');
    await fill(page, { 'First day': '2027-06-01', From: '09:20', Until: '09:00' });
    await expectText(page.getByRole('alert'), '“Until” must be after “From”.');
    await fill(page, { Until: '09:40' });
    await press(page, 'Request the leave');
    await expectText(page.getByRole('alert'), 'did not answer');
    await press(page, 'Request the leave');
    await expectText(page.locator('h1'), 'Annual · 20 min');
    expect(await rig.service.list(`/v1/leave-plans?employeeId=${employeeId}`)).toHaveLength(1);
  });

  test('a request that is edited after a lost answer tells of the first, and can still be sent', async () => {
    const employeeId = await rig.service.employee();
    const page = await rig.open(`#/request?id=${employeeId}`);
    await page.route('**/v1/leave-plans', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await fill(page, { 'First day': '2027-06-01' });
    await press(page, 'Request the leave');
    await expectText(page.getByRole('alert'), 'did not answer');
    await fill(page, { 'First day': '2027-06-02' });
    await press(page, 'Request the leave');
    await expectText(page.getByRole('alert'), 'was saved as it was then. This one was not sent.');
    await press(page, 'Request the leave');
    await expectText(card(page, 'Details'), 'Jun 2, 2027');

    await page.goBack();
    await fill(page, { 'Reason (optional)': 'Private' });
    await press(page, 'Sign out');
    await expectText(page.locator('h1'), 'Sign in');
    expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
  });

  test('overtime takes a break and its compensation, and leave for an event takes its date', async () => {
    const page = await rig.open(`#/request?id=${await rig.service.employee()}`);
    await page.getByLabel('Kind').selectOption('Overtime');
    await fill(page, { Date: '2027-06-01', From: '18:00', Until: '21:00', 'Break, in minutes (optional)': '30' });
    await page.getByLabel('Compensation').selectOption('Compensatory leave');
    await press(page, 'Request the overtime');
    await expectText(page.locator('main'), /Overtime · 2 hours 30 min.*Compensation Compensatory leave/);

    await page.goBack();
    await page.getByLabel('Leave type').selectOption('Paternity');
    await fill(page, { 'First day': '2027-06-03', 'Date of the event': '2027-06-02' });
    await press(page, 'Request the leave');
    await expectText(card(page, 'Details'), 'Date of the event Jun 2, 2027');
  });

  test('an employee asks to change approved leave, and then to cancel a day of it', async () => {
    const employeeId = await rig.service.employee();
    const original = await rig.service.approved(employeeId, '2027-03-08', '2027-03-09');
    const page = await rig.open(`#/plan?id=${original.id}`, { key: await rig.service.key('employee', employeeId) });
    const approveWaiting = async (path) => {
      const [{ id }] = await rig.service.list(`${path}?employeeId=${employeeId}&status=Planned`);
      await rig.service.expect(200, 'POST', `${path}/${id}/approve`, { reason: 'Agreed' });
      await page.reload();
    };
    await expectText(page.locator('.page-head .buttons'), /^Ask to change the leave Ask to cancel the leave$/);
    await page.getByRole('link', { name: 'Ask to change' }).click();
    await fill(page, { 'Last day': '2027-03-10' });
    await press(page, 'Request the change');
    await expectText(statusNote(page), 'The earlier leave stays approved meanwhile');
    await approveWaiting('/v1/leave-plans');
    await expectText(card(page, 'Details'), 'Leave to change Annual Mar 8 – Mar 9, 2027 Replaced');

    await press(page, 'Ask to cancel the leave');
    await page.getByLabel('Only some of its days').check();
    await page.getByLabel('Tue, Mar 9').check();
    await press(page.getByRole('dialog'), 'Ask to cancel the leave');
    await expectText(statusNote(page), 'Nothing is cancelled until it is approved.');
    await approveWaiting('/v1/cancel-requests');
    await expectText(card(page, 'Details'), 'Mar 8, 2027 · Mar 10, 2027 Approved');
  });

  test('withdrawing a cancel request says that the leave stays, and a held conflict is told to each role', async () => {
    const leave = await rig.service.approved(await rig.service.employee(), '2027-03-08', '2027-03-09');
    const request = await rig.service.expect(201, 'POST', '/v1/cancel-requests', { planId: leave.id });
    const key = await rig.service.key('employee', leave.employeeId);
    const page = await rig.open(`#/plan?id=${leave.id}&kind=leave-plan`, { key });
    await page.getByRole('link', { name: 'Open the cancel request' }).click();
    await press(page, 'Withdraw the cancel request');
    await press(page.getByRole('dialog'), 'Withdraw the cancel request');
    await expectText(page.locator('.toast'), 'The cancel request is withdrawn. The leave stays approved');
    await expectText(statusNote(page), 'It cancelled nothing. The leave is still approved: Mar 8 – Mar 9, 2027.');
    await expectText(card(page, 'Details'), /^Details Withdrawn/);
    expect((await rig.service.get(`/v1/cancel-requests/${request.id}`)).status).toBe('Cancelled');

    await rig.service.decide(leave.approvalId, 'Rejected');
    await page.getByRole('link', { name: 'Mar 8 – Mar 9, 2027' }).click();
    await expectText(page.locator('.trouble-note'), /disagrees with this status.*ask HR\.$/);
    const staff = await rig.open(`#/plan?id=${leave.id}&kind=leave-plan`);
    await expectText(staff.locator('.trouble-note'), /disagrees with this status.*Settle it in Needs attention$/);

    const drafting = { ...leave, status: 'Drafting', trouble: { heldMessage: null, failingCall: 'create' } };
    await page.route('**/v1/leave-plans/*', (route) => route.fulfill({ json: drafting }));
    await page.reload();
    await expectText(page.locator('.trouble-note'), 'Sending it to the approval system has failed so far');
  });

  test('cancelling an approved change warns that the original stays cancelled, and both pages then say so', async () => {
    const employeeId = await rig.service.employee();
    const original = await rig.service.approved(employeeId, '2027-03-08');
    const hours = { replaces: original.id, startTime: '14:00', endTime: '16:00' };
    const change = await rig.service.approved(employeeId, '2027-03-15', '2027-03-17', hours);
    const page = await rig.open(`#/plan?id=${change.id}&kind=leave-plan`);
    await expectText(card(page, 'Details'), 'Period Mar 15, 2027 14:00 – Mar 17, 2027 16:00');
    await press(page, 'Cancel the leave now');
    await expectText(page.getByRole('dialog'), 'that this replaced (Mar 8, 2027) does not come back');
    await press(page.getByRole('dialog'), 'Cancel the leave now');
    await expectText(statusNote(page), /^The leave was cancelled\..*did not come back\. Neither counts now\./);
    await page.getByRole('link', { name: 'Mar 8, 2027' }).click();
    await expectText(statusNote(page), /^Another plan took its place, and has since.*neither counts now\./);

    const second = await rig.service.approved(employeeId, '2027-04-05');
    const rejected = await rig.service.approved(employeeId, '2027-04-06', undefined, { replaces: second.id });
    await rig.service.decide(rejected.approvalId, 'Rejected');
    const [held] = await rig.service.list(`/v1/approval-events?documentId=${rejected.approvalId}&outcome=conflict`);
    await rig.service.expect(200, 'POST', `/v1/approval-events/${held.id}/apply`, {});
    await page.goto(`${rig.service.url}/#/plan?id=${rejected.id}&kind=leave-plan`);
    await expectText(statusNote(page), /^The change request was rejected\..*Neither counts now\./);
  });

  test('a change form starts as the leave stands, says what comes back, and keeps all that is typed', async () => {
    const employeeId = await rig.service.employee(5);
    const asked = { startPart: 'pm', skipDates: ['2027-03-10', '2027-03-12'], reason: 'Moving house' };
    const original = await rig.service.approved(employeeId, '2027-03-08', '2027-03-12', asked);
    const half = await rig.service.approved(employeeId, '2027-04-05', '2027-04-05', { part: 'am' });
    const me = { ...(await rig.service.get('/v1/me')), canRequestApproval: true };
    const page = await rig.open(`#/request?replaces=${original.id}`);
    await page.route('**/v1/me', (route) => route.fulfill({ json: me }));
    await page.reload();
    const preview = card(page, 'What it counts as');
    await expectText(preview, /^What it counts as 2\.5 days.*given back: 2\.5 days of Annual\./);
    await expectText(preview, 'before this request: 2 days. With that given back: 4.5 days.');
    expect(await page.getByLabel('Last day', { exact: true }).inputValue()).toBe('2027-03-11');
    expect(await page.getByLabel('Reason').inputValue()).toBe('Moving house');

    await page.getByLabel('Send it for approval now').uncheck();
    await fill(page, { 'Last day': '2027-03-10' });
    await expectText(preview, 'Tue, Mar 9 Wed, Mar 10');
    expect(await page.getByLabel('Wed, Mar 10').count()).toBe(0);
    await rig.service.permit(employeeId, 'Annual-2027', { days: 0, year: 2027 }).expect(201);
    await page.getByRole('link', { name: 'See the balance' }).click();
    await expectText(card(page, 'Balances'), /Available 2 days.*Annual for 2027/);
    await page.goBack();
    expect(await page.getByLabel('Send it for approval now').isChecked()).toBe(false);

    await page.goto(`${rig.service.url}/#/request?replaces=${half.id}`);
    await expectText(preview, /^What it counts as 0\.5 days/);
    expect(await page.getByLabel('Length').inputValue()).toBe('am');
  });

  test('a plan that was approved elsewhere is not cancelled unseen', async () => {
    const plan = await rig.service.plan();
    const page = await rig.open(`#/plan?id=${plan.id}`);
    const dialog = page.getByRole('dialog');
    await press(page, 'Withdraw the leave request');
    await page.getByLabel('Only some of its days').check();
    await expectText(dialog, 'the approver still sees the original days');
    await page.getByLabel('Only some of its days').uncheck();

    await rig.service.decide(plan.approvalId, 'Approved');
    await press(dialog, 'Withdraw the leave request');
    await expectText(dialog, 'has changed since you opened it, and is now “Approved”. Nothing was done.');
    expect(await statusOf(plan)).toBe('Approved');
    await press(dialog, 'Close');
    await expectText(statusNote(page), 'Its days count as used.');
    await press(page, 'Cancel the leave now');
    await expectText(dialog, 'This leave is approved.');
  });

  test('a page refreshes by itself, and says so when it cannot', async () => {
    const plan = await rig.service.plan();
    const page = await rig.open('#/nowhere');
    await page.clock.install();
    await page.goto(`${rig.service.url}/#/plan?id=${plan.id}`);
    await expectText(card(page, 'Timeline'), 'In approval');
    await page.route('**/v1/**', (route) => route.abort());
    await page.clock.fastForward(15_000);
    await expectText(
      page.locator('main'),
      /may be out of date\. Leavebook did not answer.*The leave request waits for the approver/,
    );

    await page.unrouteAll();
    await rig.service.decide(plan.approvalId, 'Rejected');
    await page.clock.fastForward(15_000);
    await expectText(
      page.locator('main'),
      /^Annual · 3 days The leave request was rejected.*Its days were given back\./,
    );
  });

  test('a rejected plan does not advise asking again while an approval of it is held', async () => {
    const page = await rig.open(`#/plan?id=${sample[4].id}&kind=leave-plan`);
    await expectText(statusNote(page), /was rejected\. Its days were given back\.$/);
  });

  test('a second approval says that it did nothing, and a link takes a decision that came first', async () => {
    const twice = await rig.service.plan({});
    const decided = await rig.service.plan({});
    const page = await rig.open(`#/plan?id=${twice.id}`);
    await press(page, 'Approve the leave request');
    await rig.service.expect(200, 'POST', `/v1/leave-plans/${twice.id}/approve`, { reason: 'First' });
    await fill(page, { Reason: 'Second' });
    await press(page.getByRole('dialog'), 'Approve the leave request');
    await expectText(page.getByRole('dialog'), 'is now “Approved”. Nothing was done.');

    await page.goto(`${rig.service.url}/#/plan?id=${decided.id}`);
    await press(page, 'Add approval ID');
    await fill(page, { 'Approval ID': 'DOC-2027-999' });
    await press(page.getByRole('dialog'), 'Add approval ID');
    await expectText(page.locator('.toast'), 'The leave request is approved.');
    await expectText(card(page, 'Messages from the approval system'), 'Approved Applied');
  });

  test('Plans lists every kind by employee and dates, and a request to cancel with the dates of its leave', async () => {
    const trip = { employeeId: 'E1005', startDate: '2027-05-11', endDate: '2027-05-12', destination: 'Daegu' };
    await rig.service.expect(201, 'POST', '/v1/trip-plans', trip);
    const page = await rig.open('#/plans');
    await fill(page, { Employee: 'Sample E' });
    await expectText(page.locator('tbody'), /^May 11 .* Daegu Planned May 20 .* DOC-2027-110 Approved$/);
    await fill(page, { From: '2027-05-13' });
    await expectText(page.locator('tbody'), /^May 20 .* DOC-2027-110 Approved$/);
    await fill(page, { Employee: 'Sample' });
    await expectText(page.getByRole('alert'), 'Several employees match.');

    const employeeId = await rig.service.employee();
    const scattered = await rig.service.approved(employeeId, '2027-06-07', '2027-06-09', { skipDates: ['2027-06-08'] });
    await rig.service.expect(201, 'POST', '/v1/cancel-requests', { planId: scattered.id });
    await fill(page, { Employee: employeeId });
    await expectText(page.locator('tbody'), /^Jun 7, 2027 · Jun 9, 2027 \S+ Cancel request/);
  });

  const day = (page, date) => page.locator(`li:has(time[datetime="2027-05-${date}"])`);

  test("a reader's calendar shows holidays and a half day's times, each under its weekday", async () => {
    const page = await rig.open('#/calendar?month=2027-05', { key: await rig.service.key('reader') });
    await expectText(day(page, '20'), 'Sample E');
    await page.getByLabel('Team').selectOption('Platform');
    await expectText(day(page, '20'), /May 20$/);
    await expectText(day(page, '05'), /어린이날$/);
    await expectText(day(page, '14'), 'Sample A Annual 14:00–18:00 Sample C Annual');
    await expectText(day(page, '18'), /Sample D Confidential$/);
    const saturday = await page.locator('.weekdays').getByText('Sat').boundingBox();
    expect((await day(page, '01').boundingBox()).x).toBeCloseTo(saturday.x, 0);
  });

  test("an employee sees when colleagues are away, and a lead their teams' plans, which they cannot change", async () => {
    const key = await rig.service.key('employee', 'E1002');
    const page = await rig.open('#/calendar?month=2027-05', { key, viewport: PHONE });
    await expectText(day(page, '14'), /Sample A Away 14:00–18:00 Sample C Away$/);
    expect(await page.locator('.month').innerText()).not.toContain('Sample E');

    const lead = unique('L');
    await rig.service.expect(201, 'PUT', `/v1/employees/${lead}`, { leads: ['Platform'] });
    const leading = await rig.open('#/plans?employee=E1003', { key: await rig.service.key('employee', lead) });
    await leading.getByRole('link', { name: 'May 10 – May 14, 2027' }).click();
    await expectText(card(leading, 'Details'), 'Sample C');
    expect(await leading.locator('main').innerText()).not.toMatch(/Family trip|Ask to|Cancel the/);
  });
});
