// Korea's public holidays by rule: the Public Holidays Act, and article 34 of the Public Official Election Act.
import { addDays, datesIn, weekdayOf, type IsoDate } from '../base/dates.js';
import { addTo } from '../base/lists.js';

/** Lunar dates are published no further. */
export const LAST_YEAR_BY_RULE = 2050;

const WEDNESDAY = 2;
const SATURDAY = 5;
const SUNDAY = 6;

interface Holiday {
  date: IsoDate;
  name: string;
  /** It earns a substitute on this weekday or a later one, and on a weekday that has another holiday. */
  lostFrom?: number;
}

/** `since` is the first year that it was a holiday, and `substituted` the first that it had a substitute. */
const FIXED_DAYS = [
  { day: '01-01', name: '1월 1일' },
  { day: '03-01', name: '3ㆍ1절', substituted: 2022 },
  { day: '05-01', name: '노동절', substituted: 2026, since: 2026 },
  { day: '05-05', name: '어린이날', substituted: 2014 },
  { day: '06-06', name: '현충일' },
  { day: '07-17', name: '제헌절', substituted: 2026, since: 2026 },
  { day: '08-15', name: '광복절', substituted: 2021 },
  { day: '10-03', name: '개천절', substituted: 2021 },
  { day: '10-09', name: '한글날', substituted: 2021 },
  { day: '12-25', name: '기독탄신일', substituted: 2023 },
];
const BUDDHAS_BIRTHDAY_SUBSTITUTED = 2023;

/** The terms that end on `day`, in the year `end` and then every so many years. */
const TERMS = [
  { name: '대통령선거', day: '05-09', end: 2022, years: Infinity, daysBefore: 70 },
  { name: '대통령선거', day: '06-03', end: 2030, years: 5, daysBefore: 70 },
  { name: '국회의원선거', day: '05-29', end: 2020, years: 4, daysBefore: 50 },
  { name: '전국동시지방선거', day: '06-30', end: 2018, years: 4, daysBefore: 30 },
];

/** Korea's own lunar calendar. The Chinese one is a day off in some years. */
const lunar = new Intl.DateTimeFormat('en-u-ca-dangi', { timeZone: 'UTC', month: 'numeric', day: 'numeric' });

/** A leap month is spelt "4bis", so it never matches. */
function solarDateOf(year: number, month: number, day: number): IsoDate {
  const found = datesIn({ startDate: `${year}-01-15`, endDate: `${year}-10-15` }).find((date) => {
    const parts = new Map(lunar.formatToParts(new Date(date)).map(({ type, value }) => [type, value]));
    return parts.get('month') === String(month) && parts.get('day') === String(day);
  });
  if (!found) throw new Error(`This build of Node.js lacks the Korean lunar calendar for ${year}`);
  return found;
}

const festival = (date: IsoDate, name: string): Holiday[] =>
  [`${name} 전날`, name, `${name} 다음 날`].map((name, index) => ({
    date: addDays(date, index - 1),
    name,
    lostFrom: SUNDAY,
  }));

function regularHolidays(year: number): Holiday[] {
  const lostFrom = (substituted = Infinity) => (year >= substituted ? SATURDAY : undefined);
  return [
    ...festival(solarDateOf(year, 1, 1), '설날'),
    ...festival(solarDateOf(year, 8, 15), '추석'),
    { date: solarDateOf(year, 4, 8), name: '부처님 오신 날', lostFrom: lostFrom(BUDDHAS_BIRTHDAY_SUBSTITUTED) },
    ...FIXED_DAYS.filter(({ since = 0 }) => year >= since).map(({ day, name, substituted }) => ({
      date: `${year}-${day}`,
      name,
      lostFrom: lostFrom(substituted),
    })),
  ].sort((a, b) => Date.parse(a.date) - Date.parse(b.date));
}

/** Of two holidays on one weekday, only one is lost. */
function lostHolidays(holidays: Holiday[]): Holiday[] {
  return holidays.filter(({ date, lostFrom }, index) => {
    if (lostFrom === undefined) return false;
    if (weekdayOf(date) >= SATURDAY) return weekdayOf(date) >= lostFrom;
    return holidays.some((other, place) => other.date === date && (place < index || other.lostFrom === undefined));
  });
}

/** The names of each date. */
export function koreanHolidaysByRule(year: number): Map<IsoDate, string[]> {
  const holidays = regularHolidays(year);
  const names = new Map<IsoDate, string[]>();
  for (const { date, name } of holidays) addTo(names, date, name);

  for (const lost of lostHolidays(holidays)) {
    let { date } = lost;
    while (names.has(date) || weekdayOf(date) >= SATURDAY) date = addDays(date, 1);
    addTo(names, date, `대체공휴일(${lost.name.replace(/ (전날|다음 날)$/, '')})`);
  }
  for (const { name, day, daysBefore } of TERMS.filter(({ end, years }) => year >= end && (year - end) % years === 0)) {
    const earliest = addDays(`${year}-${day}`, -daysBefore);
    const date = addDays(earliest, (WEDNESDAY - weekdayOf(earliest) + 7) % 7);
    addTo(names, [-1, 0, 1].some((days) => names.has(addDays(date, days))) ? addDays(date, 7) : date, name);
  }
  return names;
}
