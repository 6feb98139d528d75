// What a change makes of a stored employee.
import type { z } from 'zod';
import type { IsoDate } from '../base/dates.js';
import { isoDate, optional } from '../base/fields.js';
import { invalidField } from '../base/problem.js';
import { employeeInput, weekOf, type Employee } from './employees.js';
import { reachingBackTo, withWeek, type WeekHistory } from './week-history.rules.js';
import { DEFAULT_WEEK, sameWeek } from '../calendar/work-week.rules.js';

export const employeeChange = employeeInput.extend({
  workWeekSince: optional(isoDate).describe(
    'The day since which the work week has held, by default today. Statutory leave due from then on follows it',
  ),
});
export type EmployeeChange = z.output<typeof employeeChange>;

function requireConsistent({ hiredOn, lastWorkingDay, accrual, accrualFrom }: Employee): void {
  if (hiredOn && lastWorkingDay && lastWorkingDay < hiredOn)
    throw invalidField('lastWorkingDay', `must not be before hiredOn, ${hiredOn}`);
  if (accrual && !hiredOn) throw invalidField('hiredOn', 'is required with accrual');
  if (accrual && !accrualFrom)
    throw invalidField('accrualFrom', 'is required with accrual: it is the first day whose grants Leavebook makes');
}

function weekHistoryOf(employee: Employee, since: IsoDate | null | undefined, today: IsoDate): WeekHistory | null {
  const { accrual, hiredOn, weekHistory } = employee;
  if (since && since > today)
    throw invalidField('workWeekSince', 'must not be after today: a new week applies at once');
  if (since && !accrual) throw invalidField('workWeekSince', 'needs an accrual, as it only dates statutory leave');
  if (!accrual || !hiredOn) return null;
  const history = weekHistory ?? [];
  return withWeek(since ? reachingBackTo(history, hiredOn) : history, weekOf(employee), since ?? today);
}

export function changedEmployee(
  stored: Employee,
  { workWeekSince, ...fields }: EmployeeChange,
  { region, today }: { region: string; today: IsoDate },
): Employee {
  const given = Object.entries<unknown>(fields).filter(([, value]) => value !== undefined);
  const employee: Employee = { ...stored, ...Object.fromEntries(given) };
  if (fields.region === null) employee.region = region;
  if (sameWeek(weekOf(employee), DEFAULT_WEEK)) employee.workWeek = null;
  requireConsistent(employee);
  return { ...employee, weekHistory: weekHistoryOf(employee, workWeekSince, today) };
}
