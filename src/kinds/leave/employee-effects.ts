// What a change of an employee does to their leave, for showing before it is made.
import { z } from 'zod';
import { kindOf, type Context } from '../../approvals/context.js';
import { lock } from '../../approvals/locks.js';
import type { PlanCore } from '../../approvals/plan.js';
import type { Transaction } from '../../base/database/database.js';
import type { ChangedEmployee } from './employee-changes.js';
import { availableOf, balanceChanges } from './permits/balances.js';
import { isLeave } from './plans/leave-plan.rules.js';

const figures = z
  .object({ leaveDays: z.number(), leaveHours: z.number(), hours: z.number() })
  .partial()
  .describe('Those that a plan of its kind shows');

export const effectsSchema = z.object({
  recounted: z.array(
    z.object({
      planId: z.uuid(),
      planKind: z.string(),
      leaveType: z.string().nullable(),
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

const figuresOf = (context: Context, plan: PlanCore) => figures.parse(kindOf(context, plan).show(plan));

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
    planKind: after.kind,
    leaveType: isLeave(after) ? after.details.leaveType : null,
    startDate: after.startDate,
    endDate: after.endDate,
    before: figuresOf(context, before),
    after: figuresOf(context, after),
  }));
  const effects: z.input<typeof effectsSchema> = { recounted, balances };
  return [changed, effects] as const;
}
