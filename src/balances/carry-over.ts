import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { sumOf } from '../base/lists.js';
import type { Cause } from '../base/sentences/history.js';
import type { Context } from '../context.js';
import { lock } from '../plans/locks.js';
import { readEmployeeLeave } from './balances.js';
import { changesFor, movesOf, targetTaken, type CarryOrder } from './carry-over.rules.js';
import { measureOn } from './measure.rules.js';
import { changeAllPermits } from './permit-changes.js';

/** Gives what it has moved for each of these employees: a negative amount was taken back. The order has the type's own name. */
export async function carryOverFor(
  tx: Transaction,
  context: Context,
  order: CarryOrder,
  employeeIds: string[],
  cause: Cause,
) {
  await lock(tx, { employees: employeeIds });
  const { perEmployee } = await readEmployeeLeave(tx, employeeIds);
  const moving = perEmployee
    .map((leave) => ({ leave, moves: movesOf(leave, order) }))
    .filter(({ moves }) => moves.length > 0);
  const changes = moving.flatMap(({ leave, moves }) => moves.flatMap((move) => changesFor(leave, move, order.months)));
  await changeAllPermits(tx, context, changes, cause);
  return moving.map(({ leave: { employee }, moves }) => {
    const { days, hours } = measureOn(employee, moves.at(-1)?.source.validTo ?? order.endedTo);
    const moved = sumOf(moves, ({ worth }) => worth);
    return { employeeId: employee.employeeId, days: days(moved), hours: hours(moved) };
  });
}

/** Those with a permit that ends in the span. It refuses beforehand what a step would refuse, so that no run stops half way. */
export async function employeesToCarry(sql: Sql, { leaveType, endedFrom, endedTo }: CarryOrder): Promise<string[]> {
  const rows = await sql.rows<{ employeeId: string; name: string; leaveType: string | null }>`
    SELECT DISTINCT source."employeeId", target.name, target."leaveType" FROM permits source
    LEFT JOIN permits target ON target."employeeId" = source."employeeId" AND target."leaveType" <> source."leaveType"
      AND target.name = coalesce(source."carriedTo", concat('carried-', source."leaveType", '-', to_char(source."validTo", 'YYYY-MM-DD')))
    WHERE source."leaveType" = ${leaveType} AND source."validTo" BETWEEN ${endedFrom}::date AND ${endedTo}::date ORDER BY 1`;
  for (const row of rows) if (row.leaveType) throw targetTaken({ ...row, leaveType: row.leaveType }, leaveType);
  return rows.map(({ employeeId }) => employeeId);
}
