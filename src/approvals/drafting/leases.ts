// One process at a time works on a call. Leases go by the database's clock, so hosts need not agree on the time.
import type { Transaction } from '../../base/database/database.js';
import { fragment, type Sql } from '../../base/database/sql.js';
import type { ApprovalCall } from './calls.js';

/** Short, and renewed while the call is in hand: it outlasts any timeout, yet a killed process delays by seconds. */
export const LEASE_MS = 6000;
const LEASE_END = fragment`now() + ${LEASE_MS} * interval '1 millisecond'`;

/** Each has its own index and its own slots, so that no backlog of lookups holds up a new plan. */
const LANES = { drafting: fragment`action <> 'reconcile'`, reconciling: fragment`action = 'reconcile'` };
export type Lane = keyof typeof LANES;

export interface Holder {
  id: string;
  lane: Lane;
  /** The ids of the calls that it is working on. */
  inHand: string[];
}

export const claimCalls = (sql: Sql, holder: Holder, count: number, now: Date) => sql.rows<ApprovalCall>`
  UPDATE approval_calls SET "leaseHolder" = ${holder.id}::uuid, "leaseUntil" = ${LEASE_END}
  WHERE id = ANY (ARRAY(
    SELECT id FROM approval_calls
    WHERE ${LANES[holder.lane]} AND "nextAttemptAt" <= ${now.toISOString()}::timestamptz
      AND ("leaseUntil" IS NULL OR "leaseUntil" < now()) AND id <> ALL (${holder.inHand}::uuid[])
    ORDER BY "nextAttemptAt" LIMIT ${count} FOR UPDATE SKIP LOCKED
  )) RETURNING *`;

export const renewLeases = (sql: Sql, holder: Holder) => sql.run`
  UPDATE approval_calls SET "leaseUntil" = ${LEASE_END} WHERE id = ANY (ARRAY(
    SELECT id FROM approval_calls
    WHERE id = ANY (${holder.inHand}::uuid[]) AND "leaseHolder" = ${holder.id}::uuid FOR UPDATE SKIP LOCKED
  ))`;

/** A process that was paused past its lease finds no such row. */
const held = (call: ApprovalCall) => fragment`id = ${call.id}::uuid AND "leaseHolder" = ${call.leaseHolder}::uuid`;

export const stillHolds = async (tx: Transaction, call: ApprovalCall) =>
  (await tx.run`SELECT FROM approval_calls WHERE ${held(call)} FOR UPDATE`) > 0;

/** Commit this before sending, so that whoever comes next looks first. False: do not send. */
export async function markSent(tx: Transaction, call: ApprovalCall): Promise<boolean> {
  const marked = await tx.run`
    UPDATE approval_calls SET sends = sends + 1, "leaseUntil" = ${LEASE_END}
    WHERE ${held(call)} AND EXISTS (SELECT FROM plans WHERE plans.id = "planId" AND status = 'Drafting')`;
  return marked > 0;
}

/** Gives the call back, to be made again at `at`. False if it was no longer ours. */
export async function postponeCall(
  tx: Transaction,
  call: ApprovalCall,
  at: number,
  { attempts = 0, lastError = null, seen = call.seen }: Partial<ApprovalCall> = {},
): Promise<boolean> {
  const postponed = await tx.run`
    UPDATE approval_calls SET "nextAttemptAt" = ${new Date(at).toISOString()}::timestamptz, "leaseHolder" = NULL,
      "leaseUntil" = NULL, attempts = ${attempts}, "lastError" = ${lastError}, seen = ${seen}::text[]
    WHERE ${held(call)}`;
  return postponed > 0;
}

export async function finishCall(tx: Transaction, call: ApprovalCall): Promise<void> {
  await tx.run`DELETE FROM approval_calls WHERE ${held(call)}`;
}
