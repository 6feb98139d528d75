// An overdraft is worked out like any balance. What is stored is only how large it has been allowed to be.
import type { Database, Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { ALL_TIME } from '../base/dates.js';
import { chunksOf } from '../base/lists.js';
import { idsOf, ofEmployees } from '../people/employees.js';
import { lock } from '../plans/locks.js';
import { balanceOf, openOverdraftIn, overdraftIn, type EmployeeLeave } from './balance.rules.js';
import { readEmployeeLeave } from './balances.js';
import { listLeaveTypes } from './leave-types.js';
import type { LeaveType } from './leave.rules.js';
import { measureOn } from './measure.rules.js';
import { overdraftsTable } from './permit-queries.js';

const EMPLOYEES_A_READ = 500;

function overdraftsIn(leave: EmployeeLeave, types: LeaveType[]) {
  return types
    .filter(({ needsBalance }) => needsBalance)
    .flatMap((type) => {
      const balance = balanceOf(leave, type.name);
      const worth = overdraftIn(balance, leave.employee, type.advanceDays);
      return worth > 0 ? { employeeId: leave.employee.employeeId, leaveType: type.name, worth, type, balance } : [];
    });
}

async function storeOverdrafts(tx: Transaction, employeeIds: string[], mayGrow: boolean): Promise<void> {
  for (const ids of chunksOf(employeeIds, EMPLOYEES_A_READ)) {
    const { types, perEmployee, overdrafts } = await readEmployeeLeave(tx, ids);
    const rows = perEmployee
      .flatMap((leave) => overdraftsIn(leave, types))
      .map(({ employeeId, leaveType, worth }) => {
        const recorded = overdrafts.get(employeeId)?.find((each) => each.leaveType === leaveType)?.worth ?? 0;
        return { employeeId, leaveType, worth: mayGrow ? worth : Math.min(worth, recorded) };
      });
    if (overdrafts.size > 0) await tx.write`DELETE FROM overdrafts ${ofEmployees(ids)}`;
    await overdraftsTable.insert(tx, rows);
  }
}

/** Call it once a change that may overdraw these employees is stored. The caller has locked them. */
export const recordOverdrafts = (tx: Transaction, employeeIds: string[]) => storeOverdrafts(tx, employeeIds, true);

async function recordedIds(sql: Sql, from = ''): Promise<string[]> {
  return idsOf(await sql.rows`SELECT DISTINCT "employeeId" FROM overdrafts WHERE "employeeId" >= ${from} ORDER BY 1`);
}

/** Lowers the records to what is still overdrawn, so that a settled overdraft excuses nothing in the audit. */
export async function forgetSettledOverdrafts(database: Database): Promise<void> {
  for (const ids of chunksOf(await recordedIds(database.sql), 100)) {
    await database.transaction(async (tx) => {
      await lock(tx, { employees: ids });
      await storeOverdrafts(tx, ids, false);
    });
  }
}

/** Those who may be overdrawn, in order from that id on. Lowering a type's `advanceDays` can overdraw anyone with such a permit. */
export async function possiblyOverdrawn(sql: Sql, from: string): Promise<string[]> {
  const lowered = (await listLeaveTypes(sql)).filter((type) => type.mostAdvanceDays > type.advanceDays);
  if (lowered.length === 0) return recordedIds(sql, from);
  const rows = await sql.rows<{ employeeId: string }>`
    SELECT "employeeId" FROM overdrafts WHERE "employeeId" >= ${from} UNION
    SELECT "employeeId" FROM permits WHERE "employeeId" >= ${from} AND "leaveType" = ANY (${lowered.map(({ name }) => name)}::text[])
    ORDER BY 1`;
  return idsOf(rows);
}

/** By employee and type. With `openOn`, only what other days have not made up for by that date. Give it a snapshot. */
export async function readOverdrafts(sql: Sql, employeeIds: string[], openOn = ALL_TIME.startDate) {
  const { types, perEmployee } = await readEmployeeLeave(sql, employeeIds);
  return perEmployee.flatMap((leave) =>
    overdraftsIn(leave, types).flatMap(({ employeeId, leaveType, type, balance }) => {
      const open = openOverdraftIn(balance, leave.employee, type.advanceDays, openOn);
      if (!open) return [];
      const { worth, since, repaidOn } = open;
      const { days, hours } = measureOn(leave.employee, since);
      return { employeeId, leaveType, days: days(worth), hours: hours(worth), since, repaidOn };
    }),
  );
}
