import type { Clock } from '../base/clock.js';

/** More than the calls that are in flight at once, so that one bad moment is no outage. */
const FAILURES_OF_AN_OUTAGE = 20;
const OUTAGE_PAUSE_MS = 1000;
/** The call that got a Retry-After waits all of it. The others wait this much, as it may not be meant for them. */
const LONGEST_PAUSE_MS = 5000;

/** Each call backs off alone, and thousands of them would still flood a service that is down. This slows them all. */
export class Pacing {
  private failuresInARow = 0;
  private pausedUntil = 0;

  constructor(private readonly clock: Clock) {}

  isPaused(): boolean {
    const left = this.pausedUntil - this.clock.now().getTime();
    // Any longer, and the clock has been set back.
    return left > 0 && left <= LONGEST_PAUSE_MS;
  }

  succeeded(): void {
    this.failuresInARow = 0;
  }

  metOutage(retryAfterMs: number): void {
    const pause = Math.max(retryAfterMs, ++this.failuresInARow >= FAILURES_OF_AN_OUTAGE ? OUTAGE_PAUSE_MS : 0);
    const until = this.clock.now().getTime() + Math.min(pause, LONGEST_PAUSE_MS);
    if (!this.isPaused() || until > this.pausedUntil) this.pausedUntil = until;
  }
}
