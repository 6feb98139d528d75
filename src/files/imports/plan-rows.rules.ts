// What a row of leave plans says, and which stored plan it stands for.
import { z } from 'zod';
import { isLive, PLAN_STATUSES, type Plan, type PlanStatus } from '../../approvals/plan.js';
import { anyCase, externalId, freeText, instant } from '../../base/fields.js';
import { groupBy, indexBy } from '../../base/lists.js';
import { regionField } from '../../calendar/regions.js';
import { workWeekField } from '../../calendar/work-week.rules.js';
import { asksForSameLeave, isLeave, leaveInput } from '../../kinds/leave/leave-plan.rules.js';

const HALF_DAY_TYPE = /^(오전|오후)? ?반차$/;

/** Korean sheets give a half day as its leave type. */
function withPartOfType(row: unknown): unknown {
  const { leaveType } = row as { leaveType?: unknown };
  const half = typeof leaveType === 'string' && HALF_DAY_TYPE.exec(leaveType)?.[1];
  return half ? { part: half === '오전' ? 'am' : 'pm', ...(row as object) } : row;
}

export const planRow = z.preprocess(
  withPartOfType,
  leaveInput
    .safeExtend({
      status: anyCase(PLAN_STATUSES).optional(),
      planId: z.uuid('must be as an export gave it, or blank').toLowerCase().optional(),
      approverId: freeText.optional(),
      approvedTime: instant.optional(),
      rejectReason: freeText.optional(),
      region: regionField.optional(),
      workWeek: workWeekField.optional(),
    })
    .superRefine(({ status, approvalId, leaveType, part, startTime, endTime }, context) => {
      const refuse = (field: string, message: string) => context.addIssue({ code: 'custom', path: [field], message });
      if (status === 'InApproval' && !approvalId) refuse('approvalId', 'is required with the status InApproval');
      if ((status === 'Planned' || status === 'Drafting') && approvalId)
        refuse('status', 'cannot go with an approvalId. Use InApproval or Approved');
      if (HALF_DAY_TYPE.test(leaveType) && !(part ?? startTime ?? endTime))
        refuse('leaveType', 'does not say which half. Write 오전반차 or 오후반차, or add a column part');
    }),
);
export type PlanRow = z.output<typeof planRow>;

/** A Drafting plan's document is another installation's affair, so here it only holds its days. */
export function statusOf({ status, approvalId }: PlanRow): PlanStatus {
  if (status && status !== 'Drafting') return status;
  return approvalId ? 'InApproval' : 'Planned';
}

export type StoredPlan = Plan & { everWas: PlanStatus[] };

export const dayKey = ({ employeeId, startDate }: Pick<Plan, 'employeeId' | 'startDate'>) =>
  `${employeeId}\n${startDate}`;

/** The same leave may be asked for again once it has been turned down or cancelled. */
export function keyOf(row: PlanRow): string {
  const { approvalId, planId, employeeId, leaveType, startDate, endDate, part, startTime, endTime, skipDates } = row;
  if (approvalId ?? planId) return JSON.stringify(approvalId ? { approvalId } : { planId });
  const status = statusOf(row);
  const leave = [employeeId, leaveType, startDate, endDate, part, startTime, endTime, skipDates?.toSorted()];
  return JSON.stringify([...leave, isLive({ status }) || status]);
}

export const isSameLeave = (plan: Plan, row: PlanRow) =>
  isLeave(plan) && dayKey(plan) === dayKey(row) && plan.endDate === row.endDate && asksForSameLeave(plan, row);

/** Best first. A plan that has moved on since the file was made is still its row's, so a repeat revives nothing. */
const LIKENESSES: ((plan: StoredPlan, status: PlanStatus) => boolean)[] = [
  (plan, status) => plan.status === status,
  (plan, status) => plan.everWas.includes(status),
  (plan) => isLive(plan),
];

/** Each stored plan goes to one row at most: by approvalId or planId, else by employee, type, dates and times. */
export function matchPlans(rows: PlanRow[], stored: StoredPlan[]): Map<PlanRow, StoredPlan> {
  const [byId, byApprovalId] = [indexBy(stored, ({ id }) => id), indexBy(stored, ({ approvalId }) => approvalId)];
  const matches = new Map<PlanRow, StoredPlan>();
  for (const row of rows) {
    const plan = byId.get(row.planId ?? '') ?? byApprovalId.get(row.approvalId ?? '');
    if (plan) matches.set(row, plan);
  }
  const [taken, byDay] = [new Set(matches.values()), groupBy(stored, dayKey)];
  for (const isLike of LIKENESSES) {
    for (const row of rows.filter((each) => !each.approvalId && !matches.has(each))) {
      // A row with its own planId is a record of one plan, and so is not another that merely had the same dates.
      const fits = (plan: StoredPlan) => isLike(plan, statusOf(row)) && (!row.planId || plan.status === statusOf(row));
      const plan = byDay.get(dayKey(row))?.find((each) => !taken.has(each) && fits(each) && isSameLeave(each, row));
      if (!plan) continue;
      matches.set(row, plan);
      taken.add(plan);
    }
  }
  return matches;
}
