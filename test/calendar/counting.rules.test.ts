import fc from 'fast-check';
import { addDays, datesIn, timeOf } from '../../src/base/dates.js';
import { countDays, COUNTING_METHODS, spanOn, timesOf, totalOf } from '../../src/calendar/counting.rules.js';
import { defaultTerms } from '../../src/calendar/schedule.rules.js';
import { workWeekField } from '../../src/calendar/shift-fields.rules.js';
import { WEEKDAYS } from '../../src/calendar/work-week.rules.js';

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
const working = (workWeek, more = {}) => ({ schedules: [{ from: null, ...defaultTerms('KR'), workWeek, ...more }] });
const countingOf = (week, { method = 'working-days', free = {}, ...terms } = {}) => ({
  method,
  worker: working(week, terms),
  holidays: { freeOn: (_, date) => free[date] },
});
const countings = fc
  .tuple(fc.constantFrom(...COUNTING_METHODS), weeks, fc.array(dates))
  .map(([method, week, holidays]) =>
    countingOf(week, { method, free: Object.fromEntries(holidays.map((date) => [date, 'day'])) }),
  );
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
        const cut = addDays(first, before);
        const last = addDays(first, before + after);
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
        .filter((date) => counting.worker.schedules[0].workWeek[weekday.format(new Date(date)).toLowerCase()])
        .filter((date) => !counting.holidays.freeOn('KR', date) && !skipDates.includes(date));
      expect(count({ ...counting, method: 'working-days' }, startDate, endDate, { skipDates })).toMatchObject(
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
  [['22:00-06:00'], '22:00-02:00', '02:00-06:00'],
  [['20:00-04:00'], '20:00-24:00', '00:00-04:00'],
  [['22:00-02:00', '03:00-07:00'], '22:00-02:00', '03:00-07:00'],
])('the halves of %j are %s and %s, and each counts 0.5', (mon, am, pm) => {
  const date = '2027-03-08';
  const counting = countingOf({ mon });
  for (const [part, expected] of Object.entries({ am, pm })) {
    const { startTime, endTime } = timesOf({ startDate: date, endDate: date, part }, counting.worker);
    expect(`${startTime}-${endTime}`).toBe(expected);
    expect(totalOf(count(counting, date, date, { part, startTime, endTime }))).toBe(5000);
  }
});

test.each([
  { given: ['22:00-24:00', '01:00-06:00'], stored: ['22:00-00:00', '01:00-06:00'] },
  { given: ['01:00-06:00', '22:00-24:00'], stored: ['01:00-06:00', '22:00-24:00'] },
  { given: ['18:00-24:00', '09:00-12:00'], stored: ['09:00-12:00', '18:00-24:00'] },
])('only the small hours after a shift to 24:00 belong to its night: $given', ({ given, stored }) => {
  expect(workWeekField.parse({ mon: given })).toEqual({ mon: stored });
});

test.each([
  [{ mon: ['09:00-09:00'] }, /must not be empty/],
  [{ mon: ['22:00-06:00', '05:00-07:00'] }, /must not overlap/],
  [{ mon: ['00:00-24:00', '01:00-02:00'] }, /must not overlap/],
  [{ mon: ['05:00-09:00', '22:00-06:00'] }, /within 24 hours/],
  [{ sun: ['22:00-06:00'], mon: ['05:00-09:00'] }, /before the next day/],
  [{ mon: ['09:00-13:00', '12:00-18:00'] }, /must not overlap/],
  [{ mon: ['9-18'] }, /such as 09:00-12:00/],
  [{ mon: ['09:00-12:00'], Mon: ['13:00-18:00'] }, /names a weekday twice/],
  [{ monday: ['09:00-18:00'] }, /monday/],
])('the week %j is refused', (week, message) => {
  expect(workWeekField.safeParse(week).error.message).toMatch(message);
});

const NIGHT = ['22:00-02:00', '03:00-07:00'];
const NIGHTS = { mon: NIGHT, tue: NIGHT, wed: NIGHT };

test.each([
  ['03-08', '03-08', { startTime: '22:00', endTime: '02:00' }, [5000]],
  ['03-08', '03-08', { startTime: '00:00', endTime: '24:00' }, [10_000]],
  ['03-08', '03-10', { startTime: '00:00', endTime: '24:00' }, [10_000, 10_000, 10_000]],
  ['03-08', '03-08', { startTime: '05:00' }, [2500]],
  ['03-08', '03-08', { endTime: '24:00' }, [2500]],
  ['03-08', '03-08', { startTime: '03:00', endTime: '08:00' }, [5000]],
  ['03-08', '03-09', { startTime: '22:00', endTime: '07:00' }, [10_000]],
  ['03-08', '03-09', { endTime: '02:00' }, [5000]],
  ['03-08', '03-10', { startPart: 'pm', endPart: 'am', startTime: '03:00', endTime: '02:00' }, [5000, 10_000, 5000]],
])('nights from %s to %s with %j count %j', (first, last, more, expected) => {
  expect(count(countingOf(NIGHTS), `2027-${first}`, `2027-${last}`, more).map(({ units }) => units)).toEqual(expected);
});

test('whatever the schedules, no two dates take the same time', () => {
  const anyWeek = fc.oneof(weeks, fc.constant(NIGHTS), fc.constant({ thu: ['18:00-09:00'], sun: NIGHT }));
  fc.assert(
    fc.property(countings, anyWeek, anyWeek, dates, (counting, before, after, from) => {
      const schedules = [...working(before).schedules, ...working(after, { from }).schedules];
      const absence = { startDate: addDays(from, -7), endDate: addDays(from, 7) };
      const minutes = count({ ...counting, worker: { schedules } }, absence.startDate, absence.endDate).flatMap(
        ({ date, span }) => (span ?? spanOn(absence, date)).map((minute) => Date.parse(date) / 60_000 + minute),
      );
      expect(minutes).toEqual(minutes.toSorted((a, b) => a - b));
    }),
    SETTINGS,
  );
});

test.each([
  ['pm', {}, 5000],
  ['pm', { part: 'am' }, 5000],
  ['pm', { part: 'pm' }, 0],
  ['am', { part: 'pm' }, 5000],
  ['pm', { startTime: '11:00' }, 2500],
  ['am', { endTime: '14:00' }, 0],
])('with the %s free, %j counts %d', (part, more, units) => {
  const counting = countingOf(null, { free: { '2027-04-07': part } });
  expect(totalOf(count(counting, '2027-04-07', '2027-04-07', more))).toBe(units);
});

test('a rota of a week, from any day and of any number of weeks, counts as that week does', () => {
  const weekdayOn = (date) => WEEKDAYS[(new Date(date).getUTCDay() + 6) % 7];
  fc.assert(
    fc.property(
      countings,
      dates,
      upTo(8, 1),
      dates,
      upTo(15),
      times,
      (counting, start, weeks, first, more, endTime) => {
        const [schedule] = counting.worker.schedules;
        const cycle = datesIn({ startDate: start, endDate: addDays(start, 7 * weeks - 1) });
        const rota = { start, days: cycle.map((date) => schedule.workWeek[weekdayOn(date)] ?? []) };
        const byRota = { ...counting, worker: working(null, { rota }) };
        const last = addDays(first, more);
        expect(count(byRota, first, last, { endTime })).toEqual(count(counting, first, last, { endTime }));
      },
    ),
    SETTINGS,
  );
});
