// Calendar days are YYYY-MM-DD and months YYYY-MM, as the API writes them.
import { ALL_TIME, yearOf } from '../base/dates.js';
import { leaveYear as leaveYearStarting, leaveYearAround } from '../base/leave-defaults.js';

export { addDays } from '../base/dates.js';

export const utcMidnight = (date: string) => new Date(`${date}T00:00:00Z`);

/** 0 is Sunday. */
export const weekdayOf = (date: string) => utcMidnight(date).getUTCDay();

export function addMonths(month: string, count: number): string {
  const first = utcMidnight(`${month}-01`);
  first.setUTCMonth(first.getUTCMonth() + count);
  return first.toISOString().slice(0, 7);
}

export const daysOfMonth = (month: string) =>
  Array.from({ length: 31 }, (_, index) => `${month}-${String(index + 1).padStart(2, '0')}`).filter((date) =>
    utcMidnight(date).toISOString().startsWith(month),
  );

/** The one that starts in that year, as a query's `from` and `to`. `start` is an employee's `leaveYearStart`. */
export function leaveYear(year: number, start: string | null) {
  const { startDate, endDate } = leaveYearStarting(year, start);
  return { from: startDate, to: endDate };
}

/** The year in which the leave year of that date starts. */
export const leaveYearOf = (date: string, start: string | null) => yearOf(leaveYearAround(date, start).startDate);

export const DATE_LIMITS = { min: ALL_TIME.startDate, max: ALL_TIME.endDate };

/** A date field reports years such as 0020 while one is being typed. */
export const isWholeDate = (date = '') =>
  /^\d{4}-\d\d-\d\d$/.test(date) &&
  !Number.isNaN(Date.parse(date)) &&
  date >= DATE_LIMITS.min &&
  date <= DATE_LIMITS.max;

export const wholeDateIn = (typed?: string) => (isWholeDate(typed) ? typed : undefined);
