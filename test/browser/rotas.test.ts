import { describeWith } from '../support/machine.js';
import { card, expectText, fill, flawsOf, PHONE, press, useConsole } from './browser.js';

describeWith(['chromium'], 'rotas', () => {
  const rig = useConsole();
  const closed = (page) => page.getByRole('dialog').waitFor({ state: 'detached' });
  const shiftsOn = async (id, date) =>
    (await rig.service.list(`/v1/employees/${id}/shifts?from=${date}&to=${date}`))[0];

  test('a 4조2교대 rota and a swapped date are previewed and saved together, on a phone', async () => {
    const { employeeId } = await rig.service.plan();
    const page = await rig.open(`#/employee?id=${employeeId}`, { viewport: PHONE, locale: 'ko-KR' });
    const dialog = page.getByRole('dialog');
    await press(page, '근무 일정 변경');
    await fill(dialog, { '적용 시작일': '2027-03-01' });
    await dialog.getByLabel('근무 형태').selectOption('rota');
    await press(dialog, '4조2교대');
    await expectText(dialog, '평균 주 38시간 30분, 근무일 하루 11시간');
    await dialog.getByTitle(/3월 1일.*휴무/).waitFor();
    await dialog.getByLabel('공휴일에도 근무').check();
    await dialog.getByTitle(/3월 1일.*08:00-12:00/).waitFor();

    await dialog.getByTitle('3월 10일').click();
    await dialog.getByLabel(/3월 10일.*근무 시간/).fill('8시');
    await press(dialog, '저장');
    await expectText(dialog.getByRole('alert'), /2027년 3월 10일: .8시. .*09:00-12:00 형식으로/);
    await press(dialog, '휴무');
    await press(dialog, '저장');
    await expectText(dialog.getByRole('alert'), '3일 → 1일');
    expect(await flawsOf(page)).toEqual([]);
    await press(dialog, '이대로 저장');
    await expectText(card(page, '근무 일정'), /8일 주기 1–2일차 08:00-12:00, 13:00-20:00 .*공휴일 근무.*38\.5/);
    await expectText(card(page, '변경 이력'), '2027년 3월 10일: 근무 일정대로 → 휴무');
  });

  test('alternate Saturdays start on a Monday, with pregnancy hours, and a single date is given back', async () => {
    const id = await rig.service.employee();
    const page = await rig.open(`#/employee?id=${id}`);
    const dialog = page.getByRole('dialog');
    await press(page, 'Change the schedule');
    await fill(dialog, { 'In force from': '2027-03-03' });
    await dialog.getByLabel('The shifts repeat').selectOption('rota');
    await press(dialog, 'Alternate Saturdays');
    await fill(dialog, { 'Day 6 (Sat)': '9 to 12' });
    await press(dialog, 'Save');
    await expectText(dialog.getByRole('alert'), /“Day 6” cannot be .9 to 12.\. It must be a shift such as 09:00-12:00/);
    await fill(dialog, { 'Day 6 (Sat)': '9:00~10:00 10:30-12:00' });
    await dialog.getByLabel('Reduced hours').selectOption('pregnancy');
    await press(dialog, 'Save');
    await expectText(card(page, 'Schedules'), /Every 14 days from Mar 1, 2027.*Pregnancy hours/);
    expect(await shiftsOn(id, '2027-03-20')).toMatchObject({ shifts: ['09:00-10:00', '10:30-12:00'] });

    const { today } = await rig.service.get('/v1/me');
    await rig.service.expect(200, 'PUT', `/v1/employees/${id}/shifts`, { [today]: ['10:00-11:00'] });
    await press(page, 'Change single dates');
    await dialog.getByTitle(` ${Number(today.slice(8))} · `).click();
    await press(dialog, 'As scheduled');
    await press(dialog, 'Save');
    await closed(page);
    expect(await shiftsOn(id, today)).toMatchObject({ isSet: false });
  });

  test("a month's roster is imported with its codes", async () => {
    const id = await rig.service.employee();
    const page = await rig.open('#/files');
    await page.getByLabel('What the file holds').selectOption('shifts');
    const buffer = Buffer.from(`Employee ID,8,9\n${id},N,off`);
    await page.locator('input[type=file]').setInputFiles({ name: 'march.csv', mimeType: 'text/csv', buffer });
    await expectText(card(page, 'Import'), 'Choose the roster’s month above');
    await page.getByLabel('Month, if').fill('2027-03');
    await page.getByLabel('Shift codes').fill('N=22:00-06:00');
    await expectText(
      page.locator('.changes'),
      'Mar 8, 2027: As scheduled → 22:00-06:00 Mar 9, 2027: As scheduled → Off',
    );
    await press(page, 'Confirm the import');
    await expectText(card(page, 'Import'), 'Imported.');
    expect(await shiftsOn(id, '2027-03-08')).toMatchObject({ shifts: ['22:00-06:00'] });
  });
});
