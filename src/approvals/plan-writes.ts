// The statements behind `Changes`, and for it alone.
import type { Transaction } from '../base/database/database.js';
import { recordsOf } from '../base/database/sql.js';
import type { HistoryLine } from './plan-queries.js';
import type { Plan } from './plan.js';

export async function insertPlans(tx: Transaction, plans: Plan[]): Promise<void> {
  if (plans.length > 0) await tx.write`INSERT INTO plans SELECT * FROM ${recordsOf('plans', plans)}`;
}

/** Only what can change, since the size of a batch's parameters is much of its cost. */
export const updateOf = (plan: Plan, withDetails: boolean) => ({
  id: plan.id,
  status: plan.status,
  statusAt: plan.statusAt,
  version: plan.version,
  approvalId: plan.approvalId,
  approverId: plan.approverId,
  approvedTime: plan.approvedTime,
  rejectReason: plan.rejectReason,
  lastApprovalAt: plan.lastApprovalAt,
  cancelAt: plan.cancelAt,
  details: withDetails ? plan.details : undefined,
});

export async function updatePlans(tx: Transaction, updates: ReturnType<typeof updateOf>[]): Promise<void> {
  if (updates.length === 0) return;
  await tx.write`
    UPDATE plans SET status = given.status, "statusAt" = given."statusAt", version = given.version,
      "approvalId" = given."approvalId", "approverId" = given."approverId", "approvedTime" = given."approvedTime",
      "rejectReason" = given."rejectReason", "lastApprovalAt" = given."lastApprovalAt", "cancelAt" = given."cancelAt",
      details = coalesce(given.details, plans.details)
    FROM ${recordsOf('plans', updates)} given WHERE plans.id = given.id`;
}

export async function insertHistory(tx: Transaction, lines: HistoryLine[]): Promise<void> {
  if (lines.length === 0) return;
  await tx.write`
    INSERT INTO plan_history ("planId", version, status, amount, cause, reason, at)
    SELECT "planId", version, status, amount, cause, reason, at FROM ${recordsOf('plan_history', lines)}`;
}

export async function deleteBookings(tx: Transaction, plans: Plan[]): Promise<void> {
  if (plans.length > 0)
    await tx.write`DELETE FROM bookings WHERE "planId" = ANY (${plans.map(({ id }) => id)}::uuid[])`;
}

export async function insertBookings(tx: Transaction, bookings: object[]): Promise<void> {
  if (bookings.length > 0) await tx.write`INSERT INTO bookings SELECT * FROM ${recordsOf('bookings', bookings)}`;
}
