import { describeWith } from '../support/machine.js';
import { card, expectText, fill, flawsOf, PHONE, press, useConsole } from './browser.js';

describeWith(['chromium'], "the company's rules", () => {
  const rig = useConsole();
  let employeeId;
  const typeNamed = async (name) => (await rig.service.list('/v1/leave-types')).find((type) => type.name === name);
  const choices = (page, label) => page.getByLabel(label, { exact: true }).locator('option').allInnerTexts();

  beforeAll(async () => {
    const { service } = rig;
    employeeId = await service.employee();
    await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { team: 'Finance' });
    for (const name of ['Summer', 'Old'])
      await service.expect(201, 'PUT', `/v1/leave-types/${name}`, { needsBalance: false });
    await service.expect(201, 'PUT', '/v1/leave-types/Abroad', { needsBalance: false, rules: { regions: ['DE'] } });
  });

  test("HR sets a type's and a team's rules, retires one type and deletes another", async () => {
    const page = await rig.open('#/leave-types');
    const dialog = page.getByRole('dialog');
    await press(page, 'Rules: Summer');
    await dialog.getByLabel('Taken in').selectOption('Whole days only');
    await dialog.getByLabel('When to ask').selectOption('back');
    await fill(dialog, { 'At most, in days': '3000' });
    await dialog.getByLabel('Season from').selectOption('July 1');
    await dialog.getByLabel('Season until').selectOption('August 31');
    await dialog.getByLabel('Regions').fill('Atlantis');
    await press(dialog, 'Save');
    await expectText(dialog, '“Regions” cannot be “Atlantis”. It must be a country or state code, such as KR');
    expect(await flawsOf(page)).toEqual([]);
    await dialog.getByLabel('Regions').fill('kr, DE');
    await press(dialog, 'Save');
    await expectText(page.locator('main'), 'Only from July 1 to August 31 · Only in KR, DE');
    expect((await typeNamed('Summer')).rules).toMatchObject({ unit: 'day', noticeDays: -3000 });

    await press(page, 'Add a team’s rules');
    await dialog.getByLabel('Team').selectOption('Finance');
    await dialog.getByLabel('Most people away').fill('2');
    await press(dialog, 'Add a blackout');
    await fill(dialog, { From: '2027-12-20', To: '2049-12-31' });
    await dialog.getByLabel('Name').fill('Closing');
    expect(await flawsOf(page)).toEqual([]);
    await press(dialog, 'Save');
    await expectText(
      card(page, 'Teams’ rules'),
      /Finance At most 2 .* No leave: Dec 20, 2027 – Dec 31, 2049 \(Closing\)/,
    );

    await press(page, 'Remove: Old');
    await press(dialog, 'Retire');
    await page.getByRole('button', { name: 'Bring back: Old' }).waitFor();
    await press(page, 'Remove: Unpaid');
    await dialog.getByLabel('Delete it for good instead').check();
    await press(dialog, 'Delete');
    await expectText(page.getByRole('status'), 'Deleted.');
    expect(await typeNamed('Unpaid')).toBeUndefined();

    await page.getByRole('link', { name: 'Edit log' }).click();
    await expectText(page.locator('main'), /Retired No → Yes.*Team Finance.*\(Closing\).*Rules None → Whole days only/);
  });

  test('an employee is offered only what they may take, and reads the rules first, in Korean on a phone', async () => {
    const key = await rig.service.key('employee', employeeId);
    const page = await rig.open('#/me', { key, locale: 'ko-KR', viewport: PHONE });
    await expectText(card(page, '사용 규정'), /Summer 하루 단위.*하루 2명까지/);
    await page.goto(`${rig.service.url}/#/request`);
    await expectText(page.getByRole('note'), /하루 2명까지 휴가 휴가 제한: 2027년 12월 20일/);

    await page.getByLabel('사용 단위').selectOption('am');
    await page.getByLabel('휴가 종류').selectOption('Summer');
    expect((await choices(page, '휴가 종류')).join()).not.toMatch(/결근|보상휴가|Old|Abroad/);
    expect(await choices(page, '사용 단위')).toEqual(['종일']);
    await expectText(page.getByRole('note'), /7월 1일 ~ 8월 31일에만 사용 KR, DE 지역만$/);
    await fill(page, { 시작일: '2027-02-15' });
    await expectText(
      card(page, '계산 결과'),
      '7월 1일부터 8월 31일까지만 쓸 수 있는데, 2027년 2월 15일이 들어 있습니다.',
    );
    expect(await page.getByLabel('예외 처리').count()).toBe(0);
    expect(await flawsOf(page)).toEqual([]);
  });

  test("HR passes a rule, and the plan's page says so", async () => {
    const page = await rig.open(`#/request?id=${employeeId}`);
    await fill(page, { 'First day': '2027-12-20' });
    await expectText(card(page, 'What it counts as'), 'The team Finance takes no leave from Dec 20, 2027');
    await page.getByLabel('Pass the company’s rules').check();
    await expectText(card(page, 'What it counts as'), '1 day');
    await press(page, 'Submit');
    await expectText(card(page, 'Timeline'), 'override of company rules by admin key');
  });
});
