// What holds wherever a request or a rule names no leave type, no permit, or no dates of its own.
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

/** What a permit is called whose row in a file gives no name: `Annual-2027`, or `Annual-2027-03-02-2028-03-01`. */
export function defaultPermitName(leaveType: string, validFrom: IsoDate, validTo: IsoDate): string {
  const year = leaveYearAround(validFrom, null);
  const isWholeYear = validFrom === year.startDate && validTo === year.endDate;
  return `${leaveType}-${isWholeYear ? yearOf(validFrom) : `${validFrom}-${validTo}`}`;
}

/** Undefined for a name of any other form. */
export function partsOfDefaultName(name: string) {
  const [, leaveType, year = '', period] = /^(.+?)-(\d{4})(-\d\d-\d\d-\d{4}-\d\d-\d\d)?$/.exec(name) ?? [];
  return leaveType ? { leaveType, year, isWholeYear: !period } : undefined;
}
