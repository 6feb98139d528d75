// Corrections, payouts and lapses.
import { z } from 'zod';
import type { Transaction } from '../base/database/database.js';
import { anyCase, fault, freeText, signedDays } from '../base/fields.js';
import { invalidField, notFound, sole } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import { timeOfUnits, toUnits, unitsOf, type LeaveTime } from '../base/units.js';
import type { Context } from '../context.js';
import { lock } from '../plans/locks.js';
import { balanceOf, type EmployeeLeave } from './balance.rules.js';
import { readEmployeeLeave } from './balances.js';
import { measureOn } from './measure.rules.js';
import { changePermits } from './permit-changes.js';
import { grantedOf, nearestDay, type Permit, type PermitRef } from './permit.rules.js';

export const adjustmentInput = z.strictObject({
  days: signedDays.refine((amount) => amount !== 0, fault({ code: 'not-zero' })),
  kind: anyCase(['correction', 'payout', 'lapse']),
  reason: freeText,
});
type Adjustment = z.output<typeof adjustmentInput>;

/** The permit's account, and how it reads today: on its first or last day, if it has not begun or has ended. */
function accountNamed(leave: EmployeeLeave | undefined, { employeeId, name }: PermitRef, today: string) {
  const permit = leave?.permits.find((each) => each.name === name);
  if (!leave || !permit) throw notFound(`permit ${name} of ${employeeId}`);
  const account = balanceOf(leave, permit.leaveType).accounts.find((each) => each.permit === permit);
  return { permit, available: account?.available ?? 0, ...measureOn(leave.employee, nearestDay(permit, today)) };
}

export async function adjustPermit(
  tx: Transaction,
  context: Context,
  ref: PermitRef,
  { days: given, kind, reason }: Adjustment,
  cause: Cause,
): Promise<Permit> {
  await lock(tx, { employees: [ref.employeeId] });
  const { books } = await readEmployeeLeave(tx, [ref.employeeId]);
  const { permit, available, dayLength, days } = accountNamed(books[0], ref, context.clock.today());
  const units = toUnits(given);
  const posted = permit.adjustments[kind] ?? 0;
  // A payout or lapse adds days only to undo an earlier one, so that a forgotten minus sign grants nothing.
  if (kind !== 'correction' && given > days(-posted)) {
    const message = `must be negative to take days away. A positive ${kind} undoes earlier ones, here ${days(-posted)} days at most`;
    throw invalidField('days', { code: 'too-big', limit: days(-posted), message });
  }
  // Days are shown rounded, so a figure that was read off the balance means all of what it stood for.
  const meant: LeaveTime[] = [-available, -grantedOf(permit), -posted];
  const worth = meant.find((each) => unitsOf(each, dayLength) === units) ?? timeOfUnits(units, dayLength);
  return sole(await changePermits(tx, context, [{ ...ref, adjustment: { kind, units, worth, reason } }], cause)).permit;
}
