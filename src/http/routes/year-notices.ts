// Notices of unused annual leave.
import { z } from 'zod';
import { confidentialTypeNames } from '../../balances/leave-types.js';
import { ANNUAL } from '../../balances/leave.rules.js';
import type { Sql } from '../../base/database/sql.js';
import { anyCase, externalId, isoDate, optional } from '../../base/fields.js';
import { Problem } from '../../base/problem.js';
import type { Scope } from '../../people/scope.js';
import { listDue, openWindows } from '../../year/notices/due.js';
import { issuedSchema, issueInput, issueNotices } from '../../year/notices/issuing.js';
import { leftoverSchema, showLeftover } from '../../year/notices/leftovers.js';
import { noticeSchema, showNotice } from '../../year/notices/notice.js';
import { acknowledge, getNotice, listNotices } from '../../year/notices/notices.js';
import { NOTICE_STEPS } from '../../year/notices/windows.rules.js';
import { requireOwn, type Caller } from '../auth/caller.js';
import { RIGHTS } from '../auth/roles.js';
import { listOf, pageFields, readPage } from '../pages.js';
import { idParams, reply, route, type Route } from '../route.js';
import type { Services } from '../services.js';
import { pairPageFields, readLeftoverPage } from './year-pages.js';

const PATH = '/v1/leave-notices';
const step = z.enum(NOTICE_STEPS);
const on = optional(isoDate).describe('By default, today');

/** A notice is a balance of Annual. If that type is confidential, a team lead sees only their own, and a reader none. */
async function scopeOf(sql: Sql, { role, employeeId, scope }: Caller): Promise<Scope> {
  if (RIGHTS[role].seesPrivate === 'all' || !(await confidentialTypeNames(sql)).has(ANNUAL)) return scope;
  if (employeeId) return { self: employeeId, teams: [] };
  throw new Problem('forbidden', `${ANNUAL} is confidential, and this key may not see it.`);
}

export function noticeRoutes(services: Services): Route[] {
  const { database, context } = services;
  return [
    route({
      method: 'get',
      path: `${PATH}/due`,
      summary: 'Who is owed a notice of unused annual leave on a date, and until when',
      needs: 'read-all',
      query: z.strictObject({ on, ...pairPageFields }),
      answer: listOf(leftoverSchema.extend({ step, from: z.iso.date(), until: z.iso.date() })),
      async handle({ caller, query }) {
        await scopeOf(database.sql, caller);
        return readLeftoverPage(
          database,
          query,
          (sql, from) => listDue(sql, query.on ?? context.clock.today(), from),
          (due) => ({ ...showLeftover(due), step: due.step, from: due.from, until: due.until }),
        );
      },
    }),
    route({
      method: 'get',
      path: `${PATH}/windows`,
      summary: 'The open windows in which someone is still owed a notice, the first to close first',
      needs: 'read-all',
      query: z.strictObject({ on }),
      answer: listOf(z.object({ step, until: z.iso.date(), employees: z.int() })),
      async handle({ caller, query }) {
        await scopeOf(database.sql, caller);
        const items = await openWindows(database.sql, query.on ?? context.clock.today());
        return reply({ items, next: null });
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
      handle: async ({ caller, claim, body }) =>
        reply(await issueNotices(services, { by: caller.name, claim, dryRun: body.dryRun }, body)),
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
        acknowledged: optional(z.stringbool()),
        ...pageFields(z.uuid()),
      }),
      answer: listOf(noticeSchema),
      async handle({ caller, query: { cursor, limit, ...filter } }) {
        const scope = await scopeOf(database.sql, caller);
        const read = (count: number) => listNotices(database.sql, { ...filter, scope, after: cursor }, count);
        return reply(await readPage(limit, read, ({ id }) => id, showNotice));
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
        reply(showNotice(await getNotice(database.sql, params.id, await scopeOf(database.sql, caller)))),
    }),
    route({
      method: 'post',
      path: `${PATH}/{id}/acknowledge`,
      summary: 'Say that the employee has received a notice. Anyone but the employee is named as having recorded it',
      needs: 'request',
      params: idParams,
      body: z.strictObject({}),
      answer: noticeSchema,
      handle: ({ caller, params, commit }) =>
        commit(async (tx) => {
          const notice = await getNotice(tx, params.id, caller.scope);
          requireOwn(caller, notice.employeeId);
          const recordedBy = caller.employeeId === notice.employeeId ? null : caller.name;
          return reply(showNotice(await acknowledge(tx, notice, recordedBy, context.clock.now().toISOString())));
        }),
    }),
  ];
}
