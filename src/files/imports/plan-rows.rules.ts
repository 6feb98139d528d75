// The columns of leave plans, what a row says, and which stored plan it stands for.
import { z } from 'zod';
import { findLeaveType, isLeave, type LeaveType } from '../../balances/leave.rules.js';
import { requireEventDate } from '../../balances/limits.js';
import { advice, anyCase, freeText, instant, refuserIn, storable } from '../../base/fields.js';
import { groupBy, indexBy } from '../../base/lists.js';
import { regionField } from '../../calendar/regions.js';
import { scheduleOn, type Scheduled } from '../../calendar/schedule.rules.js';
import { workWeekField } from '../../calendar/shift-fields.rules.js';
import { asksForSameLeave, leaveInput } from '../../kinds/leave/leave-plan.rules.js';
import { typeNameFor, withQuarterTimes, withTypeRead, type WrittenLeave } from '../../kinds/leave/written-types.js';
import { changedTerms } from '../../people/schedule-changes.rules.js';
import { isLive, PLAN_STATUSES, type Plan, type PlanStatus } from '../../plans/plan.js';
import { plainText } from '../cells/cell.rules.js';
import { readDate, readDates, readPeriod, readTime } from '../cells/dates.rules.js';
import { readWeek } from '../cells/schedules.rules.js';
import { readHours, readNumber, readPart, readWord, readYesOrNo } from '../cells/values.rules.js';
import { phrases } from '../reading/header.rules.js';
import { BadRow } from '../refusals.rules.js';
import { employeeIdColumn, leaveTypeColumn } from './common-columns.js';
import type { Column } from './importer.js';

/** A request that waits is InApproval only if it names the document whose decision will find it. */
const PENDING = 'Pending';

const readStatus = readWord({
  Approved: ['승인', '승인완료', '승인됨', '결재완료', '최종승인', '완료', '사용완료', '확정', 'Accepted', 'Taken'],
  InApproval: ['결재중'],
  [PENDING]: [
    ...phrases(['', '승인', '결재'], ['대기', '대기중', '요청', '진행', '진행중']),
    ...[
      '신청',
      '신청중',
      '상신',
      'Pending approval',
      'Awaiting approval',
      'Waiting',
      'Requested',
      'Submitted',
      'In progress',
    ],
  ],
  Planned: ['계획', '예정'],
  Rejected: ['반려', '반려됨', '거절', '거절됨', '부결', 'Denied', 'Declined', 'Refused'],
  Cancelled: ['취소', '취소됨', '취소완료', '회수', '철회', 'Canceled', 'Withdrawn'],
});

/** In the export's order. */
export const PLAN_COLUMNS = {
  employeeId: employeeIdColumn,
  leaveType: leaveTypeColumn,
  startDate: {
    labels: ['시작일', '시작일자', '휴가 시작일'],
    otherwise: [
      'leave start date',
      'leave start',
      'leave from',
      'from date',
      'date from',
      'from',
      'start',
      'first day',
      ...phrases(['휴가', '사용', '근태'], ['시작일', '시작일자']),
      ...['시작 날짜', 'time off start date', 'absence start date'],
    ],
    read: readDate,
  },
  endDate: {
    labels: ['종료일', '종료일자', '휴가 종료일'],
    otherwise: [
      'leave end date',
      'leave end',
      'leave to',
      'to date',
      'date to',
      'to',
      'end',
      'last day',
      ...phrases(['휴가', '사용', '근태'], ['종료일', '종료일자']),
      '종료 날짜',
      'time off end date',
      'absence end date',
    ],
    read: readDate,
  },
  leaveDate: {
    labels: ['휴가일자'],
    otherwise: [
      ...[
        '휴가일',
        '휴가 날짜',
        '휴가 기간',
        '휴가 사용일',
        '사용일자',
        '사용일',
        '사용 날짜',
        '사용 기간',
        '근태일자',
        '일자',
        '날짜',
        '기간',
      ],
      ...['leave dates', 'date of leave', 'time off date', 'absence date', 'leave period', 'date', 'dates'],
    ],
    read: readPeriod,
    standsFor: ['startDate', 'endDate'],
    importOnly: true,
  },
  part: { labels: ['반차 구분', '반차'], read: readPart },
  startTime: { labels: ['시작시간', '시작시각'], read: readTime },
  endTime: { labels: ['종료시간', '종료시각'], read: readTime },
  skipDates: { labels: ['제외일'], read: readDates },
  leaveDays: {
    labels: ['휴가일수', '일수', '사용일수', 'days'],
    otherwise: [
      '신청일수',
      'number of days',
      'no of days',
      'total leave days',
      '차감일수',
      '휴가 사용일수',
      '사용한 휴가 일수',
      'days taken',
      'days requested',
      'total days',
    ],
    read: readNumber,
    isNumber: true,
  },
  status: {
    labels: ['상태', '결재상태'],
    otherwise: [
      '승인 상태',
      'leave status',
      'approval status',
      '진행 상태',
      '처리 상태',
      '신청 상태',
      '문서 상태',
      'request status',
    ],
    read: readStatus,
  },
  approvalId: { labels: ['결재번호', '문서번호', '결재문서번호'] },
  reason: { labels: ['사유'], otherwise: ['휴가 사유', 'leave reason', '신청 사유'] },
  approverId: { labels: ['결재자 ID'] },
  approvedTime: { labels: ['승인 시각(UTC)'] },
  rejectReason: { labels: ['반려 사유'] },
  region: { labels: ['휴일 지역'], read: plainText },
  workWeek: { labels: ['근무시간표'], read: readWeek },
  planId: { labels: ['신청 ID'] },
  startPart: { labels: ['첫날 반차'], read: readPart },
  endPart: { labels: ['마지막 날 반차'], read: readPart },
  leaveHours: { labels: ['차감 시간'], read: readHours, isNumber: true },
  eventDate: { labels: ['사유 발생일'], otherwise: ['출산일'], read: readDate },
  replaces: { labels: ['변경 전 신청 ID'] },
  replacedBy: { labels: ['변경 후 신청 ID'] },
  overdrawn: { labels: ['초과 사용'], read: readYesOrNo },
  besideUsed: { labels: ['사용일수와 별도'], read: readYesOrNo },
} satisfies Record<string, Column>;

const exportedId = z
  .uuidv7(advice({ code: 'malformed', why: 'exported-id' }))
  .toLowerCase()
  .optional();

export const planRow = leaveInput
  .safeExtend({
    status: anyCase([...PLAN_STATUSES, PENDING]).optional(),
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
      refuse('approvalId', {
        code: 'required-with',
        other: 'status',
        message: 'is required with the status InApproval',
      });
    if ((status === 'Planned' || status === 'Drafting') && approvalId)
      refuse('status', {
        code: 'not-with',
        other: 'approvalId',
        message: 'cannot go with an approvalId. Use InApproval or Approved',
      });
  });
export type PlanRow = z.output<typeof planRow> & Pick<WrittenLeave, 'quarter'>;

/** With the stored spelling of its leave type. */
export function withStoredType(row: PlanRow, types: LeaveType[]): PlanRow {
  const read = withTypeRead(row, types);
  if (typeof read === 'string') throw new BadRow('leaveType', { code: read });
  const type = findLeaveType(types, read.leaveType);
  // An exported plan may be older than its type's limit.
  if (type && !row.planId && isLive({ status: statusOf(row) })) requireEventDate(type, row.eventDate);
  return read;
}

/** With the times of its quarter of a day, by the row's own week. */
export const withRowTimes = (row: PlanRow, employee: Scheduled | undefined) =>
  row.quarter && employee ? withQuarterTimes(row, workerOf(row, employee)) : row;

/** Such as 연차 on one date, with 0.5 days. */
export const givesPartOnlyInDays = ({ startDate, endDate, leaveDays, ...row }: PlanRow) =>
  startDate === endDate &&
  (leaveDays ?? 1) < 1 &&
  !(row.part ?? row.startPart ?? row.endPart ?? row.startTime ?? row.endTime);

/** A Drafting plan's document belongs to another installation, so here it only holds its days. */
export function statusOf({ status, approvalId }: Partial<PlanRow>): PlanStatus {
  if (status && status !== 'Drafting' && status !== PENDING) return status;
  return approvalId ? 'InApproval' : 'Planned';
}

/** The employee as the row's own week and region would have them. */
export function workerOf<Worker extends Scheduled>({ startDate, region, workWeek }: PlanRow, employee: Worker): Worker {
  if (!region && !workWeek) return employee;
  const inForce = scheduleOn(employee, startDate);
  return { ...employee, schedules: [{ from: null, ...changedTerms(inForce, { region, workWeek }, inForce.region) }] };
}

export type StoredPlan = Plan & { everWas: PlanStatus[]; employee: Scheduled };

export const dayKey = ({ employeeId, startDate }: Pick<Plan, 'employeeId' | 'startDate'>) =>
  `${employeeId}\n${startDate}`;

const LEAVE_FIELDS = [
  'employeeId',
  'startDate',
  'endDate',
  'part',
  'quarter',
  'startPart',
  'endPart',
  'startTime',
  'endTime',
  'replaces',
] as const;
export const PLAN_KEY = [...LEAVE_FIELDS, 'leaveDate', 'leaveType', 'skipDates', 'status', 'approvalId', 'planId'];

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
