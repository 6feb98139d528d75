import { readFileSync } from 'node:fs';
import { describeWith } from '../support/machine.js';
import { expectText, flawsOf, PHONE, press, useConsole } from './browser.js';

const choose = (page, content: string | Buffer) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name: 'list.csv', mimeType: 'text/csv', buffer: Buffer.from(content) });

async function download(page, button: string) {
  const [saved] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return { name: saved.suggestedFilename(), content: readFileSync(await saved.path()) };
}

describeWith(['chromium'], 'importing and exporting', () => {
  const rig = useConsole();

  test('a dry run shows the bad rows, and a corrected file lands only when it is confirmed', async () => {
    const page = await rig.open('#/files');
    await choose(page, 'employeeId,hiredOn\n');
    await expectText(page.locator('.note'), 'The file has no rows');
    expect(await page.getByRole('button', { name: 'Confirm the import' }).count()).toBe(0);

    await choose(page, 'employeeId,hiredOn\nE1,2024-03-04\nE2,2024-02-30\n');
    await expectText(page.locator('tbody tr'), /^3 hiredOn “2024-02-30” is not a real date.$/);

    await choose(page, 'employeeId,hiredOn,Shoe size\nE1,2024-03-04,1\nE2,2024-02-29,2\n');
    await expectText(page.locator('.note'), 'New: 2 · changed: 0 · unchanged: 0 Columns not read: Shoe size');
    await rig.service.expect(404, 'GET', '/v1/employees/E2');

    await press(page, 'Confirm the import');
    await expectText(page.locator('.note'), 'Imported.');
    expect(await rig.service.get('/v1/employees/E2')).toMatchObject({ hiredOn: '2024-02-29' });

    await choose(page, 'employeeId,name,hiredOn\nE1,,2024-03-04\nE2,Kim,2024-03-01\n');
    const change = '3 Kim \\(E2\\) Name None → Kim Hired on Feb 29, 2024 → Mar 1, 2024';
    await expectText(page.locator('main'), new RegExp(`What will change .*${change}`));
    await press(page, 'Confirm the import');
    await expectText(page.locator('main'), new RegExp(`What has changed .*${change}`));

    // The file that has landed is not checked as the next table.
    await page.getByLabel('What the file holds').selectOption('leave-plans');
    await expectText(page.locator('.file'), 'Click to choose it');
    expect(await page.locator('.note, .loading').count()).toBe(0);
  });

  test("the server's usual complaints are shown in Korean", async () => {
    const id = await rig.service.employee(2);
    const page = await rig.open('#/files', { locale: 'ko-KR', viewport: PHONE });
    await page.getByLabel('가져올 자료').selectOption('leave-plans');
    const rows = [
      [`${id},연차,2027-03-08,2027-03-09`],
      [`${id},병가,2027-03-09,2027-03-09`, '3월 9일에 이미 다른 신청이 있습니다.'],
      [`${id},연차,2027-04-05,2027-04-05`, '잔여 일수가 부족합니다.'],
      [`${id},연차,2027-04-04,2027-04-04`, '근무일'],
      [`${id},연차,2027-04-09,2027-04-08`, '시작일보다 빠를 수 없습니다.'],
      [`${id},연차,내일,2027-04-08`, '올바른 날짜가 아닙니다.'],
      [`${id},연차,03/04/2027,2027-04-08`, '날짜 순서를 골라 주세요.'],
      [`${id},안식월,2027-04-12,2027-04-12`, '등록되지 않은 휴가 종류입니다: 안식월'],
      ['X9,연차,2027-04-12,2027-04-12', '등록되지 않은 사번입니다: X9'],
      [',연차,2027-04-12,2027-04-12', '값을 입력해 주세요.'],
    ];
    await choose(page, ['사번,휴가종류,시작일,종료일', ...rows.map(([line]) => line)].join('\n'));
    await page.locator('tbody').waitFor();
    const complaints = rows.slice(1).map(([, complaint]) => expect.stringContaining(complaint));
    expect(await page.locator('tbody td:last-child').allInnerTexts()).toEqual(complaints);
    expect(await flawsOf(page)).toEqual([]);

    await page.getByLabel('가져올 자료').selectOption('employees');
    await choose(page, '사번,연차 기준,휴일 지역,근무시간표\nW1,매년,,\nW2,,한국,\nW3,,,월 09:00-25:00');
    await expectText(
      page.locator('tbody'),
      /“매년”: 입사일.* 중 하나로.*“한국”: KR, US.*“09:00-25:00”: 근무 시간을 09:00-12:00/i,
    );

    await choose(page, '사번,입사일,연차 산정 기준\nW1,2024-03-04,회계년도');
    await expectText(page.locator('tbody'), /^2 자동 부여 시작일 “연차 산정 기준” 항목과 함께/);
  });

  test("a dry run's warnings and a row of totals are shown in Korean", async () => {
    const held = await rig.service.employee();
    const page = await rig.open('#/files', { locale: 'ko-KR' });
    await page.getByLabel('가져올 자료').selectOption('permits');
    await choose(page, `사번,연도,일수\n${held},2027,15\n합계,2027,15`);
    await expectText(page.locator('tbody'), '합계나 비고 행으로 보입니다.');

    const strangers = Array.from({ length: 40 }, (_, index) => `NEW${index},2027,15`);
    await choose(page, ['사번,연도,일수', `${held},2027,15`, ...strangers].join('\n'));
    await expectText(page.locator('.note'), /2행: 종류와 기간이 같은.* 3, 4, [\d, ]+행 외 10건: 등록되지 않은 직원/);

    await page.getByLabel('가져올 자료').selectOption('leave-plans');
    await choose(page, `사번,휴가종류,시작일,종료일\n${held},연차,2027-03-08,2027-03-08`);
    await expectText(page.locator('.note'), '2행: 상태가 없어 일수만 예약됩니다.');
  });

  test('a partial import shows the rows that it leaves out, and a sheet takes the year that is entered', async () => {
    const page = await rig.open('#/files', { locale: 'ko-KR', viewport: PHONE });
    await page.getByLabel('오류가 있는 행은 빼고').check();
    await choose(page, '사번,입사일\nP1,2024-03-04\nP2,내일');
    await expectText(page.locator('.note'), '1개 행은 오류가 있어 제외됩니다. 아직 반영하지 않았습니다.');
    await press(page, '확인하고 가져오기');
    await expectText(page.locator('.note'), /일부만 가져왔습니다. 1개 행은 제외했습니다. 신규 1건/);
    await expectText(page.locator('tbody tr'), /^3 입사일 .*올바른 날짜가 아닙니다/);
    expect(await flawsOf(page)).toEqual([]);

    await page.getByLabel('가져올 자료').selectOption('permits');
    await choose(page, '사번,발생,이월,총사용,잔여\nP1,15,3,10,8');
    await expectText(page.locator('tbody'), '위에 연도를 입력해도 됩니다.');
    await page.getByLabel('파일에 연도가 없을 때 쓸 연도').fill('2027');
    await expectText(page.locator('tbody tr'), /P1.*연차.*0일.*8일/);
  });

  test('every problem of a long file can be reached', async () => {
    const page = await rig.open('#/files');
    await choose(
      page,
      ['employeeId,hiredOn', ...Array.from({ length: 230 }, (_, index) => `B${index},soon`)].join('\n'),
    );
    for (let turn = 0; turn < 4; turn++) await press(page, 'Next');
    await expectText(page.locator('tbody tr').last(), /^231 hiredOn/);
  });

  test('the preview shows each balance that changes, on a phone too', async () => {
    const id = await rig.service.employee(10);
    const page = await rig.open('#/files', { locale: 'ko-KR', viewport: PHONE });
    await page.getByLabel('가져올 자료').selectOption('permits');
    await choose(page, `사번,부여명,연도,일수,사용일수\n${id},2027,2027,18,2.5`);
    await expectText(page.locator('tbody tr'), new RegExp(`${id}.*연차.*10일.*15\\.5일`));
    expect(await flawsOf(page)).toEqual([]);
    expect(await rig.service.balance(id)).toMatchObject({ available: 10 });
  });

  test('a year of holidays opens only once it is said to be complete', async () => {
    const page = await rig.open('#/files');
    await page.getByLabel('What the file holds').selectOption('holidays');
    await choose(page, 'date,name\n2090-01-01,New Year');
    await expectText(page.locator('.note'), 'No leave can be booked in KR 2090 yet.');
    await page.getByLabel('The year whose public holidays').fill('2090');
    await expectText(page.locator('.note'), /Leave can be booked in KR 2090.*2090-03-01/);
  });

  test('a CSV from Korean Excel is checked again once its encoding is chosen', async () => {
    const page = await rig.open('#/files', { locale: 'ko-KR' });
    // 사번,이름 / K1,홍길동 in CP949
    await choose(page, Buffer.from('bbe7b9f82cc0ccb8a70a4b312cc8abb1e6b5bf', 'hex'));
    await expectText(page.locator('tbody'), 'CP949를 골라 주세요');
    await page.getByLabel('CSV 인코딩').selectOption('cp949');
    await press(page, '확인하고 가져오기');
    await expectText(page.locator('.note'), '가져왔습니다.');
    expect(await rig.service.get('/v1/employees/K1')).toMatchObject({ name: '홍길동' });
  });

  test.each([
    ['en-US', 'What the file holds', 'Download a blank file', 'How to fill it in', 'Refresh', /Accrual from.*Email/],
    ['ko-KR', '가져올 자료', '빈 양식 내려받기', '작성 방법', '리프레시', /연차 기준,자동 부여 시작일,회사 이메일/],
  ])(
    'each blank file in %s imports once it is filled in as the page says',
    async (locale, label, button, help, policy, needed) => {
      const { service } = rig;
      await service.expect(201, 'PUT', `/v1/policies/${encodeURIComponent(policy)}`, {
        leaveType: 'Annual',
        steps: [{ afterMonths: 0, days: 1 }],
      });
      const employeeId = await service.employee(5);
      const withoutPermit = `New-${locale}`;
      await service.expect(201, 'PUT', `/v1/employees/${withoutPermit}`, {});
      const page = await rig.open('#/files', { locale });
      await page.getByText(help).click();
      // Each file is filled in twice, without the one or the other of the columns that exclude each other.
      const alternatives = {
        employees: [[9], [10]],
        permits: [[2], [3, 4]],
        'leave-plans': [
          [4, 7, 10],
          [5, 6, 10],
        ],
        holidays: [[]],
        shifts: [[]],
      };
      for (const [table, blanks] of Object.entries(alternatives)) {
        await page.getByLabel(label).selectOption(table);
        const header = (await download(page, button)).content.toString();
        if (table === 'employees') expect(header).toMatch(needed);
        await page.locator('details table').waitFor();
        const examples = await page.locator('details td:nth-child(2)').allInnerTexts();
        if (table === 'permits') examples[0] = withoutPermit;
        if (table === 'leave-plans' || table === 'shifts') examples[0] = employeeId;
        for (const blank of blanks) {
          const row = examples.map((example, index) => (blank.includes(index) ? '' : example)).join();
          const path = `/v1/imports/${table}?dryRun=true${table === 'shifts' ? '&month=2027-02' : ''}`;
          const report = await service.expect(200, 'POST', path, Buffer.from(header + row));
          expect(report).toMatchObject({ created: 1, ignoredColumns: [], warnings: [] });
        }
      }
    },
  );

  test('exports arrive as files, and a workbook can be imported again', async () => {
    const employeeId = await rig.service.employee(7.5);
    const page = await rig.open('#/files');
    await page.getByLabel('What to export').selectOption('balances');
    await page.getByLabel('Balances as of').fill('2027-06-01');
    const balances = await download(page, 'Balances: Download as CSV');
    expect(balances.name).toBe('balances-2027-06-01.csv');
    expect(balances.content.toString()).toMatch(new RegExp(`${employeeId}.*7\\.5`));

    await page.getByLabel('What to export').selectOption('absences');
    await page.getByLabel('Header row').selectOption('ko');
    await page.getByLabel('From', { exact: true }).fill('2027-03-01');
    await page.getByLabel('To', { exact: true }).fill('2027-03-31');
    expect((await download(page, 'Absences for payroll: Download as CSV')).content.toString()).toContain(
      '사번,휴가종류,일수,시간',
    );

    await page.getByLabel('What to export').selectOption('employees');
    await choose(page, (await download(page, 'Employees: Download for Excel')).content);
    await expectText(page.locator('.note'), /New: 0 · changed: 0 · unchanged: [1-9]/);
  });
});
