import * as almanac from '@hyunbinseo/holidays-kr/all';
import { koreanHolidaysByRule } from '../../src/calendar/korea.rules.js';
import { publicHolidays } from '../../src/calendar/regions.js';

test('the rules give the almanac of 2018 to 2027, but for the days that were specially declared', () => {
  const declared = [];
  for (let year = 2018; year <= 2027; year++) {
    const published = Object.keys(almanac[`y${year}`]);
    const byRule = [...koreanHolidaysByRule(year).keys()];
    expect(byRule.filter((date) => !published.includes(date))).toEqual([]);
    declared.push(...published.filter((date) => !byRule.includes(date)));
  }
  expect(declared).toEqual(['2020-08-17', '2023-10-02', '2024-10-01', '2025-01-27', '2025-06-03']);
});

test.each([
  [2028, '01-26 01-27 01-28', '05-02', '10-02 10-03 10-04', '10-05', '04-12', 18],
  [2029, '02-12 02-13 02-14', '05-20', '09-21 09-22 09-23', '05-07 05-21 09-24', '', 20],
  [2030, '02-02 02-03 02-04', '05-09', '09-11 09-12 09-13', '02-05 05-06', '03-27 06-12', 21],
])('%d is past the almanac', (year, ...expected) => {
  const holidays = [...publicHolidays('KR', year)].sort();
  const named = (pattern) => holidays.flatMap(([date, name]) => (pattern.test(name) ? date.slice(5) : [])).join(' ');
  const patterns = [/(?<!\()설날/, /(?<!\()부처님/, /(?<!\()추석/, /대체/, /선거/];
  expect([...patterns.map(named), holidays.length]).toEqual(expected);
});

test('every year to 2050 is covered, and a leap month moves no festival', () => {
  for (let year = 2028; year <= 2050; year++) expect(publicHolidays('KR', year).size).toBeGreaterThanOrEqual(16);
  expect(publicHolidays('KR', 2051)).toBeUndefined();
  expect(publicHolidays('KR', 2033).get('2033-09-08')).toBe('추석');
  expect(publicHolidays('KR', 2034).get('2034-02-19')).toBe('설날');
});

test('1 May is free before 2026 too, without a substitute', () => {
  expect(publicHolidays('KR', 2025).get('2025-05-01')).toBe('근로자의 날');
  expect(publicHolidays('KR', 2026).get('2026-05-01')).toBe('노동절');
  expect(publicHolidays('KR', 2022).has('2022-05-02')).toBe(false);
});
