import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { measureOn } from '../../src/balances/measure.rules.js';
import { addDays } from '../../src/base/dates.js';
import { defaultTerms } from '../../src/calendar/schedule.rules.js';
import { accrualsOf } from '../../src/policies/korea/accrual.rules.js';
import { sizeOf } from '../../src/policies/korea/sizing.rules.js';

const grants = (hiredOn, basis, through) => accrualsOf({ hiredOn, lastWorkingDay: null }, basis, through);
const total = (accruals) => accruals.reduce((sum, { units }) => sum + units, 0) / 10_000;
const weekOf = (days, shift) =>
  Object.fromEntries(['mon', 'tue', 'wed', 'thu', 'fri', 'sat'].slice(0, days).map((day) => [day, [shift]]));

/** The 15 days that 2025 earns. */
function firstGrantUnder(terms) {
  const worker = { schedules: terms.map((each) => ({ from: null, ...defaultTerms('KR'), ...each })) };
  const { worth } = sizeOf(grants('2025-01-01', 'kr-hire-date', '2026-01-01').at(-1), worker, { away: [] });
  const { days, hours } = measureOn(worker, '2026-01-01');
  return { days: days(worth), hours: hours(worth) };
}

test('a hire day that a month lacks falls due on the 1st of the next', () => {
  expect(grants('2023-12-31', 'kr-hire-date', '2024-05-31').map(({ validFrom }) => validFrom)).toEqual([
    '2024-01-31',
    '2024-03-01',
    '2024-03-31',
    '2024-05-01',
    '2024-05-31',
  ]);
  expect(
    grants('2024-02-29', 'kr-hire-date', '2028-12-31')
      .slice(11)
      .map(({ validFrom, validTo }) => [validFrom, validTo]),
  ).toEqual([
    ['2025-03-01', '2026-02-28'],
    ['2026-03-01', '2027-02-28'],
    ['2027-03-01', '2028-02-28'],
    ['2028-02-29', '2029-02-28'],
  ]);
});

test.each([
  ['2017-05-29', 'kr-hire-date', '2018-05-28', 11],
  ['2017-05-29', 'kr-hire-date', '2018-05-29', 15],
  ['2017-05-29', 'kr-hire-date', '2019-05-29', 30],
  ['2017-05-30', 'kr-hire-date', '2018-05-30', 26],
  ['2016-01-01', 'kr-fiscal-year', '2017-01-01', 15],
  ['2015-07-01', 'kr-fiscal-year', '2017-01-01', 22.56],
  ['2024-01-02', 'kr-fiscal-year', '2025-01-01', 26],
  ['2025-12-31', 'kr-fiscal-year', '2026-01-01', 0.04],
])('hired %s on %s, the total on %s is %d', (hiredOn, basis, on, days) => {
  expect(total(grants(hiredOn, basis, on))).toBe(days);
});

test.each([
  [3, '09:00-17:00', 9],
  [3, '09:00-14:00', 9],
  [3, '09:00-13:59', 0],
  [5, '09:00-13:00', 15],
  [4, '08:00-18:00', 15],
  [4, '08:00-17:59', 12.02],
  [6, '09:00-15:00', 18],
  [6, '09:00-17:00', 15],
])('%d days of %s make the first 15 days %d', (days, shift, expected) => {
  expect(firstGrantUnder([{ workWeek: weekOf(days, shift) }]).days).toBe(expected);
});

test.each([
  ['2024-10-22', 120],
  ['2024-10-21', 60],
])('a reduction to 20 hours that began on %s earns %d hours', (from, hours) => {
  const reduced = { from, workWeek: weekOf(5, '09:00-13:00'), reducedHours: true };
  expect(firstGrantUnder([{}, reduced]).hours).toBe(hours);
});

test('a reduction with no schedule before it earns as full time', () => {
  expect(firstGrantUnder([{ workWeek: weekOf(3, '09:00-13:00'), reducedHours: true }]).hours).toBe(120);
});

test('for any hire date, monthly days fall due as Temporal counts months, and the years join without a gap', () => {
  const hireDates = fc.integer({ min: 0, max: 3000 }).map((days) => addDays('2018-01-01', days));
  fc.assert(
    fc.property(hireDates, fc.constantFrom('kr-hire-date', 'kr-fiscal-year'), (hiredOn, basis) => {
      const hired = Temporal.PlainDate.from(hiredOn);
      const all = grants(hiredOn, basis, '2035-01-01');
      const due = Array.from({ length: 11 }, (_, index) => hired.add({ months: index + 1 }));
      expect(all.filter(({ name }) => name.startsWith('monthly')).map(({ validFrom }) => validFrom)).toEqual(
        due.map((date) => date.add({ days: date.day === hired.day ? 0 : 1 }).toString()),
      );
      const years = all.filter(({ name }) => name.startsWith('accrued'));
      expect(years.slice(1).map(({ validFrom }) => validFrom)).toEqual(
        years.slice(0, -1).map(({ validTo }) => addDays(validTo, 1)),
      );
    }),
    { seed: 60, numRuns: 200 },
  );
});
