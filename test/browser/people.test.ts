import type { Route } from 'playwright-core';
import { eventually } from '../support/eventually.js';
import { describeWith } from '../support/machine.js';
import { card, expectText, fill, flawsOf, PHONE, press, useConsole } from './browser.js';
import { addSampleCompany } from './sample-company.js';

describeWith(['chromium'], 'employees and holidays', () => {
  const rig = useConsole();
  beforeAll(() => addSampleCompany(rig.service));
  const stored = (id) => rig.service.get(`/v1/employees/${encodeURIComponent(id)}`);
  const closed = (page) => page.getByRole('dialog').waitFor({ state: 'detached' });

  test('HR adds an employee, never over a reused id or alias, finds them by alias, and erases them', async () => {
    const page = await rig.open('#/employees');
    const dialog = page.getByRole('dialog');
    async function save(fields) {
      for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label).fill(value);
      await press(dialog, 'Save');
    }
    await press(page, 'Add employee');
    await save({ 'Employee ID': 'E1002', Name: 'Sample Z' });
    await expectText(dialog, '“E1002” already exists');
    await save({ 'Employee ID': '개발/7?#%', Aliases: 'z@example.com; E1001' });
    await expectText(dialog, 'already stands for the employee E1001');
    await save({ Aliases: 'z@example.com; u-7', Leads: 'Sales', 'E-mail': 'y@example.com' });
    await expectText(card(page, 'Record'), 'E-mail y@example.com Aliases z@example.com; u-7 Leads Sales');
    expect(await stored('E1002')).toMatchObject({ name: 'Sample B' });

    await page.goBack();
    await page.getByLabel('Name or ID').fill('z@exam');
    await expectText(page.locator('tbody'), /^Sample Z 개발/);
    await page.getByRole('link', { name: 'Sample Z' }).click();
    await press(page, 'Erase');
    await press(dialog, 'Erase');
    await expectText(page.locator('.toast'), 'Sample Z is erased');
    await expect(stored('개발/7?#%')).rejects.toThrow('404');
  });

  test('an edit shows the leave that it would grant, and saves only its own changes', async () => {
    const employeeId = await rig.service.employee();
    const page = await rig.open(`#/employee?id=${employeeId}`);
    await press(page, 'Edit');
    await rig.service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { team: 'Set meanwhile' });
    await page.getByLabel('Hired on').fill('2026-03-02');
    await page.getByLabel('Statutory leave').selectOption('kr-hire-date');
    await page.getByLabel('Grant from').fill('2026-03-02');
    await press(page, 'Save');
    await expectText(page.getByRole('alert'), /Annual available (today|on .*): \d+ days → \d+ days/);
    expect(await stored(employeeId)).toMatchObject({ accrual: null });
    await press(page, 'Save these changes');
    await expectText(page.locator('.page-head'), 'Set meanwhile · hired Mar 2, 2026 · Statutory leave: By hire date');
  });

  test('no form replaces aliases, a schedule or a single date that was saved after it opened', async () => {
    const employeeId = await rig.service.employee();
    const meanwhile = (fields) => rig.service.expect(200, 'PUT', `/v1/employees/${employeeId}`, fields);
    const page = await rig.open(`#/employee?id=${employeeId}`);
    const dialog = page.getByRole('dialog');

    await press(page, 'Edit');
    await dialog.getByLabel('Aliases').fill('mine');
    await meanwhile({ aliases: ['theirs'] });
    await press(dialog, 'Save');
    await expectText(dialog, /has changed this meanwhile.* Aliases: theirs/);
    expect(await stored(employeeId)).toMatchObject({ aliases: ['theirs'] });
    expect(await dialog.getByLabel('Aliases').inputValue()).toBe('mine');
    await press(dialog, 'Close');

    await press(page, 'Change the schedule');
    await dialog.getByLabel('It has been so from the start').check();
    await fill(dialog, { Mon: '10:00-13:00, 14:00-19:00' });
    await meanwhile({ reducedHours: true, workWeekSince: '2027-06-01' });
    await press(dialog, 'Save');
    await expectText(dialog, /From Jun 1, 2027: Mon–Fri .* Protected reduction/);
    await press(dialog, 'Save');
    await closed(page);
    expect((await stored(employeeId)).schedules).toMatchObject([
      { workWeek: { mon: ['10:00-13:00', '14:00-19:00'] } },
      { from: '2027-06-01', reducedHours: true },
    ]);

    const { today } = await rig.service.get('/v1/me');
    await press(page, 'Change single dates');
    await dialog.getByTitle(` ${Number(today.slice(8))} · `).click();
    await press(dialog, 'Off');
    await meanwhile({ shifts: { [today]: ['10:00-11:00'] } });
    await press(dialog, 'Save');
    await expectText(dialog, /has changed this meanwhile.*: 10:00-11:00/);
  });

  test('the team field suggests the teams that exist', async () => {
    const employeeId = await rig.service.employee();
    await rig.service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { team: 'Field service' });
    const page = await rig.open('#/employee?id=E1004');
    await press(page, 'Edit');
    const list = await page.getByRole('dialog').getByLabel('Team').getAttribute('list');
    const suggested = page.locator(`[id="${list}"] option`);
    await eventually(async () => expect(await suggested.allTextContents()).toContain('Field service'));
  });

  test('an edit that is closed while it is being checked saves nothing', async () => {
    const page = await rig.open('#/employee?id=E1004');
    const check = new Promise<Route>((resolve) => void page.route(/dryRun=true/, resolve));
    const saves = [];
    await page.route(/dryRun=false/, (route) => saves.push(route));
    await press(page, 'Edit');
    await page.getByRole('dialog').getByLabel('Team').fill('Never saved');
    await press(page, 'Save');
    await press(page, 'Close');
    const reloaded = page.waitForResponse(/\/employees\/E1004$/);
    await (await check).continue();
    await reloaded;
    expect(saves).toEqual([]);
  });

  test('a schedule is changed and taken back on a phone, in Korean', async () => {
    const page = await rig.open('#/employee?id=E1003', { viewport: PHONE, locale: 'ko-KR' });
    const dialog = page.getByRole('dialog');
    await press(page, '근무 일정 변경');
    await dialog.getByLabel('적용 시작일').fill('2027-05-01');
    await dialog.getByLabel('금', { exact: true }).fill('');
    await dialog.getByLabel('월', { exact: true }).fill('22:00 ~ 6:00');
    await press(dialog, '저장');
    await expectText(dialog.getByRole('alert'), /기준 연차 잔여: 9일 → 11일.*4일 → 3일/);
    expect(await flawsOf(page)).toEqual([]);
    await press(dialog, '이대로 저장');
    await expectText(card(page, '근무 일정'), '월 22:00-06:00 화–목 09:00-12:00, 13:00-18:00');
    await expectText(card(page, '변경 이력'), '근무 일정 없음 → 2027년 5월 1일부터: 월 22:00-06:00');

    await press(page, /부터의 근무 일정 삭제/);
    await press(dialog, '삭제');
    await press(dialog, '이대로 삭제');
    await closed(page);
    expect((await stored('E1003')).schedules).toHaveLength(1);
  });

  test('someone who left is rehired, and the rehire is taken back', async () => {
    await rig.service.expect(201, 'PUT', '/v1/employees/E9', { hiredOn: '2023-01-02', lastWorkingDay: '2026-03-31' });
    const page = await rig.open('#/employee?id=E9');
    await expectText(card(page, 'Balances'), 'No leave can be taken after it. Leaver’s settlement');
    await press(page, 'Rehire');
    await page.getByLabel('Hired on').fill('2026-09-01');
    const dialog = page.getByRole('dialog');
    await press(dialog, 'Rehire');
    await expectText(card(page, 'Record'), 'Employed before Jan 2, 2023 – Mar 31, 2026');

    const { body: plan } = await rig.service.submit('E9', '2027-03-08', undefined, { leaveType: 'Sick' }).expect(201);
    await press(page, 'Take back the rehire');
    await press(dialog, 'Take back the rehire');
    await expectText(dialog.getByRole('alert'), 'The new employment has a plan from Mar 8, 2027');
    await rig.service.expect(200, 'POST', `/v1/leave-plans/${plan.id}/cancel`, {});
    await press(dialog, 'Take back the rehire');
    await closed(page);
    expect(await stored('E9')).toMatchObject({ lastWorkingDay: '2026-03-31', earlierEmployments: [] });
  });

  test('half a holiday gives half a day back, a reader sees it, and removing it charges it again', async () => {
    const page = await rig.open('#/holidays?year=2027');
    await press(page, 'Add a holiday');
    await page.getByLabel('Date').fill('2027-05-21');
    await page.getByLabel('Name').fill('Founding day');
    await page.getByLabel('Free').selectOption('Afternoon');
    await press(page, 'Save');
    await expectText(page.locator('.toast'), 'Plans recounted: 1');
    expect(await rig.service.balance('E1005')).toMatchObject({ used: 1.5 });

    const readers = await rig.open('#/holidays?year=2027', { key: await rig.service.key('reader') });
    await expectText(readers.locator('tbody'), 'Founding day Company holiday Afternoon');
    expect(await readers.getByRole('button', { name: /Add|Remove/ }).count()).toBe(0);

    await press(page, 'Remove Founding day');
    await press(page.getByRole('dialog'), 'Remove');
    await eventually(async () => expect(await rig.service.balance('E1005')).toMatchObject({ used: 2 }));
  });

  test('a holiday is replaced or removed only once it has been seen', async () => {
    const path = '/v1/holidays/KR/2027-08-02';
    const page = await rig.open('#/holidays?year=2027');
    const dialog = page.getByRole('dialog');
    await press(page, 'Add a holiday');
    await fill(dialog, { Date: '2027-08-02', Name: 'Picnic' });
    await dialog.getByLabel('Free').selectOption('Afternoon');
    await rig.service.expect(200, 'PUT', path, { name: 'Summer break' });
    await press(dialog, 'Save');
    await expectText(dialog.getByRole('alert'), /already has “Summer break”.* may count in the leave/);
    expect(await rig.service.get(path)).toMatchObject({ name: 'Summer break' });
    await press(dialog, 'Replace “Summer break”');

    await press(page, 'Remove Picnic');
    await rig.service.expect(200, 'PUT', path, { name: 'Moving day' });
    await press(dialog, 'Remove');
    await expectText(dialog.getByRole('alert'), /has changed this meanwhile.* Moving day/);
    expect(await rig.service.get(path)).toMatchObject({ name: 'Moving day' });
  });

  test('a lead and a colleague see the same dates and times, and only the lead sees why', async () => {
    const { service } = rig;
    const update = (employeeId, fields) => service.expect(200, 'PUT', `/v1/employees/${employeeId}`, fields);
    const nights = await service.employee();
    await update(nights, { name: 'Night', team: 'Platform', workWeek: { thu: ['22:00-06:00'] } });
    await service.approved(nights, '2027-06-10', undefined, { part: 'pm' });
    await service.approved('E1001', '2027-06-07', '2027-06-09', { startTime: '14:00', endTime: '16:00' });
    const trip = { employeeId: 'E1004', startDate: '2027-06-11', endDate: '2027-06-11', destination: 'Busan' };
    await service.expect(201, 'POST', '/v1/trip-plans', { ...trip, approvalId: 'TRIP-1' });
    await service.decide('TRIP-1', 'Approved');
    await update('E1005', { leads: ['Platform'] });

    for (const [viewer, leave, tripName, tripColour] of [
      ['E1005', 'Annual', 'Business trip', 'Business trip'],
      ['E1002', 'Away', 'Away', 'A colleague on leave or a trip'],
    ]) {
      const page = await rig.open('#/calendar?month=2027-06', { key: await service.key('employee', viewer) });
      const entry = (day) => page.locator(`li:has(time[datetime="2027-06-${day}"]) .absence`);
      const shading = (locator) => locator.evaluate((element) => getComputedStyle(element).backgroundImage);
      const legend = (name) => shading(page.locator('.legend').getByText(name, { exact: true }));
      await expectText(entry('07'), new RegExp(`^Sample A ${leave} 14:00–18:00$`));
      await expectText(entry('08'), new RegExp(`^Sample A ${leave}$`));
      await expectText(entry('09'), new RegExp(`^Sample A ${leave} 09:00–16:00$`));
      await expectText(entry('10'), new RegExp(`^Night ${leave} Next day, 02:00–06:00$`));
      await expectText(entry('11'), new RegExp(`^Sample D ${tripName}$`));
      expect(await shading(entry('07'))).not.toBe(await shading(entry('09')));
      expect(await shading(entry('11'))).toBe(await legend(tripColour));
      expect(await shading(entry('11'))).not.toBe(await legend('Approved leave'));
    }
  });
});
