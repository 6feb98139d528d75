import { NIL as FIRST_ID } from 'uuid';
import type { Plan } from '../../approvals/plan.js';
import { ALL_TIME, periodsMeet, toInstant } from '../../base/dates.js';
import { toDays } from '../../base/units.js';
import { totalOf } from '../../calendar/counting.rules.js';
import { weekOf } from '../../people/employees.js';
import { isLeave, type LeaveDetails } from '../../kinds/leave/plans/leave-plan.rules.js';
import { writeWeek } from '../cells/work-week.rules.js';
import type { ExportTable } from './table.js';

const PLANS_A_PAGE = 1000;

function planRow({ details, ...plan }: Plan<LeaveDetails>) {
  const { leaveType, part, startTime, endTime, skipDates, days, region } = details;
  return {
    ...plan,
    planId: plan.id,
    leaveType,
    ...(part ? { part } : { startTime, endTime }),
    skipDates: skipDates.join(' '),
    leaveDays: toDays(totalOf(days)),
    approvedTime: plan.approvedTime && toInstant(plan.approvedTime),
    region,
    workWeek: writeWeek(weekOf(details)),
  };
}

export const leavePlans: ExportTable = {
  columns: {
    employeeId: 'text',
    leaveType: 'text',
    startDate: 'date',
    endDate: 'date',
    part: 'text',
    startTime: 'text',
    endTime: 'text',
    skipDates: 'text',
    leaveDays: 'number',
    status: 'text',
    approvalId: 'text',
    reason: 'text',
    approverId: 'text',
    approvedTime: 'text',
    rejectReason: 'text',
    region: 'text',
    workWeek: 'text',
    planId: 'text',
  },
  async *pages({ sql }, { from, to }) {
    const period = { startDate: from ?? ALL_TIME.startDate, endDate: to ?? ALL_TIME.endDate };
    for (let after: string | undefined = FIRST_ID; after;) {
      // Filtered afterwards: with any other condition, a table that has no statistics yet is sorted anew for each page.
      const plans: Plan[] =
        await sql.rows<Plan>`SELECT * FROM plans WHERE id > ${after}::uuid ORDER BY id LIMIT ${PLANS_A_PAGE}`;
      yield plans
        .filter(isLeave)
        .filter((plan) => periodsMeet(plan, period))
        .map(planRow);
      after = plans[PLANS_A_PAGE - 1]?.id;
    }
  },
};
