import { weekdayOf } from '../../src/base/dates.js';
import { publicHolidays, regionNamed } from '../../src/calendar/regions.js';

const datesOf = (region, year) => [...publicHolidays(region, year).keys()].sort();

test.each([
  [2025, '01-01 01-27 01-28 01-29 01-30 03-03 05-01 05-05 05-06 06-03 06-06 08-15 10-03 10-06 10-07 10-08 10-09 12-25'],
  [2026, '01-01 02-16 02-17 02-18 03-02 05-01 05-05 05-25 06-03 07-17 08-17 09-24 09-25 10-05 10-09 12-25'],
  [2027, '01-01 02-08 02-09 03-01 05-03 05-05 05-13 07-19 08-16 09-14 09-15 09-16 10-04 10-11 12-27'],
])("Korea's weekday holidays of %d", (year, expected) => {
  const onWeekdays = datesOf('KR', year).filter((date) => weekdayOf(date) < 5);
  expect(onWeekdays.map((date) => date.slice(5)).join(' ')).toBe(expected);
});

test.each([
  ['a state has holidays of its own', 'DE-BY', '01-06 05-27', '10-31'],
  ['a country lacks those of its states', 'DE', '10-03', '01-06'],
  ['a district has its own too', 'DE-BY-A', '08-08 01-06', '08-09'],
  ['substitute days count, also one for next New Year', 'US', '07-05 12-24 12-31', '07-06'],
  ['an observance does not count', 'US', '11-25', '02-14 10-31'],
  ['a half day does not count', 'IS', '12-25', '12-24 12-31'],
  ['an evening does not count', 'AU-QLD', '12-27', '12-24'],
  ['a holiday of several days counts each', 'RU', '01-02 01-04 01-06', '01-11'],
  ['one that began last year counts', 'SZ', '01-02', '01-03'],
  ['one that starts at sunset counts from the morning', 'IL', '10-11', '10-10 10-12'],
  ['one that ends at noon lacks its last day', 'TR', '03-09 03-10 03-11', '03-08 03-12'],
  ['the lunar calendar works', 'CN', '02-06 09-15', '03-08'],
  ['so does the equinox', 'JP', '03-21 03-22 09-23', '03-20'],
])('%s: %s in 2027', (_, region, holidays, workdays) => {
  const days = datesOf(region, 2027).map((date) => date.slice(5));
  expect(`${holidays} ${workdays}`.split(' ').filter((day) => days.includes(day))).toEqual(holidays.split(' '));
});

test.each([
  ['KR', 2017],
  ['KR', 2090],
  ['US', 1969],
  ['SA', 2076],
  ['TH', 2027],
  ['SG', 2027],
])('%s has no data for %d', (region, year) => {
  expect(publicHolidays(region, year)).toBeUndefined();
});

test.each([
  ['TH', 2026],
  ['NZ', 2052],
  ['IL', 2030],
  ['HK', 2030],
])('%s is covered in %d, as none of its yearly lists has run out', (region, year) => {
  expect(datesOf(region, year).length).toBeGreaterThan(5);
});

test('none has every year, without holidays', () => {
  expect(datesOf('none', 2999)).toEqual([]);
});

test('a region is found in any case, and an unknown state is not taken for its country', () => {
  expect([' de-by ', 'kr', 'NONE', 'DE-XX', 'KR-11', 'XX'].map(regionNamed)).toEqual([
    'DE-BY',
    'KR',
    'none',
    undefined,
    undefined,
    undefined,
  ]);
});
