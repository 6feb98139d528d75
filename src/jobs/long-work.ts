// Work on the whole company, in short transactions, so that it holds up no submission. Each step must be safe to repeat:
// after a crash, the work is simply run again.
import { v7 as newId } from 'uuid';
import type { Database, Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { chunksOf } from '../base/lists.js';

export const LONG_WORK = ['accrual', 'carry-over', 'holiday-change', 'company-day', 'notices', 'year-end'] as const;

/** A step waits this long for what an import has locked. */
const STEP_PATIENCE_MS = 120_000;
const REPORT_EVERY_MS = 500;

export interface Steps<Item, Result> {
  work: (typeof LONG_WORK)[number];
  items: Item[];
  itemsAStep?: number;
  /** Each step is rolled back. */
  dryRun?: boolean;
  step(tx: Transaction, items: Item[]): Promise<Result[]>;
}

/** Gives the results of all steps, in order. */
export async function inSteps<Item, Result>(database: Database, steps: Steps<Item, Result>): Promise<Result[]> {
  const { work, items, itemsAStep = 100, dryRun } = steps;
  const { progress } = database.sql.prisma;
  const row = { id: newId(), work, total: items.length, startedAt: new Date() };
  const results: Result[][] = [];
  let reportedAt = Date.now();
  try {
    for (const chunk of chunksOf(items, itemsAStep)) {
      if (Date.now() - reportedAt >= REPORT_EVERY_MS) {
        const update = { done: results.length * itemsAStep, steppedAt: new Date() };
        await progress.upsert({ where: { id: row.id }, create: { ...row, ...update }, update });
        reportedAt = Date.now();
      }
      const options = { dryRun, deadline: Date.now() + STEP_PATIENCE_MS };
      results.push(await database.transaction((tx) => steps.step(tx, chunk), options));
    }
    return results.flat();
  } finally {
    // This also clears what a killed process left. If it fails, the row ages out of the list.
    await progress
      .deleteMany({ where: { OR: [{ id: row.id }, { steppedAt: { lt: abandonedBefore() } }] } })
      .catch(() => undefined);
  }
}

const abandonedBefore = () => new Date(Date.now() - STEP_PATIENCE_MS);

/** The long work that any process has in hand, oldest first. */
export const listProgress = ({ prisma }: Sql) =>
  prisma.progress.findMany({ where: { steppedAt: { gte: abandonedBefore() } }, orderBy: { id: 'asc' } });
