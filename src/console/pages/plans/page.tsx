// One plan's page: its status, its history, its document's messages and its details.
import { useEmployeeNames } from '../../api/employee-names.js';
import { useItems, useLoad, usePolling, useSettled } from '../../api/hooks.js';
import { findPlan, latestOf, listPlans } from '../../api/plans.js';
import { unless } from '../../api/problem.js';
import type { Plan } from '../../api/types.js';
import type { PageProps } from '../../route.js';
import { may } from '../../session.js';
import { causeText, reasonText } from '../../text/facts.js';
import { formatDate, formatDayList, formatHours, formatInstant } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { headlineOf, periodOf, statusOf, targetIdOf } from '../../text/plans.js';
import { compensationName, outcomeName, statusName, word } from '../../text/words.js';
import { EmployeeLink } from '../../ui/employee-link.js';
import { Badge, Card, Facts, PageHead } from '../../ui/layout.js';
import { DayList, PlanSummary, PlanTable, STATUS_TONES, StatusBadge } from '../../ui/plan-parts.js';
import { Loaded } from '../../ui/states.js';
import { ListTable } from '../../ui/table.js';
import { PlanActions } from './actions.js';
import { StatusNotes, type PlanInContext } from './status.js';

const t = translator({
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
  replaces: ['Leave to change', '변경 대상'],
  cancels: ['Plan to cancel', '취소 대상'],
  daysToCancel: ['Days to cancel', '취소할 날짜'],
  replacedBy: ['Replaced by', '대체한 신청'],
  approver: ['Approver', '결재자'],
  approvedTime: ['Approved at', '승인 일시'],
  rejectReason: ['Reason for rejection', '반려 사유'],
  followers: ['Requests to change or cancel it', '이 신청에 대한 변경·취소 신청'],
});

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
              {lines[index - 1]?.status === status ? (
                changeOf(dates, because.code)
              ) : (
                <Badge tone={STATUS_TONES[status]}>
                  {version === plan.version ? statusOf(plan) : statusName(status)}
                </Badge>
              )}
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

/** The approval system's id for a person, unless that is an employee whom the caller may see. */
const Approver = ({ id }: { id: string }) => <bdi>{useEmployeeNames([id])(id) ?? id}</bdi>;

const Details = ({ plan }: { plan: Plan }) => (
  <Card title={t('details')} actions={<StatusBadge plan={plan} />}>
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
        [t('daysToCancel'), plan.kind === 'cancel-request' && plan.dates && periodOf(plan)],
        [t('replacedBy'), summaryOf(plan.replacedBy)],
        [word('reason'), plan.reason],
        [word('approvalId'), plan.approvalId],
        [t('approver'), plan.approverId && <Approver id={plan.approverId} />],
        [t('approvedTime'), plan.approvedTime && formatInstant(plan.approvedTime)],
        [t('rejectReason'), plan.rejectReason],
      ]}
    />
  </Card>
);

async function loadPlan(id: string, kind?: string): Promise<PlanInContext> {
  const plan = await findPlan(id, kind, { withTrouble: true });
  const targetId = targetIdOf(plan);
  const [{ items: followers }, latest, target] = await Promise.all([
    listPlans(['leave-plan', 'cancel-request'], { targetId: plan.id }),
    latestOf(plan),
    targetId ? findPlan(targetId).catch(unless('not-found')) : undefined,
  ]);
  return { plan, followers, latest, target, latestOfTarget: target && (await latestOf(target)) };
}

function PlanView(loaded: PlanInContext) {
  const { plan, followers } = loaded;
  return (
    <>
      <PageHead title={headlineOf(plan)} actions={<PlanActions {...loaded} />} />
      <StatusNotes {...loaded} />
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
  );
}

export function PlanPage({ params: { id = '', kind } }: PageProps) {
  const loading = useLoad(id, () => loadPlan(id, kind));
  const { status, draftUrl } = loading.data?.plan ?? {};
  const isAsking = status === 'Drafting' && !draftUrl;
  const hasLongBeenAsking = useSettled(isAsking, DRAFTING_WATCH_MS);
  usePolling(isAsking && !hasLongBeenAsking ? DRAFTING_POLL_MS : 0);
  return <Loaded from={loading}>{(loaded) => <PlanView {...loaded} />}</Loaded>;
}
