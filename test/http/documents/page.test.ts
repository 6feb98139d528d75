import { chromium } from 'playwright-core';
import { ADMIN_KEY } from '../../support/api.js';
import { describeWith, found } from '../../support/machine.js';
import { useService } from '../../support/service.js';

describeWith(['chromium'], '/docs', () => {
  const service = useService();
  let browser;
  beforeAll(async () => (browser = await chromium.launch({ executablePath: found.chromium })));
  afterAll(() => browser?.close());

  test('sends a request under the strict policy, with no error and nothing from outside', async () => {
    const page = await browser.newPage();
    const faults = [];
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('request', (request) => request.url().startsWith(service.url) || faults.push(request.url()));

    const response = await page.goto(`${service.url}/docs`);
    expect(response.headers()['content-security-policy']).toContain("default-src 'self'");
    expect(response.headers()['content-security-policy']).not.toContain('unsafe');
    await page.getByRole('button', { name: 'Authorize', exact: true }).click();
    await page.locator('.auth-container input').fill(ADMIN_KEY);
    await page.locator('.auth-container .authorize').click();
    await page.locator('.auth-container .btn-done').click();

    await page.getByPlaceholder('Filter by tag').fill('employees');
    const operation = page.locator('#operations-employees-putEmployeesByEmployeeId');
    await operation.locator('.opblock-summary-control').click();
    await operation.getByRole('button', { name: 'Try it out' }).click();
    await operation.getByPlaceholder('employeeId').fill('E1001');
    await operation.getByRole('button', { name: 'Execute' }).click();
    expect(await operation.locator('.live-responses-table tbody .response-col_status').innerText()).toBe('201');
    expect(faults).toEqual([]);
  });
});
