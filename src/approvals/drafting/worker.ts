// Works through the due calls of one lane, a bounded number at a time.
import { setTimeout as sleep } from 'node:timers/promises';
import { v7 as newId } from 'uuid';
import type { Clock } from '../../base/clock.js';
import type { Database } from '../../base/database/database.js';
import type { ApprovalCall } from './calls.js';
import { claimCalls, LEASE_MS, renewLeases, type Holder, type Lane } from './leases.js';

export const POLL_MS = 500;
/** How long a stop waits for answers. What is abandoned is an unknown outcome, which the next process looks up. */
const STOP_GRACE_MS = 5000;

export interface WorkerOptions {
  lane: Lane;
  slots: number;
  /** While this is true, no call starts. */
  isPaused(): boolean;
  /** It never rejects. */
  attempt(call: ApprovalCall, abandon: AbortSignal): Promise<void>;
}

/** Gives a `runOnce` that ends when nothing is due and nothing is in hand. A slow call holds up only its own slot. */
export function callWorker(database: Database, clock: Clock, options: WorkerOptions) {
  let wake: (() => void) | undefined;
  database.on('approval-calls', () => wake?.());

  return async (stopping?: AbortSignal): Promise<undefined> => {
    const id = newId();
    const inHand = new Map<string, { done: Promise<void>; abandon: AbortController }>();
    const holder = (): Holder => ({ id, lane: options.lane, inHand: [...inHand.keys()] });
    // A renewal that fails costs at most the lease, and every write checks that.
    const renewal = setInterval(() => void renewLeases(database.sql, holder()).catch(() => undefined), LEASE_MS / 4);

    function start(call: ApprovalCall) {
      const abandon = new AbortController();
      const done = options.attempt(call, abandon.signal).finally(() => {
        inHand.delete(call.id);
        wake?.();
      });
      inHand.set(call.id, { done, abandon });
    }

    try {
      while (!stopping?.aborted) {
        const woken = new Promise<void>((resolve) => (wake = resolve));
        const [wasIdle, free] = [inHand.size === 0, options.isPaused() ? 0 : options.slots - inHand.size];
        const claimed = free > 0 ? await claimCalls(database.sql, holder(), free, clock.now()) : [];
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
  };
}
