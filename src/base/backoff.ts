// How long to wait before another try.
import { MS_A_DAY } from './dates.js';

/**
 * The milliseconds to wait after so many failures in a row: `firstMs`, and twice as long after each further one. Up to a
 * quarter is taken off by `chance`, which spreads those that failed together.
 */
export function backoff(failures: number, firstMs: number, longestMs: number, chance = Math.random()): number {
  const wait = Math.min(firstMs * 2 ** (failures - 1), longestMs);
  return Math.round(wait * (1 - chance / 4));
}

/** A Retry-After header, which has seconds or an HTTP date. A day is the most, so that a wrong one stops nothing for good. */
export function retryAfterWait(header: string | undefined, now: number): number {
  const wait = /^\d+(\.\d+)?$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - now;
  return wait > 0 ? Math.min(Math.ceil(wait), MS_A_DAY) : 0;
}
