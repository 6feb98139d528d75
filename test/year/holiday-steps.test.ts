import { storeCompanyDays } from '../../src/calendar/holidays.js';
import { oweRecounts } from '../../src/year/holiday-jobs.js';
import { useLeave } from '../kinds/leave/support.js';
import { eventually } from '../support/eventually.js';
import { describeWith } from '../support/machine.js';

const service = useLeave();
afterEach(() => service.expectSoundBooks());

const daysOf = async (plan) => (await service.reread(plan)).leaveDays;
const isHoliday = async (date) => (await service.list('/v1/holidays?year=2027')).some((each) => each.date === date);

/** As a process leaves a change when it dies just after the calendar took it. */
function crashAfterStoring(date, change) {
  const undoTo = { region: 'KR', date, name: null, part: null, hidesPublic: false };
  return service.app.database.transaction(async (tx) => {
    await storeCompanyDays(tx, [{ ...undoTo, ...change }]);
    await oweRecounts(tx, service.app, [{ region: 'KR', date, undoTo, cause: { code: 'holiday-change', by: 'HR' } }]);
  });
}

async function letTheWorkerTakeOver() {
  service.setToday('2026-12-02');
  await service.runLoop('follow-ups');
}

/** More than one step has room for, each with one day to spare. The last is in the last step. */
async function crowd(prefix, startDate, endDate) {
  const ids = Array.from({ length: 110 }, (_, index) => `${prefix}${1000 + index}`);
  const upload = (table, header, rowOf) =>
    service.expect(200, 'POST', `/v1/imports/${table}`, [header, ...ids.map(rowOf)].join('\n'), {
      headers: { 'content-type': 'text/csv' },
    });
  await upload('permits', 'employeeId,year,days', (id) => `${id},2027,2`);
  await upload('leave-plans', 'employeeId,leaveType,startDate,endDate', (id) => `${id},Annual,${startDate},${endDate}`);
  const planOf = async (id) => (await service.list(`/v1/leave-plans?employeeId=${id}`))[0];
  return [await planOf(ids[0]), await planOf(ids.at(-1))];
}

test('a change that a crash cut short is finished by the worker', async () => {
  const plan = await service.approved(await service.employee(), '2027-03-08', '2027-03-10');
  await crashAfterStoring('2027-03-09', { name: 'Day off' });
  expect(await daysOf(plan)).toBe(3);
  await letTheWorkerTakeOver();
  expect(await daysOf(plan)).toBe(2);
});

test('the next change of that date finishes it first', async () => {
  const plan = await service.approved(await service.employee(), '2027-03-15', '2027-03-17');
  await crashAfterStoring('2027-03-16', { name: 'Day off' });
  await service.removeHoliday('2027-03-16').expect(200, { recounted: 1 });
  expect(await service.reread(plan)).toMatchObject({ leaveDays: 3, version: 4 });
});

test('a removal that a later step refuses leaves no trace, or is undone if the day was spent meanwhile', async () => {
  const [first, last] = await crowd('A', '2027-07-19', '2027-07-20');
  await service.submit(last.employeeId, '2027-08-02').expect(201);
  await service.removeHoliday('2027-07-19').expect(422);
  expect(await service.reread(first)).toEqual(first);

  await crashAfterStoring('2027-07-19', { hidesPublic: true });
  await letTheWorkerTakeOver();
  expect(await service.reread(first)).toMatchObject({ leaveDays: 1, version: first.version + 2 });
  expect([await daysOf(last), await isHoliday('2027-07-19')]).toEqual([1, true]);
});

// These use a second connection, and the embedded database has one.
describeWith(['postgres'], 'beside other work', () => {
  test('a step that waits for one employee holds up no one else, and the new calendar already counts', async () => {
    const [first, last] = await crowd('B', '2027-10-04', '2027-10-05');
    const other = await service.employee();
    let adding;
    await service.app.database.transaction(async (tx) => {
      await tx.rows`SELECT 1 FROM employees WHERE "employeeId" = ${last.employeeId} FOR UPDATE`;
      adding = service.addHoliday('2027-10-05').then((response) => response.body);
      await eventually(async () => expect(await daysOf(first)).toBe(0));
      expect((await service.submit(other, '2027-10-05', '2027-10-06').expect(201)).body.leaveDays).toBe(1);
    });
    expect([await adding, await daysOf(last)]).toEqual([{ recounted: 110 }, 0]);
  });

  test('a removal and its undoing at the same time leave every plan as the calendar is', async () => {
    const plan = await service.approved(await service.employee(), '2027-08-16', '2027-08-17');
    for (let round = 0; round < 4; round++) {
      const changes = [service.removeHoliday, service.addHoliday, service.removeHoliday];
      await Promise.all(changes.map((change) => change('2027-08-16').expect(200)));
      expect(await daysOf(plan)).toBe((await isHoliday('2027-08-16')) ? 1 : 2);
    }
  });
});

test('a release with other public holidays recounts by itself, and is not refused for the balance', async () => {
  const { sql } = service.app.database;
  // The earlier release had 11-09 as a holiday, and lacked 12-27.
  await service.addHoliday('2027-11-09').expect(200);
  await service.removeHoliday('2027-12-27').expect(200);
  const gaining = await service.approved(await service.employee(1), '2027-11-08', '2027-11-09');
  const losing = await service.approved(await service.employee(), '2027-12-27', '2027-12-28');
  const dates = (await service.list('/v1/holidays?year=2027')).map(({ date }) => date);
  await sql.prisma.countedYear.create({ data: { region: 'KR', year: 2027, dates } });
  await sql.run`DELETE FROM holiday_changes WHERE date IN ('2027-11-09', '2027-12-27')`;

  await service.runLoop('built-in-holidays');
  await service.runLoop('follow-ups');
  expect([await daysOf(gaining), await daysOf(losing)]).toEqual([2, 1]);
  const history = await service.list(`/v1/leave-plans/${losing.id}/history`);
  expect(history.at(-1).because).toEqual({ code: 'holiday-update' });
  expect(await service.list('/v1/overdrafts')).toEqual(
    [{ employeeId: gaining.employeeId, leaveType: 'Annual', days: 1 }].map(expect.objectContaining),
  );
  expect(await sql.prisma.countedYear.count({ where: { region: 'KR' } })).toBe(4);
});
