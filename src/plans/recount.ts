// What the recounts after a schedule and after a holiday share.
import { isDeepStrictEqual } from 'node:util';
import { listLeaveTypes } from '../balances/leave-types.js';
import type { Cause } from '../base/causes.js';
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { ALL_TIME, datesIn, periodsMeet, spanning, type IsoDate, type Period } from '../base/dates.js';
import { groupBy, indexBy } from '../base/lists.js';
import { attempt, Problem } from '../base/problem.js';
import { loadCalendar } from '../calendar/holidays.js';
import { kindOf, type Context } from '../context.js';
import { afterHolidayChange, afterScheduleChange, changedDates, type Counter } from '../kinds/leave/counting.rules.js';
import { leaveKind } from '../kinds/leave/leave-kind.js';
import { isLeave, LEAVE, type LeaveDetails, type LeavePlan } from '../kinds/leave/leave-plan.rules.js';
import { lockEmployees, type Employee } from '../people/employees.js';
import { employmentsOf, isEmployed } from '../people/employments.rules.js';
import { changedPeriods } from '../people/schedule-changes.rules.js';
import { bookedPeriod } from './booking.rules.js';
import type { OtherPlans } from './kind.js';
import { lock } from './locks.js';
import { IS_LIVE, livePlansIn } from './plan-queries.js';
import { isLive, type Plan, type PlanCore } from './plan.js';
import { Timeline } from './timeline.rules.js';
import { UnitOfWork } from './unit-of-work.js';
import { readRules, refuseOverlap, withNeighbours } from './validate.js';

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
  admit(recount: Recount<Details>, othersIn: OtherPlans): void;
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
      const othersIn: OtherPlans = (period) => timeline.liveIn(period).filter((other) => other.id !== id);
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
  const desk = new UnitOfWork(
    context,
    recounts.map(({ plan }) => plan),
  );
  for (const { plan, after, dates } of recounts)
    desk.do(plan, { do: 'recount', details: after.details, dates }, { cause });
  await desk.save(tx);
}

/** The dates are in order. */
export interface ChangedDates {
  region: string;
  dates: IsoDate[];
}

/** Those with a live plan that the dates can reach, who have ever followed that region's holidays. */
export async function employeesOver(sql: Sql, { region, dates }: ChangedDates): Promise<string[]> {
  const found = await sql.rows<{ employeeId: string }>`
    SELECT DISTINCT "employeeId" FROM plans JOIN employees USING ("employeeId")
    WHERE ${IS_LIVE} AND "endDate" >= ${dates[0]}::date - 1 AND "startDate" <= ${dates.at(-1)}::date + 1
      AND daterange("startDate" - (kind <> ${LEAVE})::int, "endDate" + (kind <> ${LEAVE})::int, '[]') @> ANY (${dates}::date[])
      AND (schedules @> ${JSON.stringify([{ region }])}::jsonb OR details #>> '{countedBy,region}' = ${region})
    ORDER BY 1`;
  return found.map(({ employeeId }) => employeeId);
}

const unitsOn = ({ details }: LeavePlan, date: IsoDate) => details.days.find((day) => day.date === date)?.units ?? 0;
const costsMore = ({ before, after, dates }: LeaveRecount) =>
  dates.some((date) => unitsOn(after, date) > unitsOn(before, date));

/**
 * Locks the employees and their leave, and gives the recounts that are due, with the refusals among them. A fact is
 * never refused for a balance or a limit. The caller has locked the calendar.
 */
export async function holidayRecounts(
  tx: Transaction,
  context: Context,
  counter: Counter,
  { employeeIds, isFact, ...changed }: ChangedDates & { employeeIds: string[]; isFact?: boolean },
) {
  const employees = await lockEmployees(tx, employeeIds);
  const employeeOf = ({ employeeId }: PlanCore) => employees.get(employeeId) as Employee;
  const periods = changed.dates.map((date) => ({ startDate: date, endDate: date }));
  const plans = await lockPlansIn(tx, new Map(employeeIds.map((employeeId) => [employeeId, periods])));
  const leave = plans
    .filter(isLeave)
    .flatMap((plan) => recountOf(plan, afterHolidayChange(counter, plan, employeeOf(plan), changed)));
  const recounts: Recount[] = [...leave, ...(await recountOthers(tx, context, plans, employeeOf))];

  const caseOf = (plan: PlanCore) => ({ ...plan, employee: employeeOf(plan), asked: plan.details });
  const dearer = new Map<Recount, LeaveRecount>(
    leave.filter((each) => !isFact && costsMore(each)).map((each) => [each, each]),
  );
  if (dearer.size === 0) return { recounts, refusals: await judgeRecounts(tx, context, recounts) };
  const rules = await leaveKind.readRules(
    tx,
    Array.from(dearer.values(), ({ plan }) => caseOf(plan)),
  );
  const refusals = await judgeRecounts(tx, context, recounts, {
    reach: (plan) => rules.periodToRead?.(caseOf(plan)) ?? plan,
    admit(recount, othersIn) {
      const after = dearer.get(recount)?.after;
      if (after) rules.check?.(after, othersIn, employeeOf(after));
    },
  });
  return { recounts, refusals };
}

export interface EmployeeVersions {
  before: Employee;
  after: Employee;
}

/** The caller has locked the calendar and the employees. Gives the recounts made, and the refusals by employee. */
export async function recountForSchedules(
  tx: Transaction,
  context: Context,
  revisions: EmployeeVersions[],
  cause: Cause,
) {
  const refused = new Map<string, Problem>();
  const periods = new Map(
    revisions
      .map(({ before, after }) => [after.employeeId, changedPeriods(before.schedules, after.schedules)] as const)
      .filter(([, own]) => own.length > 0),
  );
  const plans = await lockPlansIn(tx, periods);
  if (plans.length === 0) return { recounts: [], refused };

  const counter = await readCounter(tx);
  const byId = indexBy(revisions, ({ after }) => after.employeeId);
  const employeeOf = ({ employeeId }: Plan) => (byId.get(employeeId) as EmployeeVersions).after;
  const leave = plans.filter(isLeave).flatMap((plan): Recount | [] => {
    const details = attempt(() => afterScheduleChange(counter, plan, employeeOf(plan)));
    if (!(details instanceof Problem)) return recountOf(plan, details);
    refused.set(plan.employeeId, details);
    return [];
  });
  const due = [...leave, ...(await recountOthers(tx, context, plans, employeeOf))];
  for (const [{ plan }, refusal] of await judgeRecounts(tx, context, due)) refused.set(plan.employeeId, refusal);
  const recounts = due.filter(({ plan }) => !refused.has(plan.employeeId));
  await saveRecounts(tx, context, recounts, { ...cause, code: 'schedule-change' });
  return { recounts, refused };
}

/** Leave goes by its counted days, since a night belongs to the day on which it starts. */
function takenPeriod(context: Context, plan: PlanCore): Period | undefined {
  if (!isLeave(plan)) return bookedPeriod(kindOf(context, plan), plan);
  const first = plan.details.days[0];
  const last = plan.details.days.at(-1);
  return first && last && { startDate: first.date, endDate: last.date };
}

const datesOf = (employee: Employee) =>
  employmentsOf(employee).map(({ hiredOn, lastWorkingDay }) => [hiredOn, lastWorkingDay]);

/** The refusals, by employee, of employment dates that would leave a live plan outside. */
export async function refuseStrandedPlans(tx: Transaction, context: Context, revisions: EmployeeVersions[]) {
  const redated = revisions.filter(({ before, after }) => !isDeepStrictEqual(datesOf(before), datesOf(after)));
  const plans = await livePlansIn(
    tx,
    redated.map(({ after: { employeeId } }) => ({ employeeId, ...ALL_TIME })),
  );
  const refused = new Map<string, Problem>();
  for (const { after } of redated) {
    const stranded = (plans.get(after.employeeId) ?? []).filter((plan) => {
      const period = takenPeriod(context, plan);
      return period && !isEmployed(after, period);
    });
    const planIds = stranded.map(({ id }) => id);
    if (planIds.length === 0) continue;
    const detail = `These plans of ${after.employeeId} would lie outside the employment: ${planIds.join(', ')}. Cancel them, or those days, first.`;
    refused.set(
      after.employeeId,
      new Problem('not-employed', detail, { why: 'stranded-plans', planId: planIds[0], planIds }),
    );
  }
  return refused;
}
