// What the upgrade does to records that release 0.2 stored under its Korean rules. The fixture has none of them.
import { readFileSync } from 'node:fs';
import { datesIn } from '../../src/base/dates.js';
import { describeWith, found, freshDatabase, runSql } from '../support/machine.js';
import { TestService } from '../support/service.js';

const DAY = 2_016_000_000;

const approvedPlan = (kind, employeeId, { startDate, endDate }, details) => `
  INSERT INTO public.plans (id, kind, "employeeId", "startDate", "endDate", details, status, version, "createdAt", "statusAt")
  VALUES (gen_random_uuid(), '${kind}', '${employeeId}', '${startDate}', '${endDate}', '${JSON.stringify(details)}', 'Approved', 2, now(), now());`;

/** Hired on 1 January and absent from March to May, which gave 9 days on the anniversary. */
function recruit(employeeId: string, year: number) {
  const absence = { startDate: `${year}-03-01`, endDate: `${year}-05-31` };
  const days = datesIn(absence).map((date) => ({ date, units: 10_000, worth: DAY }));
  const due = `${year + 1}-01-01`;
  const basis = {
    earnedFrom: `${year}-01-01`,
    earnedTo: `${year}-12-31`,
    seniority: { years: 1, days: 15 },
    attendance: { rule: 'by-month', scheduled: 245, excluded: 0, absent: 61, days: 9 },
    hours: { total: 72, roundedUp: false, parts: [] },
  };
  return `
    INSERT INTO public.employees ("employeeId", "hiredOn", "lastWorkingDay", accrual, "accrualFrom", schedules)
    SELECT '${employeeId}', '${year}-01-01', '${due}', 'kr-hire-date', '${due}', schedules FROM public.employees WHERE "employeeId" = 'Accruing';
    INSERT INTO public.accrual_states ("employeeId", "derivedOn") VALUES ('${employeeId}', '${year}-12-01');
    INSERT INTO public.permits ("employeeId", name, "leaveType", "validFrom", "validTo", units, "dayLength", worth, origin, basis)
    VALUES ('${employeeId}', 'accrued-${due}', 'Annual', '${due}', '${year + 1}-12-31', 90000, 201600, ${9 * DAY}, 'yearly', '${JSON.stringify(basis)}');
    ${approvedPlan('leave-plan', employeeId, absence, { leaveType: 'Absent', startTime: null, endTime: null, skipDates: [], days })}`;
}

function useUpgraded(statements: string) {
  const service = new TestService();
  let database;
  beforeAll(async () => {
    database = await freshDatabase(found.postgres);
    await runSql(database.env.DATABASE_URL, readFileSync('test/upgrade/format-2/server.sql', 'utf8') + statements);
    await service.open(database.env);
  });
  afterAll(async () => {
    await service.close();
    await database.remove();
  });
  return service;
}

const typesOf = async (service) =>
  Object.fromEntries((await service.list('/v1/leave-types')).map((type) => [type.name, type]));

describeWith(['postgres'], 'an installation of release 0.2', () => {
  // The migration goes by the database's clock.
  const nextYear = new Date().getFullYear() + 1;
  const tuesday = { startDate: '2027-06-08', endDate: '2027-06-08' };
  const withLunch = [
    [12 * 60, 13 * 60],
    [18 * 60, 20 * 60],
  ];
  const service = useUpgraded(
    recruit('Due', 2024) +
      recruit('NotDue', nextYear) +
      approvedPlan('overtime-plan', 'Due', tuesday, { startTime: '09:00', endTime: '20:00', outside: withLunch }),
  );

  test('keeps a grant that is due until HR takes its new size, and sizes a later one anew', async () => {
    service.now = new Date(`${nextYear}-12-01`);
    await service.runLoop('accrual');
    expect(await service.list('/v1/employees/NotDue/permits')).toMatchObject([{ days: 1, kept: false }]);
    expect(await service.list('/v1/employees/Due/permits')).toMatchObject([{ days: 9, kept: true }]);
    expect(await service.list('/v1/accruals/kept')).toMatchObject([{ employeeId: 'Due', days: 9, newDays: 1 }]);
    const path = '/v1/employees/Due/permits/accrued-2025-01-01/recalculate';
    expect(await service.expect(200, 'POST', path, {})).toMatchObject({ days: 1, kept: false });
  });

  test('keeps the lunch in overtime until it is recounted', async () => {
    const overtime = () => service.list('/v1/overtime-plans?employeeId=Due');
    expect(await overtime()).toMatchObject([{ hours: 3 }]);
    await service.expect(200, 'PUT', '/v1/holidays/KR/2027-06-09', { name: 'Founding day' });
    expect(await overtime()).toMatchObject([{ hours: 2 }]);
  });

  test('has the leave types of a new installation', async () => {
    const fresh = await new TestService().open();
    const expected = await typesOf(fresh).finally(() => fresh.close());
    expect(await typesOf(service)).toEqual({ ...expected, Annual: { ...expected.Annual, advanceDays: 2 } });
  });
});

describeWith(['postgres'], 'one whose HR has changed the leave types', () => {
  const service = useUpgraded(`
    UPDATE public.leave_types SET limits = '[{"days": 25, "per": "event", "pieces": 4}]' WHERE name = 'Paternity';
    INSERT INTO public.leave_types (name, "needsBalance", counts, labels)
    VALUES ('miscarriage', false, 'working-days', '[]'), ('Special', false, 'working-days', '["공가", "배우자 출산전후휴가"]');`);

  test('keeps its limit, its names and its labels', async () => {
    const types = await typesOf(service);
    expect(types.Paternity.labels).toEqual(['배우자 출산휴가']);
    expect(types.Paternity.limits).toEqual([{ days: 25, per: 'event', pieces: 4 }]);
    expect(['Miscarriage', 'CivicDuty', 'SpouseMiscarriage'].filter((name) => types[name])).toEqual([
      'SpouseMiscarriage',
    ]);
  });
});
