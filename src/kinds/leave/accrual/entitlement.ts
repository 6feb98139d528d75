import type { Sql } from '../../../base/database/sql.js';
import type { IsoDate } from '../../../base/dates.js';
import { sumOf } from '../../../base/lists.js';
import { Problem } from '../../../base/problem.js';
import { toDays } from '../../../base/units.js';
import { totalOf } from '../../../calendar/counting.rules.js';
import type { AccrualBasis, Employee } from '../../../people/employees.js';
import { ANNUAL } from '../plans/leave-plan.rules.js';
import { accrualsOf } from './accrual.rules.js';
import { liveLeaveOf, permitEntriesOf } from '../permits/permit-queries.js';

/** For a leaver's settlement: all annual leave earned up to `on`, on each basis, and what Leavebook has seen go. */
export async function readEntitlement(sql: Sql, employee: Employee, on: IsoDate) {
  const { employeeId, hiredOn } = employee;
  if (!hiredOn)
    throw new Problem('not-employed', `${employeeId} has no hiredOn, which the entitlement counts from. Set it first.`);
  const earned = (basis: AccrualBasis) => toDays(sumOf(accrualsOf(employee, basis, on), ({ units }) => units));

  const plans = (await liveLeaveOf(sql, [employeeId])).get(employeeId) ?? [];
  const usedDays = plans
    .filter(({ status, details }) => status === 'Approved' && details.leaveType === ANNUAL)
    .flatMap(({ details }) => details.days);
  const payouts = (await permitEntriesOf(sql, [employeeId])).filter(
    ({ kind, leaveType }) => kind === 'payout' && leaveType === ANNUAL,
  );
  return {
    on,
    hireDateBasis: earned('kr-hire-date'),
    fiscalYearBasis: earned('kr-fiscal-year'),
    used: toDays(totalOf(usedDays.filter(({ date }) => date <= on))),
    paidOut: toDays(sumOf(payouts, ({ units }) => -units)),
  };
}
