// The background work that calls the approval service.
import { setTimeout as sleep } from 'node:timers/promises';
import { describeFailure } from '../../base/database/failures.js';
import type { Loop } from '../../base/loop.js';
import type { Parts } from '../context.js';
import { ApprovalService } from './approval-service.js';
import { registerCallMetrics } from './call-metrics.js';
import type { ApprovalCall, CallAction } from './calls.js';
import { createDocument, recheckReference } from './create.js';
import { postponeCall } from './leases.js';
import { Pacing } from './pacing.js';
import { reconcileDocument, silenceWatchLoop } from './reconcile.js';
import type { Step } from './step.js';
import { reconcileWait, retryAfterWait, retryWait } from './timing.rules.js';
import { CallFailure } from './transport.js';
import { withdrawDocument } from './withdraw.js';
import { callWorker, POLL_MS } from './worker.js';

const STEPS: Record<CallAction, Step> = {
  create: createDocument,
  recheck: recheckReference,
  withdraw: withdrawDocument,
  reconcile: reconcileDocument,
};

export const SLOTS = { drafting: 8, reconciling: 2 };
/** Nobody waits for a lookup, so each takes at least this long: at most 50 a second from a process. */
const LOOKUP_MS = 40;

export function draftingLoops({ database, context, settings, log, metrics }: Parts): Loop[] {
  const countAttempt = registerCallMetrics(metrics, database, context.clock);
  const { APPROVAL_SERVICE_URL: url, APPROVAL_SERVICE_TOKEN: token, APPROVAL_TIMEOUT_MS: timeoutMs } = settings;
  if (!url) return [];
  const endpoint = { url, token, timeoutMs };
  const reconcileAfterMs = settings.RECONCILE_AFTER_SECONDS * 1000;
  const pacing = new Pacing(context.clock);

  async function recordFailure(call: ApprovalCall, { message: lastError, facts }: CallFailure) {
    const [now, attempts] = [context.clock.now().getTime(), call.attempts + 1];
    const asked = retryAfterWait(facts.retryAfter, now);
    if (facts.isOutage) pacing.metOutage(asked);
    const backoff =
      call.action === 'reconcile'
        ? reconcileWait(reconcileAfterMs * 2 ** call.attempts, reconcileAfterMs, Math.random())
        : retryWait(attempts, facts.isOutage ?? false, Math.random());
    log.warn(
      { planId: call.planId, action: call.action, attempts, lastError },
      'a call to the approval service failed',
    );
    await database.transaction((tx) => postponeCall(tx, call, now + Math.max(asked, backoff), { attempts, lastError }));
  }

  async function attempt(call: ApprovalCall, abandon: AbortSignal) {
    const { planId, action } = call;
    try {
      await STEPS[action](
        { database, context, reconcileAfterMs, service: new ApprovalService(endpoint, abandon) },
        call,
      );
      pacing.succeeded();
      countAttempt(1, { action, result: 'ok' });
    } catch (error) {
      countAttempt(1, { action, result: 'failed' });
      const failure =
        error instanceof CallFailure
          ? error
          : new CallFailure(`Leavebook failed: ${describeFailure(error)}`, { isOutage: true });
      await recordFailure(call, failure).catch((err: unknown) =>
        log.warn({ err, planId, action }, 'a failed call could not be recorded, and is made again when its lease ends'),
      );
    }
  }

  const isPaused = () => pacing.isPaused();
  const slowly = async (call: ApprovalCall, abandon: AbortSignal) => {
    await Promise.all([attempt(call, abandon), sleep(LOOKUP_MS)]);
  };
  return [
    {
      name: 'approval-calls',
      everyMs: POLL_MS,
      wakeOn: 'approval-calls',
      runOnce: callWorker(database, context.clock, { lane: 'drafting', slots: SLOTS.drafting, isPaused, attempt }),
    },
    silenceWatchLoop(database, context, reconcileAfterMs),
    {
      name: 'reconciliation',
      everyMs: POLL_MS,
      runOnce: callWorker(database, context.clock, {
        lane: 'reconciling',
        slots: SLOTS.reconciling,
        isPaused,
        attempt: slowly,
      }),
    },
  ];
}
