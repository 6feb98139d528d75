// The background work that calls the approval system.
import { setTimeout as sleep } from 'node:timers/promises';
import { backoff, retryAfterWait } from '../base/backoff.js';
import { describeFailure } from '../base/database/failures.js';
import type { Sql } from '../base/database/sql.js';
import type { Parts } from '../context.js';
import type { Job } from '../jobs/jobs.js';
import { Pacing } from '../jobs/pacing.js';
import type { Background, JobKind } from '../jobs/worker.js';
import { jobKindOf } from '../plans/follow-ups.js';
import { CallFailure } from './answers.rules.js';
import { ACTION, CALL_ACTIONS, IS_OWED, URGENT_ACTIONS, type CallAction, type CallAttempt } from './calls.js';
import { createDocument, recheckReference, withdrawDocument } from './create-and-withdraw.js';
import { draftExpiry } from './drafts.js';
import { readKeptCallback } from './kept-callbacks.js';
import { fetchDocument, reconcileDocument, silenceWatchLoop } from './look-up.js';
import { asker } from './run-connector.js';
import { discoverDocuments, prepareSystem, startUpLoop } from './system-calls.js';
import { retryWait } from './timing.rules.js';

/** Nobody waits for a lookup, so each takes at least this long: at most 50 a second from a process. */
const LOOKUP_MS = 40;
/** The call that got a Retry-After waits all of it. The others wait this much, as it may not be meant for them. */
const LONGEST_PAUSE_MS = 5000;

const ATTEMPTS: Record<CallAction, CallAttempt<never>> = {
  create: createDocument,
  recheck: recheckReference,
  withdraw: withdrawDocument,
  reconcile: reconcileDocument,
  fetch: fetchDocument,
  read: readKeptCallback,
  discover: discoverDocuments,
  prepare: prepareSystem,
};

/** Lookups have slots of their own, so that no backlog of them holds up a new plan. */
export const SLOTS = { drafting: 8, reconciling: 2 };

const asCallFailure = (error: unknown) =>
  error instanceof CallFailure
    ? error
    : new CallFailure({ code: 'internal', detail: describeFailure(error) }, { isOutage: true });

export function callWork(parts: Parts): Background {
  const { settings } = parts;
  const { clock, system } = parts.context;
  const countAttempt = registerCallMetrics(parts);
  const canCall = Boolean(settings.APPROVAL_SERVICE_URL) || Boolean(settings.APPROVAL_CONNECTOR);
  if (!canCall && !settings.APPROVAL_HOOK_SECRET) return {};
  const reconcileAfterMs = settings.RECONCILE_AFTER_SECONDS * 1000;
  const pacing = new Pacing(clock, LONGEST_PAUSE_MS);

  function kindFor(action: CallAction): JobKind {
    async function run(job: Job, abandon: AbortSignal) {
      const database = parts.database.inTrace(job.traceparent);
      const ask = asker(settings, abandon, job.traceparent);
      const tools = { ...parts, database, connector: system.connector, ask, reconcileAfterMs };
      const least = action === 'reconcile' ? sleep(LOOKUP_MS) : undefined;
      await ATTEMPTS[action](tools, job as never).finally(() => least);
      pacing.succeeded();
      countAttempt(1, { action, result: 'ok' });
    }

    function failed({ attempts }: Job, error: unknown) {
      const { fault, pace } = asCallFailure(error);
      const asked = retryAfterWait(pace.retryAfter, clock.now().getTime());
      countAttempt(1, { action, result: 'failed' });
      if (pace.isOutage) pacing.metOutage(asked);
      const wait =
        action === 'reconcile'
          ? Math.max(reconcileAfterMs, backoff(attempts + 1, reconcileAfterMs, 16 * reconcileAfterMs))
          : retryWait(attempts + 1, pace.isOutage ?? false, Math.random());
      return { failure: fault, waitMs: Math.max(asked, wait) };
    }
    return { name: jobKindOf(action), run, failed };
  }

  const isPaused = () => pacing.isPaused();
  const calling = { name: 'approval-calls', slots: SLOTS.drafting, isPaused };
  // A process that has only the hook leaves the calls to those that can make them.
  if (!canCall) return { workers: [{ ...calling, kinds: [kindFor('read')] }] };

  const allButReconcile = CALL_ACTIONS.filter((action) => action !== 'reconcile').map(kindFor);
  return {
    workers: [
      { ...calling, kinds: [...allButReconcile, draftExpiry(parts)] },
      { name: 'reconciliation', slots: SLOTS.reconciling, isPaused, kinds: [kindFor('reconcile')] },
    ],
    loops: [startUpLoop(parts), ...(system.connector.lookUp ? [silenceWatchLoop(parts, reconcileAfterMs)] : [])],
  };
}

const readCalls = (sql: Sql) => sql.rows<{ action: CallAction; pending: number; failing: number; oldest: string }>`
  SELECT ${ACTION} AS action, count(*) AS pending, count(*) FILTER (WHERE attempts > 0) AS failing, min("createdAt") AS oldest
  FROM jobs WHERE (${ACTION} <> 'reconcile' OR attempts > 0) AND ${IS_OWED} GROUP BY kind`;

/** Gives the counter of attempts. The gauges work with no approval service set too, when calls may be left waiting. */
function registerCallMetrics({ metrics, database, context: { clock } }: Parts) {
  const count = metrics.counter('approval_call_attempts_total', 'Attempts at calls to the approval service', [
    'action',
    'result',
  ]);
  for (const action of CALL_ACTIONS) for (const result of ['ok', 'failed']) count(0, { action, result });
  const failing = metrics.gauge('approval_calls_failing', 'Calls whose last attempt failed', ['action']);
  const pending = metrics.gauge('approval_calls_pending', 'Documents still to be created, withdrawn or fetched', [
    'action',
  ]);
  const age = metrics.gauge('approval_calls_oldest_seconds', 'The longest that one of those has waited', ['action']);

  metrics.onScrape(async () => {
    const rows = await readCalls(database.sql);
    const rowOf = (action: CallAction) => rows.find((row) => row.action === action);
    for (const action of CALL_ACTIONS) failing(rowOf(action)?.failing ?? 0, { action });
    for (const action of URGENT_ACTIONS) {
      const row = rowOf(action);
      pending(row?.pending ?? 0, { action });
      age(row ? Math.max(0, clock.now().getTime() - Date.parse(row.oldest)) / 1000 : 0, { action });
    }
  });
  return count;
}
