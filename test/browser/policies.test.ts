import { readdirSync, readFileSync } from 'node:fs';
import { describeWith } from '../support/machine.js';
import { card, expectText, fill, flawsOf, PHONE, press, useConsole } from './browser.js';

const example = (name: string) => JSON.parse(readFileSync(`examples/policies/${name}.json`, 'utf8'));

describeWith(['chromium'], 'grant policies', () => {
  const rig = useConsole();
  const put = (path: string, body) => rig.service.expect(201, 'PUT', `/v1/${path}`, body);
  const employee = (employeeId: string) => rig.service.get(`/v1/employees/${employeeId}`);
  const choose = (scope, label: string, option) => scope.getByLabel(label, { exact: true }).selectOption(option);

  test('a policy starts from an example, is said and charted as it is edited, and is saved', async () => {
    await put('leave-types/PTO', { needsBalance: true });
    const page = await rig.open('#/policy');
    const preview = card(page, 'What it grants');
    await choose(page, 'Leave type', 'PTO');
    const offered = await page
      .getByLabel('Start from an example')
      .evaluate((select: HTMLSelectElement) => [...select.options].slice(1).map(({ value }) => `${value}.json`));
    expect(offered.sort()).toEqual(
      readdirSync('examples/policies')
        .filter((file) => file.endsWith('.json'))
        .sort(),
    );

    await choose(page, 'Start from an example', 'fortnightly');
    await fill(page, { Name: 'Paid time off', 'Hired on': '2027-01-04' });
    await press(page, 'Add a step');
    await fill(page.getByRole('group', { name: 'Step 2' }), {
      'Earns each period': '6',
      'Cap, in days (optional)': '3',
    });
    await expectText(
      preview,
      'PTO: 4 hours every 2 weeks, up to a balance of 2 days; after 1 year, 6 hours every 2 weeks, up to a balance of 3 days.',
    );
    await preview.getByRole('img', { name: /the balance reaches 3 days/ }).waitFor();
    await expectText(preview.locator('tbody tr').first(), 'Jan 18, 2027 never lapses 0.5 days');
    await fill(page.getByRole('group', { name: 'Step 1' }), { 'Earns each period': '3' });
    await expectText(preview.locator('tbody tr').first(), 'never lapses 3 hours');
    await fill(page.getByRole('group', { name: 'Step 1' }), { 'Earns each period': '4' });
    await page.reload();

    await press(page, 'Save');
    await expectText(page.locator('h1'), 'Paid time off');
    const { steps, ...terms } = example('fortnightly');
    expect(await rig.service.get('/v1/policies/Paid time off')).toMatchObject({
      ...terms,
      leaveType: 'PTO',
      steps: [...steps, { afterMonths: 12, hours: 6, cap: 3 }],
    });
  });

  test('a new policy cannot take the place of another, and a wrong field is named', async () => {
    await put('policies/Taken', example('summer'));
    const page = await rig.open('#/policy');
    await choose(page, 'Leave type', 'Annual');
    await fill(page, { Name: 'Taken' });
    await press(page, 'Save');
    await expectText(page.getByRole('alert'), 'already exists');
    await fill(page, { 'Valid for, in months': '0' });
    await expectText(card(page, 'What it grants').getByRole('alert'), 'Valid for, in months');
  });

  test('a team is added after a dry run, and the policy then changes only from a date', async () => {
    await put('policies/Summer', example('summer'));
    await put('employees/S1', { name: 'Sample A', team: 'Sales', hiredOn: '2025-03-03' });
    await put('employees/S2', { name: 'Sample B', team: 'Sales' });
    const page = await rig.open('#/policy?id=Summer');
    const dialog = page.getByRole('dialog');
    await choose(page, 'Team', 'Sales');
    await page.getByLabel('Grant everything since their hire date').check();
    await press(page, 'Preview');
    await expectText(dialog, /Sample B \(S2\): A policy counts from the hire date.*Sample A \(S1\) From Mar 3, 2025/);
    expect((await employee('S1')).policies).toEqual([]);
    await press(dialog, 'Add');
    await expectText(dialog, 'Done for 1. Not possible: 1 Sample B');
    await press(dialog, 'Close');
    await expectText(card(page, 'Members'), 'Sample A');
    await press(page, 'Preview');
    await expectText(dialog, 'Sample A (S1): They are a member already.');
    await press(dialog, 'Close');

    await fill(page, { 'Earns each period': '5', 'For grants due from': '2026-01-01' });
    expect(await page.getByLabel('A period begins on').isDisabled()).toBe(true);
    await card(page, 'Members').getByRole('link', { name: 'Sample A' }).click();
    await card(page, 'Balances').waitFor();
    const theirs = { ...example('summer'), steps: [{ afterMonths: 0, days: 4 }] };
    await rig.service.expect(200, 'PUT', '/v1/policies/Summer', theirs);
    await page.goBack();
    await press(page, 'Save');
    await expectText(page.getByRole('alert'), /nothing was saved.* Annual: 4 days each year/);
    await press(page, 'Save');
    await expectText(card(page, 'Earlier terms'), 'Dec 31, 2025 Annual: 3 days each year.');
    expect(await rig.service.get('/v1/policies/Summer')).toMatchObject({ since: '2026-01-01', steps: [{ days: 5 }] });
  });

  test("an employee's policy is added, ended and removed, and many grants take one line", async () => {
    await put('policies/Fortnightly', { ...example('fortnightly'), steps: [{ afterMonths: 0, hours: 4 }] });
    await put('employees/F1', { hiredOn: '2022-01-10' });
    const page = await rig.open('#/employee?id=F1&on=2026-01-05');
    const dialog = page.getByRole('dialog');
    await press(page, 'Add to a policy');
    await choose(dialog, 'Policy', 'Fortnightly');
    await fill(dialog, { 'Grant from': '2022-01-10' });
    await press(dialog, 'Save');
    await press(dialog, 'Save these changes');
    await expectText(card(page, 'Balances'), 'Fortnightly: 104 grants · 52 days available');

    const own = await rig.open('#/me?on=2026-01-05', { key: await rig.service.key('employee', 'F1'), viewport: PHONE });
    await own.getByText('Fortnightly: 104 grants').click();
    await expectText(own.locator('.policy-grants .permit').first(), /grant of Jan 5, 2026 Jan 5, 2026 · never lapses/);
    expect(await own.locator('.policy-grants .permit:visible').count()).toBe(10);
    expect(await flawsOf(own)).toEqual([]);

    await press(page, 'Change or end: Fortnightly');
    await fill(dialog, { 'Member until (optional)': '2022-02-07' });
    await rig.service.expect(200, 'PUT', '/v1/employees/F1/policies/Fortnightly', { from: '2022-01-24' });
    await press(dialog, 'Save');
    await expectText(dialog, /nothing was saved.* Fortnightly: From Jan 24, 2022/);
    await press(dialog, 'Save');
    await press(dialog, 'Save these changes');
    await expectText(card(page, 'Grant policies'), 'Jan 10 – Feb 7, 2022');
    await press(page, 'Remove: Fortnightly');
    await press(dialog, 'Remove');
    await expectText(dialog, '1 day → 0 days');
    await press(dialog, 'Confirm: Remove');
    await expectText(card(page, 'Balances'), 'No permit is valid');
    await press(page, 'Show every entry');
    await expectText(card(page, 'Ledger').locator('tbody tr').first(), 'A grant that was taken back');
  });

  test('defaults for new hires are offered when an employee is added, and can be declined', async () => {
    await put('policies/Refresh', example('long-service'));
    const page = await rig.open('#/policies');
    const dialog = page.getByRole('dialog');
    await press(page, 'Add a region');
    await fill(dialog, { Region: 'us', 'Hired on or after': '2026-01-01' });
    await dialog.getByLabel('Refresh').check();
    await press(dialog, 'Save');
    await expectText(card(page, 'Defaults for new hires'), 'US Jan 1, 2026 Grant policies: Refresh');
    await press(page, 'Edit: US');
    await rig.service.expect(200, 'PUT', '/v1/new-hires/US', { from: '2026-02-01', policies: ['Refresh'] });
    await press(dialog, 'Save');
    await expectText(dialog, /nothing was saved.* Feb 1, 2026/);
    await press(dialog, 'Close');

    for (const takes of [true, false]) {
      await page.goto(`${rig.service.url}/#/employees`);
      await press(page, 'Add employee');
      await fill(dialog, { 'Employee ID': `N-${takes}`, Region: 'US', 'Hired on': '2026-03-02' });
      await dialog.getByLabel('Give the defaults for new hires (Grant policies: Refresh)').setChecked(takes);
      await press(dialog, 'Save');
      await expectText(page.locator('h1'), `N-${takes}`);
      expect((await employee(`N-${takes}`)).policies).toHaveLength(Number(takes));
    }

    await page.goto(`${rig.service.url}/#/employee?id=N-true`);
    await expectText(page.locator('h1'), 'N-true');
    await press(page, 'Edit');
    await fill(dialog, { 'Hired on': '2026-02-27' });
    await expectText(dialog, 'Grants that start on this date follow it back');
  });

  test('Needs attention gives leave to those who have none', async () => {
    await put('policies/Monthly', example('monthly'));
    for (const employeeId of ['W1', 'W2']) await put(`employees/${employeeId}`, { hiredOn: '2026-03-02' });
    const page = await rig.open('#/attention');
    const dialog = page.getByRole('dialog');
    const itemOf = (text: string) =>
      card(page, 'Employees with no leave').getByRole('listitem').filter({ hasText: text });

    await press(itemOf('W1'), 'Start statutory leave');
    await fill(dialog, { 'Grant from': '2026-06-01' });
    await press(dialog, 'Start statutory leave');
    await itemOf('W1').waitFor({ state: 'detached' });
    expect(await employee('W1')).toMatchObject({ accrual: 'kr-hire-date', accrualFrom: '2026-06-01' });

    await press(itemOf('W2'), 'Add to a policy');
    await choose(dialog, 'Policy', 'Monthly');
    await dialog.getByLabel('Grant everything since their hire date').check();
    await press(dialog, 'Add to a policy');
    await itemOf('W2').waitFor({ state: 'detached' });
    expect((await employee('W2')).policies).toEqual([{ name: 'Monthly', from: '2026-03-02', to: null }]);
  });
});
