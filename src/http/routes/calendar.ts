import { z } from 'zod';
import { byCaller } from '../../base/causes.js';
import { yearOf } from '../../base/dates.js';
import { optional, year } from '../../base/fields.js';
import { getEmployee } from '../../people/employees.js';
import { holidayInput, loadCalendar, type HolidayChange } from '../../calendar/holidays.js';
import { regionField } from '../../calendar/regions.js';
import { changeHolidays } from '../../kinds/leave/plans/holiday-changes.js';
import { listOf, offsetFields, pageOf } from '../pages.js';
import { reply, route, type Call, type Route } from '../route.js';
import type { Services } from '../services.js';

export function calendarRoutes({ database, context }: Services): Route[] {
  const onHoliday = {
    path: '/v1/holidays/{region}/{date}',
    needs: 'manage' as const,
    params: holidayInput.omit({ name: true }),
    answer: z.object({ recounted: z.int() }),
  };
  const change = ({ caller, commit }: Call<unknown, unknown, unknown>, holiday: HolidayChange) =>
    commit(async (tx) => reply({ recounted: await changeHolidays(tx, context, [holiday], byCaller(caller)) }), {
      bulk: true,
    });

  return [
    route({
      method: 'get',
      path: '/v1/holidays',
      summary: "List a region's holidays. By default, the caller's region and this year",
      refusals: ['not-found', 'calendar-not-covered'],
      needs: 'read',
      query: z.strictObject({
        region: optional(regionField),
        year: optional(z.coerce.number().pipe(year)),
        ...offsetFields,
      }),
      answer: listOf(z.object({ date: z.iso.date(), name: z.string(), source: z.enum(['public', 'company']) })),
      async handle({ caller, query }) {
        const region =
          query.region ??
          (caller.employeeId ? await getEmployee(database.sql, caller.employeeId, caller.scope) : context).region;
        const wanted = query.year ?? yearOf(context.clock.today());
        const period = { startDate: `${wanted}-01-01`, endDate: `${wanted}-12-31` };
        return reply(pageOf((await loadCalendar(database.sql, period)).holidaysIn(region, period), query));
      },
    }),
    route({
      ...onHoliday,
      method: 'put',
      summary: 'Add a holiday, and give that day back to the leave booked over it',
      refusals: ['overlap', 'insufficient-balance', 'calendar-not-covered'],
      body: holidayInput.pick({ name: true }),
      handle: (call) => change(call, { ...call.params, ...call.body }),
    }),
    route({
      ...onHoliday,
      method: 'delete',
      summary: 'Remove a holiday, and charge that day to the leave booked over it',
      refusals: ['overlap', 'insufficient-balance', 'calendar-not-covered'],
      handle: (call) => change(call, { ...call.params, name: null }),
    }),
  ];
}
