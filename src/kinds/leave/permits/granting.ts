// Grants that people make.
import { z } from 'zod';
import type { Context } from '../../../approvals/context.js';
import type { Cause } from '../../../base/causes.js';
import type { Transaction } from '../../../base/database/database.js';
import { days, externalId, isoDate, optional, year } from '../../../base/fields.js';
import { distinct } from '../../../base/lists.js';
import { attempt, invalidField, Problem } from '../../../base/problem.js';
import { toUnits } from '../../../base/units.js';
import { addMissingEmployees, lockEmployees } from '../../../people/employees.js';
import { ANNUAL } from '../plans/leave-plan.rules.js';
import { leaveTypeNamed, listLeaveTypes } from '../types/leave-types.js';
import { isAccrualName } from '../accrual/accrual.rules.js';
import { changePermits, type ChangedPermit, type PermitChange } from './permit-changes.js';

export const permitInput = z
  .strictObject({
    days,
    leaveType: optional(externalId),
    year: optional(year),
    validFrom: optional(isoDate),
    validTo: optional(isoDate),
  })
  .superRefine(({ year, validFrom, validTo }, context) => {
    const refuse = (field: string, message: string) => context.addIssue({ code: 'custom', path: [field], message });
    if (year && (validFrom ?? validTo)) refuse('year', 'cannot go with validFrom or validTo');
    else if (!year && !(validFrom && validTo)) refuse('year', 'is required, or else both validFrom and validTo');
    else if (validFrom && validTo && validTo < validFrom) refuse('validTo', 'must not be before validFrom');
  });

export type Grant = z.output<typeof permitInput> & { employeeId: string; name: string };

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
  await addMissingEmployees(tx, employeeIds, context.region);
  await lockEmployees(tx, employeeIds);
  const types = await listLeaveTypes(tx);
  const changes = grants.map((grant) =>
    attempt((): PermitChange => {
      const { employeeId, name } = grant;
      if (isAccrualName(name))
        throw invalidField('name', 'is kept for statutory accrual, which sets its days. Adjust that permit instead');
      const leaveType = leaveTypeNamed(types, grant.leaveType ?? ANNUAL).name;
      return { employeeId, name, terms: { leaveType, ...validityOf(grant), units: toUnits(grant.days) } };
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
