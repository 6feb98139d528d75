import { listLeaveTypes } from '../../src/balances/leave-types.js';
import { attendanceFor, newLeaveType } from '../../src/balances/leave.rules.js';
import { koreanSetOver, setUpLeaveTypes } from '../../src/policies/korea/leave-types.js';
import { unique } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();
const put = (name, body) => service.call('PUT', `/v1/leave-types/${encodeURIComponent(name)}`, body);
const typeNamed = async (name) => (await service.list('/v1/leave-types')).find((type) => type.name === name);

test('a Korean installation has the statutory set', async () => {
  const rows = (await service.list('/v1/leave-types')).map((type) =>
    [
      type.name,
      type.labels,
      type.counts,
      type.attendance,
      type.needsBalance
        ? 'permit'
        : type.limits.map(({ days, per, pieces }) => [days, per, pieces ?? []].flat().join('/')),
      type.confidential ? 'confidential' : [],
    ]
      .flat()
      .join(' '),
  );
  expect(rows).toEqual([
    'Absent 결근 working-days absent',
    'Annual 연차 working-days attended permit',
    'CivicDuty 공가 working-days attended',
    'Compensatory 보상휴가 working-days attended permit',
    'FamilyCare 가족돌봄휴가 working-days attended 10/year',
    'Fertility 난임치료휴가 working-days attended 6/year confidential',
    'Maternity 출산전후휴가 calendar-days attended',
    'Menstrual 생리휴가 working-days attended 1/month confidential',
    'Miscarriage 유산·사산휴가 calendar-days attended confidential',
    'Parental 육아휴직 calendar-days attended',
    'Paternity 배우자 출산휴가 배우자 출산전후휴가 working-days attended 20/event/4',
    'Sick 병가 working-days excluded confidential',
    'SpouseMiscarriage 배우자 유산·사산휴가 working-days attended 5/event confidential',
    'Unpaid 무급휴가 working-days excluded',
    'WorkInjury 업무상 재해 working-days attended confidential',
  ]);
});

test("the set leaves a company's own names alone", () => {
  const own = ['Sick', '병가', '육아휴직', 'maternity'].map((name) => newLeaveType(name, false));
  const stored = koreanSetOver(own);
  expect(stored.find(({ name }) => name === 'Sick')).toMatchObject({ labels: [], confidential: true });
  expect(stored.map(({ name }) => name).sort()).toEqual([
    'Absent',
    'CivicDuty',
    'FamilyCare',
    'Fertility',
    'Menstrual',
    'Miscarriage',
    'Paternity',
    'Sick',
    'SpouseMiscarriage',
    'WorkInjury',
  ]);
});

test('processes that start together add the set once, and a restart undoes no change', async () => {
  const { prisma } = service.app.database.sql;
  await prisma.leaveTypeSet.deleteMany();
  await prisma.leaveType.delete({ where: { name: 'WorkInjury' } });
  await Promise.all([1, 2, 3].map(() => setUpLeaveTypes(service.app)));
  expect(await typeNamed('WorkInjury')).toMatchObject({ labels: ['업무상 재해'] });

  await put('WorkInjury', { labels: [], confidential: false }).expect(200);
  await setUpLeaveTypes(service.app);
  expect(await typeNamed('WorkInjury')).toMatchObject({ labels: [], confidential: false });
});

describe('outside Korea', () => {
  const abroad = useService({ REGION: 'DE', TIME_ZONE: 'Europe/Berlin' });
  test('there are only the four starting types', async () => {
    const names = (await abroad.list('/v1/leave-types')).map(({ name }) => name);
    expect(names).toEqual(['Annual', 'Compensatory', 'Sick', 'Unpaid']);
  });
});

test('a field left out keeps its value, and only the counting is fixed by plans', async () => {
  const name = unique('T');
  expect((await put(name, { labels: ['x'] })).body).toMatchObject({ errors: [{ path: 'needsBalance' }] });
  await put(name, { needsBalance: false, labels: ['안식'], limits: [{ days: 3, per: 'year' }] }).expect(201);
  await service.submit(await service.employee(), '2027-03-08', '2027-03-08', { leaveType: '안식' }).expect(201);

  const change = { attendance: 'excluded', confidential: true, advanceDays: 1.5 };
  expect((await put('안식', change).expect(200)).body).toEqual({
    name,
    needsBalance: false,
    counts: 'working-days',
    labels: ['안식'],
    limits: [{ days: 3, per: 'year' }],
    rules: {},
    retired: false,
    ...change,
  });
  expect((await put(name, { counts: 'calendar-days' })).body).toMatchObject({ code: 'wrong-status' });
});

test.each(['연차', 'ANNUAL', 'confidential'])('%s cannot be the label of another type', async (label) => {
  expect((await put('Unpaid', { labels: [label] })).body).toMatchObject({ code: 'label-taken', label });
});

test('no type can be named Confidential', async () => {
  expect((await put('Confidential', { needsBalance: false })).body.code).toBe('label-taken');
});

test('a change of attendance reaches only the grants that are not yet due', async () => {
  const name = unique('T');
  await put(name, { needsBalance: false, attendance: 'absent' }).expect(201);
  await put(name, { attendance: 'attended' }).expect(200);
  await service.submit(await service.employee(), '2027-03-08', '2027-03-08', { leaveType: name }).expect(201);
  for (const [day, attendance] of [
    ['2027-04-01', 'absent'],
    ['2027-04-01', 'excluded'],
    ['2028-04-01', 'absent'],
  ]) {
    service.now = new Date(day);
    await put(name, { attendance }).expect(200);
  }
  service.now = undefined;
  const type = (await listLeaveTypes(service.app.database.sql)).find((each) => each.name === name);
  const dueDays = ['2020-01-01', '2027-04-01', '2027-04-02', '2028-04-01', '2028-04-02'];
  expect(dueDays.map((day) => attendanceFor(type, day))).toEqual([
    'attended',
    'attended',
    'excluded',
    'excluded',
    'absent',
  ]);
});
