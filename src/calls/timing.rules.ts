// When a call is made again. All times are milliseconds, and `chance` is a random number from 0 to 1.
import { backoff } from '../base/backoff.js';

const SECOND = 1000;
const MINUTE = 60_000;
const HOUR = 3_600_000;

/** The end of an outage should be noticed soon. A call that fails for a reason of its own can wait for a person. */
export const retryWait = (attempts: number, isOutage: boolean, chance: number) =>
  backoff(attempts, SECOND, isOutage ? 25 * SECOND : 15 * MINUTE, chance);

/** As long again as the document has been silent, so the waits double, and a message starts them over. */
export const reconcileWait = (silence: number, after: number, chance: number) =>
  Math.max(after, backoff(1, silence, 16 * after, chance));

/** A request that timed out can take effect long after, so one look is not enough. */
const RECHECK_AGES = [3 * SECOND, 15 * SECOND, MINUTE, 10 * MINUTE, HOUR];

/** Nothing once the last look has been made. */
export function nextRecheckAt(since: number, lookedAt: number): number | undefined {
  return RECHECK_AGES.map((age) => since + age).find((time) => time > lookedAt);
}

/** How long the employee has to submit a draft. */
export const DRAFT_LIFE_MS = 24 * HOUR;

/** A system may list a document late, or by a clock of its own, so each listing reaches back into the last. */
const LISTING_OVERLAP = 10 * MINUTE;
const LONGEST_LISTING = 6 * HOUR;

/** The period to list next. Nothing before `start` is ever listed. */
export function nextListing({ start, listedTo }: { start: number; listedTo: number }, now: number) {
  const from = Math.max(start, Math.min(listedTo, now) - LISTING_OVERLAP);
  return { from, to: Math.max(from, Math.min(now, from + LONGEST_LISTING)) };
}
