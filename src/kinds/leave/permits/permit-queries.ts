import { livePlansIn } from '../../../approvals/plan-queries.js';
import type { Cause } from '../../../base/causes.js';
import type { Transaction } from '../../../base/database/database.js';
import { recordsOf, type Sql } from '../../../base/database/sql.js';
import { ALL_TIME } from '../../../base/dates.js';
import { groupBy } from '../../../base/lists.js';
import { isLeave, type LeavePlan } from '../plans/leave-plan.rules.js';
import type { Permit } from './balance.rules.js';
import type { Posting } from './permit-changes.rules.js';

export interface PermitEntry extends Posting {
  employeeId: string;
  permit: string;
  cause: Cause;
  at: string;
}

export async function permitsOf(sql: Sql, employeeIds: string[]): Promise<Map<string, Permit[]>> {
  const permits =
    await sql.rows<Permit>`SELECT * FROM permits WHERE "employeeId" = ANY (${employeeIds}::text[]) ORDER BY "employeeId", name`;
  return groupBy(permits, ({ employeeId }) => employeeId);
}

export const permitEntriesOf = (sql: Sql, employeeIds: string[]) => sql.rows<PermitEntry & { entry: number }>`
  SELECT * FROM permit_entries WHERE "employeeId" = ANY (${employeeIds}::text[]) ORDER BY entry`;

/** Name an employee once. */
export async function liveLeaveOf(
  sql: Sql,
  employeeIds: string[],
  period = ALL_TIME,
): Promise<Map<string, LeavePlan[]>> {
  const plans = await livePlansIn(
    sql,
    employeeIds.map((employeeId) => ({ employeeId, ...period })),
  );
  return new Map(Array.from(plans, ([employeeId, own]) => [employeeId, own.filter(isLeave)]));
}

export async function storePermits(tx: Transaction, permits: Permit[], entries: PermitEntry[]): Promise<void> {
  if (permits.length === 0) return;
  await tx.run`
    INSERT INTO permits SELECT * FROM ${recordsOf('permits', permits)}
    ON CONFLICT ("employeeId", name) DO UPDATE SET "leaveType" = excluded."leaveType", "validFrom" = excluded."validFrom",
      "validTo" = excluded."validTo", units = excluded.units, adjusted = excluded.adjusted`;
  await tx.run`
    INSERT INTO permit_entries (entry, "employeeId", permit, "leaveType", kind, units, reason, cause, at)
    SELECT nextval('plan_history_entry_seq'), "employeeId", permit, "leaveType", kind, units, reason, cause, at
    FROM ${recordsOf('permit_entries', entries)}`;
}
