// A file takes many times its size once it is read, and a workbook's size says nothing of that. So a process holds few
// uploads, and reads one at a time.
import { Problem } from '../../base/problem.js';
import { weightedQueue } from '../../base/weighted-queue.js';
import { MAX_FILE_BYTES } from '../reading/grid.js';

const MAX_HELD_BYTES = 3 * MAX_FILE_BYTES;
const MAX_WAITING = 200;
/** Within the minute after which proxies commonly give up. */
const UPLOAD_PATIENCE_MS = 50_000;

const busy = () => new Problem('unavailable', { why: 'imports-busy' });

export function importQueue() {
  const uploads = weightedQueue({ capacity: MAX_HELD_BYTES, maxWaiting: MAX_WAITING, refusal: busy });
  const turns = weightedQueue({ capacity: 1, maxWaiting: MAX_WAITING, refusal: busy });
  return {
    /** Around reading the body, and all that follows. */
    enqueue: <T>(
      serve: () => Promise<T>,
      { bytes = MAX_FILE_BYTES, hungUp }: { bytes?: number; hungUp: AbortSignal },
    ) => {
      const late = new AbortController();
      const timer = setTimeout(() => late.abort(), UPLOAD_PATIENCE_MS);
      const weight = Math.min(bytes, MAX_FILE_BYTES);
      return uploads(weight, serve, AbortSignal.any([hungUp, late.signal])).finally(() => clearTimeout(timer));
    },
    /** Around reading the file and storing it. */
    inTurn: <T>(work: () => Promise<T>) => turns(1, work),
  };
}
