// A holiday added or removed after leave was booked.
import { openAdmission } from '../../approvals/admission.js';
import { Changes } from '../../approvals/changes.js';
import type { Context } from '../../approvals/context.js';
import { IS_LIVE, plansWithIds } from '../../approvals/plan-queries.js';
import { isLive, type Plan } from '../../approvals/plan.js';
import type { Transaction } from '../../base/database/database.js';
import { ALL_TIME, type IsoDate } from '../../base/dates.js';
import { chunksOf, compareText, groupBy } from '../../base/lists.js';
import { attempt, Problem } from '../../base/problem.js';
import { totalOf, unitsOn, type Counting } from '../../calendar/counting.rules.js';
import { isEmployed, lockEmployees, type Employee } from '../../calendar/employees.js';
import { loadCalendar, lockCalendar, storeHolidayChanges, type HolidayChange } from '../../calendar/holidays.js';
import { countingFor, leaveKind } from './leave-kind.js';
import { absenceOf, isLeave, LEAVE, type LeaveDetails } from './leave-plan.rules.js';
import { listLeaveTypes } from './leave-types.js';

const plansOver = (tx: Transaction, region: string, dates: IsoDate[]) => tx.rows<{ id: string; employeeId: string }>`
  SELECT id, "employeeId" FROM plans
  WHERE kind = ${LEAVE} AND ${IS_LIVE} AND "endDate" >= ${dates[0]}::date AND "startDate" <= ${dates.at(-1)}::date
    AND details ->> 'region' = ${region} AND daterange("startDate", "endDate", '[]') @> ANY (${dates}::date[])
  ORDER BY "employeeId", id`;

/** Only the named dates are counted again. Gives nothing if the plan stays as it is. */
function recount(
  plan: Plan<LeaveDetails>,
  employee: Employee,
  dates: IsoDate[],
  counting: Counting,
): LeaveDetails | undefined {
  const within = dates.filter((date) => date >= plan.startDate && date <= plan.endDate);
  const counted = within
    .map((date) => ({ date, units: unitsOn(absenceOf(plan), date, counting) }))
    .filter(({ date, units }) => units > 0 && isEmployed(employee, { startDate: date, endDate: date }));
  const days = [...plan.details.days.filter(({ date }) => !within.includes(date)), ...counted].sort((a, b) =>
    compareText(a.date, b.date),
  );
  const unchanged = days.map(({ date }) => date).join() === plan.details.days.map(({ date }) => date).join();
  return unchanged ? undefined : { ...plan.details, days };
}

async function recountRegion(
  tx: Transaction,
  context: Context,
  region: string,
  dates: IsoDate[],
  cause: string,
): Promise<number> {
  const [types, calendar] = [await listLeaveTypes(tx), await loadCalendar(tx, ALL_TIME)];
  let recounted = 0;
  for (const chunk of chunksOf(await plansOver(tx, region, dates), 1000)) {
    const employees = await lockEmployees(
      tx,
      chunk.map(({ employeeId }) => employeeId),
    );
    const plans = (
      await plansWithIds(
        tx,
        chunk.map(({ id }) => id),
        { lock: true },
      )
    )
      .filter(isLeave)
      .filter(isLive);
    const cases = plans.flatMap((plan) => {
      const employee = employees.get(plan.employeeId) as Employee;
      const details = recount(plan, employee, dates, countingFor(plan.details, types, calendar));
      return details ? { plan, employee, details, startDate: plan.startDate, endDate: plan.endDate } : [];
    });
    const { admit } = await openAdmission(tx, context, leaveKind, cases);
    const changes = new Changes(tx, context);
    for (const { plan, employee, details } of cases) {
      const grows = totalOf(details.days) >= totalOf(plan.details.days);
      const refusal = grows && attempt(() => admit({ ...plan, details }, employee));
      if (refusal instanceof Problem) {
        const detail = `Plan ${plan.id} would take that day again, and cannot. ${refusal.message}`;
        throw new Problem(refusal.code, detail, { planId: plan.id, ...refusal.extras });
      }
      changes.change(plan, { details }, { cause });
    }
    await changes.save();
    recounted += cases.length;
  }
  return recounted;
}

/** Changes the calendar and every live plan over those dates, or refuses whole. Name a date once. Gives the number of plans recounted. */
export async function changeHolidays(
  tx: Transaction,
  context: Context,
  holidays: HolidayChange[],
  cause: string,
): Promise<number> {
  await lockCalendar(tx);
  await storeHolidayChanges(tx, holidays);
  let recounted = 0;
  for (const [region, inRegion] of groupBy(holidays, (holiday) => holiday.region)) {
    recounted += await recountRegion(
      tx,
      context,
      region,
      inRegion.map(({ date }) => date).sort(),
      `holiday change by ${cause}`,
    );
  }
  return recounted;
}
