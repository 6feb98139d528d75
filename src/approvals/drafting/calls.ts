// The calls that are owed to the approval service. A row lives until its work is done.
import { v7 as newId, validate as isUuid } from 'uuid';
import type { Transaction } from '../../base/database/database.js';
import { andIf, fragment, nothing, recordsOf, type Sql } from '../../base/database/sql.js';
import { CallAction } from '../../base/generated/enums.js';
import { notFound, Problem } from '../../base/problem.js';

export type { CallAction };
export const CALL_ACTIONS = Object.values(CallAction);

/** A row of `approval_calls`. */
export interface ApprovalCall {
  id: string;
  planId: string;
  action: CallAction;
  documentId: string;
  sends: number;
  seen: string[];
  attempts: number;
  lastError: string | null;
  nextAttemptAt: string;
  createdAt: string;
  leaseHolder: string | null;
}

export type NewCall = Pick<ApprovalCall, 'planId' | 'action'> & Partial<Pick<ApprovalCall, 'documentId' | 'seen'>>;

/** They are due at once. A call that is owed already stays as it is. */
export async function addCalls(tx: Transaction, calls: NewCall[], at: string): Promise<void> {
  if (calls.length === 0) return;
  const start = { documentId: '', sends: 0, seen: [], attempts: 0, nextAttemptAt: at, createdAt: at };
  const rows = calls.map((call) => ({ id: newId(), ...start, ...call }));
  tx.signal('approval-calls');
  await tx.write`
    INSERT INTO approval_calls SELECT * FROM ${recordsOf('approval_calls', rows)}
    ON CONFLICT ("planId", action, "documentId") DO NOTHING`;
}

/** A decision leaves its plan's `reconcile` row alone, to stay fast. The row goes when it is next due. */
export const IS_OWED = fragment`
  (action <> 'reconcile' OR (SELECT status = 'InApproval' FROM plans WHERE plans.id = "planId"))`;

export interface CallFilter {
  id?: string;
  planId?: string | null;
  failing?: boolean | null;
  after?: string | null;
}

export type ListedCall = ApprovalCall & { planKind: string };

export function listCalls(sql: Sql, { id, planId, failing, after }: CallFilter, limit: number) {
  return sql.rows<ListedCall>`
    SELECT *, (SELECT kind FROM plans WHERE plans.id = "planId") AS "planKind" FROM approval_calls
    WHERE ${id ? fragment`id = ${id}::uuid` : IS_OWED}
    ${andIf(planId, fragment`"planId" = ${planId}::uuid`)}
    ${andIf(failing, fragment`${failing ? nothing : fragment`NOT`} attempts > 0`)}
    ${andIf(after, fragment`id > ${after}::uuid`)}
    ORDER BY id LIMIT ${limit}`;
}

async function getCall(sql: Sql, id: string): Promise<ListedCall> {
  const [call] = isUuid(id) ? await listCalls(sql, { id }, 1) : [];
  if (!call) throw notFound('such call (one that has succeeded is gone)');
  return call;
}

export async function retryCall(tx: Transaction, id: string, at: string): Promise<ListedCall> {
  const call = await getCall(tx, id);
  await tx.run`UPDATE approval_calls SET "nextAttemptAt" = ${at}::timestamptz WHERE id = ${id}::uuid`;
  tx.signal('approval-calls');
  return { ...call, nextAttemptAt: at };
}

export async function dismissCall(tx: Transaction, id: string): Promise<ListedCall> {
  const call = await getCall(tx, id);
  if (call.action === 'create' || call.action === 'reconcile')
    throw new Problem('wrong-status', `The plan waits for this ${call.action} call. Cancel the plan to end it.`);
  await tx.run`DELETE FROM approval_calls WHERE id = ${id}::uuid`;
  return call;
}
