import { useService } from '../support/service.js';
import { unique } from '../support/machine.js';
import { download, imported, lines, refused, rowsOf, saying } from './support.js';

const service = useService();
const CODES = encodeURIComponent('주=08:00-20:00; 야=20:00-08:00; 연차=');

async function setDates(employeeId) {
  const dates = await service.list(`/v1/employees/${employeeId}/shifts?from=2027-02-01&to=2027-04-30`);
  return dates.filter(({ isSet }) => isSet).map(({ date, shifts }) => `${date.slice(5)} ${shifts.join(' ')}`.trim());
}

test('a month as HR keeps it is previewed, imported by a service key, and recounts leave', async () => {
  const { employeeId } = await service.plan();
  const file = lines(
    '2027년 3월 근무표,,,,,,,',
    '사번,이름,8,9,10,11,12,근무일수',
    ',,월,화,수,목,금,',
    `${employeeId},Sample,연차,-,주,야,비번,2`,
  );
  const path = `/v1/imports/shifts?month=2027-03&codes=${CODES}`;
  const key = await service.key('service');
  const preview = await service.expect(200, 'POST', `${path}&dryRun=true`, Buffer.from(file), { key });
  expect(preview).toMatchObject({
    created: 1,
    balances: [{ employeeId, before: 12, after: 13 }],
    ignoredColumns: ['근무일수'],
  });
  expect(await setDates(employeeId)).toEqual([]);
  await service.expect(200, 'POST', path, Buffer.from(file), { key }).then((done) => expect(done).toEqual(preview));
  expect(await setDates(employeeId)).toEqual(['03-09', '03-10 08:00-20:00', '03-11 20:00-08:00', '03-12']);
  expect(await service.expect(200, 'POST', path, Buffer.from(file))).toMatchObject({ unchanged: 1, balances: [] });
});

test.each([
  ['', '2027-03-08', '2027.3.9 (화)'],
  ['month=2027-03', '8일', '9(화)'],
  ['month=2027-03', '3/8', '3월 9일'],
  ['month=2027-03', 'Mon 8', '9-Mar'],
  ['month=2027-03&dateOrder=dmy', '8.3.', '09/03/2027'],
])('with ?%s, columns may be headed %s and %s', async (query, ...headings) => {
  const id = await service.employee();
  await imported(service, `shifts?${query}`, lines(`Employee ID,${headings}`, `${id},9:00 ~ 13:00,OFF`));
  expect(await setDates(id)).toEqual(['03-08 09:00-13:00', '03-09']);
});

test('a row a date sets, changes and clears, warns of a blank, and is what the export gives', async () => {
  const id = await service.employee();
  const file = (...rows) => lines('사번,근무일자,근무시간', ...rows.map((row) => `${id},${row}`));
  await imported(service, 'shifts', file('2027-03-08,휴무', '2027-03-09,휴무', '2027-04-01,휴무'));
  const changes = file('2027-03-08,(clear)', '2027-03-09,08:00-12:00 13:00-20:00', '2027-03-10,off', '2027-04-01,');
  expect(await imported(service, 'shifts', changes)).toMatchObject({
    created: 1,
    updated: 2,
    unchanged: 1,
    warningFacts: [{ code: 'dates-left', rows: [5] }],
  });
  const march = rowsOf(await download(service, 'shifts.csv?from=2027-03-01&to=2027-03-31'));
  expect(march.filter(({ employeeId }) => employeeId === id)).toEqual([
    { employeeId: id, date: '2027-03-09', shifts: '08:00-12:00 13:00-20:00' },
    { employeeId: id, date: '2027-03-10', shifts: 'off' },
  ]);
  const again = await imported(service, 'shifts', await download(service, 'shifts.xlsx?headers=ko'));
  expect(again).toMatchObject({ created: 0, updated: 0, warnings: [] });
});

test.each([
  ['', '사번,1,2', [1, '1', saying('?month=2027-03')]],
  ['month=2027-03', '사번,31,1', [1, null, saying('not in order')]],
  ['month=2027-03', '사번,3/31,4/1', [1, '4/1', saying('not in the month')]],
  ['', '사번,03/04/2027,03/13/2027', [1, '03/04/2027', saying('dateOrder')]],
  ['', '사번,이름,부서', [1, null, saying('a column for each date')]],
])('with ?%s, the header %s is refused', async (query, header, error) => {
  expect(await refused(service, `shifts?${query}`, lines(header, 'E1,off,off'))).toEqual([error]);
});

test('every bad row is named, and nothing is kept', async () => {
  const [good, coded, tired] = await Promise.all([1, 2, 3].map(() => service.employee()));
  const rows = [`${good},off,off`, `${coded},D,off`, `${tired},off,22:00-10:00`, 'nobody,off,off', `${good},off,off`];
  expect(await refused(service, 'shifts?month=2027-03', lines('사번,8,9', ...rows))).toEqual([
    [3, '8', saying('"D" is no shift')],
    [4, '9', 'must not overlap the shifts of 2027-03-10'],
    [5, '사번', saying('nobody')],
    [6, null, saying('repeats row 2')],
  ]);
  expect(await setDates(good)).toEqual([]);
});

test("the employees' file takes a rota, work on holidays and pregnancy hours as people type them", async () => {
  const id = unique('E');
  const header = '사번,교대 근무 주기,공휴일 근무,법정 근로시간 단축';
  await imported(
    service,
    'employees',
    lines(header, `${id},2027.3.1: 8:00~20:00 ×2; 휴무; 20:00-08:00; 비번,예,임신기`),
  );
  expect(await service.get(`/v1/employees/${id}`)).toMatchObject({
    rota: { start: '2027-03-01', days: [['08:00-20:00'], ['08:00-20:00'], [], ['20:00-08:00'], []] },
    worksHolidays: true,
    reducedHours: 'pregnancy',
  });
  expect(await refused(service, 'employees', lines(header, `${id},주주야야비비,,`))).toEqual([
    [2, '교대 근무 주기', saying('is not a rota')],
  ]);
});

test('a rota that is edited in an exported file stays full time, and one beside 40 hours is warned of', async () => {
  const id = unique('E');
  await imported(service, 'employees', lines('employeeId,rota', `${id},2027-03-01: 08:00-19:00; off`));
  const exported = String(await download(service, 'employees.csv')).split('\r\n');
  const edited = exported.find((line) => line.startsWith(id)).replace('19:00', '18:00');
  expect(await imported(service, 'employees', lines(exported[0], edited))).toMatchObject({ updated: 1, warnings: [] });
  expect(await service.get(`/v1/employees/${id}`)).toMatchObject({ fullTimeHours: 35 });

  const partTime = lines('employeeId,rota,fullTimeHours', `${id},2027-03-01: 08:00-18:00; off,40`);
  expect(await imported(service, 'employees', partTime)).toMatchObject({
    warningFacts: [{ code: 'part-time-rota', rows: [2] }],
  });
  expect(await imported(service, 'employees', partTime)).toMatchObject({ unchanged: 1, warnings: [] });
});
