// Which stored plan a row stands for.
import { isLeave, type LeaveType } from '../../balances/leave.rules.js';
import { groupBy, indexBy } from '../../base/lists.js';
import type { Scheduled } from '../../calendar/schedule.rules.js';
import { asksForSameLeave } from '../../kinds/leave/leave-plan.rules.js';
import { isLive, type Plan, type PlanStatus } from '../../plans/plan.js';
import { typeNameFor } from './leave-type-names.rules.js';
import { statusOf, workerOf, type PlanRow } from './plan-rows.rules.js';

export type StoredPlan = Plan & { everWas: PlanStatus[]; employee: Scheduled };

export const dayKey = ({ employeeId, startDate }: Pick<Plan, 'employeeId' | 'startDate'>) =>
  `${employeeId}\n${startDate}`;

const LEAVE_FIELDS = [
  'employeeId',
  'startDate',
  'endDate',
  'part',
  'startPart',
  'endPart',
  'startTime',
  'endTime',
  'replaces',
] as const;
export const PLAN_KEY = [...LEAVE_FIELDS, 'leaveType', 'skipDates', 'status', 'approvalId', 'planId'];

/** The same leave may be asked for again once it has been turned down or cancelled. */
export function keyOf(row: Partial<PlanRow>, types: LeaveType[]): string {
  const { approvalId, planId, leaveType = '', skipDates } = row;
  if (approvalId ?? planId) return JSON.stringify(approvalId ? { approvalId } : { planId });
  const status = statusOf(row);
  const leave = [...LEAVE_FIELDS.map((field) => row[field]), typeNameFor(types, leaveType), skipDates?.toSorted()];
  return JSON.stringify([...leave, isLive({ status }) || status]);
}

export const isSameLeave = (plan: StoredPlan, row: PlanRow) =>
  isLeave(plan) &&
  dayKey(plan) === dayKey(row) &&
  plan.endDate === row.endDate &&
  asksForSameLeave(plan, row, workerOf(row, plan.employee));

/** Best first. A plan that has moved on since the file was made is still its row's, so a repeat revives nothing. */
const LIKENESSES: ((plan: StoredPlan, status: PlanStatus) => boolean)[] = [
  (plan, status) => plan.status === status,
  (plan, status) => plan.everWas.includes(status),
  (plan) => isLive(plan),
];

/** Each stored plan goes to one row at most: by approvalId or planId, else by employee, type, dates and times. */
export function matchPlans(rows: PlanRow[], stored: StoredPlan[]): Map<PlanRow, StoredPlan> {
  const byId = indexBy(stored, ({ id }) => id);
  const byApprovalId = indexBy(stored, ({ approvalId }) => approvalId);
  const matches = new Map<PlanRow, StoredPlan>();
  for (const row of rows) {
    const plan = byId.get(row.planId ?? '') ?? byApprovalId.get(row.approvalId ?? '');
    if (plan) matches.set(row, plan);
  }
  const taken = new Set(matches.values());
  const byDay = groupBy(stored, dayKey);
  for (const isLike of LIKENESSES) {
    for (const row of rows.filter((each) => !each.approvalId && !matches.has(each))) {
      // A row with its own planId is a record of one plan, and so is not another that merely had the same dates.
      const fits = (plan: StoredPlan) =>
        isLike(plan, statusOf(row)) &&
        (!row.replaces || plan.targetId !== null) &&
        (!row.planId || plan.status === statusOf(row));
      const plan = byDay.get(dayKey(row))?.find((each) => !taken.has(each) && fits(each) && isSameLeave(each, row));
      if (!plan) continue;
      matches.set(row, plan);
      taken.add(plan);
    }
  }
  return matches;
}

/** Each change comes in a later list than its original, which must be stored before it. */
export function inGenerations<L extends { value: PlanRow }>(lines: L[]): L[][] {
  const inFile = new Set(lines.map(({ value }) => value.planId));
  const changesOf = groupBy(lines, ({ value: { replaces } }) => (inFile.has(replaces ?? '') ? replaces : null));
  const generations: L[][] = [];
  for (
    let next = changesOf.get(null) ?? [];
    next.length > 0;
    next = next.flatMap(({ value }) => changesOf.get(value.planId) ?? [])
  )
    generations.push(next);
  // What is left replaces itself, by way of others or not, and is refused for the lack of an original.
  const placed = new Set(generations.flat());
  return [...generations, lines.filter((line) => !placed.has(line))];
}
