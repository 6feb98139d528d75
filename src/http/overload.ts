import { unavailable } from '../base/database/failures.js';

export const MAX_IN_FLIGHT = 1000;

export type Shedder = <T>(work: () => Promise<T> | T) => Promise<T>;

/**
 * Refuses work past a limit rather than queueing it without bound. It counts work and not connections: a caller who
 * hangs up leaves the work running, and one who is slow to send a body has not started any.
 */
export function loadShedder(): Shedder {
  let inFlight = 0;
  return async (work) => {
    if (inFlight >= MAX_IN_FLIGHT) throw unavailable();
    inFlight++;
    try {
      return await work();
    } finally {
      inFlight--;
    }
  };
}
