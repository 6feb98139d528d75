// Counting some employees' leave and overtime again on dates whose holidays have changed.
import type { Context } from '../../../approvals/context.js';
import type { PlanCore } from '../../../approvals/plan.js';
import { IS_LIVE } from '../../../approvals/plan-queries.js';
import type { Transaction } from '../../../base/database/database.js';
import type { Sql } from '../../../base/database/sql.js';
import type { IsoDate } from '../../../base/dates.js';
import { lockEmployees, type Employee } from '../../../people/employees.js';
import { leaveKind } from '../leave-kind.js';
import { afterHolidayChange, type Counter } from './counting.rules.js';
import { isLeave, LEAVE, type LeavePlan } from './leave-plan.rules.js';
import { judgeRecounts, lockPlansIn, recountOf, recountOthers, type LeaveRecount, type Recount } from './recounting.js';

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
  const rules = await leaveKind.open(
    tx,
    Array.from(dearer.values(), ({ plan }) => caseOf(plan)),
  );
  const refusals = await judgeRecounts(tx, context, recounts, {
    reach: (plan) => rules.reach?.(caseOf(plan)) ?? plan,
    admit(recount, othersIn) {
      const after = dearer.get(recount)?.after;
      if (after) rules.admit?.(after, othersIn, employeeOf(after));
    },
  });
  return { recounts, refusals };
}
