// Finding the decisions whose messages never came.
import { NIL } from 'uuid';
import type { Database } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import type { Loop } from '../base/loop.js';
import type { Context } from '../context.js';
import { receiveMessages } from '../inbox/receive.js';
import { finishJob, postponeJob } from '../jobs/leases.js';
import { jobKindOf } from '../plans/follow-ups.js';
import { planOf, type CallAttempt } from './attempt.js';
import { addCalls } from './calls.js';
import { lookUpDecision } from './look-up.js';
import { reconcileWait } from './timing.rules.js';

const PLANS_A_PAGE = 1000;

/** OFFSET 0 keeps one index lookup a plan, in place of parsed every job. */
const waitingPlans = (sql: Sql, kind: string, after: string, cutoff: string) => sql.rows<{
  id: string;
  isNew: boolean;
}>`
  SELECT id, "statusAt" <= ${cutoff}::timestamptz AND NOT EXISTS (
    SELECT FROM jobs WHERE kind = ${jobKindOf('reconcile')} AND key = plan.id::text OFFSET 0
  ) AS "isNew" FROM (
    SELECT id, "statusAt" FROM plans WHERE kind = ${kind} AND status = 'InApproval' AND id > ${after}::uuid
    ORDER BY id LIMIT ${PLANS_A_PAGE}
  ) plan ORDER BY id`;

/**
 * Gives each plan that has waited long enough a `reconcile` call. It reads only InApproval plans, a page of each kind a
 * run, by an index that lists have anyway: submissions and decisions pay nothing for it.
 */
export function silenceWatchLoop(database: Database, context: Context, afterMs: number): Loop {
  const cursors = new Map<string, string>();

  async function runOnce() {
    if (cursors.size === 0) for (const { name } of context.kinds) cursors.set(name, NIL);
    const now = context.clock.now();
    for (const [kind, after] of cursors) {
      const page = await waitingPlans(database.sql, kind, after, new Date(now.getTime() - afterMs).toISOString());
      const calls = page.filter(({ isNew }) => isNew).map(({ id }) => ({ planId: id, action: 'reconcile' as const }));
      if (calls.length > 0) await database.transaction((tx) => addCalls(tx, calls, now.toISOString()));
      const last = page[PLANS_A_PAGE - 1];
      if (last) cursors.set(kind, last.id);
      else cursors.delete(kind);
    }
    return cursors.size > 0 ? 200 : undefined;
  }
  return { name: 'silence-watch', everyMs: Math.min(60_000, Math.max(500, afterMs / 10)), runOnce };
}

const messagesOf = (sql: Sql, documentId: string) => sql.rows<{ status: string | null; receivedAt: string }>`
  SELECT status, max("receivedAt") AS "receivedAt" FROM approval_messages WHERE "documentId" = ${documentId} GROUP BY status`;

export const reconcileDocument: CallAttempt = async (tools, call) => {
  const { database, context, reconcileAfterMs } = tools;
  const { status, statusAt, approvalId } = await planOf(database.sql, call);
  if (status !== 'InApproval' || approvalId === null || !context.system.connector.lookUp)
    return database.transaction((tx) => finishJob(tx, call));

  const stored = await messagesOf(database.sql, approvalId);
  const newsAt = Math.max(Date.parse(statusAt), ...stored.map(({ receivedAt }) => Date.parse(receivedAt)));
  const silence = context.clock.now().getTime() - newsAt;
  if (silence < reconcileAfterMs) {
    await database.transaction((tx) => postponeJob(tx, call, newsAt + reconcileAfterMs));
    return;
  }

  const found = await lookUpDecision(tools, approvalId);
  // An unknown word is held once, though each answer may carry a new time or id.
  const isHeld = found?.parsed.fault && stored.some((message) => message.status === found.parsed.status);
  const nextAt = context.clock.now().getTime() + reconcileWait(silence, reconcileAfterMs, Math.random());
  await database.transaction(async (tx) => {
    const receipts = found && !isHeld ? await receiveMessages(tx, context, found.arrivals) : [];
    const isDecided = receipts.length > 0 && receipts.every(({ outcome }) => outcome === 'applied');
    await (isDecided ? finishJob(tx, call) : postponeJob(tx, call, nextAt));
  });
};
