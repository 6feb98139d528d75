import { unavailable } from '../base/database/failures.js';

/** For all who have shown a key. Whatever is open to anyone has a shedder of its own, so a flood there takes none of these. */
export const MAX_IN_FLIGHT = 1000;

export type Shedder = <T>(work: () => Promise<T> | T) => Promise<T>;

/**
 * Refuses work past a limit rather than queueing it without bound. It counts work and not connections: a caller who
 * hangs up leaves the work running, and one who is slow to send a body has not started any.
 */
export function loadShedder(limit = MAX_IN_FLIGHT): Shedder {
  let inFlight = 0;
  return async (work) => {
    if (inFlight >= limit) throw unavailable();
    inFlight++;
    try {
      return await work();
    } finally {
      inFlight--;
    }
  };
}
