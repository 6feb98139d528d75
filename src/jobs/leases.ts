// One process at a time works on a job. Leases go by the database's clock, so hosts need not agree on the time.
import type { Transaction } from '../base/database/database.js';
import { fragment, type Sql } from '../base/database/sql.js';
import { jobsTable, type Job } from './jobs.js';

/** Short, and renewed while the job is in hand: it outlasts any timeout, yet a killed process delays by seconds. */
export const LEASE_MS = 6000;
export const LEASE_END = fragment`now() + ${LEASE_MS} * interval '1 millisecond'`;

export interface Holder {
  id: string;
  kinds: string[];
  /** The ids of the jobs that it is working on. */
  inHand: string[];
}

/** The longest due first. Each kind is read by its own index range, so one's backlog does not slow the search. */
export const claimJobs = (sql: Sql, holder: Holder, count: number, now: Date) => sql.rows<Job>`
  UPDATE jobs SET "leaseHolder" = ${holder.id}::uuid, "leaseUntil" = ${LEASE_END}
  WHERE id = ANY (ARRAY(
    SELECT due.id FROM unnest(${holder.kinds}::text[]) wanted (kind), LATERAL (
      SELECT id, "nextAttemptAt" FROM jobs
      WHERE kind = wanted.kind AND "nextAttemptAt" <= ${now.toISOString()}::timestamptz
        AND ("leaseUntil" IS NULL OR "leaseUntil" < now()) AND id <> ALL (${holder.inHand}::uuid[])
      ORDER BY "nextAttemptAt" LIMIT ${count} FOR UPDATE SKIP LOCKED
    ) due ORDER BY due."nextAttemptAt" LIMIT ${count}
  )) RETURNING ${jobsTable.columns()}`;

export const renewLeases = (sql: Sql, holder: Holder) => sql.run`
  UPDATE jobs SET "leaseUntil" = ${LEASE_END} WHERE id = ANY (ARRAY(
    SELECT id FROM jobs WHERE id = ANY (${holder.inHand}::uuid[]) AND "leaseHolder" = ${holder.id}::uuid FOR UPDATE SKIP LOCKED
  ))`;

/** A process that was paused past its lease finds no such row. */
export const held = (job: Job) => fragment`id = ${job.id}::uuid AND "leaseHolder" = ${job.leaseHolder}::uuid`;

export const stillHolds = async (tx: Transaction, job: Job) =>
  (await tx.run`SELECT FROM jobs WHERE ${held(job)} FOR UPDATE`) > 0;

/** Gives the job back, to run again at `at`, in epoch milliseconds. */
export async function postponeJob(
  tx: Transaction,
  job: Job,
  at: number,
  { attempts = 0, failure = null, payload }: Partial<Job> = {},
): Promise<void> {
  const json = (value: unknown) => (value == null ? null : JSON.stringify(value));
  await tx.run`
    UPDATE jobs SET "nextAttemptAt" = ${new Date(at).toISOString()}::timestamptz, "leaseHolder" = NULL, "leaseUntil" = NULL,
      attempts = ${attempts}, failure = ${json(failure)}::jsonb, payload = coalesce(${json(payload)}::jsonb, payload)
    WHERE ${held(job)}`;
}

/** Call it last in the transaction that does the work. A job that was asked for again meanwhile stays due. */
export async function finishJob(tx: Transaction, job: Job): Promise<void> {
  if ((await tx.run`DELETE FROM jobs WHERE ${held(job)} AND requests = ${job.requests}`) > 0) return;
  await postponeJob(tx, job, Date.parse(job.nextAttemptAt));
  tx.signal('jobs');
}
