// A balance starts here: this reads the permits and plans, and balance.rules.ts charges them.
import type { Sql } from '../base/database/sql.js';
import { ALL_TIME, type IsoDate, type Period } from '../base/dates.js';
import { externalId, optional } from '../base/fields.js';
import { DEFAULT_LEAVE_TYPE } from '../base/leave-defaults.js';
import { employeesWithIds, type Employee } from '../people/employees.js';
import { livePlansIn } from '../plans/plan-queries.js';
import { balancesAfter, balancesOn, type EmployeeLeave } from './balance.rules.js';
import { reachOf } from './charging.rules.js';
import { listLeaveTypes } from './leave-types.js';
import { isLeave, leaveTypeNamed, type LeaveType } from './leave.rules.js';
import { chargeablePermitsOf, permitsOf, recordedOverdraftsOf, shownPermitsOf } from './permit-queries.js';
import type { Validity } from './permit.rules.js';

export const leaveTypeField = optional(externalId).describe(`By default, ${DEFAULT_LEAVE_TYPE}`);

/** The type that a `leaveTypeField` stands for. */
export const readLeaveType = async (sql: Sql, given: string | null | undefined) =>
  leaveTypeNamed(await listLeaveTypes(sql), given ?? DEFAULT_LEAVE_TYPE);

/** A loan ties together permits that do not overlap, so wherever there may be one, all leave counts. */
export function reachWithLoans(period: Period, permits: Validity[], types: LeaveType[], isOverdrawn: boolean): Period {
  const mayBorrow = isOverdrawn || types.some((type) => type.needsBalance && type.mostAdvanceDays > 0);
  return mayBorrow ? ALL_TIME : reachOf(period, permits);
}

async function readLeaveWith<P extends Validity>(
  readPermits: (sql: Sql, employeeIds: string[]) => Promise<Map<string, P[]>>,
  sql: Sql,
  employeeIds: string[],
  on?: IsoDate,
) {
  const [types, employees, permits, overdrafts] = await sql.batch((batch) => [
    listLeaveTypes(batch),
    employeesWithIds(batch, employeeIds),
    readPermits(batch, employeeIds),
    recordedOverdraftsOf(batch, employeeIds),
  ]);
  const periodOf = (id: string) =>
    on ? reachWithLoans({ startDate: on, endDate: on }, permits.get(id) ?? [], types, overdrafts.has(id)) : ALL_TIME;
  const plans = await livePlansIn(
    sql,
    Array.from(employees.keys(), (employeeId) => ({ employeeId, ...periodOf(employeeId) })),
  );
  const perEmployee = [...new Set(employeeIds)].flatMap((id): (EmployeeLeave<P> & { employee: Employee }) | [] => {
    const employee = employees.get(id);
    return employee ? { employee, permits: permits.get(id) ?? [], plans: (plans.get(id) ?? []).filter(isLeave) } : [];
  });
  return { types, perEmployee, overdrafts };
}

/** With `on`, only the plans that bear on that date's balances are read. Give it a snapshot, or hold the employees' locks. */
export const readEmployeeLeave = (sql: Sql, employeeIds: string[], on?: IsoDate) =>
  readLeaveWith(permitsOf, sql, employeeIds, on);

/** The same for all time, with only as much of each permit as charging needs. */
export const readChargeableLeave = (sql: Sql, employeeIds: string[]) =>
  readLeaveWith(chargeablePermitsOf, sql, employeeIds);

/** By employee. */
export async function readBalances(sql: Sql, employeeIds: string[], date: IsoDate) {
  const { types, perEmployee } = await readLeaveWith(shownPermitsOf, sql, employeeIds, date);
  return new Map(perEmployee.map((leave) => [leave.employee.employeeId, balancesOn(date, leave, types)]));
}

/** The permits that start after that date. */
export async function readUpcoming(sql: Sql, employeeId: string, date: IsoDate) {
  const { perEmployee } = await readLeaveWith(shownPermitsOf, sql, [employeeId]);
  return perEmployee.flatMap((leave) => balancesAfter(date, leave));
}
