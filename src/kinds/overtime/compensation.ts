// The leave that overtime earns, as a policy. Korea: Labor Standards Act, articles 56 and 57.
import { measureOn } from '../../balances/measure.rules.js';
import type { PermitChange } from '../../balances/permit-changes.rules.js';
import { addDays, addMonths, MINUTES_A_DAY, minutesOf } from '../../base/dates.js';
import { COMPENSATORY } from '../../base/leave-defaults.js';
import { compareText, groupBy } from '../../base/lists.js';
import { fromHours, unitsOf } from '../../base/units.js';
import { minutesIn, type Span } from '../../calendar/work-week.rules.js';
import { groupByEmployee, ofEmployees } from '../../people/employees.js';
import { CORE_COLUMNS } from '../../plans/plan-queries.js';
import type { Member, Policy } from '../../policies/policy.js';
import { minutesWorked, OVERTIME, spansOutside, spansWorked, type Overtime } from './overtime.rules.js';

const KOREAN_RATE = 1.5;
const PREMIUM = 0.5;
const FULL_DAY_MINUTES = 8 * 60;
const NIGHTS = [-1, 0, 1].map((day): Span => [
  day * MINUTES_A_DAY + minutesOf('22:00'),
  (day + 1) * MINUTES_A_DAY + minutesOf('06:00'),
]);

/** `workedBefore` is the approved overtime earlier on its date. */
function minutesEarned(plan: Overtime, workedBefore: number): number {
  const { rates } = plan.details;
  const worked = minutesWorked(plan);
  if (!rates) return worked;
  const spans = spansWorked(plan);
  // Nobody says when the break was, so it is taken from the hours that earn least.
  const atNight = Math.min(worked, minutesIn(spans) - minutesIn(spansOutside(spans, NIGHTS)));
  const pastFullDay = Math.min(worked, Math.max(0, workedBefore + worked - FULL_DAY_MINUTES));
  return Math.ceil(worked * KOREAN_RATE + (atNight + (rates === 'kr-rest-day' ? pastFullDay : 0)) * PREMIUM);
}

/** Given one employee's overtime of one date, the minutes of leave that each plan paid in leave has earned by now. */
function earningsOf(plans: Overtime[]): { plan: Overtime; minutes: number }[] {
  let workedBefore = 0;
  return plans
    .toSorted((a, b) => compareText(a.details.startTime, b.details.startTime))
    .flatMap((plan) => {
      const isApproved = plan.status === 'Approved';
      const minutes = isApproved ? minutesEarned(plan, workedBefore) : 0;
      if (isApproved) workedBefore += minutesWorked(plan);
      return plan.details.compensation === 'leave' ? { plan, minutes } : [];
    });
}

/** A permit's dates and type are set once, and a person may change them. Its size follows its overtime. */
function changeFor({ employee, permits }: Member, plan: Overtime, minutes: number): PermitChange | [] {
  const { id, employeeId, startDate } = plan;
  const stored = permits.find(({ planId }) => planId === id);
  const worth = measureOn(employee, startDate).hold(fromHours(minutes / 60));
  if (stored ? stored.units === unitsOf(worth, stored.dayLength) : minutes === 0) return [];
  const { name, leaveType, validFrom, validTo } = stored ?? {
    name: `overtime-${id}`,
    leaveType: COMPENSATORY,
    validFrom: startDate,
    validTo: addDays(addMonths(startDate, 12), -1),
  };
  const terms = { leaveType, validFrom, validTo, worth, origin: 'overtime' as const, planId: id };
  return { employeeId, name, terms, cause: { code: 'overtime', ref: id } };
}

export const compensatoryLeave: Policy = {
  membersAmong: (sql, employeeIds) => sql.rows`
    SELECT DISTINCT "employeeId" FROM plans ${ofEmployees(employeeIds)} AND details ->> 'compensation' = 'leave'`,

  async derive(sql, members) {
    const employeeIds = members.map(({ employee }) => employee.employeeId);
    const overtime = await sql.rows<Overtime>`
      SELECT ${CORE_COLUMNS} FROM plans ${ofEmployees(employeeIds)} AND kind = ${OVERTIME} ORDER BY "startDate"`;
    const overtimeOf = groupByEmployee(overtime);
    return members.map((member) => {
      const { employeeId } = member.employee;
      const byDate = groupBy(overtimeOf.get(employeeId) ?? [], ({ startDate }) => startDate);
      const earnings = [...byDate.values()].flatMap(earningsOf);
      const changes = earnings.flatMap(({ plan, minutes }) => changeFor(member, plan, minutes));
      return { employeeId, changes, allowOverdraft: true };
    });
  },
};
