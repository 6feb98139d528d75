// Company sign-in in a real browser, behind the manual's nginx block.
import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { freePort } from '../../bench/rig/free-port.js';
import { TestProvider } from '../http/auth/provider.js';
import { ADMIN_KEY, Api } from '../support/api.js';
import { eventually } from '../support/eventually.js';
import { describeWith, found, temporaryFolder } from '../support/machine.js';
import { TestService } from '../support/service.js';
import { expectText, flawsOf, PHONE, press } from './browser.js';

function startNginx(folder: string, port: number, serviceUrl: string) {
  const block = /```nginx\n([^`]*)```/.exec(readFileSync('docs/sign-in.md', 'utf8'))[1];
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${folder}/${use};`);
  const server = `server { listen 127.0.0.1:${port}; ${block.replace('http://127.0.0.1:3000', serviceUrl)} }`;
  const main = `daemon off; master_process off; pid ${folder}/pid; error_log stderr; events {}`;
  writeFileSync(`${folder}/nginx.conf`, `${main} http { access_log off; ${paths.join(' ')} ${server} }`);
  return spawn(found.nginx, ['-e', 'stderr', '-c', `${folder}/nginx.conf`], { stdio: 'ignore' });
}

describeWith(['chromium', 'nginx'], 'under a path of nginx', () => {
  const provider = new TestProvider();
  const service = new TestService();
  const home = temporaryFolder();
  const EMPLOYEE = { email: 'e1@example.com' };
  let browser, nginx, base, page, strays;

  beforeAll(async () => {
    const port = await freePort();
    base = `http://127.0.0.1:${port}/leave`;
    await service.open((await provider.open(base)).env);
    await service.expect(201, 'PUT', '/v1/employees/E1', { aliases: [EMPLOYEE.email] });
    nginx = startNginx(home.folder, port, service.url);
    browser = await chromium.launch({ executablePath: found.chromium });
    await eventually(() => new Api(base).get('/healthz'));
  });
  afterAll(async () => {
    await browser?.close();
    nginx?.kill();
    provider.close();
    await service.close();
    home.remove();
  });
  beforeEach(async () => {
    page = await (await browser.newContext({ viewport: PHONE, locale: 'en-US' })).newPage();
    strays = [];
    service.now = undefined;
    const isOurs = (url) => url.startsWith(base) || url.startsWith(provider.url);
    page.on('request', (request) => isOurs(request.url()) || strays.push(request.url()));
    page.on('pageerror', (error) => strays.push(error.message));
  });
  afterEach(async () => {
    await page.context().close();
    expect(strays).toEqual([]);
  });

  async function signIn(person, fragment = '') {
    provider.person = person;
    await page.goto(base + fragment);
    await press(page, 'Sign in with your company account');
    await press(page, 'Continue');
  }

  test('HR signs in, arrives at the page that they asked for, writes, and signs out for good', async () => {
    await signIn({ groups: ['HR-Team'] }, '/#/calendar-feeds');
    await expectText(page.locator('h1'), 'Calendar feeds');
    await press(page, 'Make a calendar feed');
    await page.getByLabel('Employee', { exact: true }).fill('E1');
    await press(page.getByRole('dialog'), 'Make a calendar feed');
    const url = await page.locator('.secret').innerText();
    expect(url.startsWith(`${base}/calendars/`)).toBe(true);
    expect(await (await fetch(url)).text()).toContain('BEGIN:VCALENDAR');
    expect(await page.evaluate(() => document.cookie)).toBe('');

    await page.setViewportSize({ width: 1280, height: 800 });
    await page.reload();
    const [{ name, value }] = await page.context().cookies(`${base}/`);
    await press(page, 'Sign out');
    await expectText(page.locator('h1'), 'Sign in');
    await service.call('GET', '/v1/me', undefined, { key: null, headers: { Cookie: `${name}=${value}` } }).expect(401);
  });

  test('an expired session says so, and a callback that is opened again signs nobody in', async () => {
    const callback = page.waitForRequest(/auth\/callback\?/);
    await signIn(EMPLOYEE);
    await page.waitForSelector('.shell');
    service.now = new Date(Date.now() + 12 * 3600_000);
    await page.evaluate(() => (location.hash = '#/holidays'));
    await expectText(page.getByRole('alert'), 'has expired');

    await page.goto((await callback).url());
    await expectText(page.getByRole('alert'), 'is over, or began in another browser');
    expect(await flawsOf(page)).toEqual([]);
  });

  test('a form outlasts its session by a sign-in in another tab, but not a sign-in of someone else', async () => {
    await signIn({ ...EMPLOYEE, groups: ['HR-Team'] }, '/#/calendar-feeds');
    await press(page, 'Make a calendar feed');
    const typed = page.getByLabel('Employee', { exact: true });
    await typed.fill('E1');
    await page.context().clearCookies();
    await page.keyboard.press('Enter');
    const opened = page.context().waitForEvent('page');
    await press(page, 'Sign in with your company account');
    const tab = await opened;
    await tab.getByRole('button', { name: 'Continue' }).click({ noWaitAfter: true });
    expect(await typed.inputValue()).toBe('E1');
    await eventually(() => expect(tab.isClosed()).toBe(true));

    await page.context().clearCookies();
    provider.person = { email: 'other@example.com', groups: ['HR-Team'] };
    const other = await page.context().newPage();
    await other.goto(`${base}/auth/login`);
    await press(other, 'Continue');
    await page.locator('.account', { hasText: 'other@example.com' }).waitFor({ state: 'attached' });
    expect(await typed.count()).toBe(0);
  });

  test('a stranger is told what to ask for, and can choose another account', async () => {
    await signIn({ email: 'stranger@example.com' });
    await expectText(page.getByRole('alert'), 'does not match an employee');
    provider.person = EMPLOYEE;
    await press(page, 'Choose another account');
    await press(page, 'Continue');
    await expectText(page.locator('h1'), 'E1');
  });

  test('HR who is an employee has their own leave pages too', async () => {
    await signIn({ ...EMPLOYEE, groups: ['HR-Team'] }, '/#/me');
    await expectText(page.locator('h1'), 'E1');
    expect(await page.locator('nav a[href="#/request"], nav a[href="#/attention"]').count()).toBe(2);
  });

  test('an issuer that is down is named, and a key still works', async () => {
    provider.down = true;
    await eventually(() => service.call('GET', '/auth/login').expect(503));
    await page.goto(base);
    await press(page, 'Sign in with your company account');
    await expectText(page.getByRole('alert'), 'sign-in service does not answer');
    await page.getByText('Use an API key instead').click();
    await page.getByLabel('API key or token').fill(ADMIN_KEY);
    await page.keyboard.press('Enter');
    await page.waitForSelector('.shell');
  });

  test('/docs loads, and sends its requests under the path', async () => {
    await page.goto(`${base}/docs/`);
    const operation = page.locator('#operations-leave-plans-getLeavePlans');
    await operation.locator('.opblock-summary-control').click();
    await press(operation, 'Try it out');
    const answer = page.waitForResponse((response) => response.url().startsWith(`${base}/v1/leave-plans`));
    await press(operation, 'Execute');
    expect((await answer).status()).toBe(401);
  });
});
