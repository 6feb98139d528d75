import { readFileSync } from 'node:fs';
import { describeWith } from '../support/machine.js';
import { card, expectText, fill, flawsOf, PHONE, press, useConsole } from './browser.js';
import { addSampleCompany } from './sample-company.js';

async function downloaded(page, button: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return { name: file.suggestedFilename(), content: readFileSync(await file.path()) };
}

describeWith(['chromium'], 'payroll and the edit log', () => {
  const rig = useConsole();
  let plans;
  beforeAll(async () => (plans = await addSampleCompany(rig.service)));

  test('a run is previewed and made, and the next takes a cancelled day back', async () => {
    const page = await rig.open('#/payroll');
    await fill(page, { 'First day for payroll': '2027-05-01', Through: '2027-05-10' });
    await press(page, 'Preview');
    await expectText(page.getByRole('dialog'), /Annual 5 5 days 40.*Sample A E1001 May 4, 2027 Annual 1 day 8/);
    expect(await rig.service.list('/v1/payroll-runs')).toEqual([]);
    await press(page, 'Make the run');
    await expectText(page.locator('h1'), 'Payroll run through May 10, 2027');
    await page.getByRole('link', { name: 'All runs' }).click();
    await expectText(card(page, 'Payroll runs'), /May 10, 2027 .* admin key/);

    await rig.service.expect(200, 'POST', `/v1/leave-plans/${plans[0].id}/cancel`, { dates: ['2027-05-04'] });
    const phone = await rig.open('#/payroll', { locale: 'ko-KR', viewport: PHONE });
    await fill(phone, { 마감일: '2027-05-09' });
    await press(phone, '미리 보기');
    await expectText(phone.getByRole('alert'), '마감일이 2027년 5월 10일입니다');
    await fill(phone, { 마감일: '2027-05-31' });
    await press(phone, '미리 보기');
    await expectText(phone.getByRole('dialog'), '회수 1건이 있습니다');
    expect(await flawsOf(phone)).toEqual([]);
    await press(phone, '마감분 만들기');
    await phone.getByLabel('회수 내역만').check();
    await expectText(card(phone, '내역').locator('tbody'), /^Sample A E1001 2027년 5월 4일 회수 연차 -1일 -8$/);
    expect(await flawsOf(phone)).toEqual([]);
    const { name, content } = await downloaded(phone, 'CSV로 내려받기');
    expect(name).toBe('payroll-2027-05-31.csv');
    expect(content.toString()).toMatch(/사번,이름,부서.*\r\nE1001,Sample A,Platform,Annual,2027-05-04,-1,-8\r\n/);
  });

  test("the log says fields and values in the reader's language, and is filtered and downloaded", async () => {
    const { service } = rig;
    const { key } = await service.expect(201, 'POST', '/v1/api-keys', { name: 'Seoul HR', role: 'hr' });
    const change = { hiredOn: '2022-11-02', workWeek: { mon: ['09:00-13:00'] }, workWeekSince: '2027-07-01' };
    await service.expect(200, 'PUT', '/v1/employees/E1002', change, { key });
    await service.expect(200, 'PUT', '/v1/leave-types/Sick', { confidential: false }, { key });
    await service.expect(200, 'DELETE', '/v1/holidays/KR/2027-10-11');

    const page = await rig.open('#/edits', { key });
    await expectText(
      page.locator('tbody'),
      /Holiday KR Oct 11, 2027 Removed.* Seoul HR Leave type Sick Confidential Yes → No/,
    );
    await fill(page, { Employee: 'E1002' });
    await page.getByLabel('Record').selectOption('employee');
    await expectText(
      page.locator('tbody tr').first(),
      /Hired on Mar 2, 2022 → Nov 2, 2022 .*From Jul 1, 2027: Mon 09:00-13:00/,
    );
    expect((await downloaded(page, 'Download for Excel')).name).toBe('edits.xlsx');

    const phone = await rig.open('#/edits?employeeId=E1002', { locale: 'ko-KR', viewport: PHONE });
    await expectText(
      phone.locator('tbody'),
      /입사일 2022년 3월 2일 → 2022년 11월 2일 .*관리자 키 휴가 부여 연차 · 2027 추가/,
    );
    expect(await flawsOf(phone)).toEqual([]);
  });
});
