import { isLive } from '../../../approvals/plan.js';
import type { Sql } from '../../../base/database/sql.js';
import { groupBy, sumOf } from '../../../base/lists.js';
import { toDays } from '../../../base/units.js';
import type { LeavePlan } from '../plans/leave-plan.rules.js';
import { listLeaveTypes } from '../types/leave-types.js';
import { grantedOf, uncoveredDays } from './balance.rules.js';
import { permitEntriesOf, permitsOf } from './permit-queries.js';

/** Every live day is covered, and every permit equals its ledger entries. */
export async function auditPermits(sql: Sql, employeeIds: string[], plans: LeavePlan[]): Promise<string[]> {
  const types = await listLeaveTypes(sql);
  const permits = await permitsOf(sql, employeeIds);
  const entries = groupBy(await permitEntriesOf(sql, employeeIds), ({ employeeId }) => employeeId);
  const live = groupBy(plans.filter(isLive), ({ employeeId }) => employeeId);

  return employeeIds.flatMap((employeeId) => {
    const own = permits.get(employeeId) ?? [];
    const entriesByPermit = groupBy(entries.get(employeeId) ?? [], ({ permit }) => permit);
    const unequal = own.flatMap((permit) => {
      const posted = sumOf(entriesByPermit.get(permit.name) ?? [], ({ units }) => units);
      if (posted === grantedOf(permit)) return [];
      return `Permit ${permit.name} of ${employeeId} holds ${toDays(grantedOf(permit))} days, but its ledger entries add up to ${toDays(posted)}`;
    });
    const uncovered = uncoveredDays(types, own, live.get(employeeId) ?? []).map(
      ({ planId, date, units }) =>
        `Plan ${planId} of ${employeeId} has ${toDays(units)} days on ${date} that no permit covers`,
    );
    return [...unequal, ...uncovered];
  });
}
