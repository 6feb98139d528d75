// What a decision does to a plan.
import type { Plan, PlanPatch, PlanStatus } from './plan.js';

export const DECISIONS = ['Approved', 'Rejected', 'Cancel'] as const;
type Decision = (typeof DECISIONS)[number];

type DecisionOutcome = 'applied' | 'duplicate' | 'conflict' | 'ignored';

export interface DecisionMessage {
  status: Decision;
  approverId: string | null;
  rejectReason: string | null;
  occurredAt: string | null;
  receivedAt: string;
}

type PlanState = Pick<Plan, 'status' | 'approvedTime' | 'lastApprovalAt' | 'cancelAt'>;
type Cell = DecisionOutcome | ((plan: PlanState, occurredAt: string | null) => DecisionOutcome);

const isBefore = (a: string | null, b: string | null) => a !== null && b !== null && Date.parse(a) < Date.parse(b);

const cancelOfApproved: Cell = (plan, occurredAt) =>
  isBefore(occurredAt, plan.lastApprovalAt) ? 'conflict' : 'applied';

const approvalOfCancelled: Cell = (plan, occurredAt) => {
  const isNews = occurredAt && plan.cancelAt ? isBefore(plan.cancelAt, occurredAt) : plan.approvedTime === null;
  return isNews ? 'conflict' : 'ignored';
};

/** A plan in any other status has no approvalId, so no message reaches it. */
const STATE_TABLE: Partial<Record<PlanStatus, Record<Decision, Cell>>> = {
  InApproval: { Approved: 'applied', Rejected: 'applied', Cancel: 'applied' },
  Approved: { Approved: 'duplicate', Rejected: 'conflict', Cancel: cancelOfApproved },
  Rejected: { Approved: 'conflict', Rejected: 'duplicate', Cancel: 'ignored' },
  DraftFailed: { Approved: 'conflict', Rejected: 'ignored', Cancel: 'ignored' },
  Cancelled: { Approved: approvalOfCancelled, Rejected: 'ignored', Cancel: 'duplicate' },
};

/** `isFinal`: the plan's approval cannot be undone. */
export function outcomeOf(
  plan: PlanState,
  { status, occurredAt }: Pick<DecisionMessage, 'status' | 'occurredAt'>,
  isFinal = false,
): DecisionOutcome {
  if (isFinal && plan.status === 'Approved' && status === 'Cancel') return 'conflict';
  const cell = STATE_TABLE[plan.status]?.[status] ?? 'conflict';
  return typeof cell === 'string' ? cell : cell(plan, occurredAt);
}

/** What applying the message changes. */
export function effectOf(message: DecisionMessage): PlanPatch & { status: PlanStatus } {
  const { status, approverId, rejectReason, occurredAt, receivedAt } = message;
  switch (status) {
    case 'Approved':
      return { status, approverId, approvedTime: occurredAt ?? receivedAt, rejectReason: null, cancelAt: null };
    case 'Rejected':
      return { status, approverId, approvedTime: null, rejectReason };
    case 'Cancel':
      return { status: 'Cancelled', cancelAt: occurredAt };
  }
}

/** Any approval counts against an earlier Cancel, whatever its own outcome. */
export const isLatestApproval = (plan: PlanState, { status, occurredAt }: DecisionMessage) =>
  status === 'Approved' &&
  occurredAt !== null &&
  (plan.lastApprovalAt === null || isBefore(plan.lastApprovalAt, occurredAt));
