// The calls that belong to no plan or document: preparing the approval system, and listing its new documents.
import type { Sql } from '../base/database/sql.js';
import type { Loop } from '../base/loop.js';
import type { Parts } from '../context.js';
import { enqueue, finishJob, postponeJob, type Job } from '../jobs/jobs.js';
import { jobKindOf } from '../plans/follow-ups.js';
import { checked, documentIds } from './answers.rules.js';
import type { CallAttempt } from './calls.js';
import type { KnownDocument } from './connector-api.js';
import { addFetches } from './look-up.js';
import { nextListing, reconcileWait } from './timing.rules.js';

/** Listings are rate-limited, so catching up after a long stop is paced. */
const CATCH_UP_PAUSE_MS = 1000;

const unknownDocuments = (sql: Sql, ids: string[]) => sql.rows<KnownDocument>`
  SELECT listed."documentId" FROM unnest(${ids}::text[]) listed ("documentId")
  WHERE NOT EXISTS (SELECT FROM plans WHERE "approvalId" = listed."documentId")
    AND NOT EXISTS (SELECT FROM approval_messages WHERE "documentId" = listed."documentId" AND request IS NOT NULL)`;

/** In epoch milliseconds. */
interface ListingProgress {
  start: number;
  listedTo: number;
  /** When a listing last found a document that no callback had told of. */
  foundAt?: number;
}

/** Finds the documents whose callbacks were all lost. Vendors ration calls, so it lists ever more rarely while it finds none. */
export const discoverDocuments: CallAttempt<Job<ListingProgress>> = async (tools, call) => {
  const { database, context, connector, ask, reconcileAfterMs } = tools;
  if (!connector.discover) return database.transaction((tx) => finishJob(tx, call));
  const now = context.clock.now();
  const { from, to } = nextListing(call.payload, now.getTime());
  const period = { from: new Date(from), to: new Date(to) };
  const listed = to > from ? await ask('listing', (http) => connector.discover?.(period, http)) : [];
  await database.transaction(async (tx) => {
    const unknown = await unknownDocuments(tx, checked('listing', documentIds, listed));
    await addFetches(tx, unknown, now.toISOString());
    const foundAt = unknown.length > 0 ? now.getTime() : (call.payload.foundAt ?? call.payload.start);
    const wait =
      to < now.getTime() ? CATCH_UP_PAUSE_MS : reconcileWait(now.getTime() - foundAt, reconcileAfterMs, Math.random());
    await postponeJob(tx, call, now.getTime() + wait, { payload: { ...call.payload, listedTo: to, foundAt } });
  });
};

export const prepareSystem: CallAttempt<Job> = async ({ database, connector, ask }, call) => {
  if (connector.prepare) await ask('preparation', (http) => connector.prepare?.(http));
  await database.transaction((tx) => finishJob(tx, call));
};

/** Asks for both, once in a process's life. */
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
