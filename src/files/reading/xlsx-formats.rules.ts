// In a workbook, dates, times and ids with leading zeros are plain numbers. Only the cell's format tells them apart.
import { dayNumber, MS_A_DAY, timeOf } from '../../base/dates.js';

export interface NumberFormat {
  shows: 'date' | 'time' | 'number';
  /** The pieces of a format that makes an id of a whole number, such as `"E"0000`. */
  digits?: string[];
  /** The pieces of one that adds to text, such as `"E"@`. */
  text?: string[];
}

const PLACE = /^([0#?@]|general)$/i;
/** Decimals, thousands, percentages, fractions and exponents. */
const QUANTITY = /[.,%/]|e[+-]/i;

const piecesOf = (section: string): string[] =>
  section.match(/"[^"]*"|[\\_*].|\[[^\]]*\]|general|./gi)?.filter((piece) => !/^([_*]|\[(?!h+\]))/i.test(piece)) ?? [];

const isLiteral = (piece: string) => /^["\\]/.test(piece);
const literalOf = (piece: string) => piece.replace(/^\\|"/g, '');

const within = (id: number, ...ranges: [number, number][]) => ranges.some(([from, to]) => id >= from && id <= to);

/** Formats without a `code` are built in. From 27 on, they are those of East Asian editions. */
export function numberFormatOf(id: number, code: string | undefined): NumberFormat {
  if (code === undefined) {
    if (within(id, [18, 21], [32, 33], [45, 47])) return { shows: 'time' };
    return { shows: within(id, [14, 22], [27, 36], [50, 58]) ? 'date' : 'number' };
  }
  const sections = (code.match(/("[^"]*"|\\.|[^;])+/g) ?? []).map(piecesOf);
  const pieces = sections[0] ?? [];
  const text = sections.find((section) => section.includes('@'));
  const symbols = pieces.filter((piece) => !isLiteral(piece)).join('');
  if (/[yd]/i.test(symbols)) return { shows: 'date' };
  if (/h/i.test(symbols)) return { shows: 'time' };
  const isId = pieces.some((piece) => PLACE.test(piece)) && !QUANTITY.test(symbols);
  return { shows: 'number', digits: isId ? pieces : undefined, text };
}

/** As `00000` and `0000#` show 123 as 00123, and `"E"0` as E123. The first place takes any digits that are left over. */
export function shownNumber(text: string, { digits: pieces }: NumberFormat): string {
  if (!pieces || !/^\d+$/.test(text)) return text;
  const digits = Array.from(text);
  const first = pieces.findIndex((piece) => PLACE.test(piece));
  const shown = pieces.reduceRight((rest, piece, index) => {
    if (!PLACE.test(piece)) return literalOf(piece) + rest;
    return (digits.splice(index === first ? 0 : -1).join('') || (piece === '0' ? '0' : '')) + rest;
  }, '');
  return shown.trim();
}

export const shownText = (text: string, format: NumberFormat) =>
  (text && format.text?.map((piece) => (piece === '@' ? text : literalOf(piece))).join('')) ?? text;

export const EPOCH_1900 = dayNumber('1899-12-30');
export const EPOCH_1904 = dayNumber('1904-01-01');
/** Before March 1900, Excel's calendar is off by a day, and a number so small is not meant as a date. */
export const FIRST_DATE_SERIAL = 61;
const LAST_DATE_SERIAL = 2_958_465;

/** The cell as a clean CSV would spell it. */
export function numberAsText(stored: string, format: NumberFormat, epoch: number): string {
  const value = Number(stored);
  if (stored === '' || !Number.isFinite(value)) return stored;
  const isMoment = format.shows === 'date' || format.shows === 'time';
  if (isMoment && value >= FIRST_DATE_SERIAL && value <= LAST_DATE_SERIAL) {
    const moment = new Date(Math.round(((epoch + value) * MS_A_DAY) / 1000) * 1000);
    return moment.toISOString().slice(0, 19).replace('T00:00:00', '');
  }
  if (isMoment && value > 0 && value <= 1) return timeOf(Math.round(value * 24 * 60));
  if (format.shows === 'time' && value === 0) return '00:00';
  if (/^\d+$/.test(stored)) return stored;
  // Excel keeps 15 digits. The rest is binary noise, as in 7.4999999999999991.
  return String(Number(value.toPrecision(15)));
}
