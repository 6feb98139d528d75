// What holds wherever a request or a rule names no leave type, or no dates of its own.
import { addDays, addMonths, yearOf, type IsoDate, type Period } from './dates.js';

/** Every installation starts with it. */
export const DEFAULT_LEAVE_TYPE = 'Annual';

const LEAVE_YEAR_START = '01-01';

/** The one that starts in that year. */
export function leaveYear(year: number): Period {
  const startDate = `${year}-${LEAVE_YEAR_START}`;
  return { startDate, endDate: addDays(addMonths(startDate, 12), -1) };
}

export const leaveYearAround = (date: IsoDate) => leaveYear(yearOf(date) - Number(date.slice(5) < LEAVE_YEAR_START));
