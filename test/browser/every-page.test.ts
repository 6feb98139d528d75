import { readFileSync } from 'node:fs';
import type { Route } from 'playwright-core';
import { describeWith } from '../support/machine.js';
import { DESKTOP, expectText, fill, flawsOf, PHONE, press, useConsole, whenLoaded } from './browser.js';
import { addSampleCompany } from './sample-company.js';

const MARKUP = `<img src=x onerror=alert(1)>{count}$&${'W'.repeat(70)}`;

/** What the sample company itself holds, and names that Korean keeps as they are. */
const NOT_ENGLISH =
  /Sample [A-E]|Platform|Sales|Carried over|Family trip|Escalated|DOC-[\d-]+|Leavebook|English|API|CSV|xlsx|UTF-8|[A-Z]+(?:_[A-Z]+)+|\.env|URL|Windows/gi;

const PAGES = readFileSync('src/console/pages/index.ts', 'utf8').match(/(?<=path: ')[\w-]+/g);
/** The menu shows these only when they have something. */
const RARE_PAGES = ['overdrafts', 'kept-grants'];

describeWith(['chromium'], 'every page', () => {
  const rig = useConsole();
  let plan;
  beforeAll(async () => {
    const { service } = rig;
    await addSampleCompany(service);
    await service.expect(200, 'PUT', '/v1/employees/E1003', { name: MARKUP, team: MARKUP });
    await service.expect(200, 'PUT', '/v1/holidays/KR/2027-05-17', { name: MARKUP });
    ({ body: plan } = await service.submit('E1003', '2027-05-04', undefined, { approvalId: MARKUP, reason: MARKUP }));
    await service.decide(MARKUP, MARKUP);
    await service.submit('E1003', '2027-05-06', undefined, { reason: MARKUP }).expect(201);
    const monthly = {
      leaveType: 'Annual',
      every: { months: 1 },
      validMonths: null,
      steps: [{ afterMonths: 0, days: 1 }],
    };
    await service.expect(201, 'PUT', encodeURI('/v1/policies/매월'), monthly);
    await service.expect(200, 'PUT', encodeURI('/v1/employees/E1003/policies/매월'), { from: '2026-01-01' });
    await service.expect(201, 'PUT', '/v1/new-hires/KR', {
      from: '2027-01-01',
      accrual: 'kr-hire-date',
      policies: ['매월'],
    });
    await service.expect(201, 'PUT', '/v1/employees/E1006', { name: MARKUP, hiredOn: '2026-03-02' });
    const carried = { kind: 'trip-plan', employeeId: MARKUP, startDate: '2027-05-06', endDate: '2027-05-06' };
    await service.decide('DOC-2027-998', 'Approved', { plan: { ...carried, destination: MARKUP } });
  });

  const pathsOf = (links) => links.evaluateAll((all) => all.map((link) => link.getAttribute('href').slice(2)));

  test.each([
    ['in English on a desktop', { locale: 'en-US', viewport: DESKTOP }],
    ['in Korean on a phone, in the dark', { locale: 'ko-KR', viewport: PHONE, colorScheme: 'dark' as const }],
  ])("passes axe, fits the window and shows users' markup as text, %s", async (_title, visit) => {
    const page = await rig.open('#/nowhere', visit);
    await whenLoaded(page);
    const withMarkup = [
      'attention',
      'employees',
      'employee?id=E1003&on=2027-05-01',
      'plans',
      `plan?id=${plan.id}`,
      'calendar?month=2027-05',
      'holidays?year=2027',
      'request?id=E1003',
      'policy?id=매월',
    ];
    const paths = new Set([...withMarkup, ...RARE_PAGES, 'policy']);
    const found = [];
    for (const path of paths) {
      const lastHeading = await page.waitForSelector('h1');
      await page.goto(`${rig.service.url}/#/${path}`);
      await lastHeading.waitForElementState('hidden');
      if (withMarkup.includes(path)) await expectText(page.locator('main'), MARKUP);
      await whenLoaded(page);
      // The loop goes on to what the menu and this page's tabs lead to.
      for (const linked of await pathsOf(page.locator('nav a')))
        if (!withMarkup.some((seen) => seen.split('?')[0] === linked)) paths.add(linked);

      const flaws = await flawsOf(page);
      flaws.push(...(await page.locator('main img, main [role=alert]').allInnerTexts()));
      const text = (await page.locator('main').innerText()).replaceAll(MARKUP, '').replace(NOT_ENGLISH, '');
      // That page also shows each type's name in the API and in files.
      if (visit.locale === 'ko-KR' && path !== 'leave-types') flaws.push(...new Set(text.match(/[A-Za-z]{3,}/g)));
      found.push(...flaws.map((flaw) => `${path}: ${flaw}`));
    }
    expect(found).toEqual([]);
    const reached = [...paths].map((path) => path.split('?')[0]);
    expect(PAGES.filter((path) => !reached.includes(path))).toEqual(['me', 'notice']);
  });

  test('a menu holds only what its role may use, and a list of employees has their balances', async () => {
    const { service } = rig;
    await service.expect(200, 'PUT', '/v1/employees/E1005', { leads: ['Platform'] });
    await service.expect(201, 'PUT', '/v1/employees/E1007', { team: 'Platform' });
    await service.permit('E1007', 'Lasting', { days: 4, validFrom: '2026-01-01', validTo: '2035-12-31' }).expect(201);
    await service.submit('E1007', '2027-05-04').expect(201);
    const menuFor = async (role, employeeId?) => {
      const page = await rig.open('#/employees', { key: await service.key(role, employeeId) });
      await whenLoaded(page);
      if (employeeId !== 'E1001')
        await expectText(page.locator('tbody'), 'E1007 Platform 3 days besides 1 day awaiting approval');
      return (await pathsOf(page.locator('.menu a'))).join(' ');
    };
    expect(await menuFor('employee', 'E1001')).toBe('me request calendar');
    expect(await menuFor('employee', 'E1005')).toBe('me request employees plans calendar');
    expect(await menuFor('reader')).toBe('employees plans calendar');
    expect(await menuFor('hr')).toBe(
      'attention employees plans calendar payroll notices register set-up leave-types files edits',
    );
  });

  test('the menu counts what waits, shows a rare page once it has something, and does not poll for those', async () => {
    const page = await rig.open('#/nowhere');
    const menu = page.locator('.menu');
    const { attention } = await rig.service.get('/v1/status');
    const total = Object.values<number>(attention).reduce((sum, count) => sum + count);
    await page.clock.install();
    await page.route('**/v1/counts/overdrafts', (route) => route.fulfill({ json: { count: 2, isComplete: false } }));
    await page.goto(`${rig.service.url}/`);
    await expectText(page.locator('h1'), 'Needs attention');
    await expectText(menu, new RegExp(`Needs attention ${total} Overdrafts 2\\+ Employees`));
    expect(await page.locator('header').evaluate((header) => header.scrollHeight <= header.clientHeight)).toBe(true);

    const asked = new Set();
    await page.route('**/v1/counts/*', (route) => route.abort().then(() => asked.add(route.request().url())));
    await page.clock.fastForward(15_000);
    await expectText(menu, 'Needs attention ? Overdrafts 2+');
    expect([...asked]).toEqual([`${rig.service.url}/v1/counts/attention`]);
  });

  test('the rare pages say what to do, with names and whole amounts', async () => {
    const page = await rig.open('#/nowhere');
    const answer = (path, item) => page.route(`**/v1/${path}?*`, (route) => route.fulfill({ json: { items: [item] } }));
    const overdraft = { employeeId: 'E1001', leaveType: 'Annual', days: 1, hours: 8, since: '2027-05-03' };
    await answer('overdrafts', { ...overdraft, repaidOn: null });
    await page.goto(`${rig.service.url}/#/overdrafts`);
    await expectText(page.locator('tbody'), /Sample A.*Cancel leave or grant days/);

    const grant = { employeeId: 'E1001', employeeName: 'Sample A', name: 'accrued', validFrom: '2027-01-01' };
    const hours = { days: 60.48, corrected: 0, newDays: 120 };
    await answer('accruals/kept', { ...grant, days: 7.56, corrected: 0, newDays: 15, hours });
    await page.goto(`${rig.service.url}/#/kept-grants`);
    await page.getByLabel('Select all shown').check();
    await press(page, 'Take the new size');
    await expectText(page.getByRole('dialog'), 'Sample A (E1001) · Jan 1, 2027 7 days 4 hours 29 min → 15 days');
  });

  test('an employee’s menu has notices once there is one', async () => {
    const page = await rig.open('#/nowhere', { key: await rig.service.key('employee', 'E1001') });
    await page.route('**/v1/leave-notices?limit=1', (route) => route.fulfill({ json: { items: [{}] } }));
    await page.getByRole('link', { name: 'Calendar and holidays' }).click();
    await expectText(page.locator('.menu'), /Leave notices$/);
  });

  test('the keyboard skips the menu, opens a dialog and gets back to where it was', async () => {
    const page = await rig.open('#/employees');
    await whenLoaded(page);
    for (const key of ['Tab', 'Enter', 'Tab', 'Enter']) await page.keyboard.press(key);
    await expectText(page.getByRole('dialog').getByRole('heading'), 'Add employee');
    expect(await page.evaluate('document.activeElement.labels[0].textContent')).toBe('Employee ID');
    expect(await flawsOf(page)).toEqual([]);

    await page.keyboard.press('Escape');
    await expectText(page.locator(':focus'), /^Add employee$/);
  });

  test('long work shows its progress, and a refusal that outlives its dialog stays until it is closed', async () => {
    const page = await rig.open('#/holidays?year=2027');
    const held = new Promise<Route>((resolve) => void page.route('**/v1/holidays/KR/*', resolve));
    const items = [{ work: 'holiday-change', done: 40, total: 100 }];
    await page.route('**/v1/progress', (route) => route.fulfill({ json: { items } }));
    await press(page, 'Add a holiday');
    await fill(page, { Date: '2027-05-21', Name: 'Founding day' });
    await press(page, 'Save');
    await expectText(page.getByRole('dialog'), 'Recounting plans · 40 of 100');

    await press(page, 'Close');
    await (await held).abort();
    await page.getByRole('link', { name: 'Plans' }).click();
    await expectText(page.getByRole('alert'), 'Add a holiday Leavebook did not answer.');
    await press(page, 'Close');
    await page.getByRole('alert').waitFor({ state: 'detached' });
  });

  test('a new installation opens on its set-up, with the steps of the role and what the server found', async () => {
    const page = await rig.open('#/nowhere', { key: await rig.service.key('hr') });
    const found = { hasPlans: false, employees: 6, employeesWithoutLeave: 1, employeesWithoutOpeningBalance: 2 };
    const json = { ...(await rig.service.get('/v1/set-up')), ...found };
    await page.route('**/v1/set-up', (route) => route.fulfill({ json }));
    await page.goto(`${rig.service.url}/#/`);
    await expectText(
      page.locator('main'),
      /^Getting started.*Done Employees: 6\..*To do Employees who get no leave: 1\..*To do Employees hired before .*: 2\./,
    );
    expect(await page.locator('main').innerText()).not.toContain('SMTP_URL');

    await page.getByRole('link', { name: 'Import opening balances' }).click();
    expect(await page.getByLabel('What the file holds').inputValue()).toBe('permits');
  });

  test('a long list shows more on request', async () => {
    await Promise.all(
      Array.from({ length: 51 }, (_, index) =>
        rig.service.expect(201, 'PUT', `/v1/employees/L${index}`, { team: 'L' }),
      ),
    );
    const page = await rig.open('#/employees?team=L');
    const more = page.getByRole('button', { name: 'Show more' });
    await more.waitFor();
    expect(await page.locator('tbody tr').count()).toBe(50);
    await more.click();
    await more.waitFor({ state: 'detached' });
    expect(await page.locator('tbody tr').count()).toBe(51);
  });

  test('the content security policy allows only its own files', async () => {
    const { headers } = await rig.service.call('GET', '/', undefined, { key: null }).expect(200);
    expect(headers['content-security-policy']).toContain("default-src 'self'");
    expect(headers['content-security-policy']).not.toMatch(/unsafe|\*|https?:/);
  });
});
