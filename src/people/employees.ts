// Employees as they are stored, and who is in a caller's scope.
import type { Clock } from '../base/clock.js';
import type { Transaction } from '../base/database/database.js';
import { andIf, fragment, type Fragment, type Sql } from '../base/database/sql.js';
import { Table } from '../base/database/table.js';
import { editOf, logEdits, type Editor, type LoggedRecord } from '../base/edit-log.js';
import type { IsoDate } from '../base/dates.js';
import { groupBy, indexBy } from '../base/lists.js';
import { notFound, Problem } from '../base/problem.js';
import type { Language } from '../base/sentences/reader.js';
import { datesThatDiffer, rosteredOn, type SingleDates } from '../calendar/roster.rules.js';
import { defaultTerms, scheduleOn, type Schedule, type Scheduled } from '../calendar/schedule.rules.js';
import { writeEvents } from '../messaging/outbox.js';
import type { Employed } from './employments.rules.js';
import type { Membership } from './memberships.rules.js';
import { claimNames } from './names.js';

export interface Employee extends Employed, Scheduled {
  employeeId: string;
  name: string | null;
  team: string | null;
  email: string | null;
  /** Null leaves it to `languageOf`. */
  language: Language | null;
  aliases: string[];
  /** The teams whose records they may read. */
  leads: string[];
  /** By name. */
  policies: Membership[];
  leaveYearStart: string | null;
}

export const employeesTable = new Table<Employee>('employees', {
  employeeId: 'text',
  name: 'text',
  team: 'text',
  email: 'text',
  language: 'text',
  aliases: 'text[]',
  leads: 'text[]',
  hiredOn: 'date',
  lastWorkingDay: 'date',
  accrual: 'text',
  accrualFrom: 'date',
  leaveYearStart: 'text',
  earlierEmployments: 'jsonb',
  schedules: 'jsonb',
  policies: 'jsonb',
  roster: 'jsonb',
});

/** Whether the law or a policy grants them leave. */
export const accrues = ({ accrual, policies }: Employee) => accrual !== null || policies.length > 0;

export const languageOfRegion = (region: string): Language => (region.split('-')[0] === 'KR' ? 'ko' : 'en');

/** The language in which they are written to: their own, or else as their region suggests. */
export const languageOf = (employee: Employee, today: IsoDate): Language =>
  employee.language ?? languageOfRegion(scheduleOn(employee, today).region);

export const idsOf = (rows: { employeeId: string }[]) => rows.map(({ employeeId }) => employeeId);

export const groupByEmployee = <Row extends { employeeId: string }>(rows: Row[]) =>
  groupBy(rows, ({ employeeId }) => employeeId);

export const ofEmployees = (employeeIds: string[]) => fragment`WHERE "employeeId" = ANY (${employeeIds}::text[])`;

/** A condition on the table `employees`. */
export const inPolicy = (name: string) => fragment`policies @> ${JSON.stringify([{ name }])}::jsonb`;

export const unknownEmployee = (employeeId: string) => new Problem('unknown-employee', { employeeId });

/** By id, without a lock. It fits into a batch. */
export async function employeesWithIds(sql: Sql, employeeIds: string[]): Promise<Map<string, Employee>> {
  return indexBy(await employeesTable.select(sql, ofEmployees(employeeIds)), ({ employeeId }) => employeeId);
}

const loggedEmployee: LoggedRecord<Pick<Employee, 'employeeId'> & Partial<Employee> & { shifts?: SingleDates }> = {
  record: 'employee',
  keyOf: ({ employeeId }) => employeeId,
  employeeIdOf: ({ employeeId }) => employeeId,
  fieldsOf: ({ employeeId, roster, ...fields }) => fields,
};

/** Of a roster, the log has only the dates that change. */
function asLogged({ before, after }: { before?: Employee; after: Employee }) {
  const dates = datesThatDiffer(before?.roster, after.roster);
  if (dates.length === 0) return { before, after };
  const withShifts = (employee: Employee) => ({
    ...employee,
    shifts: Object.fromEntries(dates.map((date) => [date, rosteredOn(employee.roster, date)])),
  });
  return { before: before && withShifts(before), after: withShifts(after) };
}

export const editOfEmployee = (versions: { before?: Employee; after: Employee }) =>
  editOf(loggedEmployee, asLogged(versions));

export const EMPLOYEE_CHANGED = 'employee.changed';

/** It fits into a batch. */
function publishChanges(tx: Transaction, clock: Clock, employeeIds: string[]): Promise<void> {
  if (employeeIds.length > 0) tx.signal('records');
  const events = employeeIds.map((employeeId) => ({
    type: EMPLOYEE_CHANGED,
    subject: employeeId,
    data: { employeeId },
  }));
  return writeEvents(tx, events, clock.now().toISOString());
}

const firstSchedules = (region: string): Schedule[] => [{ from: null, ...defaultTerms(region) }];

/** Adds those who are missing, with nothing but their ids. An id that is someone's alias is refused, and not added. */
export async function addEmployees(
  tx: Transaction,
  { clock, region }: { clock: Clock; region: string },
  employeeIds: string[],
  editor: Editor,
) {
  const { added, refused } = await reserveEmployees(tx, employeeIds, region);
  const schedules = firstSchedules(region);
  const versions = Array.from(added, (employeeId) => ({ after: { employeeId, schedules } }));
  await tx.batch((batch) => [
    logEdits(batch, loggedEmployee, versions, editor),
    publishChanges(batch, clock, [...added]),
  ]);
  return { added, refused };
}

/** The same without an edit or an event, for a caller who goes on to give them their fields with `storeEmployees`. */
export async function reserveEmployees(tx: Transaction, employeeIds: string[], region: string) {
  const schedules = firstSchedules(region);
  // DO NOTHING would not wait for an erasure, and the employee would then be neither found nor added.
  const rows = await tx.rows<{ employeeId: string }>`
    INSERT INTO employees ("employeeId", schedules)
    SELECT id, ${JSON.stringify(schedules)}::jsonb FROM unnest(${employeeIds}::text[]) id ORDER BY id COLLATE "C"
    ON CONFLICT ("employeeId") DO UPDATE SET name = NULL WHERE false RETURNING "employeeId"`;
  const ids = idsOf(rows);
  const claims = ids.map((id) => ({ name: id, employeeId: id }));
  const refused = await claimNames(tx, claims);
  if (refused.size > 0) await tx.write`DELETE FROM employees ${ofEmployees([...refused.keys()])}`;
  return { added: new Set(ids.filter((id) => !refused.has(id))), refused };
}

/** The only way an employee is changed. Give it only those who differ. One who has just been reserved has no `before`. */
export async function storeEmployees(
  tx: Transaction,
  clock: Clock,
  versions: { before?: Employee; after: Employee }[],
  editor: Editor,
): Promise<void> {
  const employees = versions.map(({ after }) => after);
  await tx.batch((batch) => [
    // An upsert finds each row by its key, where an update's join may scan a table that has no statistics yet.
    employeesTable.upsert(batch, employees, ['employeeId']),
    logEdits(batch, loggedEmployee, versions.map(asLogged), editor),
    publishChanges(batch, clock, idsOf(employees)),
  ]);
}

interface EmployeeFilter {
  scope: Scope;
  employeeId?: string | null;
  team?: string | null;
  policy?: string;
  /** Part of the id or name, in any case. */
  search?: string | null;
  /** The search covers aliases and the e-mail address too. */
  byAlias?: boolean;
  after?: string | null;
}

export function listEmployees(
  sql: Sql,
  { scope, employeeId, team, policy, search, byAlias, after }: EmployeeFilter,
  limit: number,
) {
  return employeesTable.select(
    sql,
    fragment`WHERE ${inScope(scope)}
    ${andIf(employeeId, fragment`"employeeId" = ${employeeId}`)}
    ${andIf(team, fragment`team = ${team}`)}
    ${andIf(policy, inPolicy(policy ?? ''))}
    ${andIf(search, fragment`strpos(lower(concat("employeeId" COLLATE "default", E'\n', name, E'\n', ${byAlias ? fragment`array_to_string(aliases || email COLLATE "default", E'\n')` : fragment`''`})), lower(${search})) > 0`)}
    ${andIf(after, fragment`"employeeId" > ${after}`)}
    ORDER BY "employeeId" LIMIT ${limit}`,
  );
}

export async function getEmployee(sql: Sql, employeeId: string, scope: Scope): Promise<Employee> {
  const [employee] = await listEmployees(sql, { scope, employeeId }, 1);
  if (!employee) throw notFound({ why: 'employee', employeeId });
  return employee;
}

/** Every employee, or a team's, in pages, so that memory does not grow with the company. */
export async function* employeePages(sql: Sql, size = 500, team?: string | null): AsyncGenerator<Employee[]> {
  for (let page = await listEmployees(sql, { scope: 'all', team }, size); page.length > 0;) {
    yield page;
    page = await listEmployees(sql, { scope: 'all', team, after: page.at(-1)?.employeeId }, size);
  }
}

/** Everyone's, or one employee's own and those of the teams that they lead. */
export type Scope = 'all' | { self: string; teams: string[] };

/** A condition on the column `employeeId`. */
export function inScope(scope: Scope): Fragment {
  if (scope === 'all') return fragment`true`;
  if (scope.teams.length === 0) return fragment`"employeeId" = ${scope.self}`;
  return fragment`"employeeId" IN (
    SELECT "employeeId" FROM employees WHERE "employeeId" = ${scope.self} OR team = ANY (${scope.teams}::text[]))`;
}
