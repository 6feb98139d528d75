// Grants follow attendance through a job, so that a decision never waits for an employee's lock.
import { LEAVE } from '../balances/leave.rules.js';
import type { Transaction } from '../base/database/database.js';
import { fragment, type Fragment } from '../base/database/sql.js';
import type { IsoDate } from '../base/dates.js';
import type { Context, Parts } from '../context.js';
import { enqueueFound } from '../jobs/jobs.js';
import { finishJob } from '../jobs/leases.js';
import type { JobKind } from '../jobs/worker.js';
import { DERIVE, type DueEmployees } from '../people/due.js';
import { lock } from '../plans/locks.js';
import { deriveAccruals } from './accrual.js';
import { HOLDS_A_GRANT } from './derivations.js';

/** Its key is the employee's id. */
const JOB = 'attendance';

/** `candidates` is a SELECT of employee ids. OFFSET 0 keeps one index lookup each, in place of a join of all employees. */
function enqueueAccruing(tx: Transaction, candidates: Fragment, at: string): Promise<void> {
  const accruing = fragment`
    SELECT id FROM (${candidates}) candidate (id)
    WHERE EXISTS (SELECT FROM employees WHERE "employeeId" = candidate.id AND accrual IS NOT NULL OFFSET 0)
      OR ${HOLDS_A_GRANT}`;
  return enqueueFound(tx, JOB, accruing, at);
}

/** For when a type's `attendance` has changed. */
export function followLeaveType(tx: Transaction, leaveType: string, at: string): Promise<void> {
  const takers = fragment`
    SELECT DISTINCT "employeeId" FROM plans WHERE kind = ${LEAVE} AND status = 'Approved' AND details ->> 'leaveType' = ${leaveType}`;
  return enqueueAccruing(tx, takers, at);
}

/** For when holidays have changed, and with them the working days that absences are set against. */
export function followHolidays(tx: Transaction, dates: IsoDate[], at: string): Promise<void> {
  const counted = fragment`
    SELECT "employeeId" FROM permits WHERE basis -> 'attendance' ->> 'scheduled' IS NOT NULL
      AND daterange((basis ->> 'earnedFrom')::date, "validFrom") @> ANY (${dates}::date[])`;
  return enqueueAccruing(tx, counted, at);
}

export const attendanceJob = ({ database, context }: Parts): JobKind => ({
  name: JOB,
  run: (job) =>
    database.transaction(async (tx) => {
      const { employees } = await lock(tx, { employees: [job.key] });
      await deriveAccruals(tx, context, [...employees.values()], { code: 'attendance' });
      await finishJob(tx, job);
    }),
});

export const deriveJob = (
  { database, context }: Parts,
  deriveCompensation: (tx: Transaction, context: Context, employeeIds: string[]) => Promise<void>,
): JobKind<DueEmployees> => ({
  name: DERIVE,
  run: (job) =>
    database.transaction(async (tx) => {
      const { employees } = await lock(tx, { employees: job.payload.employeeIds });
      await deriveAccruals(tx, context, [...employees.values()], { code: 'attendance' });
      await deriveCompensation(tx, context, [...employees.keys()]);
      await finishJob(tx, job);
    }),
});
