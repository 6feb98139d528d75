import { readFileSync } from 'node:fs';
import { adminKeyFile } from '../../src/base/data-folder.js';
import { eventually } from '../support/eventually.js';
import { describeWith, temporaryFolder } from '../support/machine.js';
import { expectText, fill, flawsOf, press, useConsole } from './browser.js';

describeWith(['chromium'], 'signing in to an embedded installation', () => {
  const data = temporaryFolder();
  const rig = useConsole(() => ({ DATA_DIR: data.folder, ADMIN_API_KEY: '' }));
  afterAll(data.remove);

  async function signIn(page, key) {
    await page.getByLabel('API key or token').fill(key);
    await page.keyboard.press('Enter');
  }
  const adminKey = () => readFileSync(adminKeyFile(data.folder), 'utf8').trim();
  const makeKey = (role) => rig.service.expect(201, 'POST', '/v1/api-keys', { name: 'HR', role }, { key: adminKey() });

  test("the start message's link signs in once, and leaves no trace in the address", async () => {
    const fragment = await eventually(() => /#code=\S+/.exec(rig.service.output)[0]);
    const page = await rig.open(fragment, { key: null });
    await expectText(page.locator('h1'), 'Getting started');
    expect(page.url()).toBe(`${rig.service.url}/`);

    await page.reload();
    await page.getByRole('link', { name: 'Employees', exact: true }).click();
    await expectText(page.locator('main'), 'No employees yet. Import them from a spreadsheet');

    const second = await rig.open(fragment, { key: null });
    await expectText(second.getByRole('alert'), 'has been used or has expired');
    expect(await flawsOf(second)).toEqual([]);
  });

  test('a wrong key is refused, a right one opens the page that was asked for, and signing out forgets it', async () => {
    const page = await rig.open('#/holidays', { key: null });
    for (const wrong of ['not-a-key', '한글로 친 키']) {
      await signIn(page, wrong);
      await expectText(page.getByRole('alert'), 'not valid');
    }
    await signIn(page, ` ${adminKey()} `);
    await expectText(page.locator('h1'), 'Holidays');
    expect(await page.evaluate(() => JSON.stringify(localStorage) + document.cookie)).toBe('{}');

    await press(page, 'Sign out');
    await expectText(page.locator('h1'), 'Sign in');
    expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
  });

  test('a reader gets no way to write, and is signed out once the key is revoked', async () => {
    const { id, key } = await makeKey('reader');
    const page = await rig.open('', { key });
    await expectText(page.locator('h1'), 'Employees');
    expect(await page.getByRole('navigation').innerText()).not.toMatch(/attention|Import|keys|feeds|New request/);
    expect(await page.locator('main').getByRole('button').count()).toBe(0);

    await rig.service.expect(204, 'DELETE', `/v1/api-keys/${id}`, undefined, { key: adminKey() });
    await eventually(() => rig.service.expect(401, 'GET', '/v1/me', undefined, { key }));
    await page.getByRole('link', { name: 'Plans' }).click();
    await expectText(page.getByRole('alert'), 'has expired or was revoked');
  });

  test('a form outlasts a sign-in for the same person, out of sight meanwhile, and is gone for another key of that name', async () => {
    const page = await rig.open('#/employees', { key: null });
    const dialog = page.getByRole('dialog');
    // The server remembers a revoked key for some seconds.
    const refusal = { status: 401, contentType: 'application/problem+json', json: { code: 'unauthenticated' } };
    async function saveTooLate() {
      await page.route('**/v1/**', (route) => route.fulfill(refusal));
      await press(dialog, 'Save');
      await expectText(page.getByRole('alert'), 'has expired or was revoked');
      await page.unrouteAll();
    }
    const { key } = await makeKey('hr');
    await signIn(page, key);
    await page.getByRole('button', { name: 'Add employee' }).first().click();
    await fill(dialog, { 'Employee ID': 'E77', Name: 'Kim Hana' });
    await saveTooLate();
    expect(await page.locator('.shell, dialog').count()).toBe(0);

    await signIn(page, key);
    await expectText(page.locator('dialog:modal'), 'Your sign-in had expired, so this was not done');
    expect(await dialog.getByLabel('Name', { exact: true }).inputValue()).toBe('Kim Hana');
    expect(await page.title()).toBe('Employees · Leavebook');

    await saveTooLate();
    await signIn(page, (await makeKey('hr')).key);
    await expectText(page.locator('h1'), 'Getting started');
    expect(await dialog.count()).toBe(0);
  });

  test('the language follows the browser, until another is chosen', async () => {
    const page = await rig.open('', { key: null, locale: 'ko-KR' });
    await expectText(page.locator('h1'), '로그인');
    expect(await page.locator('html').getAttribute('lang')).toBe('ko');

    await press(page, 'English');
    await expectText(page.locator('h1'), 'Sign in');
    await page.reload();
    await expectText(page.locator('h1'), 'Sign in');
  });
});
