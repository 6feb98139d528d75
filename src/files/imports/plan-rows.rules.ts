// What a row of leave plans says.
import { z } from 'zod';
import { findLeaveType, type LeaveType } from '../../balances/leave-type.rules.js';
import { ANNUAL } from '../../balances/leave.rules.js';
import { requireEventDate } from '../../balances/limits.rules.js';
import { anyCase, freeText, instant, refuserIn, storable } from '../../base/fields.js';
import { regionField } from '../../calendar/regions.js';
import { scheduleOn, type Scheduled } from '../../calendar/schedule.rules.js';
import { workWeekField } from '../../calendar/work-week.rules.js';
import { leaveInput } from '../../kinds/leave/leave-plan.rules.js';
import { changedTerms } from '../../people/schedule-changes.rules.js';
import { isLive, PLAN_STATUSES, type PlanStatus } from '../../plans/plan.js';
import { readWord } from '../cells/values.rules.js';
import { BadRow } from '../wording/faults.rules.js';
import { typeNameFor } from './leave-type-names.rules.js';

const exportedId = z.uuidv7('must be as an export gave it, or blank').toLowerCase().optional();

export const planRow = leaveInput
  .safeExtend({
    status: anyCase(PLAN_STATUSES).optional(),
    planId: exportedId,
    replacedBy: exportedId,
    overdrawn: z.boolean().optional(),
    besideUsed: z.boolean().optional(),
    approverId: freeText.optional(),
    approvedTime: instant.optional(),
    rejectReason: z.string().check(storable).optional(),
    region: regionField.optional(),
    workWeek: workWeekField.optional(),
  })
  .superRefine(({ status, approvalId }, context) => {
    const refuse = refuserIn(context);
    if (status === 'InApproval' && !approvalId)
      refuse('approvalId', 'is required with the status InApproval', { code: 'required-with', other: 'status' });
    if ((status === 'Planned' || status === 'Drafting') && approvalId)
      refuse('status', 'cannot go with an approvalId. Use InApproval or Approved', {
        code: 'not-with',
        other: 'approvalId',
      });
  });
export type PlanRow = z.output<typeof planRow>;

const readHalfDay = readWord({ am: ['오전반차'], pm: ['오후반차'], either: ['반차'] });

/** With the stored spelling of its leave type. Korean sheets give half a day of annual leave as a type of its own. */
export function withStoredType(row: PlanRow, types: LeaveType[]): PlanRow {
  const leaveType = typeNameFor(types, row.leaveType);
  const type = findLeaveType(types, leaveType);
  // An exported plan may be older than its type's limit.
  if (type && !row.planId && isLive({ status: statusOf(row) })) requireEventDate(type, row.eventDate);
  const half = type ? leaveType : readHalfDay(leaveType);
  if (half === leaveType) return { ...row, leaveType };
  if (row.startDate !== row.endDate) throw new BadRow('leaveType', { code: 'half-of-several' });
  if (row.part ?? row.startTime ?? row.endTime) return { ...row, leaveType: ANNUAL };
  if (half === 'am' || half === 'pm') return { ...row, leaveType: ANNUAL, part: half };
  throw new BadRow('leaveType', { code: 'which-half' });
}

/** A Drafting plan's document is another installation's affair, so here it only holds its days. */
export function statusOf({ status, approvalId }: Partial<PlanRow>): PlanStatus {
  if (status && status !== 'Drafting') return status;
  return approvalId ? 'InApproval' : 'Planned';
}

/** The employee as the row's own week and region would have them. */
export function workerOf<Worker extends Scheduled>({ startDate, region, workWeek }: PlanRow, employee: Worker): Worker {
  if (!region && !workWeek) return employee;
  const inForce = scheduleOn(employee, startDate);
  return { ...employee, schedules: [{ from: null, ...changedTerms(inForce, { region, workWeek }, inForce.region) }] };
}
