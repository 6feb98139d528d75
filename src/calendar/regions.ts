// The public holidays that come with the service.
import { createRequire } from 'node:module';
import * as korean from '@hyunbinseo/holidays-kr/all';
import type { default as WorldCalendar, HolidaysTypes } from 'date-holidays';
import { z } from 'zod';
import { dateOfDay, MS_A_DAY, yearOf, type IsoDate } from '../base/dates.js';
import { fault } from '../base/fields.js';
import { addTo } from '../base/lists.js';
import { koreanHolidaysByRule, LAST_YEAR_BY_RULE } from './korea.rules.js';

type HolidayNames = ReadonlyMap<IsoDate, string>;

// date-holidays works by rule and answers for any year, but its lunar tables end.
const RULE_YEARS = { first: 1970, last: 2075 };
/**
 * A day is off if a holiday covers these hours of it. Islamic and Jewish holidays run from 18:00 to 18:00 in that data,
 * and others start an hour late where the process's own time zone skips midnight.
 */
const DAYTIME_MS = { from: 6 * 3_600_000, to: 17 * 3_600_000 };

/**
 * Loaded on first use, as it takes 30 MB that a Korean installation never needs. Its ES module is named by path,
 * because the CommonJS build that `require` would choose throws on the lunar calendars.
 */
function loadWorldCalendar(): typeof WorldCalendar {
  const require = createRequire(import.meta.url);
  const file = require.resolve('date-holidays/package.json').replace(/package\.json$/, 'src/index.js');
  return (require(file) as { default: typeof WorldCalendar }).default;
}

let worldRegions: Map<string, string[]> | undefined;

function listWorldRegions() {
  const index = new (loadWorldCalendar())();
  const codesIn = (places: Record<string, string> | undefined) => Object.keys(places ?? {});
  const places = codesIn(index.getCountries()).flatMap((country) => [
    [country],
    ...codesIn(index.getStates(country)).flatMap((state) => [
      [country, state],
      ...codesIn(index.getRegions(country, state)).map((district) => [country, state, district]),
    ]),
  ]);
  return new Map(places.map((place) => [place.join('-').toUpperCase(), place]));
}

/** The proper spelling of a region given in any case, if there is such a calendar. */
export function regionNamed(name: string): string | undefined {
  const code = name.trim().toUpperCase();
  if (code === 'NONE') return 'none';
  return code === 'KR' || (worldRegions ??= listWorldRegions()).has(code) ? code : undefined;
}

export const regionField = z
  .string()
  .refine((name) => regionNamed(name), fault({ code: 'malformed', why: 'region' }))
  .overwrite((name) => regionNamed(name) ?? name);

const ALMANAC = korean as Record<string, Record<IsoDate, readonly string[]> | undefined>;

/** The published almanac, and the rules from where it ends. */
function koreanHolidays(year: number): HolidayNames | undefined {
  const published = ALMANAC[`y${year}`];
  if (!published && (year > LAST_YEAR_BY_RULE || Object.keys(ALMANAC).some((key) => key > `y${year}`)))
    return undefined;
  const dates = published ? Object.entries(published) : [...koreanHolidaysByRule(year)];
  // Until it became a public holiday, 1 May was a paid day off for private employers by an act of its own.
  return new Map([
    [`${year}-05-01`, '근로자의 날'],
    ...dates.map(([date, names]) => [date, names.join(', ')] as const),
  ]);
}

/** Whether the year lacks a holiday that has no rule, and whose dates were listed year after year until they ended. */
function hasRunOut(calendar: WorldCalendar, year: number): boolean {
  const listed = new Map<string, number[]>();
  const rules = calendar.getRules() as unknown as HolidaysTypes.HolidayRule[];
  for (const { rule, name, type } of rules)
    if (type === 'public' && /^\d{4}-\d\d-\d\d/.test(rule)) addTo(listed, JSON.stringify(name), yearOf(rule));
  const present = calendar
    .getHolidays(year)
    .map(({ rule }) => JSON.stringify(rules.find((each) => each.rule === rule)?.name));
  return [...listed].some(([name, years]) => {
    // Elections in three years running are chance.
    if (/election/i.test(name)) return false;
    const last = Math.max(...years);
    return year > last && years.includes(last - 1) && years.includes(last - 2) && !present.includes(name);
  });
}

function worldHolidays(region: string, year: number): HolidayNames | undefined {
  if (year < RULE_YEARS.first || year > RULE_YEARS.last) return undefined;
  const [country = '', state = '', district = ''] = (worldRegions ??= listWorldRegions()).get(region) ?? [];
  const calendar = new (loadWorldCalendar())(
    { country, state, region: district },
    { timezone: 'UTC', types: ['public'] },
  );
  if (hasRunOut(calendar, year)) return undefined;
  const names = new Map<IsoDate, string>();
  // A holiday of several days may begin in the year before.
  for (const { start, end, name } of [year - 1, year].flatMap((each) => calendar.getHolidays(each))) {
    const first = Math.ceil((start.getTime() - DAYTIME_MS.from) / MS_A_DAY);
    const last = Math.floor((end.getTime() - DAYTIME_MS.to) / MS_A_DAY);
    for (let day = first; day <= last; day++) {
      if (yearOf(dateOfDay(day)) === year) names.set(dateOfDay(day), name);
    }
  }
  return names.size > 0 ? names : undefined;
}

const NO_HOLIDAYS: HolidayNames = new Map();
const loadedYears = new Map<string, HolidayNames | undefined>();

/** Full-day public holidays, or nothing if the data does not cover that year. */
export function publicHolidays(region: string, year: number): HolidayNames | undefined {
  if (region === 'none') return NO_HOLIDAYS;
  const key = `${region} ${year}`;
  if (!loadedYears.has(key)) loadedYears.set(key, region === 'KR' ? koreanHolidays(year) : worldHolidays(region, year));
  return loadedYears.get(key);
}
