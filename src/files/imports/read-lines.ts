// From a table's rows to the values that they give. Each row is checked on its own.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { issuesOf } from '../../base/fields.js';
import { chunksOf } from '../../base/lists.js';
import type { FileFault } from '../../base/sentences/files.js';
import { readCell, Unreadable, type Hints } from '../cells/cell.rules.js';
import type { GridRow } from '../reading/grid.js';
import type { Header } from '../reading/header.rules.js';
import type { FileTable } from '../reading/table.js';
import { CHUNK_ROWS, type Column, type Importer, type Line } from './importer.js';
import type { Report } from './report.js';

/** Excel's own limit. */
const MAX_CELL_LENGTH = 32_767;

type Given = Record<string, unknown>;

function valueOf(cell: string, { read, clearable }: Column, hints: Hints): unknown {
  if (cell.length > MAX_CELL_LENGTH) return new Unreadable(cell, 'long-cell');
  const text = readCell(cell);
  if (text === null && !clearable) return new Unreadable(cell, 'not-clearable');
  return typeof text === 'string' && read ? read(text, hints) : text;
}

function givenIn({ cells, numbers }: GridRow, { fields }: Header, { columns }: Importer, hints: Hints): Given {
  const given: Given = {};
  fields.forEach((field = '', index) => {
    const column = columns[field];
    const cell = (column?.isNumber ? numbers?.[index] : undefined) ?? cells[index] ?? '';
    const value = column && valueOf(cell, column, hints);
    if (value !== undefined) given[field] = value;
  });
  return given;
}

function check(given: Given, { schema }: Importer) {
  const faults = Object.entries(given).flatMap(([field, value]): [string, FileFault][] =>
    value instanceof Unreadable ? [[field, value.fault]] : [],
  );
  const { data: value, error } = schema.safeParse(given);
  for (const issue of error ? issuesOf(error) : []) {
    const [field = ''] = issue.path.split('.');
    if (!(given[field] instanceof Unreadable)) faults.push([field, { code: 'invalid-field', issue }]);
  }
  return { value, faults };
}

export async function readLines({ grid, header, rows }: FileTable, importer: Importer, hints: Hints, report: Report) {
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
    const given = givenIn(each, header, importer, hints);
    // Only ignored columns are filled, as in a numbered row that was never used.
    if (Object.keys(given).length === 0) return [];

    const { value, faults } = check(given, importer);
    if (faults.length === 0) {
      lines.push({ row, value });
      return [];
    }
    const first = cells[header.fields.indexOf(firstField)]?.trim() ?? '';
    const givesOnlyAmounts = Object.keys(given).every((field) => importer.columns[field]?.isNumber && field !== 'year');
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

const TOTAL =
  /(^|[\s[(<])(합 ?계|총 ?계|소 ?계|누 ?계|총 ?합계?|총 ?원|계|평 ?균|(sub-?|grand )?totals?|sum|average)($|[\s:()\]>])/i;

export const isTotal = (text: unknown) => typeof text === 'string' && TOTAL.test(text);

/** Words, where an id would be one piece that starts with a letter or digit. */
export const isRemark = (text: string) => /^[^\p{L}\p{N}]|[\s:]/u.test(text);

/** For a row that cannot be imported anyway. `first` is the cell that would say whose or which day's it is. */
function isFooterRow(first: string, cells: string[], givesOnlyAmounts: boolean): boolean {
  if (first === '') return givesOnlyAmounts || cells.some(isTotal);
  return (
    isTotal(first) || (/\p{L}/u.test(first) && isRemark(first) && cells.filter((cell) => cell.trim()).length === 1)
  );
}
