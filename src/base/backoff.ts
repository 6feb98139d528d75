/**
 * The milliseconds to wait after so many failures in a row: `firstMs`, and twice as long after each further one. Up to a
 * quarter is taken off by `chance`, which spreads those that failed together.
 */
export function backoff(failures: number, firstMs: number, longestMs: number, chance = Math.random()): number {
  const wait = Math.min(firstMs * 2 ** (failures - 1), longestMs);
  return Math.round(wait * (1 - chance / 4));
}
