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
    await fill(dialog, { 'Days after, at most': '3000' });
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

    await press(page, 'Retire or delete: Old');
    await press(dialog, 'Retire');
    await page.getByRole('button', { name: 'Bring back: Old' }).waitFor();
    await press(page, 'Retire or delete: Unpaid');
    await dialog.getByLabel('Delete it for good instead').check();
    await press(dialog, 'Delete');
    await expectText(page.getByRole('status'), 'Deleted.');
    expect(await typeNamed('Unpaid')).toBeUndefined();

    await page.getByRole('link', { name: 'Edit log' }).click();
    await expectText(page.locator('main'), /Retired No → Yes.*Team Finance.*\(Closing\).*Rules None → Whole days only/);
  });

  test('no form replaces what someone else has done meanwhile, and a blank name is told as blank', async () => {
    const put = (path, body) => rig.service.expect(200, 'PUT', path, body);
    await put(`/v1/employees/${await rig.service.employee()}`, { team: 'Legal' });
    const page = await rig.open('#/leave-types');
    const dialog = page.getByRole('dialog');
    const expectRefusal = async (text) => {
      await press(dialog, 'Save');
      await expectText(dialog.getByRole('alert'), text);
    };
    await press(page, 'Add leave type');
    await fill(dialog, { Name: '  ' });
    await expectRefusal('“Name” is required.');
    await fill(dialog, { Name: '연차' });
    await expectRefusal('“연차” already exists, so nothing was saved.');
    await press(dialog, 'Close');

    await press(page, 'Edit: Abroad');
    await put('/v1/leave-types/Abroad', { limits: [{ days: 3, per: 'year' }] });
    await expectRefusal(/has changed this meanwhile.*3 days a year/);
    expect((await typeNamed('Abroad')).limits).toHaveLength(1);
    await press(dialog, 'Save');
    await press(page, 'Rules: Abroad');
    expect((await typeNamed('Abroad')).limits).toEqual([]);
    await put('/v1/leave-types/Abroad', { rules: { regions: ['DE', 'FR'] } });
    await expectRefusal('Only in DE, FR');
    await press(dialog, 'Close');

    await press(page, 'Add a team’s rules');
    await dialog.getByLabel('Team').selectOption('Legal');
    await rig.service.expect(201, 'PUT', '/v1/teams/Legal', { maxAway: 4 });
    await expectRefusal('At most 4 of the team');
    await press(dialog, 'Close');
    await press(page, 'Edit: Legal');
    await put('/v1/teams/Legal', { maxAway: 5 });
    await expectRefusal('At most 5 of the team');
    expect(await rig.service.get('/v1/teams/Legal')).toMatchObject({ maxAway: 5 });
  });

  test('names stand in place of keys and English codes, in Korean', async () => {
    const { service } = rig;
    const file = `employeeId,year,days\n${employeeId},2031,15`;
    await service.expect(200, 'POST', '/v1/imports/permits', Buffer.from(file));
    const accrual = { hiredOn: '2020-03-02', accrual: 'kr-fiscal-year', accrualFrom: '2026-01-01' };
    await service.expect(201, 'PUT', '/v1/employees/ACCRUES', accrual);
    const adjustment = { kind: 'correction', days: 1, reason: 'Agreed' };
    await service.expect(201, 'POST', '/v1/employees/ACCRUES/permits/accrued-2026-01-01/adjustments', adjustment, {
      headers: { 'Idempotency-Key': 'once' },
    });
    const webhook = await service.expect(201, 'POST', '/v1/webhooks', {
      url: `${service.url}/unused`,
      types: ['trip-plan.*'],
    });
    await service.expect(204, 'DELETE', `/v1/webhooks/${webhook.id}`);

    const page = await rig.open('#/edits', { locale: 'ko-KR' });
    const main = page.locator('main');
    await expectText(
      main,
      /웹훅 http:.*휴가 부여 연차 · 2026년 1월 1일 발생 연차.*휴가 부여 연차 · 2031년 1월 1일 ~ 12월 31일/,
    );
    expect(await main.innerText()).not.toMatch(new RegExp(`accrued-|Annual-2031|${webhook.id}`));
    await page.goto(`${service.url}/#/leave-types`);
    await expectText(main, '가족돌봄휴가');
    expect(await main.innerText()).not.toContain('FamilyCare');
    await page.goto(`${service.url}/#/employee?id=E404`);
    await expectText(main, '사번이 “E404”인 직원이 없거나');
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
    await press(page, 'Request the leave');
    await expectText(card(page, 'Timeline'), 'override of company rules by admin key');
  });
});
