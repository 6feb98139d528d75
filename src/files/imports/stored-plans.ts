import type { Transaction } from '../../base/database/database.js';
import { distinct, groupBy } from '../../base/lists.js';
import { employeesWithIds, type Employee } from '../../people/employees.js';
import { lock } from '../../plans/locks.js';
import { plansTable } from '../../plans/plan-queries.js';
import type { Plan, PlanStatus } from '../../plans/plan.js';
import type { StoredPlan } from './plan-matching.rules.js';
import type { PlanRow } from './plan-rows.rules.js';

/** The plans that the rows may stand for or replace, with their own originals. The rows' employees are locked. */
export async function lockPlansLike(tx: Transaction, rows: PlanRow[]): Promise<StoredPlan[]> {
  const days = rows.map(({ employeeId, endDate }) => ({ employeeId, endDate }));
  // OFFSET 0 keeps one index lookup a row, in place of a join of all plans.
  const alike = await tx.rows<Pick<Plan, 'id'>>`
    SELECT same.id FROM ${plansTable.given(days, ['employeeId', 'endDate'])}, LATERAL (
      SELECT id FROM plans WHERE "employeeId" = given."employeeId" AND "endDate" = given."endDate" OFFSET 0
    ) same
    UNION SELECT id FROM plans WHERE "approvalId" = ANY (${distinct(rows.map(({ approvalId }) => approvalId))}::text[])`;
  const named = rows.flatMap(({ planId, replaces }) => [planId, replaces]);
  const { plans } = await lock(tx, { plans: distinct([...alike.map(({ id }) => id), ...named]) });
  // Only a later statement sees the history that was written while a lock was awaited.
  const [history, employees] = await tx.batch((batch) => [
    batch.rows<{ planId: string; status: PlanStatus }>`
      SELECT "planId", status FROM plan_history WHERE "planId" = ANY (${plans.map(({ id }) => id)}::uuid[])`,
    employeesWithIds(batch, distinct(plans.map(({ employeeId }) => employeeId))),
  ]);
  const byPlan = groupBy(history, ({ planId }) => planId);
  return plans.map((plan) => ({
    ...plan,
    everWas: byPlan.get(plan.id)?.map(({ status }) => status) ?? [],
    employee: employees.get(plan.employeeId) as Employee,
  }));
}
