import { putLeaveType } from '../../src/balances/leave-types.js';
import { loadCalendar, storeHolidayOverrides } from '../../src/calendar/holidays.js';
import { changeEmployees } from '../../src/operations/employee-changes.js';
import { forgetDue, markDue } from '../../src/people/due.js';
import { lock } from '../../src/plans/locks.js';
import { followHolidays, followLeaveType } from '../../src/policies/derive-job.js';
import { useLeave } from '../kinds/leave/support.js';
import { finishJobs } from '../support/jobs.js';
import { describeWith, unique } from '../support/machine.js';

const service = useLeave();
const derive = () => service.runLoop('follow-ups');
afterEach(async () => {
  await finishJobs(service);
  await service.expectSoundBooks();
});

const GRANT = 'accrued-2027-01-01';
const ACCRUING = { hiredOn: '2020-01-01', accrual: 'kr-fiscal-year', accrualFrom: '2027-01-01' } as const;
const grantOf = async (employeeId) => (await service.granted(employeeId))[GRANT];
const marks = () => service.app.database.sql.rows`SELECT payload, attempts FROM jobs WHERE kind = 'derive'`;
const now = () => service.now.toISOString();

/** Three months, which leave 9 of the 18 days. Gives the way to approve them. */
async function awayFor(employeeId, leaveType = 'Absent') {
  const approvalId = unique('D');
  await service.submit(employeeId, '2026-03-01', '2026-05-31', { leaveType, approvalId }).expect(201);
  await derive();
  return () => service.decide(approvalId, 'Approved');
}

describeWith(['postgres'], 'an absence that is approved and derived', () => {
  /** `meanwhile` runs after `write`, and before its commit. */
  const beside = (write, meanwhile) =>
    service.app.database.transaction(
      async (tx) => {
        await write(tx);
        await meanwhile();
        await derive();
      },
      { bulk: true },
    );

  test('while the accrual is being set still sizes the grant', async () => {
    const employeeId = await service.hire({ hiredOn: ACCRUING.hiredOn });
    const change = (tx) => changeEmployees(tx, service.app.context, [{ employeeId, ...ACCRUING }], { code: 'caller' });
    await beside(change, await awayFor(employeeId));
    await derive();
    expect(await grantOf(employeeId)).toBe(9);
  });

  test("while its type's attendance is being changed counts by the new one", async () => {
    const type = unique('T');
    await service.expect(201, 'PUT', `/v1/leave-types/${type}`, { needsBalance: false });
    const employeeId = await service.hire(ACCRUING);
    async function change(tx) {
      await putLeaveType(tx, type, { attendance: 'absent' }, '2026-12-01', { by: 'admin key' });
      await followLeaveType(tx, type, now());
    }
    await beside(change, await awayFor(employeeId, type));
    await derive();
    expect(await grantOf(employeeId)).toBe(9);
  });

  test('while a holiday is being added is set against one working day fewer', async () => {
    const scheduledFor = async (id) =>
      (await service.list(`/v1/employees/${id}/permits`))[0].basis.attendance.scheduled;
    const earlier = await service.hire(ACCRUING);
    await service.approved(earlier, '2026-03-03', '2026-03-03', { leaveType: 'Absent' });
    const employeeId = await service.hire(ACCRUING);
    const approve = await awayFor(employeeId);
    const scheduled = await scheduledFor(earlier);

    const date = '2026-11-11';
    async function add(tx) {
      await lock(tx, { calendar: 'exclusive' });
      const calendar = await loadCalendar(tx, { startDate: date, endDate: date });
      await storeHolidayOverrides(tx, [calendar.dayAfter({ region: 'KR', date, name: 'Founding day' })], {
        by: 'admin key',
      });
      await followHolidays(tx, [date], now());
    }
    await beside(add, approve);
    await derive();
    expect([await scheduledFor(earlier), await scheduledFor(employeeId)]).toEqual([scheduled - 1, scheduled - 1]);
  });

  test('waits for no employee who is locked, and only a member among those stays due', async () => {
    const locked = await service.hire(ACCRUING);
    const free = await service.hire(ACCRUING);
    const plain = await service.hire();
    const approvals = [await awayFor(locked), await awayFor(free), await awayFor(plain)];
    await beside(
      (tx) => lock(tx, { employees: [locked, plain] }),
      async () => {
        for (const approve of approvals) await approve();
        await derive();
        expect([await grantOf(locked), await grantOf(free)]).toEqual([18, 9]);
        expect(await marks()).toEqual([{ payload: { employeeIds: [locked] }, attempts: 0 }]);
      },
    );
    await derive();
    expect(await grantOf(locked)).toBe(9);
  });
});

test('the first mark that falls due takes the others with it', async () => {
  const worker = service.app.loops.find(({ name }) => name === 'deriving');
  const employeeIds = [await service.hire(ACCRUING), await service.hire(ACCRUING)];
  const approvals = [await awayFor(employeeIds[0]), await awayFor(employeeIds[1])];
  for (const approve of approvals) {
    await worker.runOnce();
    await approve();
    service.now = new Date(service.now.getTime() + 300);
  }
  expect(await marks()).toHaveLength(2);
  await worker.runOnce();
  expect(await marks()).toEqual([]);
  expect(await Promise.all(employeeIds.map(grantOf))).toEqual([9, 9]);
});

test('a mark of more employees than one transaction takes is worked through', async () => {
  const employeeIds = Array.from({ length: 120 }, () => unique('E'));
  const changes = employeeIds.map((employeeId) => ({ employeeId, ...ACCRUING }));
  await service.app.database.transaction((tx) => changeEmployees(tx, service.app.context, changes, { code: 'caller' }));
  service.setToday('2027-01-01');
  await derive();
  const where = { employeeId: { in: employeeIds }, name: 'accrued-2028-01-01' };
  expect(await service.app.database.sql.prisma.permit.count({ where })).toBe(120);
  service.setToday('2026-12-01');
  await service.runLoop('accrual');
});

test('an employee whose derivation fails holds up no other, and is tried again', async () => {
  const { database } = service.app;
  const broken = await service.hire(ACCRUING);
  const sound = await service.hire(ACCRUING);
  for (const approve of [await awayFor(broken), await awayFor(sound)]) await approve();
  await database.sql.run`DELETE FROM jobs WHERE kind = 'derive'`;
  await database.transaction((tx) => markDue(tx, [broken, sound], now()));
  const alter = (change) => database.connections.quick.query(`ALTER TABLE permits ${change}`);

  await alter(`ADD CONSTRAINT broken CHECK ("employeeId" <> '${broken}') NOT VALID`);
  await derive();
  await alter('DROP CONSTRAINT broken');
  expect([await grantOf(broken), await grantOf(sound)]).toEqual([18, 9]);
  expect(await marks()).toEqual([{ payload: { employeeIds: [broken] }, attempts: 1 }]);

  service.setToday('2026-12-02');
  await derive();
  expect(await grantOf(broken)).toBe(9);
});

test.each([{ accrualFrom: '2026-12-01' }, { accrual: null }])(
  'the change %j is not refused for an absence whose mark still waits',
  async (change) => {
    service.setToday('2027-01-04');
    // With no later grant to borrow from, clearing the accrual makes the overdraft no worse.
    const employeeId = await service.hire({ ...ACCRUING, lastWorkingDay: '2027-12-31' });
    await service.approved(employeeId, '2027-04-05', '2027-04-23');
    const approve = await awayFor(employeeId);
    await approve();
    await service.update(employeeId, change).expect(200);
    expect(await grantOf(employeeId)).toBe(9);
    expect(await service.overdraftOf(employeeId)).toMatchObject({ days: 6 });
  },
);

test('an employee can be taken out of the waiting marks', async () => {
  await service.app.database.transaction(async (tx) => {
    await markDue(tx, ['gone', 'staying'], now());
    await forgetDue(tx, 'gone');
  });
  expect(await marks()).toMatchObject([{ payload: { employeeIds: ['staying'] } }]);
});

describe('the audit', () => {
  async function withOvertime(employeeId) {
    const overtime = { employeeId, date: '2027-03-09', startTime: '18:00', endTime: '22:00', compensation: 'leave' };
    const plan = await service.expect(201, 'POST', '/v1/overtime-plans', { ...overtime, approvalId: unique('D') });
    return () => service.decide(plan.approvalId, 'Approved');
  }

  test.each([
    ['a statutory grant', awayFor, /accrued-2027-01-01 .* has 18 days .* give 9 /],
    ['compensatory leave', withOvertime, /overtime-.* is missing, but the rules give 0.75 /],
  ])('reports %s that is stale, unless its mark still waits', async (_, submit, problem) => {
    const { database } = service.app;
    const employeeId = await service.hire(ACCRUING);
    const approve = await submit(employeeId);
    await approve();
    await service.expectSoundBooks();
    await database.sql.run`DELETE FROM jobs WHERE kind = 'derive'`;
    expect(await service.get('/v1/audit')).toEqual({ ok: false, problems: [expect.stringMatching(problem)] });
    await database.transaction((tx) => markDue(tx, [employeeId], now()));
  });

  test('passes over a grant that only waits for the daily loop', async () => {
    await service.hire(ACCRUING);
    await derive();
    service.setToday('2027-01-01');
    await service.expectSoundBooks();
  });
});
