// In a workbook, dates, times and ids with leading zeros are plain numbers. Only the cell's format tells them apart.
import { dayNumber, MS_A_DAY, timeOf } from '../../base/dates.js';

export type NumberFormat = { shows: 'date' | 'time' | 'number' } | { shows: 'digits'; pattern: string };

const within = (id: number, ...ranges: [number, number][]) => ranges.some(([from, to]) => id >= from && id <= to);

/** Formats without a `code` are built in. From 27 on, they are those of East Asian editions. */
export function numberFormatOf(id: number, code: string | undefined): NumberFormat {
  if (code === undefined) {
    if (within(id, [18, 21], [32, 33], [45, 47])) return { shows: 'time' };
    return { shows: within(id, [14, 22], [27, 36], [50, 58]) ? 'date' : 'number' };
  }
  const pattern = (code.split(';')[0] ?? '').replace(/_.|\[(?!h+\])[^\]]*\]/gi, '');
  const placeholders = pattern.replace(/"[^"]*"|\\./g, '');
  if (/[yd]/i.test(placeholders)) return { shows: 'date' };
  if (/h/i.test(placeholders)) return { shows: 'time' };
  return /^0[0-]*0$/.test(placeholders) ? { shows: 'digits', pattern } : { shows: 'number' };
}

/** As `00000` shows 123 as 00123, and `"E"0000` as E0123. */
function inPattern(value: number, pattern: string): string {
  const pieces = pattern.match(/"[^"]*"|\\.|./g) ?? [];
  const places = pieces.filter((piece) => piece === '0').length;
  const digits = Array.from(String(value).padStart(places, '0'));
  digits.unshift(digits.splice(0, digits.length - places + 1).join(''));
  return pieces.map((piece) => (piece === '0' ? digits.shift() : piece.replace(/^\\|"/g, ''))).join('');
}

export const EPOCH_1900 = dayNumber('1899-12-30');
export const EPOCH_1904 = dayNumber('1904-01-01');
/** Before March 1900, Excel's calendar is off by a day, and a number so small is not meant as a date. */
export const FIRST_DATE_SERIAL = 61;
const LAST_DATE_SERIAL = 2_958_465;

/** The cell as a clean CSV would spell it. */
export function numberAsText(stored: string, format: NumberFormat | undefined, epoch: number): string {
  const value = Number(stored);
  if (stored === '' || !Number.isFinite(value)) return stored;
  const isMoment = format?.shows === 'date' || format?.shows === 'time';
  if (isMoment && value >= FIRST_DATE_SERIAL && value <= LAST_DATE_SERIAL) {
    const moment = new Date(Math.round(((epoch + value) * MS_A_DAY) / 1000) * 1000);
    return moment.toISOString().slice(0, 19).replace('T00:00:00', '');
  }
  if (isMoment && value > 0 && value <= 1) return timeOf(Math.round(value * 24 * 60));
  if (format?.shows === 'time' && value === 0) return '00:00';
  if (format?.shows === 'digits' && Number.isSafeInteger(value) && value >= 0) return inPattern(value, format.pattern);
  if (/^\d+$/.test(stored)) return stored;
  // Excel keeps 15 digits. The rest is binary noise, as in 7.4999999999999991.
  return String(Number(value.toPrecision(15)));
}
