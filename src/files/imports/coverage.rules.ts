// Whether some dates are a year's list of public holidays, or only a few days that the company adds.
import type { IsoDate } from '../../base/dates.js';
import { distinct } from '../../base/lists.js';
import { publicHolidays } from '../../calendar/regions.js';

/** Years that every region's data has. */
const SAMPLE_YEARS = [2025, 2026, 2027];
/** One year's list often runs into the first days of the next. */
const NEW_YEAR_WEEK_END = '01-07';
const MONTHS_OF_A_FULL_LIST = 6;

const monthDay = (date: IsoDate) => date.slice(5);

/** As MM-DD. */
function fixedHolidaysOf(region: string): string[] {
  const [first = [], ...later] = SAMPLE_YEARS.map((year) =>
    Array.from(publicHolidays(region, year)?.keys() ?? [], monthDay),
  );
  return first.filter((day) => later.every((days) => days.includes(day)));
}

/** `dates` are in one year. `lacks` are the region's fixed-date holidays that they leave out. */
export function judgeList(region: string, dates: IsoDate[]): { isYearList: boolean; lacks: string[] } {
  const [days, fixed] = [dates.map(monthDay), fixedHolidaysOf(region)];
  const lacks = fixed.filter((day) => !days.includes(day));
  const hasPublicDay = lacks.length < fixed.length;
  const isList = days.length > 1 && days.some((day) => day > NEW_YEAR_WEEK_END);
  const spansYear = distinct(days.map((day) => day.slice(0, 2))).length >= MONTHS_OF_A_FULL_LIST;
  return { isYearList: (hasPublicDay && isList) || spansYear, lacks };
}
