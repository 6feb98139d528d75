// Sheets as HR keeps them, and the files that an HR system sends.
import { unique } from '../support/machine.js';
import { useService } from '../support/service.js';
import { download, imported, lines, refused, rowsOf, saying, upload } from './support.js';

const service = useService();
const other = useService();
beforeAll(() => void (other.now = service.now = new Date('2027-07-01T00:00:00Z')));
afterEach(async () => expect(await service.get('/v1/audit')).toMatchObject({ ok: true, problems: [] }));

const pathOf = (id) => `/v1/employees/${id}`;
const permitsOf = async (id, api = service) =>
  Object.fromEntries((await api.list(`${pathOf(id)}/permits`)).map(({ name, granted }) => [name, granted]));

/** A new employee's id, and files whose rows are all theirs. */
function someone() {
  const id = unique('E');
  return { id, file: (header, ...rows) => lines(`사번,${header}`, ...rows.map((row) => `${id},${row}`)) };
}

describe('remaining days', () => {
  test('that the other figures do not give are refused, with the columns that were not read', async () => {
    const { file } = someone();
    expect(await refused(service, 'permits', file('연도,발생,포상,사용,잔여', '2027,15,2,10,7'))).toEqual([
      [2, '잔여', saying('leave 5, not 7. These columns were not read: 포상')],
    ]);
    expect(await refused(service, 'permits', file('year,days,remaining', '2027,15,0'))).toEqual([
      [2, 'remaining', saying('Every column was read')],
    ]);
  });

  test('count adjustments, may be rounded, and do not mind what was posted since', async () => {
    const { id, file } = someone();
    const sheet = file('연도,발생,조정,소멸,사용,잔여', '2027,7.56,1,2,0.125,6.44');
    await imported(service, 'permits', sheet);
    const payout = { days: -1, kind: 'payout', reason: 'Paid' };
    const headers = { 'Idempotency-Key': id };
    await service.expect(201, 'POST', `${pathOf(id)}/permits/Annual-2027/adjustments`, payout, { headers });
    expect(await imported(service, 'permits', sheet)).toMatchObject({ unchanged: 1 });
    expect(await service.balance(id)).toMatchObject({ available: 5.435 });
  });
});

test('days that a correction adds can have been used', async () => {
  const { id, file } = someone();
  const sheet = file('연도,발생,조정,사용,잔여', '2027,15,2,16,1');
  await imported(service, 'permits', sheet);
  expect(await imported(service, 'permits', sheet)).toMatchObject({ unchanged: 1 });
  expect(await service.balance(id)).toMatchObject({ available: 1 });
});

describe('carried days', () => {
  const HEADER = '기준년도,발생,이월,총사용,잔여';
  const carryOf = (year, maxDays) => ({
    leaveType: 'Annual',
    endedFrom: `${year}-01-01`,
    endedTo: `${year}-12-31`,
    maxDays,
    months: 3,
  });

  test('get a permit of their own, are used first, and can be corrected', async () => {
    const { id, file } = someone();
    expect(await imported(service, 'permits', file(HEADER, '2027,15,3,10,8'))).toMatchObject({
      created: 1,
      ignoredColumns: [],
      balances: [{ before: 0, after: 8 }],
    });
    expect(await permitsOf(id)).toEqual({ 'Annual-2027': 8, 'Annual-2027-carried': 0 });
    for (const same of [
      file(HEADER, '2027,15,3,10,8'),
      file(HEADER, '2027,15,,,8'),
      file('연도,일수,사용', '2027,15,10'),
      file('연도,일수,이월,origin', '2027,15,3,manual'),
    ])
      expect(await imported(service, 'permits', same)).toMatchObject({ unchanged: 1 });

    for (const [row, own, carried] of [
      ['2027,15,4,1,18', 15, 3],
      ['2027,15,2,16,1', 1, 0],
      ['2027,15,0,,', undefined, undefined],
      ['2027,15,0,5,10', 10, 0],
    ]) {
      await upload(service, 'permits', file(HEADER, row)).expect(own === undefined ? 422 : 200);
      if (own !== undefined)
        expect(await permitsOf(id)).toEqual({ 'Annual-2027': own, 'Annual-2027-carried': carried });
    }
  });

  test.each([
    ['in one file', [['2026,15,0,10,5', '2027,15,3,0,18']]],
    ['later', [['2027,15,3,0,18'], ['2026,15,0,10,5']]],
  ])('leave the year before, if that is imported %s', async (_, files) => {
    const { id, file } = someone();
    for (const rows of [...files, ...files]) await imported(service, 'permits', file(HEADER, ...rows));
    expect(await permitsOf(id)).toEqual({ 'Annual-2026': 2, 'Annual-2027': 15, 'Annual-2027-carried': 3 });
  });

  test('that year-end has carried already are not added again', async () => {
    const { id, file } = someone();
    await imported(service, 'permits', file('연도,일수', '2024,4'));
    await service.expect(200, 'POST', '/v1/carry-overs', carryOf(2024, 3));
    expect(await refused(service, 'permits', file(HEADER, '2025,15,4,0,19'))).toEqual([
      [2, '이월', saying('has 3 carried')],
    ]);
    expect((await imported(service, 'permits', file(HEADER, '2025,15,3,0,18'))).balances).toMatchObject([
      { employeeId: id, before: 4, after: 19 },
    ]);
  });

  test('beside a total are refused, unless the remaining days tell', async () => {
    const { file } = someone();
    expect(await refused(service, 'permits', file('연도,총연차,이월', '2027,18,3'))).toEqual([
      [1, null, saying('총연차 may or may not hold')],
    ]);
    await imported(service, 'permits', file('연도,총연차,이월,잔여', '2027,15,3,18'));
  });

  test("count towards year-end's cap", async () => {
    const { id, file } = someone();
    await imported(service, 'permits', file(HEADER, '2022,15,0,5,10', '2023,15,3,0,18'));
    await service.expect(200, 'POST', '/v1/carry-overs', { ...carryOf(2022, 5), employeeIds: [id] });
    expect(await permitsOf(id)).toEqual({ 'Annual-2022': 5, 'Annual-2023': 15, 'Annual-2023-carried': 5 });
  });

  test('are exported with their link, and import again, as does a settlement', async () => {
    const { id, file } = someone();
    await imported(service, 'permits', file(HEADER, '2026,15,0,10,5', '2027,15,3,2,16'));
    const redated = someone();
    await imported(
      service,
      'permits',
      redated.file('validFrom,validTo,days', '2026-01-01,2026-06-30,4', '2026-07-01,2026-12-31,2'),
    );
    const order = { ...carryOf(2026, 5), employeeIds: [redated.id] };
    await service.expect(200, 'POST', '/v1/carry-overs', order);
    const longer = { days: 5, validFrom: '2027-01-04', validTo: '2027-09-30' };
    await service.permit(redated.id, 'carried-Annual-2026-12-31', longer).expect(200);
    const leaver = pathOf(unique('E'));
    const employment = { hiredOn: '2025-07-01', accrualFrom: '2025-07-01', lastWorkingDay: '2026-07-01' };
    await service.expect(201, 'PUT', leaver, { ...employment, accrual: 'kr-fiscal-year' });
    expect((await service.call('POST', `${leaver}/settlement`, {})).ok).toBe(true);

    await imported(other, 'employees', await download(service, 'employees.csv'));
    const exported = await download(service, 'permits.csv');
    expect(rowsOf(exported)).toContainEqual(
      expect.objectContaining({ employeeId: id, permit: 'Annual-2026', carriedTo: 'Annual-2027-carried' }),
    );
    expect(await imported(service, 'permits', exported)).toMatchObject({ created: 0, updated: 0 });
    await imported(other, 'permits', exported);
    expect(rowsOf(await download(other, 'permits.csv'))).toEqual(rowsOf(exported));
    expect(await other.get(`${leaver}/entitlement`)).toMatchObject({ owed: 0 });
    for (const api of [service, other]) await api.expect(200, 'POST', '/v1/carry-overs', { ...order, maxDays: 1 });
    expect(await permitsOf(redated.id, other)).toEqual(await permitsOf(redated.id));
    expect(await permitsOf(redated.id, other)).toMatchObject({ 'carried-Annual-2026-12-31': 1 });
  });
});

describe('a sheet of permits', () => {
  test('without a year takes it from the request, and a row that has its own keeps it', async () => {
    const { id, file } = someone();
    expect(await refused(service, 'permits', file('발생', '15'))).toEqual([[1, 'year', saying('?year=')]]);
    await imported(service, 'permits?year=2025', file('발생', '15'));
    await imported(
      service,
      'permits?year=2026',
      file('연도,유효기간,발생', ',,1', '2027,,2', ',2028.03.02~2029.03.01,3'),
    );
    expect(await permitsOf(id)).toEqual({
      'Annual-2025': 15,
      'Annual-2026': 1,
      'Annual-2027': 2,
      'Annual-2028-03-02-2029-03-01': 3,
    });
  });

  test('with one date is asked for the other, whatever year it gives', async () => {
    const { file } = someone();
    const sheet = file('연도,발생일,만료일,발생', ',2027-05-03,,15', '2027,,2028-03-31,15');
    expect(await refused(service, 'permits?year=2027', sheet)).toEqual([
      [2, '만료일', saying('is required with validFrom')],
      [3, '발생일', saying('is required with validTo')],
    ]);
  });

  test('cannot grant a type that needs no balance, but an export keeps one that is stored', async () => {
    const { id, file } = someone();
    expect(await refused(service, 'permits', file('휴가 그룹,연도,일수', '병가,2027,5'))).toEqual([
      [2, '휴가 그룹', saying('Sick needs no balance')],
    ]);
    await service.expect(201, 'PUT', '/v1/leave-types/Study', { needsBalance: true });
    await imported(service, 'permits', file('휴가종류,연도,일수', 'Study,2027,5'));
    await service.expect(200, 'PUT', '/v1/leave-types/Study', { needsBalance: false });
    await other.expect(201, 'PUT', '/v1/leave-types/Study', { needsBalance: false });
    const [header, ...rows] = (await download(service, 'permits.csv')).toString().split('\r\n');
    await imported(other, 'permits', lines(header, ...rows.filter((row) => row.startsWith(id))));
    await other.expect(200, 'PUT', '/v1/leave-types/Study', { needsBalance: true });
    expect(await other.balance(id, '2027-07-01', 'Study')).toMatchObject({ available: 5 });
  });
});

describe('a list of leave', () => {
  const plansOf = async (id) =>
    (await service.list(`/v1/leave-plans?employeeId=${id}`))
      .map(({ startDate, startTime, leaveDays, status }) => `${startDate} ${startTime} ${leaveDays} ${status}`)
      .sort();

  test('may have one column of dates, parts of a day as types, and its own words for waiting', async () => {
    const { id, file } = someone();
    await service.permit(id, 'a', { days: 15, year: 2027 }).expect(201);
    const sheet = file(
      '휴가 그룹,휴가일자,시작시간,종료시간,상태,결재번호,잔여',
      '연차,2027-03-08,,,APPROVED,,14',
      `연차,2027.03.09(화) ~ 03.11(목),,,PENDING,${unique('D')},11`,
      '반차(오후),2027-03-12,,,PENDING,,10.5',
      '오전반반차,2027-03-15,,,승인,,10.25',
      '"오후\n반반차",2027-03-15,,,승인,,10',
      '반반차,2027-03-16,13:00,15:00,승인,,9.75',
    );
    expect(await imported(service, 'leave-plans', sheet)).toMatchObject({
      warningFacts: [{ code: 'no-document', rows: [4] }],
    });
    expect(await plansOf(id)).toEqual([
      '2027-03-08 null 1 Approved',
      '2027-03-09 null 3 InApproval',
      '2027-03-12 14:00 0.5 Planned',
      '2027-03-15 09:00 0.25 Approved',
      '2027-03-15 16:00 0.25 Approved',
      '2027-03-16 13:00 0.25 Approved',
    ]);
    expect(await imported(service, 'leave-plans', sheet)).toMatchObject({ unchanged: 6 });
  });

  test('that gives part of a day only by its days is asked which part', async () => {
    const { id, file } = someone();
    await service.permit(id, 'a', { days: 15, year: 2027 }).expect(201);
    const rows = ['연차,2027-03-08,0.5', '반반차,2027-03-09,0.25', '오전반차,2027-03-10,0.25'];
    expect(await refused(service, 'leave-plans', file('휴가종류,휴가일자,일수', ...rows))).toEqual([
      [2, '일수', saying('does not say which')],
      [3, '휴가종류', saying('either will do')],
      [4, '일수', saying('not 0.25')],
    ]);
  });

  test('is refused in its own column, once for each fault', async () => {
    const { id, file } = someone();
    await service.permit(id, 'a', { days: 15, year: 2027 }).expect(201);
    const rows = [
      '연차,soon',
      '연차,',
      '연차,"2027-03-08, 2027-03-10"',
      '반반차,2027-03-08',
      '오전반반차,2027-03-07',
      '연차\0,2027-03-09',
    ];
    expect(await refused(service, 'leave-plans', file('휴가종류,휴가일자', ...rows))).toEqual([
      [2, '휴가일자', saying('not a date')],
      [3, '휴가일자', 'is required'],
      [4, '휴가일자', saying('a row each')],
      [5, '휴가종류', saying('which quarter')],
      [6, '휴가일자', saying('no working time')],
      [7, '휴가종류', saying('control characters')],
    ]);
  });
});

describe('a list of employees', () => {
  test('may have a column of leaving dates, but no row may rely on it', async () => {
    await imported(service, 'employees', lines('사번,퇴사일', 'L1,', 'L2,-'));
    const file = lines('사번,퇴직일자,마지막 근무일', 'L1,2027-04-01,2027-03-31', 'L2,2027-04-01,');
    expect(await refused(service, 'employees', file)).toEqual([[3, '퇴직일자', saying('or the day after')]]);
  });

  test.each([
    ['employees', '사번', ''],
    ['permits', '사번,연도,일수', ',2027,1'],
  ])('or of %s makes no two people of an id with and without its zeros', async (table, header, rest) => {
    const file = (...ids) => lines(header, ...ids.map((id) => id + rest));
    expect(await refused(service, table, file('102', '00102'))).toEqual([[2, '사번', saying('both 102 and 00102')]]);
    await imported(service, table, file('00103'));
    expect(await refused(service, table, file('00103', '103'))).toEqual([[3, '사번', saying('00103 exists')]]);
  });

  test('that is partial keeps the good rows, and nothing of the others', async () => {
    const { employeeId: booked } = await service.plan();
    await service.expect(200, 'PUT', pathOf(booked), { aliases: ['old@x'] });
    const file = lines(
      'employeeId,hiredOn,lastWorkingDay,aliases',
      `${booked},2020-01-01,2027-01-31,new@x`,
      'Q3,2027-01-04,,',
      'Q4,someday,,',
      'Q5,2027-01-04,2026-01-01,',
      'Q6,,,old@x',
    );
    const { key } = await service.expect(201, 'POST', '/v1/api-keys', { name: 'HR system', role: 'service' });
    const send = (route, status) => service.expect(status, 'POST', `/v1/imports/${route}`, Buffer.from(file), { key });
    await send('employees', 422);
    await send('permits', 403);
    const dryRun = await send('employees?partial=true&dryRun=true', 200);
    await service.expect(404, 'GET', pathOf('Q3'));
    expect(await send('employees?partial=true', 200)).toEqual(dryRun);
    expect(dryRun).toMatchObject({ created: 1, updated: 0, errors: [2, 4, 5, 6].map((row) => ({ row })) });
    expect(await service.get(pathOf('Q3'))).toMatchObject({ hiredOn: '2027-01-04' });
    expect(await service.get(pathOf(booked))).toMatchObject({ hiredOn: null, aliases: ['old@x'] });
    for (const id of ['Q4', 'Q5', 'Q6']) await service.expect(404, 'GET', pathOf(id));
    await service.expect(200, 'PUT', pathOf('Q3'), { aliases: ['new@x'] });
  });

  test('that is partial is still refused if a quotation mark swallows rows', async () =>
    expect(await refused(service, 'employees?partial=true', lines('사번,이름', 'S1,a', 'S2,"b', 'S3,c'))).toEqual([
      [3, null, saying('not closed')],
    ]));
});

test('no table brings back someone who has been erased, until a PUT has', async () => {
  const { id, file } = someone();
  const files = {
    employees: file('이름', 'Somebody'),
    permits: file('연도,일수', '2027,15'),
    'leave-plans': file('휴가종류,휴가일자,상태,사유', '연차,2027-03-08,승인,Private'),
  };
  await imported(service, 'employees', files.employees);
  await service.expect(204, 'DELETE', pathOf(id));
  for (const [table, sheet] of Object.entries(files))
    expect(await refused(service, table, sheet)).toEqual([[2, '사번', saying('has been erased')]]);
  expect(JSON.stringify(await imported(service, 'employees?partial=true', files.employees))).not.toContain(id);
  await service.expect(404, 'GET', pathOf(id));

  const colleague = await service.employee();
  await imported(
    service,
    'leave-plans',
    lines('사번,휴가종류,휴가일자,상태,approverId', `${colleague},연차,20270308,승인,${id}`),
  );
  expect(await service.list(`/v1/leave-plans?employeeId=${colleague}`)).toMatchObject([{ approverId: null }]);

  await service.expect(201, 'PUT', pathOf(id), {});
  for (const [table, sheet] of Object.entries(files)) await imported(service, table, sheet);
});

describe("a year's days from a file and from statutory accrual", () => {
  const ACCRUING = { hiredOn: '2020-01-01', accrual: 'kr-fiscal-year', accrualFrom: '2027-01-01' };

  test('the file is refused if it comes second, even for a grant that is not made yet', async () => {
    const { id, file } = someone();
    await service.expect(201, 'PUT', pathOf(id), ACCRUING);
    const both = expect.stringMatching(/Move the employee’s accrualFrom, .* name the permit/);
    expect(await refused(service, 'permits', file('연도,일수,사용', '2026,17,0', '2027,18,11', '2031,20,0'))).toEqual([
      [3, '일수', both],
      [4, '일수', both],
    ]);
    const extra = file('부여명,시작일,종료일,부여일수', '포상,2027-01-01,2027-12-31,2', ',2027-01-01,2027-03-31,1');
    expect((await imported(service, 'permits', extra)).warningFacts).toEqual([
      { code: 'same-period', rows: [2] },
      { code: 'within-grant', rows: [3] },
    ]);
  });

  test.each([
    ['from the go-live date', {}, '2027-07-01,2027-12-31', '2027-01-01 to 2027-12-31'],
    [
      'for the calendar year, by hire date',
      { hiredOn: '2020-03-15', accrual: 'kr-hire-date' },
      '2027-01-01,2027-12-31',
      '2027-03-15 to 2028-03-14',
    ],
    [
      'of monthly days',
      { hiredOn: '2027-02-01', accrualFrom: '2027-02-01' },
      '2027-03-01,2028-01-31',
      '2027-02-01 to 2028-01-31',
    ],
  ])('a row %s is refused in either order, until accrualFrom is the go-live date', async (_, terms, dates, granted) => {
    const early = { ...ACCRUING, ...terms };
    const { id, file } = someone();
    const sheet = file('validFrom,validTo,days', `${dates},4`);
    await service.expect(201, 'PUT', pathOf(id), early);
    expect(await refused(service, 'permits', sheet)).toEqual([[2, 'days', saying(granted)]]);
    await service.expect(200, 'PUT', pathOf(id), { accrualFrom: '2027-07-02' });
    await imported(service, 'permits', sheet);
    expect(await service.expect(409, 'PUT', pathOf(id), early)).toMatchObject({ detail: saying(granted) });
    expect(await service.balance(id, '2027-07-01')).toMatchObject({ available: 4 });
  });

  test("a rehired employee's row is no repeat of the earlier employment's grant", async () => {
    const { id, file } = someone();
    await service.expect(201, 'PUT', pathOf(id), { ...ACCRUING, lastWorkingDay: '2027-02-28' });
    await service.expect(200, 'POST', `${pathOf(id)}/rehire`, { hiredOn: '2027-04-01' });
    await service.expect(200, 'PUT', pathOf(id), { accrualFrom: '2027-07-02' });
    await imported(service, 'permits', file('validFrom,validTo,days', '2027-05-01,2028-03-31,3'));
    expect(await service.balance(id, '2027-07-01')).toMatchObject({ available: 3 });
  });

  test('the accrual is refused if it comes second, by PUT or by file', async () => {
    const { id, file } = someone();
    await imported(service, 'permits', file('연도,일수,사용', '2027,18,11'));
    expect(await service.expect(409, 'PUT', pathOf(id), ACCRUING)).toMatchObject({
      code: 'permit-in-use',
      detail: expect.stringMatching(/Move accrualFrom, .* name the permit/),
    });
    await service.expect(200, 'PUT', pathOf(id), { ...ACCRUING, accrualFrom: '2027-07-01' });
    const earlier = await imported(service, 'employees?partial=true', file('accrualFrom', '2027-01-01'));
    expect(earlier).toMatchObject({ updated: 0, balances: [], errors: [{ message: saying('Move accrualFrom') }] });
    expect(await service.balance(id)).toMatchObject({ available: 7 });

    await imported(service, 'permits', file('연도,일수,사용', '2027,0,0'));
    await service.expect(200, 'PUT', pathOf(id), ACCRUING);
    expect(await refused(service, 'permits', file('연도,일수', '2027,1'))).toHaveLength(1);
  });

  test('a pair that is stored already holds up nothing', async () => {
    const { id, file } = someone();
    await service.expect(201, 'PUT', pathOf(id), ACCRUING);
    await imported(service, 'permits', file('부여명,연도,일수', 'Annual-2027,2027,7'));
    await service.expect(200, 'PUT', pathOf(id), { hiredOn: '2019-01-01', accrualFrom: '2026-01-01', team: 'Legal' });
    expect(await imported(service, 'permits', file('연도,일수', '2027,6'))).toMatchObject({ updated: 1 });
    await service.expect(200, 'POST', '/v1/accruals/run', { through: '2029-01-01' });
    expect(await permitsOf(id)).toMatchObject({ 'Annual-2027': 6, 'accrued-2027-01-01': 18, 'accrued-2029-01-01': 19 });
  });
});
