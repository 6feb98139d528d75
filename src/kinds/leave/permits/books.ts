// Reading what balances are worked out from.
import { livePlansIn } from '../../../approvals/plan-queries.js';
import type { Sql } from '../../../base/database/sql.js';
import { ALL_TIME, type IsoDate, type Period } from '../../../base/dates.js';
import { employeesWithIds, type Employee } from '../../../people/employees.js';
import { isLeave } from '../plans/leave-plan.rules.js';
import { listLeaveTypes, type LeaveType } from '../types/leave-types.js';
import { reachOf } from './charging.rules.js';
import { permitsOf, recordedOverdraftsOf } from './permit-queries.js';
import type { Validity } from './permit.rules.js';
import type { Books } from './standing.rules.js';

/** A loan ties together permits that do not overlap, so wherever there may be one, all leave counts. */
export function reachWithLoans(period: Period, permits: Validity[], types: LeaveType[], isOverdrawn: boolean): Period {
  const mayBorrow = isOverdrawn || types.some((type) => type.needsBalance && type.mostAdvanceDays > 0);
  return mayBorrow ? ALL_TIME : reachOf(period, permits);
}

/** With `on`, only the plans that bear on that date's balances are read. Give it a snapshot, or hold the employees' locks. */
export async function readBooks(sql: Sql, employeeIds: string[], on?: IsoDate) {
  const [types, employees, permits, overdrafts] = await sql.batch((batch) => [
    listLeaveTypes(batch),
    employeesWithIds(batch, employeeIds),
    permitsOf(batch, employeeIds),
    recordedOverdraftsOf(batch, employeeIds),
  ]);
  const periodOf = (id: string) =>
    on ? reachWithLoans({ startDate: on, endDate: on }, permits.get(id) ?? [], types, overdrafts.has(id)) : ALL_TIME;
  const plans = await livePlansIn(
    sql,
    Array.from(employees.keys(), (employeeId) => ({ employeeId, ...periodOf(employeeId) })),
  );
  const books = [...new Set(employeeIds)].flatMap((id): (Books & { employee: Employee }) | [] => {
    const employee = employees.get(id);
    return employee ? { employee, permits: permits.get(id) ?? [], plans: (plans.get(id) ?? []).filter(isLeave) } : [];
  });
  return { types, books, overdrafts };
}
