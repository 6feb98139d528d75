import { fragment, type Sql } from '../../../base/database/sql.js';
import { Table } from '../../../base/database/table.js';
import { CONFIDENTIAL, type LeaveType } from './leave-type.rules.js';

export { leaveTypeNamed, type LeaveType } from './leave-type.rules.js';

export const leaveTypesTable = new Table<LeaveType>('leave_types', {
  name: 'text',
  needsBalance: 'boolean',
  counts: 'text',
  labels: 'jsonb',
  attendance: 'text',
  pastAttendance: 'jsonb',
  confidential: 'boolean',
  advanceDays: 'double precision',
  mostAdvanceDays: 'double precision',
  limits: 'jsonb',
});

export const listLeaveTypes = (sql: Sql) => leaveTypesTable.select(sql, fragment`ORDER BY name`);

/** It fits into a batch. */
export async function confidentialTypeNames(sql: Sql): Promise<Set<string>> {
  const rows = await sql.rows<{ name: string }>`SELECT name FROM leave_types WHERE confidential`;
  return new Set(rows.map(({ name }) => name));
}

/** Gives the way to hide a confidential `leaveType`, which returns the same object if there is none. */
export async function typeConcealment(sql: Sql) {
  const names = await confidentialTypeNames(sql);
  return <Fields extends Record<string, unknown>>(shown: Fields): Fields =>
    typeof shown.leaveType === 'string' && names.has(shown.leaveType) ? { ...shown, leaveType: CONFIDENTIAL } : shown;
}
