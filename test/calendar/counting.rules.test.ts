import fc from 'fast-check';
import { addDays, datesIn, timeOf } from '../../src/base/dates.js';
import { COUNTING_METHODS, countDays, timesOfPart, totalOf } from '../../src/calendar/counting.rules.js';
import { WEEKDAYS, workWeekField } from '../../src/calendar/work-week.rules.js';

const SETTINGS = { seed: 480, numRuns: 200 };
const upTo = (max, min = 0) => fc.integer({ min, max });
// Over a leap day, and the spring clock changes.
const dates = upTo(45).map((offset) => addDays('2028-02-20', offset));

const shifts = fc.uniqueArray(upTo(1440), { minLength: 2, maxLength: 6 }).map((minutes) => {
  const times = minutes.sort((a, b) => a - b).map(timeOf);
  return times.flatMap((time, index) => (index % 2 ? `${times[index - 1]}-${time}` : []));
});
const weeks = fc
  .dictionary(fc.constantFrom(...WEEKDAYS), shifts, { minKeys: 3 })
  .map((week) => workWeekField.parse(week));
const countings = fc
  .tuple(fc.constantFrom(...COUNTING_METHODS), weeks, fc.array(dates))
  .map(([method, week, holidays]) => ({ method, week, isHoliday: (date) => holidays.includes(date) }));
const times = fc.option(upTo(1440).map(timeOf));

const count = (counting, startDate, endDate, more = {}) =>
  countDays({ startDate, endDate, startTime: null, endTime: null, skipDates: [], ...more }, counting);

test("a range's days are those of its two parts", () => {
  fc.assert(
    fc.property(
      countings,
      dates,
      upTo(15),
      upTo(15, 1),
      times,
      times,
      fc.array(dates),
      (counting, first, before, after, startTime, endTime, skipDates) => {
        const [cut, last] = [addDays(first, before), addDays(first, before + after)];
        expect(count(counting, first, last, { startTime, endTime, skipDates })).toEqual([
          ...count(counting, first, cut, { startTime, skipDates }),
          ...count(counting, addDays(cut, 1), last, { endTime, skipDates }),
        ]);
      },
    ),
    SETTINGS,
  );
});

test('whole working days are the dates with a shift that are neither holidays nor skipped', () => {
  const weekday = new Intl.DateTimeFormat('en-US', { weekday: 'short', timeZone: 'UTC' });
  fc.assert(
    fc.property(countings, dates, fc.array(dates), (counting, startDate, skipDates) => {
      const endDate = addDays(startDate, 20);
      const expected = datesIn({ startDate, endDate })
        .filter((date) => counting.week[weekday.format(new Date(date)).toLowerCase()])
        .filter((date) => !counting.isHoliday(date) && !skipDates.includes(date));
      expect(count({ ...counting, method: 'working-days' }, startDate, endDate, { skipDates })).toEqual(
        expected.map((date) => ({ date, units: 10_000 })),
      );
    }),
    SETTINGS,
  );
});

test('a day cut at any minute costs no more than the whole, and at most 0.0001 less', () => {
  fc.assert(
    fc.property(countings, dates, upTo(1440).map(timeOf), (counting, date, cut) => {
      const cost = (more = {}) => totalOf(count(counting, date, date, more));
      expect([0, 1]).toContain(cost() - cost({ endTime: cut }) - cost({ startTime: cut }));
    }),
    SETTINGS,
  );
});

test.each([
  [['09:00-12:00', '13:00-18:00'], '09:00-14:00', '14:00-18:00'],
  [['08:00-12:00', '16:00-20:00'], '08:00-12:00', '16:00-20:00'],
  [['09:00-13:01'], '09:00-11:01', '11:01-13:01'],
  [['00:00-06:00', '22:00-24:00'], '00:00-04:00', '04:00-24:00'],
])('the halves of %j are %s and %s, and each counts 0.5', (mon, am, pm) => {
  const [date, counting] = ['2027-03-08', { method: 'working-days', week: { mon }, isHoliday: () => false }];
  for (const [part, expected] of Object.entries({ am, pm })) {
    const { startTime, endTime } = timesOfPart({ mon }, date, part);
    expect(`${startTime}-${endTime}`).toBe(expected);
    expect(totalOf(count(counting, date, date, { part, startTime, endTime }))).toBe(5000);
  }
});

test.each([
  [{ mon: ['22:00-06:00'] }, /split a night shift/],
  [{ mon: ['09:00-13:00', '12:00-18:00'] }, /must not overlap/],
  [{ mon: ['9-18'] }, /such as 09:00-12:00/],
  [{ mon: ['09:00-12:00'], Mon: ['13:00-18:00'] }, /names a weekday twice/],
  [{ monday: ['09:00-18:00'] }, /monday/],
])('the week %j is refused', (week, message) => {
  expect(workWeekField.safeParse(week).error.message).toMatch(message);
});
