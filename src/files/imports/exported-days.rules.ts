// The days of an exported plan, which keeps what it was counted and priced at.
import { compareText } from '../../base/lists.js';
import { Problem } from '../../base/problem.js';
import { toDays, toHours, toUnits, type Ticks } from '../../base/units.js';
import { leaveTimeOf, totalOf, type CountedDay } from '../../calendar/counting.rules.js';
import { averageDay, type Scheduled } from '../../calendar/schedule.rules.js';
import { noWorkingDays } from '../../kinds/leave/counting.rules.js';
import type { Employee } from '../../people/employees.js';
import { isEmployed, requireEmployed } from '../../people/employments.rules.js';
import type { PlanRow } from './plan-rows.rules.js';

function mismatch(why: 'days' | 'hours', expected: number, given: number): Problem {
  const detail = `Those dates count as ${expected} ${why}, not ${given}. Import the company's holidays and the employee's schedules first, or correct the row.`;
  return new Problem('leave-days-mismatch', detail, { why, expected });
}

/** Korea's 1 May before 2026 is a holiday here, but not for plans that were stored before it was added. */
const isEarlyMayDay = ({ date }: CountedDay) => date.endsWith('-05-01') && date < '2026';

/** The row's own figure shows whether this calendar is the one that the plan was counted by. */
export function checkedDays(
  { leaveDays, planId }: PlanRow,
  employee: Employee,
  counted: CountedDay[],
  withoutHolidays: () => CountedDay[],
): CountedDay[] {
  const agrees = (days: CountedDay[]) => leaveDays != null && toUnits(leaveDays) === totalOf(days);
  // A holiday removed after someone has left is not charged to them.
  const employed = counted.filter(({ date }) => isEmployed(employee, { startDate: date, endDate: date }));
  if (agrees(employed)) return employed;
  if (planId && leaveDays != null) {
    const mayDays = withoutHolidays().filter(
      (day) => isEarlyMayDay(day) && !counted.some(({ date }) => date === day.date),
    );
    const withMayDay = [...employed, ...mayDays].sort((a, b) => compareText(a.date, b.date));
    if (agrees(withMayDay)) return withMayDay;
  }
  const first = counted[0];
  const last = counted.at(-1);
  if (!first || !last) throw noWorkingDays();
  requireEmployed(employee, { startDate: first.date, endDate: last.date });
  if (leaveDays != null) throw mismatch('days', toDays(totalOf(counted)), leaveDays);
  return counted;
}

/** A plan from before leave had hours costs an average working day for each of its days, which its row's hours show. */
export function pricedDays({ leaveHours }: PlanRow, worker: Scheduled, days: CountedDay[]): CountedDay[] {
  if (leaveHours == null) return days;
  const at = (dayLength: Ticks) => days.map((day) => ({ ...day, worth: day.units * dayLength }));
  const priced = [days, ...worker.schedules.map(averageDay).map(at)].find(
    (each) => toHours(leaveTimeOf(each)) === leaveHours,
  );
  if (!priced) throw mismatch('hours', toHours(leaveTimeOf(days)), leaveHours);
  return priced;
}
