// A file is read whole before its transaction begins, so that no lock is held meanwhile.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Context } from '../../approvals/context.js';
import type { Cause } from '../../base/causes.js';
import type { Transaction } from '../../base/database/database.js';
import { issuesOf } from '../../base/fields.js';
import { chunksOf } from '../../base/lists.js';
import { readCell, Unreadable, type Hints } from '../cells/cell.rules.js';
import { columnLetters, invalidFile, type GridRow } from '../reading/grid.js';
import type { Header } from '../reading/header.rules.js';
import { readTable, type FileOptions } from '../reading/table.js';
import { employeeImporter } from './employees.js';
import { holidayImporter } from './holidays.js';
import { CHUNK_ROWS, type Column, type Importer, type Line } from './importer.js';
import { leavePlanImporter } from './leave-plans.js';
import { permitImporter } from './permits.js';
import { Report } from './report.js';

export const IMPORTERS = {
  employees: employeeImporter,
  permits: permitImporter,
  'leave-plans': leavePlanImporter,
  holidays: holidayImporter,
} satisfies Record<string, Importer>;

/** Excel's own limit. */
const MAX_CELL_LENGTH = 32_767;

function valueOf(cell: string, { read, clearable }: Column, hints: Hints): unknown {
  if (cell.length > MAX_CELL_LENGTH) return new Unreadable(cell, 'is too long for a cell');
  const text = readCell(cell);
  if (text === null && !clearable) return new Unreadable(cell, 'cannot be used in this column');
  return typeof text === 'string' && read ? read(text, hints) : text;
}

function readLine(
  { row, cells }: GridRow,
  { fields }: Header,
  { columns, schema }: Importer,
  hints: Hints,
  report: Report,
) {
  const given: Record<string, unknown> = {};
  const unreadable: string[] = [];
  fields.forEach((field, index) => {
    const value = field && valueOf(cells[index] ?? '', columns[field] ?? {}, hints);
    if (!field || value === undefined) return;
    given[field] = value;
    if (!(value instanceof Unreadable)) return;
    unreadable.push(field);
    report.refuse(row, field, value.message);
  });
  // Only ignored columns are filled, as in a numbered row that was never used.
  if (Object.keys(given).length === 0) return [];

  const { data: value, error } = schema.safeParse(given);
  for (const { path, message } of error ? issuesOf(error) : []) {
    const [field = ''] = path.split('.');
    if (!unreadable.includes(field)) report.refuse(row, field, message);
  }
  return error || unreadable.length > 0 ? [] : [{ row, value }];
}

/** A column without a label is named by its letter, if it holds anything. */
function ignoredColumnsOf({ labels, fields }: Header, rows: GridRow[]): string[] {
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), labels.length);
  return Array.from({ length: width }, (_, index) => index)
    .filter((index) => !fields[index] && (labels[index] || rows.some(({ cells }) => cells[index]?.trim())))
    .map((index) => labels[index] || columnLetters(index));
}

/** Reads the file, and gives the work that lands it. That throws if any row is bad, so its transaction keeps nothing. */
export async function prepareImport(
  importer: Importer,
  bytes: Buffer,
  options: FileOptions & Pick<Hints, 'dateOrder'>,
) {
  const { grid, header, rows, ignoredSheets } = await readTable(bytes, importer, importer.maxRows, options);
  const hints = { dateOrder: options.dateOrder, decimalComma: grid.delimiter === ';' };
  const ignoredColumns = ignoredColumnsOf(header, rows);
  const reading = new Report(header);
  const lines: Line<unknown>[] = [];
  for (const chunk of chunksOf(rows, CHUNK_ROWS)) {
    for (const each of chunk) {
      // A stray delimiter, as in an unquoted 15,5, moves every later cell into the wrong column.
      if (grid.delimiter && each.cells.length > header.labels.length)
        reading.refuse(
          each.row,
          null,
          `has more cells than the header. Name every column, and put a cell that holds ${JSON.stringify(grid.delimiter)} in quotation marks`,
        );
      else lines.push(...readLine(each, header, importer, hints, reading));
    }
    await nextTurn();
  }
  const warnings =
    ignoredSheets.length > 0 ? [`Only the sheet ${grid.sheet ?? ''} was read, not ${ignoredSheets.join(', ')}.`] : [];

  return async (tx: Transaction, context: Context, cause: Cause) => {
    // The sound rows go through the rules even if others are bad, so that one answer names every bad row.
    const report = new Report(header, [...reading.errors]);
    await importer.apply({ tx, context, cause, report }, lines);
    if (report.errors.length > 0)
      throw invalidFile(
        report.errors.sort((a, b) => a.row - b.row),
        grid.sheet,
      );
    return { ...report.counts, ignoredColumns, ...report.extras, warnings: [...warnings, ...report.warnings] };
  };
}
