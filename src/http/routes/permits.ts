import { z } from 'zod';
import { byCaller, causeFields } from '../../base/causes.js';
import { privateText } from '../../approvals/plan-view.js';
import { externalId, isoDate, optional } from '../../base/fields.js';
import { invalidField, sole } from '../../base/problem.js';
import { toDays } from '../../base/units.js';
import { adjustmentInput, adjustPermit } from '../../kinds/leave/permits/adjusting.js';
import { grantedOf, type Permit } from '../../kinds/leave/permits/balance.rules.js';
import { readBalances } from '../../kinds/leave/permits/balances.js';
import { grantPermits, permitInput } from '../../kinds/leave/permits/granting.js';
import { LEDGER_KINDS, readLedger } from '../../kinds/leave/permits/ledger.js';
import { permitsOf } from '../../kinds/leave/permits/permit-queries.js';
import { seesPrivate } from '../auth/caller.js';
import { listOf, offsetFields, pageOf } from '../pages.js';
import { reply, route, type Route } from '../route.js';
import type { Services } from '../services.js';
import { aboutEmployee, EMPLOYEE_PATH, employeeParams } from './employees.js';

const permitParams = employeeParams.extend({ name: externalId });
const validity = { name: z.string(), validFrom: z.iso.date(), validTo: z.iso.date() };
const permitSchema = z.object({
  employeeId: z.string(),
  leaveType: z.string(),
  ...validity,
  days: z.number(),
  granted: z.number().describe('`days` plus its adjustments'),
});

const figures = { granted: z.number(), reserved: z.number(), used: z.number(), available: z.number() };
const charge = z.object({ planId: z.uuid(), days: z.number() });
const balanceSchema = z.object({
  leaveType: z.string(),
  ...figures,
  permits: z.array(z.object({ ...validity, ...figures, charges: z.array(charge) })),
});

const ledgerEntry = z.object({
  at: z.iso.datetime(),
  kind: z.enum(LEDGER_KINDS),
  leaveType: z.string(),
  days: z.number(),
  change: z.number().describe('Its effect on the days available'),
  permit: z.string().nullable(),
  planId: z.uuid().nullable(),
  ...causeFields,
  reason: privateText,
});

function show(permit: Permit) {
  const { employeeId, name, leaveType, validFrom, validTo, units } = permit;
  return { employeeId, name, leaveType, validFrom, validTo, days: toDays(units), granted: toDays(grantedOf(permit)) };
}

export const permitRoutes = ({ database, context }: Services): Route[] => [
  route({
    method: 'get',
    path: `${EMPLOYEE_PATH}/balances`,
    summary: 'Sum the permits valid on a date, by default today',
    needs: 'read',
    params: employeeParams,
    query: z.strictObject({ on: optional(isoDate), ...offsetFields }),
    answer: listOf(balanceSchema),
    handle: (call) =>
      aboutEmployee(database, call, async (sql, { employeeId }) =>
        pageOf(await readBalances(sql, employeeId, call.query.on ?? context.clock.today()), call.query),
      ),
  }),
  route({
    method: 'put',
    path: `${EMPLOYEE_PATH}/permits/{name}`,
    summary: 'Grant days. The name is the business key, so a repeat never grants twice',
    refusals: ['permit-in-use', 'unknown-leave-type'],
    needs: 'keep-records',
    params: permitParams,
    body: permitInput,
    statuses: [201, 200],
    answer: permitSchema,
    handle: ({ caller, params, body, commit }) =>
      commit(async (tx) => {
        const { permit, outcome } = sole(await grantPermits(tx, context, [{ ...body, ...params }], byCaller(caller)));
        return reply(show(permit), outcome === 'created' ? 201 : 200);
      }),
  }),
  route({
    method: 'get',
    path: `${EMPLOYEE_PATH}/permits`,
    summary: "List all of an employee's permits",
    needs: 'read',
    params: employeeParams,
    query: z.strictObject(offsetFields),
    answer: listOf(permitSchema),
    handle: (call) =>
      aboutEmployee(database, call, async (sql, { employeeId }) =>
        pageOf(((await permitsOf(sql, [employeeId])).get(employeeId) ?? []).map(show), call.query),
      ),
  }),
  route({
    method: 'post',
    path: `${EMPLOYEE_PATH}/permits/{name}/adjustments`,
    summary: 'Add or remove days. It needs an Idempotency-Key',
    refusals: ['permit-in-use'],
    needs: 'keep-records',
    params: permitParams,
    body: adjustmentInput,
    statuses: [201],
    answer: permitSchema,
    handle({ caller, params, body, claim, commit }) {
      if (!claim) throw invalidField('Idempotency-Key', 'is required as a header, so that a retry cannot adjust twice');
      return commit(async (tx) => reply(show(await adjustPermit(tx, context, params, body, byCaller(caller))), 201));
    },
  }),
  route({
    method: 'get',
    path: `${EMPLOYEE_PATH}/ledger`,
    summary: 'List every grant, adjustment, reservation, use and return, oldest first',
    needs: 'read',
    params: employeeParams,
    query: z.strictObject(offsetFields),
    answer: listOf(ledgerEntry),
    handle: (call) =>
      aboutEmployee(database, call, async (sql, { employeeId }) => {
        const entries = await readLedger(sql, employeeId);
        return pageOf(
          seesPrivate(call.caller, employeeId) ? entries : entries.map(({ reason, ...entry }) => entry),
          call.query,
        );
      }),
  }),
];
