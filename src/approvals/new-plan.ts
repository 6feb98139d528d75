// From a request to a plan. Every plan is made here, whether by a caller, a message or an import.
import { v7 as newId } from 'uuid';
import { notFound, Problem } from '../base/problem.js';
import type { Employee } from '../people/employees.js';
import { requireEmployed } from '../people/employments.rules.js';
import type { Admission } from './admission.js';
import { bookedPeriod } from './booking.rules.js';
import type { Why } from './changes.js';
import { kindOf } from './context.js';
import { decide, wrongStatus } from './decide.rules.js';
import type { Desk } from './desk.js';
import type { Kind, PlanRequest, Rules } from './kind.js';
import { isLive, type Plan, type PlanCore } from './plan.js';

/** A request whose employee and target have been found. */
export interface Request<Input extends PlanRequest = PlanRequest, Details = unknown> {
  kind: Kind<Input, Details>;
  input: Input;
  employee: Employee;
  target?: Plan;
}

/** How a plan starts. One that is brought in as history has more than a status, and may have been counted otherwise. */
export interface Start<Input = PlanRequest, Details = unknown>
  extends
    Pick<Plan, 'status'>,
    Partial<Pick<Plan, 'id' | 'approverId' | 'approvedTime' | 'rejectReason' | 'replacedBy'>> {
  /** It is not refused for a balance or a limit. The caller records any overdraft. */
  isFact?: boolean;
  detailsOf?(rules: Rules<Input, Details>, employee: Employee): Details;
}

export const approvalIdTaken = (approvalId: string) =>
  new Problem(
    'approval-id-taken',
    `The approvalId ${approvalId} belongs to another plan. Use a new one, or repeat the first request exactly.`,
  );

/** The id of the plan that the input asks to replace or cancel. */
export const targetIdOf = ({ targeting }: Kind, input: object) =>
  (targeting && ((input as Record<string, unknown>)[targeting.field] as string | null | undefined)) ?? undefined;

export function periodOf({ kind, input, target }: Omit<Request, 'employee'>) {
  const period = kind.periodOf?.(input) ?? target;
  if (!period) throw new Error(`A ${kind.name} has neither dates nor a target`);
  return { startDate: period.startDate, endDate: period.endDate };
}

/** Whether the request asks for what the plan has. */
export function describes(admission: Admission, request: Request, plan: Plan): boolean {
  const { kind, input, employee, target } = request;
  if (plan.kind !== kind.name || plan.employeeId !== employee.employeeId) return false;
  const { startDate, endDate } = periodOf(request);
  const sameTarget = !target || target.id === plan.targetId;
  const samePlace = sameTarget && plan.startDate === startDate && plan.endDate === endDate;
  return samePlace && admission.rulesOf(kind).isRepeat(plan, input, employee);
}

function requireTargetable(desk: Desk, plan: PlanCore, target: Plan): void {
  const { targeting } = kindOf(desk.context, plan);
  if (!targeting || target.employeeId !== plan.employeeId || target.kind !== (targeting.kind ?? target.kind))
    throw notFound(`such ${targeting?.kind ?? 'plan'} of ${plan.employeeId}`);
  if (target.status !== 'Approved')
    throw wrongStatus(target, 'Only an Approved one needs a second approval. Cancel a waiting one, and submit again.');
  // An approval must never fail, so whatever would refuse it refuses the request.
  const effect = decide(kindOf(desk.context, target), target, targeting.effectOf(plan));
  if (effect instanceof Problem) throw effect;
}

/** A refusal is thrown, and leaves no trace. */
export function createPlan<Input extends PlanRequest, Details>(
  desk: Desk,
  admission: Admission,
  request: Request<Input, Details>,
  start: Start<Input, Details>,
  why: Why,
): Plan {
  const { kind, input, employee, target } = request;
  const period = periodOf(request);
  const rules = admission.rulesOf(kind);
  const { status } = start;
  if (!start.detailsOf && kind.lane !== 'none') requireEmployed(employee, period);
  const plan: Plan<Details> = {
    id: start.id ?? newId(),
    kind: kind.name,
    employeeId: employee.employeeId,
    ...period,
    details: start.detailsOf ? start.detailsOf(rules, employee) : rules.detailsOf(input, employee),
    targetId: target?.id ?? null,
    reason: input.reason ?? null,
    status,
    version: 1,
    approvalId: input.approvalId ?? null,
    approverId: start.approverId ?? null,
    approvedTime: start.approvedTime ?? (status === 'Approved' ? desk.at : null),
    rejectReason: start.rejectReason ?? null,
    lastApprovalAt: null,
    cancelAt: null,
    replacedBy: start.replacedBy ?? null,
    draftUrl: null,
    createdAt: desk.at,
    statusAt: desk.at,
  };
  if (isLive(plan)) {
    // A change that is brought in as history, or that corrects an approved one, may have an original that has ended.
    const standing = start.id && target && !isLive(target) ? undefined : target;
    if (standing) requireTargetable(desk, plan, standing);
    // A change that is approved from the start may still use its original's time and days.
    const applicant: Plan = standing ? { ...plan, status: 'InApproval' } : plan;
    if (start.isFact) admission.requireTimeFree(applicant);
    else admission.admit(applicant, employee, standing);
    admission.know(plan);
  }
  desk.create(plan, why);
  return plan;
}

/** The plan gave up its time and days, and the calendar may have changed since, so it is judged as if new. */
export function revivedDetails(desk: Desk, admission: Admission, plan: Plan, employee: Employee): unknown {
  const kind = kindOf(desk.context, plan);
  const details = admission.rulesOf(kind).refresh?.(plan, employee) ?? plan.details;
  const revived: Plan = { ...plan, status: 'InApproval', details };
  if (kind.lane !== 'none') requireEmployed(employee, bookedPeriod(kind, revived) ?? plan);
  admission.admit(revived, employee);
  admission.know(plan);
  return details;
}
