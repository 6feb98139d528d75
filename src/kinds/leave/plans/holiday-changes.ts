// A holiday added or removed after leave was booked.
import { openAdmission, readRules } from '../../../approvals/admission.js';
import type { Context } from '../../../approvals/context.js';
import { Desk } from '../../../approvals/desk.js';
import { lock } from '../../../approvals/locks.js';
import { IS_LIVE } from '../../../approvals/plan-queries.js';
import { isLive, type Plan } from '../../../approvals/plan.js';
import type { Cause } from '../../../base/causes.js';
import type { Transaction } from '../../../base/database/database.js';
import { ALL_TIME, type IsoDate, type Period } from '../../../base/dates.js';
import { chunksOf, compareText, distinct, groupBy } from '../../../base/lists.js';
import { attempt, Problem } from '../../../base/problem.js';
import { countDay, type PricedDay, type Counting } from '../../../calendar/counting.rules.js';
import { isEmployed, type Employee } from '../../../people/employees.js';
import { loadCalendar, lockCalendar, storeHolidayChanges, type HolidayChange } from '../../../calendar/holidays.js';
import { leaveKind } from '../leave-kind.js';
import { absenceOf, isLeave, LEAVE, type LeaveDetails } from './leave-plan.rules.js';
import { leaveTypeNamed, listLeaveTypes } from '../types/leave-types.js';

interface Recount extends Period {
  plan: Plan<LeaveDetails>;
  employee: Employee;
  /** The days that it had and still has. */
  kept: PricedDay[];
  gained: PricedDay[];
}

const plansOver = (tx: Transaction, region: string, dates: IsoDate[]) => tx.rows<{ id: string; employeeId: string }>`
  SELECT id, "employeeId" FROM plans
  WHERE kind = ${LEAVE} AND ${IS_LIVE} AND "endDate" >= ${dates[0]}::date AND "startDate" <= ${dates.at(-1)}::date
    AND ${region}::text <> '' AND daterange("startDate", "endDate", '[]') @> ANY (${dates}::date[])
  ORDER BY "employeeId", id`;

/** Only the named dates are counted again. Gives nothing if the plan stays as it is. */
function recount(plan: Plan<LeaveDetails>, employee: Employee, dates: IsoDate[], counting: Counting): Recount | [] {
  const { startDate, endDate, details } = plan;
  const named = dates.filter((date) => date >= startDate && date <= endDate);
  const counted = named
    .flatMap((date) => countDay(absenceOf(plan), date, counting))
    .filter(({ date, units }) => units > 0 && isEmployed(employee, { startDate: date, endDate: date }));
  const isIn = (days: PricedDay[], date: IsoDate) => days.some((day) => day.date === date);
  const kept = details.days.filter(({ date }) => !named.includes(date) || isIn(counted, date));
  const gained = counted.filter(({ date }) => !isIn(details.days, date));
  const unchanged = gained.length === 0 && kept.length === details.days.length;
  return unchanged ? [] : { plan, employee, startDate, endDate, kept, gained };
}

const detailsAfter = ({ plan, kept, gained }: Recount): LeaveDetails => ({
  ...plan.details,
  days: [...kept, ...gained].sort((a, b) => compareText(a.date, b.date)),
});

/** Refuses a day that is now booked, or that no permit covers. */
async function admitGainedDays(tx: Transaction, context: Context, recounts: Recount[]): Promise<void> {
  const gaining = recounts.filter(({ gained }) => gained.length > 0);
  if (gaining.length === 0) return;
  const applicants = recounts.map(({ employee, startDate, endDate }) => ({
    kind: leaveKind,
    employee,
    startDate,
    endDate,
  }));
  const admission = await openAdmission(tx, context, await readRules(tx, applicants));
  // Days that return go first, since they may be what pays for the others.
  for (const { plan, employee, kept } of recounts)
    admission.admit({ ...plan, details: { ...plan.details, days: kept } }, employee);
  for (const each of gaining) {
    const refusal = attempt(() => admission.admit({ ...each.plan, details: detailsAfter(each) }, each.employee));
    if (!(refusal instanceof Problem)) continue;
    const detail = `Plan ${each.plan.id} would take that day again, and cannot. ${refusal.message}`;
    throw new Problem(refusal.code, detail, { planId: each.plan.id, ...refusal.extras });
  }
}

async function recountRegion(tx: Transaction, context: Context, region: string, dates: IsoDate[], cause: Cause) {
  const [types, calendar] = [await listLeaveTypes(tx), await loadCalendar(tx, ALL_TIME)];
  const byEmployee = groupBy(await plansOver(tx, region, dates), ({ employeeId }) => employeeId);
  let recounted = 0;
  for (const chunk of chunksOf([...byEmployee.values()], 1000).map((groups) => groups.flat())) {
    const [employeeIds, ids] = [distinct(chunk.map(({ employeeId }) => employeeId)), chunk.map(({ id }) => id)];
    const { employees, plans: locked } = await lock(tx, { employees: employeeIds, plans: ids });
    const plans = locked.filter(isLeave).filter(isLive);
    const recounts = plans.flatMap((plan) =>
      recount(plan, employees.get(plan.employeeId) as Employee, dates, {
        method: leaveTypeNamed(types, plan.details.leaveType).counts,
        worker: employees.get(plan.employeeId) as Employee,
        holidays: calendar,
      }),
    );
    await admitGainedDays(tx, context, recounts);
    const desk = new Desk(context, locked);
    for (const each of recounts) desk.do(each.plan, { do: 'recount', details: detailsAfter(each) }, { cause });
    await desk.save(tx);
    recounted += recounts.length;
  }
  return recounted;
}

/** Changes the calendar and every live plan over those dates, or refuses whole. Name a date once. Gives the number of plans recounted. */
export async function changeHolidays(
  tx: Transaction,
  context: Context,
  holidays: HolidayChange[],
  cause: Cause,
): Promise<number> {
  await lockCalendar(tx);
  await storeHolidayChanges(tx, holidays);
  let recounted = 0;
  for (const [region, inRegion] of groupBy(holidays, (holiday) => holiday.region)) {
    const dates = inRegion.map(({ date }) => date).sort();
    recounted += await recountRegion(tx, context, region, dates, { ...cause, code: 'holiday-change' });
  }
  return recounted;
}
