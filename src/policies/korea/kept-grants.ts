// Grants that keep the size which the earlier rules gave them, where today's rules give another.
import { z } from 'zod';
import { measureOn } from '../../balances/measure.rules.js';
import { changePermits } from '../../balances/permit-changes.js';
import type { Permit, PermitRef } from '../../balances/permit.rules.js';
import type { Transaction } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import type { IsoDate } from '../../base/dates.js';
import { optional } from '../../base/fields.js';
import { compareText } from '../../base/lists.js';
import { notFound, sole } from '../../base/problem.js';
import type { Cause } from '../../base/sentences/history.js';
import type { Context } from '../../context.js';
import { employeesWithIds, idsOf } from '../../people/employees.js';
import { lock } from '../../plans/locks.js';
import { readMembers } from '../derive.js';
import { changeTo, grantsOf, withAttendance } from './annual-leave.js';

export const newSizeInput = z.strictObject({
  undoCorrections: optional(z.boolean()).describe(
    'Also undo its corrections, where they made up for the earlier rules',
  ),
});

/** Those who may have one, in order from that id on. */
export async function possiblyKeeping(sql: Sql, from: string): Promise<string[]> {
  const rows = await sql.rows<{ employeeId: string }>`
    SELECT "employeeId" FROM accrual_states WHERE "employeeId" >= ${from} AND "keptThrough" IS NOT NULL UNION
    SELECT "employeeId" FROM permits WHERE "employeeId" >= ${from} AND kept ORDER BY 1`;
  return idsOf(rows);
}

/** By employee and name. Give it a snapshot. */
export async function readKeptGrants(sql: Sql, employeeIds: string[], today: IsoDate) {
  const found = await employeesWithIds(sql, employeeIds);
  const employees = employeeIds.flatMap((id) => found.get(id) ?? []);
  const members = await withAttendance(sql, await readMembers(sql, employees, today));
  return members.flatMap((member) =>
    grantsOf(member)
      .filter(({ isKept, permit, sized }) => isKept && sized.worth !== (permit?.worth ?? 0))
      .map(({ permit, sized: { name, validFrom, validTo, worth, basis } }) => {
        const { employee } = member;
        const { days, hours } = measureOn(employee, validFrom);
        const sizesIn = (unit: typeof days) => ({
          days: unit(permit?.worth ?? 0),
          corrected: unit(permit?.adjustments.correction ?? 0),
          newDays: unit(worth),
        });
        const sizes = { ...sizesIn(days), hours: sizesIn(hours) };
        return {
          employeeId: employee.employeeId,
          employeeName: employee.name,
          name,
          validFrom,
          validTo,
          ...sizes,
          basis,
        };
      })
      .sort((a, b) => compareText(a.name, b.name)),
  );
}

/** From then on the grant follows today's rules. Its new size may leave an overdraft. */
export async function takeNewSize(
  tx: Transaction,
  context: Context,
  { employeeId, name }: PermitRef,
  { undoCorrections }: z.output<typeof newSizeInput>,
  cause: Cause,
): Promise<Permit> {
  const { employees } = await lock(tx, { employees: [employeeId] });
  const [member] = await withAttendance(tx, await readMembers(tx, [...employees.values()], context.clock.today()));
  const grant = member && grantsOf(member).find(({ sized }) => sized.name === name);
  if (!member || !grant) throw notFound({ why: 'statutory-grant', name, employeeId });
  const corrected = undoCorrections && grant.isKept ? (grant.permit?.adjustments.correction ?? 0) : 0;
  const adjustment = { kind: 'correction', worth: -corrected, note: { code: 'new-rules' } } as const;
  const change = { ...changeTo(member, grant.sized), adjustment };
  return sole(await changePermits(tx, context, [change], cause, { allowOverdraft: true })).permit;
}
