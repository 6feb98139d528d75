import type { Sql } from '../base/database/sql.js';
import { addDays, periodsMeet, spanning, type Period } from '../base/dates.js';
import { Problem } from '../base/problem.js';
import type { Employee } from '../calendar/employees.js';
import { dateOfMinute, firstSharedMinute, lanesMeet } from './booking.rules.js';
import { kindOf, type Context } from './context.js';
import type { Case, Kind, PlanRequest } from './kind.js';
import { livePlansIn } from './plan-queries.js';
import { isLive, type PlanCore } from './plan.js';

/** A plan may run past midnight, so its neighbours matter too. */
const withNeighbours = ({ startDate, endDate }: Period) => ({
  startDate: addDays(startDate, -1),
  endDate: addDays(endDate, 1),
});

function refuseOverlap(context: Context, plan: PlanCore, others: PlanCore[]): void {
  const kind = kindOf(context, plan);
  const [near, booked] = [withNeighbours(plan), kind.booked(plan)];
  for (const other of others.filter((each) => periodsMeet(each, near))) {
    const otherKind = kindOf(context, other);
    const minute = lanesMeet(kind, otherKind) ? firstSharedMinute(booked, otherKind.booked(other)) : undefined;
    if (minute === undefined) continue;
    const detail = `${plan.employeeId} already has that time on ${dateOfMinute(minute)} in ${other.kind} ${other.id}. Cancel that plan, or choose other dates.`;
    throw new Problem('overlap', detail, { planId: other.id });
  }
}

/**
 * Reads what it takes to judge whether these plans may hold their time and days. The caller has locked the calendar and
 * the employees. Each plan admitted counts against those after it.
 */
export async function openAdmission<Input extends PlanRequest, Details>(
  sql: Sql,
  context: Context,
  kind: Kind<Input, Details>,
  cases: Case[],
) {
  const rules = await kind.open(sql, cases);
  const periods = new Map<string, Period>();
  for (const each of cases) {
    const reach = spanning(withNeighbours(each), rules.reach?.(each) ?? each);
    periods.set(each.employee.employeeId, spanning(reach, periods.get(each.employee.employeeId) ?? reach));
  }
  const live = await livePlansIn(
    sql,
    Array.from(periods, ([employeeId, period]) => ({ employeeId, ...period })),
  );

  function admit(plan: PlanCore<Details>, employee: Employee): void {
    const others = (live.get(plan.employeeId) ?? []).filter((other) => other.id !== plan.id && isLive(other));
    refuseOverlap(context, plan, others);
    rules.admit?.(plan, others.filter((other) => other.kind === kind.name) as PlanCore<Details>[], employee);
    live.set(plan.employeeId, [...others, plan]);
  }

  return { rules, admit };
}
