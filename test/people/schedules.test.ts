import { expectRefusal, OFFICE_DAY, useLeave } from '../kinds/leave/support.js';

const service = useLeave();
afterEach(() => service.expectSoundBooks());

const week = (shifts, days = 'mon tue wed thu fri') => Object.fromEntries(days.split(' ').map((day) => [day, shifts]));
const FOUR_DAYS = week(OFFICE_DAY, 'mon tue wed thu');
const TWO_DAYS = week(OFFICE_DAY, 'mon tue');
const NIGHTS = week(['22:00-06:00']);

async function withPermit(fields = {}, days = 15) {
  const employeeId = await service.hire(fields);
  await service.permit(employeeId, '2027', { days, year: 2027 }).expect(201);
  return employeeId;
}
const reschedule = (employeeId, workWeekSince, fields) => service.update(employeeId, { workWeekSince, ...fields });
const submitted = async (employeeId, first, last = first, more = {}) =>
  (await service.submit(employeeId, `2027-${first}`, `2027-${last}`, more).expect(201)).body;
const datesOf = async (request) => (await request).body.schedules.map(({ from }) => from);

describe('a change of schedule', () => {
  test('starts from the one in force on its date, leaves later ones, and changes nothing if it equals it', async () => {
    const id = await service.hire();
    await reschedule(id, '2027-06-01', { workWeek: TWO_DAYS });
    await reschedule(id, '2027-09-01', { region: 'US' });
    const { body } = await reschedule(id, '2027-03-01', { fullTimeHours: 35 });
    expect(body).toMatchObject({ workWeek: week(OFFICE_DAY), region: 'KR', fullTimeHours: 40 });
    expect(
      body.schedules.map((each) => [each.from, Object.keys(each.workWeek).length, each.region, each.fullTimeHours]),
    ).toEqual([
      [null, 5, 'KR', 40],
      ['2027-03-01', 5, 'KR', 35],
      ['2027-06-01', 2, 'KR', 40],
      ['2027-09-01', 2, 'US', 40],
    ]);
    await reschedule(id, '2027-07-01', { workWeek: TWO_DAYS }).expect(200, body);
    const { employeeId, ...everything } = body;
    await service.update(id, everything).expect(200, body);
    service.setToday('2027-09-01');
    expect(await service.get(`/v1/employees/${id}`)).toMatchObject({ workWeek: TWO_DAYS, region: 'US' });
  });

  test('without a date holds from the start, unless there is a plan or an accrued permit', async () => {
    const fresh = await withPermit();
    const booked = await withPermit();
    const accruing = await service.hire({ hiredOn: '2020-01-01', accrual: 'kr-hire-date', accrualFrom: '2026-01-01' });
    await submitted(booked, '03-08');
    expect(await datesOf(service.update(fresh, { workWeek: FOUR_DAYS }))).toEqual([null]);
    for (const id of [booked, accruing])
      expect(await datesOf(service.update(id, { workWeek: FOUR_DAYS }))).toEqual([null, '2026-12-01']);
    expect(await datesOf(service.update(booked, { workWeek: null }))).toEqual([null]);
  });

  test('counts each date by the schedule in force on it, and can be taken back', async () => {
    const id = await withPermit();
    const sick = await service.hire();
    for (const each of [id, sick]) await reschedule(each, '2027-03-15', { workWeek: FOUR_DAYS }).expect(200);
    const plan = await submitted(id, '03-08', '03-19');
    expect(plan).toMatchObject({ leaveDays: 9, leaveHours: 72 });
    expect(await submitted(sick, '03-12', '03-12', { leaveType: 'Sick' })).toMatchObject({ leaveDays: 1 });
    const takeBack = () => service.call('DELETE', `/v1/employees/${id}/schedules/2027-03-15`);
    expect(await datesOf(takeBack().expect(200))).toEqual([null]);
    expect(await service.reread(plan)).toMatchObject({ leaveDays: 10 });
    await takeBack().expect(404);
  });

  test.each([
    [{ workWeek: TWO_DAYS }, '03-08', '03-14', { workWeek: FOUR_DAYS }, 2, 4],
    [{ region: 'DE-BW' }, '01-04', '01-08', { region: 'GB-ENG' }, 4, 5],
  ])('recounts booked leave: %j', async (fields, first, last, change, before, after) => {
    const plan = await service.approved(await withPermit(fields), `2027-${first}`, `2027-${last}`);
    const earlier = await service.approved(plan.employeeId, '2026-12-07', '2026-12-11', { leaveType: 'Unpaid' });
    await reschedule(plan.employeeId, '2027-01-01', change).expect(200);
    expect([plan.leaveDays, (await service.balance(plan.employeeId)).used]).toEqual([before, after]);
    expect(await service.reread(earlier)).toMatchObject({ version: 2 });
    const events = (await service.list('/v1/events')).filter(({ subject }) => subject === plan.id);
    expect(events.at(-1)).toMatchObject({ type: 'leave-plan.recounted', data: { leaveDays: after } });
  });

  test('moves the times of a half day, which stays a repeat of its request', async () => {
    const id = await withPermit();
    const request = { part: 'am', approvalId: 'HALF-1' };
    const plan = await submitted(id, '03-08', '03-08', request);
    await service.update(id, { workWeek: week(['07:00-15:00']) }).expect(200);
    const { body } = await service.submit(id, '2027-03-08', '2027-03-08', request).expect(200);
    expect(body).toMatchObject({ id: plan.id, startTime: '07:00', endTime: '11:00', leaveDays: 0.5 });
  });

  test('recounts overtime, down to nothing', async () => {
    const employeeId = await service.hire();
    const request = { employeeId, date: '2027-03-09', startTime: '18:00', endTime: '22:00', breakMinutes: 30 };
    const { id } = await service.expect(201, 'POST', '/v1/overtime-plans', request);
    const seen = [];
    for (const shift of ['12:00-20:00', '14:00-22:00', '09:00-17:00']) {
      await service.update(employeeId, { workWeek: week([shift]) }).expect(200);
      seen.push((await service.get(`/v1/overtime-plans/${id}`)).hours);
    }
    await service.update(employeeId, { workWeek: null }).expect(200);
    expect([seen, (await service.get(`/v1/overtime-plans/${id}`)).version]).toEqual([[1.5, 0, 3.5], 4]);
  });

  test('is refused whole if plans would then meet', async () => {
    const id = await withPermit({ workWeek: FOUR_DAYS });
    await submitted(id, '03-08', '03-12');
    await service.expect(201, 'POST', '/v1/trip-plans', {
      employeeId: id,
      startDate: '2027-03-12',
      endDate: '2027-03-12',
      destination: '부산',
    });
    await expectRefusal(service.update(id, { workWeek: null, name: 'New' }), 409, {
      code: 'overlap',
      date: '2027-03-12',
    });
    expect(await service.get(`/v1/employees/${id}`)).toMatchObject({ workWeek: FOUR_DAYS, name: null });
  });

  test('is never refused for the balance or a limit', async () => {
    const id = await withPermit({ workWeek: TWO_DAYS }, 2);
    await submitted(id, '03-08', '03-12');
    const limited = await submitted(id, '04-06', '04-07', { leaveType: 'Menstrual' });
    await service.update(id, { workWeek: null }).expect(200);
    expect(await service.list('/v1/overdrafts')).toContainEqual(expect.objectContaining({ employeeId: id, days: 3 }));
    expect(await service.reread(limited)).toMatchObject({ leaveDays: 2 });
  });

  test('during submissions misses no plan', async () => {
    const id = await withPermit({}, 50);
    const weeks = ['03-08', '03-15', '03-22', '04-05', '04-12', '04-19'].map((monday) => [
      monday,
      monday.slice(0, 3) + String(Number(monday.slice(3)) + 4).padStart(2, '0'),
    ]);
    const plans = weeks.map(([first, last]) => submitted(id, first, last));
    await reschedule(id, '2027-01-01', { workWeek: FOUR_DAYS }).expect(200);
    await Promise.all(plans);
    expect(await service.balance(id)).toMatchObject({ reserved: 24 });
  });

  test('can be tried first', async () => {
    const plan = await service.approved(await withPermit(), '2027-03-08', '2027-03-12');
    const { employeeId } = plan;
    expect(
      await service.expect(200, 'PUT', `/v1/employees/${employeeId}?dryRun=true`, { workWeek: TWO_DAYS }),
    ).toMatchObject({
      workWeek: TWO_DAYS,
      recounted: [
        { planId: plan.id, before: { leaveDays: 5, leaveHours: 40 }, after: { leaveDays: 2, leaveHours: 16 } },
      ],
      balances: [{ leaveType: 'Annual', before: 10, after: 13 }],
    });
    expect(await service.reread(plan)).toMatchObject({ leaveDays: 5, version: 2 });
    await service.call('PUT', '/v1/employees/nobody?dryRun=true', {}).expect(200);
    await service.call('PUT', '/v1/employees/nobody?dryRun', {}).expect(400);
    await service.call('GET', '/v1/employees/nobody').expect(404);
  });
});

describe('a night', () => {
  test('belongs to the day on which it starts', async () => {
    const id = await withPermit({ workWeek: NIGHTS });
    for (const date of ['03-08', '03-09'])
      expect(await submitted(id, date)).toMatchObject({ leaveDays: 1, leaveHours: 8 });
    expect(await submitted(id, '03-15', '03-20')).toMatchObject({ leaveDays: 5 });
    await expectRefusal(service.submit(id, '2027-03-27'), 422, { code: 'no-working-days' });
    for (const part of ['am', 'pm'])
      expect(await submitted(id, '03-22', '03-22', { part })).toMatchObject({ leaveDays: 0.5 });
    await expectRefusal(service.submit(id, '2027-03-22', '2027-03-22', { startTime: '05:00' }), 409, {
      code: 'overlap',
    });
  });

  test('may end before it starts by the clock, which a day may not', async () => {
    const times = { startTime: '23:00', endTime: '01:00' };
    expect(await submitted(await withPermit({ workWeek: NIGHTS }), '03-08', '03-08', times)).toMatchObject({
      leaveHours: 2,
    });
    await expectRefusal(service.submit(await withPermit(), '2027-03-08', '2027-03-08', times), 400, {
      errors: [{ path: 'endTime' }],
    });
  });

  test('that a change brings does not run into the leave of the day after the change ends', async () => {
    const id = await withPermit();
    await reschedule(id, '2027-03-10', { workWeek: FOUR_DAYS });
    const plans = [await submitted(id, '03-09'), await submitted(id, '03-10')];
    await reschedule(id, '2027-03-01', { workWeek: NIGHTS }).expect(200);
    for (const plan of plans) expect(await service.reread(plan)).toMatchObject({ leaveDays: 1 });
  });

  test('can be the last of an employment', async () => {
    const id = await withPermit({ workWeek: NIGHTS });
    await submitted(id, '03-12', '03-13');
    await service.update(id, { lastWorkingDay: '2027-03-12' }).expect(200);
  });
});

describe("a plan's hours", () => {
  const UNEVEN = { ...TWO_DAYS, ...week(['09:00-11:00'], 'wed thu fri') };
  const SHORT_FRIDAY = { ...FOUR_DAYS, fri: ['09:00-13:00'] };

  test.each([
    ["a part-timer's own, on a long day", { workWeek: UNEVEN }, '03-08', {}, 1, 8],
    ["a part-timer's own, on a short day", { workWeek: UNEVEN }, '03-10', {}, 1, 2],
    ["a full-timer's average", { workWeek: SHORT_FRIDAY, fullTimeHours: 36 }, '03-12', {}, 1, 7.2],
    ['the average outside Korea', { workWeek: UNEVEN, region: 'none' }, '03-08', {}, 1, 4.4],
    ['whole for a third of a day', { workWeek: week(['09:00-15:00']) }, '03-08', { endTime: '11:00' }, 0.3333, 2],
  ])('are %s', async (_, fields, date, more, leaveDays, leaveHours) => {
    expect(await submitted(await withPermit(fields), date, date, { ...more, leaveHours })).toMatchObject({
      leaveDays,
      leaveHours,
    });
  });

  test('are checked when they are given', async () => {
    const request = service.submit(await withPermit(), '2027-03-08', '2027-03-08', { leaveHours: 4 });
    await expectRefusal(request, 422, { code: 'leave-days-mismatch', why: 'hours', expected: 8 });
  });

  test('are those of the half days at its ends', async () => {
    const plan = await submitted(await withPermit(), '03-08', '03-10', { startPart: 'pm', endPart: 'am' });
    expect(plan).toMatchObject({ startTime: '14:00', endTime: '14:00', leaveDays: 2, leaveHours: 16 });
  });
});
