import { describeWith } from '../support/machine.js';
import { DESKTOP, expectText, flawsOf, PHONE, useConsole, whenLoaded } from './browser.js';
import { addSampleCompany } from './sample-company.js';

const MARKUP = `<img src=x onerror=alert(1)>{count}$&${'W'.repeat(70)}`;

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
  });

  test.each([
    ['in English on a desktop', { locale: 'en-US', viewport: DESKTOP }],
    ['in Korean on a phone, in the dark', { locale: 'ko-KR', viewport: PHONE, colorScheme: 'dark' as const }],
  ])("passes axe, fits the window and shows users' markup as text, %s", async (_title, visit) => {
    const page = await rig.open('#/nowhere', visit);
    for (const [path, text] of [
      ['attention', MARKUP],
      ['employees', MARKUP],
      ['employee?id=E1003&on=2027-05-01', MARKUP],
      ['plans', MARKUP],
      [`plan?id=${plan.id}`, MARKUP],
      ['calendar?month=2027-05', MARKUP],
      ['holidays?year=2027', MARKUP],
      ['request?id=E1003', MARKUP],
      ['files', 'CSV'],
    ]) {
      const lastHeading = await page.waitForSelector('h1');
      await page.goto(`${rig.service.url}/#/${path}`);
      await lastHeading.waitForElementState('hidden');
      await expectText(page.locator('main'), text);
      await whenLoaded(page);
      expect({ path, flaws: await flawsOf(page) }).toEqual({ path, flaws: [] });
      expect(await page.locator('main img, main [role=alert]').count()).toBe(0);
    }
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
