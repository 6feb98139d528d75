// Payroll runs and their lines as they are stored. Only a finished run can be read from outside.
import { validate as isUuid } from 'uuid';
import { LEAVE } from '../../balances/leave.rules.js';
import { andIf, fragment, type Sql } from '../../base/database/sql.js';
import { Table } from '../../base/database/table.js';
import type { IsoDate } from '../../base/dates.js';
import { notFound } from '../../base/problem.js';
import type { Employee } from '../../people/employees.js';
import { approvedDaysOf, type LeaveDay } from './absences.js';
import type { Line, Total } from './lines.rules.js';

/** The kind of job that makes a run's lines. */
export const PAYROLL_RUN = 'payroll-run';

export interface Run {
  /** From 1. Being the key, it makes two runs take turns. */
  number: number;
  id: string;
  /** That of the first run. */
  from: IsoDate;
  through: IsoDate;
  by: string;
  createdAt: string;
  /** It has all its lines. */
  finished: boolean;
}

const runsTable = new Table<Run>('payroll_runs', {
  number: 'int',
  id: 'uuid',
  from: 'date',
  through: 'date',
  by: 'text',
  createdAt: 'timestamptz',
  finished: 'boolean',
});

type StoredLine = Line & Pick<Employee, 'name' | 'team'> & { run: number };

export const linesTable = new Table<StoredLine>('payroll_lines', {
  run: 'int',
  employeeId: 'text',
  date: 'date',
  leaveType: 'text',
  units: 'int',
  worth: 'bigint',
  hours: 'numeric',
  name: 'text',
  team: 'text',
});

/** What the latest run saw of an employee. Any change to their leave within its dates raises `versions`. */
export const statesTable = new Table<{ employeeId: string; run: number; versions: number }>('payroll_states', {
  employeeId: 'text',
  run: 'int',
  versions: 'int',
});

/** Finished or not. */
export const latestRun = async (sql: Sql) => (await runsTable.select(sql, fragment`ORDER BY number DESC LIMIT 1`))[0];

export const jobUnderWay = ({ prisma }: Sql) =>
  prisma.job.findFirst({ where: { kind: PAYROLL_RUN }, select: { id: true } });

/** Newest first, from before the run with that number. */
export const listRuns = (sql: Sql, before: number | undefined, limit: number) =>
  runsTable.select(
    sql,
    fragment`WHERE finished ${andIf(before, fragment`number < ${before}::int`)} ORDER BY number DESC LIMIT ${limit}`,
  );

export async function getRun(sql: Sql, id: string): Promise<Run> {
  const [run] = isUuid(id) ? await runsTable.select(sql, fragment`WHERE finished AND id = ${id}::uuid`) : [];
  if (!run) throw notFound({ why: 'payroll-run' });
  return run;
}

const IS_NEGATIVE = fragment`(units < 0 OR hours < 0)`;

/** In the order of the types. */
export const totalsOf = (sql: Sql, { number }: Run) => sql.rows<Total>`
  SELECT "leaveType", count(*) AS lines, count(*) FILTER (WHERE ${IS_NEGATIVE}) AS "negativeLines",
    sum(units) AS units, sum(hours) AS hours
  FROM payroll_lines WHERE run = ${number}::int GROUP BY 1 ORDER BY 1`;

export type LineKey = Pick<Line, 'employeeId' | 'date' | 'leaveType'>;

interface LineFilter {
  employeeId?: string | null;
  negative?: boolean;
  after?: LineKey;
}

/** In the order of employee, date and type. */
export function listLines(sql: Sql, { number }: Run, { employeeId, negative, after }: LineFilter, limit: number) {
  const key = fragment`"employeeId", date, "leaveType"`;
  return linesTable.select(
    sql,
    fragment`WHERE run = ${number}::int
      ${andIf(employeeId, fragment`"employeeId" = ${employeeId}`)}
      ${andIf(negative, fragment`${IS_NEGATIVE} = ${negative}`)}
      ${andIf(after, fragment`(${key}) > (${after?.employeeId}, ${after?.date}::date, ${after?.leaveType})`)}
      ORDER BY ${key} LIMIT ${limit}`,
  );
}

/** What these employees have had approved within the run's dates, and what all runs have given of theirs, as of one moment. */
export async function readAccounts(sql: Sql, employeeIds: string[], { from, through }: Pick<Run, 'from' | 'through'>) {
  // OFFSET 0 and the subquery keep one index lookup an employee, even where the planner has no statistics.
  const [approved, given, seen] = await sql.batch((batch) => [
    approvedDaysOf(batch, employeeIds, { startDate: from, endDate: through }),
    batch.rows<LeaveDay>`
      SELECT line.* FROM unnest(${employeeIds}::text[]) employee (id), LATERAL (
        SELECT "employeeId", "leaveType", date, units, worth FROM payroll_lines WHERE "employeeId" = employee.id OFFSET 0
      ) line`,
    batch.rows<{ employeeId: string; versions: number }>`
      SELECT employee.id AS "employeeId", (
        SELECT coalesce(sum(version) FILTER (WHERE kind = ${LEAVE}), 0) FROM plans
        WHERE "employeeId" = employee.id AND "endDate" >= ${from}::date AND "startDate" <= ${through}::date
      ) AS versions FROM unnest(${employeeIds}::text[]) employee (id)`,
  ]);
  return { approved, given, seen };
}
