// Retrying a document's held messages, once whatever held them may have passed.
import type { Transaction } from '../base/database/database.js';
import { distinct } from '../base/lists.js';
import type { Context, Parts } from '../context.js';
import { finishJob, postponeJob, type Job } from '../jobs/jobs.js';
import type { JobKind } from '../jobs/worker.js';
import { REFUSED_REQUESTS } from '../plans/follow-ups.js';
import { forgetErased, readErased } from './erased.js';
import { inOrderOfOccurrence } from './history.rules.js';
import { lockBatch, readBatch } from './message-batch.js';
import { messagesToRetry } from './message-queries.js';
import { blockerOf, isHeld, MESSAGES_AT_ONCE, QUEUED_MESSAGES } from './message.js';

/** A job that finds its plan locked must not sit in its slot, since thousands may wait behind one import. */
const LOCK_WAIT_MS = 20;

async function retryHeld(tx: Transaction, context: Context, job: Job): Promise<void> {
  await tx.run`SELECT set_config('lock_timeout', ${String(LOCK_WAIT_MS)}, true)`;
  const due = await messagesToRetry(tx, job.key, job.kind);
  if (due.length === 0) return finishJob(tx, job);

  const locked = await lockBatch(tx, context, due, { blockers: distinct(due.map(blockerOf)) });
  const [batch, stillDue, erased] = await tx.batch((sql) => [
    readBatch(sql, locked),
    messagesToRetry(sql, job.key, job.kind),
    readErased(sql, locked.work, due),
  ]);
  const ofErased = await forgetErased(batch.work, due, erased);
  const dropped = Array.from(ofErased, ({ id }) => id);
  if (dropped.length > 0) await tx.prisma.approvalMessage.deleteMany({ where: { id: { in: dropped } } });

  // Before the locks, an operator may have settled some, and more may have come. Those ask for this job again.
  const isRead = new Set(due.filter((message) => !ofErased.has(message)).map(({ id }) => id));
  const messages = stillDue.filter(({ id }) => isRead.has(id));
  const wereQueued = messages.every(({ finding }) => finding?.code === 'queued');
  for (const stored of wereQueued ? messages : inOrderOfOccurrence(messages)) {
    // One before it may have settled it.
    const message = batch.held.latest(stored);
    if (isHeld(message)) batch.decide(message);
  }
  await batch.commit();

  const hasMore = job.kind === QUEUED_MESSAGES && due.length === MESSAGES_AT_ONCE;
  await (hasMore ? postponeJob(tx, job, context.clock.now().getTime()) : finishJob(tx, job));
}

export function heldMessageJobs({ database, context }: Parts): JobKind[] {
  const run = (job: Job) => database.transaction((tx) => retryHeld(tx, context, job), { retry: false });
  return [QUEUED_MESSAGES, REFUSED_REQUESTS].map((name) => ({ name, run }));
}
