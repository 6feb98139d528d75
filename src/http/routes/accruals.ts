import { z } from 'zod';
import { byCaller } from '../../base/causes.js';
import { addMonths } from '../../base/dates.js';
import { isoDate, optional } from '../../base/fields.js';
import { invalidField } from '../../base/problem.js';
import { runAccruals } from '../../kinds/leave/accrual/accrual.js';
import { carryOver, carryOverInput } from '../../kinds/leave/permits/carry-over.js';
import { readEntitlement } from '../../kinds/leave/accrual/entitlement.js';
import { listOf } from '../pages.js';
import { reply, route, type Route } from '../route.js';
import type { Services } from '../services.js';
import { aboutEmployee, EMPLOYEE_PATH, employeeParams } from './employees.js';

/** Permits are never deleted, so a mistyped year would leave centuries of them. */
const MAX_YEARS_AHEAD = 50;

export const accrualRoutes = ({ database, context }: Services): Route[] => [
  route({
    method: 'get',
    path: `${EMPLOYEE_PATH}/entitlement`,
    summary:
      'Korean statutory leave earned up to a date on each basis. By default, up to the last working day or today',
    refusals: ['not-employed'],
    needs: 'read',
    params: employeeParams,
    query: z.strictObject({ on: optional(isoDate) }),
    answer: z.object({
      on: z.iso.date(),
      hireDateBasis: z.number(),
      fiscalYearBasis: z.number(),
      used: z.number(),
      paidOut: z.number(),
    }),
    handle: (call) =>
      aboutEmployee(database, call, (sql, employee) =>
        readEntitlement(sql, employee, call.query.on ?? employee.lastWorkingDay ?? context.clock.today()),
      ),
  }),
  route({
    method: 'post',
    path: '/v1/accruals/run',
    summary: 'Derive statutory permits up to a date. A repeat grants nothing more',
    needs: 'manage',
    body: z.strictObject({ through: optional(isoDate) }),
    answer: z.object({
      created: z.int(),
      updated: z.int(),
      refused: z.array(z.object({ employeeId: z.string(), detail: z.string() })),
    }),
    handle({ caller, body: { through }, commit }) {
      if (through && through > addMonths(context.clock.today(), 12 * MAX_YEARS_AHEAD))
        throw invalidField('through', `must be within ${MAX_YEARS_AHEAD} years`);
      return commit(
        async (tx) => {
          const { created, updated, refused } = await runAccruals(tx, context, through ?? undefined, byCaller(caller));
          return reply({
            created,
            updated,
            refused: Array.from(refused, ([employeeId, { message }]) => ({ employeeId, detail: message })),
          });
        },
        { bulk: true },
      );
    },
  }),
  route({
    method: 'post',
    path: '/v1/carry-overs',
    summary: 'Move the unused days of ending permits to new ones, up to a cap for each employee',
    refusals: ['permit-in-use', 'unknown-leave-type'],
    needs: 'manage',
    body: carryOverInput,
    answer: listOf(z.object({ employeeId: z.string(), days: z.number() })),
    handle: ({ caller, body, commit }) =>
      commit(async (tx) => reply({ items: await carryOver(tx, context, body, byCaller(caller)), next: null }), {
        bulk: true,
        dryRun: body.dryRun ?? false,
      }),
  }),
];
