import { FORMATS, readerIn } from '../../src/base/sentences/formats.js';

test.each([
  [15, 120, '15 days', '15일'],
  [7.5, 60, '7.5 days', '7.5일'],
  [7.56, 60.48, '7 days 4 hours 29 min', '7일 4시간 29분'],
  [-1.25, -7.5, '-1 day 1 hour 30 min', '-1일 1시간 30분'],
  [0.6666, 4, '4 hours', '4시간'],
  [0.9999, 6, '1 day', '1일'],
  [7.0001, 56, '7 days', '7일'],
  [2.4999, 20, '2.5 days', '2.5일'],
  [1.25, null, '1.25 days', '1.25일'],
  [0.125, null, '0.125 days', '0.125일'],
  [0.6666, null, 'about 0.67 days', '약 0.67일'],
  [12.0833, null, 'about 12.08 days', '약 12.08일'],
  [0.0021, null, 'about 0.0021 days', '약 0.0021일'],
])('%d days with %s hours reads as “%s”', (days, hours, english, korean) => {
  expect([FORMATS.en.leave(days, hours), FORMATS.ko.leave(days, hours)]).toEqual([english, korean]);
});

test('a number that the reader must type is not rounded', () => {
  expect(readerIn('en').say(['Give {days:exactDays}', ''], { days: 0.6666 })).toBe('Give 0.6666 days');
});
