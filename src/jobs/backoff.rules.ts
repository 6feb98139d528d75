// All times are milliseconds, and `chance` is a random number from 0 to 1.

/** Spreads the jobs that failed together. */
export const jittered = (wait: number, chance: number) => Math.round(wait * (1 - chance / 4));

/** A second after the first failure, and twice as long after each further one. */
export const backoff = (failures: number, longest: number, chance: number) =>
  jittered(Math.min(1000 * 2 ** (failures - 1), longest), chance);
