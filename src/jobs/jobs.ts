// Work that is owed. A job is written in the transaction that calls for it, and lives until its work is done.
import { EventEmitter } from 'node:events';
import { v7 as newId } from 'uuid';
import type { Transaction } from '../base/database/database.js';
import { fragment, type Fragment } from '../base/database/sql.js';
import { Table } from '../base/database/table.js';
import { compareText, indexBy } from '../base/lists.js';

/** Why an attempt failed, as a code with its values. It is listed and logged, so it holds no secret or reason. */
export type Failure = { code: string } & Record<string, unknown>;

export interface Job<Payload = unknown> {
  id: string;
  kind: string;
  key: string;
  planId: string | null;
  payload: Payload;
  requests: number;
  attempts: number;
  failure: Failure | null;
  nextAttemptAt: string;
  leaseHolder: string | null;
  createdAt: string;
}

export const jobsTable = new Table<Job>('jobs', {
  id: 'uuid',
  kind: 'text',
  key: 'text',
  planId: 'uuid',
  payload: 'jsonb',
  requests: 'int',
  attempts: 'int',
  failure: 'jsonb',
  nextAttemptAt: 'timestamptz',
  leaseHolder: 'uuid',
  createdAt: 'timestamptz',
});

export type NewJob = Pick<Job, 'kind' | 'key'> & Partial<Pick<Job, 'planId' | 'payload' | 'nextAttemptAt'>>;

/** Tells this process's workers when a job of some kind falls due, in epoch milliseconds. */
export const dueJobs = new EventEmitter<{ due: [kind: string, at: number] }>().setMaxListeners(0);

/** Whoever makes a job due calls it. Other processes find the job by their poll. */
export function announceJob(tx: Transaction, kind: string, at: string): void {
  tx.afterCommit(() => dueJobs.emit('due', kind, Date.parse(at)));
}

const ASK_AGAIN = fragment`
  ON CONFLICT (kind, key) DO UPDATE
  SET requests = jobs.requests + 1, "nextAttemptAt" = least(jobs."nextAttemptAt", excluded."nextAttemptAt")`;

/** By default they are due at once. One that is owed already keeps its payload, and runs at least once more. */
export async function enqueue(tx: Transaction, jobs: NewJob[], at: string): Promise<void> {
  if (jobs.length === 0) return;
  const start = { planId: null, payload: {}, requests: 1, attempts: 0, failure: null, leaseHolder: null };
  const inLockOrder = [...indexBy(jobs, ({ kind, key }) => `${kind} ${key}`)].sort(([a], [b]) => compareText(a, b));
  for (const { kind, nextAttemptAt = at } of jobs) announceJob(tx, kind, nextAttemptAt);
  await jobsTable.insert(
    tx,
    inLockOrder.map(([, job]) => ({ id: newId(), ...start, nextAttemptAt: at, createdAt: at, ...job })),
    ASK_AGAIN,
  );
}

/** Enqueues a job for each row of `keys`, a SELECT of one text column, so that a batch needs no read first. */
export async function enqueueFound(tx: Transaction, kind: string, keys: Fragment, at: string): Promise<void> {
  const added = await tx.rows`
    INSERT INTO jobs (id, kind, key, payload, requests, attempts, "nextAttemptAt", "createdAt")
    SELECT gen_random_uuid(), ${kind}, key, '{}', 1, 0, ${at}::timestamptz, ${at}::timestamptz
    FROM (${keys}) found (key) GROUP BY key ORDER BY key ${ASK_AGAIN} RETURNING 1`;
  if (added.length > 0) announceJob(tx, kind, at);
}
