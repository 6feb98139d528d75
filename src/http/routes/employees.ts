import { z } from 'zod';
import { byCaller } from '../../base/causes.js';
import type { Database, Transaction } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import type { IsoDate } from '../../base/dates.js';
import { externalId, flag, isoDate, optional } from '../../base/fields.js';
import { sole } from '../../base/problem.js';
import { LANGUAGES } from '../../base/sentences/reader.js';
import { scheduleOn, weekOf, type Terms } from '../../calendar/schedule.rules.js';
import { WEEKDAYS } from '../../calendar/work-week.rules.js';
import {
  changeEmployees,
  effectsSchema,
  reviseEmployees,
  withEffects,
  type ChangedEmployee,
} from '../../operations/employee-changes.js';
import { eraseEmployee } from '../../operations/erasure/erase.js';
import { takeBackRehire } from '../../operations/rehire.js';
import { employeeChange, withoutSchedule } from '../../people/employee-changes.rules.js';
import { getEmployee, listEmployees, type Employee } from '../../people/employees.js';
import { ACCRUAL_BASES } from '../../people/employments.rules.js';
import { rehired } from '../../people/rehire.rules.js';
import { countAlike, reducedHoursField } from '../../people/schedule-changes.rules.js';
import { lock } from '../../plans/locks.js';
import { seesPrivate } from '../auth/caller.js';
import { listOf, pageFields } from '../pages.js';
import { hasPrecondition, requireExpected, taggedReply } from '../preconditions.js';
import { forOthers, privateField } from '../privacy.js';
import { reply, route, type Call, type Route, type Services } from '../route.js';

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

export const employeesQuery = z.strictObject({
  search: optional(externalId),
  team: optional(externalId),
  ...pageFields(externalId),
});

/** Aliases and addresses are private, and a search by one would confirm it. */
export const employeeFilterOf = ({ caller, query }: Call<unknown, z.output<typeof employeesQuery>, unknown>) => ({
  search: query.search,
  team: query.team,
  scope: caller.scope,
  byAlias: seesPrivate(caller),
});

const PRIVATE = 'Left out for a reader or team lead';

const shiftsSchema = z.array(z.string());

const termFields = {
  workWeek: z.partialRecord(z.enum(WEEKDAYS), shiftsSchema).nullable().describe('Null with a rota'),
  rota: z.object({ start: z.iso.date(), days: z.array(shiftsSchema) }).nullable(),
  worksHolidays: z.boolean(),
  region: z.string(),
  fullTimeHours: z.number(),
  reducedHours: privateField(reducedHoursField).describe(PRIVATE),
};

/** A schedule that differs only in `reducedHours` would give that away by being there. */
const schedulesSchema = forOthers(z.array(z.object({ from: z.iso.date().nullable(), ...termFields })), (schedules) =>
  schedules.filter((schedule, index) => {
    const before = schedules[index - 1];
    return !before || !countAlike(before as Terms, schedule as Terms);
  }),
);

const employmentFields = {
  hiredOn: z.iso.date().nullable(),
  lastWorkingDay: z.iso.date().nullable(),
  accrual: z.enum(ACCRUAL_BASES).nullable(),
  accrualFrom: z.iso.date().nullable(),
};

const employeeSchema = z.object({
  employeeId: z.string(),
  name: z.string().nullable(),
  team: z.string().nullable(),
  email: privateField(z.string().nullable()).describe(PRIVATE),
  language: z.enum(LANGUAGES).nullable().describe('Of their mail. Null is ko in the region KR, and en elsewhere'),
  aliases: privateField(z.array(z.string())).describe(PRIVATE),
  leads: z.array(z.string()),
  ...employmentFields,
  leaveYearStart: z.string().nullable().describe('Such as 03-01. Null is 1 January'),
  ...termFields,
  schedules: schedulesSchema.describe(
    "In order. The first holds from the start. The employee's own fields show today's",
  ),
  earlierEmployments: z
    .array(z.object({ ...employmentFields, leaveYearStart: z.string().nullish() }))
    .describe('Those before a rehire, in order'),
  // A policy may grant a confidential type.
  policies: privateField(
    z.array(z.object({ name: z.string(), from: z.iso.date(), to: z.iso.date().nullable() })),
  ).describe(`The grant policies that they are in. ${PRIVATE}`),
});

const showTerms = (terms: Terms) => ({
  workWeek: weekOf(terms),
  rota: terms.rota ?? null,
  worksHolidays: terms.worksHolidays ?? false,
  region: terms.region,
  fullTimeHours: terms.fullTimeHours,
  reducedHours: terms.reducedHours,
});

function showEmployee(employee: Employee, today: IsoDate): z.input<typeof employeeSchema> {
  const { employeeId, name, team, aliases, leads, hiredOn, lastWorkingDay, accrual, accrualFrom } = employee;
  return {
    employeeId,
    name,
    team,
    email: employee.email,
    language: employee.language,
    aliases,
    leads,
    hiredOn,
    lastWorkingDay,
    accrual,
    accrualFrom,
    leaveYearStart: employee.leaveYearStart,
    ...showTerms(scheduleOn(employee, today)),
    schedules: employee.schedules.map((schedule) => ({ from: schedule.from, ...showTerms(schedule) })),
    earlierEmployments: employee.earlierEmployments,
    policies: employee.policies,
  };
}

type ChangeCall = Call<{ employeeId: string }, { dryRun?: boolean }, unknown>;

/** Makes the change only if the employee is as the call's If-Match or If-None-Match expects. */
async function ifAsExpected(tx: Transaction, call: ChangeCall, change: () => Promise<ChangedEmployee>) {
  const { employeeId } = call.params;
  if (!hasPrecondition(call)) return change();
  const stored = (await lock(tx, { calendar: 'shared', employees: [employeeId] })).employees.get(employeeId);
  requireExpected(call, employeeId, stored);
  const changed = await change();
  // There was no row to lock, and another request has added one first.
  if (!stored && changed.outcome !== 'created') requireExpected(call, employeeId, changed.employee);
  return changed;
}

/** What the routes that change an employee share: each can be previewed, and answers with the employee. */
export function changingEmployees({ context }: Services) {
  const changing = {
    needs: 'keep-records' as const,
    honoursIfMatch: true,
    query: z.strictObject({
      dryRun: flag.describe('Changes nothing, and also answers with `recounted` and `balances`'),
    }),
    answer: employeeSchema.extend(effectsSchema.partial().shape),
  };

  function answerWith(call: ChangeCall, change: (tx: Transaction) => Promise<ChangedEmployee>) {
    const { dryRun = false } = call.query;
    return call.commit(
      async (tx) => {
        const makeChange = () => ifAsExpected(tx, call, () => change(tx));
        const [{ employee, outcome }, effects] = dryRun
          ? await withEffects(tx, context, call.params.employeeId, makeChange)
          : [await makeChange()];
        const shown = showEmployee(employee, context.clock.today());
        return reply({ ...shown, ...effects }, outcome === 'created' && !dryRun ? 201 : 200);
      },
      { dryRun },
    );
  }

  const revise = (call: ChangeCall, revised: (stored: Employee) => Employee) =>
    answerWith(call, async (tx) =>
      sole(await reviseEmployees(tx, context, [call.params.employeeId], revised, byCaller(call.caller))),
    );

  return { changing, answerWith, revise };
}

export function employeeRoutes(services: Services): Route[] {
  const { database, context } = services;
  const { changing, answerWith, revise } = changingEmployees(services);

  return [
    route({
      ...changing,
      method: 'put',
      path: EMPLOYEE_PATH,
      summary: 'Add or change an employee. A field left out keeps its value, and null clears it',
      refusals: ['not-employed', 'unknown-policy', 'permit-in-use', 'alias-taken', 'overlap', 'calendar-not-covered'],
      params: employeeParams,
      body: employeeChange.omit({ employeeId: true }),
      statuses: [201, 200],
      honoursIfNoneMatch: true,
      handle: (call) =>
        answerWith(call, async (tx) =>
          sole(await changeEmployees(tx, context, [{ ...call.body, ...call.params }], byCaller(call.caller))),
        ),
    }),
    route({
      ...changing,
      method: 'delete',
      path: `${EMPLOYEE_PATH}/schedules/{from}`,
      summary: 'Take back the schedule that starts on a date, and recount the leave that it reached',
      refusals: ['not-found', 'overlap', 'calendar-not-covered'],
      params: employeeParams.extend({ from: isoDate }),
      handle: (call) => revise(call, (stored) => withoutSchedule(stored, call.params.from)),
    }),
    route({
      ...changing,
      method: 'post',
      path: `${EMPLOYEE_PATH}/rehire`,
      summary: 'Start a new employment of someone who has left. Earlier records stay, and seniority starts again',
      refusals: ['not-found', 'wrong-status'],
      params: employeeParams,
      body: z.strictObject({ hiredOn: isoDate }),
      handle: (call) => revise(call, (stored) => rehired(stored, call.body.hiredOn)),
    }),
    route({
      ...changing,
      method: 'delete',
      path: `${EMPLOYEE_PATH}/rehire`,
      summary: 'Take back the latest rehire, unless the new employment has a live plan or days that a person gave',
      refusals: ['not-found', 'wrong-status'],
      params: employeeParams,
      handle: (call) =>
        answerWith(call, (tx) => takeBackRehire(tx, context, call.params.employeeId, byCaller(call.caller))),
    }),
    route({
      method: 'get',
      path: EMPLOYEE_PATH,
      summary: 'Read an employee. Whoever may change them also gets an ETag, for If-Match',
      needs: 'read',
      params: employeeParams,
      answer: employeeSchema,
      async handle({ caller, params }) {
        const employee = await getEmployee(database.sql, params.employeeId, caller.scope);
        const shown = showEmployee(employee, context.clock.today());
        // The tag follows the private fields too.
        return seesPrivate(caller) ? taggedReply(shown, employee) : reply(shown);
      },
    }),
    route({
      method: 'get',
      path: '/v1/employees',
      summary: 'List employees by id. `search` matches part of an id, name, alias or e-mail address',
      needs: 'read',
      query: employeesQuery,
      answer: listOf(employeeSchema),
      async handle(call) {
        const filter = employeeFilterOf(call);
        const employees = await call.page({
          read: (after: string | undefined, count) => listEmployees(database.sql, { ...filter, after }, count),
          keyOf: ({ employeeId }) => employeeId,
          show: (employee) => showEmployee(employee, context.clock.today()),
        });
        return reply(employees);
      },
    }),
    route({
      method: 'delete',
      path: EMPLOYEE_PATH,
      summary: 'Erase an employee who has left or has no plans, with all that names them. It cannot be undone',
      refusals: ['wrong-status'],
      needs: 'manage',
      params: employeeParams,
      query: z.strictObject({
        force: flag.describe('Erase them even with an unused-leave notice that is under three years old'),
      }),
      statuses: [204],
      async handle({ params: { employeeId }, query: { force } }) {
        await eraseEmployee(services, { employeeId, force });
        return { status: 204 };
      },
    }),
  ];
}
