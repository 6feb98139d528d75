import { z } from 'zod';
import { basisSchema } from '../../balances/permit.rules.js';
import { addMonths } from '../../base/dates.js';
import { isoDate, optional } from '../../base/fields.js';
import { DEFAULT_LEAVE_TYPE } from '../../base/leave-defaults.js';
import { invalidField } from '../../base/problem.js';
import { readEntitlement } from '../../policies/korea/entitlement.js';
import { possiblyKeeping, readKeptGrants } from '../../policies/korea/kept-grants.js';
import { runAccruals } from '../../year/accrual-run.js';
import { carryOverInput, runCarryOver } from '../../year/year-end.js';
import { byEmployee, listOf, pairFields } from '../pages.js';
import { requireVisibleType } from '../privacy.js';
import { reply, route, type Route, type Services } from '../route.js';
import { aboutEmployee, EMPLOYEE_PATH, employeeParams } from './employees.js';
import { validity } from './permits.js';

/** Permits are never deleted, so a mistyped year would leave centuries of them. */
const MAX_YEARS_AHEAD = 50;

export const accrualRoutes = (services: Services): Route[] => [
  route({
    method: 'get',
    path: `${EMPLOYEE_PATH}/entitlement`,
    summary:
      'Korean statutory leave earned up to a date on each basis, and what a leaver is owed. By default, up to the last working day or today',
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
      left: z.number().describe('On the Annual permits that have begun, ended ones too'),
      advanced: z.number(),
      topUp: z.number().describe('On the fiscal basis, what the hire-date basis would have given beyond it'),
      owed: z.number().describe('`left` less `advanced`, plus `topUp`'),
      owedHours: z.number(),
    }),
    handle: (call) =>
      aboutEmployee(services.database, call, async (sql, employee) => {
        await requireVisibleType(sql, call.caller, DEFAULT_LEAVE_TYPE, employee.employeeId);
        const today = services.context.clock.today();
        return readEntitlement(sql, employee, call.query.on ?? employee.lastWorkingDay ?? today, today);
      }),
  }),
  route({
    method: 'get',
    path: '/v1/accruals/kept',
    summary: "List the statutory grants that keep a size from earlier rules, where today's give another",
    needs: 'manage',
    query: z.strictObject(pairFields),
    answer: listOf(
      z.object({
        employeeId: z.string(),
        ...validity,
        days: z.number(),
        corrected: z.number().describe('The sum of its corrections, which come on top of either size'),
        newDays: z.number(),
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
    summary: 'Derive statutory permits up to a date. A repeat grants nothing more',
    needs: 'manage',
    body: z.strictObject({ through: optional(isoDate) }),
    answer: z.object({
      created: z.int(),
      updated: z.int(),
      refused: z.array(z.object({ employeeId: z.string(), detail: z.string() })),
    }),
    async handle({ caller, claim, body: { through } }) {
      if (through && through > addMonths(services.context.clock.today(), 12 * MAX_YEARS_AHEAD))
        throw invalidField('through', `must be within ${MAX_YEARS_AHEAD} years`);
      return reply(await runAccruals(services, { by: caller.name, claim }, through ?? undefined));
    },
  }),
  route({
    method: 'post',
    path: '/v1/carry-overs',
    summary:
      'Move the unused days of ending permits to new ones, up to a cap for each employee. A lower cap takes days back',
    refusals: ['permit-in-use', 'unknown-leave-type'],
    needs: 'manage',
    body: carryOverInput,
    answer: listOf(
      z.object({ employeeId: z.string(), days: z.number().describe('Negative if taken back'), hours: z.number() }),
    ),
    handle: async ({ caller, claim, body }) =>
      reply(await runCarryOver(services, { by: caller.name, claim, dryRun: body.dryRun }, body)),
  }),
];
