import { readDate, readDates, readTime } from '../cells/dates.rules.js';
import { readNumber, readWord } from '../cells/values.rules.js';
import { readWeek } from '../cells/work-week.rules.js';
import { employeeIdColumn } from './employee-ids.js';
import type { Column } from './importer.js';
import { leaveTypeColumn } from './leave-type-names.rules.js';

const readPart = readWord({ am: ['오전', '오전반차'], pm: ['오후', '오후반차'], '': ['종일'] });

const readStatus = readWord({
  Approved: ['승인', '승인완료', '승인됨', '결재완료'],
  InApproval: ['결재중', '승인대기', '결재대기'],
  Planned: ['계획', '예정'],
  Rejected: ['반려'],
  Cancelled: ['취소', 'Canceled'],
});

export const PLAN_COLUMNS: Record<string, Column> = {
  employeeId: employeeIdColumn,
  leaveType: leaveTypeColumn,
  startDate: { labels: ['시작일', '시작일자', '휴가 시작일'], read: readDate },
  endDate: { labels: ['종료일', '종료일자', '휴가 종료일'], read: readDate },
  part: { labels: ['반차', '반차 구분'], read: readPart },
  startTime: { labels: ['시작시간', '시작시각'], read: readTime },
  endTime: { labels: ['종료시간', '종료시각'], read: readTime },
  skipDates: { labels: ['제외일'], read: readDates },
  leaveDays: { labels: ['일수', '사용일수', '휴가일수', 'days'], read: readNumber },
  status: { labels: ['상태', '결재상태'], read: readStatus },
  approvalId: { labels: ['결재번호', '문서번호', '결재문서번호'] },
  reason: { labels: ['사유'] },
  approverId: {},
  approvedTime: {},
  rejectReason: { labels: ['반려 사유'] },
  region: {},
  workWeek: { read: readWeek },
  planId: {},
};
