// Dates and times as people write them.
import { timeOf, type IsoDate, type Period } from '../../base/dates.js';
import { plainText, Unreadable, type Hints } from './cell.rules.js';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const LONGEST_DATE = 60;

const WEEKDAY = /\(?[월화수목금토일]요일\)?|\([월화수목금토일]\)|\(?\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b[.,)]*/;
const MIDNIGHT = /[t ](0?0:00(:00(\.0+)?)?(z|[+-]\d\d:?\d\d)?|12:00(:00)? ?am|오전 12:00(:00)?)$/;
const YEAR_FIRST = /^(\d{4}) ?[-./년年 ] ?(\d\d?) ?[-./월月 ] ?(\d\d?) ?[.일日]?$/;
const COMPACT = /^((?:19|2\d)\d\d)(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d\d?) ?[-./] ?(\d\d?) ?[-./] ?(\d{4})$/;
const DAY_THEN_MONTH = /^(?<day>\d\d?)(st|nd|rd|th)?[-./ ]*(?<month>[a-z]{3,})[-./, ]*(?<year>\d{4})$/;
const MONTH_THEN_DAY = /^(?<month>[a-z]{3,})[-. ]*(?<day>\d\d?)(st|nd|rd|th)?[-, ]+(?<year>\d{4})$/;

const spell = (year = '', month = '', day = '') => `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;

const isReal = (date: IsoDate) => !Number.isNaN(Date.parse(date)) && new Date(date).toISOString().startsWith(date);

/** Every date that the text may spell, real or not. */
function candidatesIn(text: string, { dateOrder }: Hints): IsoDate[] {
  const yearFirst = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (yearFirst) return [spell(...yearFirst.slice(1))];
  const [, first, second, year] = YEAR_LAST.exec(text) ?? [];
  if (year) {
    const candidates = { dmy: spell(year, second, first), mdy: spell(year, first, second) };
    return dateOrder ? [candidates[dateOrder]] : [...new Set(Object.values(candidates))];
  }
  const named = (DAY_THEN_MONTH.exec(text) ?? MONTH_THEN_DAY.exec(text))?.groups;
  const month = MONTHS.findIndex((name) => name.startsWith(named?.month ?? '?')) + 1;
  return month > 0 ? [spell(named?.year, String(month), named?.day)] : [];
}

function faultOf(text: string) {
  if (/\d:\d\d/.test(text)) return 'date-with-time';
  if (/^\d{5}(\.0+)?$/.test(text)) return 'day-number';
  return /^\d\d? ?[-./년] ?\d\d? ?[-./월] ?\d\d?[.일]?$/.test(text) ? 'short-year' : 'not-a-date';
}

export function readDate(cell: string, hints: Hints): IsoDate | Unreadable {
  const text = plainText(cell.slice(0, LONGEST_DATE)).replace(WEEKDAY, '').trim().replace(MIDNIGHT, '').trim();
  const candidates = cell.length > LONGEST_DATE ? [] : candidatesIn(text, hints);
  const [date, other] = candidates.filter(isReal);
  if (!date) return new Unreadable(cell, candidates.length > 0 ? 'unreal-date' : faultOf(text));
  return other ? new Unreadable(cell, 'ambiguous-date', [date, other]) : date;
}

/**
 * "03-01", "3월" or "March", also after a spreadsheet has made a date of it. Anything else is left for the field's own
 * rule to refuse.
 */
export function readFirstOfMonth(cell: string, hints: Hints): string {
  const spellings = [cell, `2001-${cell}`, `2001-${cell} 1`, `${cell} 2001`, `1 ${cell} 2001`];
  const date = spellings.map((text) => readDate(text, hints)).find((read) => typeof read === 'string');
  return date?.slice(5) ?? cell;
}

export function readDates(cell: string, hints: Hints): IsoDate[] | Unreadable {
  const dates = cell
    .split(/[,;|\n]| (?=\d{4}[-./년\d])/)
    .map((piece) => piece.replace(/["[\]]/g, '').trim())
    .filter(Boolean)
    .map((piece) => readDate(piece, hints));
  return dates.find((date) => date instanceof Unreadable) ?? (dates as IsoDate[]);
}

const UNTIL = /[~∼〜～]| (?:[-–—]|to) /;
const WITHOUT_YEAR = /^\d\d? ?[-./월] ?\d\d?(?![\d./-]*\d)/;

/** One date, or a first and a last: "2027-03-08 ~ 2027-03-10". The last may leave out the year that the first starts with. */
export function readPeriod(cell: string, hints: Hints): Period | Unreadable {
  const [first = '', last = first, more] = cell.split(UNTIL, 3).map((piece) => piece.trim());
  const year = /^\d{4}/.exec(first)?.[0];
  const startDate = readDate(first, hints);
  const endDate = readDate(year && WITHOUT_YEAR.test(last) ? `${year}-${last}` : last, hints);
  if (more !== undefined || /\d{4}\D.*[,;\n].*\d/s.test(first.slice(0, LONGEST_DATE)))
    return new Unreadable(cell, 'not-a-period');
  if (startDate instanceof Unreadable) return startDate;
  return endDate instanceof Unreadable ? endDate : { startDate, endDate };
}

const TIME =
  /^(?<before>오전|오후)? ?(?<hour>\d\d?)(:(?<minute>\d\d)(:00)?|시( ?(?<korean>\d\d?)분)?|(?= ?[ap]m)) ?(?<after>[ap]m)?$/;

export function readTime(cell: string): string | Unreadable {
  const { before, hour, minute, korean, after = before } = TIME.exec(plainText(cell))?.groups ?? {};
  const minutes = Number(minute ?? korean ?? 0);
  if (!hour || minutes > 59 || (after && Number(hour) > 12)) return new Unreadable(cell, 'not-a-time');
  const hours = after ? (Number(hour) % 12) + (after === 'pm' || after === '오후' ? 12 : 0) : Number(hour);
  return timeOf(hours * 60 + minutes);
}
