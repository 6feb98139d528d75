// Working lives that are not five equal days go through files with their figures.
import { unique } from '../support/machine.js';
import { useService } from '../support/service.js';
import { download, imported, lines, refused, rowsOf, saying } from './support.js';

const TABLES = ['holidays', 'employees', 'shifts', 'permits', 'leave-plans'];
const source = useService();
const empty = useService();
const at = (date) => void (source.now = empty.now = new Date(`${date}T00:00:00Z`));

const week = (shifts, days = 'mon tue wed thu fri') => Object.fromEntries(days.split(' ').map((day) => [day, shifts]));
const FULL = ['09:00-12:00', '13:00-18:00'];
const ACCRUING = { hiredOn: '2020-01-01', accrual: 'kr-hire-date', accrualFrom: '2026-01-01' };

const put = (id, fields) =>
  source
    .call('PUT', `/v1/employees/${id}`, fields)
    .expect(({ status, body }) => expect([status < 300, body]).toEqual([true, expect.anything()]));
const waiting = async (id, from, to, more = {}) =>
  (await source.submit(id, from, to, { approvalId: unique('D'), ...more }).expect(201)).body;
async function approved(...asked: Parameters<typeof waiting>) {
  const plan = await waiting(...asked);
  await source.decide(plan.approvalId, 'Approved');
  return plan;
}

async function populate() {
  at('2027-02-01');
  await source.expect(200, 'PUT', '/v1/holidays/KR/2027-04-07', { name: '체육 행사', part: 'pm' });
  await put('uneven', {
    ...ACCRUING,
    workWeek: { ...week(FULL, 'mon tue'), ...week(['09:00-11:00'], 'wed thu fri') },
    aliases: ['u@example.com', '=7'],
    leads: ['Research, Seoul', 'Sales'],
  });
  await approved('uneven', '2027-03-08', '2027-03-10');

  const night = ['20:00-01:00', '02:00-08:00'];
  const rota = { start: '2027-03-01', days: [FULL, FULL, [], night, night, [], [], [], []] };
  await put('rota', { ...ACCRUING, rota, worksHolidays: true });
  await source.expect(200, 'PUT', '/v1/employees/rota/shifts', { '2027-03-02': [], '2027-03-07': night });
  await approved('rota', '2027-03-01', '2027-03-07');

  await put('expecting', { ...ACCRUING, rota, worksHolidays: true });
  await put('expecting', { workWeek: week(['09:00-15:00']), reducedHours: 'pregnancy', workWeekSince: '2027-03-01' });
  await approved('expecting', '2027-03-08', '2027-03-09', { startTime: '13:00' });

  await put('shorter', ACCRUING);
  await put('shorter', { workWeek: week(['09:00-16:00'], 'mon tue wed'), workWeekSince: '2026-07-01' });
  await put('shorter', { reducedHours: true, fullTimeHours: 37.5, workWeekSince: '2027-05-01' });
  await source.expect(200, 'POST', '/v1/carry-overs', {
    leaveType: 'Annual',
    endedFrom: '2026-12-31',
    endedTo: '2026-12-31',
    maxDays: 30,
    months: 6,
  });

  await put('nights', { workWeek: week(['22:00-06:00']) });
  await source.permit('nights', 'a', { days: 9, year: 2027 }).expect(201);
  await approved('nights', '2027-03-08', '2027-03-13');

  await put('away', ACCRUING);
  await approved('away', '2026-03-01', '2026-10-31', { leaveType: 'Unpaid' });
  await approved('away', '2027-03-15', '2027-03-19', { leaveType: 'Paternity', eventDate: '2027-03-13' });
  await approved('away', '2027-04-05', '2027-04-08', { startPart: 'pm', endPart: 'am' });

  await put('back', { ...ACCRUING, lastWorkingDay: '2026-03-31' });
  await approved('back', '2026-03-09', '2026-03-10');
  await source.expect(200, 'POST', '/v1/employees/back/rehire', { hiredOn: '2026-09-01' });

  const SHORT = { workWeek: week(FULL, 'mon tue'), workWeekSince: '2025-01-01' };
  await put('overbooked', ACCRUING);
  await approved('overbooked', '2027-06-07', '2027-06-29');
  await put('overbooked', { ...SHORT, workWeek: week(FULL, 'mon') });
  await put('overpaid', ACCRUING);
  const payout = { days: -17, kind: 'payout', reason: 'Paid' };
  const headers = { 'Idempotency-Key': 'paid' };
  await source.expect(201, 'POST', '/v1/employees/overpaid/permits/accrued-2027-01-01/adjustments', payout, {
    headers,
  });
  await put('overpaid', SHORT);

  await put('stopped', ACCRUING);
  await put('stopped', { accrual: null });

  await imported(source, 'permits', 'employeeId,year,days,used\nchanger,2027,15,2');
  await approved('changer', '2027-01-11', '2027-01-11');
  const first = await approved('changer', '2027-03-15', '2027-03-17');
  const second = await approved('changer', '2027-03-16', '2027-03-19', { replaces: first.id });
  await waiting('changer', '2027-03-08', '2027-03-17', { replaces: second.id });
  await source.runLoop('follow-ups');
}
beforeAll(populate, 60_000);

async function booksOf(service) {
  const files = ['permits.csv', 'holidays.csv', 'balances.csv?on=2027-06-01', 'balances.csv?on=2026-03-01'];
  return {
    employees: await service.list('/v1/employees'),
    plans: (await service.list('/v1/leave-plans')).map(({ version, createdAt, ...plan }) => plan),
    files: await Promise.all(files.map((file) => download(service, file).then(rowsOf))),
    overdrafts: await service.list('/v1/overdrafts'),
    audit: (await service.get('/v1/audit')).problems,
  };
}

test('exports with Korean headers import again, with the same figures', async () => {
  const before = await booksOf(source);
  expect(before.files[2]).toContainEqual(expect.objectContaining({ employeeId: 'away', granted: '5.96' }));
  expect(before.overdrafts.map(({ employeeId }) => employeeId)).toEqual(['overbooked', 'overpaid']);
  expect(before.audit).toEqual([]);
  const files = await Promise.all(TABLES.map((table) => download(source, `${table}.csv?headers=ko`)));
  for (const [index, table] of TABLES.entries()) {
    expect(Object.keys(rowsOf(files[index])[0]).filter((heading) => !/[가-힣]/.test(heading))).toEqual([]);
    await imported(empty, table, files[index]);
  }
  for (const service of [source, empty]) {
    for (const [index, table] of TABLES.entries())
      expect(await imported(service, table, files[index])).toMatchObject({
        created: 0,
        updated: 0,
        ignoredColumns: [],
        warnings: [],
        balances: [],
      });
    expect(await booksOf(service)).toEqual(before);
  }
  await empty.expect(200, 'PUT', '/v1/employees/stopped', { accrual: 'kr-hire-date', accrualFrom: '2027-02-01' });
  expect(await empty.balance('stopped')).toMatchObject({ granted: 18 });
});

test('a waiting change that was restored still replaces its original', async () => {
  const [change] = await empty.list('/v1/leave-plans?employeeId=changer&status=InApproval');
  await empty.decide(change.approvalId, 'Approved');
  expect(await empty.get(`/v1/leave-plans/${change.replaces}`)).toMatchObject({
    status: 'Cancelled',
    replacedBy: change.id,
  });
});

test('a change is not blamed for the row of its original', async () => {
  const id = await source.employee();
  const original = '01900000-0000-7000-8000-000000000001';
  const file = (days) =>
    lines(
      'employeeId,leaveType,startDate,endDate,status,leaveDays,planId,replaces',
      `${id},Annual,2027-03-08,2027-03-09,Planned,,,${original}`,
      `${id},Annual,2027-03-09,2027-03-09,Approved,${days},${original},`,
    );
  for (const days of [2, 'one'])
    expect((await refused(source, 'leave-plans', file(days))).map(([row]) => row)).toEqual([3]);
  expect(await imported(source, 'leave-plans', file(1))).toMatchObject({ created: 2, balances: [{ after: 13 }] });
});

test('an export changes no schedule once a later one has begun, but an edited week holds from today', async () => {
  const file = (await download(source, 'employees.csv')).toString();
  at('2027-06-01');
  expect(await imported(source, 'employees', file)).toMatchObject({ updated: 0 });
  const edited = file.replace(',mon-wed 09:00-16:00,', ',mon-thu 09:00-16:00,');
  expect(await imported(source, 'employees', edited)).toMatchObject({ updated: 1 });
  at('2027-06-10');
  expect(await imported(source, 'employees', edited)).toMatchObject({ updated: 0 });
  const { schedules } = await source.get('/v1/employees/shorter');
  expect(schedules.map(({ from }) => from)).toEqual([null, '2026-07-01', '2027-05-01', '2027-06-01']);
});

test.each(['weekHistory', '근무시간표 이력'])('the column %s is refused, with what to use instead', async (column) =>
  expect(await refused(empty, 'employees', `employeeId,${column}\nold,2020-01-01 mon 09:00-18:00`)).toEqual([
    [1, column, saying('the column schedules')],
  ]),
);

test('permits and plans that the first release stored come in with their figures', async () => {
  const files = {
    employees: lines(
      'employeeId,name,team,region,hiredOn,lastWorkingDay,workWeek,accrual,accrualFrom,schedules',
      'old,,,KR,2020-01-01,,mon-wed 09:00-12:00 13:00-18:00,kr-hire-date,2027-01-01,start KR 40h mon-fri 09:00-12:00 13:00-18:00 | *2026-07-01 KR 40h mon-wed 09:00-12:00 13:00-18:00',
    ),
    permits: lines(
      'employeeId,permit,leaveType,validFrom,validTo,days,corrected,paidOut,lapsed,carryOver,origin,kept',
      'old,accrued-2027-01-01,Annual,2027-01-01,2027-12-31,10.8,1,,,,yearly,yes',
    ),
    'leave-plans': lines(
      'employeeId,leaveType,startDate,endDate,part,startTime,endTime,skipDates,leaveDays,status,approvalId,reason,approverId,approvedTime,rejectReason,region,workWeek,planId',
      'old,Annual,2027-03-08,2027-03-12,,,,,5,Approved,,,,2027-01-04T00:00:00Z,,KR,mon-fri 09:00-12:00 13:00-18:00,01900000-0000-7000-8000-000000000002',
    ),
  };
  for (const [table, file] of Object.entries(files)) await imported(empty, table, file);
  for (const [table, file] of Object.entries(files))
    expect(await imported(empty, table, file)).toMatchObject({ unchanged: 1, ignoredColumns: [] });
  expect(await empty.balance('old')).toMatchObject({ granted: 11.8, used: 5 });
  expect((await empty.get('/v1/employees/old')).schedules.map(({ from }) => from)).toEqual([null, '2026-07-01']);
});

test('its due grants keep their size, whatever absences come in', async () => {
  await imported(empty, 'employees', 'employeeId,hiredOn,accrual,accrualFrom\nsick,2020-01-01,kr-hire-date,2027-01-01');
  await imported(
    empty,
    'permits',
    'employeeId,permit,year,days,origin,kept\nsick,accrued-2027-01-01,2027,18,yearly,yes',
  );
  await imported(empty, 'leave-plans', '사번,휴가종류,시작일,종료일,상태\nsick,병가,2026-03-01,2026-10-31,승인');
  expect(await empty.balance('sick')).toMatchObject({ granted: 18 });
});

test('plans that it stored keep their days on 1 May, and at uneven hours', async () => {
  const week = 'mon 09:00-17:00; wed thu 09:00-11:00';
  await imported(empty, 'employees', `employeeId,workWeek\ntight,${week}`);
  await imported(empty, 'permits', 'employeeId,permit,year,days\ntight,a,2025,3');
  const row = (date, index) =>
    `tight,Annual,${date},${date},1,4,Approved,KR,${week},01900000-0000-7000-8000-00000000001${index}`;
  const file = lines(
    'employeeId,leaveType,startDate,endDate,leaveDays,leaveHours,status,region,workWeek,planId',
    ...['2025-04-21', '2025-04-28', '2025-05-01'].map(row),
  );
  expect((await imported(empty, 'leave-plans', file)).balances).toMatchObject([{ before: 3, after: 0 }]);
});

test("a file does not set the days of an installation's own statutory grant", async () =>
  expect(
    await refused(
      source,
      'permits',
      'employeeId,permit,year,days,origin,kept\naway,accrued-2027-01-01,2027,18,yearly,yes',
    ),
  ).toEqual([[2, 'days', saying('gives 5.96 days')]]));

test('payroll gets the days within its dates and no reasons, and plans can be chosen by status', async () => {
  const path = '/v1/exports/absences.csv?from=2027-03-01&to=2027-03-09';
  const { text } = await source.call('GET', path, undefined, { key: await source.key('service') }).expect(200);
  expect(rowsOf(Buffer.from(text))).toContainEqual({
    employeeId: 'uneven',
    leaveType: 'Annual',
    days: '2',
    hours: '16',
  });
  await source.expect(403, 'GET', path, undefined, { key: await source.key('reader') });
  await source.expect(400, 'GET', '/v1/exports/absences.csv?from=2027-03-09&to=2027-03-01');
  expect(rowsOf(await download(source, 'leave-plans.csv?status=cancelled'))).toMatchObject([
    { employeeId: 'changer', startDate: '2027-03-15' },
  ]);
});

test('three waiting changes go through files beside approved ones, and a fourth is refused even if overdrawn', async () => {
  const id = await source.employee();
  const originals = [];
  for (const day of ['08', '09', '10', '11']) {
    const first = await approved(id, `2027-03-${day}`, `2027-03-${day}`);
    originals.push(await approved(id, `2027-06-${day}`, `2027-06-${day}`, { replaces: first.id }));
  }
  const changeOf = (original, index) =>
    `${id},Annual,2027-07-0${5 + index},2027-07-0${5 + index},Planned,01900000-0000-7000-8000-00000000002${index},${original.id},yes`;
  const file = (plans) =>
    lines('employeeId,leaveType,startDate,endDate,status,planId,replaces,overdrawn', ...plans.map(changeOf));
  expect(await refused(source, 'leave-plans', file(originals))).toEqual([
    [5, 'replaces', saying(`${id} already has 3 changes waiting`)],
  ]);
  expect(await imported(source, 'leave-plans', file(originals.slice(0, 3)))).toMatchObject({ created: 3 });

  for (const table of ['employees', 'permits', 'leave-plans']) {
    const [header, ...rows] = (await download(source, `${table}.csv`)).toString().split('\r\n');
    await imported(empty, table, lines(header, ...rows.filter((row) => row.startsWith(id))));
  }
  const plansIn = async (service) =>
    (await service.list(`/v1/leave-plans?employeeId=${id}`)).map(({ version, createdAt, ...plan }) => plan);
  expect(await plansIn(empty)).toHaveLength(11);
  expect(await plansIn(empty)).toEqual(await plansIn(source));
  expect(await empty.balance(id)).toEqual(await source.balance(id));
});
