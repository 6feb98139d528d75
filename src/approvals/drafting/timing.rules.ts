// When a call is made again. All times are milliseconds, and `chance` is a random number from 0 to 1.
const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];

/** Spreads the calls that failed together. */
const jittered = (wait: number, chance: number) => Math.round(wait * (1 - chance / 4));

/** The end of an outage should be noticed soon. A call that fails for a reason of its own can wait for a person. */
export const retryWait = (attempts: number, isOutage: boolean, chance: number) =>
  jittered(Math.min(SECOND * 2 ** (attempts - 1), isOutage ? 25 * SECOND : 15 * MINUTE), chance);

/** As long again as the document has been silent, so the waits double, and news starts them over. */
export const reconcileWait = (silence: number, after: number, chance: number) =>
  Math.max(after, jittered(Math.min(silence, 16 * after), chance));

/** A request that timed out can take effect long after, so one look is not enough. */
const RECHECK_AGES = [3 * SECOND, 15 * SECOND, MINUTE, 10 * MINUTE, HOUR];

/** Nothing once the last look has been made. */
export function nextRecheckAt(since: number, lookedAt: number): number | undefined {
  return RECHECK_AGES.map((age) => since + age).find((time) => time > lookedAt);
}

/** Seconds or an HTTP date. A day is the most, lest one wrong header park a plan for good. */
export function retryAfterWait(header: string | undefined, now: number): number {
  const wait = /^\d+(\.\d+)?$/.test(header ?? '') ? Number(header) * SECOND : Date.parse(header ?? '') - now;
  return wait > 0 ? Math.min(Math.ceil(wait), 24 * HOUR) : 0;
}
