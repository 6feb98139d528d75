// What every file format is read into, and how a file is refused.
import { Problem } from '../../base/problem.js';

export const MAX_FILE_BYTES = 20 * 1024 * 1024;
/** Excel's own limit. It bounds the work that empty rows can cause. */
export const MAX_SHEET_ROWS = 1_048_576;
const MAX_COLUMNS = 256;

/** `row` is the number that a spreadsheet shows. */
export interface GridRow {
  row: number;
  cells: string[];
}

/** One way to see a file as a table: a worksheet, or a text split at one delimiter. */
export interface Grid {
  sheet?: string;
  delimiter?: string;
  /** The rows that are not empty, up to `count` of them. Other requests get their turn meanwhile. */
  read(count: number): Promise<GridRow[]>;
}

export interface RowError {
  row: number;
  /** As the file's header spells it. */
  column: string | null;
  message: string;
}

export function invalidFile(errors: RowError[], sheet?: string): Problem {
  const rows = new Set(errors.map(({ row }) => row)).size;
  const causes = errors
    .slice(0, 3)
    .map(({ row, column, message }) => `Row ${row}${column ? `, ${column}` : ''}: ${message.replace(/\.?$/, '.')}`);
  const detail = `Nothing was imported. Correct ${rows === 1 ? '1 row' : `${rows} rows`}${sheet ? ` of the sheet ${sheet}` : ''} and send the file again. ${causes.join(' ')}`;
  return new Problem('invalid-file', detail, { errors });
}

export const unreadableFile = (message: string) =>
  new Problem('invalid-file', message, { errors: [{ row: 1, column: null, message }] });

export const tooLarge = (excess: string) =>
  new Problem('too-large', `The file ${excess}. Split it, or copy only the table that is needed into a new file.`);

export function requireWithinSheet(row: number, column: number): void {
  if (row > MAX_SHEET_ROWS) throw tooLarge(`has more than ${MAX_SHEET_ROWS} rows, counting empty ones`);
  if (column > MAX_COLUMNS) throw tooLarge(`has more than ${MAX_COLUMNS} columns in row ${row}`);
}

/** 0 is A. */
export const columnLetters = (index: number): string =>
  (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
