import { z } from 'zod';
import { basisSchema } from '../../balances/permit.rules.js';
import { addMonths } from '../../base/dates.js';
import { isoDate, optional } from '../../base/fields.js';
import { invalidField } from '../../base/problem.js';
import { runAccruals } from '../../bulk/accrual-run.js';
import { possiblyKeeping, readKeptGrants } from '../../policies/korea/kept-grants.js';
import { MAX_YEARS_AHEAD } from '../../policies/policy.js';
import { byEmployee, listOf, pairFields } from '../pages.js';
import { reply, route, workRequestOf, type Route, type Services } from '../route.js';
import { validity } from './permits.js';

const sizes = {
  days: z.number(),
  corrected: z.number().describe('The sum of its corrections, which come on top of either size'),
  newDays: z.number(),
};

export const accrualRoutes = (services: Services): Route[] => [
  route({
    method: 'get',
    path: '/v1/accruals/kept',
    summary: "List the statutory grants that keep a size from earlier rules, where today's give another",
    needs: 'manage',
    query: z.strictObject(pairFields),
    answer: listOf(
      z.object({
        employeeId: z.string(),
        employeeName: z.string().nullable(),
        ...validity,
        ...sizes,
        hours: z.object(sizes).describe('The same three, in hours'),
        basis: basisSchema.describe('Of `newDays`'),
      }),
    ),
    async handle({ page }) {
      const kept = byEmployee(services.database, {
        candidates: possiblyKeeping,
        read: (sql, employeeIds) => readKeptGrants(sql, employeeIds, services.context.clock.today()),
        nameOf: ({ name }) => name,
      });
      return reply(await page(kept));
    },
  }),
  route({
    method: 'post',
    path: '/v1/accruals/run',
    summary: 'Derive statutory and policy grants up to a date. A repeat grants nothing more',
    needs: 'manage',
    body: z.strictObject({ through: optional(isoDate) }),
    answer: z.object({
      created: z.int(),
      updated: z.int(),
      refused: z.array(z.object({ employeeId: z.string(), detail: z.string() })),
    }),
    async handle(call) {
      const { through } = call.body;
      if (through && through > addMonths(services.context.clock.today(), 12 * MAX_YEARS_AHEAD))
        throw invalidField('through', { code: 'malformed', why: 'years-ahead', limit: MAX_YEARS_AHEAD });
      return reply(await runAccruals(services, workRequestOf(call), { through: through ?? undefined }));
    },
  }),
];
