import { z } from 'zod';
import { BalanceWatch } from '../../balances/balance-changes.js';
import { balanceChangeSchema } from '../../balances/balance-changes.rules.js';
import { adjustmentInput, adjustPermit, grantPermits, permitInput } from '../../balances/granting.js';
import { measureOn } from '../../balances/measure.rules.js';
import { permitsOf } from '../../balances/permit-queries.js';
import {
  adjustedUnits,
  basisSchema,
  grantedOf,
  nearestDay,
  ORIGINS,
  policyBasisSchema,
  type Permit,
  type PermitRef,
} from '../../balances/permit.rules.js';
import { byCaller } from '../../base/causes.js';
import type { Transaction } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import type { IsoDate } from '../../base/dates.js';
import { externalId, flag } from '../../base/fields.js';
import { invalidField, notFound, sole } from '../../base/problem.js';
import { toDays, unitsOf } from '../../base/units.js';
import type { Scheduled } from '../../calendar/schedule.rules.js';
import type { Context } from '../../context.js';
import { getEmployee } from '../../people/employees.js';
import { lock } from '../../plans/locks.js';
import { deriveGrants } from '../../policies/derive.js';
import { newSizeInput, takeNewSize } from '../../policies/korea/kept-grants.js';
import { listOf, offsetFields } from '../pages.js';
import { hasPrecondition, requireExpected, taggedReply } from '../preconditions.js';
import { hidingType, privateField } from '../privacy.js';
import { reply, route, type Call, type Route, type Services } from '../route.js';
import { aboutEmployee, EMPLOYEE_PATH, employeeParams } from './employees.js';

const PERMIT_PATH = `${EMPLOYEE_PATH}/permits/{name}`;
const permitParams = employeeParams.extend({ name: externalId });

export const validity = { name: z.string(), validFrom: z.iso.date(), validTo: z.iso.date() };

const { attendance, hours } = basisSchema.shape;

/** The parts would give away a protected reduction of hours. */
const shownBasis = basisSchema.extend({
  attendance: privateField(attendance),
  hours: hours.extend({ parts: privateField(hours.shape.parts) }),
});

export const provenance = {
  origin: z
    .enum(ORIGINS)
    .describe('`monthly` are the first 9 monthly days of a first year, and `last-monthly` the other 2'),
  policy: z.string().nullable().describe('The grant policy that made it'),
  basis: z
    .union([shownBasis, policyBasisSchema])
    .nullable()
    .describe("Why a statutory or policy grant has its size. In a balance, a policy's is null"),
  kept: z.boolean().describe('A statutory grant that keeps the size which earlier rules gave it'),
};

const permitSchema = z.object({
  employeeId: z.string(),
  leaveType: hidingType,
  ...validity,
  days: z.number().describe('In working days as they are on its first day'),
  dayHours: z.number().describe('The length of those days'),
  granted: z.number().describe('`days` less `used`, plus its adjustments'),
  grantedHours: z.number(),
  paidOut: z.number().describe('The sum of its payouts'),
  lapsed: z.number().describe('The sum of its write-offs'),
  adjusting: z
    .object({ on: z.iso.date(), dayHours: z.number(), paidOut: z.number(), lapsed: z.number() })
    .describe('An adjustment counts days as the balance of `on` does. `paidOut` and `lapsed` are what it can undo'),
  used: z.number().nullable().describe('The days taken before it was imported'),
  usedThrough: z.iso.date().nullable().describe('The last day that `used` counts'),
  imported: z.boolean(),
  endedOn: z.iso.date().nullable().describe('The last day of its employment, once a rehire has started another'),
  ...provenance,
});

function showPermit(permit: Permit, employee: Scheduled, today: IsoDate): z.input<typeof permitSchema> {
  const { employeeId, leaveType, name, validFrom, validTo, usedThrough, imported, endedOn, origin, basis, kept } =
    permit;
  const used = adjustedUnits(permit, 'use');
  const removedBy = (kind: 'payout' | 'lapse') => toDays(0 - (adjustedUnits(permit, kind) ?? 0));
  const onFirstDay = measureOn(employee, validFrom);
  const on = nearestDay(permit, today);
  const { dayHours, days } = measureOn(employee, on);
  const { payout = 0, lapse = 0 } = permit.adjustments;
  return {
    employeeId,
    leaveType,
    name,
    validFrom,
    validTo,
    days: toDays(permit.units),
    dayHours: onFirstDay.dayHours,
    granted: toDays(unitsOf(grantedOf(permit), permit.dayLength)),
    grantedHours: onFirstDay.hours(grantedOf(permit)),
    paidOut: removedBy('payout'),
    lapsed: removedBy('lapse'),
    adjusting: { on, dayHours, paidOut: days(-payout), lapsed: days(-lapse) },
    used: used === undefined ? null : -toDays(used),
    usedThrough,
    imported,
    endedOn,
    origin,
    policy: permit.policy,
    basis,
    kept,
  };
}

const shown = async (tx: Transaction, { clock }: Context, permit: Permit) =>
  showPermit(permit, await getEmployee(tx, permit.employeeId, 'all'), clock.today());

const findPermit = async (sql: Sql, { employeeId, name }: PermitRef) =>
  (await permitsOf(sql, [employeeId])).get(employeeId)?.find((permit) => permit.name === name);

/** Grants only if the permit is as the call's If-Match or If-None-Match expects. */
async function grant(tx: Transaction, context: Context, call: Call<PermitRef, unknown, z.output<typeof permitInput>>) {
  const { caller, params, body } = call;
  const change = async () => sole(await grantPermits(tx, context, [{ ...body, ...params }], byCaller(caller)));
  if (!hasPrecondition(call)) return change();
  await lock(tx, { calendar: 'shared', employees: [params.employeeId] });
  const stored = await findPermit(tx, params);
  requireExpected(call, params.name, stored);
  const changed = await change();
  // There was no employee to lock, and another request has added them with this permit.
  if (!stored && changed.outcome !== 'created') requireExpected(call, params.name, changed.permit);
  return changed;
}

const previewed = {
  query: z.strictObject({ dryRun: flag.describe('Changes nothing, and also answers with `balances`') }),
  answer: permitSchema.extend({ balances: z.array(balanceChangeSchema).optional().describe('Each that changes') }),
};

/** Makes the change, or in a dry run also tells what it does to the balances. */
function changeOrPreview(
  context: Context,
  { caller, params: { employeeId }, query, commit }: Call<{ employeeId: string }, { dryRun?: boolean }, unknown>,
  change: (tx: Transaction) => Promise<{ permit: Permit; status: number }>,
) {
  async function preview(tx: Transaction) {
    await lock(tx, { calendar: 'shared', employees: [employeeId] });
    const balances = new BalanceWatch(tx, context);
    await balances.watch([employeeId]);
    const { permit } = await change(tx);
    // A real change leaves this to a job. A policy's cap counts the other permits.
    await deriveGrants(tx, context, [await getEmployee(tx, employeeId, 'all')], byCaller(caller));
    return reply({ ...(await shown(tx, context, permit)), balances: await balances.changes() });
  }
  if (query.dryRun) return commit(preview, { dryRun: true });
  return commit(async (tx) => {
    const { permit, status } = await change(tx);
    return reply(await shown(tx, context, permit), status);
  });
}

export const permitRoutes = ({ database, context }: Services): Route[] => [
  route({
    method: 'put',
    path: PERMIT_PATH,
    summary:
      'Grant days. The name is the business key, so a repeat never grants twice. Of a carried or overtime permit, it changes only the dates',
    refusals: ['permit-in-use', 'unknown-leave-type', 'alias-taken'],
    needs: 'keep-records',
    params: permitParams,
    honoursIfMatch: true,
    honoursIfNoneMatch: true,
    body: permitInput,
    statuses: [201, 200],
    ...previewed,
    handle: (call) =>
      changeOrPreview(context, call, async (tx) => {
        const { permit, outcome } = await grant(tx, context, call);
        return { permit, status: outcome === 'created' ? 201 : 200 };
      }),
  }),
  route({
    method: 'get',
    path: PERMIT_PATH,
    summary: 'Read a permit, with an ETag for If-Match',
    needs: 'keep-records',
    params: permitParams,
    answer: permitSchema,
    handle: ({ caller, params }) =>
      database.snapshot(async (sql) => {
        const employee = await getEmployee(sql, params.employeeId, caller.scope);
        const permit = await findPermit(sql, params);
        if (!permit) throw notFound({ why: 'permit', ...params });
        return taggedReply(showPermit(permit, employee, context.clock.today()), permit);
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
      aboutEmployee(database, call, async (sql, employee) => {
        const permits = (await permitsOf(sql, [employee.employeeId])).get(employee.employeeId) ?? [];
        const today = context.clock.today();
        return call.page(permits.map((permit) => showPermit(permit, employee, today)));
      }),
  }),
  route({
    method: 'post',
    path: `${PERMIT_PATH}/adjustments`,
    summary: 'Add or remove days. It needs an Idempotency-Key',
    refusals: ['permit-in-use'],
    needs: 'keep-records',
    params: permitParams,
    body: adjustmentInput,
    statuses: [201, 200],
    ...previewed,
    handle(call) {
      const { caller, params, query, body, claim } = call;
      const missing = 'is required as a header, so that a retry cannot adjust twice';
      if (!claim && !query.dryRun) throw invalidField('Idempotency-Key', { code: 'required', message: missing });
      return changeOrPreview(context, call, async (tx) => ({
        permit: await adjustPermit(tx, context, params, body, byCaller(caller)),
        status: 201,
      }));
    },
  }),
  route({
    method: 'post',
    path: `${PERMIT_PATH}/recalculate`,
    summary: "Give a kept statutory grant the size that today's rules give it. That may leave an overdraft",
    needs: 'manage',
    params: permitParams,
    body: newSizeInput,
    answer: permitSchema,
    handle: ({ caller, params, body, commit }) =>
      commit(async (tx) =>
        reply(await shown(tx, context, await takeNewSize(tx, context, params, body, byCaller(caller)))),
      ),
  }),
];
