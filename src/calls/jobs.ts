// The background work that calls the approval system.
import { setTimeout as sleep } from 'node:timers/promises';
import { backoff } from '../base/backoff.js';
import { describeFailure } from '../base/database/failures.js';
import type { Parts } from '../context.js';
import type { Background } from '../jobs/background.js';
import type { Job } from '../jobs/jobs.js';
import type { JobKind } from '../jobs/worker.js';
import { jobKindOf } from '../plans/follow-ups.js';
import type { CallAttempt } from './attempt.js';
import { registerCallMetrics } from './call-metrics.js';
import { CALL_ACTIONS, type CallAction } from './calls.js';
import { createDocument, recheckReference } from './create.js';
import { draftExpiry } from './drafts.js';
import { CallFailure } from './failures.rules.js';
import { discoverDocuments, fetchDocument, prepareSystem, startUpLoop } from './fetching.js';
import { asker } from './guard.js';
import { readKeptCallback } from './kept-callbacks.js';
import { Pacing } from './pacing.js';
import { reconcileDocument, silenceWatchLoop } from './reconcile.js';
import { retryAfterWait, retryWait } from './timing.rules.js';
import { withdrawDocument } from './withdraw.js';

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
/** Nobody waits for a lookup, so each takes at least this long: at most 50 a second from a process. */
const LOOKUP_MS = 40;

const asCallFailure = (error: unknown) =>
  error instanceof CallFailure
    ? error
    : new CallFailure({ code: 'internal', detail: describeFailure(error) }, { isOutage: true });

export function callWork(parts: Parts): Background {
  const { database, context, settings, metrics } = parts;
  const { clock, system } = context;
  const countAttempt = registerCallMetrics(metrics, database, clock);
  if (!settings.APPROVAL_SERVICE_URL && !settings.APPROVAL_CONNECTOR && !settings.APPROVAL_HOOK_SECRET) return {};
  const reconcileAfterMs = settings.RECONCILE_AFTER_SECONDS * 1000;
  const pacing = new Pacing(clock);

  function kindFor(action: CallAction): JobKind {
    async function run(job: Job, abandon: AbortSignal) {
      const tools = { ...parts, connector: system.connector, ask: asker(settings, abandon), reconcileAfterMs };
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

  const worker = (name: string, slots: number, kinds: JobKind[]) => ({
    name,
    slots,
    kinds,
    isPaused: () => pacing.isPaused(),
  });
  // A process that has only the hook leaves the calls to those that can make them.
  if (!settings.APPROVAL_SERVICE_URL && !settings.APPROVAL_CONNECTOR)
    return { workers: [worker('approval-calls', SLOTS.drafting, [kindFor('read')])] };

  const awaited = CALL_ACTIONS.filter((action) => action !== 'reconcile').map(kindFor);
  return {
    workers: [
      worker('approval-calls', SLOTS.drafting, [...awaited, draftExpiry(parts)]),
      worker('reconciliation', SLOTS.reconciling, [kindFor('reconcile')]),
    ],
    loops: [
      startUpLoop(parts),
      ...(system.connector.lookUp ? [silenceWatchLoop(database, context, reconcileAfterMs)] : []),
    ],
  };
}
