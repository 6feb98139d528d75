// Works through the due jobs of some kinds, a bounded number at a time.
import { setTimeout as sleep } from 'node:timers/promises';
import { v7 as newId } from 'uuid';
import type { Clock } from '../base/clock.js';
import type { Database } from '../base/database/database.js';
import { describeFailure } from '../base/database/failures.js';
import type { Logger } from '../base/log.js';
import type { Loop } from '../base/loop.js';
import { indexBy } from '../base/lists.js';
import { backoff } from './backoff.rules.js';
import type { Failure, Job } from './jobs.js';
import { claimJobs, LEASE_MS, postponeJob, renewLeases, type Holder } from './leases.js';

const POLL_MS = 500;
/** How long a stop waits for the jobs in hand. What is abandoned is run again by the next process. */
const STOP_GRACE_MS = 5000;
const LONGEST_WAIT_MS = 25_000;

export interface JobKind<Payload = unknown> {
  name: string;
  /** One attempt. It finishes or postpones the job, or throws. It can be cut off anywhere and repeated. */
  run(job: Job<Payload>, abandon: AbortSignal): Promise<void>;
  /** What a thrown error means, and when to try again. By default it is a fault of Leavebook's own. */
  failed?(job: Job<Payload>, error: unknown): { failure: Failure; waitMs: number };
}

export interface Worker {
  name: string;
  kinds: JobKind[];
  slots: number;
  /** While this is true, no job starts. */
  isPaused?(): boolean;
}

const ownFault = (job: Job, error: unknown) => ({
  failure: { code: 'internal', detail: describeFailure(error) },
  waitMs: backoff(job.attempts + 1, LONGEST_WAIT_MS, Math.random()),
});

/** A run ends when nothing is due and nothing is in hand. A slow job holds up only its own slot. */
export function workerLoop(database: Database, clock: Clock, log: Logger, worker: Worker): Loop {
  const kinds = indexBy(worker.kinds, ({ name }) => name);
  let wake: (() => void) | undefined;
  database.on('jobs', () => wake?.());

  async function attempt(job: Job, abandon: AbortSignal): Promise<void> {
    const kind = kinds.get(job.kind) as JobKind;
    try {
      await kind.run(job, abandon);
    } catch (error) {
      const { failure, waitMs } = kind.failed?.(job, error) ?? ownFault(job, error);
      const attempts = job.attempts + 1;
      const about = { job: job.kind, planId: job.planId };
      log.warn({ ...about, attempts, failure }, 'a job failed, and will run again');
      await database
        .transaction((tx) => postponeJob(tx, job, clock.now().getTime() + waitMs, { attempts, failure }))
        .catch((err: unknown) => log.warn({ ...about, err }, 'that failure could not be recorded'));
    }
  }

  async function runOnce(stopping?: AbortSignal): Promise<undefined> {
    const id = newId();
    const inHand = new Map<string, { done: Promise<void>; abandon: AbortController }>();
    const holder = (): Holder => ({ id, kinds: [...kinds.keys()], inHand: [...inHand.keys()] });
    // A renewal that fails costs at most the lease, and every write checks that.
    const renewal = setInterval(() => void renewLeases(database.sql, holder()).catch(() => undefined), LEASE_MS / 4);

    function start(job: Job) {
      const abandon = new AbortController();
      const done = attempt(job, abandon.signal).finally(() => {
        inHand.delete(job.id);
        wake?.();
      });
      inHand.set(job.id, { done, abandon });
    }

    try {
      while (!stopping?.aborted) {
        const woken = new Promise<void>((resolve) => (wake = resolve));
        const wasIdle = inHand.size === 0;
        const free = worker.isPaused?.() ? 0 : worker.slots - inHand.size;
        const claimed = free > 0 ? await claimJobs(database.sql, holder(), free, clock.now()) : [];
        if (wasIdle && claimed.length === 0) break;
        claimed.forEach(start);
        await Promise.race([woken, sleep(POLL_MS, undefined, { ref: false })]);
      }
    } finally {
      const grace = setTimeout(() => inHand.forEach(({ abandon }) => abandon.abort()), STOP_GRACE_MS);
      await Promise.all(Array.from(inHand.values(), ({ done }) => done));
      clearTimeout(grace);
      clearInterval(renewal);
    }
  }
  return { name: worker.name, everyMs: POLL_MS, wakeOn: 'jobs', runOnce };
}
