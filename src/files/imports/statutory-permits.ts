// An export lists the statutory permits too. A file never sets their days: it can only agree with the accrual.
import { groupBy } from '../../base/lists.js';
import type { Problem } from '../../base/problem.js';
import { toDays, toUnits } from '../../base/units.js';
import { lockEmployees } from '../../people/employees.js';
import { ANNUAL } from '../../kinds/leave/plans/leave-plan.rules.js';
import { deriveAccruals } from '../../kinds/leave/accrual/accrual.js';
import type { Permit } from '../../kinds/leave/permits/balance.rules.js';
import { validityOf, type Grant } from '../../kinds/leave/permits/granting.js';
import { changePermits, type WriteOutcome } from '../../kinds/leave/permits/permit-changes.js';
import { permitsOf } from '../../kinds/leave/permits/permit-queries.js';
import { BadRow } from '../wording/faults.rules.js';
import type { Run } from './importer.js';

const termsOf = (grant: Grant) => ({
  leaveType: grant.leaveType ?? ANNUAL,
  ...validityOf(grant),
  units: toUnits(grant.days),
});

const find = (permits: Map<string, Permit[]>, { employeeId, name }: Grant) =>
  permits.get(employeeId)?.find((permit) => permit.name === name);

function disagreement(grant: Grant, permit: Permit | undefined): Problem | undefined {
  if (!permit) return new BadRow('permit', { code: 'not-accrued' });
  const { leaveType, validFrom, validTo, units } = termsOf(grant);
  const samePeriod = permit.validFrom === validFrom && permit.validTo === validTo;
  if (permit.leaveType === leaveType && samePeriod && permit.units === units) return undefined;
  return new BadRow('days', {
    code: 'accrual-differs',
    permit: permit.name,
    days: toDays(permit.units),
    validFrom: permit.validFrom,
    validTo: permit.validTo,
  });
}

/** `before` is what these employees held. They exist, and are locked. */
export async function confirmStatutory(
  { tx, context, cause }: Run,
  grants: Grant[],
  before: Map<string, Permit[]>,
): Promise<(WriteOutcome | Problem)[]> {
  const missing = grants.filter((grant) => !find(before, grant));
  if (missing.length === 0) return grants.map((grant) => disagreement(grant, find(before, grant)) ?? 'unchanged');

  // The file may come from an installation that had derived further ahead.
  const due = missing.filter(({ days }) => days > 0);
  for (const [through, same] of groupBy(due, (grant) => termsOf(grant).validFrom)) {
    const employees = await lockEmployees(
      tx,
      same.map(({ employeeId }) => employeeId),
    );
    await deriveAccruals(tx, context, [...employees.values()], { ...cause, code: 'accrual-after-change' }, through);
  }
  // One that is no longer due holds no days of its own, but may hold adjustments.
  const spent = missing.filter((grant) => grant.days === 0 && grant.leaveType === ANNUAL);
  await changePermits(
    tx,
    context,
    spent.map((grant) => ({ ...grant, terms: termsOf(grant) })),
    cause,
  );

  const after = await permitsOf(
    tx,
    grants.map(({ employeeId }) => employeeId),
  );
  return grants.map(
    (grant) => disagreement(grant, find(after, grant)) ?? (find(before, grant) ? 'unchanged' : 'created'),
  );
}
