import { Problem, sole } from '../problem.js';
import { PATIENCE_MS, type Database, type Transaction } from './database.js';
import { isContention, isOutage, unavailable } from './failures.js';

const MAX_BATCH = 200;

export type ListWork<Item, Result> = (tx: Transaction, items: Item[]) => Promise<(Result | Problem)[]>;

interface Waiter<Item, Result> {
  item: Item;
  /** Two waiters with the same key never share a transaction. */
  key: string | undefined;
  deadline: number;
  resolve: (result: Result | Promise<Result>) => void;
  reject: (error: unknown) => void;
}

/**
 * Lets concurrent callers share one transaction of a list operation, each with its own answer. Those who arrive while
 * a transaction runs make up the next, so nobody waits for a batch to fill.
 */
export function sharedTransaction<Item, Result>(database: Database, work: ListWork<Item, Result>) {
  let queue: Waiter<Item, Result>[] = [];
  let running = false;

  function nextBatch() {
    const keys = new Set<string>();
    const batch: typeof queue = [];
    const now = Date.now();
    queue = queue.filter((waiter) => {
      if (waiter.deadline <= now) {
        waiter.reject(unavailable());
        return false;
      }
      if (batch.length === MAX_BATCH || (waiter.key !== undefined && keys.has(waiter.key))) return true;
      if (waiter.key !== undefined) keys.add(waiter.key);
      batch.push(waiter);
      return false;
    });
    return batch;
  }

  const alone = async ({ item, deadline }: Waiter<Item, Result>) =>
    sole(await database.transaction((tx) => work(tx, [item]), { deadline }));

  async function runBatch(batch: typeof queue) {
    const items = batch.map(({ item }) => item);
    try {
      const results = await database.transaction((tx) => work(tx, items), {
        deadline: batch[0]?.deadline,
        retry: false,
      });
      batch.forEach(({ resolve, reject }, index) => {
        const result = results[index] as Result | Problem;
        if (result instanceof Problem) reject(result);
        else resolve(result);
      });
    } catch (error) {
      // After an outage the commit may have happened. Anything else is one item's doing, and must not hold up the rest.
      const giveUp = isOutage(error) && !isContention(error);
      for (const waiter of batch) {
        if (giveUp) waiter.reject(error);
        else waiter.resolve(alone(waiter));
      }
    }
  }

  async function drain() {
    for (let batch = nextBatch(); batch.length > 0; batch = nextBatch()) await runBatch(batch);
    running = false;
  }

  return (item: Item, key?: string, deadline = Date.now() + PATIENCE_MS) =>
    new Promise<Result>((resolve, reject) => {
      queue.push({ item, key, deadline, resolve, reject });
      if (running) return;
      running = true;
      setImmediate(() => void drain());
    });
}
