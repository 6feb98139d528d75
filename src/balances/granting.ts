// What people do to permits: granting, correcting, paying out and writing off.
import { z } from 'zod';
import type { Transaction } from '../base/database/database.js';
import {
  anyCase,
  days,
  externalId,
  fault,
  freeText,
  isoDate,
  optional,
  refuserIn,
  signedDays,
  year as yearField,
} from '../base/fields.js';
import { DEFAULT_LEAVE_TYPE, leaveYear, type LeaveYearStart } from '../base/leave-defaults.js';
import { distinct } from '../base/lists.js';
import { attempt, invalidField, notFound, Problem, sole } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import { timeOfUnits, toDays, toUnits, unitsOf, type LeaveTime } from '../base/units.js';
import type { Context } from '../context.js';
import { addEmployees, idsOf } from '../people/employees.js';
import { lock } from '../plans/locks.js';
import { balanceOf } from './balance.rules.js';
import { readEmployeeLeave } from './balances.js';
import { holdLeaveTypes } from './leave-types.js';
import { leaveTypeNamed } from './leave.rules.js';
import { measureOn } from './measure.rules.js';
import { changePermits, type ChangedPermit, type PermitChange } from './permit-changes.js';
import type { PermitTerms } from './permit-changes.rules.js';
import { permitsOf } from './permit-queries.js';
import { grantedOf, hasFixedSize, nearestDay, type Permit, type PermitRef } from './permit.rules.js';

export const permitInput = z
  .strictObject({
    days,
    leaveType: optional(externalId),
    year: optional(yearField).describe("The employee's leave year that starts in it"),
    validFrom: optional(isoDate),
    validTo: optional(isoDate),
  })
  .superRefine(({ year, validFrom, validTo }, context) => {
    const refuse = refuserIn(context);
    if (year && (validFrom ?? validTo))
      refuse('year', { code: 'not-with', other: 'validFrom', message: 'cannot go with validFrom or validTo' });
    else if (!year && !(validFrom && validTo))
      refuse('year', { code: 'required', message: 'is required, or else both validFrom and validTo' });
    else if (validFrom && validTo && validTo < validFrom) refuse('validTo', { code: 'not-before', other: 'validFrom' });
  });

export type Grant = z.output<typeof permitInput> &
  PermitRef & {
    /** Of its `days`, those that were taken before it was imported. Left out, it keeps its value. */
    used?: number;
    usedThrough?: string | null;
    /** What only an export knows of it. */
    exactly?: Pick<PermitTerms, 'worth' | 'dayLength' | 'origin' | 'endedOn'>;
  };

export function validityOf({ year, validFrom, validTo }: z.output<typeof permitInput>, yearStart: LeaveYearStart) {
  // A bad row of a file can have any year, or none.
  const whole = year && yearField.safeParse(year).success ? leaveYear(year, yearStart) : undefined;
  return { validFrom: validFrom ?? whole?.startDate ?? '', validTo: validTo ?? whole?.endDate ?? '' };
}

/** The size of a permit whose days cannot be set. `days` must be one of the figures that a caller may have read off it. */
function keptSizeOf(permit: Permit, days: number): Pick<PermitTerms, 'worth' | 'dayLength'> {
  const { name, origin, worth, dayLength, adjustments } = permit;
  const inDays = (amount: LeaveTime) => unitsOf(amount, dayLength);
  const received = inDays(worth + (adjustments.carry ?? 0));
  if ([permit.units, received, inDays(grantedOf(permit))].includes(toUnits(days))) return { worth, dayLength };
  throw new Problem('permit-in-use', { why: 'fixed-size', permit: name, origin, days: toDays(received) });
}

/** A policy may give a permit that name, so a person may not. */
export const isReservedName = ({ policies }: Context, name: string) =>
  policies.some((policy) => policy.reservesName?.(name));

/** Sets each permit's terms, adding its employee if need be. If any is refused, the caller must roll back. */
export async function grantPermits(
  tx: Transaction,
  context: Context,
  grants: Grant[],
  cause: Cause,
): Promise<(ChangedPermit | Problem)[]> {
  const employeeIds = distinct(idsOf(grants));
  const { refused } = await addEmployees(tx, context, employeeIds, cause);
  const { employees } = await lock(tx, { employees: employeeIds });
  const [types, stored] = await tx.batch((batch) => [holdLeaveTypes(batch), permitsOf(batch, employeeIds)]);
  const changes = grants.map((grant) =>
    attempt((): PermitChange => {
      const { employeeId, name, usedThrough, exactly } = grant;
      const refusal = refused.get(employeeId);
      if (refusal) throw refusal;
      if (isReservedName(context, name)) {
        const message = 'is kept for statutory accrual or a policy, which sets its days. Adjust that permit instead';
        throw invalidField('name', { code: 'reserved-name', message });
      }
      const permits = stored.get(employeeId) ?? [];
      const fixed = permits.find((each) => each.name === name && hasFixedSize(each));
      const leaveType = leaveTypeNamed(types, grant.leaveType ?? fixed?.leaveType ?? DEFAULT_LEAVE_TYPE).name;
      const size = fixed ? keptSizeOf(fixed, grant.days) : { units: toUnits(grant.days) };
      const used = grant.used === undefined ? undefined : toUnits(grant.used);
      const ofFile = { imported: cause.imported, used, usedThrough, ...exactly };
      const validity = validityOf(grant, employees.get(employeeId)?.leaveYearStart);
      // Granting again what a rehire closed before it began is a grant for the new employment. A file may be an old export.
      const isReopened = !cause.imported && validity.validFrom >= (employees.get(employeeId)?.hiredOn ?? '');
      const isCarried = fixed?.origin === 'carry-over' || permits.some((each) => each.carriedTo === name);
      const employment = isReopened && !isCarried ? { endedOn: null } : {};
      const terms = { leaveType, ...validity, ...size, ...employment, ...ofFile };
      return { employeeId, name, terms };
    }),
  );
  const valid = changes.filter((change): change is PermitChange => !(change instanceof Problem));
  const results = await changePermits(tx, context, valid, cause);
  let next = 0;
  return changes.map((change) => (change instanceof Problem ? change : (results[next++] as ChangedPermit | Problem)));
}

export const adjustmentInput = z.strictObject({
  days: signedDays.refine((amount) => amount !== 0, fault({ code: 'not-zero' })),
  kind: anyCase(['correction', 'payout', 'lapse']),
  reason: freeText,
});

export async function adjustPermit(
  tx: Transaction,
  context: Context,
  ref: PermitRef,
  { days: given, kind, reason }: z.output<typeof adjustmentInput>,
  cause: Cause,
): Promise<Permit> {
  await lock(tx, { employees: [ref.employeeId] });
  const [leave] = (await readEmployeeLeave(tx, [ref.employeeId])).perEmployee;
  const permit = leave?.permits.find(({ name }) => name === ref.name);
  if (!leave || !permit) throw notFound({ why: 'permit', name: ref.name, employeeId: ref.employeeId });
  const available = balanceOf(leave, permit.leaveType).accounts.find((each) => each.permit === permit)?.available ?? 0;
  const on = nearestDay(permit, context.clock.today());
  const { dayLength, days } = measureOn(leave.employee, on);
  const units = toUnits(given);
  const posted = permit.adjustments[kind] ?? 0;
  // A payout or lapse adds days only to undo an earlier one, so that a forgotten minus sign grants nothing.
  if (kind !== 'correction' && given > days(-posted)) {
    const message = `must be negative to take days away. A positive ${kind} undoes earlier ones, here ${days(-posted)} days at most`;
    throw invalidField('days', { code: 'too-big', why: 'undoes', limit: days(-posted), message });
  }
  // Days are shown rounded, so a figure that was read off the balance means all of what it stood for.
  const meant: LeaveTime[] = [-available, -grantedOf(permit), -posted];
  const worth = meant.find((each) => unitsOf(each, dayLength) === units) ?? timeOfUnits(units, dayLength);
  const adjustment = { kind, units, worth, reason, on };
  return sole(await changePermits(tx, context, [{ ...ref, adjustment }], cause)).permit;
}
