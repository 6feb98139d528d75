// A feed reader follows the event feed from a stored cursor. It has a job while it is behind, and costs nothing otherwise.
import { setMaxListeners } from 'node:events';
import { backoff } from '../base/backoff.js';
import type { Transaction } from '../base/database/database.js';
import { fragment, type Sql } from '../base/database/sql.js';
import type { Loop } from '../base/loop.js';
import { traceFields } from '../base/trace.js';
import type { Parts } from '../context.js';
import { enqueue, enqueueFound, finishJob, postponeJob, stillHolds, type Failure, type Job } from '../jobs/jobs.js';
import type { JobKind } from '../jobs/worker.js';
import { entriesAfter, eventIn, placeAllEvents } from '../messaging/feed.js';
import type { CloudEvent } from '../messaging/outbox.js';
import { eventMask } from './event-mask.js';

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 5 * 60_000;
/** Under load, the events of this long share one turn of each reader. */
const GATHER_MS = 250;
/** Only for the events of a process that died before it could wake the readers. */
const RECOVERY_MS = 30_000;

/** `gone`: the receiver asked for it. `expired`: retention deleted events that it had not read. */
export type StopReason = 'gone' | 'expired';

/** What a reader did in one turn. */
export interface Progress {
  /** How many of the events, from the first, it has dealt with or passed over. The others come again. */
  taken: number;
  /** Why it could not deal with the next one. The turn after a failure backs off. */
  failure?: Failure;
  /** The next turn comes no sooner than this. */
  waitMs?: number;
  stop?: StopReason;
  /** Committed with the cursor, so it happens once for these events. */
  write?(tx: Transaction): Promise<void>;
}

/** Gives the events that follow the cursor: in the feed's order, of every type, and as the role `reader` sees them. */
export type ReadEvents = (limit: number) => Promise<CloudEvent[]>;

export interface ReaderKind {
  /** The kind of its jobs, whose key is the reader's id. */
  name: string;
  /**
   * One turn, which reads once. No transaction is open. A turn can be cut off and repeated, and should be short: erasure
   * cannot reach the events that it has in hand.
   */
  take(readerId: string, read: ReadEvents, abandon: AbortSignal): Promise<Progress>;
  /** Committed with the stop of a reader. */
  onStop?(tx: Transaction, readerId: string): Promise<void>;
}

/** It gets the events from now on. One that exists stays as it is. Call `placeAllEvents` first, or it gets earlier ones too. */
export async function addReader(tx: Transaction, kind: string, id: string): Promise<void> {
  await tx.run`
    INSERT INTO feed_readers (id, kind, position) SELECT ${id}, ${kind}, head FROM feed ON CONFLICT (id) DO NOTHING`;
}

/** The turns that this process is taking, by reader. */
const runningTurns = new Map<string, AbortController>();

/** Takes the reader's job away. A turn that is running records nothing, and in this process it is cut off. */
export async function endTurn(tx: Transaction, kind: string, id: string): Promise<void> {
  await tx.run`DELETE FROM jobs WHERE kind = ${kind} AND key = ${id}`;
  tx.afterCommit(() => runningTurns.get(id)?.abort());
}

/** Gives it a turn at once, even if it was stopped or had failed. With `position`, it passes over the events up to there. */
export async function restartReader(tx: Transaction, kind: string, id: string, at: string, position = 0) {
  await endTurn(tx, kind, id);
  await tx.run`UPDATE feed_readers SET stopped = NULL, position = greatest(position, ${position}) WHERE id = ${id}`;
  await enqueue(tx, [{ kind, key: id }], at);
}

export async function removeReader(tx: Transaction, kind: string, id: string): Promise<void> {
  await endTurn(tx, kind, id);
  await tx.run`DELETE FROM feed_readers WHERE id = ${id}`;
}

/** Where the reader stands in the feed. Nothing if it has been deleted or stopped. */
async function readCursor(sql: Sql, readerId: string) {
  const [cursor] = await sql.rows<{ position: number; head: number; expired: number }>`
    SELECT position, head, expired FROM feed_readers, feed WHERE feed_readers.id = ${readerId} AND stopped IS NULL`;
  return cursor;
}

interface Turn extends Progress {
  /** The reader's position after it. */
  reached: number;
  /** Of the first event that it did not take. */
  traceparent?: string;
}

async function takeTurn(
  sql: Sql,
  kind: ReaderKind,
  readerId: string,
  position: number,
  abandon: AbortSignal,
): Promise<Turn> {
  let given: { position: number; event: CloudEvent }[] = [];
  let end = position;
  async function read(limit: number) {
    const entries = await entriesAfter(sql, position, limit);
    // Read after the events, so that it knows every confidential type that they can have.
    const hide = await eventMask(sql);
    given = entries.flatMap((entry) => {
      const event = eventIn(entry);
      return event ? { position: entry.position, event: hide(event) } : [];
    });
    end = position + entries.length;
    return given.map(({ event }) => event);
  }
  const progress = await kind.take(readerId, read, abandon);
  const next = given[progress.taken];
  // A turn that was cut off says nothing about its receiver.
  const failure = abandon.aborted ? undefined : progress.failure;
  return { ...progress, failure, reached: next ? next.position - 1 : end, traceparent: next?.event.traceparent };
}

export function readerJob({ database, context, log }: Parts, kind: ReaderKind): JobKind {
  async function run(job: Job, abandon: AbortSignal) {
    const cursor = await readCursor(database.sql, job.key);
    if (!cursor) return database.transaction((tx) => finishJob(tx, job));
    const { position, head, expired } = cursor;
    const turn: Turn =
      position < expired
        ? { taken: 0, reached: position, stop: 'expired' }
        : await takeTurn(database.sql, kind, job.key, position, abandon);
    const { reached, failure, stop = null } = turn;
    // Only progress ends a run of failures. A turn that only waited does not.
    const earlier = reached > position ? { attempts: 0, failure: null } : job;
    const failing = { attempts: earlier.attempts + (failure ? 1 : 0), failure: failure ?? earlier.failure };
    const waitMs = Math.max(
      turn.waitMs ?? 0,
      failure ? backoff(failing.attempts, FIRST_RETRY_MS, LONGEST_RETRY_MS) : 0,
    );
    const about = { job: kind.name, reader: job.key, ...traceFields(turn.traceparent) };
    if (failure ?? stop) log.warn({ ...about, ...failing, stop }, 'events were not taken');

    await database.transaction(async (tx) => {
      if (!(await stillHolds(tx, job))) return;
      // If an operator has moved the cursor meanwhile, their move stands.
      const moved = await tx.run`
        UPDATE feed_readers SET position = ${reached}, stopped = ${stop} WHERE id = ${job.key} AND position = ${position}`;
      if (moved > 0) {
        await turn.write?.(tx);
        if (stop) await kind.onStop?.(tx, job.key);
        else if (waitMs > 0 || reached < head)
          return postponeJob(tx, job, context.clock.now().getTime() + waitMs, failing);
      }
      await finishJob(tx, job);
      // Events that came during this turn found a job, and so asked for none.
      tx.signal('outbox');
    });
  }

  async function runUntilEnded(job: Job, abandon: AbortSignal) {
    const turn = new AbortController();
    const cutOff = () => turn.abort();
    // Every turn of a worker listens to the same signal.
    setMaxListeners(0, abandon);
    abandon.addEventListener('abort', cutOff);
    runningTurns.set(job.key, turn);
    try {
      await run(job, turn.signal);
    } finally {
      abandon.removeEventListener('abort', cutOff);
      if (runningTurns.get(job.key) === turn) runningTurns.delete(job.key);
    }
  }
  return { name: kind.name, run: runUntilEnded };
}

/** Running readers without a job. One that waits after a failure has a job, so new events do not hurry it. */
const IDLE_READERS = fragment`
  feed_readers reader, feed
  WHERE stopped IS NULL AND NOT EXISTS (SELECT FROM jobs WHERE jobs.kind = reader.kind AND key = reader.id)`;

/** Gives a job to each reader that is behind. */
export function wakeReadersLoop({ database, context }: Parts): Loop {
  async function runOnce() {
    const behind = await database.sql.rows<{ kind: string }>`
      SELECT DISTINCT kind FROM ${IDLE_READERS}
        AND (position < head OR EXISTS (SELECT FROM outbox WHERE "lastPosition" IS NULL))`;
    if (behind.length > 0) {
      await placeAllEvents(database.sql);
      const at = context.clock.now().toISOString();
      await database.transaction(async (tx) => {
        for (const kind of behind.map((row) => row.kind).sort()) {
          const readerIds = fragment`SELECT reader.id FROM ${IDLE_READERS} AND kind = ${kind} AND position < head`;
          await enqueueFound(tx, kind, readerIds, at);
        }
      });
    }
    return undefined;
  }
  return { name: 'wake-readers', everyMs: RECOVERY_MS, restMs: GATHER_MS, wakeOn: 'outbox', runOnce };
}
