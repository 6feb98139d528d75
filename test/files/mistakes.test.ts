// Files that would mislead: the wrong table, totals, hidden rows, and bad rows beside good ones.
import { useService } from '../support/service.js';
import { imported, lines, rawWorkbook, refused, saying, textCell, upload } from './support.js';

const service = useService();
beforeAll(() => void (service.now = new Date('2027-03-02T00:00:00Z')));

const faultsOf = async (table, file) =>
  (await upload(service, table, file).expect(422)).body.errors.map(({ row, code }) => [row, code]);

describe('a file of another table', () => {
  test.each([
    ['permits', 'wrong-table', '사번,휴가종류,시작일,종료일,일수,상태\nA,연차,2027-03-08,2027-03-09,2,승인'],
    ['permits', 'leave-as-permits', '사번,휴가종류,시작일,종료일,일수,사유\nA,연차,2027-03-05,2027-03-08,2,여행'],
    ['permits', 'leave-as-permits', '사번,휴가종류,시작일,종료일,연차일수\nA,연차,2027-03-08,2027-03-09,2'],
    ['permits', 'leave-as-permits', '사번,휴가종류,사용 시작일,사용 종료일,일수\nA,연차,2027-03-08,2027-03-09,2'],
    ['permits', 'leave-as-permits', 'Employee ID,Effective from,Effective to,Days\nA,2027-03-08,2027-03-09,2'],
    ['permits', 'leave-as-permits', 'Employee ID,Start date,End date,Days\nA,2027-03-05,2027-03-05,0.5'],
    [
      'employees',
      'wrong-table',
      'employeeId,leaveType,startDate,endDate,status,region\nA,Annual,2027-03-08,2027-03-09,Approved,US',
    ],
    ['leave-plans', 'wrong-table', '사번,휴가종류,시작일,종료일,부여일수\nA,병가,2027-01-01,2027-12-31,15'],
    ['holidays', 'personal-holidays', '사번,이름,시작일\nA,가,2027-03-08'],
  ])('is refused as %s: %s', async (table, code, file) => expect(await faultsOf(table, file)).toEqual([[1, code]]));

  test.each([
    ['permits', '사번,휴가종류,시작일,종료일,일수,사유\nA,보상휴가,2027-03-01,2027-08-31,2,야근'],
    ['permits', '사번,사용 시작일,사용 종료일,부여일수\nA,2027-07-26,2027-07-30,5'],
    ['permits', 'employeeId,validFrom,validTo,days\nA,2027-07-26,2027-07-30,5'],
    ['employees', '사번,이름,휴가종류,시작일,종료일,부여일수,사용일수\nA,가,연차,2027-01-01,2027-12-31,15,1'],
  ])('is not suspected in sound %s (%#)', async (table, file) =>
    expect(await imported(service, `${table}?dryRun=true`, file)).toMatchObject({ created: 1 }),
  );
});

test.each([
  [
    'permits',
    '사번,이름,연도,일수',
    ['합계,,,30', ',총 계,,30', ',,,30', '영업팀 소계,,2027,30', 'Total (2),,,30', '※ 3월 기준'],
  ],
  ['leave-plans', '사번,휴가종류,시작일,종료일,일수', ['합계,,,,3', ',,,합계,3']],
  ['holidays', '날짜,이름', ['Total,15']],
])('a total under %s is called one', async (table, header, totals) =>
  expect(await faultsOf(table, lines(header, ...totals))).toEqual(totals.map((_, index) => [index + 2, 'total-row'])),
);

test.each([
  ['employees', 'employeeId,hiredOn', 'A1,2020-02-30', 'A1,2020-02-03'],
  ['permits', 'employeeId,leaveType,year,days', 'A1,연차,2027,many', 'A1,,2027,1'],
  ['leave-plans', '사번,휴가종류,시작일,종료일,일수', 'A1,병가,20270308,20270308,one', 'A1,Sick,20270308,20270308,1'],
])('a bad row of %s does not hide its repeat', async (table, ...rows) =>
  expect(await faultsOf(table, lines(...rows))).toEqual([
    [2, expect.any(String)],
    [3, 'repeat'],
  ]),
);

test('a stray quotation mark does not hide the rows around it', async () =>
  expect(
    await faultsOf('employees', lines('사번,이름,입사일', 'A,a,someday', 'B, "b, c"', 'C,c,', 'D,d,46454')),
  ).toEqual([
    [2, 'not-a-date'],
    [3, 'open-quote'],
    [5, 'day-number'],
  ]));

test("a permit's row is blamed only for its own fault", async () => {
  const id = await service.employee(3);
  await service.permit(id, 'comp', { days: 1, year: 2027, leaveType: 'Compensatory' }).expect(201);
  await service.submit(id, '2027-03-08', '2027-03-10').expect(201);
  await service.submit(id, '2027-03-11', '2027-03-11', { leaveType: 'Compensatory' }).expect(201);
  const file = (...rows) =>
    lines('employeeId,permit,leaveType,year,days,paidOut', ...rows.map((row) => `${id},${row}`));
  expect(
    await refused(
      service,
      'permits',
      file('2027,,2027,1,', 'next,,2028,5,', 'comp,,2027,0,', 'old,,2026,1,2', 'older,,2025,2,1'),
    ),
  ).toEqual([
    [2, 'days', saying('without a permit')],
    [4, 'days', saying('without a permit')],
    [5, 'days', saying('would hold -1')],
  ]);
  // Days that only move to another permit leave nothing uncovered, whatever else is wrong.
  expect(await faultsOf('permits', file('2027,,2027,1,', 'comp,,2027,0,', 'more,,2027,2,'))).toEqual([[3, 'refused']]);
});

test('hidden rows and columns are imported, and pointed out', async () => {
  const row = (attributes, ...cells) => `<row${attributes}>${cells.map(textCell).join('')}</row>`;
  const rows = [row('', '사번', '부서'), row('', 'H1', 'a'), row(' hidden="1"', 'H2', 'b'), row(' ht="0"', 'H3', 'c')];
  const file = rawWorkbook(`<cols><col min="2" max="9" hidden="true"/></cols><sheetData>${rows.join('')}</sheetData>`);
  expect(await imported(service, 'employees', file)).toMatchObject({
    created: 3,
    warnings: [saying('Rows 3, 4: hidden'), saying('부서')],
    warningFacts: [
      { code: 'hidden-rows', rows: [3, 4] },
      { code: 'hidden-columns', columns: ['부서'] },
    ],
  });
});

test("a format shapes an id, and leaves an amount's value alone", async () => {
  const header = ['사번', '연도', '일수'].map(textCell).join('');
  const cells = '<c s="1"><v>7</v></c><c s="2"><v>2027</v></c><c s="3"><v>15</v></c>';
  const file = rawWorkbook(`<sheetData><row>${header}</row><row>${cells}</row></sheetData>`, {
    formats: ['"E"000', '"FY"0', '0"개"'],
  });
  expect((await imported(service, 'permits', file)).balances).toMatchObject([
    { employeeId: 'E007', leaveType: 'Annual', before: 0, after: 15 },
  ]);
});
