// What a change of an employee does to their leave, for showing before it is made.
import { z } from 'zod';
import type { Context } from '../../approvals/context.js';
import { lock } from '../../approvals/locks.js';
import type { Transaction } from '../../base/database/database.js';
import { toDays, toHours } from '../../base/units.js';
import { totalOf, worthOf } from '../../calendar/counting.rules.js';
import type { ChangedEmployee } from './employee-changes.js';
import { availableOf, balanceChanges } from './permits/balances.js';
import type { LeavePlan } from './plans/leave-plan.rules.js';

const figures = z.object({ leaveDays: z.number(), leaveHours: z.number() });

export const effectsSchema = z.object({
  recounted: z.array(
    z.object({
      planId: z.uuid(),
      leaveType: z.string(),
      startDate: z.iso.date(),
      endDate: z.iso.date(),
      before: figures,
      after: figures,
    }),
  ),
  balances: z
    .array(z.object({ employeeId: z.string(), leaveType: z.string(), before: z.number(), after: z.number() }))
    .describe('Each that changes, in days available on all permits'),
});

const figuresOf = ({ details: { days } }: LeavePlan) => ({
  leaveDays: toDays(totalOf(days)),
  leaveHours: toHours(worthOf(days)),
});

export async function withEffects(
  tx: Transaction,
  context: Context,
  employeeId: string,
  change: () => Promise<ChangedEmployee>,
) {
  await lock(tx, { calendar: true, employees: [employeeId] });
  const earlier = await availableOf(tx, context, [employeeId]);
  const changed = await change();
  const balances = balanceChanges(earlier, await availableOf(tx, context, [employeeId]));
  const recounted = changed.recounts.map(({ before, after }) => ({
    planId: after.id,
    leaveType: after.details.leaveType,
    startDate: after.startDate,
    endDate: after.endDate,
    before: figuresOf(before),
    after: figuresOf(after),
  }));
  const effects: z.input<typeof effectsSchema> = { recounted, balances };
  return [changed, effects] as const;
}
