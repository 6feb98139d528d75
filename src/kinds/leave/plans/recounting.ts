// What the recounts after a schedule and after a holiday share.
import { isDeepStrictEqual } from 'node:util';
import { readRules, refuseOverlap, withNeighbours } from '../../../approvals/admission.js';
import { kindOf, type Context } from '../../../approvals/context.js';
import { Desk } from '../../../approvals/desk.js';
import type { OthersIn } from '../../../approvals/kind.js';
import { lock } from '../../../approvals/locks.js';
import { livePlansIn } from '../../../approvals/plan-queries.js';
import { isLive, type Plan, type PlanCore } from '../../../approvals/plan.js';
import { Timeline } from '../../../approvals/timeline.rules.js';
import type { Cause } from '../../../base/causes.js';
import type { Transaction } from '../../../base/database/database.js';
import type { Sql } from '../../../base/database/sql.js';
import { ALL_TIME, datesIn, periodsMeet, spanning, type IsoDate, type Period } from '../../../base/dates.js';
import { groupBy } from '../../../base/lists.js';
import { attempt, Problem } from '../../../base/problem.js';
import { loadCalendar } from '../../../calendar/holidays.js';
import type { Employee } from '../../../people/employees.js';
import { listLeaveTypes } from '../types/leave-types.js';
import { changedDates, type Counter } from './counting.rules.js';
import { isLeave, type LeaveDetails } from './leave-plan.rules.js';

export interface Recount<Details = unknown> {
  /** The locked plan, which changes when the recount is saved. */
  plan: Plan<Details>;
  before: PlanCore<Details>;
  after: PlanCore<Details>;
  dates: IsoDate[];
}

export type LeaveRecount = Recount<LeaveDetails>;

export const recountTo = <Details>(plan: Plan<Details>, details: Details, dates: IsoDate[]): Recount<Details> => ({
  plan,
  before: { ...plan },
  after: { ...plan, details },
  dates,
});

export async function readCounter(sql: Sql, period = ALL_TIME): Promise<Counter> {
  const [types, calendar] = await sql.batch((batch) => [listLeaveTypes(batch), loadCalendar(batch, period)]);
  return { types, calendar };
}

/** The live plans that a change on these dates, which are by employee, can reach. The caller has locked the employees. */
export async function lockPlansIn(tx: Transaction, periods: Map<string, Period[]>): Promise<Plan[]> {
  const live = await livePlansIn(
    tx,
    Array.from(periods, ([employeeId, own]) => ({ employeeId, ...withNeighbours(own.reduce(spanning)) })),
  );
  // Only leave keeps to its own dates: overtime can run into the next day's shift, or start in last night's.
  const isReached = (plan: PlanCore) =>
    periods.get(plan.employeeId)?.some((period) => periodsMeet(period, isLeave(plan) ? plan : withNeighbours(plan)));
  const ids = new Set(
    [...live.values()]
      .flat()
      .filter(isReached)
      .map(({ id }) => id),
  );
  return (await lock(tx, { plans: [...ids] })).plans.filter((plan) => ids.has(plan.id) && isLive(plan));
}

/** Gives nothing if the plan stays as it is. */
export function recountOf(plan: Plan<LeaveDetails>, details: LeaveDetails): LeaveRecount | [] {
  const dates = changedDates(plan.details, details);
  const sameTimes = details.startTime === plan.details.startTime && details.endTime === plan.details.endTime;
  return dates.length === 0 && sameTimes ? [] : recountTo(plan, details, dates);
}

/** Those of any other kind than leave whose count depends on working time, such as overtime. */
export async function recountOthers(
  tx: Transaction,
  context: Context,
  reached: Plan[],
  employeeOf: (plan: Plan) => Employee,
) {
  const plans = reached.filter((plan) => !isLeave(plan));
  if (plans.length === 0) return [];
  const applicants = plans.map((plan) => ({ ...plan, kind: kindOf(context, plan), employee: employeeOf(plan) }));
  const [{ rules }] = await tx.batch((batch) => [readRules(batch, applicants)]);
  return plans.flatMap((plan) => {
    const details = rules.get(kindOf(context, plan))?.refresh?.(plan, employeeOf(plan)) ?? plan.details;
    const asStored: unknown = JSON.parse(JSON.stringify(details));
    return isDeepStrictEqual(asStored, plan.details) ? [] : recountTo(plan, details, datesIn(plan));
  });
}

/** What a recount must pass besides overlap. It refuses by throwing a Problem. */
interface Check<Details> {
  reach(plan: PlanCore<Details>): Period;
  admit(recount: Recount<Details>, othersIn: OthersIn): void;
}

/** Judges each recount as if all were made, so a day that returns pays for one that is charged. Gives the refusals. */
export async function judgeRecounts<Details>(
  sql: Sql,
  context: Context,
  recounts: Recount<Details>[],
  check?: Check<Details>,
) {
  const byEmployee = groupBy(recounts, ({ plan }) => plan.employeeId);
  const reachOf = ({ plan }: Recount<Details>) => spanning(withNeighbours(plan), check?.reach(plan) ?? plan);
  const live = await livePlansIn(
    sql,
    Array.from(byEmployee, ([employeeId, own]) => ({ employeeId, ...own.map(reachOf).reduce(spanning) })),
  );
  const refusals = new Map<Recount, Problem>();
  for (const [employeeId, own] of byEmployee) {
    const timeline = new Timeline();
    for (const plan of [...(live.get(employeeId) ?? []), ...own.map(({ after }) => after)]) timeline.put(plan);
    for (const recount of own) {
      const { id } = recount.plan;
      const othersIn: OthersIn = (period) => timeline.liveIn(period).filter((other) => other.id !== id);
      const refusal = attempt(() => {
        refuseOverlap(context, recount.after, othersIn);
        check?.admit(recount, othersIn);
      });
      if (!(refusal instanceof Problem)) continue;
      const detail = `Plan ${id} would then take more, and cannot. ${refusal.message}`;
      refusals.set(
        recount,
        new Problem(refusal.code, detail, { planId: id, ...refusal.extras, recountedPlanId: id, employeeId }),
      );
    }
  }
  return refusals;
}

export async function saveRecounts(tx: Transaction, context: Context, recounts: Recount[], cause: Cause) {
  const desk = new Desk(
    context,
    recounts.map(({ plan }) => plan),
  );
  for (const { plan, after, dates } of recounts)
    desk.do(plan, { do: 'recount', details: after.details, dates }, { cause });
  await desk.save(tx);
}
