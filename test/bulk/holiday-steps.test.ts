import { holidayRecount, recountOrder } from '../../src/bulk/holiday-changes.js';
import { addLongWork } from '../../src/bulk/long-work.js';
import { imported, lines, upload } from '../files/support.js';
import { useLeave } from '../kinds/leave/support.js';
import { eventually } from '../support/eventually.js';
import { describeWith } from '../support/machine.js';
import { crowd, failingAtStepOf } from './support.js';

const service = useLeave();
afterEach(() => service.expectSoundBooks());

const daysOf = async (plan) => (await service.reread(plan)).leaveDays;
const isHoliday = async (date) => (await service.list('/v1/holidays?year=2027')).some((each) => each.date === date);

/** The plans of the first and the last of a crowd, who are in different steps. */
async function crowdAway(startDate, endDate) {
  const ids = await crowd(service);
  const rows = ids.map((id) => `${id},Annual,${startDate},${endDate}`);
  await imported(service, 'leave-plans', lines('employeeId,leaveType,startDate,endDate', ...rows));
  const planOf = async (id) => (await service.list(`/v1/leave-plans?employeeId=${id}`))[0];
  return [await planOf(ids[0]), await planOf(ids.at(-1))];
}

/** The calendar takes the change, and the recount stops before that plan. */
const cutShortBefore = (plan, request) => failingAtStepOf(service, plan.employeeId, () => request.expect(503));

test('a change that was cut short is finished by the worker', async () => {
  const plan = await service.approved(await service.employee(), '2027-03-08', '2027-03-10');
  await cutShortBefore(plan, service.addHoliday('2027-03-09'));
  expect(await daysOf(plan)).toBe(3);
  await service.runLoop('follow-ups');
  expect(await daysOf(plan)).toBe(2);
});

test('the next change finishes it first', async () => {
  const plan = await service.approved(await service.employee(), '2027-03-15', '2027-03-17');
  await cutShortBefore(plan, service.addHoliday('2027-03-16'));
  await service.removeHoliday('2027-03-16').expect(200, { recounted: 1 });
  expect(await service.reread(plan)).toMatchObject({ leaveDays: 3, version: 4 });
});

test('a removal that the last step of its check refuses writes nothing', async () => {
  const [first, last] = await crowdAway('2027-07-19', '2027-07-20');
  await service.submit(last.employeeId, '2027-08-02').expect(201);
  const events = await service.list('/v1/events');
  await service.removeHoliday('2027-07-19').expect(422);
  expect([await service.reread(first), await isHoliday('2027-07-19')]).toEqual([first, true]);
  expect(await service.list('/v1/events')).toEqual(events);
});

test('a removal is never undone, and whoever spends their last day meanwhile gets an overdraft', async () => {
  const plan = await service.approved(await service.employee(2), '2027-05-04', '2027-05-05');
  await cutShortBefore(plan, service.removeHoliday('2027-05-05'));
  await service.approved(plan.employeeId, '2027-08-02');
  await service.runLoop('follow-ups');
  expect([await daysOf(plan), await isHoliday('2027-05-05')]).toEqual([2, false]);
  expect(await service.overdraftOf(plan.employeeId)).toMatchObject({ days: 1 });
});

test('of two plans that came to span a removed holiday after its check, one takes the day', async () => {
  await service.addHoliday('2027-04-14').expect(200);
  const employeeId = await service.employee();
  const plans = [
    await service.approved(employeeId, '2027-04-13', '2027-04-14'),
    await service.approved(employeeId, '2027-04-14', '2027-04-15'),
  ];
  await service.app.database.transaction(async (tx) => {
    await tx.run`DELETE FROM holiday_changes WHERE date = '2027-04-14'`;
    const order = recountOrder([{ region: 'KR', date: '2027-04-14' }], { code: 'holiday-update' });
    await addLongWork(tx, service.app.context, holidayRecount, order);
  });
  await service.runLoop('follow-ups');
  expect(await Promise.all(plans.map(daysOf))).toEqual([2, 1]);
});

test('of two removals at once that one spare day cannot pay for, one is refused', async () => {
  const dates = ['2027-06-08', '2027-06-09'];
  for (const date of dates) await service.addHoliday(date).expect(200);
  const plan = await service.approved(await service.employee(2), '2027-06-07', '2027-06-09');
  const answers = await Promise.all(dates.map((date) => service.removeHoliday(date)));
  expect([answers.map(({ status }) => status).sort(), await daysOf(plan)]).toEqual([[200, 422], 2]);
});

test('an import recounts in steps, and its dry run and a repeat after a crash give the same answer', async () => {
  const [first, last] = await crowdAway('2027-09-06', '2027-09-07');
  const file = lines('date,name', '2027-09-07,Founding day');
  const preview = await imported(service, 'holidays?dryRun=true', file);
  expect(preview).toMatchObject({ created: 1, recounted: 110 });
  expect(preview.balances.at(-1)).toMatchObject({
    employeeId: last.employeeId,
    leaveType: 'Annual',
    before: 0,
    after: 1,
  });
  expect([await daysOf(first), await isHoliday('2027-09-07')]).toEqual([2, false]);

  const send = () => upload(service, 'holidays', file, { 'Idempotency-Key': 'founding' });
  await cutShortBefore(last, send());
  expect([await daysOf(first), await daysOf(last), await isHoliday('2027-09-07')]).toEqual([1, 2, true]);
  await send().expect(200, preview);
  await send().expect(200, preview);
  expect(await daysOf(last)).toBe(1);
});

// These use a second connection, and the embedded database has one.
describeWith(['postgres'], 'beside other work', () => {
  test('a step that waits for one employee holds up no one else, and the new calendar already counts', async () => {
    const [first, last] = await crowdAway('2027-10-04', '2027-10-05');
    const other = await service.employee();
    let adding;
    await service.app.database.transaction(async (tx) => {
      await tx.rows`SELECT 1 FROM employees WHERE "employeeId" = ${last.employeeId} FOR UPDATE`;
      adding = upload(service, 'holidays', lines('date,name', '2027-10-05,Day off')).then((response) => response.body);
      await eventually(async () => expect(await daysOf(first)).toBe(0));
      expect((await service.submit(other, '2027-10-05', '2027-10-06').expect(201)).body.leaveDays).toBe(1);
    });
    expect([await adding, await daysOf(last)]).toMatchObject([{ recounted: 110 }, 0]);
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
  expect(await service.overdraftOf(gaining.employeeId)).toMatchObject({ leaveType: 'Annual', days: 1 });
  expect(await service.overdraftOf(losing.employeeId)).toBeUndefined();
  const edits = (await service.list('/v1/edits?record=holiday')).filter(({ by }) => by.via === 'leavebook');
  expect(edits.map(({ action, key }) => `${action} ${key}`)).toEqual(
    expect.arrayContaining(['added KR/2027-12-27', 'removed KR/2027-11-09']),
  );
  expect(await sql.prisma.countedYear.count({ where: { region: 'KR' } })).toBe(4);
});
