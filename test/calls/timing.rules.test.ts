import { retryAfterWait } from '../../src/base/backoff.js';
import { nextRecheckAt, reconcileWait, retryWait } from '../../src/calls/timing.rules.js';

test('retries begin within a second, and double up to their limit', () => {
  expect([1, 2, 3, 6, 5000].map((attempts) => retryWait(attempts, true, 0))).toEqual([
    1000, 2000, 4000, 25_000, 25_000,
  ]);
  expect(retryWait(5000, false, 0)).toBe(900_000);
  expect(retryWait(1, true, 1)).toBe(750);
});

test('a lookup waits from one to sixteen periods', () => {
  expect([0, 10, 40, Infinity].map((silence) => reconcileWait(silence, 10, 0))).toEqual([10, 10, 40, 160]);
  expect(reconcileWait(10, 10, 1)).toBe(10);
});

test('the last recheck is an hour or more after the first', () => {
  expect([0, 3000, 3_599_999, 3_600_000].map((now) => nextRecheckAt(0, now))).toEqual([
    3000,
    15_000,
    3_600_000,
    undefined,
  ]);
});

test.each([
  ['7', 7000],
  ['Fri, 01 Jan 2027 00:00:30 GMT', 30_000],
  ['Thu, 31 Dec 2026 00:00:00 GMT', 0],
  ['9'.repeat(400), 86_400_000],
  ['-5', 0],
  ['soon', 0],
  [undefined, 0],
])('Retry-After %#', (header, wait) => {
  expect(retryAfterWait(header, Date.UTC(2027, 0))).toBe(wait);
});
