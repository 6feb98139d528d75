import { z } from 'zod';
import { yearOf } from '../../base/dates.js';
import { optional, yearParameter } from '../../base/fields.js';
import { notFound } from '../../base/problem.js';
import { changeHoliday } from '../../bulk/holiday-changes.js';
import { holidayInput, loadCalendar, type Calendar, type HolidayChange } from '../../calendar/holidays.js';
import { regionField } from '../../calendar/regions.js';
import { scheduleOn } from '../../calendar/schedule.rules.js';
import { PARTS } from '../../calendar/work-week.rules.js';
import { getEmployee } from '../../people/employees.js';
import { listOf, offsetFields } from '../pages.js';
import { requireExpected, taggedReply } from '../preconditions.js';
import { reply, route, workRequestOf, type Call, type Route, type Services } from '../route.js';

const holidaySchema = z.object({
  date: z.iso.date(),
  name: z.string(),
  part: z.enum(PARTS).nullable(),
  source: z.enum(['public', 'company']),
});

export function holidayRoutes(services: Services): Route[] {
  const { database, context } = services;
  const onHoliday = {
    path: '/v1/holidays/{region}/{date}',
    needs: 'manage' as const,
    params: holidayInput.pick({ region: true, date: true }),
  };
  const changing = { ...onHoliday, honoursIfMatch: true, answer: z.object({ recounted: z.int() }) };

  async function change(call: Call<unknown, unknown, unknown>, holiday: HolidayChange) {
    function check(calendar: Calendar) {
      const stored = calendar.holidayAt(holiday);
      requireExpected(call, stored?.name ?? holiday.date, stored);
    }
    return reply(await changeHoliday(services, workRequestOf(call), holiday, check));
  }

  return [
    route({
      method: 'get',
      path: '/v1/holidays',
      summary: "List a region's holidays. By default, the caller's region and this year",
      refusals: ['not-found', 'calendar-not-covered'],
      needs: 'read',
      query: z.strictObject({
        region: optional(regionField),
        year: yearParameter,
        ...offsetFields,
      }),
      answer: listOf(holidaySchema),
      async handle({ caller, query, page }) {
        const today = context.clock.today();
        const own =
          caller.employeeId &&
          scheduleOn(await getEmployee(database.sql, caller.employeeId, caller.scope), today).region;
        const region = query.region ?? own ?? context.region;
        const wanted = query.year ?? yearOf(today);
        const period = { startDate: `${wanted}-01-01`, endDate: `${wanted}-12-31` };
        return reply(await page((await loadCalendar(database.sql, period)).holidaysIn(region, period)));
      },
    }),
    route({
      ...onHoliday,
      method: 'get',
      summary: 'Read the holiday of a date, with an ETag for If-Match',
      answer: holidaySchema,
      async handle({ params }) {
        const calendar = await loadCalendar(database.sql, { startDate: params.date, endDate: params.date });
        const holiday = calendar.holidayAt(params);
        if (!holiday) throw notFound({ why: 'holiday', ...params });
        return taggedReply(holiday, holiday);
      },
    }),
    route({
      ...changing,
      method: 'put',
      honoursIfNoneMatch: true,
      summary: 'Add a holiday or half of one, and give that day back to the leave booked over it',
      refusals: ['overlap', 'insufficient-balance'],
      body: holidayInput.pick({ name: true, part: true }),
      handle: (call) => change(call, { ...call.params, ...call.body }),
    }),
    route({
      ...changing,
      method: 'delete',
      summary:
        "Remove a holiday, and charge that day to the leave booked over it. The company's own leaves a public one in place",
      refusals: ['overlap', 'insufficient-balance'],
      handle: (call) => change(call, { ...call.params, name: null }),
    }),
  ];
}
