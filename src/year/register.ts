// The leave register (연차관리대장): everyone's statement of one type, with the days taken in each month and the next grant.
import { z } from 'zod';
import { leaveTypeField, readLeaveType } from '../balances/balances.js';
import { measureOn } from '../balances/measure.rules.js';
import { applyChanges, type PermitChange } from '../balances/permit-changes.rules.js';
import {
  movementsOf,
  roundToTotal,
  showStatement,
  statementOf,
  type LeaveWithEntries,
  type Movement,
} from '../balances/statement.rules.js';
import { readLeaveWithEntries } from '../balances/statements.js';
import { readByKeyOnly } from '../base/database/planner.js';
import type { Sql } from '../base/database/sql.js';
import { addDays, addMonths, earliestOf, monthOf, type IsoDate } from '../base/dates.js';
import { externalId, isoDate, optional } from '../base/fields.js';
import { groupBy, sumOf } from '../base/lists.js';
import { invalidField, Problem } from '../base/problem.js';
import { toDays, toUnits, UNITS_A_DAY } from '../base/units.js';
import type { Context } from '../context.js';
import { groupByEmployee, type Employee } from '../people/employees.js';
import { underivedGrants } from '../policies/derive.js';

/** Each month is a column, and each year ahead has grants to work out. */
const MAX_YEARS = 10;

export const registerFields = {
  from: isoDate,
  to: isoDate.describe(`Within ${MAX_YEARS} years of \`from\`, and at most that far ahead`),
  leaveType: leaveTypeField,
  team: optional(externalId),
};
type Given = z.output<z.ZodObject<typeof registerFields>>;
export type RegisterOrder = Given & { leaveType: string };

/** Refuses a period that is too long, and gives the type its own name. */
export async function registerOrderOf(sql: Sql, { from, to, leaveType, team }: Given, today: IsoDate) {
  const date = addDays(addMonths(earliestOf(from, today), 12 * MAX_YEARS), -1);
  if (to > date) throw invalidField('to', { code: 'too-late', date });
  const { name } = await readLeaveType(sql, leaveType);
  return { from, to, leaveType: name, team };
}

/** As YYYY-MM. */
export function monthsOf({ from, to }: Pick<Given, 'from' | 'to'>): string[] {
  const months = [];
  for (let first = `${monthOf(from)}-01`; first <= to; first = addMonths(first, 1)) months.push(monthOf(first));
  return months;
}

/** As it would be if these changes were made on that date. */
function withChanges(leave: LeaveWithEntries, changes: PermitChange[], postedOn: IsoDate): LeaveWithEntries {
  const { permits, results } = applyChanges(leave.employee, leave.permits, changes, true);
  const entries = [...results.values()].flatMap((result) =>
    result instanceof Problem
      ? []
      : result.postings.map((posting) => ({ ...posting, permit: result.permit.name, postedOn })),
  );
  return { ...leave, permits, entries: [...leave.entries, ...entries] };
}

/** They add up to `taken` as it is shown. */
function takenByMonth(employee: Employee, movements: Movement[], order: RegisterOrder, taken: number) {
  const { from, to } = order;
  const { exactDays } = measureOn(employee, to);
  const inPeriod = movements.filter(({ figure, date }) => figure === 'taken' && from <= date && date <= to);
  const byMonth = groupBy(inPeriod, ({ date }) => monthOf(date));
  const months = monthsOf(order);
  const exact = months.map((month) => exactDays(sumOf(byMonth.get(month) ?? [], ({ worth }) => -worth)) * UNITS_A_DAY);
  const units = roundToTotal(exact, toUnits(taken));
  return months.map((month, index) => ({ month, taken: toDays(units[index] ?? 0) }));
}

/** A row for each of these employees, in their order. Give it a snapshot of its own. */
export async function readRegister(sql: Sql, context: Context, employeeIds: string[], order: RegisterOrder) {
  const { from, to, leaveType } = order;
  const nextDay = addDays(to, 1);
  await readByKeyOnly(sql);
  const { perEmployee } = await readLeaveWithEntries(sql, context.clock, employeeIds);
  const employees = perEmployee.map(({ employee }) => employee);
  const ahead = await underivedGrants(sql, context, employees, nextDay);
  const underived = groupByEmployee(ahead.filter(({ terms }) => terms?.validFrom === nextDay));

  return perEmployee.map((leave) => {
    const { employee } = leave;
    const { employeeId, name, team, hiredOn, lastWorkingDay } = employee;
    const movements = movementsOf(leave, leaveType);
    const statement = showStatement(employee, statementOf(employee, movements, { startDate: from, endDate: to }), to);

    const coming = underived.get(employeeId);
    const ahead = coming ? movementsOf(withChanges(leave, coming, nextDay), leaveType) : movements;
    const { granted } = statementOf(employee, ahead, { startDate: nextDay, endDate: nextDay });
    const { days, hours } = measureOn(employee, nextDay);
    return {
      employeeId,
      name,
      team,
      hiredOn,
      lastWorkingDay,
      ...statement,
      months: takenByMonth(employee, movements, order, statement.taken),
      nextGrant: days(granted),
      nextGrantHours: hours(granted),
    };
  });
}
