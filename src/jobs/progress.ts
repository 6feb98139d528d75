// How far long work has come. Its job's row says so.
import { v7 as newId } from 'uuid';
import type { Database } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { toInstant } from '../base/dates.js';
import type { Parts } from '../context.js';
import { finishJob, LEASE_END } from './jobs.js';
import type { JobKind } from './worker.js';

export const WORK_NAMES = [
  'accrual',
  'carry-over',
  'holiday-change',
  'company-day',
  'payroll-run',
  'policy-members',
  'notices',
  'year-end',
  'import',
  'audit',
] as const;
export type WorkName = (typeof WORK_NAMES)[number];

const PROGRESS_ONLY = 'progress';
const REPORT_EVERY_MS = 500;

/**
 * For work that leaves nothing to resume, as it is one transaction or writes nothing: its job only shows how far it is.
 * `report` never waits or fails, so a transaction within `run` may call it.
 */
export async function withProgress<Result>(
  { sql }: Database,
  work: WorkName,
  run: (report: (done: number, total: number) => void) => Promise<Result>,
): Promise<Result> {
  const id = newId();
  const startedAt = new Date().toISOString();
  let latest: { done: number; total: number } | undefined;
  let stored: Promise<unknown> | undefined;
  let isStoring = false;

  function store(): void {
    if (!latest || isStoring) return;
    isStoring = true;
    const storing = sql.run`
      INSERT INTO jobs (id, kind, key, payload, requests, attempts, "nextAttemptAt", "createdAt", "leaseUntil", work, done, total)
      VALUES (${id}::uuid, ${PROGRESS_ONLY}, ${id}, '{}', 1, 0, ${startedAt}::timestamptz, ${startedAt}::timestamptz,
        ${LEASE_END}, ${work}, ${latest.done}::int, ${latest.total}::int)
      ON CONFLICT (id) DO UPDATE SET "leaseUntil" = excluded."leaseUntil", done = excluded.done, total = excluded.total`;
    stored = storing.catch(() => undefined).then(() => (isStoring = false));
  }

  const reports = setInterval(store, REPORT_EVERY_MS);
  try {
    return await run((done, total) => (latest = { done, total }));
  } finally {
    clearInterval(reports);
    await stored?.then(() => sql.run`DELETE FROM jobs WHERE id = ${id}::uuid`).catch(() => undefined);
  }
}

/** Such a job comes to a worker only when its process has died. */
export const abandonedProgressJob = ({ database }: Parts): JobKind => ({
  name: PROGRESS_ONLY,
  run: (job) => database.transaction((tx) => finishJob(tx, job)),
});

/** Oldest first. */
export async function listProgress(sql: Sql) {
  const rows = await sql.rows<{ id: string; work: WorkName; done: number; total: number; startedAt: string }>`
    SELECT id, work, done, total, "createdAt" AS "startedAt" FROM jobs
    WHERE work IS NOT NULL AND total IS NOT NULL AND "createdAt" <= now() - ${REPORT_EVERY_MS} * interval '1 millisecond'
    ORDER BY id`;
  return rows.map((row) => ({ ...row, startedAt: toInstant(row.startedAt) }));
}
