// Short names for the answers that several pages use.
import type { Answer, Body, Item } from './routes.js';

export type Me = Answer<'/v1/me'>;
export type Role = Me['role'];
export type Employee = Answer<'/v1/employees/{employeeId}'>;
export type LeaveType = Item<'/v1/leave-types'>;
export type Team = Item<'/v1/teams'>;
export type Holiday = Item<'/v1/holidays'>;
export type Message = Item<'/v1/approval-events'>;
export type Webhook = Item<'/v1/webhooks'>;

export type Balance = Item<'/v1/employees/{employeeId}/balances'>;
export type PermitBalance = Balance['permits'][number];
export type Permit = Item<'/v1/employees/{employeeId}/permits'>;
export type LedgerLine = Item<'/v1/employees/{employeeId}/ledger'>;
export type Statement = Answer<'/v1/employees/{employeeId}/statement'>;
export type StatementFigures = Statement['hours'];
export type RegisterRow = Item<'/v1/register'>;
export type Basis = NonNullable<Permit['basis']>;
export type PolicyBasis = Extract<Basis, { policy: string }>;
export type StatutoryBasis = Exclude<Basis, PolicyBasis>;

export type Policy = Item<'/v1/policies'>;
export type PolicyInput = Body<'/v1/policies/{name}', 'put'>;
export type PreviewedGrant = Answer<'/v1/policy-previews', 'post'>['items'][number];
export type Membership = NonNullable<Employee['policies']>[number];
export type NewHireDefaults = Item<'/v1/new-hires'>;

export type LeavePlan = Item<'/v1/leave-plans'>;
type TripPlan = Item<'/v1/trip-plans'>;
type OvertimePlan = Item<'/v1/overtime-plans'>;
/** api/plans.ts adds the `target` of one that cancels a whole plan. */
type CancelRequest = Item<'/v1/cancel-requests'> & { target?: Plan };
export type Plan = LeavePlan | TripPlan | OvertimePlan | CancelRequest;
export type PlanStatus = Plan['status'];

export type PlanKind = Plan['kind'];
export const PLAN_KINDS: PlanKind[] = ['leave-plan', 'trip-plan', 'overtime-plan', 'cancel-request'];

export const planKindOf = (text?: string | null) => PLAN_KINDS.find((kind) => kind === text);

const WAITING_STATUSES: PlanStatus[] = ['Planned', 'Drafting', 'InApproval'];
export const PLAN_STATUSES: PlanStatus[] = [...WAITING_STATUSES, 'Approved', 'Rejected', 'Cancelled', 'DraftFailed'];

export const isWaiting = ({ status }: Pick<Plan, 'status'>) => WAITING_STATUSES.includes(status);
export const isLive = (plan: Pick<Plan, 'status'>) => isWaiting(plan) || plan.status === 'Approved';
