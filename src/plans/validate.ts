// Whether a plan may take its time and days. Every plan is checked here, whether from a caller, a message or a file.
import { v7 as newId } from 'uuid';
import type { Sql } from '../base/database/sql.js';
import { addDays, ALL_TIME, spanning, type Period } from '../base/dates.js';
import { groupBy } from '../base/lists.js';
import { notFound, Problem } from '../base/problem.js';
import type { HolidayOverride } from '../calendar/holidays.js';
import type { Employee } from '../people/employees.js';
import { requireEmployed } from '../people/employments.rules.js';
import { bookedPeriod, dateOfMinute, firstSharedMinute, lanesMeet } from './booking.rules.js';
import { decide, wrongStatus } from './decide.rules.js';
import { kindOf, type Kind, type PlanRequest, type ProposedPlan, type Requester, type Rules } from './kind.js';
import { lock } from './locks.js';
import { livePlansIn, livePlansOfTeams } from './plan-queries.js';
import { isLive, type Plan, type PlanCore } from './plan.js';
import { requireNonePending, waitsToReplace } from './scenarios.rules.js';
import type { PlanContext, UnitOfWork } from './unit-of-work.js';

/** An input whose employee and target have been found. */
export interface ResolvedRequest<Input extends PlanRequest = PlanRequest, Details = unknown> {
  kind: Kind<Input, Details>;
  input: Input;
  employee: Employee;
  target?: Plan;
  requester?: Requester;
}

/** How a plan starts. One that is brought in as history has more than a status, and may have been counted otherwise. */
export interface InitialState<Input = PlanRequest, Details = unknown>
  extends
    Pick<Plan, 'status'>,
    Partial<Pick<Plan, 'id' | 'approverId' | 'approvedTime' | 'rejectReason' | 'replacedBy'>> {
  /** It is not refused for a balance or a type's limit. The caller records any overdraft. */
  allowOverdraft?: boolean;
  /** The caller checks its balance afterwards. */
  defersBalance?: boolean;
  /** It corrects a change, which may have replaced its original already. */
  targetMayHaveEnded?: boolean;
  detailsOf?(rules: Rules<Input, Details>, employee: Employee): Details;
}

export interface ProposedOfKind extends ProposedPlan {
  kind: Kind;
  /** It asks to replace or cancel another plan. */
  hasTarget?: boolean;
}

/** The rules of each kind that was proposed. */
export type RulesOf = <Input extends PlanRequest, Details>(kind: Kind<Input, Details>) => Rules<Input, Details>;

/** The id of the plan that the input asks to replace or cancel. */
export const targetIdOf = ({ targeting }: Kind, input: object) =>
  (targeting && ((input as Record<string, unknown>)[targeting.field] as string | null | undefined))?.toLowerCase();

function periodOf({ kind, input, target }: ResolvedRequest): Period {
  const period = kind.periodOf?.(input) ?? target;
  if (!period) throw new Error(`A ${kind.name} has neither dates nor a target`);
  return { startDate: period.startDate, endDate: period.endDate };
}

export function proposalOf(request: ResolvedRequest): ProposedOfKind {
  const { kind, employee, input, target, requester } = request;
  return { kind, employee, asked: input, requester, hasTarget: target !== undefined, ...periodOf(request) };
}

export function proposalOfStored(context: PlanContext, plan: PlanCore, employee: Employee): ProposedOfKind {
  const { startDate, endDate, details } = plan;
  return { kind: kindOf(context, plan), employee, asked: details, startDate, endDate };
}

/** It fits into a batch. The caller has locked the calendar and the employees. */
export async function readRules(
  sql: Sql,
  proposed: ProposedOfKind[],
  unsavedHolidays?: HolidayOverride[],
): Promise<RulesOf> {
  const byKind = Array.from(groupBy(proposed, ({ kind }) => kind));
  const read = await sql.batch((batch) => byKind.map(([kind, own]) => kind.readRules(batch, own, unsavedHolidays)));
  const rules = new Map(byKind.map(([kind], index) => [kind, read[index]]));
  return <Input extends PlanRequest, Details>(kind: Kind<Input, Details>) => {
    if (!rules.has(kind)) throw new Error(`The rules of ${kind.name} were not read`);
    return rules.get(kind) as Rules<Input, Details>;
  };
}

/** A plan may run past midnight, so its neighbours matter too. */
export const withNeighbours = ({ startDate, endDate }: Period): Period => ({
  startDate: addDays(startDate, -1),
  endDate: addDays(endDate, 1),
});

/** Locks the teams whose people are to be counted, and then reads their plans. Usually there is none. */
async function readTeamPlans(work: UnitOfWork, rulesOf: RulesOf, proposed: ProposedOfKind[]): Promise<PlanCore[]> {
  const periods = new Map<string, Period>();
  for (const each of proposed) {
    const { team } = each.employee;
    if (team && rulesOf(each.kind).countsTeam?.(each)) periods.set(team, spanning(each, periods.get(team) ?? each));
  }
  if (periods.size === 0) return [];
  await lock(work.tx, { teams: [...periods.keys()] });
  const toRead = Array.from(periods, ([team, period]) => ({ team, ...period }));
  const plans = await livePlansOfTeams(work.tx, toRead);
  for (const member of [...plans, ...work.employees.values()]) work.livePlans.putMember(member);
  return plans;
}

/** Fills `work.livePlans` with those that can compete with the proposed ones. */
export async function readLivePlans(work: UnitOfWork, rulesOf: RulesOf, proposed: ProposedOfKind[]): Promise<void> {
  const periods = new Map<string, Period>();
  for (const each of proposed) {
    const { employeeId } = each.employee;
    // Waiting changes are limited for each employee, whatever their dates.
    const needed = each.hasTarget ? ALL_TIME : (rulesOf(each.kind).periodToRead?.(each) ?? each);
    periods.set(employeeId, spanning(spanning(needed, withNeighbours(each)), periods.get(employeeId) ?? needed));
  }
  const toRead = Array.from(periods, ([employeeId, period]) => ({ employeeId, ...period }));
  const stored = await livePlansIn(work.tx, toRead);
  const ofTeams = await readTeamPlans(work, rulesOf, proposed);
  // The locked ones go last, so that a command on one of them shows here too.
  for (const plans of [...stored.values(), ofTeams, work.plans]) for (const plan of plans) work.livePlans.put(plan);
}

/** Gives the plan that the request asks for, or throws why it is refused. */
export function validatePlan<Input extends PlanRequest, Details>(
  work: UnitOfWork,
  rulesOf: RulesOf,
  request: ResolvedRequest<Input, Details>,
  initial: InitialState<Input, Details>,
): Plan {
  const { kind, input, employee, target, requester } = request;
  const rules = rulesOf(kind);
  const period = periodOf(request);
  if (!initial.detailsOf && kind.lane !== 'none') requireEmployed(employee, period);
  const plan: Plan<Details> = {
    id: initial.id ?? newId(),
    kind: kind.name,
    employeeId: employee.employeeId,
    startDate: period.startDate,
    endDate: period.endDate,
    details: initial.detailsOf ? initial.detailsOf(rules, employee) : rules.detailsOf(input, employee),
    targetId: target?.id ?? null,
    reason: input.reason ?? null,
    status: initial.status,
    version: 1,
    approvalId: input.approvalId ?? null,
    approverId: initial.approverId ?? null,
    approvedTime: initial.approvedTime ?? (initial.status === 'Approved' ? work.at : null),
    rejectReason: initial.rejectReason ?? null,
    lastApprovalAt: null,
    cancelAt: null,
    replacedBy: initial.replacedBy ?? null,
    draftUrl: null,
    createdAt: work.at,
    statusAt: work.at,
  };
  if (!isLive(plan)) return plan;

  // A change that comes with its id is from an export, where it may have replaced its original long ago.
  const targetMayHaveEnded = Boolean(initial.id ?? initial.targetMayHaveEnded);
  const hasTarget = target && (isLive(target) || !targetMayHaveEnded);
  // A change that is approved from the start may still use its original's time and days.
  const checked: Plan<Details> = hasTarget ? { ...plan, status: 'InApproval' } : plan;
  if (hasTarget) {
    requireTargetable(work.context, plan, target);
    requireNonePending(checked, target, work.livePlans.waitingRequestsOf(plan.employeeId));
  }
  requireTimeFree(work, checked);
  const teamPlansIn = work.livePlans.besideInTeam(plan, employee.team);
  rules.checkNew?.(plan, { employee, target, requester, clock: work.context.clock, teamPlansIn });
  const check = initial.defersBalance ? 'checkLimits' : 'check';
  if (!initial.allowOverdraft) rules[check]?.(checked, work.livePlans.beside(plan), employee);
  return plan;
}

function requireTargetable(context: PlanContext, plan: PlanCore, target: Plan): void {
  const { targeting } = kindOf(context, plan);
  if (!targeting || target.employeeId !== plan.employeeId || target.kind !== (targeting.kind ?? target.kind))
    throw notFound({ why: 'target' });
  if (target.status !== 'Approved') throw wrongStatus(target, 'not-approved');
  // An approval must never fail, so whatever would refuse it refuses the request.
  const effect = decide(kindOf(context, target), target, targeting.effectOf(plan));
  if (effect instanceof Problem) throw effect;
}

export function requireTimeFree({ context, livePlans }: UnitOfWork, plan: PlanCore): void {
  const kind = kindOf(context, plan);
  for (const other of livePlans.beside(plan)(withNeighbours(plan))) {
    const otherKind = kindOf(context, other);
    if (!lanesMeet(kind, otherKind) || waitsToReplace(plan, other) || waitsToReplace(other, plan)) continue;
    const minute = firstSharedMinute(kind.booked(plan), otherKind.booked(other));
    if (minute === undefined) continue;
    throw new Problem('overlap', { planId: other.id, planKind: other.kind, date: dateOfMinute(minute) });
  }
}

/** Gives the details of an ended plan that is to live again. The calendar may have changed, so it is checked as if new. */
export function validateRevival(work: UnitOfWork, rulesOf: RulesOf, plan: Plan, employee: Employee): unknown {
  const kind = kindOf(work.context, plan);
  const rules = rulesOf(kind);
  const details = rules.refresh?.(plan, employee) ?? plan.details;
  const revived: Plan = { ...plan, status: 'InApproval', details };
  if (kind.lane !== 'none') requireEmployed(employee, bookedPeriod(kind, revived) ?? plan);
  requireTimeFree(work, revived);
  rules.check?.(revived, work.livePlans.beside(plan), employee);
  return details;
}

/** Whether the request asks for what the plan has. */
export function asksForSamePlan(rulesOf: RulesOf, request: ResolvedRequest, plan: Plan): boolean {
  const { kind, input, employee, target } = request;
  if (plan.kind !== kind.name || plan.employeeId !== employee.employeeId) return false;
  if (target && target.id !== plan.targetId) return false;
  const { startDate, endDate } = periodOf(request);
  return plan.startDate === startDate && plan.endDate === endDate && rulesOf(kind).isRepeat(plan, input, employee);
}
