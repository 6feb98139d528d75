// What the audit can know of payroll runs. Leave that has changed since the latest run rightly differs from its lines.
import { listLeaveTypes } from '../../balances/leave-types.js';
import { findLeaveType } from '../../balances/leave.rules.js';
import type { Sql } from '../../base/database/sql.js';
import { indexBy } from '../../base/lists.js';
import { toDays, toHours } from '../../base/units.js';
import { ofEmployees } from '../../people/employees.js';
import type { LeaveDay } from './absences.js';
import { linesDue, sumsByDate } from './lines.rules.js';
import { jobUnderWay, latestRun, readAccounts, statesTable } from './run-queries.js';

/** The lines of such a run count as given, though payroll cannot read them. */
export async function abandonedPayrollRuns(sql: Sql): Promise<string[]> {
  const runs = await sql.prisma.payrollRun.findMany({ where: { finished: false }, orderBy: { number: 'asc' } });
  const abandoned = (await jobUnderWay(sql)) ? runs.slice(0, -1) : runs;
  return abandoned.map(({ id }) => `Payroll run ${id} is not finished, and has no job to finish it`);
}

const which = ({ leaveType, employeeId, date }: LeaveDay) => `${leaveType} of ${employeeId} on ${date}`;
const howMuch = ({ units, worth }: LeaveDay) => `${toDays(units)} days and ${toHours(worth)} hours`;

/** Give it a snapshot. */
export async function auditPayroll(sql: Sql, employeeIds: string[]): Promise<string[]> {
  const run = await latestRun(sql);
  if (!run) return [];
  const [{ approved, given, seen }, states, types] = await sql.batch((batch) => [
    readAccounts(batch, employeeIds, run),
    statesTable.select(batch, ofEmployees(employeeIds)),
    listLeaveTypes(batch),
  ]);
  const stateOf = indexBy(states, ({ employeeId }) => employeeId);
  const unchanged = new Set(
    seen.flatMap(({ employeeId, versions }) => {
      const state = stateOf.get(employeeId);
      return versions === 0 || (state?.run === run.number && state.versions === versions) ? employeeId : [];
    }),
  );

  const overdrawn = sumsByDate(given).filter(({ units, worth }) => units < 0 || worth < 0);
  const differing = linesDue(approved, given)
    .filter(({ employeeId }) => unchanged.has(employeeId))
    // The hours of a calendar day follow schedules and holidays without a new version of the plan.
    .filter(({ units, leaveType }) => units !== 0 || findLeaveType(types, leaveType)?.counts !== 'calendar-days');
  return [
    ...overdrawn.map((day) => `Payroll runs took back more than they gave of ${which(day)}: ${howMuch(day)} remain`),
    ...differing.map((day) => `Payroll runs differ by ${howMuch(day)} from the approved ${which(day)}`),
  ];
}
