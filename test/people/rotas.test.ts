import { addDays, datesIn } from '../../src/base/dates.js';
import { expectRefusal, OFFICE_DAY, useLeave, weekOf } from '../kinds/leave/support.js';
import { unique } from '../support/machine.js';

const service = useLeave();
afterEach(() => service.expectSoundBooks());

const DAY = ['08:00-12:00', '13:00-20:00'];
const NIGHT = ['20:00-01:00', '02:00-08:00'];
/** 4조2교대. In March 2027 it has days from the 1st and 9th, and nights from the 5th and 13th. */
const rota = { start: '2027-03-01', days: [DAY, DAY, [], [], NIGHT, NIGHT, [], []] };
/** 20 days on 2027-03-02. */
const VETERAN = { hiredOn: '2015-03-02', accrual: 'kr-hire-date', accrualFrom: '2027-01-01' };

async function withPermit(fields = {}, days = 15) {
  const employeeId = await service.hire(fields);
  await service.permit(employeeId, '2027', { days, year: 2027 }).expect(201);
  return employeeId;
}
const submitted = async (employeeId, first, last = first, more = {}) =>
  (await service.submit(employeeId, `2027-${first}`, `2027-${last}`, more).expect(201)).body;
const daysOf = (plan) => plan.days.map(({ date }) => date.slice(5));
const setShifts = (employeeId, dates, query = '') =>
  service.call('PUT', `/v1/employees/${employeeId}/shifts${query}`, dates);
const overtime = (employeeId, date, startTime, endTime) =>
  service.call('POST', '/v1/overtime-plans', { employeeId, date, startTime, endTime });
const changed = async (employeeId, fields) => (await service.update(employeeId, fields).expect(200)).body;

describe('a rota', () => {
  test('gives a 4조2교대 worker 20 shifts, and each shift off costs one', async () => {
    const id = await service.hire({ ...VETERAN, rota });
    expect(await service.get(`/v1/employees/${id}`)).toMatchObject({ workWeek: null, rota, fullTimeHours: 38.5 });
    const plan = await service.approved(id, '2027-03-09', '2027-03-16');
    expect(daysOf(plan)).toEqual(['03-09', '03-10', '03-13', '03-14']);
    expect(plan).toMatchObject({ leaveDays: 4, leaveHours: 44 });
    expect(await service.balance(id)).toMatchObject({ granted: 20, used: 4, available: 16 });
  });

  test('repeats before its start, and frees a holiday', async () => {
    const plan = await submitted(await withPermit({ rota }), '02-21', '03-02');
    expect(daysOf(plan)).toEqual(['02-21', '02-22', '02-25', '02-26', '03-02']);
  });

  test('whose averages are not whole can be spent to the last day', async () => {
    const days = [['09:00-17:01'], ...Array(10).fill(['09:00-17:00']), [], []];
    const id = await service.hire({ ...VETERAN, rota: { start: '2027-04-01', days }, worksHolidays: true });
    expect(await submitted(id, '04-01', '04-22')).toMatchObject({ leaveDays: 20 });
    expect(await service.balance(id)).toMatchObject({ granted: 20, available: 0 });
    await expectRefusal(service.submit(id, '2027-04-23', '2027-04-23', { startTime: '16:59' }), 422, {
      code: 'insufficient-balance',
    });
  });

  test('has a night that runs over the end of its cycle', async () => {
    const id = await withPermit({ rota: { start: '2027-03-08', days: [[], NIGHT] } });
    expect(await submitted(id, '03-09', '03-09', { part: 'pm' })).toMatchObject({
      leaveDays: 0.5,
      startTime: '02:30',
      endTime: '08:00',
    });
    await overtime(id, '2027-03-12', '06:00', '10:00').expect(({ body }) => expect(body.hours).toBe(2));
  });

  test("shows the end of a night off in the team's calendar of the next morning", async () => {
    const team = unique('T');
    await service.approved(await withPermit({ team, rota }), '2027-03-05', '2027-03-05', { part: 'pm' });
    expect(await service.list(`/v1/team-absences?team=${team}&from=2027-03-06&to=2027-03-06`)).toMatchObject([
      { startDate: '2027-03-06', startTime: '02:30', endTime: '08:00' },
    ]);
  });

  test('has a second notice set the nights that are free, whatever touches their mornings', async () => {
    const id = await withPermit(
      { worksHolidays: true, rota: { start: '2027-12-01', days: [NIGHT, NIGHT, NIGHT, [], []] } },
      3,
    );
    await service.approved(id, '2027-12-26', '2027-12-26');
    const trip = { employeeId: id, startDate: '2027-12-29', endDate: '2027-12-29', destination: 'Busan' };
    await service.call('POST', '/v1/trip-plans', trip).expect(201);
    for (const [today, step] of Object.entries({ '2027-07-01': 'first', '2027-10-01': 'second' })) {
      service.setToday(today);
      await service.call('POST', '/v1/leave-notices', { step, employeeIds: [id] }).expect(200);
    }
    // The night of the 28th runs into the trip.
    const plans = await service.list(`/v1/leave-plans?employeeId=${id}`);
    expect(plans.map(daysOf)).toEqual([['12-26'], ['12-27', '12-31']]);
  });

  test('takes the place of a week, and full time follows it unless HR has set it', async () => {
    const id = await service.hire({ workWeek: weekOf(OFFICE_DAY, 'mon tue') });
    const alternate = { start: '2027-03-01', days: [OFFICE_DAY, []] };
    expect(await changed(id, { rota })).toMatchObject({ workWeek: null, fullTimeHours: 38.5 });
    const { employeeId, ...shown } = await changed(id, { rota: alternate });
    expect(shown).toMatchObject({ fullTimeHours: 28 });
    expect(await changed(id, shown)).toMatchObject(shown);
    expect(await changed(id, { rota: null })).toMatchObject({ workWeek: weekOf(OFFICE_DAY), fullTimeHours: 40 });
    await changed(id, { rota: alternate, fullTimeHours: 40 });
    expect(await changed(id, { rota })).toMatchObject({ fullTimeHours: 40 });
    expect(await changed(id, { workWeek: weekOf(DAY) })).toMatchObject({ rota: null, workWeek: weekOf(DAY) });
  });

  test.each([
    [{ rota: { ...rota, days: [DAY] } }, 'rota.days', 'must list 2 to 56 days'],
    [{ rota: { ...rota, days: Array(57).fill(DAY) } }, 'rota.days', 'must list 2 to 56 days'],
    [
      { rota: { ...rota, days: [['07:00-15:00'], NIGHT] } },
      'rota.days.1',
      "must end before the next day's first shift",
    ],
    [{ rota: { days: rota.days } }, 'rota.start', 'is required'],
    [{ rota, workWeek: weekOf(DAY) }, 'rota', 'cannot go with workWeek'],
  ])('is refused with its cause: %#', (fields, path, message) =>
    expectRefusal(service.update(unique('E'), fields), 400, { errors: [{ path, message }] }),
  );
});

describe('someone who works on holidays', () => {
  test('takes leave on them, and is recounted when that changes but not when a holiday does', async () => {
    const id = await withPermit({ worksHolidays: true });
    const plan = await submitted(id, '03-01', '03-03');
    await service.addHoliday('2027-03-03').expect(({ ok }) => expect(ok).toBe(true));
    expect(await service.reread(plan)).toMatchObject({ leaveDays: 3 });
    await service.removeHoliday('2027-03-03');
    await changed(id, { worksHolidays: false, workWeekSince: '2027-01-01' });
    expect(daysOf(await service.reread(plan))).toEqual(['03-02', '03-03']);
  });

  test('is due their notice, and has overtime only outside their shifts', async () => {
    const id = await withPermit({ worksHolidays: true });
    expect((await overtime(id, '2027-03-01', '16:00', '20:00').expect(201)).body.hours).toBe(2);
    service.setToday('2027-07-01');
    expect(await service.list('/v1/leave-notices/due')).toContainEqual(expect.objectContaining({ employeeId: id }));
  });
});

describe('single dates', () => {
  test('are set, freed and given back, with a preview, and leave the averages alone', async () => {
    const id = await service.hire({ ...VETERAN, rota });
    const plan = await service.approved(id, '2027-03-09', '2027-03-16');
    const ledger = await service.list(`/v1/employees/${id}/ledger`);
    const dates = { '2027-03-10': [], '2027-03-20': ['09:00-13:00'] };
    expect((await setShifts(id, dates, '?dryRun=true').expect(200)).body).toMatchObject({
      recounted: [{ planId: plan.id, before: { leaveDays: 4 }, after: { leaveDays: 3 } }],
      balances: [{ before: 16, after: 17 }],
    });
    expect(await service.reread(plan)).toMatchObject({ leaveDays: 4 });

    await setShifts(id, dates).expect(200);
    expect(await service.balance(id)).toMatchObject({ granted: 20, used: 3 });
    expect(await submitted(id, '03-20')).toMatchObject({ leaveDays: 1, leaveHours: 11 });
    expect(await service.list(`/v1/employees/${id}/shifts?from=2027-03-09&to=2027-03-10`)).toEqual([
      { date: '2027-03-09', shifts: DAY, isSet: false, usual: DAY, worksHolidays: false, holiday: null },
      { date: '2027-03-10', shifts: [], isSet: true, usual: DAY, worksHolidays: false, holiday: null },
    ]);
    await setShifts(id, { '2027-03-10': null }).expect(200);
    expect(await service.reread(plan)).toMatchObject({ leaveDays: 4 });
    expect((await service.list(`/v1/employees/${id}/ledger`)).slice(0, ledger.length)).toEqual(ledger);
  });

  test('are logged only where they change, however many there are', async () => {
    const id = await service.hire();
    const years = datesIn({ startDate: '2020-01-01', endDate: '2029-12-31' });
    await setShifts(id, Object.fromEntries(years.map((date) => [date, DAY]))).expect(200);
    const dates = { '2027-03-30': DAY, '2027-03-31': [], '2027-04-01': null };
    await setShifts(id, dates).expect(200);
    await setShifts(id, dates).expect(200);
    const edits = await service.list(`/v1/edits?employeeId=${id}`);
    expect(edits.slice(2).map(({ fields }) => fields)).toEqual([
      { shifts: { from: { '2027-03-31': DAY, '2027-04-01': DAY }, to: { '2027-03-31': [], '2027-04-01': null } } },
    ]);
  });

  test("cost a part-timer that date's hours, and show in the team's calendar", async () => {
    const team = unique('T');
    const id = await withPermit({ team, workWeek: weekOf(['09:00-13:00']) });
    await setShifts(id, { '2027-03-08': ['10:00-16:00'] }).expect(200);
    expect(await service.approved(id, '2027-03-08', '2027-03-08', { part: 'pm' })).toMatchObject({ leaveHours: 3 });
    expect(await service.list(`/v1/team-absences?team=${team}&from=2027-03-08&to=2027-03-08`)).toMatchObject([
      { startTime: '13:00', endTime: '16:00' },
    ]);
  });

  test("recount the next morning's overtime and leave when a night is set", async () => {
    const id = await withPermit();
    const early = (await overtime(id, '2027-03-07', '04:00', '08:00').expect(201)).body;
    await submitted(id, '03-15');
    await setShifts(id, { '2027-03-06': ['22:00-06:00'], '2027-03-14': ['22:00-06:00'] }).expect(200);
    expect(await service.get(`/v1/overtime-plans/${early.id}`)).toMatchObject({ hours: 2 });
    expect(await submitted(id, '03-14')).toMatchObject({ leaveDays: 1 });
  });

  test('change the hours that a calendar-day leave misses', async () => {
    const id = await service.hire();
    await service.approved(id, '2027-03-12', '2027-03-14', { leaveType: 'Parental' });
    await setShifts(id, { '2027-03-13': ['09:00-12:00'] }).expect(200);
    const absences = await service.list(`/v1/absences?employeeId=${id}&from=2027-03-01&to=2027-03-31`);
    expect(absences).toMatchObject([{ days: 3, hours: 11 }]);
  });

  test('count towards attendance', async () => {
    const id = await service.hire({ hiredOn: '2026-09-01', accrual: 'kr-hire-date', accrualFrom: '2026-09-01' });
    await service.approved(id, '2026-10-14', '2026-10-14', { leaveType: 'Absent' });
    await setShifts(id, { '2026-10-15': [] }).expect(200);
    expect(await service.balance(id, '2026-12-01')).toMatchObject({ granted: 2 });
    await setShifts(id, { '2026-10-14': [] }).expect(200);
    expect(await service.balance(id, '2026-12-01')).toMatchObject({ granted: 3 });
  });

  test('lose nothing when several are set at once', async () => {
    const id = await service.hire();
    const dates = datesIn({ startDate: '2027-03-08', endDate: '2027-03-13' });
    await Promise.all(dates.map((date) => setShifts(id, { [date]: DAY }).expect(200)));
    const listed = await service.list(`/v1/employees/${id}/shifts?from=2027-03-01&to=2027-03-31`);
    expect(listed.filter(({ isSet }) => isSet).map(({ date }) => date)).toEqual(dates);
  });

  test('refuse a later schedule that would overlap them, unless they change with it', async () => {
    const id = await service.hire();
    await setShifts(id, { '2027-03-08': ['22:00-08:00'] }).expect(200);
    const early = { workWeekSince: '2027-03-01', workWeek: weekOf(['06:00-14:00']) };
    const clash = { errors: [{ path: '2027-03-08', code: 'single-date-overlaps', date: '2027-03-09' }] };
    await expectRefusal(service.update(id, early), 400, clash);
    await changed(id, { ...early, shifts: { '2027-03-08': ['22:00-06:00'] } });

    await changed(id, { workWeekSince: '2027-03-08', workWeek: null, shifts: { '2027-03-08': ['22:00-08:00'] } });
    await expectRefusal(service.call('DELETE', `/v1/employees/${id}/schedules/2027-03-08`), 400, clash);
  });

  const tooMany = Object.fromEntries(Array.from({ length: 4001 }, (_, day) => [addDays('2027-01-01', day), []]));
  test.each([
    [{ '2027-03-08': ['22:00-10:00'] }, '2027-03-08', 'must not overlap the shifts of 2027-03-09'],
    [{ '2027-02-30': [] }, '2027-02-30', 'must be a real date from 1900 to 2999, as YYYY-MM-DD'],
    [{ '2027-03-08': ['9-18'] }, '2027-03-08.0', 'must be a shift such as 09:00-12:00'],
    [{ '2027-03-08': ['09:00-09:00'] }, '2027-03-08.0', expect.stringContaining('Write 24 hours as two shifts')],
    [tooMany, '', expect.stringMatching(/at most 4,?000 dates/)],
  ])('are refused with their cause: %#', async (dates, path, message) =>
    expectRefusal(setShifts(await service.hire(), dates), 400, { errors: [{ path, message }] }),
  );
});

describe('pregnancy hours', () => {
  const SIX_HOURS = weekOf(['09:00-12:00', '13:00-16:00']);
  const reduce = (id, reducedHours) => changed(id, { workWeekSince: '2027-03-01', workWeek: SIX_HOURS, reducedHours });

  test('leave 11 of 15 days after 4 days off, during them and after', async () => {
    const id = await withPermit();
    await reduce(id, 'pregnancy');
    await changed(id, { workWeekSince: '2027-05-01', workWeek: null, reducedHours: false });
    expect(await service.approved(id, '2027-03-08', '2027-03-11')).toMatchObject({ leaveDays: 4, leaveHours: 32 });
    for (const on of ['2027-04-01', '2027-06-01'])
      expect(await service.balance(id, on)).toMatchObject({ available: 11 });
  });

  test('price a half day and two hours as before them, and earn as before them', async () => {
    const id = await service.hire({ ...VETERAN, hiredOn: '2015-09-01' });
    await reduce(id, 'pregnancy');
    expect(await service.balance(id, '2027-09-01')).toMatchObject({ granted: 20 });
    expect(await submitted(id, '09-06', '09-06', { part: 'am' })).toMatchObject({ leaveHours: 4 });
    expect(await submitted(id, '09-07', '09-07', { startTime: '14:00' })).toMatchObject({ leaveHours: 2 });
  });

  test('reprice booked leave when they begin, and when the schedule before them changes', async () => {
    const id = await withPermit();
    await reduce(id, true);
    const plan = await submitted(id, '03-08');
    expect(plan).toMatchObject({ leaveHours: 6 });
    await reduce(id, 'pregnancy');
    expect(await service.reread(plan)).toMatchObject({ leaveHours: 8 });
    await changed(id, { workWeekSince: '2027-02-01', workWeek: weekOf(['09:00-16:00']) });
    expect(await service.reread(plan)).toMatchObject({ leaveHours: 7 });
  });

  test('keep the schedule before them when they are given no date', async () => {
    service.setToday('2027-02-01');
    const id = await withPermit({ workWeek: weekOf(['09:00-16:00']) });
    await changed(id, { workWeek: SIX_HOURS, reducedHours: 'pregnancy' });
    expect(await submitted(id, '03-08')).toMatchObject({ leaveHours: 7 });
  });

  test('price hours as before them where a balance is kept in days', async () => {
    const id = await withPermit({ region: 'DE-BY' });
    await reduce(id, 'pregnancy');
    await submitted(id, '03-08', '03-08', { startTime: '14:00' });
    expect(await service.balance(id)).toMatchObject({ available: 14.75, hours: { reserved: 2 } });
  });

  test('on more days a week than before them make a week off cost what it did', async () => {
    const id = await withPermit({ rota });
    await reduce(id, 'pregnancy');
    expect(await submitted(id, '03-08', '03-12')).toMatchObject({ leaveDays: 5, leaveHours: 38.5 });
    expect(await service.balance(id)).toMatchObject({ dayHours: 7.7, hours: { available: 15 * 11 - 38.5 } });
  });

  test("cost a full-timer's day where no earlier schedule is stored", async () => {
    const id = await withPermit({ workWeek: SIX_HOURS, reducedHours: 'pregnancy' });
    expect(await submitted(id, '03-08')).toMatchObject({ leaveHours: 8 });
    expect(await service.balance(id)).toMatchObject({ available: 14 });
  });
});
