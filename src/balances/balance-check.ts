import type { Sql } from '../base/database/sql.js';
import type { Period } from '../base/dates.js';
import type { Employee } from '../people/employees.js';
import type { OtherPlans, ProposedPlan } from '../plans/kind.js';
import { BalanceCheck } from './balance-check.rules.js';
import { reachWithLoans } from './balances.js';
import type { LeaveType } from './leave-type.rules.js';
import { isLeave, type LeavePlan } from './leave.rules.js';
import { coversOf, recordedOverdraftsOf } from './permit-queries.js';

/** The balances of some employees, for judging their plans in one transaction. */
export interface Balances {
  /** The dates whose leave can compete with this. */
  reach(of: ProposedPlan, types: LeaveType[]): Period;
  admit(plan: LeavePlan, type: LeaveType, othersIn: OtherPlans, employee: Employee): void;
}

/** It fits into a batch. */
export async function openBalances(sql: Sql, employeeIds: string[]): Promise<Balances> {
  const [permits, overdrafts] = await sql.batch((batch) => [
    coversOf(batch, employeeIds),
    recordedOverdraftsOf(batch, employeeIds),
  ]);
  const purses = new Map<string, BalanceCheck>();

  function purseOf(employee: Employee, type: LeaveType): BalanceCheck {
    const key = `${employee.employeeId}\n${type.name}`;
    const ofType = () => (permits.get(employee.employeeId) ?? []).filter(({ leaveType }) => leaveType === type.name);
    const purse = purses.get(key) ?? new BalanceCheck(employee, type, ofType());
    purses.set(key, purse);
    return purse;
  }

  return {
    reach(of, types) {
      const { employeeId } = of.employee;
      return reachWithLoans(of, permits.get(employeeId) ?? [], types, overdrafts.has(employeeId));
    },
    admit(plan, type, othersIn, employee) {
      if (!type.needsBalance) return;
      const purse = purseOf(employee, type);
      const reach = reachWithLoans(plan, purse.permits, [type], overdrafts.has(plan.employeeId));
      purse.admit(plan, reach, () => othersIn(reach).filter(isLeave));
    },
  };
}
