import { useLoad, usePolling, useSettled } from '../../api/hooks.js';
import { findPlan, listPlans } from '../../api/plans.js';
import { isWaiting, type Plan } from '../../api/types.js';
import type { PageProps } from '../../route.js';
import { may } from '../../session.js';
import { formatDate, formatHours, formatInstant } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { headlineOf, periodOf } from '../../text/plans.js';
import { compensationName, word } from '../../text/words.js';
import { Card, Facts, PageHead } from '../../ui/layout.js';
import { DayList, EmployeeLink, PlanSummary, PlanTable, StatusBadge } from '../../ui/plan-parts.js';
import { Loaded } from '../../ui/states.js';
import { PlanActions } from './actions.js';
import { Messages, Timeline } from './history.js';
import { StatusNote } from './status-note.js';

const t = translator({
  details: ['Details', '신청 내용'],
  countedDays: ['Counted days', '휴가일'],
  break: ['Break', '휴게 시간'],
  replaces: ['Changes', '변경 대상'],
  cancels: ['Cancels', '취소 대상'],
  replacedBy: ['Replaced by', '대체한 신청'],
  approver: ['Approver', '결재자'],
  approvedTime: ['Approved at', '승인 일시'],
  rejectReason: ['Reason for rejection', '반려 사유'],
  followers: ['Requests to change or cancel it', '이 신청에 대한 변경·취소 신청'],
  pending: [
    'A request to change or cancel it is waiting. Until that is approved, this plan stands.',
    '변경 또는 취소 신청이 대기 중입니다. 승인되기 전까지 이 신청은 그대로 유효합니다.',
  ],
});

/** The approval system usually answers within a second or two. If it does not, the usual pace will do. */
const DRAFTING_POLL_MS = 2000;
const DRAFTING_WATCH_MS = 20_000;

const summaryOf = (id: string | null) => id && <PlanSummary id={id} withEmployee={false} />;

const Details = ({ plan }: { plan: Plan }) => (
  <Card title={t('details')} actions={<StatusBadge status={plan.status} />}>
    <Facts
      rows={[
        [word('employee'), <EmployeeLink id={plan.employeeId} />],
        [word('period'), plan.kind !== 'cancel-request' && periodOf(plan)],
        [t('countedDays'), plan.kind === 'leave-plan' && plan.days.length > 0 && <DayList plan={plan} />],
        [word('eventDate'), plan.kind === 'leave-plan' && plan.eventDate && formatDate(plan.eventDate)],
        [t('break'), plan.kind === 'overtime-plan' && plan.breakMinutes > 0 && formatHours(plan.breakMinutes / 60)],
        [word('compensation'), plan.kind === 'overtime-plan' && compensationName(plan.compensation)],
        [t('replaces'), plan.kind === 'leave-plan' && summaryOf(plan.replaces)],
        [t('cancels'), plan.kind === 'cancel-request' && summaryOf(plan.planId)],
        [t('replacedBy'), summaryOf(plan.replacedBy)],
        [word('reason'), plan.reason],
        [word('approvalId'), plan.approvalId],
        [t('approver'), plan.approverId],
        [t('approvedTime'), plan.approvedTime && formatInstant(plan.approvedTime)],
        [t('rejectReason'), plan.rejectReason],
      ]}
    />
  </Card>
);

async function loadPlan(id: string, kind?: string) {
  const plan = await findPlan(id, kind);
  const { items: followers } = await listPlans(['leave-plan', 'cancel-request'], { targetId: plan.id });
  return { plan, followers };
}

export function PlanPage({ params: { id = '', kind } }: PageProps) {
  const loading = useLoad(id, () => loadPlan(id, kind));
  const { status, draftUrl } = loading.data?.plan ?? {};
  const isAsking = status === 'Drafting' && !draftUrl;
  const hasLongBeenAsking = useSettled(isAsking, DRAFTING_WATCH_MS);
  usePolling(isAsking && !hasLongBeenAsking ? DRAFTING_POLL_MS : 0);
  return (
    <Loaded from={loading}>
      {({ plan, followers }) => (
        <>
          <PageHead title={headlineOf(plan)} actions={<PlanActions plan={plan} followers={followers} />} />
          <StatusNote plan={plan} />
          {plan.status === 'Approved' && followers.some(isWaiting) && <p class="note warn">{t('pending')}</p>}
          <div class="columns">
            <Details plan={plan} />
            <Timeline plan={plan} />
          </div>
          {followers.length > 0 && (
            <Card title={t('followers')}>
              <PlanTable plans={followers} />
            </Card>
          )}
          {may('manage') && plan.approvalId && <Messages documentId={plan.approvalId} />}
        </>
      )}
    </Loaded>
  );
}
