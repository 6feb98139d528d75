import { chunksOf } from '../lists.js';
import { Problem } from '../problem.js';
import { byDeadline, COMMIT_GRACE_MS, PATIENCE_MS, type Database, type Transaction } from './database.js';
import { isContention, isOutage } from './failures.js';

const MAX_BATCH = 200;
/** Well under the pool's size, so that callers who wait for a lock never take every connection. */
const RETRY_SLOTS = 3;

export type ListWork<Item, Result> = (tx: Transaction, items: Item[]) => Promise<(Result | Problem)[]>;

interface Waiter<Item, Result> {
  item: Item;
  /** Two waiters with the same key never share a transaction. */
  key: string | undefined;
  deadline: number;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

/**
 * Lets concurrent callers share one transaction of a list operation, each with its own answer. Those who arrive while
 * a transaction runs make up the next, so nobody waits for a batch to fill.
 *
 * A batch that one item may have failed is halved and run again aside. Running each item alone instead would multiply
 * the work just when the database is busy, and keep it so.
 */
export function sharedTransaction<Item, Result>(database: Database, work: ListWork<Item, Result>) {
  type Batch = Waiter<Item, Result>[];
  let queue: Batch = [];
  let running = false;
  const retries: { batch: Batch; failures: number }[] = [];
  let busySlots = 0;

  /** Moves waiters from the queue to the batch, but none whose time would be up before `deadline`. */
  function fill(batch: Batch, deadline = 0) {
    const keys = new Set(batch.map(({ key }) => key));
    queue = queue.filter((waiter) => {
      if (waiter.deadline < deadline) return true;
      if (batch.length === MAX_BATCH || (waiter.key !== undefined && keys.has(waiter.key))) return true;
      keys.add(waiter.key);
      batch.push(waiter);
      return false;
    });
    return batch;
  }

  async function run(waiters: Batch, failures = 0) {
    const now = Date.now();
    const batch = waiters.filter(({ deadline }) => deadline > now);
    if (batch.length === 0) return;
    const deadline = Math.min(...batch.map((waiter) => waiter.deadline));
    const workOnBatch = (tx: Transaction) => {
      // Those who were just answered often send again at once, and can join while the transaction opens.
      if (failures === 0) fill(batch, deadline);
      const items = batch.map(({ item }) => item);
      return work(tx, items);
    };
    try {
      const results = await database.transaction(workOnBatch, { deadline, retry: false });
      batch.forEach(({ resolve, reject }, index) => {
        const result = results[index] as Result | Problem;
        if (result instanceof Problem) reject(result);
        else resolve(result);
      });
    } catch (error) {
      // After an outage the commit may have happened.
      if (isContention(error) || (batch.length > 1 && !isOutage(error))) retryInHalves(batch, failures + 1);
      else for (const { reject } of batch) reject(error);
    }
  }

  function retryInHalves(failed: Batch, failures: number) {
    for (const batch of chunksOf(failed, Math.ceil(failed.length / 2))) retries.push({ batch, failures });
    // Those that keep failing go last.
    retries.sort((a, b) => a.failures - b.failures);
    while (busySlots < RETRY_SLOTS && retries.length > 0) void runRetries();
  }

  async function runRetries() {
    busySlots++;
    for (let next = retries.shift(); next; next = retries.shift()) await run(next.batch, next.failures);
    busySlots--;
  }

  async function drain() {
    while (queue.length > 0) await run(fill([]));
    running = false;
  }

  return (item: Item, key?: string, deadline = Date.now() + PATIENCE_MS) =>
    byDeadline(
      new Promise<Result>((resolve, reject) => {
        queue.push({ item, key, deadline, resolve, reject });
        if (running) return;
        running = true;
        setImmediate(() => void drain());
      }),
      deadline + COMMIT_GRACE_MS,
    );
}
