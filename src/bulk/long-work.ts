// Work on the whole company is a job that runs in steps, so that it holds up no submission. A step is one short transaction
// on a few employees, and stores its results and the job's cursor with its work. The request that makes the job runs it,
// and after a crash any worker goes on from the cursor.
import { setTimeout as sleep } from 'node:timers/promises';
import { v7 as newId } from 'uuid';
import type { Transaction, TransactionOptions } from '../base/database/database.js';
import { isOutage, unavailable } from '../base/database/failures.js';
import { fragment, type Sql } from '../base/database/sql.js';
import { Table } from '../base/database/table.js';
import { giveKeyToJob, readKey, rememberAnswerOfJob, takeKey, type Claim } from '../base/idempotency.js';
import { chunksOf } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import type { Context, Parts } from '../context.js';
import { announceJob, claimJob, held, keepingLease, LEASE_END, postponeJob, type Job } from '../jobs/jobs.js';
import { withProgress, type WorkName } from '../jobs/progress.js';
import type { JobKind } from '../jobs/worker.js';
import { idsOf, type Employee } from '../people/employees.js';
import { lock } from '../plans/locks.js';

const ITEMS_A_STEP = 100;
const STEPS_A_READ = 50;
/** How long a request's step waits for what an import has locked. */
const STEP_PATIENCE_MS = 120_000;
const ASK_AGAIN_MS = 250;

/** All that is about one employee goes into their item or their results, never into the input. Erasure looks only there. */
export interface Item {
  employeeId: string;
}

export interface Step<Input, Own extends Item = Item> {
  input: Input;
  cause: Cause;
  /** Locked, as is the calendar. Whoever has been erased is left out, here and in `items`. */
  employees: Employee[];
  items: Own[];
}

/** A kind of long work. Its input, items and results are stored as JSON. */
export interface LongWork<Input = unknown, Result = unknown, Answer = unknown, Own extends Item = Item> {
  jobKind: string;
  /** For a job whose order has no items. */
  listItems?(sql: Sql, input: Input): Promise<Own[]>;
  step(tx: Transaction, context: Context, step: Step<Input, Own>): Promise<Result[]>;
  /** What must follow the last step. Work that has it is retried after a refusal, where other work ends there. */
  finish?(tx: Transaction, context: Context, input: Input): Promise<void>;
  answer(results: Result[], input: Input): Answer;
}

export interface Order<Input, Own extends Item = Item> {
  /** What the list of progress calls it. */
  name: WorkName;
  cause: Cause;
  input: Input;
  /** In the order of employee ids, which is the lock order. */
  items?: Own[];
  itemsAStep?: number;
}

export interface WorkRequest {
  by: string;
  claim?: Claim;
  traceparent?: string;
  dryRun?: boolean | null;
}

type Payload = Pick<Order<unknown>, 'cause' | 'input'>;

interface StoredStep {
  jobId: string;
  /** The job's cursor, `done`, once this step is. */
  position: number;
  items: string;
  results: string;
}

const stepsTable = new Table<StoredStep>('job_steps', {
  jobId: 'uuid',
  position: 'int',
  items: 'text',
  results: 'text',
});

class LeaseLost extends Error {
  override message = 'Another process has taken the job over';
}

const patiently = (): TransactionOptions => ({ deadline: Date.now() + STEP_PATIENCE_MS });

/** Makes the job, runs it, and gives its answer. `orderOf` may refuse, and is not called for a repeat of the request's key. */
export async function runLongWork<Input, Result, Answer, Own extends Item>(
  parts: Parts,
  work: LongWork<Input, Result, Answer, Own>,
  { claim, traceparent, dryRun }: WorkRequest,
  orderOf: (tx: Transaction) => Promise<Order<Input, Own>>,
): Promise<Answer> {
  const { context } = parts;
  const database = parts.database.inTrace(traceparent);
  if (dryRun) {
    const order = await database.transaction(orderOf, patiently());
    return work.answer(await tryInSteps(parts, work, order), order.input);
  }
  for (;;) {
    const first = await firstAnswer(parts, work, claim);
    if (first) return first;
    const job = await database.transaction(async (tx) => {
      if (claim && !(await takeKey(tx, claim))) return undefined;
      const id = await addLongWork(tx, context, work, await orderOf(tx));
      if (claim) await giveKeyToJob(tx, claim, id);
      return claimJob(tx, id);
    }, patiently());
    const answer = job && (await runOwnJob(parts, work, job));
    if (answer) return answer as Answer;
    // A worker has finished the job, and only a key keeps its answer.
    if (!claim) throw unavailable();
  }
}

/** The answer to the first request with this key, once its job has ended. Nothing if the key is free. */
export async function firstAnswer<Answer>(
  parts: Parts,
  work: LongWork<unknown, unknown, Answer>,
  claim: Claim | undefined,
): Promise<Answer | undefined> {
  if (!claim) return undefined;
  for (;;) {
    const stored = await readKey(parts.database.sql, claim);
    if (stored?.answer) return (JSON.parse(stored.answer) as { body: Answer }).body;
    if (!stored?.jobId) return undefined;
    await runOrWaitFor(parts, work, stored.jobId);
  }
}

/** Runs another request's job if no process is running it, and otherwise waits a moment. */
export async function runOrWaitFor(parts: Parts, work: LongWork, jobId: string): Promise<void> {
  const job = await claimJob(parts.database.sql, jobId);
  await (job ? runToEnd(parts, work, job) : sleep(ASK_AGAIN_MS));
}

/** Runs each step and rolls it back. There is nothing to resume, so the results stay in memory. */
export function tryInSteps<Input, Result, Own extends Item>(
  { database, context }: Parts,
  work: Pick<LongWork<Input, Result, unknown, Own>, 'step'>,
  { name, cause, input, items = [], itemsAStep = ITEMS_A_STEP }: Order<Input, Own>,
): Promise<Result[]> {
  return withProgress(database, name, async (report) => {
    const results: Result[][] = [];
    for (const chunk of chunksOf(items, itemsAStep)) {
      report(results.length * itemsAStep, items.length);
      const tryStep = async (tx: Transaction) =>
        work.step(tx, context, { cause, input, ...(await lockItems(tx, chunk)) });
      results.push(await database.transaction(tryStep, { ...patiently(), dryRun: true }));
    }
    return results.flat();
  });
}

/** Gives the id of the new job, which a worker runs unless this transaction claims it. */
export async function addLongWork<Input>(
  tx: Transaction,
  { clock }: Context,
  { jobKind }: LongWork<Input>,
  { name, cause, input, items, itemsAStep }: Order<Input>,
): Promise<string> {
  const id = newId();
  const at = clock.now().toISOString();
  await tx.run`
    INSERT INTO jobs (id, kind, key, payload, requests, attempts, "nextAttemptAt", "createdAt", traceparent, work, done)
    VALUES (${id}::uuid, ${jobKind}, ${id}, ${JSON.stringify({ cause, input })}::jsonb, 1, 0, ${at}::timestamptz, now(), ${tx.traceparent ?? null}, ${name}, 0)`;
  if (items) await storeSteps(tx, id, items, itemsAStep);
  announceJob(tx, jobKind, at);
  return id;
}

/** A worker makes one step an attempt and waits for no lock, so the short jobs get their turns. */
export const longWorkJob = (parts: Parts, work: LongWork): JobKind => ({
  name: work.jobKind,
  async run(job) {
    if (!(await advance(parts, work, job, { retry: false }))) await giveBack(parts, job);
  },
});

const giveBack = ({ database, context }: Parts, job: Job) =>
  database.transaction((tx) => postponeJob(tx, job, context.clock.now().getTime()));

/** A process that stalled may find its lease taken. Its caller still waits for the answer, so it takes the job back. */
async function runOwnJob(parts: Parts, work: LongWork, own: Job): Promise<unknown> {
  let job: Job | undefined = own;
  while (job) {
    const end = await runToEnd(parts, work, job);
    if (end) return end.answer;
    job = await claimJob(parts.database.sql, own.id, { force: true });
  }
  return undefined;
}

/** Gives nothing if the lease is lost. After an error, the job is left to the workers. */
function runToEnd(parts: Parts, work: LongWork, job: Job) {
  return keepingLease(parts.database.sql, job, async () => {
    try {
      for (;;) {
        const end = await advance(parts, work, job, patiently());
        if (end) return end;
      }
    } catch (error) {
      if (error instanceof LeaseLost) return undefined;
      // In an outage the caller must not wait for this too, and the lease runs out anyway.
      const givenBack = giveBack(parts, job).catch(() => undefined);
      await Promise.race([givenBack, sleep(ASK_AGAIN_MS)]);
      throw error;
    }
  });
}

/** One transaction: listing the items, a step, or the end, which gives the answer. */
async function advance(parts: Parts, work: LongWork, job: Job, options: TransactionOptions) {
  const { context } = parts;
  const database = parts.database.inTrace(job.traceparent);
  const [cursor] = await database.sql.rows<{ total: number | null; position: number | null; items: string }>`
    SELECT total, position, items FROM jobs LEFT JOIN LATERAL (
      SELECT position, items FROM job_steps WHERE "jobId" = jobs.id AND position > done ORDER BY position LIMIT 1
    ) step ON true WHERE ${held(job)}`;
  if (!cursor) throw new LeaseLost();
  const { total, position, items } = cursor;
  if (total === null) {
    await database.transaction((tx) => storeListedSteps(tx, work, job), { bulk: true });
    return undefined;
  }
  if (position === null)
    return database.transaction((tx) => endJob(tx, context, work, job), work.finish ? { bulk: true } : options);
  try {
    await database.transaction((tx) => runStep(tx, context, work, job, position, JSON.parse(items) as Item[]), options);
    return undefined;
  } catch (error) {
    if (error instanceof Problem && !isOutage(error) && !work.finish)
      await database.transaction((tx) => lockJob(tx, job).then(() => deleteJob(tx, job, null)));
    throw error;
  }
}

/** It takes turns with erasure, which may have changed the cause. */
async function lockJob(tx: Transaction, job: Job): Promise<Payload> {
  const [row] = await tx.rows<{ payload: Payload }>`SELECT payload FROM jobs WHERE ${held(job)} FOR UPDATE`;
  if (!row) throw new LeaseLost();
  return row.payload;
}

async function storeListedSteps(tx: Transaction, work: LongWork, job: Job): Promise<void> {
  const items = (await work.listItems?.(tx, (job.payload as Payload).input)) ?? [];
  await lockJob(tx, job);
  await storeSteps(tx, job.id, items);
}

async function storeSteps(tx: Transaction, jobId: string, items: Item[], itemsAStep = ITEMS_A_STEP): Promise<void> {
  const steps = chunksOf(items, itemsAStep).map((chunk, index) => ({
    jobId,
    position: index * itemsAStep + chunk.length,
    items: JSON.stringify(chunk),
    results: '[]',
  }));
  await stepsTable.insert(tx, steps);
  await tx.run`UPDATE jobs SET total = ${items.length}::int WHERE id = ${jobId}::uuid`;
}

async function lockItems<Own extends Item>(tx: Transaction, items: Own[]) {
  const { employees } = await lock(tx, { calendar: 'shared', employees: idsOf(items) });
  return { employees: [...employees.values()], items: items.filter(({ employeeId }) => employees.has(employeeId)) };
}

async function runStep(tx: Transaction, context: Context, work: LongWork, job: Job, position: number, items: Item[]) {
  const locked = await lockItems(tx, items);
  const results = await work.step(tx, context, { ...locked, ...(await lockJob(tx, job)) });
  await tx.batch((batch) => [
    batch.write`
      UPDATE job_steps SET items = '[]', results = ${JSON.stringify(results)}
      WHERE "jobId" = ${job.id}::uuid AND position = ${position}::int`,
    batch.write`UPDATE jobs SET done = ${position}::int, "leaseUntil" = ${LEASE_END} WHERE id = ${job.id}::uuid`,
  ]);
}

async function endJob(tx: Transaction, context: Context, work: LongWork, job: Job) {
  await work.finish?.(tx, context, (job.payload as Payload).input);
  const { input } = await lockJob(tx, job);
  const results: unknown[][] = [];
  let after: number | undefined = 0;
  while (after !== undefined) {
    const steps = await stepsTable.select(
      tx,
      fragment`WHERE "jobId" = ${job.id}::uuid AND position > ${after}::int ORDER BY position LIMIT ${STEPS_A_READ}`,
    );
    for (const step of steps) results.push(JSON.parse(step.results) as unknown[]);
    after = steps[STEPS_A_READ - 1]?.position;
  }
  const answer = work.answer(results.flat(), input);
  await deleteJob(tx, job, { status: 200, body: answer });
  return { answer };
}

async function deleteJob(tx: Transaction, { id }: Job, reply: object | null): Promise<void> {
  await rememberAnswerOfJob(tx, id, reply);
  await tx.run`DELETE FROM job_steps WHERE "jobId" = ${id}::uuid`;
  await tx.run`DELETE FROM jobs WHERE id = ${id}::uuid`;
}

/**
 * Takes an employee out of all long work. Where others' results hold one of `texts`, `blank` rewrites them. Call it with the
 * employee locked, and before blanking history and stored answers: no job makes a step or ends until the caller commits.
 */
export async function forgetInLongWork(
  tx: Transaction,
  employeeId: string,
  texts: string[],
  blank: (value: unknown) => unknown,
): Promise<void> {
  // The weakest lock, which lets the leases be renewed meanwhile.
  await tx.run`SELECT FROM jobs WHERE work IS NOT NULL ORDER BY id FOR KEY SHARE`;
  const spellings = [employeeId, ...texts].map((text) => JSON.stringify(text).slice(1, -1));
  const steps = await stepsTable.select(
    tx,
    fragment`WHERE EXISTS (SELECT FROM unnest(${spellings}::text[]) spelling WHERE strpos(items || results, spelling) > 0)
      ORDER BY "jobId", position FOR UPDATE`,
  );
  const ofOthers = (json: string) => (JSON.parse(json) as Item[]).filter((each) => each.employeeId !== employeeId);
  const rewritten = steps.map((step) => ({
    ...step,
    items: JSON.stringify(ofOthers(step.items)),
    results: JSON.stringify(blank(ofOthers(step.results))),
  }));
  await stepsTable.upsert(tx, rewritten, ['jobId', 'position']);
}
