import { readFileSync } from 'node:fs';
import { eventually } from '../support/eventually.js';
import { describeWith } from '../support/machine.js';
import { card, expectText, fill, flawsOf, PHONE, press, useConsole } from './browser.js';

describeWith(['chromium'], 'balances', () => {
  const rig = useConsole();
  const put = (path, body) => rig.service.call('PUT', `/v1/employees/${path}`, body).expect(201);
  const pageOf = (id, on, visit = {}) => rig.open(`#/employee?id=${id}&on=${on}`, visit);
  async function book(employeeId, startDate, endDate, more = {}) {
    const { body } = await rig.service.submit(employeeId, startDate, endDate, more).expect(201);
    await rig.service.expect(200, 'POST', `/v1/leave-plans/${body.id}/approve`, { reason: 'Agreed' });
  }

  test("a balance shows minutes as minutes, next year's permit, and a ledger without sick leave", async () => {
    const employeeId = await rig.service.employee();
    await put(`${employeeId}/permits/2026`, { days: 5, year: 2026 });
    await book(employeeId, '2026-12-07', '2026-12-07', { startTime: '17:40' });
    await book(employeeId, '2026-12-08', '2026-12-08', { leaveType: 'Sick' });
    const page = await pageOf(employeeId, '2026-12-15');
    await expectText(card(page, 'Balances'), 'Available 4 days 7 hours 40 min Approved, past or future 20 min');
    await expectText(card(page, 'Balances'), '+ Granted 5 days − Taken 20 min = Closing 4 days 7 hours 40 min');
    await expectText(card(page, 'Balances'), /Not begun yet .* Annual 2027 .* 15 days to come/);

    await page.getByRole('button', { name: 'Adjust: 2026' }).click();
    await page.getByRole('dialog').getByLabel('Kind').selectOption('Paid out');
    await fill(page.getByRole('dialog'), { Days: '2', Reason: 'Settlement' });
    await press(page, 'Save');
    await press(page, 'Show every entry');
    await card(page, 'Ledger').getByLabel('Year').selectOption('2026');
    await expectText(card(page, 'Ledger').locator('td:nth-child(2)'), /^Grant Reservation Use Payout$/);
    await expectText(card(page, 'Ledger').locator('tr').nth(3), 'Taken off when requested');
    await expectText(card(page, 'Ledger').locator('tr').last(), '-2 days 2 days 7 hours 40 min admin key · Settlement');
  });

  test("a part-timer's previews give what the page then shows, and a later grant is seen but not counted", async () => {
    const week = (shift: string) => ({ mon: [shift], tue: [shift], wed: [shift], thu: [shift], fri: [shift] });
    await put('Part', { hiredOn: '2020-01-01' });
    await put('Part/permits/2019', { days: 3, year: 2019 });
    await put('Part/permits/Long', { days: 10, validFrom: '2020-01-01', validTo: '2090-12-31' });
    await rig.service.expect(200, 'PUT', '/v1/employees/Part', {
      workWeek: week('09:00-13:00'),
      workWeekSince: '2021-01-01',
    });
    const page = await rig.open('#/employee?id=Part');
    const dialog = page.getByRole('dialog');
    const available = page.locator('.figures .available dd');

    await press(page, 'Adjust: Long');
    await dialog.getByLabel('Kind').selectOption('Paid out');
    await press(dialog, 'Enter all that is left: 20 days');
    await expectText(dialog, '20 days → 0 days');
    await fill(dialog, { Days: '2.25', Reason: 'Agreed' });
    await expectText(dialog, /One day is 4 hours here.* Annual available today: 20 days → 17 days 3 hours/);
    await press(dialog, 'Save');
    await expectText(available, /^17 days 3 hours$/);
    await press(page, 'Adjust: Long');
    await dialog.getByLabel('Kind').selectOption('Undo a payout');
    await expectText(dialog, /At most 2 days 1 hour\..* 17 days 3 hours → 20 days/);
    await press(dialog, 'Close');

    await press(page, 'Grant days');
    await fill(dialog, { 'Valid from': '2091-04-01', 'Valid to': '2091-12-31', 'Permit name': '2091', Days: '3' });
    await expectText(dialog, 'Annual available on Apr 1, 2091: 0 days → 3 days');
    await press(dialog, 'Save');
    await expectText(card(page, 'Not begun yet'), '2091 Apr 1 – Dec 31, 2091 3 days to come');
    await expectText(available, /^17 days 3 hours$/);

    await press(page, 'Dates: 2091');
    await fill(dialog, { 'Valid from': '2021-01-01' });
    await expectText(dialog, 'Annual available today: 17 days 3 hours → 20 days 3 hours');
    const theirs = { days: 3, validFrom: '2091-04-01', validTo: '2092-03-31' };
    await rig.service.expect(200, 'PUT', '/v1/employees/Part/permits/2091', theirs);
    await press(dialog, 'Save');
    await expectText(dialog.getByRole('alert'), /nothing was saved.* Apr 1, 2091 – Mar 31, 2092/);
    await press(dialog, 'Save');
    await expectText(available, /^20 days 3 hours$/);

    await expectText(page.locator('.so-far'), /Of which ended 6 days Leave that has ended .* Year-end$/);
    await press(page, 'Show every entry');
    await expectText(card(page, 'Ledger'), /Conversion All that is left [^+]*\+13 days/);
    await press(page, 'Change the schedule');
    await fill(dialog, Object.fromEntries(['Mon', 'Tue', 'Wed', 'Thu', 'Fri'].map((day) => [day, '09:00-11:00'])));
    await press(dialog, 'Save');
    await expectText(
      dialog.getByRole('alert'),
      /today: 20 days 3 hours → .* \(in days of 2 hours, no longer 4 hours\)/,
    );
  });

  test('Grant days grants once after a lost answer, and never overwrites a permit', async () => {
    const employeeId = await rig.service.employee();
    const page = await pageOf(employeeId, '2027-05-01');
    const dialog = page.getByRole('dialog');
    await page.route('**/permits/Bonus', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await press(page, 'Grant days');
    await fill(dialog, { 'Permit name': '2027', Days: '2' });
    await press(dialog, 'Save');
    await expectText(dialog, 'already exists');
    await fill(dialog, { 'Permit name': 'Bonus' });
    await press(dialog, 'Save');
    await expectText(dialog.getByRole('alert'), /^(?!.*already exists)./);
    await fill(dialog, { 'Permit name': 'Bonus again' });
    await press(dialog, 'Save');
    await expectText(page.locator('.toast'), '2 days were already granted as “Bonus”');
    expect(await rig.service.balance(employeeId)).toMatchObject({ granted: 17 });
  });

  test('an overdraft leads to the grant that explains it, in Korean on a phone', async () => {
    await put('Absent', { hiredOn: '2020-01-01', accrual: 'kr-hire-date', accrualFrom: '2027-01-01' });
    await book('Absent', '2027-03-08', '2027-03-19');
    await book('Absent', '2026-03-01', '2026-10-31', { leaveType: 'Unpaid' });
    await eventually(async () => expect(await rig.service.list('/v1/overdrafts')).toHaveLength(1));
    const page = await rig.open('#/overdrafts', { locale: 'ko-KR', viewport: PHONE });
    await page.getByRole('link', { name: '2027년 3월 15일' }).click();
    await page.locator('.balance').getByText('산정 근거').click();
    await expectText(card(page, '잔여 휴가'), /초과 사용: 4일 19분.*소정근로일 245일 중 제외 164일, 결근 0일/);
    expect(await flawsOf(page)).toEqual([]);
  });

  test('an employee prints a statement in Korean on a phone, and HR downloads the register', async () => {
    await put('Paid', { name: 'Sample', team: 'Finance' });
    await put('Paid/permits/2025', { days: 16, year: 2025 });
    await book('Paid', '2025-03-10', '2025-03-12');
    const yearEnd = { endedFrom: '2025-12-31', endedTo: '2025-12-31', action: 'payout', employeeIds: ['Paid'] };
    await rig.service.expect(200, 'POST', '/v1/year-end', yearEnd);

    const key = await rig.service.key('employee', 'Paid');
    const own = await rig.open('#/me?on=2025-12-31', { key, locale: 'ko-KR', viewport: PHONE });
    await expectText(card(own, '잔여 휴가'), '+ 부여 16일 − 사용 3일 − 수당 지급 13일 = 기말 잔여 0일');
    await press(own, '명세서 보기');
    await fill(card(own, '휴가 명세서'), { 시작일: '2025-01-01', 종료일: '2025-06-30' });
    await expectText(
      own.getByRole('article'),
      /부여 .* 16일 128시간 .* 사용 .* 3일 24시간 .* = 기말 잔여 .* 13일 104시간/,
    );
    expect(await flawsOf(own)).toEqual([]);
    await own.emulateMedia({ media: 'print' });
    await expectText(own.locator('main'), /^휴가 명세서 · Sample 사번 Paid .* 남습니다\.$/);

    const page = await rig.open('#/register?from=2025-01-01&to=2025-12-31&team=Finance');
    await expectText(page.locator('tbody'), /^Sample Paid · Finance 0 16 days 0 0 3 days 13 days 0 0 0 0 0\s*$/);
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download as CSV')]);
    expect(readFileSync(await download.path(), 'utf8')).toMatch(/2025-12,nextGrant.*\r\nPaid,Sample,Finance,,,0,16,/);
  });

  test('in February the register opens on the year before, unless that has no permit', async () => {
    const page = await rig.open('#/register', { viewport: PHONE });
    await page.clock.setFixedTime('2016-02-10T03:00:00Z');
    async function firstDayShown() {
      await page.reload();
      return page.getByLabel('From', { exact: true }).inputValue();
    }
    expect(await firstDayShown()).toBe('2016-01-01');
    await put('Early/permits/2015', { days: 15, year: 2015 });
    expect(await firstDayShown()).toBe('2015-01-01');
    await expectText(page.locator('tbody tr', { hasText: 'Early' }), /^Early 15 days 15 days 15 days$/);
  });

  test('HR takes the new size of a grant under the old rules', async () => {
    const files = {
      employees: 'employeeId,hiredOn,accrual,accrualFrom\nVeteran,2020-01-01,kr-hire-date,2026-01-01\n',
      permits: 'employeeId,permit,year,days,kept\nVeteran,accrued-2026-01-01,2026,12,true\n',
    };
    for (const [table, file] of Object.entries(files))
      await rig.service
        .call('POST', `/v1/imports/${table}`, file, { headers: { 'content-type': 'text/csv' } })
        .expect(200);
    const page = await rig.open('#/kept-grants');
    await expectText(page.locator('tbody'), 'Veteran 12 days 17 days');
    await page.getByLabel('Select all shown').check();
    await press(page, 'Take the new size');
    await press(page.getByRole('dialog'), 'Take the new size');
    await expectText(page.locator('main'), 'The new rules give no grant another size.');
    expect(await rig.service.balance('Veteran', '2026-06-01')).toMatchObject({ granted: 17 });
  });
});
