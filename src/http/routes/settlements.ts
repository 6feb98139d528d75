// What a leaver is owed, and recording it.
import { z } from 'zod';
import { leaveTypeField, readLeaveType } from '../../balances/balances.js';
import { isoDate, optional } from '../../base/fields.js';
import { readEntitlement, recordSettlement, settlementInput } from '../../year/settlement/settlement.js';
import { concealedType, requireVisibleType } from '../privacy.js';
import { reply, route, type Route, type Services } from '../route.js';
import { aboutEmployee, EMPLOYEE_PATH, employeeParams } from './employees.js';
import { statementFields } from './statements.js';

const koreanBasis = z.number().nullable().describe('Null for another type than Annual, or outside Korea');

const entitlementSchema = z.object({
  on: z.iso.date(),
  leaveType: concealedType,
  hireDateBasis: koreanBasis,
  fiscalYearBasis: koreanBasis,
  earned: z.number().nullable().describe("On the employee's own basis, if they have a Korean accrual"),
  beforeAccrual: z
    .number()
    .describe('The part of `earned` that fell due before `accrualFrom`, and was not granted here'),
  statement: z.object(statementFields).describe('Of the whole employment, as if it ended on that date'),
  used: z.number(),
  paidOut: z.number(),
  paidAhead: z
    .number()
    .describe(
      'The part of `paidOut` that came from permits which start after that date. A settlement pays that much less than `owed`',
    ),
  left: z.number().describe('On the permits that have begun, ended ones too, and what was carried from them'),
  advanced: z.number().describe('Leave that none of those permits pays for'),
  toppedUp: z.number().describe('The top-up that settlements have posted'),
  topUp: z
    .number()
    .describe('On the fiscal basis, what the hire-date basis would have given beyond it, less `toppedUp`'),
  owed: z.number().describe('`left` less `advanced`, plus `topUp`'),
  owedHours: z.number(),
  dayHours: z.number().describe('The length of the days in these figures'),
});

export const settlementRoutes = ({ database, context }: Services): Route[] => [
  route({
    method: 'get',
    path: `${EMPLOYEE_PATH}/entitlement`,
    summary:
      'What an employee is owed on leaving, and the Korean statutory leave earned on each basis. By default, up to the last working day or today',
    refusals: ['not-employed', 'unknown-leave-type'],
    needs: 'read',
    params: employeeParams,
    query: z.strictObject({ on: optional(isoDate), leaveType: leaveTypeField }),
    answer: entitlementSchema,
    handle: (call) =>
      aboutEmployee(database, call, async (sql, employee) => {
        const leaveType = await readLeaveType(sql, call.query.leaveType);
        await requireVisibleType(sql, call.caller, leaveType.name, employee.employeeId);
        const on = call.query.on ?? employee.lastWorkingDay ?? context.clock.today();
        return readEntitlement(sql, context, employee, leaveType, on);
      }),
  }),
  route({
    method: 'post',
    path: `${EMPLOYEE_PATH}/settlement`,
    summary: "Post a leaver's top-up, and pay out what they are owed. A repeat changes nothing",
    refusals: ['wrong-status', 'permit-in-use', 'stale-version', 'not-employed', 'unknown-leave-type'],
    needs: 'keep-records',
    params: employeeParams,
    body: settlementInput,
    answer: entitlementSchema.extend({
      posted: z.object({ topUp: z.number(), paidOut: z.number(), paidOutHours: z.number() }).describe('By this call'),
    }),
    handle: ({ caller, params, body, commit }) =>
      commit(async (tx) => reply(await recordSettlement(tx, context, params.employeeId, body, caller.name)), {
        dryRun: body.dryRun ?? false,
      }),
  }),
];
