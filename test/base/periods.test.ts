import { datesIn } from '../../src/base/dates.js';
import { periodText } from '../../src/base/sentences/periods.js';

const SPRING = { startDate: '2027-03-08', endDate: '2027-06-10' };
const TAKEN = ['2027-03-08', '2027-04-15', '2027-04-16', '2027-06-10'];
const SCATTERED = {
  ...SPRING,
  days: TAKEN.map((date) => ({ date })),
  skipDates: datesIn(SPRING).filter((date) => !TAKEN.includes(date)),
};

test('dates that are spread over months are named, and those between them are not', () => {
  expect(periodText(SCATTERED, 'en')).toBe('Mar 8, 2027 · Apr 15 – Apr 16, 2027 · Jun 10, 2027');
  expect(periodText(SCATTERED, 'ko', 1)).toBe('2027년 3월 8일 등 2027년 6월 10일까지의 일정');
});

test('a time stands beside its own date', () => {
  const times = { startTime: '14:00', endTime: '16:00' };
  expect(periodText({ ...SPRING, ...times }, 'ko')).toBe('2027년 3월 8일 14:00 ~ 2027년 6월 10일 16:00');
  expect(periodText({ ...SPRING, ...times, endDate: SPRING.startDate }, 'en')).toBe('Mar 8, 2027 14:00–16:00');
  expect(periodText({ ...SCATTERED, ...times }, 'en')).toBe(
    'Mar 8, 2027 from 14:00 · Apr 15 – Apr 16, 2027 · Jun 10, 2027 until 16:00',
  );
});
