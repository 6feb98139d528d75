import type { Period } from '../base/dates.js';
import { PlanStatus } from '../base/generated/enums.js';

export { PlanStatus };
export const PLAN_STATUSES = Object.values(PlanStatus);

/** A live plan holds its days and its time. */
export const LIVE_STATUSES: PlanStatus[] = ['Planned', 'Drafting', 'InApproval', 'Approved'];

export const isLive = ({ status }: { status: PlanStatus }) => LIVE_STATUSES.includes(status);

/** What the rules of a kind need to know of a plan. */
export interface PlanCore<Details = unknown> extends Period {
  id: string;
  kind: string;
  employeeId: string;
  status: PlanStatus;
  details: Details;
}

/** A row of `plans`. Instants are text, in any RFC 3339 spelling. */
export interface Plan<Details = unknown> extends PlanCore<Details> {
  reason: string | null;
  version: number;
  approvalId: string | null;
  approverId: string | null;
  approvedTime: string | null;
  rejectReason: string | null;
  lastApprovalAt: string | null;
  cancelAt: string | null;
  createdAt: string;
  statusAt: string;
}

/** What may change after submission. */
export type PlanPatch = Partial<
  Pick<
    Plan,
    'status' | 'details' | 'approvalId' | 'approverId' | 'approvedTime' | 'rejectReason' | 'lastApprovalAt' | 'cancelAt'
  >
>;

/** The end of an event's type. A change that names no status is `recounted`. */
export const EVENT_NAMES: Record<PlanStatus, string> = {
  Planned: 'planned',
  Drafting: 'drafting',
  DraftFailed: 'draft-failed',
  InApproval: 'in-approval',
  Approved: 'approved',
  Rejected: 'rejected',
  Cancelled: 'cancelled',
};
