import type { Loop } from '../base/loop.js';
import type { JobKind, Worker } from './worker.js';

/** What one part of the service does unasked. */
export interface Background {
  loops?: Loop[];
  /** The kinds of its jobs that need only the database. One worker runs those of all parts. */
  jobs?: JobKind[];
  /** For jobs that need slots of their own. */
  workers?: Worker[];
}
