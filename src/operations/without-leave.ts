// The employees whom nothing gives any leave. Otherwise HR would learn of one when their first request is refused.
import { andIf, fragment, type Sql } from '../base/database/sql.js';
import type { IsoDate } from '../base/dates.js';
import type { Employee } from '../people/employees.js';

/** OFFSET 0 keeps one index lookup an employee. After an import, a join would compare each with every permit. */
export const withoutLeave = (today: IsoDate) => fragment`
  FROM employees
  WHERE accrual IS NULL AND ("lastWorkingDay" IS NULL OR "lastWorkingDay" >= ${today}::date)
    AND NOT jsonb_path_exists(policies, '$[*] ? (@.to == null || @.to >= $today)', ${JSON.stringify({ today })}::jsonb)
    AND NOT EXISTS (
      SELECT FROM permits
      WHERE "employeeId" = employees."employeeId" AND "validTo" >= ${today}::date AND NOT withdrawn AND "endedOn" IS NULL OFFSET 0)`;

/** Their automatic grants began after their hire, and nothing stands for the annual leave that fell due before. */
export const withoutOpeningBalance = (today: IsoDate) => fragment`
  FROM employees
  WHERE accrual IS NOT NULL AND "hiredOn" < "accrualFrom" AND "hiredOn" <= ${today}::date
    AND ("lastWorkingDay" IS NULL OR "lastWorkingDay" >= ${today}::date)
    AND NOT EXISTS (
      SELECT FROM permits
      WHERE "employeeId" = employees."employeeId" AND "leaveType" = 'Annual'
        AND ${today}::date BETWEEN "validFrom" AND "validTo" AND NOT withdrawn AND "endedOn" IS NULL OFFSET 0)`;

export const listWithoutLeave = (sql: Sql, today: IsoDate, after: string | undefined, limit: number) =>
  sql.rows<Pick<Employee, 'employeeId' | 'name' | 'team' | 'hiredOn'>>`
    SELECT "employeeId", name, team, "hiredOn" ${withoutLeave(today)} ${andIf(after, fragment`"employeeId" > ${after}`)}
    ORDER BY "employeeId" LIMIT ${limit}`;
