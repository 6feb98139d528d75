import { eventually } from '../support/eventually.js';
import { describeWith } from '../support/machine.js';
import { expectText, flawsOf, PHONE, press, useConsole } from './browser.js';

describeWith(['chromium'], 'keys and calendar feeds', () => {
  const rig = useConsole();
  beforeAll(() => rig.service.expect(201, 'PUT', '/v1/employees/E1', { name: 'Kim Hana', team: 'Sales' }));

  test('a key is made, shown once, and revoked, and a lost answer leaves no second one', async () => {
    const page = await rig.open('#/keys', { viewport: PHONE });
    const dialog = page.getByRole('dialog');
    await press(page, 'Make a key');
    await dialog.getByLabel('Name').fill('<b>phone</b>');
    await dialog.getByLabel('Role').selectOption('employee');
    await dialog.getByLabel('Employee', { exact: true }).fill('E1');
    await page.route('**/v1/api-keys', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await press(dialog, 'Make a key');
    await expectText(dialog, 'did not answer');
    await press(dialog, 'Make a key');
    await expectText(dialog, 'A key named <b>phone</b> exists already.');
    expect(await dialog.getByLabel('by the attempt that got no answer').isChecked()).toBe(true);
    await press(dialog, 'Make a key');
    const key = await page.locator('.secret').innerText();
    expect(await rig.service.get('/v1/me', { key })).toMatchObject({ employeeId: 'E1' });
    expect(await flawsOf(page)).toEqual([]);

    expect(await rig.service.list('/v1/api-keys')).toHaveLength(1);

    await press(dialog, 'Close');
    await expectText(page.locator('tbody'), '<b>phone</b> · Employee Kim Hana E1');
    await press(page, 'Revoke <b>phone</b>');
    await press(dialog, 'Revoke');
    await expectText(page.locator('main'), 'No keys yet');
    await eventually(() => rig.service.expect(401, 'GET', '/v1/me', undefined, { key }));
  });

  test("a team's calendar feed is made and ended, in Korean", async () => {
    const page = await rig.open('#/calendar-feeds', { viewport: PHONE, locale: 'ko-KR' });
    const dialog = page.getByRole('dialog');
    await press(page, '구독 주소 만들기');
    await dialog.getByLabel('대상').selectOption('Sales');
    await press(dialog, '구독 주소 만들기');
    const url = await page.locator('.secret').innerText();
    expect((await fetch(url)).status).toBe(200);

    await press(dialog, '닫기');
    await press(page, 'Sales 구독 해지');
    await press(dialog, '해지');
    await expectText(page.locator('main'), '만든 구독 주소가 없습니다');
    expect((await fetch(url)).status).toBe(404);
  });

  test('an employee makes and ends their own calendar feed', async () => {
    const page = await rig.open('#/calendar-feeds', { viewport: PHONE, key: await rig.service.key('employee', 'E1') });
    const dialog = page.getByRole('dialog');
    await press(page, 'Make a calendar feed');
    await press(dialog, 'Make a calendar feed');
    const url = await page.locator('.secret').innerText();
    expect((await fetch(url)).status).toBe(200);

    await press(dialog, 'Close');
    await press(page, 'Make a calendar feed');
    await press(dialog, 'Make a calendar feed');
    await expectText(dialog, 'You have a calendar feed already.');
    expect(await dialog.getByLabel('End the feed made on').isChecked()).toBe(false);
    await press(dialog, 'Close');
    await press(page, 'End this calendar feed');
    await press(dialog, 'End');
    await expectText(page.locator('main'), 'No calendar feeds yet');
    expect((await fetch(url)).status).toBe(404);
  });

  test('a reload during a database outage keeps the key, and goes on by itself', async () => {
    const page = await rig.open('#/holidays', { key: null });
    await page.getByLabel('API key or token').fill(await rig.service.key('employee', 'E1'));
    await page.keyboard.press('Enter');
    await expectText(page.locator('h1'), 'Holidays');

    const outage = { status: 503, contentType: 'application/problem+json', body: '{"code":"unavailable"}' };
    await page.route('**/v1/**', (route) => route.fulfill(outage));
    await page.reload();
    await expectText(page.locator('main'), /Waiting for Leavebook.*database is away/);
    await page.unroute('**/v1/**');
    await expectText(page.locator('h1'), 'Holidays');
  });
});
