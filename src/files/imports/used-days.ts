// A day that was taken before go-live comes in a permit's `used` or as a plan, and never as both.
import { IS_LIVE } from '../../approvals/plan-queries.js';
import { CORE_COLUMNS } from '../../approvals/plan-tables.js';
import type { Transaction } from '../../base/database/database.js';
import { distinct, groupBy } from '../../base/lists.js';
import type { Permit } from '../../kinds/leave/permits/permit.rules.js';
import { LEAVE, type LeaveDetails, type LeavePlan } from '../../kinds/leave/plans/leave-plan.rules.js';
import { BadRow } from '../wording/faults.rules.js';
import { countsAsUsed } from './doubles.rules.js';
import { usedOf, type RowGrant } from './permit-rows.rules.js';

/** The live leave that came from a file, by employee. */
export async function importedLeaveOf(tx: Transaction, employeeIds: string[]): Promise<Map<string, LeavePlan[]>> {
  if (employeeIds.length === 0) return new Map();
  // OFFSET 0 keeps one index lookup a plan, in place of a join of all history.
  const plans = await tx.rows<LeavePlan>`
    SELECT ${CORE_COLUMNS} FROM plans
    WHERE "employeeId" = ANY (${distinct(employeeIds)}::text[]) AND kind = ${LEAVE} AND ${IS_LIVE} AND EXISTS (
      SELECT FROM plan_history WHERE "planId" = plans.id AND version = 1 AND cause ->> 'imported' = 'true' OFFSET 0
    )`;
  return groupBy(plans, ({ employeeId }) => employeeId);
}

/** Only leave that the total newly stands for is judged, so that the same file again is never refused. */
export function requireNotPlanned(grant: RowGrant, stored: Permit | undefined, plans: LeavePlan[]): void {
  if ((grant.used ?? usedOf(stored)) === 0) return;
  for (const { details } of plans) {
    const isNewlyCounted = (date: string) =>
      countsAsUsed(grant, details.leaveType, date) &&
      !(stored && usedOf(stored) > 0 && countsAsUsed(stored, details.leaveType, date));
    const day = details.days.find(({ date }) => isNewlyCounted(date));
    if (day)
      throw new BadRow('used', { code: 'used-and-planned', startDate: day.date, usedThrough: grant.usedThrough ?? '' });
  }
}

export function requireNotUsed({ leaveType, days }: LeaveDetails, permits: Permit[]): void {
  const total = permits.find(
    (permit) => usedOf(permit) > 0 && days.some(({ date }) => countsAsUsed(permit, leaveType, date)),
  );
  if (total)
    throw new BadRow('startDate', {
      code: 'planned-and-used',
      permit: total.name,
      usedThrough: total.usedThrough ?? '',
    });
}
