// Corrections, payouts and lapses.
import { z } from 'zod';
import type { Context } from '../../../approvals/context.js';
import type { Cause } from '../../../base/causes.js';
import type { Transaction } from '../../../base/database/database.js';
import { anyCase, freeText, signedDays } from '../../../base/fields.js';
import { sumOf } from '../../../base/lists.js';
import { invalidField, sole } from '../../../base/problem.js';
import { toDays, toUnits } from '../../../base/units.js';
import { lockEmployees } from '../../../people/employees.js';
import type { Permit } from './balance.rules.js';
import { changePermits } from './permit-changes.js';
import { permitEntriesOf } from './permit-queries.js';

export const adjustmentInput = z.strictObject({
  days: signedDays.refine((amount) => amount !== 0, 'must not be 0'),
  kind: anyCase(['correction', 'payout', 'lapse']),
  reason: freeText,
});
type Adjustment = z.output<typeof adjustmentInput>;

interface PermitRef {
  employeeId: string;
  name: string;
}

/** A payout or lapse adds days only to undo an earlier one, so that a forgotten minus sign grants nothing. */
async function requireUndoable(tx: Transaction, { employeeId, name }: PermitRef, { days, kind }: Adjustment) {
  const earlier = (await permitEntriesOf(tx, [employeeId])).filter(
    (each) => each.permit === name && each.kind === kind,
  );
  const taken = toDays(sumOf(earlier, ({ units }) => -units));
  if (days <= taken) return;
  throw invalidField(
    'days',
    `must be negative to take days away. A positive ${kind} undoes earlier ones, here ${taken} days at most`,
  );
}

export async function adjustPermit(
  tx: Transaction,
  context: Context,
  ref: PermitRef,
  adjustment: Adjustment,
  cause: Cause,
): Promise<Permit> {
  const { days, kind, reason } = adjustment;
  await lockEmployees(tx, [ref.employeeId]);
  if (days > 0 && kind !== 'correction') await requireUndoable(tx, ref, adjustment);
  const change = { ...ref, adjustment: { kind, units: toUnits(days), reason } };
  return sole(await changePermits(tx, context, [change], cause)).permit;
}
