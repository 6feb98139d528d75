// Whether a plan may hold its time and days.
import { v7 as newId } from 'uuid';
import type { Sql } from '../base/database/sql.js';
import { addDays, spanning, type Period } from '../base/dates.js';
import { addTo, groupBy } from '../base/lists.js';
import { notFound, Problem } from '../base/problem.js';
import { kindOf, type Context } from '../context.js';
import type { Employee } from '../people/employees.js';
import { requireEmployed } from '../people/employments.rules.js';
import { bookedPeriod, dateOfMinute, firstSharedMinute, lanesMeet } from './booking.rules.js';
import type { ChangeCause } from './changes.js';
import { decide, wrongStatus } from './decide.rules.js';
import type { Kind, OtherPlans, PlanRequest, ProposedPlan, Rules } from './kind.js';
import { livePlansIn, waitingRequestsOf } from './plan-queries.js';
import { isLive, isWaiting, type Plan, type PlanCore } from './plan.js';
import { requireNonePending, waitsToReplace } from './scenarios.rules.js';
import { Timeline } from './timeline.rules.js';
import type { UnitOfWork } from './unit-of-work.js';

export interface Applicant extends ProposedPlan {
  kind: Kind;
  /** It asks to replace or cancel another plan. */
  hasTarget?: boolean;
}

/** A plan may run past midnight, so its neighbours matter too. */
export const withNeighbours = ({ startDate, endDate }: Period) => ({
  startDate: addDays(startDate, -1),
  endDate: addDays(endDate, 1),
});

export function refuseOverlap(context: Context, plan: PlanCore, othersIn: OtherPlans): void {
  const kind = kindOf(context, plan);
  const booked = kind.booked(plan);
  for (const other of othersIn(withNeighbours(plan))) {
    const otherKind = kindOf(context, other);
    if (!lanesMeet(kind, otherKind) || waitsToReplace(plan, other) || waitsToReplace(other, plan)) continue;
    const minute = firstSharedMinute(booked, otherKind.booked(other));
    if (minute === undefined) continue;
    const date = dateOfMinute(minute);
    const detail = `${plan.employeeId} already has that time on ${date} in ${other.kind} ${other.id}. Cancel that plan, or choose other dates.`;
    throw new Problem('overlap', detail, { planId: other.id, planKind: other.kind, date });
  }
}

/** Each plan admitted counts against those after it. */
export class Admission {
  private readonly timelines = new Map<string, Timeline>();

  constructor(
    private readonly context: Context,
    private readonly rules: Map<Kind, Rules>,
    private readonly waitingRequests: Map<string, PlanCore[]>,
  ) {}

  rulesOf<Input extends PlanRequest, Details>(kind: Kind<Input, Details>): Rules<Input, Details> {
    const rules = this.rules.get(kind);
    if (!rules) throw new Error(`No ${kind.name} applied for admission`);
    return rules as Rules<Input, Details>;
  }

  private timelineOf({ employeeId }: PlanCore): Timeline {
    const timeline = this.timelines.get(employeeId) ?? new Timeline();
    this.timelines.set(employeeId, timeline);
    return timeline;
  }

  /** Counts the plan as it stands from now on, without judging it. */
  know(plan: PlanCore): void {
    this.timelineOf(plan).put(plan);
    const requests = plan.targetId === null ? undefined : this.waitingRequests.get(plan.employeeId);
    const place = requests?.findIndex(({ id }) => id === plan.id) ?? -1;
    if (requests && place >= 0) requests[place] = plan;
  }

  private othersOf(plan: PlanCore): OtherPlans {
    const timeline = this.timelineOf(plan);
    return (period) => timeline.liveIn(period).filter(({ id }) => id !== plan.id);
  }

  requireTimeFree(plan: PlanCore): void {
    refuseOverlap(this.context, plan, this.othersOf(plan));
  }

  /** `target` is given for a new plan that has one. */
  admit(plan: PlanCore, employee: Employee, target?: PlanCore): void {
    if (target) requireNonePending(plan, target, (this.waitingRequests.get(plan.employeeId) ?? []).filter(isWaiting));
    this.requireTimeFree(plan);
    this.rulesOf(kindOf(this.context, plan)).check?.(plan, this.othersOf(plan), employee);
    this.know(plan);
    if (target) addTo(this.waitingRequests, plan.employeeId, plan);
  }
}

/** The first of two steps, which fits into a batch. The caller has locked the calendar and the employees. */
export async function readRules(batch: Sql, applicants: Applicant[]) {
  const withTargets = applicants.filter(({ hasTarget }) => hasTarget).map(({ employee }) => employee.employeeId);
  const byKind = Array.from(groupBy(applicants, ({ kind }) => kind));
  const [waitingRequests, rules] = await Promise.all([
    waitingRequestsOf(batch, withTargets),
    Promise.all(byKind.map(async ([kind, cases]) => [kind, await kind.readRules(batch, cases)] as const)),
  ]);
  return { applicants, waitingRequests, rules: new Map(rules) };
}

/** Reads the live plans that the rules reach. */
export async function openAdmission(sql: Sql, context: Context, read: Awaited<ReturnType<typeof readRules>>) {
  const periods = new Map<string, Period>();
  for (const each of read.applicants.filter(({ kind }) => kind.lane !== 'none')) {
    const reach = spanning(withNeighbours(each), read.rules.get(each.kind)?.periodToRead?.(each) ?? each);
    periods.set(each.employee.employeeId, spanning(reach, periods.get(each.employee.employeeId) ?? reach));
  }
  const live = await livePlansIn(
    sql,
    Array.from(periods, ([employeeId, period]) => ({ employeeId, ...period })),
  );
  const waitingRequests = groupBy(read.waitingRequests, ({ employeeId }) => employeeId);
  const admission = new Admission(context, read.rules, waitingRequests);
  for (const plans of live.values()) for (const plan of plans) admission.know(plan);
  return admission;
}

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

function requireTargetable(desk: UnitOfWork, plan: PlanCore, target: Plan): void {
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
  desk: UnitOfWork,
  admission: Admission,
  request: Request<Input, Details>,
  start: Start<Input, Details>,
  why: ChangeCause,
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
export function revivedDetails(desk: UnitOfWork, admission: Admission, plan: Plan, employee: Employee): unknown {
  const kind = kindOf(desk.context, plan);
  const details = admission.rulesOf(kind).refresh?.(plan, employee) ?? plan.details;
  const revived: Plan = { ...plan, status: 'InApproval', details };
  if (kind.lane !== 'none') requireEmployed(employee, bookedPeriod(kind, revived) ?? plan);
  admission.admit(revived, employee);
  admission.know(plan);
  return details;
}
