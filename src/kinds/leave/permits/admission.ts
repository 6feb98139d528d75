import type { Case, OthersIn } from '../../../approvals/kind.js';
import { outcomesOf } from '../../../approvals/outcomes.rules.js';
import type { Sql } from '../../../base/database/sql.js';
import type { Period } from '../../../base/dates.js';
import { Problem } from '../../../base/problem.js';
import { toDays } from '../../../base/units.js';
import { totalOf } from '../../../calendar/counting.rules.js';
import type { Employee } from '../../../people/employees.js';
import { isLeave, type LeavePlan } from '../plans/leave-plan.rules.js';
import type { LeaveType } from '../types/leave-types.js';
import { chargeDays, reachOf } from './balance.rules.js';
import { permitsOf } from './permit-queries.js';

/** The balances of some employees, for judging their plans in one transaction. */
export interface Balances {
  /** The dates whose leave can compete with this. */
  reach(of: Case, types: LeaveType[]): Period;
  admit(plan: LeavePlan, type: LeaveType, othersIn: OthersIn, employee: Employee): void;
}

/** It fits into a batch. */
export async function openBalances(sql: Sql, employeeIds: string[]): Promise<Balances> {
  const permits = await permitsOf(sql, employeeIds);
  return {
    reach: (of) => reachOf(of, permits.get(of.employee.employeeId) ?? []),
    admit(plan, type, othersIn) {
      if (!type.needsBalance) return;
      const [{ leaveType, days }, own] = [plan.details, permits.get(plan.employeeId) ?? []];
      for (const plans of outcomesOf([...othersIn(reachOf(plan, own)).filter(isLeave), plan])) {
        const { uncovered } = chargeDays(leaveType, own, plans);
        if (uncovered.length === 0) continue;
        const [requested, available] = [toDays(totalOf(days)), toDays(totalOf(days) - totalOf(uncovered))];
        const detail = `${plan.employeeId} needs ${requested} days of ${leaveType}, and the permits valid on those dates leave ${available}. Shorten the leave, or grant more.`;
        throw new Problem('insufficient-balance', detail, { requested, available });
      }
    },
  };
}
