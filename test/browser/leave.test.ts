import { eventually } from '../support/eventually.js';
import { describeWith } from '../support/machine.js';
import { card, expectText, PHONE, press, useConsole } from './browser.js';
import { addSampleCompany } from './sample-company.js';

describeWith(['chromium'], 'leave, for HR and for an employee', () => {
  const rig = useConsole();
  beforeAll(() => addSampleCompany(rig.service));

  test('a search leads to a balance, the balance to its plans, and a plan to its timeline', async () => {
    const page = await rig.open('#/employees');
    await page.getByLabel('Name or ID').fill('ple a');
    await expectText(page.locator('tbody'), /^Sample A E1001 Platform Mar 2, 2022$/);
    await page.getByRole('link', { name: 'Sample A' }).click();
    await page.getByLabel('As of').fill('2027-05-01');

    const balances = card(page, 'Balances');
    await expectText(balances, 'Available 13.5 days Granted 18 days Used 1.5 days Reserved 3 days');
    await expectText(balances, /Carried over.*May 24 – May 26, 2027 In approval −1.5 days 2027.*−1.5 days$/);
    await balances.getByRole('link', { name: 'May 14, 2027 14:00–18:00' }).click();
    await expectText(card(page, 'Timeline'), /In approval .* admin key Approved .* approval message$/);
  });

  test('HR adds an employee, grants and pays out days, and never overwrites by a reused id or name', async () => {
    const page = await rig.open('#/employees');
    const dialog = page.getByRole('dialog');
    async function save(fields) {
      for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label, { exact: true }).fill(value);
      await press(dialog, 'Save');
    }
    await press(page, 'Add employee');
    await save({ 'Employee ID': 'E1002', Name: 'Sample Z' });
    await expectText(dialog, 'An employee already has this ID');
    await save({ 'Employee ID': '개발/7?#%' });
    await page.getByLabel('As of').fill('2025-05-01');

    await press(page, 'Grant days');
    await save({ 'Permit name': '2027', Days: '10.5' });
    await dialog.waitFor({ state: 'detached' });
    await page.getByLabel('As of').fill('2027-05-01');
    await page.getByRole('button', { name: 'Adjust: 2027' }).click();
    await dialog.getByLabel('Kind').selectOption('Paid out');
    await save({ Days: '2', Reason: 'Settlement' });
    await press(page, 'Show every entry');
    await expectText(card(page, 'Ledger'), 'Annual · Payout 2 days -2 2027 admin key · Settlement');

    await press(page, 'Grant days');
    await save({ 'Permit name': '2027', Days: '1' });
    await expectText(dialog, 'A permit already has this name');
    expect(await rig.service.balance('개발/7?#%')).toMatchObject({ granted: 8.5 });
    expect(await rig.service.get('/v1/employees/E1002')).toMatchObject({ name: 'Sample B' });
  });

  test("the calendar shows a team's live plans and holidays, each under its weekday", async () => {
    const page = await rig.open('#/calendar?month=2027-05');
    const day = (date) => page.locator(`li:has(time[datetime="2027-05-${date}"])`);
    await expectText(day('20'), 'Sample E');
    await page.getByLabel('Team').selectOption('Platform');
    await expectText(day('20'), /May 20$/);
    await expectText(day('05'), /어린이날$/);
    await expectText(day('14'), 'Sample A 0.5 days Annual Sample C Annual');
    await expectText(day('31'), /May 31$/);
    const saturday = await page.locator('.weekdays').getByText('Sat').boundingBox();
    expect((await day('01').boundingBox()).x).toBeCloseTo(saturday.x, 0);
  });

  test('a new holiday gives its day back, and removing it charges the day again', async () => {
    const page = await rig.open('#/holidays?year=2027');
    await press(page, 'Add a holiday');
    await page.getByLabel('Date').fill('2027-05-21');
    await page.getByLabel('Name').fill('Founding day');
    await press(page, 'Save');
    await expectText(page.locator('.toast'), 'Plans recounted: 1');
    expect(await rig.service.balance('E1005')).toMatchObject({ used: 1 });

    await press(page, 'Remove Founding day');
    await press(page.getByRole('dialog'), 'Remove');
    await eventually(async () => expect(await rig.service.balance('E1005')).toMatchObject({ used: 2 }));
  });

  test('an employee previews, requests and partly cancels leave on a phone, in Korean', async () => {
    const employeeId = await rig.service.employee(3);
    const key = await rig.service.key('employee', employeeId);
    const page = await rig.open('', { key, locale: 'ko-KR', viewport: PHONE });
    await expectText(page.getByRole('navigation'), /^내 휴가 휴가 신청 휴일$/);
    await page.getByRole('navigation').getByRole('link', { name: '휴가 신청' }).click();

    const preview = card(page, '사용 일수');
    await page.getByLabel('시작일').fill('2027-05-04');
    await page.getByLabel('종료일').fill('2027-05-10');
    await expectText(preview, '잔여 일수가 부족합니다. 신청 4일, 사용 가능 3일.');
    await page.getByLabel('종료일').fill('2027-05-03');
    await expectText(preview, '종료일: 시작일보다 빠를 수 없습니다.');
    await page.getByLabel('종료일').fill('2027-05-06');
    await expectText(preview, '2일 5월 4일 (화) 5월 6일 (목)');
    expect(await rig.service.balance(employeeId)).toMatchObject({ reserved: 0 });
    await press(page, '신청하기');

    await press(page, '신청 취소');
    await page.getByLabel('일부 날짜만 취소').check();
    await press(page, '선택한 날짜 취소');
    await expectText(page.getByRole('dialog'), '취소할 날짜를 하나 이상 골라 주세요.');
    await page.getByLabel('5월 6일 (목)').check();
    await press(page, '선택한 날짜 취소');
    await expectText(page.locator('h1'), '연차 · 1일');

    await page.goto(`${rig.service.url}/#/employee?id=E1001`);
    await expectText(page.getByRole('alert'), '없는 항목이거나 볼 수 없는 항목입니다.');
  });

  test('HR approves a plan that has no document, and links another to a decision that came first', async () => {
    const [phonedIn, decided] = [await rig.service.plan({}), await rig.service.plan({})];
    const page = await rig.open(`#/plan?id=${phonedIn.id}`);
    await press(page, 'Approve');
    await page.getByLabel('Reason').fill('Phoned in');
    await press(page.getByRole('dialog'), 'Approve');
    await expectText(card(page, 'Timeline'), /Planned .* Approved Phoned in/);

    await page.goto(`${rig.service.url}/#/plan?id=${decided.id}`);
    await press(page, 'Add approval ID');
    await page.getByLabel('Approval ID', { exact: true }).fill('DOC-2027-999');
    await press(page, 'Save');
    await expectText(card(page, 'Messages from the approval service'), 'Approved Applied');
  });

  test('an edit saves only its own changes, and can turn statutory leave on', async () => {
    const employeeId = await rig.service.employee();
    const page = await rig.open(`#/employee?id=${employeeId}&on=2027-06-01`);
    await press(page, 'Edit');
    await rig.service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { team: 'Set meanwhile' });
    await page.getByLabel('Hired on').fill('2026-03-02');
    await page.getByLabel('Statutory leave').selectOption('kr-hire-date');
    await page.getByLabel('Grant from').fill('2027-03-01');
    await press(page, 'Save');
    await expectText(page.locator('.page-head'), 'Set meanwhile · hired Mar 2, 2026 · Statutory leave: By hire date');
  });

  test('a request that overlaps a trip leads to that trip', async () => {
    const trip = { employeeId: 'E1005', startDate: '2027-06-07', endDate: '2027-06-09', destination: 'Busan' };
    await rig.service.expect(201, 'POST', '/v1/trip-plans', trip);
    const page = await rig.open('#/request?id=E1005');
    await page.getByLabel('First day').fill('2027-06-08');
    await page.getByRole('link', { name: 'Open the plan' }).click();
    await expectText(page.locator('h1'), 'Business trip · Busan');
  });

  test('a request whose answer was lost is not made twice when it is sent again', async () => {
    const employeeId = await rig.service.employee();
    const page = await rig.open(`#/request?id=${employeeId}`);
    await page.route('**/v1/leave-plans', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await page.getByLabel('Length').selectOption('Morning half');
    await page.getByLabel('Date', { exact: true }).fill('2027-06-01');
    await press(page, 'Submit');
    await expectText(page.getByRole('alert'), 'did not answer');

    await press(page, 'Submit');
    await expectText(page.locator('h1'), 'Annual · 0.5 days');
    expect(await rig.service.balance(employeeId)).toMatchObject({ reserved: 0.5 });
  });
});
