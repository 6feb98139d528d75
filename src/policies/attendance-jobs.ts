// Whom a change to a leave type or a holiday makes due.
import { TYPES_AWAY } from '../balances/leave-types.js';
import { LEAVE } from '../balances/leave.rules.js';
import type { Transaction } from '../base/database/database.js';
import { fragment, type Fragment } from '../base/database/sql.js';
import type { IsoDate } from '../base/dates.js';
import { markDue } from '../people/due.js';
import { idsOf } from './accrual.js';

/**
 * A plan's status and its employee's accrual play no part, as another writer may be about to commit either. No plan can
 * be added meanwhile: that needs the calendar, which the change has locked.
 */
async function markTakers(tx: Transaction, ofLeave: Fragment, at: string): Promise<void> {
  const takers = await tx.rows<{ employeeId: string }>`
    SELECT DISTINCT "employeeId" FROM plans WHERE kind = ${LEAVE} AND ${ofLeave}`;
  await markDue(tx, idsOf(takers), at);
}

/** For when a type's `attendance` has changed. */
export const followLeaveType = (tx: Transaction, leaveType: string, at: string) =>
  markTakers(tx, fragment`details ->> 'leaveType' = ${leaveType}`, at);

/** For when holidays have changed, and with them the working days that the absences within a year are set against. */
export function followHolidays(tx: Transaction, dates: IsoDate[], at: string): Promise<void> {
  const near = fragment`daterange("startDate" - 366, "endDate" + 366, '[]') @> ANY (${dates}::date[])`;
  return markTakers(tx, fragment`${near} AND details ->> 'leaveType' = ANY (${TYPES_AWAY})`, at);
}
