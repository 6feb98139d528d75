import { z } from 'zod';
import type { Database } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import { externalId, optional } from '../../base/fields.js';
import type { Context } from '../../context.js';
import { employeeSchema, showEmployee } from '../../people/employee-view.js';
import { getEmployee, listEmployees, listTeams, type Employee } from '../../people/employees.js';
import { seesPrivate, type Caller } from '../auth/caller.js';
import { RIGHTS } from '../auth/roles.js';
import { listOf, offsetFields, pageFields, pageOf, readPage } from '../pages.js';
import { reply, route, type Call, type Route } from '../route.js';
import type { Services } from '../services.js';
import { employeeChangeRoutes } from './employees-changes.js';

export const EMPLOYEE_PATH = '/v1/employees/{employeeId}';
export const employeeParams = z.object({ employeeId: externalId });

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

const show = (employee: Employee, caller: Caller, { clock }: Context) =>
  showEmployee(employee, clock.today(), seesPrivate(caller, employee.employeeId));

export const employeeRoutes = (services: Services) => [
  ...employeeChangeRoutes(services, { path: EMPLOYEE_PATH, params: employeeParams }),
  ...readingRoutes(services),
];

const readingRoutes = ({ database, context }: Services): Route[] => [
  route({
    method: 'get',
    path: EMPLOYEE_PATH,
    summary: 'Read an employee',
    needs: 'read',
    params: employeeParams,
    answer: employeeSchema,
    async handle({ caller, params }) {
      return reply(show(await getEmployee(database.sql, params.employeeId, caller.scope), caller, context));
    },
  }),
  route({
    method: 'get',
    path: '/v1/employees',
    summary: 'List employees by id. `search` matches part of an id, name or alias',
    needs: 'read',
    query: z.strictObject({ search: optional(externalId), team: optional(externalId), ...pageFields(externalId) }),
    answer: listOf(employeeSchema),
    async handle({ caller, query }) {
      const filter = {
        ...query,
        scope: caller.scope,
        byAlias: RIGHTS[caller.role].seesPrivate === 'all',
        after: query.cursor,
      };
      return reply(
        await readPage(
          query.limit,
          (count) => listEmployees(database.sql, filter, count),
          ({ employeeId }) => employeeId,
          (employee) => show(employee, caller, context),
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
