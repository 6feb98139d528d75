// What people do to permits: granting, correcting, paying out and writing off.
import { z } from 'zod';
import type { Transaction } from '../base/database/database.js';
import { days, externalId, isoDate, optional, refuserIn, year as yearField } from '../base/fields.js';
import { DEFAULT_LEAVE_TYPE, leaveYear } from '../base/leave-defaults.js';
import { distinct } from '../base/lists.js';
import { attempt, invalidField, Problem } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import { toUnits } from '../base/units.js';
import type { Context } from '../context.js';
import { addEmployees } from '../people/employees.js';
import { lock } from '../plans/locks.js';
import { leaveTypeNamed, listLeaveTypes } from './leave-types.js';
import { changePermits, type ChangedPermit, type PermitChange } from './permit-changes.js';
import type { PermitTerms } from './permit-changes.rules.js';
import { permitsOf } from './permit-queries.js';
import type { PermitRef } from './permit.rules.js';

export const permitInput = z
  .strictObject({
    days,
    leaveType: optional(externalId),
    year: optional(yearField),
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

export function validityOf({ year, validFrom, validTo }: z.output<typeof permitInput>) {
  // A bad row of a file can have any year, or none.
  const whole = year && yearField.safeParse(year).success ? leaveYear(year) : undefined;
  return { validFrom: validFrom ?? whole?.startDate ?? '', validTo: validTo ?? whole?.endDate ?? '' };
}

/** Sets each permit's terms, adding its employee if need be. If any is refused, the caller must roll back. */
export async function grantPermits(
  tx: Transaction,
  context: Context,
  grants: Grant[],
  cause: Cause,
): Promise<(ChangedPermit | Problem)[]> {
  const employeeIds = distinct(grants.map(({ employeeId }) => employeeId));
  const { refused } = await addEmployees(tx, employeeIds, context.region);
  const { employees } = await lock(tx, { employees: employeeIds });
  const [types, stored] = await tx.batch((batch) => [listLeaveTypes(batch), permitsOf(batch, employeeIds)]);
  const changes = grants.map((grant) =>
    attempt((): PermitChange => {
      const { employeeId, name, usedThrough, exactly } = grant;
      const refusal = refused.get(employeeId);
      if (refusal) throw refusal;
      if (context.policies.some((policy) => policy.reservesName?.(name))) {
        const message = 'is kept for statutory accrual, which sets its days. Adjust that permit instead';
        throw invalidField('name', { code: 'reserved-name', message });
      }
      const leaveType = leaveTypeNamed(types, grant.leaveType ?? DEFAULT_LEAVE_TYPE).name;
      const ofFile = {
        imported: cause.imported,
        used: grant.used === undefined ? undefined : toUnits(grant.used),
        usedThrough,
      };
      const validity = validityOf(grant);
      // Granting again what a rehire closed before it began is a grant for the new employment. A file may be an old export.
      const isReopened = !cause.imported && validity.validFrom >= (employees.get(employeeId)?.hiredOn ?? '');
      const isCarried = stored
        .get(employeeId)
        ?.some((each) => each.carriedTo === name || (each.name === name && each.origin === 'carry-over'));
      const employment = isReopened && !isCarried ? { endedOn: null } : {};
      return {
        employeeId,
        name,
        terms: { leaveType, ...validity, units: toUnits(grant.days), ...employment, ...ofFile, ...exactly },
      };
    }),
  );
  const results = await changePermits(
    tx,
    context,
    changes.filter((change): change is PermitChange => !(change instanceof Problem)),
    cause,
  );
  let next = 0;
  return changes.map((change) => (change instanceof Problem ? change : (results[next++] as ChangedPermit | Problem)));
}
