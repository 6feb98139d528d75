// What holds wherever a request or a rule names no leave type, or no dates of its own.
import { addDays, addMonths, yearOf, type IsoDate, type Period } from './dates.js';

/** Every installation starts with it. */
export const DEFAULT_LEAVE_TYPE = 'Annual';

/** What overtime that is paid in leave gives. Every installation starts with it too. */
export const COMPENSATORY = 'Compensatory';

/** The first of a month, such as `03-01`. Without one, the leave year is the calendar year. */
export type LeaveYearStart = string | null | undefined;

export const leaveYearStartOf = (start: LeaveYearStart) => start ?? '01-01';

/** The one that starts in that year. */
export function leaveYear(year: number, start: LeaveYearStart): Period {
  const startDate = `${year}-${leaveYearStartOf(start)}`;
  return { startDate, endDate: addDays(addMonths(startDate, 12), -1) };
}

export const leaveYearAround = (date: IsoDate, start: LeaveYearStart) =>
  leaveYear(yearOf(date) - Number(date.slice(5) < leaveYearStartOf(start)), start);
