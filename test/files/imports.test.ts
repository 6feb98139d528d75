import { receiveMessages } from '../../src/inbox/receive.js';
import { eventually } from '../support/eventually.js';
import { describeWith, unique } from '../support/machine.js';
import { useService } from '../support/service.js';
import { download, imported, lines, rawWorkbook, refused, rowsOf, saying, textCell, upload } from './support.js';

const service = useService();
beforeAll(() => void (service.now = new Date('2027-03-02T00:00:00Z')));
afterEach(async () => expect(await service.get('/v1/audit')).toMatchObject({ ok: true, problems: [] }));

const counts = (created, updated, unchanged) => ({ created, updated, unchanged });
const plansOf = (id) => service.list(`/v1/leave-plans?employeeId=${id}`);

describe('employees', () => {
  test('a dry run answers as the import will, and the same file again changes nothing', async () => {
    const file = lines('No,사번,성명,입사일,,Memo', '1,00701,"가\n나",2024.3.4,note', '2,00702,다,20240305', '3,,,');
    expect(await imported(service, 'employees?dryRun=true', file)).toEqual({
      ...counts(2, 0, 0),
      changes: [2, 3].map((row) => expect.objectContaining({ row, action: 'added' })),
      unlistedChanges: 0,
      ignoredColumns: ['No', 'E', 'Memo'],
      warnings: [],
      warningFacts: [],
      balances: [],
    });
    await service.expect(404, 'GET', '/v1/employees/00701');
    await upload(service, 'employees?dryRun', file).expect(400);
    expect(await imported(service, 'employees', file)).toMatchObject(counts(2, 0, 0));
    expect(await imported(service, 'employees', file)).toMatchObject(counts(0, 0, 2));
    expect(await service.get('/v1/employees/00701')).toMatchObject({ name: '가 나', hiredOn: '2024-03-04' });
  });

  test('the answer says who changes and how, and lists only so many who are new', async () => {
    await imported(service, 'employees', lines('employeeId,name,team', 'Z1,A,Sales', 'Z2,B,Sales'));
    const newcomers = Array.from({ length: 502 }, (_, index) => `NEW${index},Sales`);
    const file = lines('employeeId,team', ...newcomers, 'Z1,Support', 'Z2,Sales');
    const { changes, unlistedChanges } = await imported(service, 'employees?dryRun=true', file);
    expect(changes[0]).toEqual({
      row: 504,
      action: 'changed',
      record: 'employee',
      key: 'Z1',
      employeeId: 'Z1',
      name: 'A',
      fields: { team: { from: 'Sales', to: 'Support' } },
    });
    expect([changes.length, unlistedChanges]).toEqual([501, 2]);
  });

  test('rosters and holidays say what they replace', async () => {
    await imported(service, 'employees', lines('employeeId', 'Z3'));
    const roster = await imported(service, 'shifts', lines('employeeId,date,shifts', 'Z3,2027-03-08,off'));
    expect(roster.changes).toMatchObject([
      { fields: { shifts: { from: { '2027-03-08': null }, to: { '2027-03-08': [] } } } },
    ]);
    await imported(service, 'holidays', lines('date,name', '2035-06-14,Founding day'));
    const holidays = await imported(service, 'holidays', lines('date,name', '2035-06-14,Picnic'));
    expect(holidays.changes).toMatchObject([
      { key: 'KR/2035-06-14', fields: { name: { from: 'Founding day', to: 'Picnic' } } },
    ]);
  });

  test('a blank cell keeps the stored value, and (clear) removes it', async () => {
    await imported(service, 'employees', lines('employeeId,name,team,hiredOn', 'K1,A,Sales,2020-01-01'));
    expect(await imported(service, 'employees', lines('employeeId,name,team,hiredOn', 'K1,,(clear),-'))).toMatchObject(
      counts(0, 1, 0),
    );
    expect(await service.get('/v1/employees/K1')).toMatchObject({ name: 'A', team: null, hiredOn: '2020-01-01' });
  });

  test('an address and a language are read, kept by a file without them, and refused if unclear', async () => {
    await imported(service, 'employees', lines('사번,이메일,언어', 'M1,Sample.A@example.com,영어'));
    await imported(service, 'employees', lines('사번,이름', 'M1,Sample A'));
    expect(await service.get('/v1/employees/M1')).toMatchObject({ email: 'Sample.A@example.com', language: 'en' });
    const unclear = lines('사번,이메일,언어', 'M1,a@example.com; b@example.com,', 'M2,,일본어');
    expect(await refused(service, 'employees', unclear)).toEqual([
      [2, '이메일', saying('one e-mail address')],
      [3, '언어', saying('one of en, ko')],
    ]);
  });

  test('a no-break space makes no second team, and a stored one is no change', async () => {
    await service.expect(201, 'PUT', '/v1/employees/N1', { name: 'A\u00A0B' });
    const file = lines('employeeId,name,team,region', 'N1,A\u00A0B,,', 'N2,,Sales\u00A0East,ＵＳ');
    expect(await imported(service, 'employees', file)).toMatchObject(counts(1, 0, 1));
    expect(await service.get('/v1/employees/N2')).toMatchObject({ team: 'Sales East', region: 'US' });
  });

  test('a dated work week changes nothing the second time', async () => {
    const file = lines(
      '사번,입사일,연차 기준,자동 부여 시작일,근무시간표,근무시간표 적용일',
      'W1,2020-01-01,입사일,2027-01-01,월-목 9:00-18:00,2026-06-01',
    );
    expect(await imported(service, 'employees', file)).toMatchObject(counts(1, 0, 0));
    expect(await imported(service, 'employees', file)).toMatchObject(counts(0, 0, 1));
  });

  test('one answer names every bad row, and no row lands', async () => {
    const { employeeId: booked } = await service.plan();
    await service.expect(201, 'PUT', '/v1/employees/0042', {});
    const file = lines(
      'Employee ID,Hired on,Last working day',
      'Good,2024-01-01,',
      'B3,03/04/2024,#REF!',
      'B4,2024-05-01,2024-04-01',
      'Good,,',
      `${booked},,2027-03-08`,
      ',2024-01-01,',
      'B8,2024,1,1',
      '42,,',
      '합계,,',
      '※ as of March',
    );
    expect(await refused(service, 'employees', file)).toEqual([
      [3, 'Hired on', saying('can mean')],
      [3, 'Last working day', saying('spreadsheet error')],
      [4, 'Last working day', saying('must not be before hiredOn')],
      [5, 'Employee ID', saying('repeats row 2')],
      [6, null, saying('outside the employment')],
      [7, 'Employee ID', 'is required'],
      [8, null, saying('more cells than the header')],
      [9, 'Employee ID', saying('0042 exists')],
      [10, 'Employee ID', saying('a total or a remark')],
      [11, 'Employee ID', saying('a total or a remark')],
    ]);
    await service.expect(404, 'GET', '/v1/employees/Good');
  });

  test('a bad row in a later chunk undoes the earlier ones', async () => {
    const rows = Array.from({ length: 1200 }, (_, index) => `Many${String(index).padStart(4, '0')},`);
    expect(await refused(service, 'employees', lines('employeeId,accrual', ...rows, 'ManyZ,kr-hire-date'))).toEqual([
      [1202, 'hiredOn', saying('required with accrual')],
    ]);
    await service.expect(404, 'GET', '/v1/employees/Many0000');
  });

  test('an Idempotency-Key gives the first answer again, and a dry run does not use it up', async () => {
    const file = lines('사번', unique('E'));
    const key = { 'Idempotency-Key': unique('K') };
    for (const route of ['employees?dryRun=true', 'employees', 'employees'])
      expect((await upload(service, route, file, key).expect(200)).body).toMatchObject(counts(1, 0, 0));
    expect(await imported(service, 'employees', file)).toMatchObject(counts(0, 0, 1));
  });

  test('files past the limits are refused', async () => {
    await upload(service, 'employees', Buffer.alloc(20 * 1024 * 1024 + 1, 'a')).expect(413);
    await upload(service, 'leave-plans', `사번,휴가종류,시작일,종료일\n${'A\n'.repeat(20_001)}`).expect(413);
  });
});

describe('permits', () => {
  const permitsOf = async (id) =>
    (await service.list(`/v1/employees/${id}/permits`)).map(({ name, leaveType, granted }) => [
      name,
      leaveType,
      granted,
    ]);

  test('are named after their type and period, and grant what is left', async () => {
    const file = lines(
      '사번;이름;휴가종류;연도;시작일;종료일;일수;사용일수',
      'P1;가;연차;2027;;;15,1;0,2',
      'P1;가;compensatory;2027;2027.2.1;2027.7.31;1,125;',
    );
    expect(await imported(service, 'permits', file)).toMatchObject({
      created: 2,
      ignoredColumns: ['이름'],
      warnings: [saying('not known')],
    });
    expect(await permitsOf('P1')).toEqual([
      ['Annual-2027', 'Annual', 14.9],
      ['Compensatory-2027-02-01-2027-07-31', 'Compensatory', 1.125],
    ]);
    expect(await imported(service, 'permits', file)).toMatchObject(counts(0, 0, 2));
    expect(
      await imported(service, 'permits', lines('사번,시작일,종료일,일수', 'P1,2027-01-01,2027-12-31,16')),
    ).toMatchObject(counts(0, 1, 0));
    expect((await service.list('/v1/employees/P1/ledger')).at(-1)).toMatchObject({
      days: 0.9,
      cause: 'import by admin key',
    });
  });

  test('a blank leave type keeps the type of a named permit', async () => {
    await service.permit('P2', 'extra', { days: 2, year: 2027, leaveType: 'Compensatory' }).expect(201);
    await imported(service, 'permits', lines('employeeId,permit,year,days', 'P2,extra,2027,3'));
    expect(await permitsOf('P2')).toEqual([['extra', 'Compensatory', 3]]);
  });

  test('a file never undoes an adjustment', async () => {
    const file = (paidOut) => lines('employeeId,permit,year,days,paidOut', `P3,a,2027,15,${paidOut}`);
    await imported(service, 'permits', file(2));
    const payout = { days: -1, kind: 'payout', reason: 'Paid' };
    await service.expect(201, 'POST', '/v1/employees/P3/permits/a/adjustments', payout, {
      headers: { 'Idempotency-Key': 'p3' },
    });
    expect(await refused(service, 'permits', file(2))).toEqual([[2, 'paidOut', saying('is 3 in the ledger')]]);
    for (const paidOut of ['', 3])
      expect(await imported(service, 'permits', file(paidOut))).toMatchObject(counts(0, 0, 1));
    expect(await permitsOf('P3')).toEqual([['a', 'Annual', 12]]);
  });

  test('the rules of the API refuse rows', async () => {
    const { employeeId } = await service.plan();
    await service.expect(201, 'PUT', '/v1/employees/P5', {
      hiredOn: '2025-01-01',
      accrual: 'kr-hire-date',
      accrualFrom: '2027-01-01',
    });
    const file = lines(
      'employeeId,permit,leaveType,year,days,used',
      `${employeeId},2027,,2027,2,`,
      'P4,,Gardening,2027,1,',
      'P4,,,2026,1,2',
      'P4,,,,1,',
      'P4,,연차,2027,1,',
      'P4,,annual,2027,1,',
      'P4,accrued-2027-01-01,,2027,15,',
      'P5,accrued-2027-01-01,,2027,20,',
    );
    expect(await refused(service, 'permits', file)).toEqual([
      [2, 'days', saying('without a permit')],
      [3, 'leaveType', saying('no leave type Gardening')],
      [4, 'used', saying('more than days')],
      [5, 'year', saying('is required')],
      [7, 'employeeId', saying('repeats row 6')],
      [8, 'permit', saying('statutory accrual')],
      [9, 'days', saying('gives 15 days')],
    ]);
  });
});

describe('leave plans', () => {
  const HEADER = '사번,휴가종류,시작일,종료일,상태,결재번호';

  test('history comes in Approved, and a decision that came first is applied', async () => {
    const id = await service.employee();
    const document = unique('D');
    expect(await service.decide(document, 'Rejected')).toBe('parked');
    const file = lines(
      HEADER,
      `${id},연차,2027-03-08,2027-03-09,승인,`,
      `${id},연차,2027-03-08,2027-03-09,취소,`,
      `${id},${'오후 반차'.normalize('NFD')},2027-03-10,2027-03-10,,`,
      `${id},연차,2027-03-11,2027-03-11,,${document}`,
    );
    expect(await imported(service, 'leave-plans', file)).toMatchObject({
      created: 4,
      warnings: [saying('without a status')],
    });
    const plans = await plansOf(id);
    expect(plans.map(({ status, leaveDays }) => [status, leaveDays]).sort()).toEqual([
      ['Approved', 2],
      ['Cancelled', 2],
      ['Planned', 0.5],
      ['Rejected', 1],
    ]);
    expect(await service.balance(id)).toMatchObject({ used: 2, reserved: 0.5 });
    expect(await service.list(`/v1/leave-plans/${plans[0].id}/history`)).toMatchObject([
      { cause: 'import by admin key' },
    ]);
    expect(await imported(service, 'leave-plans', file)).toMatchObject(counts(0, 0, 4));
  });

  test('the same file sent several times at once lands once', async () => {
    const id = await service.employee();
    const file = lines(HEADER, `${id},연차,2027-03-08,2027-03-09,승인,`, `${id},연차,2027-03-15,2027-03-15,취소,`);
    const answers = await Promise.all([1, 2, 3].map(() => imported(service, 'leave-plans', file)));
    expect(answers.map(({ created }) => created).sort()).toEqual([0, 0, 2]);
  });

  test('the same file does not bring back leave that was cancelled since', async () => {
    const id = await service.employee();
    const file = lines(HEADER, `${id},연차,2027-03-08,2027-03-09,승인,`, `${id},연차,2027-03-15,2027-03-17,승인,`);
    await imported(service, 'leave-plans', file);
    const [whole, part] = await plansOf(id);
    await service.expect(200, 'POST', `/v1/leave-plans/${whole.id}/cancel`, {});
    await service.expect(200, 'POST', `/v1/leave-plans/${part.id}/cancel`, { dates: ['2027-03-16'] });
    expect(await imported(service, 'leave-plans', file)).toMatchObject(counts(0, 0, 2));
    expect(await service.balance(id)).toMatchObject({ used: 2 });
  });

  test('a row approves a Planned plan, and is not mistaken for one that was rejected', async () => {
    const planned = await service.plan({});
    const rejected = await service.plan();
    await service.decide(rejected.approvalId, 'Rejected');
    const file = lines(
      HEADER,
      ...[planned, rejected].map(({ employeeId }) => `${employeeId},연차,2027-03-08,2027-03-10,승인,`),
    );
    expect(await imported(service, 'leave-plans', file)).toMatchObject(counts(1, 1, 0));
    for (const { employeeId } of [planned, rejected])
      expect(await service.balance(employeeId)).toMatchObject({ used: 3, reserved: 0 });
  });

  test('the rules of the API refuse rows', async () => {
    const id = await service.employee(3);
    const waiting = await service.plan();
    const other = await service.plan();
    const file = lines(
      `${HEADER},일수,region`,
      `${id},연차,2027-03-08,2027-03-09,,`,
      `${id},Annual,2027-03-08,2027-03-09,승인,`,
      `${id},병가,2027-03-09,2027-03-09,,`,
      `${id},연차,2027-03-15,2027-03-16,,`,
      `${id},병가,2027-03-22,2027-03-23,,,3`,
      `${id},반차,2027-03-24,2027-03-24,,`,
      'Nobody,연차,2027-03-08,2027-03-08,,',
      `${waiting.employeeId},연차,2027-03-08,2027-03-10,승인,${waiting.approvalId}`,
      `${id},병가,2027-04-01,2027-04-01,,${other.approvalId}`,
      `${other.employeeId},병가,2027-03-08,2027-03-08,승인,,1,KR`,
      `${other.employeeId},연차,2027-04-01,2027-04-30,승인,,,KR`,
      `${other.employeeId},병가,2027-05-11,2027-05-11,승인,,0,KR`,
    );
    expect(await refused(service, 'leave-plans', file)).toEqual([
      [3, null, saying('repeats row 2')],
      [4, '시작일', saying('already has that time')],
      [5, '종료일', saying('needs 2 days')],
      [6, '일수', saying('count as 2 days, not 3')],
      [7, '휴가종류', saying('which half')],
      [8, '사번', saying('no employee Nobody')],
      [9, '상태', saying('is InApproval')],
      [10, '결재번호', saying('belongs to another plan')],
      [11, '시작일', saying('already has that time')],
      [12, '종료일', saying('needs 22 days')],
      [13, '일수', saying('count as 1 days, not 0')],
    ]);
    expect(await plansOf(id)).toEqual([]);
  });
});

describe('holidays', () => {
  test('only completeYear opens a year', async () => {
    const id = await service.employee();
    const book = () => service.submit(id, '2091-02-28', '2091-03-02', { leaveType: 'Unpaid' });
    const year = [{ region: 'KR', year: 2091 }];
    expect(await imported(service, 'holidays', lines('날짜,이름', '2091-06-14,창립기념일'))).toMatchObject({
      created: 1,
      coveredYears: [],
      uncoveredYears: year,
    });
    const list = lines('날짜,이름', '2091-01-01,신정', '2091-03-01,삼일절');
    expect(await imported(service, 'holidays?dryRun=true', list)).toMatchObject({ uncoveredYears: year });
    await upload(service, 'holidays?completeYear=2092', list).expect(400);
    expect(await imported(service, 'holidays?dryRun=true&completeYear=2091', list)).toMatchObject({
      coveredYears: year,
      warnings: [saying('2091-08-15')],
    });
    expect((await book().expect(422)).body.code).toBe('calendar-not-covered');
    await imported(service, 'holidays?completeYear=2091', list);
    expect((await book().expect(201)).body.leaveDays).toBe(2);
    expect(await imported(service, 'holidays', list)).toMatchObject({
      ...counts(0, 0, 2),
      coveredYears: [],
      warnings: [],
    });
  });

  test("a calendar's layout is read, and two holidays may share a date", async () => {
    const file = lines('Start date,Subject', '2092-10-03,개천절', '2092-10-03,추석');
    expect(await imported(service, 'holidays?completeYear=2092', file)).toMatchObject(counts(2, 0, 0));
    expect(await imported(service, 'holidays', file)).toMatchObject(counts(0, 0, 2));
    expect(rowsOf(await download(service, 'holidays.csv'))).toContainEqual(
      expect.objectContaining({ date: '2092-10-03', name: '개천절, 추석' }),
    );
    const unclear = lines(
      'Start date,End date,Subject',
      '2092-10-03,,a',
      '2092-10-03,,(clear)',
      '2092-11-03,2092-11-05,b',
    );
    expect(await refused(service, 'holidays', unclear)).toEqual([
      [3, 'Start date', saying('repeats row 2')],
      [4, 'End date', saying('one row for each date')],
    ]);
  });

  test('half a day stays so until the file says otherwise', async () => {
    const id = await service.employee();
    await service.submit(id, '2027-04-07').expect(201);
    const file = (part) => lines('날짜,휴일명,반일 구분', `2027-04-07,체육 행사,${part}`);
    expect((await imported(service, 'holidays', file('오후'))).balances).toMatchObject([{ before: 14, after: 14.5 }]);
    expect(await imported(service, 'holidays', file(''))).toMatchObject(counts(0, 0, 1));
    expect((await imported(service, 'holidays', file('종일'))).balances).toMatchObject([{ before: 14.5, after: 15 }]);
  });

  test('booked leave is recounted, and a removal that it cannot bear has its row', async () => {
    const id = await service.employee(3);
    await service.submit(id, '2027-11-08', '2027-11-10').expect(201);
    const file = (name) => lines('date,name', `2027-11-01,${name}`, `2027-11-09,${name}`, `2027-11-30,${name}`);
    expect(await imported(service, 'holidays', file('Closed'))).toMatchObject({
      created: 3,
      recounted: 1,
      balances: [{ employeeId: id, before: 0, after: 1 }],
    });
    await service.submit(id, '2027-11-15').expect(201);
    expect(await refused(service, 'holidays', file('(clear)'))).toEqual([[3, 'date', saying('would then take more')]]);
    expect(await refused(service, 'holidays', file(''))).toHaveLength(3);
  });
});

test.each(['reason', 'rejectReason', 'approverId'])('half a character in %s is refused by its row', async (column) => {
  const rows = [
    ['employeeId', 'leaveType', 'startDate', 'endDate', 'status', column],
    [await service.employee(), 'Annual', '2027-03-08', '2027-03-08', 'Rejected', 'no_xD800_'],
  ].map((cells) => `<row>${cells.map(textCell).join('')}</row>`);
  expect(await refused(service, 'leave-plans', rawWorkbook(`<sheetData>${rows.join('')}</sheetData>`))).toEqual([
    [2, column, saying('lone surrogate')],
  ]);
});

describeWith(['postgres'], 'beside other work', () => {
  test('a row agrees with an approval that commits while the import waits for its plan', async () => {
    const { employeeId, startDate, endDate, approvalId } = await service.plan();
    const file = lines(
      'employeeId,leaveType,startDate,endDate,approvalId,status',
      `${employeeId},Annual,${startDate},${endDate},${approvalId},Approved`,
    );
    const { database, context } = service.app;
    const body = Buffer.from(JSON.stringify({ documentId: approvalId, status: 'Approved' }));
    const waiters = () =>
      database.sql.rows`SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
    let importing;
    await database.transaction(async (tx) => {
      await receiveMessages(tx, context, [{ body, parsed: context.system.read(body) }]);
      importing = upload(service, 'leave-plans', file).then((answer) => answer.body);
      await eventually(async () => expect(await waiters()).toHaveLength(1), 5);
    });
    expect(await importing).toMatchObject(counts(0, 0, 1));
  });
});
