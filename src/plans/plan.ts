import type { Period } from '../base/dates.js';
import { PlanStatus } from '../base/generated/enums.js';

export { PlanStatus };
export const PLAN_STATUSES = Object.values(PlanStatus);

/** A waiting plan has no decision yet. */
const WAITING_STATUSES: PlanStatus[] = ['Planned', 'Drafting', 'InApproval'];
/** A live plan holds its days and its time. */
export const LIVE_STATUSES: PlanStatus[] = [...WAITING_STATUSES, 'Approved'];

export const isWaiting = ({ status }: { status: PlanStatus }) => WAITING_STATUSES.includes(status);
export const isLive = ({ status }: { status: PlanStatus }) => LIVE_STATUSES.includes(status);

/** What the rules of a kind need to know of a plan. */
export interface PlanCore<Details = unknown> extends Period {
  id: string;
  kind: string;
  employeeId: string;
  status: PlanStatus;
  details: Details;
  /** The earlier plan that it asks to replace or cancel. */
  targetId: string | null;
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
  replacedBy: string | null;
  draftUrl: string | null;
  createdAt: string;
  statusAt: string;
}

/** What a command may change. */
export const PATCHED_FIELDS = [
  'status',
  'approvalId',
  'approverId',
  'approvedTime',
  'rejectReason',
  'lastApprovalAt',
  'cancelAt',
  'replacedBy',
  'draftUrl',
] as const;
export type PlanPatch = Partial<Pick<Plan, (typeof PATCHED_FIELDS)[number] | 'details'>>;

/** The event by which a plan enters each status. */
export const STATUS_EVENTS = {
  Planned: 'planned',
  Drafting: 'drafting',
  DraftFailed: 'draft-failed',
  InApproval: 'in-approval',
  Approved: 'approved',
  Rejected: 'rejected',
  Cancelled: 'cancelled',
} as const satisfies Record<PlanStatus, string>;

/** The end of an event's type. */
export const EVENT_NAMES = [...Object.values(STATUS_EVENTS), 'recounted'] as const;
export type EventName = (typeof EVENT_NAMES)[number];
