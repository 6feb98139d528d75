// Work on the whole company, in short transactions, so that it holds up no submission. Each step must be safe to repeat:
// after a crash, the work is simply run again.
import { v7 as newId } from 'uuid';
import type { Database, Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { chunksOf } from '../base/lists.js';

export const LONG_WORK = [
  'accrual',
  'carry-over',
  'holiday-change',
  'company-day',
  'notices',
  'year-end',
  'import',
  'audit',
] as const;
export type LongWork = (typeof LONG_WORK)[number];

/** A step waits this long for what an import has locked. */
const STEP_PATIENCE_MS = 120_000;
const REPORT_EVERY_MS = 500;

export interface Steps<Item, Result> {
  work: LongWork;
  items: Item[];
  itemsAStep?: number;
  /** Each step is rolled back. */
  dryRun?: boolean;
  step(tx: Transaction, items: Item[]): Promise<Result[]>;
}

const abandonedBefore = () => new Date(Date.now() - STEP_PATIENCE_MS);

/** Lists `run` as work in hand while it lasts. `report` never waits or fails, so a transaction within `run` may call it. */
export async function withProgress<Result>(
  database: Database,
  work: LongWork,
  run: (report: (done: number, total: number) => void) => Promise<Result>,
): Promise<Result> {
  const { progress } = database.sql.prisma;
  const row = { id: newId(), work, startedAt: new Date() };
  let reportAfter = Date.now() + REPORT_EVERY_MS;
  let reported: Promise<unknown> | undefined;
  const report = (done: number, total: number) => {
    if (Date.now() < reportAfter) return;
    reportAfter = Infinity;
    const update = { done, total, steppedAt: new Date() };
    reported = progress
      .upsert({ where: { id: row.id }, create: { ...row, ...update }, update })
      .catch(() => undefined)
      .then(() => (reportAfter = Date.now() + REPORT_EVERY_MS));
  };
  // This also clears what a killed process left. If it fails, the row ages out of the list.
  const clear = () =>
    progress.deleteMany({ where: { OR: [{ id: row.id }, { steppedAt: { lt: abandonedBefore() } }] } });
  return run(report).finally(() => reported?.then(clear).catch(() => undefined));
}

/** Gives the results of all steps, in order. */
export function inSteps<Item, Result>(database: Database, steps: Steps<Item, Result>): Promise<Result[]> {
  const { work, items, itemsAStep = 100, dryRun } = steps;
  return withProgress(database, work, async (report) => {
    const results: Result[][] = [];
    for (const chunk of chunksOf(items, itemsAStep)) {
      report(results.length * itemsAStep, items.length);
      const options = { dryRun, deadline: Date.now() + STEP_PATIENCE_MS };
      results.push(await database.transaction((tx) => steps.step(tx, chunk), options));
    }
    return results.flat();
  });
}

/** The long work that any process has in hand, oldest first. */
export async function listProgress({ prisma }: Sql) {
  const rows = await prisma.progress.findMany({
    where: { steppedAt: { gte: abandonedBefore() } },
    orderBy: { id: 'asc' },
  });
  return rows.map(({ id, work, done, total, startedAt }) => ({
    id,
    work: work as LongWork,
    done,
    total,
    startedAt: startedAt.toISOString(),
  }));
}
