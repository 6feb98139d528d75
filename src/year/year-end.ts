// Paying out, writing off or carrying what lapses.
import { z } from 'zod';
import { carryOverFor } from '../balances/carry-over.js';
import { changeAllPermits, type PermitChange } from '../balances/permit-changes.js';
import type { Cause } from '../base/causes.js';
import type { Transaction } from '../base/database/database.js';
import { anyCase, days, freeText, optional, refuserIn } from '../base/fields.js';
import { sumOf } from '../base/lists.js';
import type { Problem } from '../base/problem.js';
import { toDays, toUnits } from '../base/units.js';
import type { Context, Parts } from '../context.js';
import { inSteps } from '../jobs/long-work.js';
import type { Employee } from '../people/employees.js';
import { lock } from '../plans/locks.js';
import { aboutWhom, chosenEmployees, refusedFor, resultSchema, whomFields } from './bulk.js';
import { checkEnding, endingFields, holdersOf, withType, type Ending } from './lapsing.js';
import { leftoversOf } from './notices/leftovers.js';
import { shareToPayOut, shareToWriteOff, spreadOver } from './year-end.rules.js';

export const yearEndInput = z
  .strictObject({
    ...endingFields,
    action: anyCase(['carry', 'write-off', 'payout']),
    maxDays: optional(days).describe('Required to carry: the cap for each employee'),
    months: optional(z.int().min(1).max(120)).describe('Required to carry: how long the days stay valid'),
    notifiedElsewhere: optional(z.boolean()).describe('Also writes off the leave that no notice here covers'),
    reason: optional(freeText).describe('For the ledger entry of a payout or write-off'),
    ...whomFields,
  })
  .superRefine((input, context) => {
    checkEnding(input, context);
    const refuse = refuserIn(context);
    for (const field of ['maxDays', 'months'] as const) {
      if (input.action === 'carry' && input[field] == null) refuse(field, 'is required to carry', { code: 'required' });
      if (input.action !== 'carry' && input[field] != null)
        refuse(field, 'is for carrying only. Other actions take all that is left', {
          code: 'not-with',
          other: 'action',
        });
    }
  });
type Order = z.output<typeof yearEndInput> & Ending;

export const settledSchema = resultSchema.extend({
  days: z.number().describe('What this call moved'),
  hours: z.number(),
});

interface Moved {
  employeeId: string;
  days: number;
  hours: number;
}

/** Part of someone's leave may be refused, which gives them more than one result. */
function resultsOf(employee: Employee, moved: Moved[], refusals: Problem[]): z.input<typeof settledSchema>[] {
  const whom = { ...aboutWhom(employee), days: 0, hours: 0 };
  const refused = refusals.map((problem) => ({ ...whom, ...refusedFor(problem) }));
  const own = moved.filter(({ employeeId }) => employeeId === employee.employeeId);
  if (own.length === 0) return refused.length > 0 ? refused : [{ ...whom, outcome: 'unchanged' }];
  const total = (unit: 'days' | 'hours') => toDays(sumOf(own, (each) => toUnits(each[unit])));
  return [{ ...whom, outcome: 'done', days: total('days'), hours: total('hours') }, ...refused];
}

async function settle(tx: Transaction, context: Context, order: Order, employeeIds: string[], cause: Cause) {
  const employees = [...(await lock(tx, { employees: employeeIds })).employees.values()];
  const { action, leaveType, maxDays, months, reason } = order;
  if (maxDays != null && months != null) {
    const moved = await carryOverFor(tx, context, { ...order, maxDays, months }, employeeIds, cause);
    return employees.flatMap((employee) => resultsOf(employee, moved, []));
  }
  const today = context.clock.today();
  const shares = (await leftoversOf(tx, employeeIds, { leaveType, on: today, ending: order })).map((lot) => ({
    lot,
    employeeId: lot.employee.employeeId,
    ...(action === 'payout' ? shareToPayOut(lot, today) : shareToWriteOff(lot, today, order.notifiedElsewhere)),
  }));
  const kind = action === 'payout' ? 'payout' : 'lapse';
  const changes = shares
    .flatMap(({ lot, worth }) => spreadOver(lot, worth))
    .map(({ taken, ...permit }): PermitChange => ({ ...permit, adjustment: { kind, worth: -taken, reason } }));
  await changeAllPermits(tx, context, changes, cause);

  const moved = shares.flatMap(({ employeeId, lot: { measure }, worth }) =>
    worth > 0 ? { employeeId, days: measure.days(worth), hours: measure.hours(worth) } : [],
  );
  const refusalsOf = (employee: Employee) =>
    shares.flatMap(({ employeeId, refusal }) => (employeeId === employee.employeeId && refusal) || []);
  return employees.flatMap((employee) => resultsOf(employee, moved, refusalsOf(employee)));
}

export async function closeYear({ database, context }: Parts, input: z.output<typeof yearEndInput>, by: string) {
  const order = await withType(database.sql, input);
  const holders = new Set(order.employeeIds ?? (await holdersOf(database.sql, order)));
  const chosen = (await chosenEmployees(database.sql, order)).map(({ employeeId }) => employeeId);
  return inSteps(database, {
    work: 'year-end',
    items: chosen.filter((employeeId) => holders.has(employeeId)),
    dryRun: order.dryRun ?? false,
    step: (tx, employeeIds) => settle(tx, context, order, employeeIds, { code: 'year-end', by }),
  });
}
