import Papa from 'papaparse';
import { asInertText, CLEAR } from '../cells/cell.rules.js';
import { REMOVED, type Writer } from './table.js';

const cellOf = (value: unknown) => (value === REMOVED ? CLEAR : typeof value === 'string' ? asInertText(value) : value);

/** Quotes also keep a cell whole where Excel splits at semicolons or tabs. */
const linesOf = (rows: unknown[][]) =>
  `${Papa.unparse(rows, { quotes: (cell: unknown) => typeof cell === 'string' && /[;\t]/.test(cell) })}\r\n`;

export const writeCsv: Writer = async function* (_name, columns, pages) {
  // Without the byte order mark, Excel reads the text in the system's old code page.
  yield `\uFEFF${linesOf([columns.map(({ heading }) => heading)])}`;
  for await (const page of pages) {
    if (page.length > 0) yield linesOf(page.map((row) => columns.map(({ field }) => cellOf(row[field]))));
  }
};
