// Short names for the answers that several pages use.
import type { Answer, Item } from './routes.js';

export type Me = Answer<'/v1/me'>;
export type Role = Me['role'];
export type Employee = Answer<'/v1/employees/{employeeId}'>;
export type LeaveType = Item<'/v1/leave-types'>;
export type Holiday = Item<'/v1/holidays'>;
export type Message = Item<'/v1/approval-events'>;

export type LeavePlan = Item<'/v1/leave-plans'>;
export type TripPlan = Item<'/v1/trip-plans'>;
type OvertimePlan = Item<'/v1/overtime-plans'>;
type CancelRequest = Item<'/v1/cancel-requests'>;
export type Plan = LeavePlan | TripPlan | OvertimePlan | CancelRequest;
export type PlanStatus = Plan['status'];

export const PLAN_KINDS = ['leave-plan', 'trip-plan', 'overtime-plan', 'cancel-request'] as const;
export type PlanKind = (typeof PLAN_KINDS)[number];

export const planKindOf = (text?: string | null) => PLAN_KINDS.find((kind) => kind === text);

export function kindOf(plan: Plan): PlanKind {
  if ('leaveType' in plan) return 'leave-plan';
  if ('planId' in plan) return 'cancel-request';
  return 'destination' in plan ? 'trip-plan' : 'overtime-plan';
}

const WAITING_STATUSES: PlanStatus[] = ['Planned', 'Drafting', 'InApproval'];
export const PLAN_STATUSES: PlanStatus[] = [...WAITING_STATUSES, 'Approved', 'Rejected', 'Cancelled', 'DraftFailed'];

export const isWaiting = ({ status }: Pick<Plan, 'status'>) => WAITING_STATUSES.includes(status);
export const isLive = (plan: Pick<Plan, 'status'>) => isWaiting(plan) || plan.status === 'Approved';
