// What payroll needs of leave: the Approved days within some dates, and their sums by type.
import { listLeaveTypes } from '../../balances/leave-types.js';
import { isLeave, LEAVE, leaveTypeNamed } from '../../balances/leave.rules.js';
import { andIf, fragment, type Sql } from '../../base/database/sql.js';
import { periodHas, type IsoDate, type Period } from '../../base/dates.js';
import { compareText, groupBy } from '../../base/lists.js';
import { toDays, toHours, type LeaveTime, type Units } from '../../base/units.js';
import { leaveTimeOf, totalOf, workMissedOn } from '../../calendar/counting.rules.js';
import { loadCalendar } from '../../calendar/holidays.js';
import { absenceOf } from '../../kinds/leave/leave-plan.rules.js';
import { employeesWithIds, groupByEmployee, idsOf, inScope, type Scope } from '../../people/employees.js';
import { livePlansIn } from '../../plans/plan-queries.js';

/** One date of one type of leave. */
export interface LeaveDay {
  employeeId: string;
  leaveType: string;
  date: IsoDate;
  units: Units;
  worth: LeaveTime;
}

/**
 * Two plans may each have a part of one date. A calendar day is worth the work that it misses, which is not stored: no plan of
 * such a type is recounted for a holiday. It fits into a batch.
 */
export async function approvedDaysOf(sql: Sql, employeeIds: string[], period: Period): Promise<LeaveDay[]> {
  const periods = employeeIds.map((employeeId) => ({ employeeId, ...period }));
  const [plans, employees, types, holidays] = await sql.batch((batch) => [
    livePlansIn(batch, periods),
    employeesWithIds(batch, employeeIds),
    listLeaveTypes(batch),
    loadCalendar(batch, period),
  ]);
  return [...employees].flatMap(([employeeId, worker]) => {
    const approved = (plans.get(employeeId) ?? []).filter(isLeave).filter(({ status }) => status === 'Approved');
    return approved.flatMap((plan) => {
      const { leaveType, days } = plan.details;
      const isByCalendar = leaveTypeNamed(types, leaveType).counts === 'calendar-days';
      const absence = absenceOf(plan);
      return days
        .filter(({ date }) => periodHas(period, date))
        .map(({ date, units, worth }) => ({
          employeeId,
          leaveType,
          date,
          units,
          worth: isByCalendar ? workMissedOn(absence, date, worker, holidays) : worth,
        }));
    });
  });
}

interface AbsenceFilter {
  scope: Scope;
  from: IsoDate;
  to: IsoDate;
  employeeId?: string | null;
  team?: string | null;
}

export interface Absence {
  employeeId: string;
  leaveType: string;
  days: number;
  hours: number;
}

/** Those who may have an absence, in order from that id on. */
export async function possiblyAbsent(sql: Sql, filter: AbsenceFilter, firstId: string): Promise<string[]> {
  const { scope, from, to, employeeId, team } = filter;
  const rows = await sql.rows<{ employeeId: string }>`
    SELECT DISTINCT "employeeId" FROM plans
    WHERE kind = ${LEAVE} AND status = 'Approved' AND "endDate" >= ${from}::date AND "startDate" <= ${to}::date
      AND "employeeId" >= ${firstId} AND ${inScope(scope)}
      ${andIf(employeeId, fragment`"employeeId" = ${employeeId}`)}
      ${andIf(team, fragment`"employeeId" IN (SELECT "employeeId" FROM employees WHERE team = ${team})`)}
    ORDER BY 1`;
  return idsOf(rows);
}

/** In the order of the employees, and then of the types. A plan that runs past either date counts only its days within them. */
export async function readAbsences(
  sql: Sql,
  employeeIds: string[],
  { from, to }: Pick<AbsenceFilter, 'from' | 'to'>,
): Promise<Absence[]> {
  const daysOf = groupByEmployee(await approvedDaysOf(sql, employeeIds, { startDate: from, endDate: to }));
  return employeeIds.flatMap((employeeId) =>
    Array.from(
      groupBy(daysOf.get(employeeId) ?? [], ({ leaveType }) => leaveType),
      ([leaveType, days]) => ({
        employeeId,
        leaveType,
        days: toDays(totalOf(days)),
        hours: toHours(leaveTimeOf(days)),
      }),
    ).sort((a, b) => compareText(a.leaveType, b.leaveType)),
  );
}
