// Keeping the good rows of a list operation that leaves a refused one half done.
import { Problem } from '../problem.js';
import type { Transaction } from './transaction.js';

/**
 * Gives each item's result. If `work` refuses some, it is undone and runs again without them. The others may then be
 * refused in turn, such as one who was to take over an alias.
 */
export async function keepingAccepted<Item, Result>(
  tx: Transaction,
  items: Item[],
  work: (items: Item[]) => Promise<(Result | Problem)[]>,
): Promise<(Result | Problem)[]> {
  const results = new Map<Item, Result | Problem>();
  await tx.run`SAVEPOINT accepted`;
  for (let rest = items; rest.length > 0;) {
    const answers = await work(rest);
    rest.forEach((item, index) => results.set(item, answers[index] as Result | Problem));
    const accepted = rest.filter((item) => !(results.get(item) instanceof Problem));
    if (accepted.length === rest.length) break;
    await tx.run`ROLLBACK TO SAVEPOINT accepted`;
    rest = accepted;
  }
  await tx.run`RELEASE SAVEPOINT accepted`;
  return items.map((item) => results.get(item) as Result | Problem);
}
