// A file is read whole before its transaction begins, so that no lock is held meanwhile.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { BalanceWatch } from '../../balances/balance-changes.js';
import type { BalanceChange } from '../../balances/balance-changes.rules.js';
import type { Sql } from '../../base/database/sql.js';
import { issuesOf } from '../../base/fields.js';
import { chunksOf, distinct } from '../../base/lists.js';
import type { FileFault } from '../../base/sentences/files.js';
import { idsOf, ofEmployees, type Employee } from '../../people/employees.js';
import { plainText, readCell, Unreadable, type Hints } from '../cells/cell.rules.js';
import { columnLetters, type GridRow } from '../reading/grid.js';
import { headerFrom, sourceOf, type Header } from '../reading/header.rules.js';
import { readTable, type FileOptions, type FileTable } from '../reading/table.js';
import { invalidFile, rowError } from '../refusals.rules.js';
import { isRemark, isTotal } from './common-columns.js';
import { employeeImporter } from './employees.js';
import { holidayImporter } from './holidays.js';
import {
  CHUNK_ROWS,
  Report,
  type Column,
  type Defaults,
  type Importer,
  type ImportFile,
  type Line,
  type Run,
} from './importer.js';
import { leavePlanImporter } from './leave-plans.js';
import { permitImporter } from './permits.js';
import { shiftImporter } from './shifts.js';

export const IMPORTERS = {
  employees: employeeImporter,
  permits: permitImporter,
  'leave-plans': leavePlanImporter,
  holidays: holidayImporter,
  shifts: shiftImporter,
} satisfies Record<string, Importer>;
export type ImportTable = keyof typeof IMPORTERS;

/** Whose file could pass for a table's own. One sheet may well hold both employees and their permits. */
const LOOKALIKES: Partial<Record<ImportTable, ImportTable>> = {
  employees: 'leave-plans',
  permits: 'leave-plans',
  'leave-plans': 'permits',
};

const IN_ANY_LIST = ['reason', 'remaining'];

/** Whether the header fits the lookalike better than its own table, going by the labels that only one table knows. */
function wrongTableOf(header: Header, own: ImportTable): FileFault | undefined {
  const rival = LOOKALIKES[own];
  if (!rival) return undefined;
  const headers = Object.entries(IMPORTERS).map(([table, layout]) => ({
    table,
    ...headerFrom({ row: header.row, cells: header.labels }, layout),
  }));
  const labelsOnlyOf = (table: string) =>
    header.labels.filter((_, index) => {
      const [match, another] = headers.filter(({ fields }) => fields[index]);
      return !another && match?.table === table && !IN_ANY_LIST.includes(match.fields[index] ?? '');
    });
  const columns = labelsOnlyOf(rival);
  const fits = headers.some(({ table, score }) => table === rival && score >= 1);
  return fits && columns.length > labelsOnlyOf(own).length ? { code: 'wrong-table', table: rival, columns } : undefined;
}

/** Excel's own limit. */
const MAX_CELL_LENGTH = 32_767;

type Given = Record<string, unknown>;

function valueOf(cell: string, { read, clearable, readsDash }: Column, hints: Hints): unknown {
  if (cell.length > MAX_CELL_LENGTH) return new Unreadable(cell, 'long-cell');
  const text = readsDash && plainText(cell) === '-' ? '-' : readCell(cell);
  if (text === null && !clearable) return new Unreadable(cell, 'not-clearable');
  return typeof text === 'string' && read ? read(text, hints) : text;
}

function givenIn({ cells, numbers }: GridRow, { fields }: Header, { columns, dated }: Importer, hints: Hints): Given {
  const given: Given = {};
  fields.forEach((field = '', index) => {
    const column = field ? (columns[field] ?? dated?.column) : undefined;
    const cell = (column?.isNumber ? numbers?.[index] : undefined) ?? cells[index] ?? '';
    const value = column && valueOf(cell, column, hints);
    if (value === undefined) return;
    if (column?.standsFor && !(value instanceof Unreadable)) Object.assign(given, value);
    else given[field] = value;
  });
  return given;
}

function check(given: Given, { fields }: Header, importer: Importer) {
  const faults = Object.entries(given).flatMap(([field, value]): [string, FileFault][] =>
    value instanceof Unreadable ? [[field, value.fault]] : [],
  );
  const { data: value, error } = importer.schema.safeParse(given, { reportInput: true });
  for (const issue of error ? issuesOf(error) : []) {
    const [field = ''] = issue.path.split('.');
    const isSaid = given[sourceOf(field, fields, importer)] instanceof Unreadable;
    if (!isSaid) faults.push([field, { code: 'invalid-field', issue }]);
  }
  return { value, faults };
}

/** From a table's rows to the values that they give. Each row is checked on its own. */
async function readLines(
  { grid, header, rows }: FileTable,
  importer: Importer,
  options: Hints & Defaults,
  report: Report,
) {
  const lines: Line<unknown>[] = [];
  const flawed: Line<Given>[] = [];
  const firstField = importer.needs[0]?.[0] ?? '';

  /** Gives what is wrong with the row, by field. */
  function readLine(each: GridRow): [string | null, FileFault][] {
    const { row, cells, fault } = each;
    if (fault) return [[null, fault]];
    // A stray delimiter, as in an unquoted 15,5, moves every later cell into the wrong column.
    if (grid.delimiter && cells.length > header.labels.length)
      return [[null, { code: 'extra-cells', delimiter: grid.delimiter }]];
    const written = givenIn(each, header, importer, options);
    // Only ignored columns are filled, as in a numbered row that was never used.
    if (Object.keys(written).length === 0) return [];

    const given = importer.withDefaults?.(written, options) ?? written;
    const { value, faults } = check(given, header, importer);
    if (faults.length === 0) {
      lines.push({ row, value });
      return [];
    }
    const first = cells[header.fields.indexOf(firstField)]?.trim() ?? '';
    const givesOnlyAmounts = Object.keys(written).every(
      (field) => importer.columns[field]?.isNumber && field !== 'year',
    );
    if (isFooterRow(first, cells, givesOnlyAmounts)) return [[firstField, { code: 'total-row' }]];
    if (!faults.some(([field]) => importer.key.includes(field)))
      flawed.push({ row, value: Object.fromEntries(importer.key.map((field) => [field, given[field]])) });
    return faults;
  }

  for (const chunk of chunksOf(rows, CHUNK_ROWS)) {
    for (const each of chunk) for (const [field, fault] of readLine(each)) report.refuse(each.row, field, fault);
    await nextTurn();
  }
  return { lines, flawed };
}

/** For a row that cannot be imported anyway. `first` is the cell that would say whose or which day's it is. */
function isFooterRow(first: string, cells: string[], givesOnlyAmounts: boolean): boolean {
  if (first === '') return givesOnlyAmounts || cells.some(isTotal);
  return (
    isTotal(first) || (/\p{L}/u.test(first) && isRemark(first) && cells.filter((cell) => cell.trim()).length === 1)
  );
}

/** A column without a label is named by its letter, if it holds anything. */
function ignoredColumnsOf({ header: { labels, fields }, rows }: FileTable, importer: Importer): string[] {
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), labels.length);
  return Array.from({ length: width }, (_, index) => index)
    .filter((index) => {
      if (fields[index]) return false;
      const label = labels[index];
      const isEmpty = !rows.some(({ cells }) => cells[index]?.trim());
      return label ? !importer.isSpare?.(label, isEmpty) : !isEmpty;
    })
    .map((index) => labels[index] || columnLetters(index));
}

/** Only what this gives stays in memory, and not the file's cells. */
export async function readImport(
  name: ImportTable,
  bytes: Buffer,
  options: FileOptions & Defaults & Omit<Hints, 'decimalComma'>,
): Promise<ImportFile> {
  const importer: Importer = IMPORTERS[name];
  const needs = importer.needs.filter((fields) => !(options.year && fields.includes('year')));
  const dateOf = (label: string) => importer.dated?.dateOf(label, options);
  const table = await readTable(bytes, { ...importer, needs, dateOf }, importer.maxRows, options);
  const { grid, header, rows, ignoredSheets, hiddenColumns } = table;
  const wrongTable = wrongTableOf(header, name);
  if (wrongTable) throw invalidFile([rowError(header.row, null, wrongTable)], grid.sheet);

  const ignoredColumns = ignoredColumnsOf(table, importer);
  const report = new Report({ layout: importer, header, sheet: grid.sheet, ignoredColumns });
  const hints = { ...options, decimalComma: grid.delimiter === ';' };
  const { lines, flawed } = await readLines(table, importer, hints, report);
  const fault = importer.faultOf?.(header, lines);
  if (fault) throw invalidFile([rowError(header.row, null, fault)], grid.sheet);

  report.warnings.push(...(grid.warnings ?? []));
  if (ignoredSheets.length > 0)
    report.warnings.push({ code: 'other-sheets', sheet: grid.sheet ?? '', others: ignoredSheets });
  const hiddenRows = new Set(rows.filter(({ isHidden }) => isHidden).map(({ row }) => row));
  const hiddenLines = lines.filter(({ row }) => hiddenRows.has(row));
  report.warnOf(hiddenLines, 'hidden-rows');
  const columns = header.labels.filter((_, index) => header.fields[index] && hiddenColumns?.has(index));
  if (columns.length > 0) report.warnings.push({ code: 'hidden-columns', columns });
  return { importer, lines, flawed, isCalendar: grid.isCalendar, report };
}

/** Where a row does not end, nobody can say which rows it has swallowed. */
const hidesRows = ({ code }: FileFault) => code === 'open-quote' || code === 'long-row';

/** Unless it is partial, it throws if any row is bad, so that its transaction keeps nothing. */
export async function applyImport(
  run: Omit<Run, 'report' | 'balances'>,
  file: ImportFile,
  progress: (done: number, total: number) => void,
) {
  const { importer, lines, flawed } = file;
  const report = file.report.copy((done) => progress(done, lines.length));
  const balances = new BalanceWatch(run.tx, run.context);
  // The sound rows go through the rules even if others are bad, so that one answer names every bad row.
  await importer.apply?.({ ...run, report, balances }, lines, flawed);
  if (!run.partial || report.errors.some(hidesRows)) report.requireNoErrors();
  const errors = run.partial ? report.errorsByRow() : undefined;
  const headings = errors?.length ? report.headings() : undefined;
  return { ...report.summary(), balances: await withNames(run.tx, await balances.changes()), errors, headings };
}

async function withNames(sql: Sql, changes: BalanceChange[]) {
  const employees = await sql.rows<Pick<Employee, 'employeeId' | 'name'>>`
    SELECT "employeeId", name FROM employees ${ofEmployees(distinct(idsOf(changes)))}`;
  const names = new Map(employees.map(({ employeeId, name }) => [employeeId, name]));
  return changes.map((change) => ({ ...change, name: names.get(change.employeeId) ?? null }));
}
