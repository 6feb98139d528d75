import type { LeaveType } from '../../balances/leave-type.rules.js';
import { recordOverdrafts } from '../../balances/overdrafts.js';
import { chunksOf, distinct } from '../../base/lists.js';
import { lock } from '../../plans/locks.js';
import { deriveAccruals } from '../../policies/accrual.js';
import { CHUNK_ROWS, type Line, type Run } from './importer.js';
import type { PlanRow } from './plan-rows.rules.js';

/** What imported plans do to permits. A job would resize the grants too, but too late for the balances in the answer. */
export async function followUp({ tx, context }: Run, lines: Line<PlanRow>[], types: LeaveType[]): Promise<void> {
  const employeesWith = (isWanted: (row: PlanRow) => unknown) =>
    distinct(lines.filter(({ value }) => isWanted(value)).map(({ value }) => value.employeeId));
  const away = types.filter(({ attendance, pastAttendance }) => attendance !== 'attended' || pastAttendance.length > 0);
  const absent = employeesWith(
    ({ status, leaveType }) => status === 'Approved' && away.some(({ name }) => name === leaveType),
  );
  for (const ids of chunksOf(absent, CHUNK_ROWS)) {
    const { employees } = await lock(tx, { employees: ids });
    await deriveAccruals(tx, context, [...employees.values()], { code: 'attendance', imported: true });
  }
  await recordOverdrafts(
    tx,
    employeesWith(({ planId, overdrawn }) => planId && overdrawn),
  );
}
