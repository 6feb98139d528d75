import { z } from 'zod';
import { readBalances } from '../../balances/balances.js';
import { idsOf, listEmployees } from '../../people/employees.js';
import { listOf } from '../pages.js';
import { hidingType } from '../privacy.js';
import { reply, route, type Route, type Services } from '../route.js';
import { employeeFilterOf, employeesQuery } from './employees.js';

const amounts = { reserved: z.number(), available: z.number() };

const rowSchema = z.object({
  employeeId: z.string(),
  name: z.string().nullable(),
  team: z.string().nullable(),
  hiredOn: z.iso.date().nullable(),
  lastWorkingDay: z.iso.date().nullable(),
  balances: z.array(z.object({ leaveType: hidingType, ...amounts, hours: z.object(amounts), overdrawn: z.number() })),
});

export const employeeBalanceRoutes = ({ database, context }: Services): Route[] => [
  route({
    method: 'get',
    path: '/v1/balances',
    summary: "List employees by id, each with today's balances. It takes the filters of the list of employees",
    needs: 'read',
    query: employeesQuery,
    answer: listOf(rowSchema),
    async handle(call) {
      const filter = employeeFilterOf(call);
      const read = (after: string | undefined, count: number) =>
        database.snapshot(async (sql) => {
          const employees = await listEmployees(sql, { ...filter, after }, count);
          const byEmployee = await readBalances(sql, idsOf(employees), context.clock.today());
          return employees.map(({ employeeId, name, team, hiredOn, lastWorkingDay }) => {
            const balances = (byEmployee.get(employeeId) ?? []).map(
              ({ leaveType, reserved, available, hours, overdrawn }) => ({
                leaveType,
                reserved,
                available,
                hours: { reserved: hours.reserved, available: hours.available },
                overdrawn,
              }),
            );
            return { employeeId, name, team, hiredOn, lastWorkingDay, balances };
          });
        });
      return reply(await call.page({ read, keyOf: ({ employeeId }) => employeeId }));
    },
  }),
];
