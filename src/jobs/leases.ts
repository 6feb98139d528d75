// One process at a time works on a job. Leases go by the database's clock, so hosts need not agree on the time.
import { v7 as newId } from 'uuid';
import type { Transaction } from '../base/database/database.js';
import { fragment, type Sql } from '../base/database/sql.js';
import { announceJob, jobsTable, type Job } from './jobs.js';

/** Short, and renewed while the job runs: it outlasts any timeout, yet a killed process delays by seconds. */
const LEASE_MS = 6000;
export const LEASE_END = fragment`clock_timestamp() + ${LEASE_MS} * interval '1 millisecond'`;

/**
 * The longest due first. Each kind is read by its own index range, so one's backlog does not slow the search. A job that
 * the caller is still `running` is left out, even if its lease has run out.
 */
export const claimJobs = (sql: Sql, kinds: string[], count: number, now: Date, running: string[]) => sql.rows<Job>`
  UPDATE jobs SET "leaseHolder" = ${newId()}::uuid, "leaseUntil" = ${LEASE_END}
  WHERE id = ANY (ARRAY(
    SELECT due.id FROM unnest(${kinds}::text[]) wanted (kind), LATERAL (
      SELECT id, "nextAttemptAt" FROM jobs
      WHERE kind = wanted.kind AND "nextAttemptAt" <= ${now.toISOString()}::timestamptz
        AND ("leaseUntil" IS NULL OR "leaseUntil" < now() AND id <> ALL (${running}::uuid[]))
      ORDER BY "nextAttemptAt" LIMIT ${count} FOR UPDATE SKIP LOCKED
    ) due ORDER BY due."nextAttemptAt" LIMIT ${count}
  )) RETURNING ${jobsTable.columns()}`;

/** One job, due or not. Without `force`, it gives nothing while someone has the lease. */
export async function claimJob(sql: Sql, id: string, { force = false } = {}): Promise<Job | undefined> {
  const [job] = await sql.rows<Job>`
    UPDATE jobs SET "leaseHolder" = ${newId()}::uuid, "leaseUntil" = ${LEASE_END}
    WHERE id = ${id}::uuid AND (${force} OR "leaseUntil" IS NULL OR "leaseUntil" < now())
    RETURNING ${jobsTable.columns()}`;
  return job;
}

/** A process that was paused past its lease finds no such row. */
export const held = (job: Job) => fragment`id = ${job.id}::uuid AND "leaseHolder" = ${job.leaseHolder}::uuid`;

export const stillHolds = async (tx: Transaction, job: Job) =>
  (await tx.run`SELECT FROM jobs WHERE ${held(job)} FOR UPDATE`) > 0;

/** Renews the job's lease while `work` runs. A renewal that fails costs at most the lease, and every write checks that. */
export async function keepingLease<T>(sql: Sql, job: Job, work: () => Promise<T>): Promise<T> {
  const renew = () => sql.run`
    UPDATE jobs SET "leaseUntil" = ${LEASE_END}
    WHERE id = (SELECT id FROM jobs WHERE ${held(job)} FOR NO KEY UPDATE SKIP LOCKED)`;
  const renewals = setInterval(() => void renew().catch(() => undefined), LEASE_MS / 4);
  return work().finally(() => clearInterval(renewals));
}

/** Gives the job back, to run again at `at`, in epoch milliseconds. */
export async function postponeJob(
  tx: Transaction,
  job: Job,
  at: number,
  { attempts = 0, failure = null, payload }: Partial<Job> = {},
): Promise<void> {
  const json = (value: unknown) => (value == null ? null : JSON.stringify(value));
  const nextAttemptAt = new Date(at).toISOString();
  const postponed = await tx.run`
    UPDATE jobs SET "nextAttemptAt" = ${nextAttemptAt}::timestamptz, "leaseHolder" = NULL, "leaseUntil" = NULL,
      attempts = ${attempts}, failure = ${json(failure)}::jsonb, payload = coalesce(${json(payload)}::jsonb, payload)
    WHERE ${held(job)}`;
  if (postponed > 0) announceJob(tx, job.kind, nextAttemptAt);
}

/** Call it last in the transaction that does the work. A job that was asked for again meanwhile stays due. */
export async function finishJob(tx: Transaction, job: Job): Promise<void> {
  if ((await tx.run`DELETE FROM jobs WHERE ${held(job)} AND requests = ${job.requests}`) > 0) return;
  await postponeJob(tx, job, Date.parse(job.nextAttemptAt));
}
