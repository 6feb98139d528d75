// The import of a roster: a row for each date, or a row for each employee with a column for each date.
import { z } from 'zod';
import type { WriteResult } from '../../balances/permit-changes.js';
import { externalId, fault, isoDate } from '../../base/fields.js';
import { groupBy } from '../../base/lists.js';
import { Problem } from '../../base/problem.js';
import type { FieldError } from '../../base/sentences/fields.js';
import { rosteredOn, type SingleDates } from '../../calendar/roster.rules.js';
import { shiftsField } from '../../calendar/shift-fields.rules.js';
import { reviseEmployees } from '../../operations/employee-changes.js';
import { unknownEmployee, type Employee } from '../../people/employees.js';
import { withSingleDates } from '../../people/shift-changes.rules.js';
import { lock } from '../../plans/locks.js';
import { readDate } from '../cells/dates.rules.js';
import { isWeekday, readDateHeading, readShifts } from '../cells/roster.rules.js';
import { plainLabel, type Header } from '../reading/header.rules.js';
import { employeeIdColumn } from './common-columns.js';
import { EMPLOYEE_COLUMNS } from './employees.js';
import {
  chunksByKey,
  employeeIdsIn,
  listEmployee,
  type Column,
  type Importer,
  type Line,
  type Report,
  type Run,
} from './importer.js';

/** In the export's order. */
export const SHIFT_COLUMNS = {
  employeeId: employeeIdColumn,
  date: { labels: ['날짜', '근무일', '근무일자', '일자', 'work date', 'shift date'], read: readDate },
  shifts: {
    labels: ['근무시간', '근무', 'shift'],
    otherwise: ['근무 코드', '근무 형태', '근무 유형', 'shift code', 'working hours'],
    read: readShifts,
    clearable: true,
    readsDash: true,
  },
} satisfies Record<string, Column>;

interface ShiftRow {
  employeeId: string;
  /** Where the file has a row for each date. */
  date?: string;
  dates: SingleDates;
}

const shiftRow = z
  .object({ employeeId: externalId, date: isoDate.optional(), shifts: shiftsField.nullish() })
  .catchall(shiftsField.nullable())
  .refine(({ date, shifts }) => date !== undefined || shifts === undefined, {
    path: ['date'],
    ...fault({ code: 'required' }),
  })
  .transform(({ employeeId, date, shifts, ...dates }): ShiftRow => {
    return { employeeId, date, dates: date && shifts !== undefined ? { [date]: shifts } : dates };
  });

const isDateField = (field?: string): field is string => field !== undefined && !(field in SHIFT_COLUMNS);

function faultOf({ fields }: Header) {
  const dates = fields.filter(isDateField);
  const hasRowADate = fields.includes('date') && fields.includes('shifts');
  if (hasRowADate === dates.length > 0) return { code: 'roster-layout' } as const;
  // Days that run 26 to 31 and then 1 to 25 are of two months.
  return dates.join() === dates.toSorted().join() ? undefined : ({ code: 'dates-out-of-order' } as const);
}

function outcomeOf({ roster }: Employee, { dates }: ShiftRow): WriteResult {
  const changed = Object.keys(dates).filter((date) => rosteredOn(roster, date)?.join() !== dates[date]?.join());
  if (changed.length === 0) return 'unchanged';
  return changed.some((date) => rosteredOn(roster, date)) ? 'updated' : 'created';
}

/** Shifts that overlap are refused at their own dates, and anything else at the employee's first row. */
function reportRefusal(report: Report, lines: Line<ShiftRow>[], refusal: Problem): void {
  const issues = refusal.code === 'invalid-request' ? (refusal.extras.errors as FieldError[]) : [];
  const clashes = issues.filter(({ code }) => code === 'shifts-overlap');
  if (clashes.length === 0) report.record(lines[0]?.row ?? 0, refusal);
  const byDate = groupBy(clashes, ({ path }) => path);
  for (const { row, value } of lines)
    for (const issue of Object.keys(value.dates).flatMap((date) => byDate.get(date) ?? []))
      report.refuse(row, value.date ? 'shifts' : issue.path, { code: 'invalid-field', issue });
}

async function applyChunk({ tx, context, cause, report, balances }: Run, chunk: Line<ShiftRow>[]) {
  const { employees } = await lock(tx, { calendar: 'shared', employees: employeeIdsIn(chunk) });
  const known = report.passing(chunk, (line) => {
    if (employees.has(line.value.employeeId)) return line;
    throw unknownEmployee(line.value.employeeId);
  });
  const linesOf = groupBy(known, ({ value }) => value.employeeId);
  const employeeIds = [...linesOf.keys()];
  const datesOf = (employeeId: string) =>
    Object.fromEntries(linesOf.get(employeeId)?.flatMap(({ value }) => Object.entries(value.dates)) ?? []);

  await balances.watch(employeeIds);
  const revise = (stored: Employee) => withSingleDates(stored, datesOf(stored.employeeId));
  const results = await reviseEmployees(tx, context, employeeIds, revise, cause);
  Array.from(linesOf).forEach(([employeeId, lines], index) => {
    const result = results[index];
    const before = employees.get(employeeId) as Employee;
    if (result instanceof Problem) reportRefusal(report, lines, result);
    else for (const { row, value } of lines) report.record(row, outcomeOf(before, value));
    listEmployee(report, lines[0]?.row ?? 0, before, result);
  });
}

/** Some sheets leave a free day blank, and others a day that does not change. */
function withBlankDates(lines: Line<ShiftRow>[]): Line<ShiftRow>[] {
  const countOf = ({ value }: Line<ShiftRow>) => Object.keys(value.dates).length;
  const most = lines.reduce((count, line) => Math.max(count, countOf(line)), 1);
  return lines.filter((line) => countOf(line) < most);
}

const NAME_LABELS = ['name', ...EMPLOYEE_COLUMNS.name.labels].map(plainLabel);

/** A sheet has names for those who fill it in, and 31 days whatever the month. */
const isSpare = (label: string, isEmpty: boolean) =>
  NAME_LABELS.includes(plainLabel(label)) || (isEmpty && /^(29|30|31)일?$/.test(label));

export const shiftImporter: Importer<ShiftRow> = {
  maxRows: 100_000,
  columns: SHIFT_COLUMNS,
  dated: { column: SHIFT_COLUMNS.shifts, dateOf: readDateHeading },
  needs: [['employeeId']],
  key: ['employeeId', 'date'],
  schema: shiftRow,
  faultOf,
  isSpare,

  isSubheading({ cells }, { fields }) {
    const underDates = cells.filter((cell, index) => isDateField(fields[index]) && cell.trim());
    return underDates.length > 1 && underDates.every(isWeekday);
  },

  async apply(run, all, flawed) {
    const keyOf = ({ employeeId, date }: Partial<ShiftRow>) => JSON.stringify([employeeId, date]);
    const of = all.some(({ value }) => value.date) ? 'date of an employee' : 'employee';
    const lines = run.report.withoutRepeats(all, flawed, { keyOf, field: null, of });
    run.report.warnOf(withBlankDates(lines), 'dates-left');
    for (const chunk of chunksByKey(lines, ({ employeeId }) => employeeId)) await applyChunk(run, chunk);
  },
};
