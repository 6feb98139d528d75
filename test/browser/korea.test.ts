import { describeWith } from '../support/machine.js';
import { card, expectText, flawsOf, PHONE, press, useConsole } from './browser.js';

describeWith(['chromium'], 'leave years and event limits', () => {
  const rig = useConsole();

  test('HR moves a leave year to March, and a grant starts with its dates', async () => {
    const employeeId = await rig.service.employee();
    const page = await rig.open(`#/employee?id=${employeeId}&on=2028-01-10`, { viewport: PHONE });
    const dialog = page.getByRole('dialog');
    await press(page, 'Edit');
    await dialog.getByLabel('Leave year starts on').selectOption('March 1');
    await press(dialog, 'Save');
    await expectText(page.locator('main'), 'Leave year starts on: March 1');
    await card(page, 'Balances')
      .getByRole('button', { name: /^Grant/ })
      .click();
    expect(await dialog.getByLabel('Valid from').inputValue()).toBe('2027-03-01');
    expect(await dialog.getByLabel('Valid to').inputValue()).toBe('2028-02-29');
  });

  test("HR lengthens an event's window, and the rest of its limit stays", async () => {
    const page = await rig.open('#/leave-types', { locale: 'ko-KR', viewport: PHONE });
    const dialog = page.getByRole('dialog');
    await press(page, '수정: 배우자 출산휴가');
    await dialog.getByLabel('발생일 며칠 후까지').fill('150');
    expect(await flawsOf(page)).toEqual([]);
    await press(dialog, '저장');
    await expectText(page.locator('tbody'), '발생일 50일 전부터 150일 후까지, 200일 미만 간격은 같은 사유');
    const { limits } = (await rig.service.list('/v1/leave-types')).find(({ name }) => name === 'Paternity');
    expect(limits).toEqual([{ days: 20, per: 'event', pieces: 4, window: { before: 50, after: 150 }, apartDays: 200 }]);
  });
});
