// How fast the relay sends. An event that one full queue refuses must go to every queue again, so after a refusal the
// relay tries one event at a time, and speeds up only as they are taken.

export const EVENTS_A_RUN = 2000;
const SHORTEST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 5000;

export interface Pace {
  /** The number of events in the next run. */
  window: number;
  /** The pause after the last refusal. */
  pauseMs: number;
  /** Some event has been taken since that refusal. */
  hasMoved: boolean;
}

export const FULL_PACE: Pace = { window: EVENTS_A_RUN, pauseMs: SHORTEST_PAUSE_MS, hasMoved: true };

/** A run that sent less than its window proves nothing about a larger one. */
export function afterSuccess({ window, pauseMs }: Pace, sent: number): Pace {
  const next = Math.min(EVENTS_A_RUN, Math.max(window, Math.ceil(sent * 1.25)));
  return { window: next, pauseMs, hasMoved: true };
}

/** The pause settles at about the time in which the slow subscriber makes room. */
export function afterRefusal({ pauseMs, hasMoved }: Pace, taken: number): Pace {
  const next = hasMoved || taken > 0 ? pauseMs / 2 : pauseMs * 2;
  return { window: 1, pauseMs: Math.min(LONGEST_PAUSE_MS, Math.max(SHORTEST_PAUSE_MS, next)), hasMoved: false };
}
