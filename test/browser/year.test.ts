import { chromium } from 'playwright-core';
import { imported, lines } from '../files/support.js';
import { describeWith, found } from '../support/machine.js';
import { useService } from '../support/service.js';
import { card, ConsoleRig, expectText, fill, flawsOf, PHONE, press } from './browser.js';

const pagesIn = async (page) => (await page.pdf()).toString('latin1').match(/\/Type \/Page\b/g).length;

describeWith(['chromium'], "HR's year", () => {
  // In this process, because its clock must move.
  const service = useService();
  const rig = Object.assign(new ConsoleRig(), { service });
  const longest = { name: '가'.repeat(128), team: '나'.repeat(128) };

  beforeAll(async () => {
    rig.browser = await chromium.launch({ executablePath: found.chromium });
    for (const [employeeId, fields, days] of [
      ['E1', { name: '샘플 A', team: '개발' }, 3],
      ['E2', { name: '샘플 B', team: '개발' }, 0],
      ['E3', longest, 36.5],
    ] as const) {
      await service.expect(201, 'PUT', `/v1/employees/${employeeId}`, fields);
      await service.permit(employeeId, '2027', { days, year: 2027 }).expect(201);
    }
  });
  afterEach(() => rig.closePages());
  afterAll(() => rig.stop());

  async function openOn(date, fragment, options = {}) {
    service.now = new Date(`${date}T03:00:00Z`);
    const page = await rig.open('#/none', { locale: 'ko-KR', ...options });
    await page.clock.setFixedTime(service.now);
    await page.goto(`${service.url}/${fragment}`);
    return { page, dialog: page.getByRole('dialog') };
  }

  test('HR adds a limited type, never over another, and an employee sees what is left', async () => {
    const { page, dialog } = await openOn('2027-03-02', '#/leave-types');
    await press(page, '휴가 종류 추가');
    await dialog.getByLabel('이름', { exact: true }).fill('병가');
    await dialog.getByLabel('연 한도').fill('3');
    await press(dialog, '저장');
    await expectText(dialog, '저장하지 않았습니다');
    await dialog.getByLabel('이름', { exact: true }).fill('리프레시');
    await press(dialog, '저장');
    await expectText(page.locator('main'), '리프레시 근무일 연 3일 출근으로 봄');

    await service.approved('E1', '2027-03-08', '2027-03-08', { leaveType: '리프레시' });
    const own = await openOn('2027-03-02', '#/me', { key: await service.key('employee', 'E1') });
    await expectText(card(own.page, '한도가 있는 휴가'), '리프레시 연 3일 2일 2027년 12월 31일까지');
  });

  test('a company day says who is left out, before and after, and reaches payroll', async () => {
    await service.expect(201, 'PUT', '/v1/employees/Gone', { team: '개발', lastWorkingDay: '2027-04-30' });
    const { page, dialog } = await openOn('2027-05-03', '#/company-day', { locale: 'en-US', viewport: PHONE });
    await page.getByLabel('Leave type').selectOption('Absent');
    await expectText(page.locator('main'), 'not checked against this type’s rules: Only HR enters');
    expect(await page.getByLabel('Leave type').innerText()).not.toContain('Paternity');
    await page.getByLabel('Leave type').selectOption('Annual');
    await page.getByLabel('Date').fill('2027-05-04');
    await page.getByLabel('Team').selectOption('개발');
    await press(page, 'Preview');
    const others = /Not possible: 1 샘플 B \(E2\): Not enough.* Passed over: 1 Gone: Their last working day is Apr 30/;
    await expectText(dialog, others);
    await expectText(dialog, 'Ready: 1 샘플 A');
    expect(await flawsOf(page)).toEqual([]);
    expect(await service.balance('E1')).toMatchObject({ used: 0 });
    await press(dialog, 'Book the leave');
    await expectText(dialog, 'Done for 1.');
    await expectText(dialog, others);
    await page.goto(`${service.url}/#/payroll`);
    await expectText(page.locator('tbody'), /^샘플 A.* Annual 1 day 8$/);
  });

  test('Needs attention leads to the first notices, and an employee is reminded until their days are planned', async () => {
    const { page, dialog } = await openOn('2027-07-02', '#/attention');
    await expectText(page.locator('main'), '1차 촉구: 2027년 7월 10일까지 2명');
    await page.locator('main').getByRole('link', { name: '연차 사용 촉진' }).click();
    await page.getByLabel('회사 이름').fill('다'.repeat(128));
    await press(page, '1차 촉구 미리 보기');
    await expectText(dialog, '다 명의로 발급됩니다');
    await press(dialog, '통지 발급');
    await expectText(card(page, '발급된 통지'), /7월 2일 발급분 모두 인쇄.*샘플 A.* 2일 발송 안 됨 확인 전/);

    const own = await openOn('2027-07-03', '#/me', { key: await service.key('employee', 'E1'), viewport: PHONE });
    await own.page.getByRole('link', { name: '연차 사용 촉진 통지가 있습니다' }).click();
    await expectText(own.page.locator('article'), /미사용 일수 2일 \(16시간\).*2027년 7월 12일까지/);
    await press(own.page, '이 통지를 받았음을 확인합니다');
    await expectText(own.page.locator('main'), '수령을 확인했습니다');
    const dates = card(own.page, '사용 시기 정하기');
    for (const [left, date] of [
      ['2일', '2027-08-02'],
      ['1일', '2027-09-06'],
    ]) {
      await own.page.goto(`${service.url}/#/me`);
      await expectText(own.page.locator('.note.warn'), new RegExp(`연차 중 ${left}의.* 2027년 7월 12일까지 정해`));
      await own.page.getByRole('link', { name: '사용 시기 정하기' }).click();
      await press(dates, '날짜 골라 신청');
      await fill(own.dialog, { 시작일: date });
      await press(own.dialog, '연차 신청');
      await own.dialog.waitFor({ state: 'detached' });
    }
    await expectText(dates, /더 정할 날짜가 없습니다.*8월 2일.*9월 6일/);
    expect(await flawsOf(own.page)).toEqual([]);
    for (const { id } of await service.list('/v1/leave-plans?employeeId=E1&status=Planned'))
      await service.expect(200, 'POST', `/v1/leave-plans/${id}/reject`, { reason: 'Busy' });
  });

  test('HR records and corrects the date on a signed receipt, and the deadline follows it', async () => {
    const [{ id }] = await service.list('/v1/leave-notices?employeeId=E3');
    const { page, dialog } = await openOn('2027-07-12', `#/notice?id=${id}`, { locale: 'en-US' });
    await press(page, 'Record a signed receipt');
    await fill(dialog, { 'Date on the receipt': '2027-07-13' });
    await expectText(dialog, 'had to be received by Jul 10, 2027');
    await press(dialog, 'Record the receipt');
    await expectText(dialog.getByRole('alert'), 'Jul 12, 2027 at the latest');
    await fill(dialog, { 'Date on the receipt': '2027-07-11' });
    await press(dialog, 'Record the receipt');
    await dialog.waitFor({ state: 'detached' });
    await page.goto(`${service.url}/#/notices?on=2027-08-02`);
    await expectText(card(page, 'Who is due').getByRole('row', { name: 'E3' }), 'cannot be written off');

    await page.goBack();
    await press(page, 'Correct the date of receipt');
    await fill(dialog, { 'Date on the receipt': '2027-07-05' });
    await press(dialog, 'Save the date');
    await expectText(page.locator('main'), 'corrected Jul 11, 2027 to Jul 5, 2027');
    await expectText(page.locator('main'), 'Signed for on Jul 5, 2027. Dates can be chosen until Jul 15, 2027.');
  });

  test('second notices take chosen dates, which outlast a reload, and even the longest prints on one page', async () => {
    const { page, dialog } = await openOn('2027-10-29', '#/notices');
    await page.getByLabel('회사 이름').fill('다'.repeat(128));
    await press(page.getByRole('row', { name: '샘플 A' }), '날짜 지정');
    await fill(dialog, { '지정일 1': '2027-11-15' });
    await page.reload();
    await expectText(card(page, '통지 대상'), '11월 15일 (월)');
    // A choice counts though the list does not show its row.
    await page.route(/leave-notices\/due\?limit=50$/, (route) => route.fulfill({ json: { items: [], next: null } }));
    await page.reload();
    await expectText(card(page, '통지 대상'), '통지할 직원이 없습니다');
    await press(page, '2차 지정 통보 미리 보기');
    await expectText(dialog, '샘플 A (E1) 2일: 11월 15일 (월). 나머지 자동 지정: 12월 31일 (금)');
    await press(dialog, '통지 발급');
    await page.getByRole('link', { name: '10월 29일 발급분 모두 인쇄' }).click();
    await expectText(page.locator('article'), /2027-11-15\(월\).*오전 반차/);
    expect(await pagesIn(page)).toBe(2);
  });

  test('year-end writes off only the dates that were set, and pays out whoever stays ticked', async () => {
    for (const employeeId of ['E4', 'E5'])
      await service.permit(employeeId, '2027', { days: 4, year: 2027 }).expect(201);
    const [{ id }] = await service.list('/v1/leave-plans?employeeId=E1&from=2027-11-15');
    await service.expect(200, 'POST', `/v1/leave-plans/${id}/cancel`, {});
    const { page, dialog } = await openOn('2028-01-03', '#/year-end');
    await expectText(card(page, '소멸 대상'), /샘플 A.* 2일 촉진 완료 소멸 처리 가능 2일.* E4.* 4일 촉진 미완료/);
    await page.getByLabel('처리 방법').selectOption('소멸 처리');
    await press(page, '미리 보기');
    await expectText(dialog, /처리할 수 없음 2명.* 대상 1명 합계 2일. 샘플 A \(E1\) 2일 2027에서 2일/);
    await press(dialog, '소멸 처리');
    await expectText(dialog, '1명을 처리했습니다. 합계 2일.');
    await press(dialog, '닫기');
    await page.getByLabel('처리 방법').selectOption('수당 정산');
    await press(page, '미리 보기');
    await dialog.getByLabel('E5').uncheck();
    await press(dialog, '수당 정산');
    await expectText(dialog, 'E5: 선택에서 뺐습니다');
    const download = page.waitForEvent('download');
    await press(dialog, '오늘 처리분 급여용 파일 내려받기');
    expect((await download).suggestedFilename()).toBe('payouts-2028-01-03-2028-01-03.xlsx');
    await expectText(page.locator('tbody'), /^E5 .* 4일 촉진 미완료$/);
  });

  test('year-end carries what it previewed and no more, takes days back, and HR corrects the rest', async () => {
    const grant = (employeeId, days) =>
      service.permit(employeeId, '2030', { days, year: 2030, leaveType: 'Compensatory' });
    for (const employeeId of ['Saver', 'Changing', 'Leaver']) await grant(employeeId, 4).expect(201);
    await service.expect(200, 'PUT', '/v1/employees/Leaver', { lastWorkingDay: '2030-04-30' });
    await service.submit('Saver', '2030-12-30', '2030-12-30', { leaveType: 'Compensatory' }).expect(201);
    const english = { locale: 'en-US', viewport: PHONE };
    const { page, dialog } = await openOn('2031-01-06', '#/year-end?leaveType=Compensatory', english);
    await expectText(
      page.locator('tbody'),
      /Last working day Apr 30, 2030.* Granted 4 days · Closing 4 days 3 days 1 day waiting/,
    );
    expect(await flawsOf(page)).toEqual([]);
    await press(page, 'Preview');
    await expectText(dialog, /Leaver: Nothing is carried.* Saver 3 days 3 days from 2030, valid Jan 1 – Dec 31, 2031/);
    expect(await flawsOf(page)).toEqual([]);
    await grant('Changing', 5).expect(200);
    await press(dialog, 'Carry over');
    await expectText(dialog, /Done for 1. In all: 3 days.* Changing: Their leave has changed since the preview/);
    await press(dialog, 'Close');
    await fill(page, { 'At most, in days': '2' });
    await press(page, 'Preview');
    await expectText(dialog, 'Carried: 2 days. Taken back: 1 day.');
    await press(dialog, 'Carry over');
    await expectText(dialog, /Done for 2.* Leaver: Nothing is carried/);

    await page.goto(`${service.url}/#/employee?id=Saver`);
    await press(page, /^Dates: Carried over/);
    await fill(dialog, { 'Valid to': '2031-06-30' });
    await press(dialog, 'Save');
    for (const [kind, days, left] of [
      ['Paid out', '2', '0 days available'],
      ['Undo a payout', undefined, '2 days available'],
    ]) {
      await press(page, /^Adjust: Carried over/);
      await dialog.getByLabel('Kind').selectOption(kind);
      await fill(dialog, { ...(days && { Days: days }), Reason: 'Agreed' });
      await press(dialog, 'Save');
      await expectText(page.locator('.permit'), `Jan 1 – Jun 30, 2031 ${left}`);
    }
    expect(await flawsOf(page)).toEqual([]);
  });

  test("an imported leaver's settlement adds up on one page, and is recorded", async () => {
    service.now = new Date('2026-12-16');
    const employment = { hiredOn: '2020-04-11', lastWorkingDay: '2026-12-15', accrualFrom: '2026-03-01' };
    await service.expect(201, 'PUT', '/v1/employees/E6', { ...employment, accrual: 'kr-fiscal-year' });
    await imported(service, 'permits', lines('employeeId,year,days,used', 'E6,2026,16,15'));
    await service.permit('E6', 'Ended', { days: 2, year: 2025, leaveType: 'Compensatory' }).expect(201);
    const { page, dialog } = await openOn('2026-12-16', '#/settlement?employee=E6');
    const sheet = page.locator('article');
    await expectText(
      sheet,
      /발생 \+ 100일 7시간 7분 .*시작 전 발생분 − 100일 7시간 7분 .*부여 \+ 16일 사용 − 15일 .*차이 \+ 6일 53분 정산 일수 7일 53분/,
    );
    await expectText(sheet, '그 밖에 정산할 휴가 보상휴가 2일');
    expect(await pagesIn(page)).toBe(1);
    await press(page, '정산 확정');
    await press(dialog, '정산 확정');
    await expectText(sheet, /반영됨\) \+ 6일 53분 수당 지급 − 7일 53분 정산 일수 0일/);
    expect(await page.getByRole('button', { name: '정산 확정' }).count()).toBe(0);
    await page.getByLabel('정산 기준일').fill('2026-12-01');
    await expectText(page.locator('.note'), '마지막 근무일(2026년 12월 15일) 기준으로만');
  });

  test("year-end and the register start from the company's leave year, and explain a day of another length", async () => {
    service.now = new Date('2033-01-10');
    for (const { employeeId, lastWorkingDay } of await service.list('/v1/employees'))
      if (!lastWorkingDay) await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { leaveYearStart: '04-01' });
    await service.permit('E4', 'Shortened', { days: 2.3, validFrom: '2032-04-01', validTo: '2033-03-31' }).expect(201);
    const workWeek = Object.fromEntries(['mon', 'tue', 'wed', 'thu', 'fri'].map((day) => [day, ['09:00-13:00']]));
    await service.expect(200, 'PUT', '/v1/employees/E4', { workWeek, workWeekSince: '2033-03-01' });
    const { page, dialog } = await openOn('2033-01-10', '#/year-end', { locale: 'en-US' });
    expect(await page.getByLabel('Ending until').inputValue()).toBe('2033-03-31');
    await expectText(page.locator('tbody'), /^E4 .* Today, their day has 8 hours. 2 days 2 hours 24 min/);
    await press(page, 'Preview');
    await expectText(dialog, 'E4 4 days 2 hours 24 min Counted at 4 hours a day. Today, their day has 8 hours.');
    await page.goto(`${service.url}/#/register`);
    await expectText(page.getByRole('row', { name: 'E4' }), '4 days 2 hours 24 min');
    expect(await page.getByLabel('From').inputValue()).toBe('2032-04-01');
  });
});
