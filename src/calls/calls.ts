// The calls that are owed to the approval system. Each is a job, whose kind is its action.
import { setTimeout as sleep } from 'node:timers/promises';
import { validate as isUuid } from 'uuid';
import type { Transaction } from '../base/database/database.js';
import { andIf, fragment, type Sql } from '../base/database/sql.js';
import { notFound, Problem } from '../base/problem.js';
import type { CallFault } from '../base/sentences/approvals.js';
import type { Parts } from '../context.js';
import { announceJob, enqueue, jobsTable, KEEPS_FAILING, type Job } from '../jobs/jobs.js';
import { callJob, jobKindOf, type NewCall } from '../plans/follow-ups.js';
import { plansWithIds } from '../plans/plan-queries.js';
import type { Plan } from '../plans/plan.js';
import type { Connector } from './connector-api.js';
import type { Ask } from './run-connector.js';

export const CALL_ACTIONS = [
  'create',
  'recheck',
  'withdraw',
  'reconcile',
  'fetch',
  'read',
  'discover',
  'prepare',
] as const;
export type CallAction = (typeof CALL_ACTIONS)[number];

/** Someone waits for these. The others mostly wait on purpose. */
export const URGENT_ACTIONS: CallAction[] = ['create', 'withdraw', 'fetch'];

export interface CallPayload extends Pick<NewCall, 'documentId' | 'seen'> {
  /** How many creation requests may have reached the system. */
  sends?: number;
}

export type PlanCall = Job<CallPayload> & { planId: string };

/** They are due at once. It fits into a batch. */
export const addCalls = (tx: Transaction, calls: NewCall[], at: string) => enqueue(tx, calls.map(callJob), at);

const IS_CALL = fragment`kind = ANY (${CALL_ACTIONS.map(jobKindOf)}::text[])`;
export const ACTION = fragment`split_part(kind, '.', 2)`;

/**
 * A decision leaves its plan's `reconcile` job alone, to stay fast: the job goes when it is next due. `discover` never
 * ends, so it is owed only while it fails.
 */
export const IS_OWED = fragment`${IS_CALL} AND CASE ${ACTION}
  WHEN 'reconcile' THEN (SELECT status = 'InApproval' FROM plans WHERE plans.id = "planId")
  WHEN 'discover' THEN attempts > 0 ELSE true END`;

/** It keeps failing, or the system has put off for over a minute an urgent call. */
export const IS_STUCK = fragment`attempts > 0 AND (${KEEPS_FAILING}
  OR ${ACTION} = ANY (${URGENT_ACTIONS}::text[]) AND "nextAttemptAt" > "createdAt" + interval '1 minute')`;

interface CallFilter {
  id?: string;
  planId?: string | null;
  failing?: boolean | null;
  stuck?: boolean | null;
  after?: string | null;
}

const LISTED = ['id', 'planId', 'attempts', 'nextAttemptAt', 'createdAt'] as const;

export interface ListedCall extends Pick<Job, (typeof LISTED)[number]> {
  action: CallAction;
  documentId: string | null;
  failure: CallFault | null;
  planKind: string | null;
  plan: (Pick<Plan, 'employeeId' | 'startDate' | 'endDate'> & { employeeName: string | null }) | null;
}

export function listCalls(sql: Sql, { id, planId, failing, stuck, after }: CallFilter, limit: number) {
  return sql.rows<ListedCall>`
    SELECT ${jobsTable.columns(LISTED)}, failure, ${ACTION} AS action,
      coalesce(payload ->> 'documentId', (SELECT "approvalId" FROM plans WHERE plans.id = "planId" AND jobs.kind = ${jobKindOf('reconcile')})) AS "documentId",
      (SELECT kind FROM plans WHERE plans.id = "planId") AS "planKind",
      (SELECT json_build_object('employeeId', "employeeId", 'employeeName', name, 'startDate', "startDate", 'endDate', "endDate")
        FROM plans JOIN employees USING ("employeeId") WHERE plans.id = "planId") AS plan
    FROM jobs WHERE ${id ? fragment`id = ${id}::uuid AND ${IS_CALL}` : IS_OWED}
    ${andIf(planId, fragment`"planId" = ${planId}::uuid`)}
    ${andIf(failing, fragment`(attempts > 0) = ${failing}`)}
    ${andIf(stuck, fragment`(${IS_STUCK}) = ${stuck}`)}
    ${andIf(after, fragment`id > ${after}::uuid`)}
    ORDER BY id LIMIT ${limit}`;
}

const findCall = async (sql: Sql, id: string) => (isUuid(id) ? await listCalls(sql, { id }, 1) : [])[0];

export async function getCall(sql: Sql, id: string): Promise<ListedCall> {
  const call = await findCall(sql, id);
  if (!call) throw notFound({ why: 'call' });
  return call;
}

export async function makeDue(tx: Transaction, call: ListedCall, at: string): Promise<ListedCall> {
  await tx.prisma.job.updateMany({ where: { id: call.id }, data: { nextAttemptAt: at } });
  announceJob(tx, jobKindOf(call.action), at);
  return { ...call, nextAttemptAt: at };
}

/** A plan waits for its `create` and `reconcile`, and without `discover` a lost document would stay lost. */
export const isDismissible = ({ action }: ListedCall) => !['create', 'reconcile', 'discover'].includes(action);

export async function dismissCall(tx: Transaction, id: string): Promise<ListedCall> {
  const call = await getCall(tx, id);
  if (!isDismissible(call))
    throw new Problem('wrong-status', { why: 'call-needed', action: call.action, planId: call.planId });
  await tx.prisma.job.deleteMany({ where: { id } });
  return call;
}

export interface CallTools extends Parts {
  connector: Connector;
  ask: Ask;
  reconcileAfterMs: number;
}

/** A call's `JobKind.run`. */
export type CallAttempt<Call extends Job = PlanCall> = (tools: CallTools, call: Call) => Promise<void>;

export async function planOfCall(sql: Sql, { planId }: PlanCall): Promise<Plan> {
  const [plan] = await plansWithIds(sql, [planId], 'all');
  if (!plan) throw new Error('A call has no plan');
  return plan;
}

export const ATTEMPT_RESULTS = ['succeeded', 'refused', 'failed', 'pending', 'settled'] as const;

const POLL_MS = 100;

/** Any process may make the attempt, so its result is read from the database. */
export async function attemptNow(
  { database, context }: Parts,
  id: string,
  deadline: number,
): Promise<{ result: (typeof ATTEMPT_RESULTS)[number]; call?: ListedCall }> {
  const at = context.clock.now();
  const before = await database.transaction(async (tx) => {
    const call = await findCall(tx, id);
    return call && makeDue(tx, call, at.toISOString());
  });
  if (!before) return { result: 'settled' };

  for (;;) {
    await sleep(POLL_MS);
    const call = await findCall(database.sql, id);
    if (!call) {
      const [plan] = before.action === 'create' ? await plansWithIds(database.sql, [before.planId ?? ''], 'all') : [];
      if (plan?.status === 'Cancelled') return { result: 'settled' };
      return { result: plan?.status === 'DraftFailed' ? 'refused' : 'succeeded' };
    }
    if (call.attempts > before.attempts) return { result: 'failed', call };
    if (call.attempts === 0 && Date.parse(call.nextAttemptAt) > at.getTime()) return { result: 'succeeded', call };
    if (Date.now() + 5 * POLL_MS > deadline) return { result: 'pending', call };
  }
}
