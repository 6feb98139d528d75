import { z } from 'zod';
import { byCaller } from '../../base/causes.js';
import type { Database } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import { externalId, optional } from '../../base/fields.js';
import { sole } from '../../base/problem.js';
import { employeeChange } from '../../people/employee-changes.rules.js';
import { ACCRUAL_BASES, getEmployee, listEmployees, listTeams, weekOf, type Employee } from '../../people/employees.js';
import { WEEKDAYS } from '../../calendar/work-week.rules.js';
import { changeEmployees } from '../../kinds/leave/employee-changes.js';
import { listOf, offsetFields, pageFields, pageOf, readPage } from '../pages.js';
import { reply, route, type Call, type Route } from '../route.js';
import type { Services } from '../services.js';

export const EMPLOYEE_PATH = '/v1/employees/{employeeId}';
export const employeeParams = z.object({ employeeId: externalId });

const employeeSchema = z.object({
  employeeId: z.string(),
  name: z.string().nullable(),
  team: z.string().nullable(),
  region: z.string(),
  hiredOn: z.iso.date().nullable(),
  lastWorkingDay: z.iso.date().nullable(),
  workWeek: z.partialRecord(z.enum(WEEKDAYS), z.array(z.string())),
  accrual: z.enum(ACCRUAL_BASES).nullable(),
  accrualFrom: z.iso.date().nullable(),
});

const show = ({ weekHistory, aliases, schedules, ...employee }: Employee) => ({
  ...employee,
  workWeek: weekOf(employee),
});

/** Answers from one snapshot of the employee in the path, if the caller may see them. */
export async function aboutEmployee<Body>(
  database: Database,
  { caller, params }: Call<{ employeeId: string }, unknown, unknown>,
  read: (sql: Sql, employee: Employee) => Promise<Body>,
) {
  return reply(
    await database.snapshot(async (sql) => read(sql, await getEmployee(sql, params.employeeId, caller.scope))),
  );
}

export const employeeRoutes = ({ database, context }: Services): Route[] => [
  route({
    method: 'put',
    path: EMPLOYEE_PATH,
    summary: 'Add or change an employee. A field left out keeps its value, and null clears it',
    refusals: ['not-employed', 'permit-in-use'],
    needs: 'keep-records',
    params: employeeParams,
    body: employeeChange.omit({ employeeId: true }),
    statuses: [201, 200],
    answer: employeeSchema,
    handle: ({ caller, params, body, commit }) =>
      commit(async (tx) => {
        const { employee, outcome } = sole(
          await changeEmployees(tx, context, [{ ...body, ...params }], byCaller(caller)),
        );
        return reply(show(employee), outcome === 'created' ? 201 : 200);
      }),
  }),
  route({
    method: 'get',
    path: EMPLOYEE_PATH,
    summary: 'Read an employee',
    needs: 'read',
    params: employeeParams,
    answer: employeeSchema,
    async handle({ caller, params }) {
      return reply(show(await getEmployee(database.sql, params.employeeId, caller.scope)));
    },
  }),
  route({
    method: 'get',
    path: '/v1/employees',
    summary: 'List employees by id. `search` matches part of an id or name',
    needs: 'read',
    query: z.strictObject({ search: optional(externalId), team: optional(externalId), ...pageFields(externalId) }),
    answer: listOf(employeeSchema),
    async handle({ caller, query }) {
      const filter = { ...query, scope: caller.scope, after: query.cursor };
      return reply(
        await readPage(
          query.limit,
          (count) => listEmployees(database.sql, filter, count),
          ({ employeeId }) => employeeId,
          show,
        ),
      );
    },
  }),
  route({
    method: 'get',
    path: '/v1/teams',
    summary: 'List the teams that employees are in',
    needs: 'read-all',
    query: z.strictObject(offsetFields),
    answer: listOf(z.object({ name: z.string() })),
    handle: async ({ query }) => reply(pageOf(await listTeams(database.sql), query)),
  }),
];
