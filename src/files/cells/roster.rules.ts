// The headings and cells of a roster, as HR keeps it: a row an employee, and a column a date.
import { z } from 'zod';
import type { IsoDate } from '../../base/dates.js';
import { fault } from '../../base/fields.js';
import { plainText, Unreadable, type Hints } from './cell.rules.js';
import { readDate } from './dates.rules.js';
import { parseShifts } from './schedules.rules.js';

const WEEKDAY = '[월화수목금토일](?:요일)?|(?:mo|tu|we|th|fr|sa|su)[a-z]*\\.?|[mtwfs]';
const ONLY_WEEKDAY = new RegExp(`^\\(?(?:${WEEKDAY})\\)?$`);
/** "8", "8일", "8(월)", "Mon 8", "3/8" or "3월 8일". */
const WITHOUT_YEAR = new RegExp(
  `^(?:(?:${WEEKDAY}),? ?)?(?:(\\d\\d?) ?[-./월] ?)?(\\d\\d?)(?:[.일]|st|nd|rd|th)? ?\\(?(?:${WEEKDAY})?\\)?$`,
);
const WITH_MONTH_NAME = /^(\d\d?[-. ]*[a-z]{3,}|[a-z]{3,}[-. ]*\d\d?)$/;

export const isWeekday = (cell: string) => ONLY_WEEKDAY.test(plainText(cell));

/** The date that a column stands for. Nothing if its heading is no date, or is the 31st of a shorter month. */
export function readDateHeading(label: string, hints: Hints): IsoDate | Unreadable | undefined {
  const { month, dateOrder } = hints;
  const text = plainText(label);
  const [, first, last] = WITHOUT_YEAR.exec(text) ?? [];
  const lacksYear = last !== undefined || (WITH_MONTH_NAME.test(text) && isDate(`${text} 2000`));
  if (!lacksYear) {
    const date = readDate(label, hints);
    return date instanceof Unreadable && ['not-a-date', 'date-with-time'].includes(date.fault.code) ? undefined : date;
  }
  if (!month) return new Unreadable(label, 'which-month');
  const year = month.slice(0, 4);
  if (last && !first) return [readDate(`${month}-${last}`, {})].find((date) => typeof date === 'string');
  const spelt = last ? `${first ?? ''}/${last}/${year}` : `${text} ${year}`;
  const date = readDate(spelt, { dateOrder: text.includes('월') ? 'mdy' : (dateOrder ?? 'mdy') });
  return typeof date === 'string' && date.startsWith(month) ? date : new Unreadable(label, 'other-month');
}

const isDate = (text: string) => typeof readDate(text, {}) === 'string';

/** "D=08:00-20:00; N=20:00-08:00; 연차=". A code that stands for nothing leaves its date as it is. */
export const codesField = z
  .string()
  .max(2000)
  .transform((text, context) => {
    const codes: Hints['codes'] = new Map();
    for (const entry of text.split(/[;\n]/).filter((each) => each.trim())) {
      const [code = '', meaning, more] = entry.split('=').map(plainText);
      const shifts = meaning ? parseShifts(meaning) : undefined;
      if (code && more === undefined && (shifts ?? meaning === '')) codes.set(code, shifts);
      else {
        const message = `must be like D=08:00-20:00; O=off, and has "${entry.trim()}"`;
        const { params } = fault({ code: 'malformed', why: 'shift-code' });
        context.addIssue({ code: 'custom', message, params, input: entry });
      }
    }
    return codes;
  });

export function readShifts(cell: string, { codes }: Hints): string[] | Unreadable | undefined {
  const text = plainText(cell);
  if (codes?.has(text)) return codes.get(text);
  return text === '-' ? [] : (parseShifts(text) ?? new Unreadable(cell, 'not-shifts'));
}
