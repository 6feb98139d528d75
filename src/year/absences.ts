// What payroll needs of leave: how much of each type was approved within some dates.
import { LEAVE } from '../balances/leave.rules.js';
import { andIf, fragment, type Sql } from '../base/database/sql.js';
import type { IsoDate } from '../base/dates.js';
import { toDays, toHours } from '../base/units.js';
import { inScope, type Scope } from '../people/employees.js';

interface AbsenceFilter {
  scope: Scope;
  from: IsoDate;
  to: IsoDate;
  employeeId?: string | null;
  team?: string | null;
  after?: { employeeId: string; leaveType: string } | null;
}

export interface Absence {
  employeeId: string;
  leaveType: string;
  days: number;
  hours: number;
}

/** In the order of employee and type. A plan that runs past either date counts only its days within them. */
export async function listAbsences(sql: Sql, filter: AbsenceFilter, limit: number): Promise<Absence[]> {
  const { scope, from, to, employeeId, team, after } = filter;
  const leaveType = fragment`(details ->> 'leaveType') COLLATE "C"`;
  const rows = await sql.rows<{ employeeId: string; leaveType: string; units: number; worth: number }>`
    SELECT "employeeId", ${leaveType} AS "leaveType", sum(day.units) AS units, sum(day.worth) AS worth
    FROM plans, jsonb_to_recordset(details -> 'days') AS day (date date, units int, worth bigint)
    WHERE kind = ${LEAVE} AND status = 'Approved' AND ${inScope(scope)}
      AND "endDate" >= ${from}::date AND "startDate" <= ${to}::date AND day.date BETWEEN ${from}::date AND ${to}::date
      ${andIf(employeeId, fragment`"employeeId" = ${employeeId}`)}
      ${andIf(team, fragment`"employeeId" IN (SELECT "employeeId" FROM employees WHERE team = ${team})`)}
      ${andIf(after, fragment`("employeeId", ${leaveType}) > (${after?.employeeId}, ${after?.leaveType})`)}
    GROUP BY 1, 2 ORDER BY 1, 2 LIMIT ${limit}`;
  return rows.map(({ units, worth, ...whose }) => ({ ...whose, days: toDays(units), hours: toHours(worth) }));
}
