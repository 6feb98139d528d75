// The released formats' fixtures have no leave that counts calendar days, so each gets a plan as its release stored one.
import { readFileSync } from 'node:fs';
import { describeWith, found, freshDatabase, runSql } from '../../support/machine.js';
import { TestService } from '../../support/service.js';

/** A Saturday, a Sunday, a public holiday, and a Tuesday until noon. */
const DAYS = Object.entries({ '2027-02-27': 10_000, '2027-02-28': 10_000, '2027-03-01': 10_000, '2027-03-02': 3750 });
const ASKED = { leaveType: 'Care', startTime: null, endTime: '12:00', skipDates: [] };

const RELEASED = {
  'format-1': {
    type: `('Care', false, 'calendar-days')`,
    details: { ...ASKED, region: 'KR', workWeek: null, days: DAYS.map(([date, units]) => ({ date, units })) },
  },
  'format-2': {
    type: `('Care', false, 'calendar-days', '[]', 'attended', '[]', false, 0, 0, '[]')`,
    details: { ...ASKED, days: DAYS.map(([date, units]) => ({ date, units, worth: units * 201_600 })) },
  },
};

describeWith(['postgres'], 'calendar days that a release stored', () => {
  test.each(Object.entries(RELEASED))('give the working hours missed: %s', async (format, { type, details }) => {
    const database = await freshDatabase(found.postgres);
    const service = new TestService();
    try {
      await runSql(
        database.env.DATABASE_URL,
        `${readFileSync(`test/upgrade/${format}/server.sql`, 'utf8')}
        INSERT INTO public.leave_types VALUES ${type};
        INSERT INTO public.plans (id, kind, "employeeId", "startDate", "endDate", details, status, version, "createdAt", "statusAt")
        VALUES (gen_random_uuid(), 'leave-plan', 'Office', '2027-02-27', '2027-03-02', '${JSON.stringify(details)}', 'Approved', 2, now(), now())`,
      );
      await service.open(database.env);
      expect(await service.list('/v1/absences?from=2027-02-27&to=2027-03-02&employeeId=Office')).toEqual([
        { employeeId: 'Office', leaveType: 'Care', days: 3.375, hours: 3 },
      ]);
    } finally {
      await service.close();
      await database.remove();
    }
  });
});
