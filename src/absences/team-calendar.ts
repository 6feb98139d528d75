// Who is away on each date. Every role reads its calendar from here, so all see the same dates and times.
import { isLeave } from '../balances/leave.rules.js';
import { andIf, fragment, type Sql } from '../base/database/sql.js';
import { datesIn, MINUTES_A_DAY, periodHas, timeOf, type IsoDate, type Period } from '../base/dates.js';
import { compareText } from '../base/lists.js';
import { shiftsOf } from '../calendar/schedule.rules.js';
import type { Context } from '../context.js';
import { employeesTable, inScope, type Employee, type Scope } from '../people/employees.js';
import { onDate } from '../plans/booking.rules.js';
import { kindOf, type Kind } from '../plans/kind.js';
import { IS_LIVE, livePlansIn } from '../plans/plan-queries.js';
import type { PlanCore } from '../plans/plan.js';
import { AWAY_KINDS, unjoinedIntervalsOf, type Interval } from './away.js';

export const PLACES_IN_DAY = ['start', 'middle', 'end'] as const;

/** Its times count from the midnight that begins `date`, so that a night stays on the date on which it starts. */
function partOf(employee: Employee, date: IsoDate, { from, to, allDay }: Interval) {
  if (allDay) return null;
  const [midnight] = onDate(date, [0, 0]);
  const start = from - midnight;
  const end = to - midnight;
  const shifts = shiftsOf(employee, date);
  const isFirst = start <= (shifts[0]?.[0] ?? 0);
  const isLast = end >= (shifts.at(-1)?.[1] ?? MINUTES_A_DAY);
  const place: (typeof PLACES_IN_DAY)[number] = isFirst ? 'start' : isLast ? 'end' : 'middle';
  return {
    place,
    startTime: timeOf(start % MINUTES_A_DAY),
    endTime: timeOf(end > MINUTES_A_DAY ? end - MINUTES_A_DAY : end),
    startsNextDay: start >= MINUTES_A_DAY,
    endsNextDay: end > MINUTES_A_DAY,
  };
}

function daysOf(employee: Employee, kind: Kind, plan: PlanCore) {
  if (!isLeave(plan)) return datesIn(plan).map((date) => ({ date, part: null }));
  const intervals = unjoinedIntervalsOf(kind, plan, employee);
  return plan.details.days.map(({ date }, index) => ({
    date,
    part: partOf(employee, date, intervals[index] as Interval),
  }));
}

const summaryOf = (plan: PlanCore) => ({
  id: plan.id,
  kind: isLeave(plan) ? ('leave-plan' as const) : ('trip-plan' as const),
  status: plan.status,
  isChange: plan.targetId !== null,
  ...(isLeave(plan) && { leaveType: plan.details.leaveType }),
});

interface CalendarFilter extends Period {
  scope: Scope;
  team?: string | null;
  after?: string;
}

/** Those with an absence that the caller may see. Of a colleague outside their scope, that is when they are away for certain. */
function listAway(sql: Sql, { scope, team, after, startDate, endDate }: CalendarFilter, limit: number) {
  const isColleague =
    scope === 'all'
      ? fragment`false`
      : fragment`team = (SELECT team FROM employees WHERE "employeeId" = ${scope.self})`;
  return sql.rows<Employee & { isInScope: boolean }>`
    SELECT ${employeesTable.columns()}, "isInScope"
    FROM (SELECT *, ${inScope(scope)} AS "isInScope" FROM employees) employee
    WHERE ("isInScope" OR ${isColleague})
      ${andIf(team, fragment`team = ${team}`)}
      ${andIf(after, fragment`"employeeId" > ${after}`)}
      AND EXISTS (
        SELECT FROM plans WHERE "employeeId" = employee."employeeId" AND kind = ANY (${AWAY_KINDS}::text[])
          AND "endDate" >= ${startDate}::date AND "startDate" <= ${endDate}::date
          AND ${IS_LIVE} AND ("isInScope" OR status = 'Approved') OFFSET 0)
    ORDER BY "employeeId" LIMIT ${limit}`;
}

/** By employee id. */
export async function readTeamCalendar(sql: Sql, context: Context, filter: CalendarFilter, limit: number) {
  const { startDate, endDate } = filter;
  const employees = await listAway(sql, filter, limit);
  const plansOf = await livePlansIn(
    sql,
    employees.map(({ employeeId }) => ({ employeeId, startDate, endDate })),
  );
  return employees.map((employee) => {
    const { employeeId, name, isInScope } = employee;
    const days = (plansOf.get(employeeId) ?? [])
      .filter(({ kind, status }) => AWAY_KINDS.some((away) => away === kind) && (isInScope || status === 'Approved'))
      .flatMap((plan) =>
        daysOf(employee, kindOf(context, plan), plan)
          .filter(({ date }) => periodHas(filter, date))
          .map((day) => ({ ...day, plan: isInScope ? summaryOf(plan) : null })),
      );
    const startOf = ({ date, part }: (typeof days)[number]) =>
      part ? `${date} ${Number(part.startsNextDay)} ${part.startTime}` : date;
    return { employeeId, name, days: days.sort((a, b) => compareText(startOf(a), startOf(b))) };
  });
}
