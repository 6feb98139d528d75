// How much waits in the lists that the console's menu points to. No count works out the whole company.
import { z } from 'zod';
import { confidentialTypeNames } from '../../balances/leave-types.js';
import { possiblyOverdrawn, readOverdrafts } from '../../balances/overdrafts.js';
import type { Sql } from '../../base/database/sql.js';
import { countAttentionCheaply } from '../../operations/attention.js';
import { possiblyKeeping, readKeptGrants } from '../../policies/korea/kept-grants.js';
import { seesPrivate } from '../auth/caller.js';
import { reply, route, type Route, type Services } from '../route.js';
import { attentionSchema } from './operations.js';

const MOST_EMPLOYEES = 300;

const countSchema = z.object({
  count: z.int(),
  isComplete: z
    .boolean()
    .describe(`False if over ${MOST_EMPLOYEES} employees could be in the list. Only the first of them are counted`),
});

export function countRoutes({ database, context }: Services): Route[] {
  async function countAmong(candidates: string[], read: (sql: Sql, employeeIds: string[]) => Promise<unknown[]>) {
    const first = candidates.slice(0, MOST_EMPLOYEES);
    const found = first.length > 0 ? await database.snapshot((sql) => read(sql, first)) : [];
    return reply({ count: found.length, isComplete: first.length === candidates.length });
  }

  return [
    route({
      method: 'get',
      path: '/v1/counts/attention',
      summary: 'Count what needs attention, more cheaply than the status. Counts of employees can be a little behind',
      needs: 'monitor',
      answer: attentionSchema,
      handle: async () => reply(await countAttentionCheaply(database.sql, context)),
    }),
    route({
      method: 'get',
      path: '/v1/counts/overdrafts',
      summary: 'Count the overdrafts that the caller can list',
      needs: 'read-all',
      answer: countSchema,
      handle: async ({ caller }) =>
        countAmong(await possiblyOverdrawn(database.sql, ''), async (sql, employeeIds) => {
          const hidden = seesPrivate(caller) ? new Set() : await confidentialTypeNames(sql);
          const overdrafts = await readOverdrafts(sql, employeeIds, context.clock.today());
          return overdrafts.filter(({ leaveType }) => !hidden.has(leaveType));
        }),
    }),
    route({
      method: 'get',
      path: '/v1/counts/kept-grants',
      summary: 'Count the statutory grants that keep a size from earlier rules',
      needs: 'manage',
      answer: countSchema,
      handle: async () =>
        countAmong(await possiblyKeeping(database.sql, ''), (sql, employeeIds) =>
          readKeptGrants(sql, employeeIds, context.clock.today()),
        ),
    }),
  ];
}
