import type { Database, Transaction } from '../base/database/database.js';
import { chunksOf } from '../base/lists.js';
import type { WorkName } from './progress.js';

export type LongWork = WorkName;

export async function inSteps<Item>(
  database: Database,
  { items, step }: { work: WorkName; items: Item[]; step: (tx: Transaction, items: Item[]) => Promise<unknown> },
): Promise<void> {
  for (const chunk of chunksOf(items, 100))
    await database.transaction((tx) => step(tx, chunk), { deadline: Date.now() + 120_000 });
}
