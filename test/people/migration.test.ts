// What the released fixtures lack: weeks that changed, and a year whose holidays were imported.
import { readFileSync } from 'node:fs';
import { addDays } from '../../src/base/dates.js';
import { describeWith, freshDatabase, runSql } from '../support/machine.js';
import { TestService } from '../support/service.js';

const SHORT = ['09:00-15:00'];
const SHORT_WEEK = { mon: SHORT, tue: SHORT, wed: SHORT };
const OFFICE_WEEK = Object.fromEntries(
  ['mon', 'tue', 'wed', 'thu', 'fri'].map((day) => [day, ['09:00-12:00', '13:00-18:00']]),
);
const HISTORY = [
  { from: '2025-01-02', week: OFFICE_WEEK },
  { from: '2026-05-01', week: SHORT_WEEK },
];
/** Each was counted on the default week: its first day, and its number of days. */
const PLANS = [
  ['2025-04-28', 5],
  ['2026-05-11', 5],
  ['2028-01-24', 3],
] as const;

describeWith(['postgres'], 'an upgrade from release 0.1', () => {
  const service = new TestService();
  let database;
  beforeAll(async () => {
    database = await freshDatabase();
    const url = database.env.DATABASE_URL;
    await runSql(url, readFileSync('test/upgrade/format-1/server.sql', 'utf8'));
    await runSql(url, `INSERT INTO imported_years VALUES ('KR', 2028)`);
    await runSql(
      url,
      `INSERT INTO employees ("employeeId", region, "workWeek", "weekHistory") VALUES ('M', 'KR', $1, $2)`,
      [JSON.stringify(SHORT_WEEK), JSON.stringify(HISTORY)],
    );
    for (const [first, count] of PLANS) {
      const dates = Array.from({ length: count }, (_, index) => addDays(first, index));
      const days = dates.map((date) => ({ date, units: 10_000 }));
      const details = {
        leaveType: 'Unpaid',
        startTime: null,
        endTime: null,
        skipDates: [],
        days,
        region: 'KR',
        workWeek: null,
      };
      await runSql(
        url,
        `INSERT INTO plans (id, kind, "employeeId", "startDate", "endDate", details, status, version, "createdAt", "statusAt")
         VALUES (gen_random_uuid(), 'leave-plan', 'M', $1, $2, $3, 'Approved', 1, now(), now())`,
        [first, dates.at(-1), details],
      );
    }
    await service.open(database.env);
    await service.runLoop('built-in-holidays');
    await service.runLoop('follow-ups');
  });
  afterAll(async () => {
    await service.close();
    await database.remove();
  });

  async function figures() {
    const plans = await service.list('/v1/leave-plans?employeeId=M');
    return plans
      .sort((a, b) => a.startDate.localeCompare(b.startDate))
      .map((plan) => `${plan.leaveDays}d ${plan.leaveHours}h`);
  }

  test('makes schedules of a week history', async () => {
    expect((await service.get('/v1/employees/M')).schedules).toMatchObject([
      { from: null, workWeek: OFFICE_WEEK, region: 'KR', fullTimeHours: 40, reducedHours: false },
      { from: '2026-05-01', workWeek: SHORT_WEEK },
    ]);
  });

  test("keeps each plan's days at the last average day, 1 May included, but frees Seollal in an imported year", async () => {
    expect(await figures()).toEqual(['5d 30h', '5d 30h', '2d 12h']);
  });

  test('counts a holiday by the week that the plan was booked under, until a schedule change reaches it', async () => {
    await service.expect(200, 'PUT', '/v1/holidays/KR/2026-05-14', { name: 'Day off' });
    expect((await figures())[1]).toBe('4d 24h');
    await service.expect(200, 'DELETE', '/v1/holidays/KR/2026-05-14');
    expect((await figures())[1]).toBe('5d 30h');
    await service.expect(200, 'PUT', '/v1/employees/M', { fullTimeHours: 35, workWeekSince: '2026-05-01' });
    expect((await figures()).slice(0, 2)).toEqual(['5d 30h', '3d 18h']);
  });
});
