// Counting some employees' leave again on dates whose holidays have changed.
import type { Context } from '../../../approvals/context.js';
import { IS_LIVE } from '../../../approvals/plan-queries.js';
import type { Transaction } from '../../../base/database/database.js';
import type { Sql } from '../../../base/database/sql.js';
import type { IsoDate } from '../../../base/dates.js';
import { distinct } from '../../../base/lists.js';
import { lockEmployees, type Employee } from '../../../people/employees.js';
import { openBalances } from '../permits/admission.js';
import { leaveTypeNamed } from '../types/leave-type.rules.js';
import { afterHolidayChange, type Counter } from './counting.rules.js';
import { isLeave, LEAVE, type LeavePlan } from './leave-plan.rules.js';
import { judgeRecounts, lockPlansIn, recountOf, type LeaveRecount } from './recounting.js';

/** The dates are in order. */
export interface ChangedDates {
  region: string;
  dates: IsoDate[];
}

/** Those with live leave over the dates, who have ever followed that region's holidays. */
export async function employeesOver(sql: Sql, { region, dates }: ChangedDates): Promise<string[]> {
  const found = await sql.rows<{ employeeId: string }>`
    SELECT DISTINCT "employeeId" FROM plans JOIN employees USING ("employeeId")
    WHERE kind = ${LEAVE} AND ${IS_LIVE} AND "endDate" >= ${dates[0]}::date AND "startDate" <= ${dates.at(-1)}::date
      AND daterange("startDate", "endDate", '[]') @> ANY (${dates}::date[])
      AND (schedules @> ${JSON.stringify([{ region }])}::jsonb OR details #>> '{countedBy,region}' = ${region})
    ORDER BY 1`;
  return found.map(({ employeeId }) => employeeId);
}

const unitsOn = ({ details }: LeavePlan, date: IsoDate) => details.days.find((day) => day.date === date)?.units ?? 0;
const costsMore = ({ before, after, dates }: LeaveRecount) =>
  dates.some((date) => unitsOn(after, date) > unitsOn(before, date));

/**
 * Locks the employees and their leave, and gives the recounts that are due, with the refusals among them. A fact is
 * never refused for the balance. The caller has locked the calendar.
 */
export async function holidayRecounts(
  tx: Transaction,
  context: Context,
  counter: Counter,
  { employeeIds, isFact, ...changed }: ChangedDates & { employeeIds: string[]; isFact?: boolean },
) {
  const employees = await lockEmployees(tx, employeeIds);
  const employeeOf = ({ employeeId }: LeavePlan) => employees.get(employeeId) as Employee;
  const periods = changed.dates.map((date) => ({ startDate: date, endDate: date }));
  const plans = await lockPlansIn(tx, new Map(employeeIds.map((employeeId) => [employeeId, periods])));
  const recounts = plans
    .filter(isLeave)
    .flatMap((plan) => recountOf(plan, afterHolidayChange(counter, plan, employeeOf(plan), changed)));

  const payers = isFact ? [] : distinct(recounts.filter(costsMore).map(({ plan }) => plan.employeeId));
  if (payers.length === 0) return { recounts, refusals: await judgeRecounts(tx, context, recounts) };
  const balances = await openBalances(tx, payers);
  const refusals = await judgeRecounts(tx, context, recounts, {
    reach: (plan) => balances.reach({ ...plan, employee: employeeOf(plan), asked: plan.details }, counter.types),
    admit(recount, othersIn) {
      const { after } = recount;
      if (costsMore(recount))
        balances.admit(after, leaveTypeNamed(counter.types, after.details.leaveType), othersIn, employeeOf(after));
    },
  });
  return { recounts, refusals };
}
