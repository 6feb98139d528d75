import { z } from 'zod';
import type { Transaction } from '../base/database/database.js';
import { andIf, fragment, recordsOf, type Sql } from '../base/database/sql.js';
import type { IsoDate, Period } from '../base/dates.js';
import { anyCase, externalId, isoDate, optional } from '../base/fields.js';
import { indexBy } from '../base/lists.js';
import { notFound, Problem } from '../base/problem.js';
import { regionField } from '../calendar/regions.js';
import { inScope, type Scope } from './scope.js';
import type { WeekHistory } from './week-history.rules.js';
import { DEFAULT_WEEK, workWeekField, type WorkWeek } from '../calendar/work-week.rules.js';

export const ACCRUAL_BASES = ['kr-hire-date', 'kr-fiscal-year'] as const;
export type AccrualBasis = (typeof ACCRUAL_BASES)[number];

export interface Employee {
  employeeId: string;
  name: string | null;
  team: string | null;
  region: string;
  hiredOn: IsoDate | null;
  lastWorkingDay: IsoDate | null;
  /** Null is the default week. */
  workWeek: WorkWeek | null;
  accrual: AccrualBasis | null;
  accrualFrom: IsoDate | null;
  /** Kept while there is an accrual. */
  weekHistory: WeekHistory | null;
}

/** A field left out keeps its value, and null clears it. */
export const employeeInput = z.strictObject({
  employeeId: externalId,
  name: optional(externalId),
  team: optional(externalId),
  region: optional(regionField),
  hiredOn: optional(isoDate),
  lastWorkingDay: optional(isoDate),
  workWeek: optional(workWeekField),
  accrual: optional(anyCase(ACCRUAL_BASES)),
  accrualFrom: optional(isoDate),
});

export const weekOf = ({ workWeek }: { workWeek: WorkWeek | null }) => workWeek ?? DEFAULT_WEEK;

export const isEmployed = ({ hiredOn, lastWorkingDay }: Employee, { startDate, endDate }: Period) =>
  startDate >= (hiredOn ?? startDate) && endDate <= (lastWorkingDay ?? endDate);

export function requireEmployed(employee: Employee, period: Period): void {
  if (isEmployed(employee, period)) return;
  const { employeeId, hiredOn, lastWorkingDay } = employee;
  const employment = [hiredOn && `from ${hiredOn}`, lastWorkingDay && `until ${lastWorkingDay}`]
    .filter(Boolean)
    .join(' ');
  throw new Problem(
    'not-employed',
    `${employeeId} is employed ${employment}. Choose dates within that, or correct the employee.`,
  );
}

export const unknownEmployee = (employeeId: string) =>
  new Problem('unknown-employee', `There is no employee ${employeeId}. Add the employee, or grant a permit, first.`);

/** Whoever takes an employee's days or time, or changes their permits, holds this lock. */
export async function lockEmployees(tx: Transaction, employeeIds: string[]): Promise<Map<string, Employee>> {
  const employees = await tx.rows<Employee>`
    SELECT * FROM employees WHERE "employeeId" = ANY (${employeeIds}::text[]) ORDER BY "employeeId" FOR NO KEY UPDATE`;
  return indexBy(employees, ({ employeeId }) => employeeId);
}

/** The employees that these names stand for, by name. It fits into a batch. */
export async function employeeIdsOf(sql: Sql, names: string[]): Promise<Map<string, string>> {
  if (names.length === 0) return new Map();
  const found = await sql.rows<{
    employeeId: string;
  }>`SELECT "employeeId" FROM employees WHERE "employeeId" = ANY (${names}::text[])`;
  return new Map(found.map(({ employeeId }) => [employeeId, employeeId]));
}

/** Gives the ids of those who were new. */
export async function addMissingEmployees(
  tx: Transaction,
  employeeIds: string[],
  region: string,
): Promise<Set<string>> {
  const added = await tx.rows<{ employeeId: string }>`
    INSERT INTO employees ("employeeId", region) SELECT id, ${region} FROM unnest(${employeeIds}::text[]) id ORDER BY id COLLATE "C"
    ON CONFLICT ("employeeId") DO NOTHING RETURNING "employeeId"`;
  return new Set(added.map(({ employeeId }) => employeeId));
}

export async function updateEmployees(tx: Transaction, employees: Employee[]): Promise<void> {
  if (employees.length === 0) return;
  await tx.run`
    INSERT INTO employees SELECT * FROM ${recordsOf('employees', employees)}
    ON CONFLICT ("employeeId") DO UPDATE SET name = excluded.name, team = excluded.team, region = excluded.region,
      "hiredOn" = excluded."hiredOn", "lastWorkingDay" = excluded."lastWorkingDay", "workWeek" = excluded."workWeek",
      accrual = excluded.accrual, "accrualFrom" = excluded."accrualFrom", "weekHistory" = excluded."weekHistory"`;
}

export interface EmployeeFilter {
  scope: Scope;
  employeeId?: string | null;
  team?: string | null;
  /** Part of the id or name, in any case. */
  search?: string | null;
  after?: string | null;
}

export function listEmployees(sql: Sql, { scope, employeeId, team, search, after }: EmployeeFilter, limit: number) {
  return sql.rows<Employee>`
    SELECT * FROM employees WHERE ${inScope(scope)}
    ${andIf(employeeId, fragment`"employeeId" = ${employeeId}`)}
    ${andIf(team, fragment`team = ${team}`)}
    ${andIf(search, fragment`strpos(lower(concat("employeeId" COLLATE "default", E'\n', name)), lower(${search})) > 0`)}
    ${andIf(after, fragment`"employeeId" > ${after}`)}
    ORDER BY "employeeId" LIMIT ${limit}`;
}

export async function getEmployee(sql: Sql, employeeId: string, scope: Scope): Promise<Employee> {
  const [employee] = await listEmployees(sql, { scope, employeeId }, 1);
  if (!employee) throw notFound(`employee ${employeeId}`);
  return employee;
}

/** Every employee, in pages, so that memory does not grow with the company. */
export async function* employeePages(sql: Sql, size = 500): AsyncGenerator<Employee[]> {
  for (let page = await listEmployees(sql, { scope: 'all' }, size); page.length > 0;) {
    yield page;
    page = await listEmployees(sql, { scope: 'all', after: page.at(-1)?.employeeId }, size);
  }
}

export const listTeams = (sql: Sql) =>
  sql.rows<{ name: string }>`SELECT DISTINCT team AS name FROM employees WHERE team IS NOT NULL ORDER BY team`;
