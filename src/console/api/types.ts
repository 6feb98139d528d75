// The parts of the API's answers that the console reads.
export type Role = 'admin' | 'service' | 'reader' | 'employee';

export interface Me {
  name: string;
  role: Role;
  employeeId: string | null;
  region: string;
  timeZone: string;
  canRequestApproval: boolean;
}

export interface Page<T> {
  items: T[];
  next: string | null;
}

export interface Status {
  database: 'up' | 'down';
  broker: 'up' | 'down' | 'off';
  held: Record<HeldOutcome, number>;
  outboxPending: number;
  outboxOldestSeconds: number;
  inApprovalOldestSeconds: number;
}

export interface Employee {
  employeeId: string;
  name: string | null;
  team: string | null;
  region: string;
  hiredOn: string | null;
  lastWorkingDay: string | null;
  accrual: 'kr-hire-date' | 'kr-fiscal-year' | null;
  accrualFrom: string | null;
}

export type Figures = Record<'granted' | 'used' | 'reserved' | 'available', number>;

export interface Permit extends Figures {
  name: string;
  validFrom: string;
  validTo: string;
  charges: { planId: string; days: number }[];
}

export interface Balance extends Figures {
  leaveType: string;
  permits: Permit[];
}

export interface LedgerEntry {
  at: string;
  kind: string;
  leaveType: string;
  days: number;
  change: number;
  permit: string | null;
  planId: string | null;
  reason?: string | null;
  cause: string;
}

export const PLAN_KINDS = ['leave-plan', 'trip-plan', 'overtime-plan'] as const;
export type PlanKind = (typeof PLAN_KINDS)[number];

export const planKindOf = (text?: string) => PLAN_KINDS.find((kind) => kind === text);

export const LIVE_STATUSES = ['Planned', 'Drafting', 'InApproval', 'Approved'] as const;
export const PLAN_STATUSES = [...LIVE_STATUSES, 'Rejected', 'Cancelled', 'DraftFailed'] as const;
export type PlanStatus = (typeof PLAN_STATUSES)[number];

export interface CountedDay {
  date: string;
  days: number;
}

interface AnyPlan {
  id: string;
  employeeId: string;
  status: PlanStatus;
  startTime?: string | null;
  endTime?: string | null;
  approvalId: string | null;
  approverId: string | null;
  approvedTime: string | null;
  reason?: string | null;
  rejectReason?: string | null;
}

export interface LeavePlan extends AnyPlan {
  leaveType: string;
  startDate: string;
  endDate: string;
  leaveDays: number;
  days: CountedDay[];
}

export interface TripPlan extends AnyPlan {
  startDate: string;
  endDate: string;
  destination: string;
}

export interface OvertimePlan extends AnyPlan {
  date: string;
  hours: number;
}

export type Plan = LeavePlan | TripPlan | OvertimePlan;

export const isLive = (plan: Plan) => LIVE_STATUSES.some((status) => status === plan.status);

export interface HistoryLine {
  version: number;
  status: PlanStatus;
  at: string;
  cause: string;
  reason?: string | null;
}

export type HeldOutcome = 'conflict' | 'invalid' | 'parked';

export interface Message {
  id: string;
  documentId: string | null;
  status: string | null;
  outcome: HeldOutcome | 'applied' | 'duplicate' | 'ignored' | 'dismissed';
  reason: string | null;
  deliveries: number;
  receivedAt: string;
  body: string;
  planId: string | null;
  planKind: PlanKind | null;
}

export interface FailingCall {
  id: string;
  planId: string;
  planKind: PlanKind;
  action: string;
  documentId: string | null;
  attempts: number;
  lastError: string | null;
  nextAttemptAt: string;
}

export interface Holiday {
  date: string;
  name: string;
  source: 'public' | 'company';
}

export interface LeaveType {
  name: string;
  needsBalance: boolean;
}
