// Each employee has a leave year of their own. Pages about the whole company start from the commonest.
import type { Sql } from '../base/database/sql.js';
import type { IsoDate } from '../base/dates.js';
import { leaveYearStartOf } from '../base/leave-defaults.js';

export async function firstPermitDay(sql: Sql): Promise<IsoDate | null> {
  const [first] = await sql.rows<{ day: IsoDate | null }>`SELECT min("validFrom") AS day FROM permits`;
  return first?.day ?? null;
}

/** Leavers have no say, and nor have those whose annual leave follows their hire date. */
export async function commonestLeaveYearStart(sql: Sql, today: IsoDate): Promise<string> {
  const byDefault = leaveYearStartOf(null);
  const [commonest] = await sql.rows<{ start: string }>`
    SELECT coalesce("leaveYearStart", ${byDefault}) AS start FROM employees
    WHERE ("lastWorkingDay" IS NULL OR "lastWorkingDay" >= ${today}::date)
      AND ("leaveYearStart" IS NOT NULL OR accrual IS DISTINCT FROM 'kr-hire-date')
    GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 1`;
  return commonest?.start ?? byDefault;
}
