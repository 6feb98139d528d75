// Korean statutory annual leave as a policy: what must change for someone's permits to equal what the law gives.
import { sameEmploymentFor } from '../../balances/charging.rules.js';
import { listLeaveTypes, TYPES_AWAY } from '../../balances/leave-types.js';
import { LEAVE, type LeavePlan, type LeaveType } from '../../balances/leave.rules.js';
import { dayLengthOn } from '../../balances/measure.rules.js';
import type { PermitChange } from '../../balances/permit-changes.rules.js';
import { isAdjusted, isStatutory, type Permit } from '../../balances/permit.rules.js';
import type { Sql } from '../../base/database/sql.js';
import { addMonths, ALL_TIME, latestOf, type IsoDate } from '../../base/dates.js';
import { DEFAULT_LEAVE_TYPE } from '../../base/leave-defaults.js';
import { indexBy } from '../../base/lists.js';
import { loadCalendar } from '../../calendar/holidays.js';
import { scheduledUnitsOn, scheduleOn } from '../../calendar/schedule.rules.js';
import { groupByEmployee, ofEmployees } from '../../people/employees.js';
import { emptied, horizonOf, isAlreadySo, type Member, type Policy, type YearsGranted } from '../policy.js';
import { accrualBehind, accrualsOf, isAccrualName, isSameGrant } from './accrual.rules.js';
import { earnsNothing, sizeOf, type AttendanceRecord, type Sized } from './sizing.rules.js';

export const koreanAnnualLeave: Policy = {
  // The grants from before an accrual was cleared still follow attendance.
  membersAmong: (sql, employeeIds) => sql.rows`
    SELECT "employeeId" FROM employees ${ofEmployees(employeeIds)} AND accrual IS NOT NULL UNION
    SELECT "employeeId" FROM accrual_states ${ofEmployees(employeeIds)} AND "stoppedOn" IS NOT NULL`,

  async derive(sql, members) {
    return (await withAttendance(sql, members)).map((member) => ({
      employeeId: member.employee.employeeId,
      changes: changesFor(member),
      withdrawals: withdrawalsFor(member),
      nextGrantOn: nextGrantOf(member),
    }));
  },

  reservesName: isAccrualName,

  readYearsGranted: () => Promise.resolve(yearsGranted),
};

const yearsGranted: YearsGranted = (employee, through) =>
  accrualsUpTo({ employee }, addMonths(through, 1)).flatMap(({ origin, earnedIn, validFrom, validTo }) => {
    if (origin === 'yearly') return { leaveType: DEFAULT_LEAVE_TYPE, validFrom, validTo };
    // If it gives the first monthly day, it gives all of the first year's.
    const isFirst = earnedIn.startDate === employee.hiredOn;
    return isFirst ? { leaveType: DEFAULT_LEAVE_TYPE, validFrom: earnedIn.startDate, validTo } : [];
  });

export interface MemberWithAttendance extends Member {
  record: AttendanceRecord;
}

export async function withAttendance(sql: Sql, members: Member[]): Promise<MemberWithAttendance[]> {
  const ids = members.map(({ employee }) => employee.employeeId);
  const [types, calendar, absences] = await sql.batch((batch) => [
    listLeaveTypes(batch),
    loadCalendar(batch, ALL_TIME),
    batch.rows<Pick<LeavePlan, 'employeeId' | 'details'>>`
      SELECT "employeeId", details FROM plans ${ofEmployees(ids)} AND kind = ${LEAVE} AND status = 'Approved'
        AND details ->> 'leaveType' = ANY (${TYPES_AWAY})`,
  ]);
  const typeNamed = indexBy(types, ({ name }) => name);
  const absencesOf = groupByEmployee(absences);

  return members.map((member) => {
    const { employee } = member;
    const away = (absencesOf.get(employee.employeeId) ?? []).flatMap(({ details }) =>
      details.days.map(({ date, units }) => ({ date, units, type: typeNamed.get(details.leaveType) as LeaveType })),
    );
    return { ...member, record: { away, scheduledOn: (date) => scheduledUnitsOn(employee, calendar, date) } };
  });
}

/** The statutory permits of the latest employment. */
function currentPermitsOf({ employee, permits }: Member): Permit[] {
  const sameEmployment = sameEmploymentFor(employee);
  return permits.filter((permit) => isStatutory(permit) && sameEmployment(permit, employee.hiredOn ?? ''));
}

function accrualsUpTo({ employee }: Pick<Member, 'employee'>, through: IsoDate) {
  const all = employee.accrual ? accrualsOf(employee, employee.accrual, through) : [];
  return all.filter(({ validFrom }) => validFrom >= (employee.accrualFrom ?? ''));
}

/** Each grant that is due by the horizon or is stored, with its size by the rules. */
export function grantsOf(member: MemberWithAttendance) {
  const { employee, record, state } = member;
  const current = currentPermitsOf(member);
  const horizon = horizonOf(member);
  return accrualsUpTo(member, latestOf(horizon, ...current.map(({ validFrom }) => validFrom))).flatMap((accrual) => {
    const { validFrom } = accrual;
    const permit = current.find((each) => isSameGrant(each, accrual));
    if (!permit && validFrom > horizon) return [];
    // The earlier rules gave nothing, and so no permit, where the week was too short on the due date.
    const wasNothing = validFrom <= (state.keptThrough ?? '') && earnsNothing(scheduleOn(employee, validFrom));
    const isKept = permit?.kept === true || (wasNothing && !permit?.basis);
    return { sized: sizeOf({ ...accrual, name: permit?.name ?? accrual.name }, employee, record), permit, isKept };
  });
}

export function changeTo(
  { employee }: Member,
  { name, validFrom, validTo, origin, worth, basis }: Sized,
): PermitChange {
  const dayLength = dayLengthOn(employee, validFrom);
  const terms = { leaveType: DEFAULT_LEAVE_TYPE, validFrom, validTo, origin, worth, dayLength, basis, kept: false };
  return { employeeId: employee.employeeId, name, terms };
}

/** Whether it was earned before the accrual was cleared, and no accrual since reaches back to it. */
function isEarnedBeforeStop({ employee, state }: Member, { validFrom }: Permit): boolean {
  const isReached = employee.accrual !== null && validFrom >= (employee.accrualFrom ?? '');
  return !isReached && validFrom <= (state.stoppedOn ?? '') && validFrom <= (employee.lastWorkingDay ?? validFrom);
}

/** A grant of an earlier employment or a cleared accrual keeps its seniority, and still follows attendance and hours. */
function resizedInPlace(member: MemberWithAttendance, permit: Permit): PermitChange | [] {
  const accrual = accrualBehind(permit, member.employee);
  if (!accrual || permit.kept) return [];
  const change = changeTo(member, sizeOf(accrual, member.employee, member.record));
  return isAlreadySo(permit, change) ? [] : change;
}

function changesFor(member: MemberWithAttendance): PermitChange[] {
  const grants = grantsOf(member);
  const resized = grants.flatMap(({ sized, permit, isKept }) => {
    const change = changeTo(member, sized);
    return isKept || (permit ? isAlreadySo(permit, change) : !sized.isEarning) ? [] : change;
  });
  const due = new Set(grants.map(({ sized }) => sized.name));
  const current = currentPermitsOf(member);
  const others = member.permits
    .filter((permit) => isStatutory(permit) && !due.has(permit.name))
    .flatMap((permit) => {
      if (!current.includes(permit) || isEarnedBeforeStop(member, permit)) return resizedInPlace(member, permit);
      return isAlreadySo(permit, emptied(permit)) ? [] : emptied(permit);
    });
  return [...resized, ...others];
}

/** For permits beyond the horizon, which only a wrong clock can have made. One that has been adjusted stays. */
function withdrawalsFor(member: Member): PermitChange[] {
  const horizon = horizonOf(member);
  return currentPermitsOf(member)
    .filter((permit) => permit.validFrom > horizon && !isAdjusted(permit))
    .map((permit) => emptied(permit, { withdrawn: true }));
}

function nextGrantOf(member: Member): IsoDate | undefined {
  const horizon = horizonOf(member);
  const { hiredOn, accrualFrom } = member.employee;
  const upcoming = accrualsUpTo(member, addMonths(latestOf(horizon, hiredOn, accrualFrom), 24));
  return upcoming.find(({ validFrom }) => validFrom > horizon)?.validFrom;
}
