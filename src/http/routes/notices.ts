// Notices of unused annual leave.
import { z } from 'zod';
import type { Database } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import { anyCase, booleanFilter, externalId, isoDate, optional } from '../../base/fields.js';
import { DEFAULT_LEAVE_TYPE } from '../../base/leave-defaults.js';
import { getEmployee } from '../../people/employees.js';
import { firstCameLateField, listDue, openWindows, type Due } from '../../year/notices/due.js';
import { issuedSchema, issueInput, issueNotices } from '../../year/notices/issuing.js';
import { leftoverKeyOf, leftoverSchema, showLeftover, type Leftover } from '../../year/notices/leftovers.js';
import {
  acknowledge,
  getNotice,
  listNotices,
  noticeSchema,
  setSignedOn,
  showNotice,
  type Notice,
} from '../../year/notices/notices.js';
import { unplannedLeaveOf, unplannedSchema } from '../../year/notices/unplanned.js';
import { NOTICE_STEPS } from '../../year/notices/windows.rules.js';
import { requireOwn, type Caller } from '../auth/caller.js';
import { byId, joinPair, listOf, offsetFields, pageFields, pairFields, splitPair, type Source } from '../pages.js';
import { requireVisibleType, scopeForType } from '../privacy.js';
import { idParams, reply, route, workRequestOf, type Route, type Services } from '../route.js';
import { EMPLOYEE_PATH, employeeParams } from './employees.js';

const PATH = '/v1/leave-notices';
const step = z.enum(NOTICE_STEPS);
const on = optional(isoDate).describe('By default, today');

const signedOn = isoDate.describe(
  "The day of receipt on a signed paper, from the issue to today. The employee's ten days count from it",
);

function showDue(due: Due) {
  const { step, from, until, firstCameLate } = due;
  return { ...showLeftover(due), step, from, until, firstCameLate };
}

const recorderOf = (caller: Caller, { employeeId }: Notice) => (caller.self === employeeId ? null : caller.name);

export function noticeRoutes(services: Services): Route[] {
  const { database, context } = services;
  // A notice is a balance of the default type.
  const scopeOf = (caller: Caller) => scopeForType(database.sql, caller, DEFAULT_LEAVE_TYPE);
  return [
    route({
      method: 'get',
      path: `${PATH}/due`,
      summary: 'Who is owed a notice of unused annual leave on a date, and until when',
      needs: 'read-all',
      query: z.strictObject({ on, ...pairFields }),
      answer: listOf(
        leftoverSchema.extend({ step, from: z.iso.date(), until: z.iso.date(), firstCameLate: firstCameLateField }),
      ),
      async handle({ caller, query, page }) {
        await scopeOf(caller);
        const due = byLeftover(database, (sql, from) => listDue(sql, context, query.on ?? context.clock.today(), from));
        return reply(await page({ ...due, show: showDue }));
      },
    }),
    route({
      method: 'get',
      path: `${PATH}/windows`,
      summary: 'The open windows in which someone is still owed a notice, the first to close first',
      needs: 'read-all',
      query: z.strictObject({ on, cursor: offsetFields.cursor }),
      answer: listOf(z.object({ step, until: z.iso.date(), employees: z.int() })),
      async handle({ caller, query, page }) {
        await scopeOf(caller);
        return reply(await page(await openWindows(database.sql, context, query.on ?? context.clock.today())));
      },
    }),
    route({
      method: 'post',
      path: PATH,
      summary: 'Issue the notices of one step that are due today. A second notice books the dates that it sets',
      needs: 'manage',
      refusals: ['not-due', 'unknown-employee'],
      body: issueInput,
      answer: listOf(issuedSchema),
      handle: async (call) => reply(await issueNotices(services, workRequestOf(call, call.body.dryRun), call.body)),
    }),
    route({
      method: 'get',
      path: PATH,
      summary: 'List issued notices, newest first',
      needs: 'read',
      query: z.strictObject({
        employeeId: optional(externalId),
        step: optional(anyCase(NOTICE_STEPS)),
        issuedOn: optional(isoDate),
        acknowledged: booleanFilter,
        ...pageFields(z.uuid()),
      }),
      answer: listOf(noticeSchema),
      async handle({ caller, query, page }) {
        const scope = await scopeOf(caller);
        const notices = byId((after, count) => listNotices(database.sql, { ...query, scope, after }, count));
        return reply(await page({ ...notices, show: showNotice }));
      },
    }),
    route({
      method: 'get',
      path: `${PATH}/{id}`,
      summary: 'One notice, as it was issued',
      needs: 'read',
      params: idParams,
      answer: noticeSchema,
      handle: async ({ caller, params }) =>
        reply(showNotice(await getNotice(database.sql, params.id, await scopeOf(caller)))),
    }),
    route({
      method: 'post',
      path: `${PATH}/{id}/acknowledge`,
      summary: 'Say that the employee has received a notice. Anyone but the employee is named as having recorded it',
      needs: 'request',
      params: idParams,
      body: z.strictObject({ signedOn: optional(signedOn) }),
      answer: noticeSchema,
      handle: ({ caller, params, body, commit }) =>
        commit(async (tx) => {
          const notice = await getNotice(tx, params.id, caller.scope);
          requireOwn(caller, notice.employeeId);
          const receipt = { recordedBy: recorderOf(caller, notice), signedOn: body.signedOn ?? null };
          return reply(showNotice(await acknowledge(tx, context.clock, notice, receipt)));
        }),
    }),
    route({
      method: 'put',
      path: `${PATH}/{id}/receipt`,
      summary: 'Record or correct the day on a signed receipt. The notice keeps each correction',
      needs: 'manage',
      params: idParams,
      body: z.strictObject({ signedOn }),
      answer: noticeSchema,
      handle: ({ caller, params, body, commit }) =>
        commit(async (tx) => {
          const notice = await getNotice(tx, params.id, caller.scope);
          const receipt = { recordedBy: recorderOf(caller, notice), ...body };
          return reply(showNotice(await setSignedOn(tx, context.clock, notice, receipt)));
        }),
    }),
    route({
      method: 'get',
      path: `${EMPLOYEE_PATH}/unplanned-leave`,
      summary: 'The annual leave for which a first notice still waits for dates, and by when',
      needs: 'read',
      params: employeeParams,
      query: z.strictObject(offsetFields),
      answer: listOf(unplannedSchema),
      async handle({ caller, params, page }) {
        const unplanned = await database.snapshot(async (sql) => {
          const { employeeId } = await getEmployee(sql, params.employeeId, caller.scope);
          await requireVisibleType(sql, caller, DEFAULT_LEAVE_TYPE, employeeId);
          return unplannedLeaveOf(sql, context, employeeId);
        });
        return reply(await page(unplanned));
      },
    }),
  ];
}

type List<Row> = (sql: Sql, fromEmployeeId?: string) => AsyncGenerator<Row>;

/** `list` starts at an employee, and gives each one's leftovers in the order of their keys. */
export const byLeftover = <Row extends Leftover>(
  database: Database,
  list: List<Row>,
): Omit<Source<Row, string, Row>, 'show'> => ({
  smallRows: true,
  keyOf: (row) => joinPair(row.employee.employeeId, leftoverKeyOf(row)),
  read: (after, count) =>
    database.snapshot(async (sql) => {
      const [lastEmployeeId, lastPlace] = splitPair(after);
      const rows: Row[] = [];
      for await (const row of list(sql, lastEmployeeId || undefined)) {
        if (row.employee.employeeId !== lastEmployeeId || leftoverKeyOf(row) > lastPlace) rows.push(row);
        if (rows.length === count) break;
      }
      return rows;
    }),
});
