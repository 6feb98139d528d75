// A leaver's settlement.
import { readEmployeeLeave } from '../../balances/balances.js';
import { advancedOn, charge, demandsOf, sameEmploymentFor, uncoveredBy } from '../../balances/charging.rules.js';
import { measureOn } from '../../balances/measure.rules.js';
import {
  grantedOf,
  isStatutory,
  isValidOn,
  sourcesOf,
  type AdjustmentKind,
  type Permit,
} from '../../balances/permit.rules.js';
import type { Sql } from '../../base/database/sql.js';
import type { IsoDate } from '../../base/dates.js';
import { DEFAULT_LEAVE_TYPE } from '../../base/leave-defaults.js';
import { sumOf } from '../../base/lists.js';
import { Problem } from '../../base/problem.js';
import type { LeaveTime } from '../../base/units.js';
import { leaveTimeOf } from '../../calendar/counting.rules.js';
import type { Employee } from '../../people/employees.js';
import { employmentOn, type AccrualBasis } from '../../people/employments.rules.js';
import { readMembers } from '../derive.js';
import { horizonOf } from '../policy.js';
import { accrualsOf, isSameGrant, type Accrual } from './accrual.rules.js';
import { withAttendance, type MemberWithAttendance } from './annual-leave.js';
import { sizeOf } from './sizing.rules.js';

/** What was carried to a permit that has not begun is still the leaver's, unless it has been taken off that permit. */
function carriedBeyond(permits: Permit[], last: IsoDate): LeaveTime {
  const carryOf = ({ adjustments }: Permit) => adjustments.carry ?? 0;
  const sources = permits.filter((each) => isValidOn(each, last) && each.origin !== 'carry-over' && carryOf(each) < 0);
  const targets = permits.filter((each) => carryOf(each) > 0 && sourcesOf(each, sources).length > 0);
  const takenOff = sumOf(targets, (each) => Math.max(0, carryOf(each) - grantedOf(each)));
  return Math.max(0, -sumOf(sources, carryOf) - takenOff);
}

/** For the employment that `on` is in, in days of that date's length. Give it a snapshot. */
export async function readEntitlement(sql: Sql, employee: Employee, on: IsoDate, today: IsoDate) {
  const { employeeId } = employee;
  const employment = employmentOn(employee, on);
  const { hiredOn, lastWorkingDay, accrual, accrualFrom } = employment;
  if (!hiredOn) throw new Problem('not-employed', { why: 'no-hire-date' });
  const last = lastWorkingDay && lastWorkingDay < on ? lastWorkingDay : on;
  const [member] = (await withAttendance(sql, await readMembers(sql, [employee], today))) as [MemberWithAttendance];
  const grantsOn = (basis: AccrualBasis) =>
    accrualsOf(employment, basis, last).map((each) => sizeOf(each, employee, member.record));
  const byHireDate = leaveTimeOf(grantsOn('kr-hire-date'));
  const byFiscalYear = leaveTimeOf(grantsOn('kr-fiscal-year'));

  const sameEmployment = sameEmploymentFor(employee);
  const permits = member.permits.filter(
    (permit) => permit.leaveType === DEFAULT_LEAVE_TYPE && sameEmployment(permit, on),
  );
  const approved = (await readEmployeeLeave(sql, [employeeId])).perEmployee.flatMap(({ plans }) =>
    plans.filter(({ status }) => status === 'Approved'),
  );
  const taken = demandsOf(employee, DEFAULT_LEAVE_TYPE, approved).filter(({ date }) => date >= hiredOn && date <= last);
  const { accounts, loans } = charge(employee, permits, taken);
  const removedBy = (kind: AdjustmentKind) => sumOf(permits, ({ adjustments }) => -(adjustments[kind] ?? 0));

  const permitFor = (grant: Accrual) => permits.find((each) => isStatutory(each) && isSameGrant(each, grant));
  const begun = accounts.filter(({ permit }) => permit.validFrom <= last);
  const notYetDerived = (accrual ? grantsOn(accrual) : []).filter(
    (grant) => grant.validFrom > horizonOf(member) && grant.validFrom >= (accrualFrom ?? '') && !permitFor(grant),
  );
  const left = sumOf(begun, ({ available }) => available) + carriedBeyond(permits, last) + leaveTimeOf(notYetDerived);
  const advanced = advancedOn(loans, last) + uncoveredBy(loans, last);
  // A cleared accrual was on the fiscal basis to the end, if the last grant of that basis was made.
  const lastFiscal = accrualsOf(employment, 'kr-fiscal-year', last).findLast(({ origin }) => origin === 'yearly');
  const lastPermit = lastFiscal && permitFor(lastFiscal);
  const wasFiscal = lastPermit && (lastPermit.basis !== null || lastPermit.kept);
  const topUp = (accrual ? accrual === 'kr-fiscal-year' : wasFiscal) ? Math.max(0, byHireDate - byFiscalYear) : 0;

  const { days, hours } = measureOn(employee, last);
  return {
    on,
    hireDateBasis: days(byHireDate),
    fiscalYearBasis: days(byFiscalYear),
    used: days(leaveTimeOf(taken) + removedBy('use')),
    paidOut: days(removedBy('payout')),
    left: days(left),
    advanced: days(advanced),
    topUp: days(topUp),
    owed: days(left - advanced + topUp),
    owedHours: hours(left - advanced + topUp),
  };
}
