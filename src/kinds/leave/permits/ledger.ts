// An employee's permit entries and plan history as one account of their days.
import type { HistoryLine } from '../../../approvals/plan-tables.js';
import { isLive } from '../../../approvals/plan.js';
import { showCause } from '../../../base/causes.js';
import type { Sql } from '../../../base/database/sql.js';
import { toInstant } from '../../../base/dates.js';
import { PermitEntryKind } from '../../../base/generated/enums.js';
import { toDays } from '../../../base/units.js';
import { LEAVE } from '../plans/leave-plan.rules.js';
import { permitEntriesOf } from './permit-queries.js';

export const LEDGER_KINDS = [...Object.values(PermitEntryKind), 'reservation', 'use', 'return'] as const;

type LeaveLine = HistoryLine & { entry: number; leaveType: string };

const heldBy = (line: LeaveLine | undefined) => (line && isLive(line) ? line.amount : 0);

/** What one version did with days, if anything. `change` is its effect on the days available. */
function movementOf(before: LeaveLine | undefined, line: LeaveLine) {
  const change = heldBy(before) - heldBy(line);
  const approved = line.status === 'Approved';
  if (change > 0) return { kind: 'return' as const, units: change, change };
  if (change < 0) return { kind: approved ? ('use' as const) : ('reservation' as const), units: -change, change };
  return approved && before?.status !== 'Approved' ? { kind: 'use' as const, units: line.amount, change } : undefined;
}

/** Oldest first. Give it a snapshot. */
export async function readLedger(sql: Sql, employeeId: string) {
  const lines = await sql.rows<LeaveLine>`
    SELECT line.*, plans.details ->> 'leaveType' AS "leaveType" FROM plans JOIN plan_history line ON line."planId" = plans.id
    WHERE plans."employeeId" = ${employeeId} AND plans.kind = ${LEAVE} ORDER BY line."planId", line.version`;
  const ofPlans = lines.flatMap((line, index) => {
    const movement = movementOf(line.version > 1 ? lines[index - 1] : undefined, line);
    return movement ? { ...line, ...movement, permit: null } : [];
  });
  const ofPermits = (await permitEntriesOf(sql, [employeeId])).map((entry) => ({
    ...entry,
    change: entry.units,
    planId: null,
  }));
  return [...ofPlans, ...ofPermits]
    .sort((a, b) => a.entry - b.entry)
    .map(({ at, kind, leaveType, units, change, permit, planId, cause, reason }) => {
      return {
        at: toInstant(at),
        kind,
        leaveType,
        days: toDays(units),
        change: toDays(change),
        permit,
        planId,
        ...showCause(cause),
        reason,
      };
    });
}
