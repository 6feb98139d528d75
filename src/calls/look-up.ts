// Asking the approval system about documents: those whose decisions never came, and those that a callback or a
// listing only named.
import { NIL } from 'uuid';
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import type { Loop } from '../base/loop.js';
import type { ApprovalSystem, Parts } from '../context.js';
import { isMalformed, PASSING_STATES, type Arrival, type Message, type ParsedMessage } from '../inbox/message.js';
import { receiveMessages } from '../inbox/receive.js';
import { enqueue, finishJob, postponeJob, type Job } from '../jobs/jobs.js';
import { jobKindOf } from '../plans/follow-ups.js';
import { CallFailure, checked, isBytes, lookup } from './answers.rules.js';
import { addCalls, planOfCall, type CallAttempt, type CallTools } from './calls.js';
import type { KnownDocument } from './connector-api.js';
import type { Ask } from './run-connector.js';
import { reconcileWait } from './timing.rules.js';

const PLANS_A_PAGE = 1000;

/** What the system says of the document, as messages for the inbox. */
export async function lookUp(system: ApprovalSystem, ask: Ask, document: KnownDocument): Promise<Arrival[]> {
  const answer = await ask('lookup', (http) => system.connector.lookUp?.(document, http));
  const arrivals = checked('lookup', lookup, answer).map((said) => {
    const { body, parsed } = isBytes(said)
      ? { body: Buffer.from(said), parsed: system.readAnswer(said) }
      : system.readPlain(said);
    if (isMalformed(parsed.fault)) throw new CallFailure({ code: 'unreadable-lookup', fault: parsed.fault });
    return { body, parsed };
  });
  if (arrivals.length > 0 && !arrivals.some(({ parsed }) => parsed.documentId === document.documentId))
    throw new CallFailure({ code: 'other-document' });
  return arrivals;
}

/** `parsed` is the document's own latest state, and `arrivals` may also tell of others. */
export async function lookUpState({ database, context, connector, ask }: CallTools, documentId: string) {
  const draft = connector.openDraft && (await database.sql.prisma.draft.findUnique({ where: { documentId } }));
  const arrivals = await lookUp(context.system, ask, { documentId, locator: draft?.locator ?? undefined });
  const { parsed } = arrivals.findLast((arrival) => arrival.parsed.documentId === documentId) ?? {};
  return parsed && { parsed, arrivals, isUndecided: PASSING_STATES.some((state) => state === parsed.status) };
}

/** OFFSET 0 keeps one index lookup a plan, in place of reading every job. */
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
export function silenceWatchLoop({ database, context }: Parts, afterMs: number): Loop {
  const cursors = new Map<string, string>();

  async function runOnce() {
    if (cursors.size === 0) for (const { name } of context.kinds) cursors.set(name, NIL);
    const now = context.clock.now();
    const cutoff = new Date(now.getTime() - afterMs).toISOString();
    const pages = await database.sql.batch((batch) =>
      Array.from(cursors, async ([kind, after]) => ({ kind, page: await waitingPlans(batch, kind, after, cutoff) })),
    );
    for (const { kind, page } of pages) {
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

type Stored = Pick<Message, 'status' | 'request' | 'receivedAt'>;

/** What has been said of the document, each thing once, in order. */
const messagesOf = (sql: Sql, documentId: string) => sql.rows<Stored>`
  SELECT status, request, max("receivedAt") AS "receivedAt" FROM approval_messages WHERE "documentId" = ${documentId}
  GROUP BY status, request ORDER BY max(arrival)`;

/** Each answer may carry a new time or id, so only its content tells whether it has been heard. */
function isNews({ parsed, isUndecided }: { parsed: ParsedMessage; isUndecided: boolean }, stored: Stored[]): boolean {
  if (parsed.fault) return !stored.some(({ status }) => status === parsed.status);
  if (!isUndecided) return true;
  // An edit whose callback was lost.
  const known = stored.findLast(({ request }) => request !== null);
  return known !== undefined && parsed.request !== null && parsed.request !== known.request;
}

export const reconcileDocument: CallAttempt = async (tools, call) => {
  const { database, context, reconcileAfterMs } = tools;
  const { status, statusAt, approvalId } = await planOfCall(database.sql, call);
  if (status !== 'InApproval' || approvalId === null || !context.system.connector.lookUp)
    return database.transaction((tx) => finishJob(tx, call));

  const stored = await messagesOf(database.sql, approvalId);
  const lastMessageAt = Math.max(Date.parse(statusAt), ...stored.map(({ receivedAt }) => Date.parse(receivedAt)));
  const silence = context.clock.now().getTime() - lastMessageAt;
  if (silence < reconcileAfterMs)
    return database.transaction((tx) => postponeJob(tx, call, lastMessageAt + reconcileAfterMs));

  const found = await lookUpState(tools, approvalId);
  const nextAt = context.clock.now().getTime() + reconcileWait(silence, reconcileAfterMs, Math.random());
  await database.transaction(async (tx) => {
    const results = found && isNews(found, stored) ? await receiveMessages(tx, context, found.arrivals) : [];
    const isDecided = results.length > 0 && results.every(({ outcome }) => outcome === 'applied');
    await (isDecided ? finishJob(tx, call) : postponeJob(tx, call, nextAt));
  });
};

/** Each status that is announced gets a lookup of its own, since the connector may rely on it. */
export function addFetches(
  tx: Transaction,
  documents: KnownDocument[],
  at: string,
  traceparent?: string,
): Promise<void> {
  const keyOf = ({ documentId, announced }: KnownDocument) => `${announced?.status.slice(0, 40) ?? ''} ${documentId}`;
  const jobs = documents.map((document) => ({
    kind: jobKindOf('fetch'),
    key: keyOf(document),
    payload: document,
    traceparent,
  }));
  return enqueue(tx, jobs, at);
}

export const fetchDocument: CallAttempt<Job<KnownDocument>> = async ({ database, context, ask }, call) => {
  const arrivals = await lookUp(context.system, ask, call.payload);
  await database.transaction(async (tx) => {
    await receiveMessages(tx, context, arrivals);
    await finishJob(tx, call);
  });
};
