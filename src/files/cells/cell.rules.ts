// What a cell means before its column is considered, and how text is written so that it is read back the same.
import type { CELL_FAULTS, FileFault } from '../../base/sentences/files.js';

export { plainText } from '../../base/plain-text.js';

/** What a cell alone cannot tell. */
export interface Hints {
  dateOrder?: 'dmy' | 'mdy' | null;
  /** Only where the decimal mark is a comma do spreadsheets save with semicolons. */
  decimalComma?: boolean;
  /** Of a roster whose headings do not name it, as YYYY-MM. */
  month?: string | null;
  /** The shifts that a roster's own words stand for, by their plain text. */
  codes?: Map<string, string[] | undefined> | null;
}

export class Unreadable {
  readonly fault: FileFault;

  constructor(cell: string, code: keyof typeof CELL_FAULTS, readings?: string[]) {
    this.fault = { code, text: cell.length > 40 ? `${cell.slice(0, 40)}…` : cell, ...(readings && { readings }) };
  }
}

export type CellReader = (text: string, hints: Hints) => unknown;

export const CLEAR = '(clear)';
const CLEAR_WORDS = /^\((clear|지움)\)$/i;
/** Accounting formats show nothing, and zero, as a dash. */
const DASH = /^[-–—]$/;
const ERROR_VALUE = /^#(N\/A|(REF|VALUE|DIV\/0|NUM|NULL|SPILL|CALC)!|NAME\?|#{2,})$/;
/** What Excel makes of a long id. */
const ROUNDED = /^\d([.,]\d+)?E\+[1-9]\d$/i;
/** How programs keep Excel from dropping leading zeros in a CSV. */
const TEXT_FORMULA = /^="([^"]*)"$/;
const FORMULA = /^[=+\-@＝＋－＠]/;
/** A spreadsheet that expects another separator ignores our quotation marks, and starts a cell at any of these. */
const INNER_FORMULA = /[,;|\t\n](?=['" ]*[=+\-@＝＋－＠])/g;
const INNER_GUARD = /[,;|\t\n]'(?=['" ]*[=+\-@＝＋－＠])/g;
/** Spaces, and the invisible marks that come along when text is pasted. */
const PADDING = /[\s\u200B\u200E\u200F\u202A-\u202E\u2060]/;

const isMarker = (text: string) => [CLEAR_WORDS, DASH, ERROR_VALUE, ROUNDED].some((marker) => marker.test(text));

/** An apostrophe is a guard only where one could be needed, so the name 't Hooft keeps its own. */
function isGuarded(text: string): boolean {
  const bare = text.replace(/^'+/, '');
  return bare !== text && (FORMULA.test(bare) || isMarker(bare) || /^\d+$/.test(bare) || unpadded(bare) !== bare);
}

function unpadded(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && PADDING.test(text.charAt(start))) start++;
  while (end > start && PADDING.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

function readWhole(cell: string): string | null | undefined | Unreadable {
  if (isGuarded(cell.trim())) return cell.trim().slice(1);
  const text = unpadded(cell);
  if (text === '' || DASH.test(text)) return undefined;
  if (CLEAR_WORDS.test(text)) return null;
  if (text === '#CALC!') return new Unreadable(text, 'not-calculated');
  if (ERROR_VALUE.test(text)) return new Unreadable(text, 'error-value');
  if (ROUNDED.test(text)) return new Unreadable(text, 'rounded-number');
  const inner = TEXT_FORMULA.exec(text)?.[1];
  return inner === undefined ? text : inner || undefined;
}

/** Undefined for a blank cell, and null for one that asks to clear its field. */
export function readCell(cell: string): string | null | undefined | Unreadable {
  const text = readWhole(cell);
  return typeof text === 'string' ? text.replace(INNER_GUARD, (guard) => guard.charAt(0)) : text;
}

const tidied = (value: string) => value.trim().replace(/\r\n?/g, '\n');
const asOneValue = (text: string) => (text === '' || readWhole(text) === text ? text : `'${text}`);

/** For a workbook's text cell, which never runs. Only what looks like a guard needs one. */
export const asLiteral = (value: string) => asOneValue(tidied(value).replace(INNER_GUARD, "$&'"));

/** For a CSV, whose cells a spreadsheet takes as if they were typed. */
export function asInertText(value: string): string {
  const text = asOneValue(tidied(value).replace(INNER_FORMULA, "$&'"));
  return FORMULA.test(text) ? `'${text}` : text;
}
