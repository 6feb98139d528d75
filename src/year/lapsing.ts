// The leave that lapses unused between two dates.
import { z } from 'zod';
import { leaveTypeNamed, listLeaveTypes } from '../balances/leave-types.js';
import { ANNUAL } from '../balances/leave.rules.js';
import type { Sql } from '../base/database/sql.js';
import type { IsoDate } from '../base/dates.js';
import { externalId, isoDate, optional, refuserIn } from '../base/fields.js';
import { chunksOf } from '../base/lists.js';
import { EMPLOYEES_A_READ } from './bulk.js';
import { leftoversOf, type Leftover } from './notices/leftovers.js';

export const endingFields = {
  endedFrom: isoDate,
  endedTo: isoDate,
  leaveType: optional(externalId).describe('By default, Annual'),
};
type Given = z.output<z.ZodObject<typeof endingFields>>;
export type Ending = Given & { leaveType: string };

export function checkEnding({ endedFrom, endedTo }: Given, context: z.RefinementCtx): void {
  if (endedTo < endedFrom)
    refuserIn(context)('endedTo', 'must not be before endedFrom', { code: 'not-before', other: 'endedFrom' });
}

export const withType = async <T extends Given>(sql: Sql, given: T) => ({
  ...given,
  leaveType: leaveTypeNamed(await listLeaveTypes(sql), given.leaveType ?? ANNUAL).name,
});

/** In the order of employee ids, starting with `from`. */
export async function* listLapsing(sql: Sql, given: Given, today: IsoDate, from?: string): AsyncGenerator<Leftover> {
  const ending = await withType(sql, given);
  for (const employeeIds of chunksOf(await employeesWithPermitsEnding(sql, ending, from), EMPLOYEES_A_READ))
    yield* await leftoversOf(sql, employeeIds, { leaveType: ending.leaveType, on: today, ending });
}

export async function employeesWithPermitsEnding(
  sql: Sql,
  { leaveType, endedFrom, endedTo }: Ending,
  from = '',
): Promise<string[]> {
  const rows = await sql.rows<{ employeeId: string }>`
    SELECT DISTINCT "employeeId" FROM permits WHERE "leaveType" = ${leaveType} AND "employeeId" >= ${from}
      AND "validTo" BETWEEN ${endedFrom}::date AND ${endedTo}::date ORDER BY 1`;
  return rows.map(({ employeeId }) => employeeId);
}
