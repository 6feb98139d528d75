// Grants that people make, and those that overtime earns.
import { z } from 'zod';
import type { Cause } from '../base/causes.js';
import type { Transaction } from '../base/database/database.js';
import { days, externalId, isoDate, optional, refuserIn, year } from '../base/fields.js';
import { distinct } from '../base/lists.js';
import { attempt, invalidField, Problem } from '../base/problem.js';
import { fromHours, toUnits } from '../base/units.js';
import type { Context } from '../context.js';
import { addEmployees } from '../people/employees.js';
import { lock } from '../plans/locks.js';
import { isAccrualName } from '../policies/korea/accrual.rules.js';
import { isCarriedName } from './carry-over.rules.js';
import { leaveTypeNamed, listLeaveTypes } from './leave-types.js';
import { ANNUAL } from './leave.rules.js';
import { measureOn } from './measure.rules.js';
import { changeAllPermits, changePermits, type ChangedPermit, type PermitChange } from './permit-changes.js';
import type { PermitTerms } from './permit-changes.rules.js';
import { permitsOf } from './permit-queries.js';
import type { PermitRef, Validity } from './permit.rules.js';

export const permitInput = z
  .strictObject({
    days,
    leaveType: optional(externalId),
    year: optional(year),
    validFrom: optional(isoDate),
    validTo: optional(isoDate),
  })
  .superRefine(({ year, validFrom, validTo }, context) => {
    const refuse = refuserIn(context);
    if (year && (validFrom ?? validTo))
      refuse('year', 'cannot go with validFrom or validTo', { code: 'not-with', other: 'validFrom' });
    else if (!year && !(validFrom && validTo))
      refuse('year', 'is required, or else both validFrom and validTo', { code: 'required' });
    else if (validFrom && validTo && validTo < validFrom)
      refuse('validTo', 'must not be before validFrom', { code: 'not-before', other: 'validFrom' });
  });

export type Grant = z.output<typeof permitInput> &
  PermitRef & {
    /** Of its `days`, those that were taken before it was imported. Left out, it keeps its value. */
    used?: number;
    usedThrough?: string | null;
    /** What only an export knows of it. */
    exactly?: Pick<PermitTerms, 'worth' | 'dayLength' | 'origin' | 'endedOn'>;
  };

export const validityOf = ({ year, validFrom, validTo }: z.output<typeof permitInput>) => ({
  validFrom: validFrom ?? `${year ?? ''}-01-01`,
  validTo: validTo ?? `${year ?? ''}-12-31`,
});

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
  const types = await listLeaveTypes(tx);
  const changes = grants.map((grant) =>
    attempt((): PermitChange => {
      const { employeeId, name, usedThrough, exactly } = grant;
      const refusal = refused.get(employeeId);
      if (refusal) throw refusal;
      if (isAccrualName(name)) {
        const message = 'is kept for statutory accrual, which sets its days. Adjust that permit instead';
        throw invalidField('name', message, { code: 'reserved-name' });
      }
      const leaveType = leaveTypeNamed(types, grant.leaveType ?? ANNUAL).name;
      const ofFile = {
        imported: cause.imported,
        used: grant.used === undefined ? undefined : toUnits(grant.used),
        usedThrough,
      };
      const validity = validityOf(grant);
      // Granting again what a rehire closed before it began is a grant for the new employment. A file may be an old export.
      const isReopened = !cause.imported && validity.validFrom >= (employees.get(employeeId)?.hiredOn ?? '');
      const employment = isReopened && !isCarriedName(name) ? { endedOn: null } : {};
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

/** Sets what overtime has earned, as a fact. 0 minutes take it back, and a repeat changes nothing. */
export async function setEarnedPermits(
  tx: Transaction,
  context: Context,
  earned: (PermitRef & Validity & { minutes: number })[],
  cause: Cause,
): Promise<void> {
  const employeeIds = distinct(earned.map(({ employeeId }) => employeeId));
  const { employees } = await lock(tx, { employees: employeeIds });
  const stored = await permitsOf(tx, employeeIds);
  const changes = earned.flatMap(({ employeeId, name, minutes, ...validity }): PermitChange | [] => {
    const employee = employees.get(employeeId);
    if (!employee || (minutes === 0 && !stored.get(employeeId)?.some((permit) => permit.name === name))) return [];
    const worth = measureOn(employee, validity.validFrom).hold(fromHours(minutes / 60));
    return { employeeId, name, terms: { ...validity, worth, origin: 'overtime' } };
  });
  await changeAllPermits(tx, context, changes, cause, { allowOverdraft: true });
}
