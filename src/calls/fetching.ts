// For a system whose callbacks only name their documents, and whose documents may be made without Leavebook.
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import type { Loop } from '../base/loop.js';
import type { Parts } from '../context.js';
import { receiveMessages } from '../inbox/receive.js';
import { enqueue, type Job } from '../jobs/jobs.js';
import { finishJob, postponeJob } from '../jobs/leases.js';
import { jobKindOf } from '../plans/follow-ups.js';
import { checked, documentIds } from './answers.rules.js';
import type { CallAttempt } from './attempt.js';
import type { KnownDocument } from './connector-api.js';
import { lookUp } from './look-up.js';
import { nextListing } from './timing.rules.js';

/** Listings are rate-limited, so catching up after a long stop is paced. */
const CATCH_UP_PAUSE_MS = 1000;

/** Each status that is announced gets a lookup of its own, since the connector may rely on it. */
export function addFetches(tx: Transaction, documents: KnownDocument[], at: string): Promise<void> {
  const keyOf = ({ documentId, announced }: KnownDocument) => `${announced?.status.slice(0, 40) ?? ''} ${documentId}`;
  return enqueue(
    tx,
    documents.map((document) => ({ kind: jobKindOf('fetch'), key: keyOf(document), payload: document })),
    at,
  );
}

export const fetchDocument: CallAttempt<Job<KnownDocument>> = async ({ database, context, ask }, call) => {
  const arrivals = await lookUp(context.system, ask, call.payload);
  await database.transaction(async (tx) => {
    if (arrivals.length > 0) await receiveMessages(tx, context, arrivals);
    await finishJob(tx, call);
  });
};

const unheardOf = (sql: Sql, ids: string[]) => sql.rows<KnownDocument>`
  SELECT listed."documentId" FROM unnest(${ids}::text[]) listed ("documentId")
  WHERE NOT EXISTS (SELECT FROM plans WHERE "approvalId" = listed."documentId")
    AND NOT EXISTS (SELECT FROM approval_messages WHERE "documentId" = listed."documentId" AND request IS NOT NULL)`;

/** Finds the documents whose callbacks were all lost. Its payload is how far it has come, in epoch milliseconds. */
export const discoverDocuments: CallAttempt<Job<{ start: number; listedTo: number }>> = async (tools, call) => {
  const { database, context, connector, ask, reconcileAfterMs } = tools;
  if (!connector.discover) return database.transaction((tx) => finishJob(tx, call));
  const now = context.clock.now();
  const { from, to } = nextListing(call.payload, now.getTime());
  const period = { from: new Date(from), to: new Date(to) };
  const listed = to > from ? await ask('listing', (http) => connector.discover?.(period, http)) : [];
  const nextAt = now.getTime() + (to < now.getTime() ? CATCH_UP_PAUSE_MS : reconcileAfterMs);
  await database.transaction(async (tx) => {
    await addFetches(tx, await unheardOf(tx, checked('listing', documentIds, listed)), now.toISOString());
    await postponeJob(tx, call, nextAt, { payload: { ...call.payload, listedTo: to } });
  });
};

export const prepareSystem: CallAttempt<Job> = async ({ database, connector, ask }, call) => {
  if (connector.prepare) await ask('preparation', (http) => connector.prepare?.(http));
  await database.transaction((tx) => finishJob(tx, call));
};

/** Asks, once in a process's life, for the calls that belong to no plan. */
export function startUpLoop({ database, context: { system, clock } }: Parts): Loop {
  const start = clock.now().getTime();
  let jobs = (['prepare', 'discover'] as const)
    .filter((action) => action in system.connector)
    .map((action) => ({ kind: jobKindOf(action), key: '', payload: { start, listedTo: start } }));

  async function runOnce() {
    if (jobs.length > 0) await database.transaction((tx) => enqueue(tx, jobs, clock.now().toISOString()));
    jobs = [];
    return undefined;
  }
  return { name: 'connector-start', everyMs: 86_400_000, runOnce };
}
