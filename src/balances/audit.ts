// The audit of permits.
import type { Sql } from '../base/database/sql.js';
import { groupBy, sumOf } from '../base/lists.js';
import { toDays, unitsOf, type LeaveTime } from '../base/units.js';
import { groupByEmployee } from '../people/employees.js';
import { balanceOf, deficitOf, overdraftIn, type EmployeeLeave } from './balance.rules.js';
import { readEmployeeLeave } from './balances.js';
import type { LeaveType } from './leave.rules.js';
import { measureOn } from './measure.rules.js';
import { permitEntriesOf, type PermitEntry } from './permit-queries.js';
import { grantedOf } from './permit.rules.js';

function unequalPermits({ permits }: EmployeeLeave, entries: PermitEntry[]): string[] {
  const byPermit = groupBy(entries, ({ permit }) => permit);
  return permits.flatMap((permit) => {
    const { employeeId, name, units, worth, dayLength } = permit;
    const days = (amount: LeaveTime) => toDays(unitsOf(amount, dayLength));
    const posted = sumOf(byPermit.get(name) ?? [], (entry) => entry.worth);
    if (posted !== grantedOf(permit))
      return `Permit ${name} of ${employeeId} holds ${days(grantedOf(permit))} days, but its ledger entries add up to ${days(posted)}`;
    return toDays(units) === days(worth)
      ? []
      : `Permit ${name} of ${employeeId} says ${toDays(units)} days, but is worth ${days(worth)}`;
  });
}

/** Advances were allowed by the type's `advanceDays` of their time, and an overdraft as far as it is recorded. */
function overspending(leave: EmployeeLeave, { name, mostAdvanceDays }: LeaveType, recorded: LeaveTime): string[] {
  const { employee } = leave;
  const balance = balanceOf(leave, name);
  if (overdraftIn(balance, employee, mostAdvanceDays) <= recorded) return [];
  const uncovered = balance.loans.flat().map(({ plan, date, worth }) => {
    const days = measureOn(employee, date).days(worth);
    return `Plan ${plan?.id ?? ''} of ${employee.employeeId} has ${days} days on ${date} that no permit covers`;
  });
  const negative = balance.accounts
    .filter(({ permit }) => deficitOf(permit) > 0)
    .map(({ permit }) => `Permit ${permit.name} of ${employee.employeeId} holds less than nothing`);
  return [...new Set(uncovered), ...negative];
}

/** Every permit equals its ledger entries, and nothing is spent beyond what is allowed or recorded as an overdraft. */
export async function auditPermits(sql: Sql, employeeIds: string[]): Promise<string[]> {
  const { types, perEmployee, overdrafts } = await readEmployeeLeave(sql, employeeIds);
  const entries = groupByEmployee(await permitEntriesOf(sql, employeeIds));
  return perEmployee.flatMap((leave) => {
    const { employeeId } = leave.employee;
    const recordedFor = ({ name }: LeaveType) => overdrafts.get(employeeId)?.find((each) => each.leaveType === name);
    return [
      ...unequalPermits(leave, entries.get(employeeId) ?? []),
      ...types.flatMap((type) => (type.needsBalance ? overspending(leave, type, recordedFor(type)?.worth ?? 0) : [])),
    ];
  });
}
