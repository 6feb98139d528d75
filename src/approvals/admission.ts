// Whether a plan may hold its time and days.
import type { Sql } from '../base/database/sql.js';
import { addDays, spanning, type Period } from '../base/dates.js';
import { addTo, groupBy } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import type { Employee } from '../people/employees.js';
import { dateOfMinute, firstSharedMinute, lanesMeet } from './booking.rules.js';
import { kindOf, type Context } from './context.js';
import type { Case, Kind, OthersIn, PlanRequest, Rules } from './kind.js';
import { requireNonePending, waitsToReplace } from './outcomes.rules.js';
import { livePlansIn, waitingRequestsOf } from './plan-queries.js';
import { isWaiting, type PlanCore } from './plan.js';
import { Timeline } from './timeline.rules.js';

export interface Applicant extends Case {
  kind: Kind;
  /** It asks to replace or cancel another plan. */
  hasTarget?: boolean;
}

/** A plan may run past midnight, so its neighbours matter too. */
export const withNeighbours = ({ startDate, endDate }: Period) => ({
  startDate: addDays(startDate, -1),
  endDate: addDays(endDate, 1),
});

export function refuseOverlap(context: Context, plan: PlanCore, othersIn: OthersIn): void {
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

  private othersOf(plan: PlanCore): OthersIn {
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
    this.rulesOf(kindOf(this.context, plan)).admit?.(plan, this.othersOf(plan), employee);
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
    Promise.all(byKind.map(async ([kind, cases]) => [kind, await kind.open(batch, cases)] as const)),
  ]);
  return { applicants, waitingRequests, rules: new Map(rules) };
}

/** Reads the live plans that the rules reach. */
export async function openAdmission(sql: Sql, context: Context, read: Awaited<ReturnType<typeof readRules>>) {
  const periods = new Map<string, Period>();
  for (const each of read.applicants.filter(({ kind }) => kind.lane !== 'none')) {
    const reach = spanning(withNeighbours(each), read.rules.get(each.kind)?.reach?.(each) ?? each);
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
