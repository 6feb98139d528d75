import { NIL as FIRST_ID } from 'uuid';
import { isLeave, type LeaveDetails } from '../../balances/leave.rules.js';
import { permitsOf, recordedOverdraftsOf } from '../../balances/permit-queries.js';
import type { Permit } from '../../balances/permit.rules.js';
import { fragment } from '../../base/database/sql.js';
import { ALL_TIME, periodsMeet, toInstant } from '../../base/dates.js';
import { distinct } from '../../base/lists.js';
import { toDays, toHours } from '../../base/units.js';
import { leaveTimeOf, totalOf } from '../../calendar/counting.rules.js';
import { weekOf } from '../../calendar/schedule.rules.js';
import { plansTable } from '../../plans/plan-queries.js';
import type { Plan } from '../../plans/plan.js';
import { writeWeek } from '../cells/work-week.rules.js';
import { PLAN_COLUMNS } from '../imports/plan-columns.js';
import { totalOver } from '../imports/used-days.js';
import { columnsOf, type ExportTable } from './table.js';

const PLANS_A_PAGE = 1000;

function planRow(
  { details, ...plan }: Plan<LeaveDetails>,
  overdrafts: { leaveType: string }[] = [],
  permits: Permit[] = [],
) {
  const { leaveType, part, startPart, endPart, startTime, endTime, skipDates, days, eventDate, countedBy } = details;
  return {
    ...plan,
    planId: plan.id,
    replaces: plan.targetId,
    leaveType,
    ...((part ?? startPart ?? endPart) ? { part, startPart, endPart } : { startTime, endTime }),
    skipDates: skipDates.join(' '),
    leaveDays: toDays(totalOf(days)),
    leaveHours: toHours(leaveTimeOf(days)),
    eventDate,
    overdrawn: overdrafts.some((each) => each.leaveType === leaveType) ? 'yes' : null,
    besideUsed: totalOver(details, permits) ? 'yes' : null,
    approvedTime: plan.approvedTime && toInstant(plan.approvedTime),
    ...(countedBy && { region: countedBy.region, workWeek: writeWeek(weekOf(countedBy)) }),
  };
}

export const leavePlans: ExportTable = {
  columns: columnsOf(
    {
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
      startPart: 'text',
      endPart: 'text',
      leaveHours: 'number',
      eventDate: 'date',
      replaces: 'text',
      replacedBy: 'text',
      overdrawn: 'text',
      besideUsed: 'text',
    },
    PLAN_COLUMNS,
  ),
  async *pages({ sql }, { from, to, status }) {
    const period = { startDate: from ?? ALL_TIME.startDate, endDate: to ?? ALL_TIME.endDate };
    for (let after: string | undefined = FIRST_ID; after;) {
      // Filtered afterwards: with any other condition, a table that has no statistics yet is sorted anew for each page.
      const plans: Plan[] = await plansTable.select(
        sql,
        fragment`WHERE id > ${after}::uuid ORDER BY id LIMIT ${PLANS_A_PAGE}`,
      );
      const employeeIds = distinct(plans.map(({ employeeId }) => employeeId));
      const overdrafts = await recordedOverdraftsOf(sql, employeeIds);
      const permits = await permitsOf(sql, employeeIds);
      yield plans
        .filter(isLeave)
        .filter((plan) => periodsMeet(plan, period) && plan.status === (status ?? plan.status))
        .map((plan) => planRow(plan, overdrafts.get(plan.employeeId), permits.get(plan.employeeId)));
      after = plans[PLANS_A_PAGE - 1]?.id;
    }
  },
};
