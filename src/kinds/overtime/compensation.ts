// Overtime that is paid in leave. A job makes its permit equal to its present state, so a repeat grants nothing more.
import { setEarnedPermits } from '../../balances/granting.js';
import { ofEmployees } from '../../balances/permit-queries.js';
import type { Transaction } from '../../base/database/database.js';
import { fragment } from '../../base/database/sql.js';
import { addDays, addMonths } from '../../base/dates.js';
import { groupBy } from '../../base/lists.js';
import type { Context } from '../../context.js';
import { plansTable } from '../../plans/plan-queries.js';
import { earningsOf } from './earning.rules.js';
import { isOvertime, OVERTIME } from './overtime.rules.js';

const COMPENSATORY = 'Compensatory';

/** The caller has locked the employees. */
export async function deriveCompensation(tx: Transaction, context: Context, employeeIds: string[]): Promise<void> {
  const overtime = await plansTable.select(tx, fragment`${ofEmployees(employeeIds)} AND kind = ${OVERTIME}`);
  for (const plans of groupBy(overtime, ({ employeeId, startDate }) => `${employeeId} ${startDate}`).values()) {
    for (const { plan, minutes } of earningsOf(plans.filter(isOvertime))) {
      const { id, employeeId, startDate } = plan;
      const validity = { validFrom: startDate, validTo: addDays(addMonths(startDate, 12), -1) };
      const permit = { employeeId, name: `overtime-${id}`, leaveType: COMPENSATORY, ...validity, minutes };
      await setEarnedPermits(tx, context, [permit], { code: 'overtime', ref: id });
    }
  }
}
