// One plan's page: its status, its history, its document's messages and its details.
import { useItems, useLoad, usePolling, useSettled } from '../../api/hooks.js';
import { findPlan, listPlans } from '../../api/plans.js';
import { isWaiting, type Plan } from '../../api/types.js';
import type { PageProps } from '../../route.js';
import { may, me } from '../../session.js';
import { causeText, reasonText } from '../../text/facts.js';
import { formatDate, formatDayList, formatHours, formatInstant } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { headlineOf, periodOf } from '../../text/plans.js';
import { compensationName, leaveTypeOf, outcomeName, statusName, word } from '../../text/words.js';
import { Badge, Card, Facts, PageHead } from '../../ui/layout.js';
import { DayList, EmployeeLink, PlanSummary, PlanTable, STATUS_TONES, StatusBadge } from '../../ui/plan-parts.js';
import { Loaded } from '../../ui/states.js';
import { ListTable } from '../../ui/table.js';
import { PlanActions } from './actions.js';

const t = translator({
  Planned: [
    'No approver has been asked. It waits for HR to approve or reject it.',
    '결재자에게 전달되지 않았습니다. 인사 담당자의 승인 또는 반려를 기다립니다.',
  ],
  sendable: [
    'No approver has been asked yet. Send it for approval, or have HR approve or reject it.',
    '아직 결재자에게 전달되지 않았습니다. 결재를 상신하거나 인사 담당자에게 처리를 요청하세요.',
  ],
  Drafting: [
    'Its approval document has been asked for, and has not reached an approver yet.',
    '결재 문서를 요청했으며, 아직 결재자에게 전달되지 않았습니다.',
  ],
  draftOpen: [
    'A draft is ready in the approval system. The employee must submit it there within 24 hours.',
    '결재 시스템에 기안이 준비되었습니다. 신청자가 24시간 안에 그곳에서 상신해야 합니다.',
  ],
  openDraft: ['Open the draft', '기안 열기'],
  InApproval: ['It waits for the approver, in the approval system.', '결재 시스템에서 결재자의 결정을 기다립니다.'],
  Approved: ['It is approved, and needs no further decision.', '최종 승인되었습니다.'],
  Rejected: ['It was rejected. To ask again, make a new request.', '반려되었습니다. 필요하면 새로 신청하세요.'],
  Cancelled: ['It was cancelled. To ask again, make a new request.', '취소되었습니다. 필요하면 새로 신청하세요.'],
  replaced: [
    'Another plan took its place, and only that one counts now.',
    '다른 신청으로 대체되었으며, 이제 그 신청만 유효합니다.',
  ],
  DraftFailed: [
    'No approval document came of it, so no approver saw it. To ask again, make a new request.',
    '결재 문서가 올라가지 않아 결재자에게 전달되지 않았습니다. 필요하면 새로 신청하세요.',
  ],

  'days-waiting': ['Its days are reserved meanwhile.', '그동안 일수는 잔여에서 미리 빼 둡니다.'],
  'days-approved': ['Its days count as used.', '일수는 사용으로 처리되었습니다.'],
  'days-ended': ['Its days were given back.', '일수는 돌려받았습니다.'],
  'time-waiting': ['Its time is held meanwhile.', '그동안 이 시간에는 겹치는 신청을 할 수 없습니다.'],
  'time-approved': ['It takes no days from a balance.', '잔여 일수는 차감되지 않습니다.'],
  'time-ended': ['Its time is free again.', '이 시간에 다시 신청할 수 있습니다.'],
  'change-waiting': [
    'The earlier plan stays as it is meanwhile, and any further days are reserved.',
    '그동안 기존 휴가는 그대로이고, 더 필요한 일수만 미리 빼 둡니다.',
  ],
  'change-approved': ['It counts in place of the earlier plan.', '기존 휴가 대신 이 신청이 적용됩니다.'],
  'change-ended': [
    'It holds no days, and the earlier plan stays as it is now.',
    '이 신청이 잡아 둔 일수는 없으며, 기존 휴가는 현재 상태 그대로입니다.',
  ],
  'cancel-waiting': ['Nothing is cancelled until it is approved.', '승인되기 전에는 아무것도 취소되지 않습니다.'],
  'cancel-approved': ['What it names is cancelled, for good.', '요청한 내용이 취소되었으며 되돌릴 수 없습니다.'],
  'cancel-ended': ['It cancelled nothing.', '이 신청으로 취소된 것은 없습니다.'],

  timeline: ['Timeline', '처리 이력'],
  changed: ['Changed', '내용 변경'],
  cancelled: ['Cancelled: {dates}', '날짜 취소: {dates}'],
  recounted: ['Counted again: {dates}', '다시 계산: {dates}'],
  messages: ['Messages from the approval system', '결재 시스템에서 받은 메시지'],
  noMessages: ['None yet.', '아직 받은 메시지가 없습니다.'],
  occurred: ['Decided', '결재 일시'],
  received: ['Received', '수신 일시'],
  says: ['Says', '결재 결과'],
  outcome: ['Outcome', '처리 결과'],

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

function meaningOf({ status, draftUrl }: Plan) {
  if (status === 'Planned' && me().canRequestApproval) return t('sendable');
  return status === 'Drafting' && draftUrl ? t('draftOpen') : t(status);
}

function heldBy(plan: Plan) {
  if (plan.kind === 'cancel-request') return 'cancel';
  if (plan.kind !== 'leave-plan') return 'time';
  if (plan.replaces) return 'change';
  // A type that is concealed from the caller is in no list.
  const type = leaveTypeOf(plan.leaveType);
  return type && (type.needsBalance ? 'days' : 'time');
}

function statusText(plan: Plan): string {
  if (plan.replacedBy) return t('replaced');
  const held = heldBy(plan);
  const phase = isWaiting(plan) ? 'waiting' : plan.status === 'Approved' ? 'approved' : 'ended';
  return held ? `${meaningOf(plan)} ${t(`${held}-${phase}`)}` : meaningOf(plan);
}

/** What a plan's status means, who acts next, and what became of its days. */
const StatusNote = ({ plan }: { plan: Plan }) => (
  <div class={`note status-note ${STATUS_TONES[plan.status]}`} role="status">
    <p>{statusText(plan)}</p>
    {plan.draftUrl && /^https?:/i.test(plan.draftUrl) && (
      <a href={plan.draftUrl} target="_blank" rel="noreferrer">
        {t('openDraft')}
      </a>
    )}
  </div>
);

const CANCELLING = ['caller', 'cancel-request-approved'];

function changeOf(dates: string[] | null, cause: string): string {
  if (!dates?.length) return t('changed');
  return t(CANCELLING.includes(cause) ? 'cancelled' : 'recounted', { dates: formatDayList(dates) });
}

const Timeline = ({ plan }: { plan: Plan }) => (
  <Card title={t('timeline')}>
    <Loaded from={useItems(`/v1/${plan.kind}s/{id}/history`, { id: plan.id })}>
      {(lines) => (
        <ol class="timeline">
          {lines.map(({ version, status, at, because, dates, reason }, index) => (
            <li key={version}>
              {lines[index - 1]?.status === status ? changeOf(dates, because.code) : <StatusBadge status={status} />}
              {reason && <p>{reason}</p>}
              <p class="muted">
                {formatInstant(at)} · {causeText(because)}
              </p>
            </li>
          ))}
        </ol>
      )}
    </Loaded>
  </Card>
);

const Messages = ({ documentId }: { documentId: string }) => (
  <Card title={t('messages')}>
    <ListTable
      from={useItems('/v1/approval-events', { documentId })}
      empty={t('noMessages')}
      columns={[
        { title: t('received'), cell: ({ receivedAt }) => formatInstant(receivedAt) },
        { title: t('occurred'), cell: ({ occurredAt }) => occurredAt && formatInstant(occurredAt) },
        { title: t('says'), cell: ({ status }) => status && statusName(status) },
        {
          title: t('outcome'),
          cell: ({ outcome }) => (
            <Badge tone={outcome === 'conflict' || outcome === 'invalid' ? 'bad' : 'plain'}>
              {outcomeName(outcome)}
            </Badge>
          ),
        },
        { title: word('reason'), cell: reasonText },
      ]}
    />
  </Card>
);

/** The approval system usually answers within a second or two. If it does not, the usual pace will do. */
const DRAFTING_POLL_MS = 2000;
const DRAFTING_WATCH_MS = 20_000;

const summaryOf = (id: string | null) => id && <PlanSummary id={id} />;

const Details = ({ plan }: { plan: Plan }) => (
  <Card title={t('details')} actions={<StatusBadge status={plan.status} />}>
    <Facts
      rows={[
        [word('employee'), <EmployeeLink id={plan.employeeId} />],
        [word('period'), plan.kind !== 'cancel-request' && periodOf(plan)],
        [t('countedDays'), plan.kind === 'leave-plan' && plan.days.length > 0 && <DayList {...plan} />],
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
              <PlanTable from={{ data: followers }} />
            </Card>
          )}
          {may('manage') && plan.approvalId && <Messages documentId={plan.approvalId} />}
        </>
      )}
    </Loaded>
  );
}
