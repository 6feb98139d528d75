// Corrections, payouts and lapses.
import { z } from 'zod';
import type { Context } from '../../../approvals/context.js';
import type { Cause } from '../../../base/causes.js';
import type { Transaction } from '../../../base/database/database.js';
import { anyCase, fault, freeText, signedDays } from '../../../base/fields.js';
import { distinct, groupBy } from '../../../base/lists.js';
import { invalidField, notFound, sole } from '../../../base/problem.js';
import { toUnits, unitsOf, type Worth } from '../../../base/units.js';
import { lockEmployees } from '../../../people/employees.js';
import { readBooks } from './books.js';
import { measureOn } from './measure.rules.js';
import { changeAllPermits, changePermits } from './permit-changes.js';
import { grantedOf, nearestDay, type Permit, type PermitRef } from './permit.rules.js';
import { standingOf, type Books } from './standing.rules.js';

export const adjustmentInput = z.strictObject({
  days: signedDays.refine((amount) => amount !== 0, fault('must not be 0', { code: 'not-zero' })),
  kind: anyCase(['correction', 'payout', 'lapse']),
  reason: freeText,
});
type Adjustment = z.output<typeof adjustmentInput>;

/** The permit's account, and how it reads today: on its first or last day, if it has not begun or has ended. */
function accountNamed(books: Books | undefined, { employeeId, name }: PermitRef, today: string) {
  const permit = books?.permits.find((each) => each.name === name);
  if (!books || !permit) throw notFound(`permit ${name} of ${employeeId}`);
  const account = standingOf(books, permit.leaveType).accounts.find((each) => each.permit === permit);
  return { permit, available: account?.available ?? 0, ...measureOn(books.employee, nearestDay(permit, today)) };
}

export async function adjustPermit(
  tx: Transaction,
  context: Context,
  ref: PermitRef,
  { days: given, kind, reason }: Adjustment,
  cause: Cause,
): Promise<Permit> {
  await lockEmployees(tx, [ref.employeeId]);
  const { books } = await readBooks(tx, [ref.employeeId]);
  const { permit, available, dayLength, days } = accountNamed(books[0], ref, context.clock.today());
  const [units, posted] = [toUnits(given), permit.adjustments[kind] ?? 0];
  // A payout or lapse adds days only to undo an earlier one, so that a forgotten minus sign grants nothing.
  if (kind !== 'correction' && given > days(-posted)) {
    const message = `must be negative to take days away. A positive ${kind} undoes earlier ones, here ${days(-posted)} days at most`;
    throw invalidField('days', message, { code: 'too-big', limit: days(-posted) });
  }
  // Days are shown rounded, so a figure that was read off the balance means all of what it stood for.
  const meant: Worth[] = [-available, -grantedOf(permit), -posted];
  const worth = meant.find((each) => unitsOf(each, dayLength) === units) ?? units * dayLength;
  return sole(await changePermits(tx, context, [{ ...ref, adjustment: { kind, units, worth, reason } }], cause)).permit;
}

/** Pays out or writes off all that is available on each permit, and gives how much. A repeat finds nothing left. */
export async function emptyPermits(
  tx: Transaction,
  context: Context,
  refs: PermitRef[],
  { kind, reason }: { kind: 'payout' | 'lapse'; reason?: string | null },
  cause: Cause,
) {
  const names = groupBy(refs, ({ employeeId }) => employeeId);
  await lockEmployees(tx, [...names.keys()]);
  const { books } = await readBooks(tx, [...names.keys()]);
  const emptied = books.flatMap((own) => {
    const { employeeId } = own.employee;
    return distinct(names.get(employeeId)?.map(({ name }) => name) ?? []).flatMap((name) => {
      const { available, days, hours } = accountNamed(own, { employeeId, name }, context.clock.today());
      return available > 0
        ? { employeeId, name, worth: available, days: days(available), hours: hours(available) }
        : [];
    });
  });
  const changes = emptied.map(({ employeeId, name, worth, days }) => {
    return { employeeId, name, adjustment: { kind, units: -toUnits(days), worth: -worth, reason } };
  });
  await changeAllPermits(tx, context, changes, cause);
  return emptied.map(({ worth, ...shown }) => shown);
}
