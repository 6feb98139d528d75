// The leave that lapses unused between two dates, with its statement. Year-end lists it, and pays it out or writes it off.
import { z } from 'zod';
import { balanceOf } from '../balances/balance.rules.js';
import { leaveTypeField, readLeaveType } from '../balances/balances.js';
import { endsIn, type Ending, type Permit } from '../balances/permit.rules.js';
import {
  movementsOf,
  showStatement,
  statementOf,
  statementOfPermit,
  type Movement,
} from '../balances/statement.rules.js';
import { readLeaveWithEntries } from '../balances/statements.js';
import type { Clock } from '../base/clock.js';
import { andIf, fragment, type Sql } from '../base/database/sql.js';
import { addDays, addMonths, type IsoDate } from '../base/dates.js';
import { isoDate, refuserIn } from '../base/fields.js';
import { chunksOf } from '../base/lists.js';
import type { LeaveTime } from '../base/units.js';
import { EMPLOYEES_A_READ } from '../bulk/selection.js';
import { idsOf } from '../people/employees.js';
import { employmentOn } from '../people/employments.rules.js';
import { leftoversIn, noticesByEmployee, type Leftover } from './notices/leftovers.js';
import { finalAccountOf, payableIn } from './settlement/settlement.rules.js';

export const endingFields = {
  endedFrom: isoDate,
  endedTo: isoDate,
  leaveType: leaveTypeField,
};
type GivenEnding = z.output<z.ZodObject<typeof endingFields>>;
interface InTeam {
  team?: string | null;
}
export type TypeEnding = Ending & { leaveType: string };

export function checkEnding({ endedFrom, endedTo }: GivenEnding, context: z.RefinementCtx): void {
  if (endedTo < endedFrom) refuserIn(context)('endedTo', { code: 'not-before', other: 'endedFrom' });
}

/** With the type's own name, in place of a label or none. */
export const withType = async <T extends GivenEnding>(sql: Sql, given: T) => ({
  ...given,
  leaveType: (await readLeaveType(sql, given.leaveType)).name,
});

/** In the order of their ids, starting with `from`. */
export async function employeesWithPermitsEnding(sql: Sql, ending: TypeEnding & InTeam, from = '') {
  const { leaveType, endedFrom, endedTo, team } = ending;
  const rows = await sql.rows<{ employeeId: string }>`
    SELECT DISTINCT "employeeId" FROM permits WHERE "leaveType" = ${leaveType} AND "employeeId" >= ${from}
      AND "validTo" BETWEEN ${endedFrom}::date AND ${endedTo}::date
      ${andIf(team, fragment`"employeeId" IN (SELECT "employeeId" FROM employees WHERE team = ${team})`)} ORDER BY 1`;
  return idsOf(rows);
}

export interface Lapsing extends Leftover {
  /** All of the employee's, of this type. */
  movements: Movement[];
  /** Of the employment that the leave belongs to. */
  lastWorkingDay: IsoDate | null;
  /** The most that its employment can still be paid. There is no limit until that has a last working day. */
  payable: LeaveTime;
}

/** In the order of `employeeIds`. Give it a snapshot, or hold the employees' locks. */
export async function lapsingOf(sql: Sql, clock: Clock, employeeIds: string[], ending: TypeEnding): Promise<Lapsing[]> {
  const { perEmployee } = await readLeaveWithEntries(sql, clock, employeeIds);
  const notices = await noticesByEmployee(sql, employeeIds, ending.leaveType);
  const today = clock.today();
  return perEmployee.flatMap((leave) => {
    const movements = movementsOf(leave, ending.leaveType);
    const closingOf = (permit: Permit) => statementOfPermit(leave.employee, movements, permit).closing;
    // Of a permit that starts after its holder has left, the statement counts only the days carried to it.
    const accounts = balanceOf(leave, ending.leaveType)
      .accounts.filter(({ permit }) => endsIn(permit, ending))
      .map((account) => ({ ...account, available: Math.min(account.available, closingOf(account.permit)) }));
    return leftoversIn(leave, accounts, notices, today).map((leftover) => {
      const lastWorkingDay = leftover.leftOn ?? employmentOn(leave.employee, leftover.validTo).lastWorkingDay;
      const payable = lastWorkingDay ? payableIn(finalAccountOf(leave, ending.leaveType, lastWorkingDay)) : Infinity;
      return { ...leftover, movements, lastWorkingDay, payable };
    });
  });
}

/** In the order of employee ids, starting with `from`. */
export async function* listLapsing(
  sql: Sql,
  clock: Clock,
  given: GivenEnding & InTeam,
  from?: string,
): AsyncGenerator<Lapsing> {
  const ending = await withType(sql, given);
  for (const employeeIds of chunksOf(await employeesWithPermitsEnding(sql, ending, from), EMPLOYEES_A_READ))
    yield* await lapsingOf(sql, clock, employeeIds, ending);
}

export const dayHoursToday = z
  .number()
  .describe("A day's length in today's balances. The days here are of another, if the schedule changes in between");

/** For the twelve months that end on the leave's last valid day. */
export function statementOfYear({ employee, movements, validTo }: Lapsing) {
  const from = addMonths(addDays(validTo, 1), -12);
  const statement = statementOf(employee, movements, { startDate: from, endDate: validTo });
  return { from, to: validTo, ...showStatement(employee, statement, validTo) };
}
