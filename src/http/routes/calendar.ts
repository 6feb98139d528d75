import { z } from 'zod';
import { yearOf } from '../../base/dates.js';
import { externalId, optional, year } from '../../base/fields.js';
import { COUNTING_METHODS } from '../../calendar/counting.rules.js';
import { getEmployee } from '../../calendar/employees.js';
import { holidayInput, loadCalendar, type HolidayChange } from '../../calendar/holidays.js';
import { regionField } from '../../calendar/regions.js';
import { changeHolidays } from '../../kinds/leave/holiday-changes.js';
import { leaveTypeInput, listLeaveTypes, putLeaveType } from '../../kinds/leave/leave-types.js';
import { listOf, offsetFields, pageOf } from '../pages.js';
import { reply, route, type Call, type Route } from '../route.js';
import type { Services } from '../services.js';

const leaveTypeSchema = z.object({ name: z.string(), needsBalance: z.boolean(), counts: z.enum(COUNTING_METHODS) });

export function calendarRoutes({ database, context }: Services): Route[] {
  const onHoliday = {
    path: '/v1/holidays/{region}/{date}',
    roles: [],
    params: holidayInput.omit({ name: true }),
    answer: z.object({ recounted: z.int() }),
  };
  const change = ({ caller, commit }: Call<unknown, unknown, unknown>, holiday: HolidayChange) =>
    commit(async (tx) => reply({ recounted: await changeHolidays(tx, context, [holiday], caller.name) }), {
      bulk: true,
    });

  return [
    route({
      method: 'get',
      path: '/v1/holidays',
      summary: "List a region's holidays. By default, the caller's region and this year",
      roles: ['employee'],
      query: z.strictObject({
        region: optional(regionField),
        year: optional(z.coerce.number().pipe(year)),
        ...offsetFields,
      }),
      answer: listOf(z.object({ date: z.iso.date(), name: z.string(), source: z.enum(['public', 'company']) })),
      async handle({ caller, query }) {
        const region =
          query.region ?? (caller.employeeId ? await getEmployee(database.sql, caller.employeeId) : context).region;
        const wanted = query.year ?? yearOf(context.clock.today());
        const period = { startDate: `${wanted}-01-01`, endDate: `${wanted}-12-31` };
        return reply(pageOf((await loadCalendar(database.sql, period)).holidaysIn(region, period), query));
      },
    }),
    route({
      ...onHoliday,
      method: 'put',
      summary: 'Add a holiday, and give that day back to the leave booked over it',
      body: holidayInput.pick({ name: true }),
      handle: (call) => change(call, { ...call.params, ...call.body }),
    }),
    route({
      ...onHoliday,
      method: 'delete',
      summary: 'Remove a holiday, and charge that day to the leave booked over it',
      handle: (call) => change(call, { ...call.params, name: null }),
    }),
    route({
      method: 'get',
      path: '/v1/leave-types',
      summary: 'List leave types',
      roles: ['employee'],
      query: z.strictObject(offsetFields),
      answer: listOf(leaveTypeSchema),
      handle: async ({ query }) => reply(pageOf(await listLeaveTypes(database.sql), query)),
    }),
    route({
      method: 'put',
      path: '/v1/leave-types/{name}',
      summary: 'Add a leave type, or change one that has no plans',
      roles: [],
      params: z.object({ name: externalId }),
      body: leaveTypeInput,
      statuses: [201, 200],
      answer: leaveTypeSchema,
      handle: ({ params, body, commit }) =>
        commit(async (tx) => {
          const { type, created } = await putLeaveType(tx, params.name, body);
          return reply(type, created ? 201 : 200);
        }),
    }),
  ];
}
