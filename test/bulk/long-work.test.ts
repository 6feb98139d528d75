import { forgetInLongWork } from '../../src/bulk/long-work.js';
import { expectRefusal, useLeave } from '../kinds/leave/support.js';
import { eventually } from '../support/eventually.js';
import { describeWith, unique } from '../support/machine.js';
import { crowd, failingAtStepOf } from './support.js';

const service = useLeave();
const sql = () => service.app.database.sql;
const longJobs = () => sql().rows`SELECT work, done, total FROM jobs WHERE work IS NOT NULL`;

afterEach(async () => {
  expect([await longJobs(), await sql().prisma.jobStep.count()]).toEqual([[], 0]);
  await service.expectSoundBooks();
});

async function companyDay() {
  const team = unique('T');
  const ids = await crowd(service, team);
  const headers = { 'Idempotency-Key': team };
  const book = (more = {}) =>
    service.call('POST', '/v1/company-days', { date: '2027-05-04', team, ...more }, { headers });
  const booked = () => sql().prisma.plan.count({ where: { employeeId: { in: ids } } });
  return { ids, book, booked };
}

async function cutShort() {
  const day = await companyDay();
  await failingAtStepOf(service, day.ids.at(-1), () => day.book().expect(503));
  return day;
}

const doneFor = ({ body }) => body.items.flatMap(({ employeeId, outcome }) => (outcome === 'done' ? employeeId : []));

test('a worker goes on from the cursor once the lease has run out, and a repeat gets the whole answer', async () => {
  const { ids, book, booked } = await cutShort();
  await eventually(async () =>
    expect((await service.get('/v1/progress')).items).toMatchObject([{ work: 'company-day', done: 100, total: 110 }]),
  );
  const leaseUntil = (seconds) => sql().run`
    UPDATE jobs SET "leaseHolder" = gen_random_uuid(), "leaseUntil" = now() + ${seconds} * interval '1 second'
    WHERE work IS NOT NULL`;
  await leaseUntil(600);
  await service.runLoop('follow-ups');
  expect(await booked()).toBe(100);
  await leaseUntil(-1);
  await service.runLoop('follow-ups');
  expect(await booked()).toBe(110);
  expect(doneFor(await book().expect(200))).toEqual(ids);
});

test('where no worker runs, a repeat finishes the job', async () => {
  const { ids, book, booked } = await cutShort();
  await expectRefusal(book({ part: 'am' }), 422, { code: 'idempotency-key-reused' });
  expect(doneFor(await book().expect(200))).toEqual(ids);
  expect(await booked()).toBe(110);
});

test('repeats at the same time all get the first answer', async () => {
  const { ids, book } = await companyDay();
  const [first, ...others] = await Promise.all([book(), book(), book()]);
  expect(doneFor(first)).toEqual(ids);
  expect(others.map(({ body }) => body)).toEqual([first.body, first.body]);
});

test('neither a dry run nor a refusal uses the key up', async () => {
  const { ids, book, booked } = await companyDay();
  expect(doneFor(await book({ dryRun: true }).expect(200))).toEqual(ids);
  await expectRefusal(book({ leaveType: 'Mistyped' }), 422, { code: 'unknown-leave-type' });
  expect(await booked()).toBe(0);
  expect(doneFor(await book().expect(200))).toEqual(ids);
});

test('a step that is refused ends the job, and sets its key free', async () => {
  const employeeId = await service.hire();
  await service.permit(employeeId, '2026', { days: 5, year: 2026 }).expect(201);
  await service.expect(201, 'PUT', '/v1/leave-types/Other', { needsBalance: true });
  await service
    .permit(employeeId, 'carried-Annual-2026-12-31', { days: 1, year: 2027, leaveType: 'Other' })
    .expect(201);
  const close = (order) =>
    service.call(
      'POST',
      '/v1/year-end',
      { endedFrom: '2026-12-31', endedTo: '2026-12-31', ...order },
      { headers: { 'Idempotency-Key': employeeId } },
    );
  await expectRefusal(close({ action: 'carry', maxDays: 5, months: 6 }), 409, { code: 'permit-in-use' });
  expect(doneFor(await close({ action: 'payout' }).expect(200))).toEqual([employeeId]);
});

test('someone who is forgotten is in no result and no waiting item', async () => {
  const { ids, book } = await cutShort();
  const gone = [ids[0], ids.at(-1)];
  for (const employeeId of gone) {
    await service.app.database.transaction((tx) => forgetInLongWork(tx, employeeId, [], (value) => value));
    const stored = await sql().rows`SELECT * FROM jobs JOIN job_steps ON "jobId" = id`;
    expect(JSON.stringify(stored)).not.toContain(employeeId);
  }
  expect(doneFor(await book().expect(200))).toEqual(ids.slice(1, -1));
});

test('the progress of work whose process has died is cleared', async () => {
  await sql().run`
    INSERT INTO jobs (id, kind, key, payload, requests, attempts, "nextAttemptAt", "createdAt", "leaseUntil", work, done, total)
    VALUES (gen_random_uuid(), 'progress', 'dead', '{}', 1, 0, '2026-01-01', '2026-01-01', '2026-01-01', 'import', 3, 10)`;
  await service.runLoop('follow-ups');
  expect((await service.get('/v1/progress')).items).toEqual([]);
});

describeWith(['postgres'], 'beside other work', () => {
  const whileLocked = (employeeId, work) =>
    service.app.database.transaction(
      async (tx) => {
        await tx.run`SELECT FROM employees WHERE "employeeId" = ${employeeId} FOR UPDATE`;
        await work();
      },
      { bulk: true },
    );

  test('a request whose lease was taken still gets its answer, with what has changed meanwhile', async () => {
    const team = unique('T');
    const ids = await crowd(service, team);
    let booking;
    await whileLocked(ids.at(-1), async () => {
      booking = service.call('POST', '/v1/company-days', { date: '2027-05-04', team }).then((response) => response);
      await eventually(async () => expect(await longJobs()).toMatchObject([{ done: 100 }]));
      await sql().run`UPDATE jobs SET "leaseHolder" = gen_random_uuid() WHERE work IS NOT NULL`;
      await service.update(ids.at(-2), { name: 'Renamed' }).expect(200);
    });
    expect(doneFor(await booking)).toEqual(ids);
    expect((await booking).body.items.at(-2).name).toBe('Renamed');
  });

  test('a worker gives its slot back while an employee is locked, which is no failure', async () => {
    const { ids, booked } = await cutShort();
    await whileLocked(ids.at(-1), () => service.runLoop('follow-ups'));
    expect(await sql().rows`SELECT attempts, "leaseHolder" FROM jobs WHERE work IS NOT NULL`).toEqual([
      { attempts: 0, leaseHolder: null },
    ]);
    service.setToday('2026-12-02');
    await service.runLoop('follow-ups');
    expect(await booked()).toBe(110);
  });
});
