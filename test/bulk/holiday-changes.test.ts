import { imported, lines, refused, saying } from '../files/support.js';
import { expectRefusal, THREE_DAY_WEEK, useLeave } from '../kinds/leave/support.js';
import { unique } from '../support/machine.js';

// The calendar is shared, so each test keeps to dates of its own.
const service = useLeave();
afterEach(() => service.expectSoundBooks());

const daysOf = async (...plans) => (await Promise.all(plans.map(service.reread))).map(({ leaveDays }) => leaveDays);

test('a holiday declared late returns its day once, and removing it charges the day once', async () => {
  const plan = await service.approved(await service.employee(), '2027-03-08', '2027-03-10');
  for (const recounted of [1, 0]) await service.addHoliday('2027-03-09').expect(200, { recounted });
  expect(await service.reread(plan)).toMatchObject({ leaveDays: 2, version: 3 });
  expect(await service.balance(plan.employeeId)).toMatchObject({ used: 2, available: 13 });
  for (const recounted of [1, 0]) await service.removeHoliday('2027-03-09').expect(200, { recounted });
  expect(await service.reread(plan)).toMatchObject({ days: plan.days, version: 4 });
  const events = (await service.list('/v1/events')).filter(({ subject }) => subject === plan.id);
  expect(events.slice(2).map(({ type }) => type)).toEqual(['leave-plan.recounted', 'leave-plan.recounted']);
});

test('parts of a day come back as they were, and a plan without days stays live', async () => {
  const employeeId = await service.employee();
  const morning = await service.approved(employeeId, '2027-04-06', '2027-04-06', { part: 'am' });
  const fromFour = await service.approved(employeeId, '2027-04-06', '2027-04-07', { startTime: '16:00' });
  await service.addHoliday('2027-04-06').expect(200, { recounted: 2 });
  expect(await service.reread(morning)).toMatchObject({ status: 'Approved', leaveDays: 0, days: [] });
  await service.removeHoliday('2027-04-06').expect(200, { recounted: 2 });
  expect(await daysOf(morning, fromFour)).toEqual([0.5, 1.25]);
});

test('each plan is recounted by its dates and type, and by the schedule on that date', async () => {
  const leaveType = unique('T');
  await service.expect(201, 'PUT', `/v1/leave-types/${leaveType}`, { needsBalance: false, counts: 'calendar-days' });
  const week = async (fields, more = {}) =>
    service.approved(await service.hire(fields), '2027-05-10', '2027-05-14', { leaveType: 'Unpaid', ...more });
  const skipping = await week({}, { skipDates: ['2027-05-13'] });
  const returned = await week({});
  const byCalendar = await week({}, { leaveType });
  const partTime = await week({ workWeek: THREE_DAY_WEEK });
  const abroad = await week({ region: 'us' });
  const moved = await week({});
  await service.cancel(returned, { dates: ['2027-05-13'] });
  await service.update(partTime.employeeId, { workWeek: null, workWeekSince: '2027-05-14' });
  await service.update(moved.employeeId, { region: 'US', workWeekSince: '2027-05-14' });

  await service.removeHoliday('2027-05-13').expect(200, { recounted: 1 });
  expect(await daysOf(skipping, returned, byCalendar, partTime, abroad, moved)).toEqual([4, 4, 5, 3, 5, 5]);
});

test('a removal that one balance cannot cover changes nothing for anyone', async () => {
  const rich = await service.approved(await service.employee(), '2027-07-19', '2027-07-20');
  const poor = await service.approved(await service.employee(1), '2027-07-19', '2027-07-20');
  await expectRefusal(service.removeHoliday('2027-07-19'), 422, { code: 'insufficient-balance', planId: poor.id });
  expect(await daysOf(rich, poor)).toEqual([1, 1]);
  expect(await service.list('/v1/holidays?year=2027')).toContainEqual(expect.objectContaining({ date: '2027-07-19' }));
});

test('a removal is refused if two plans would take the day', async () => {
  const employeeId = await service.employee();
  await service.approved(employeeId, '2027-08-13', '2027-08-16');
  await service.approved(employeeId, '2027-08-16', '2027-08-17');
  await expectRefusal(service.removeHoliday('2027-08-16'), 409, { code: 'overlap' });
});

test('in a list of changes, a day that returns pays for one that is charged', async () => {
  const employeeId = await service.employee(2);
  const gaining = await service.approved(employeeId, '2027-10-04', '2027-10-05');
  const losing = await service.approved(employeeId, '2027-10-06');
  const file = lines('date,name', '2027-10-04,(clear)', '2027-10-06,Moved');
  expect(await imported(service, 'holidays', file)).toMatchObject({ recounted: 2, balances: [] });
  expect(await daysOf(gaining, losing)).toEqual([2, 0]);
});

test('in a list of changes, a plan that shrinks still needs a permit for a day that it gains', async () => {
  const employeeId = await service.hire();
  await service.permit(employeeId, 'short', { days: 5, validFrom: '2027-10-12', validTo: '2027-10-31' });
  await service.approved(employeeId, '2027-10-11', '2027-10-14');
  const file = lines('date,name', '2027-10-12,A', '2027-10-11,(clear)', '2027-10-13,B');
  expect(await refused(service, 'holidays', file)).toEqual([[3, 'date', saying('would then take more')]]);
});

test('only the removal of a public holiday is remembered', async () => {
  await service.addHoliday('2026-11-03');
  for (const date of ['2026-11-03', '2026-11-04', '2026-12-25']) await service.removeHoliday(date).expect(200);
  expect(await service.app.database.sql.rows`SELECT date FROM holiday_changes WHERE date < '2027-01-01'`).toEqual([
    { date: '2026-12-25' },
  ]);
});

test('half a company day returns half, frees its time, and can become a whole one', async () => {
  const plan = await service.approved(await service.employee(), '2027-04-14');
  const put = (part) => service.call('PUT', '/v1/holidays/KR/2027-04-14', { name: '체육대회', part });
  await put('pm').expect(200, { recounted: 1 });
  expect(await service.reread(plan)).toMatchObject({ leaveDays: 0.5, leaveHours: 4 });
  expect(await service.list('/v1/holidays?year=2027')).toContainEqual({
    date: '2027-04-14',
    name: '체육대회',
    part: 'pm',
    source: 'company',
  });
  await expectRefusal(service.submit(plan.employeeId, '2027-04-14', '2027-04-14', { part: 'pm' }), 422, {
    code: 'no-working-days',
  });
  await put(null).expect(200, { recounted: 1 });
  expect(await daysOf(plan)).toEqual([0]);
  await service.removeHoliday('2027-04-14').expect(200);
  expect(await service.reread(plan)).toMatchObject({ leaveDays: 1, leaveHours: 8 });
});

test('a company day on a public holiday leaves that holiday as it was', async () => {
  const plan = await service.approved(await service.employee(), '2027-05-04', '2027-05-06');
  const half = () => service.call('PUT', '/v1/holidays/KR/2027-05-05', { name: '가족의 날', part: 'pm' });
  const remove = () => service.removeHoliday('2027-05-05');
  const counts = [];
  for (const change of [half, remove, remove, half, remove]) {
    await change().expect(200);
    counts.push(...(await daysOf(plan)));
  }
  expect(counts).toEqual([2, 2, 3, 2.5, 3]);
});

test('one holiday does not cover a year without data', async () => {
  await service.addHoliday('2090-01-02').expect(200);
  const problem = { code: 'calendar-not-covered', year: 2090 };
  await expectRefusal(service.call('GET', '/v1/holidays?year=2090'), 422, problem);
  await expectRefusal(service.submit(await service.employee(), '2090-03-06'), 422, problem);
});

describe('races', () => {
  const staff = (count, days) => Promise.all(Array.from({ length: count }, () => service.employee(days)));

  test('a holiday declared during submissions misses no plan', async () => {
    const submitted = (await staff(20, 15)).map(async (id, index) => {
      await new Promise((resolve) => setTimeout(resolve, index * 3));
      return (await service.submit(id, '2027-11-08', '2027-11-10').expect(201)).body;
    });
    await Promise.race(submitted);
    await service.addHoliday('2027-11-09').expect(200);
    expect(await daysOf(...(await Promise.all(submitted)))).toEqual(Array(20).fill(2));
  });

  test.each([
    ['cut', (id) => service.permit(id, '2027', { days: 2, year: 2027 })],
    ['paid out', (id) => service.adjust(id, '2027', -1, 'payout')],
  ])('of a submission and its permit being %s, exactly one succeeds', async (_, shrink) => {
    for (const id of await staff(8, 3)) {
      const answers = await Promise.all([shrink(id), service.submit(id, '2027-11-15', '2027-11-17')]);
      expect([['permit-in-use'], ['insufficient-balance']]).toContainEqual(
        answers.flatMap(({ body }) => body.code ?? []),
      );
    }
  });
});
