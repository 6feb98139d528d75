import { z } from 'zod';
import type { Context } from '../../../approvals/context.js';
import type { Cause } from '../../../base/causes.js';
import type { Transaction } from '../../../base/database/database.js';
import { addDays, addMonths } from '../../../base/dates.js';
import { days, externalId, isoDate, optional } from '../../../base/fields.js';
import { chunksOf, groupBy, sumOf } from '../../../base/lists.js';
import { Problem } from '../../../base/problem.js';
import { toDays, toUnits } from '../../../base/units.js';
import { lockEmployees } from '../../../people/employees.js';
import type { LeavePlan } from '../plans/leave-plan.rules.js';
import { leaveTypeNamed, listLeaveTypes } from '../types/leave-types.js';
import { chargeDays, type Permit } from './balance.rules.js';
import { changePermits, type PermitChange } from './permit-changes.js';
import { liveLeaveOf, permitEntriesOf, permitsOf, type PermitEntry } from './permit-queries.js';

export const carryOverInput = z
  .strictObject({
    leaveType: externalId,
    endedFrom: isoDate,
    endedTo: isoDate,
    maxDays: days,
    months: z.int().min(1).max(120),
    dryRun: optional(z.boolean()),
  })
  .refine(({ endedFrom, endedTo }) => endedFrom <= endedTo, {
    path: ['endedTo'],
    error: 'must not be before endedFrom',
  });
type CarryOver = z.output<typeof carryOverInput>;

function movesOf(
  { leaveType, endedFrom, endedTo, maxDays, months }: CarryOver,
  permits: Permit[],
  plans: LeavePlan[],
  entries: PermitEntry[],
) {
  const sources = chargeDays(leaveType, permits, plans).accounts.filter(
    ({ permit }) =>
      permit.validTo >= endedFrom && permit.validTo <= endedTo && !permit.name.startsWith(`carried-${leaveType}-`),
  );
  const carriedBefore = entries.filter(
    ({ kind, permit }) => kind === 'carry' && sources.some((source) => source.permit.name === permit),
  );
  let room = toUnits(maxDays) + sumOf(carriedBefore, ({ units }) => units);

  return sources.flatMap(({ permit: { employeeId, name, validTo }, available }): PermitChange[] => {
    const units = Math.min(room, available);
    if (units <= 0) return [];
    room -= units;
    const [target, validFrom] = [`carried-${leaveType}-${validTo}`, addDays(validTo, 1)];
    const stored = permits.find((permit) => permit.name === target);
    if (stored && stored.leaveType !== leaveType) {
      const detail = `Permit ${target} of ${employeeId} is for ${stored.leaveType}, so it cannot take these days. Change it to ${leaveType} first.`;
      throw new Problem('permit-in-use', detail);
    }
    const terms = stored ?? { leaveType, validFrom, validTo: addDays(addMonths(validFrom, months), -1), units: 0 };
    return [
      { employeeId, name, adjustment: { kind: 'carry', units: -units, reason: `Carried to ${target}` } },
      { employeeId, name: target, terms, adjustment: { kind: 'carry', units, reason: `Carried from ${name}` } },
    ];
  });
}

/** Moves unused days of ending permits to new ones, and gives what this call moved for each employee. */
export async function carryOver(tx: Transaction, context: Context, input: CarryOver, cause: Cause) {
  const order = { ...input, leaveType: leaveTypeNamed(await listLeaveTypes(tx), input.leaveType).name };
  const holders = await tx.rows<{ employeeId: string }>`
    SELECT DISTINCT "employeeId" FROM permits
    WHERE "leaveType" = ${order.leaveType} AND "validTo" BETWEEN ${order.endedFrom}::date AND ${order.endedTo}::date ORDER BY 1`;

  const moved: { employeeId: string; days: number }[] = [];
  for (const ids of chunksOf(
    holders.map(({ employeeId }) => employeeId),
    500,
  )) {
    await lockEmployees(tx, ids);
    const [permits, plans] = [await permitsOf(tx, ids), await liveLeaveOf(tx, ids)];
    const entries = groupBy(await permitEntriesOf(tx, ids), ({ employeeId }) => employeeId);
    const changes = ids.flatMap((id) =>
      movesOf(order, permits.get(id) ?? [], plans.get(id) ?? [], entries.get(id) ?? []),
    );
    const refusal = (await changePermits(tx, context, changes, { ...cause, code: 'carry-over' })).find(
      (result) => result instanceof Problem,
    );
    if (refusal) throw refusal;
    for (const [employeeId, own] of groupBy(changes, (change) => change.employeeId)) {
      moved.push({ employeeId, days: toDays(sumOf(own, ({ adjustment }) => Math.max(0, adjustment?.units ?? 0))) });
    }
  }
  return moved;
}
