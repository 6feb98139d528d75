import { z } from 'zod';
import { carryOverFor, holdersFor } from '../balances/carry-over.js';
import { leaveTypeNamed } from '../balances/leave-type.rules.js';
import { listLeaveTypes } from '../balances/leave-types.js';
import type { Cause } from '../base/causes.js';
import type { Database } from '../base/database/database.js';
import { days, externalId, fault, isoDate, optional } from '../base/fields.js';
import type { Context } from '../context.js';
import { inSteps } from '../jobs/long-work.js';

export const carryOverInput = z
  .strictObject({
    leaveType: externalId,
    endedFrom: isoDate,
    endedTo: isoDate,
    maxDays: days,
    months: z.int().min(1).max(120),
    dryRun: optional(z.boolean()),
  })
  .refine(({ endedFrom, endedTo }) => endedFrom <= endedTo, {
    path: ['endedTo'],
    ...fault('must not be before endedFrom', { code: 'not-before', other: 'endedFrom' }),
  });

/** For the whole company. After a crash, the same order completes it. */
export async function carryOver(
  database: Database,
  context: Context,
  input: z.output<typeof carryOverInput>,
  cause: Cause,
) {
  const order = { ...input, leaveType: leaveTypeNamed(await listLeaveTypes(database.sql), input.leaveType).name };
  return inSteps(database, {
    work: 'carry-over',
    items: await holdersFor(database.sql, order),
    dryRun: input.dryRun ?? false,
    step: (tx, employeeIds) => carryOverFor(tx, context, order, employeeIds, { ...cause, code: 'carry-over' }),
  });
}
