// The service's health, and every list of things that wait for HR.
import { useState } from 'preact/hooks';
import { LONG_PARKED_MS } from '../../../base/sentences/attention.js';
import { readList, refresh } from '../../api/client.js';
import { staleLoads, useAnswer, useFirst, usePages, type Paged } from '../../api/hooks.js';
import { listPlans } from '../../api/plans.js';
import { PLAN_KINDS, type Plan } from '../../api/types.js';
import { useStore } from '../../store.js';
import { formatInstant, formatNumber } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { headlineOf } from '../../text/plans.js';
import { attentionName, word } from '../../text/words.js';
import { EmployeeLink } from '../../ui/employee-link.js';
import { Checkbox } from '../../ui/fields.js';
import { PageHead } from '../../ui/layout.js';
import { PlanLink, PlanSummary } from '../../ui/plan-parts.js';
import { Loaded, Spinner } from '../../ui/states.js';
import { UnsentMails } from '../notifications/mail.js';
import { DecideDialog } from '../plans/actions.js';
import { NoticeWindows, useNoticeWindows } from '../year/reminders.js';
import { FailingCalls } from './calls.js';
import { Health, type Status } from './health.js';
import { HeldMessages } from './messages.js';
import { FailingWebhooks, MailOutage } from './notifications.js';
import { EmployeesWithoutLeave } from './without-leave.js';
import { WorkList } from './work-list.js';

const t = translator({
  hookFull: [
    'Unreadable callbacks have filled their room of {size} MiB, so new ones are turned away. Readable ones still pass. Mend the cause, and retry the unreadable messages and failing callbacks below. If they are junk, dismiss them or give them up, and change the hook’s secret.',
    '해석할 수 없는 콜백이 보관 한도({size} MiB)를 채워, 이런 콜백을 더 받지 못하고 있습니다. 정상 콜백은 계속 처리됩니다. 원인을 해결한 뒤 아래의 해석할 수 없는 메시지와 실패한 콜백을 재시도하세요. 출처를 알 수 없는 내용이라면 제외하거나 중단하고, 콜백 주소의 비밀 값을 바꾸세요.',
  ],
  fullQueue: [
    'A subscriber’s queue on RabbitMQ is full, and later events wait for it, for every subscriber there. None is lost. Ask your operator to have that queue read, or to raise its limit. A subscriber that must not hold up the others can use a webhook or the event feed instead.',
    'RabbitMQ의 구독 큐 하나가 가득 차서, 이후 이벤트가 RabbitMQ의 모든 구독자에게 전달되지 못하고 대기 중입니다. 이벤트는 유실되지 않습니다. 운영 담당자에게 해당 큐의 메시지를 처리하거나 한도를 늘려 달라고 요청하세요. 다른 구독자에게 영향을 주면 안 되는 시스템은 웹훅이나 이벤트 피드를 사용하세요.',
  ],
  lead: [
    'Requests, decisions and calls that Leavebook cannot settle by itself, and employees who get no leave.',
    '자동으로 처리할 수 없는 신청, 결재 결과와 호출, 그리고 휴가를 부여받지 못하는 직원입니다.',
  ],
  undecided: [
    'No approver will see these, because they were never sent to the approval system. They wait until you approve or reject them here, or they get a document.',
    '결재 시스템에 상신되지 않아 결재자가 볼 수 없는 신청입니다. 여기서 승인·반려하거나 결재 문서가 연결될 때까지 대기합니다.',
  ],
  nothing: ['Nothing needs attention.', '확인할 항목이 없습니다.'],
  recent: [
    'Show every decision that waits for a plan ({count}), also those of the last hour',
    '신청을 기다리는 결재 결과 {count}건을 최근 1시간 것까지 모두 표시',
  ],
  submitted: ['Submitted {at}', '{at} 신청'],
  replaces: ['In place of', '변경 대상'],
});

const HookFull = ({ maxBytes }: { maxBytes: number }) => (
  <p class="note warn" role="status">
    {t('hookFull', { size: formatNumber(maxBytes / 2 ** 20) })}
  </p>
);

const UndecidedRequests = ({ from, count }: { from: Paged<Plan>; count: number }) => (
  <WorkList<Plan>
    title={attentionName('undecidedRequests')}
    hint={t('undecided')}
    count={count}
    from={from}
    actions={(['approve', 'reject'] as const).map((decision) => ({
      label: word(decision),
      dialog: (plans) => <DecideDialog plans={plans} decision={decision} />,
    }))}
    heading={(plan) => <strong>{headlineOf(plan)}</strong>}
  >
    {(plan) => (
      <>
        <div class="plan-summary">
          <EmployeeLink id={plan.employeeId} />
          <PlanLink id={plan.id} plan={plan} />
        </div>
        {plan.kind === 'leave-plan' && plan.replaces && (
          <div class="plan-summary">
            <span class="muted">{t('replaces')}</span>
            <PlanSummary id={plan.replaces} kind="leave-plan" />
          </div>
        )}
        {plan.reason && <p>{plan.reason}</p>}
        <p class="muted">{t('submitted', { at: formatInstant(plan.createdAt) })}</p>
      </>
    )}
  </WorkList>
);

const MESSAGES = '/v1/approval-events';

function Lists({ status: { held, parkedIsUsual, attention } }: { status: Status }) {
  const isCurrent = useStore(staleLoads).length === 0;
  const { employeesWithoutLeave } = attention;
  const [withRecent, setWithRecent] = useState(false);
  const readParked = async (count: number) => {
    // A sender that mixes in other forms parks messages all day.
    if (parkedIsUsual && !withRecent) return { items: [], next: null };
    const receivedBefore = withRecent ? null : new Date(Date.now() - LONG_PARKED_MS).toISOString();
    return readList(MESSAGES, { outcome: 'parked', receivedBefore }, count);
  };
  // Finding that there is nobody takes as long as the count did.
  const readWithoutLeave = async (count: number) =>
    employeesWithoutLeave > 0 ? readList('/v1/employees-without-leave', {}, count) : { items: [], next: null };
  const lists = {
    windows: useNoticeWindows(),
    requests: useFirst('requests', (count) => listPlans(PLAN_KINDS, { status: 'Planned' }, count)),
    refusedDocuments: usePages(MESSAGES, { outcome: 'conflict', refused: true }),
    conflicts: usePages(MESSAGES, { outcome: 'conflict', refused: false }),
    invalidMessages: usePages(MESSAGES, { outcome: 'invalid' }),
    parkedDecisions: useFirst(String(withRecent), readParked),
    calls: usePages('/v1/approval-calls', { stuck: true }),
    refusedMails: usePages('/v1/mail/unsent', { status: 'refused' }),
    withoutLeave: useFirst(String(employeesWithoutLeave > 0), readWithoutLeave),
  };
  const isAllClear =
    isCurrent &&
    Object.values(lists).every(({ data }) => data?.length === 0) &&
    // The open windows are fresher than their count.
    Object.values({ ...attention, noticesDue: 0 }).every((count) => count === 0);
  return (
    <>
      {Object.values(lists).some(({ data, problem }) => !data && !problem) && <Spinner />}
      {isAllClear && <p class="note good">{t('nothing')}</p>}
      {attention.fullQueue > 0 && (
        <p class="note warn" role="status">
          {t('fullQueue')}
        </p>
      )}
      {attention.failingWebhooks > 0 && <FailingWebhooks count={attention.failingWebhooks} />}
      {attention.mailOutage > 0 && <MailOutage />}
      <NoticeWindows from={lists.windows} />
      <UndecidedRequests from={lists.requests} count={attention.undecidedRequests} />
      {(['refusedDocuments', 'conflicts', 'invalidMessages', 'parkedDecisions'] as const).map((list) => (
        <HeldMessages
          key={list}
          name={list}
          count={list === 'parkedDecisions' && withRecent ? undefined : attention[list]}
          from={lists[list]}
          elsewhere={list === 'conflicts' ? lists.refusedDocuments.data : []}
        />
      ))}
      {held.parked > 0 && (
        <Checkbox checked={withRecent} onChecked={setWithRecent}>
          {t('recent', { count: formatNumber(held.parked) })}
        </Checkbox>
      )}
      <FailingCalls from={lists.calls} count={attention.failingCalls} />
      <UnsentMails status="refused" from={lists.refusedMails} count={attention.refusedMails} />
      <EmployeesWithoutLeave from={lists.withoutLeave} count={employeesWithoutLeave} />
    </>
  );
}

export function AttentionPage() {
  const loading = useAnswer('/v1/status');
  return (
    <>
      <PageHead title={word('attention')} actions={<button onClick={refresh}>{word('refresh')}</button>}>
        {t('lead')}
      </PageHead>
      <Health from={loading} />
      <Loaded from={loading}>
        {(status) => (
          <>
            {status.unreadableCallbacks.isFull && <HookFull maxBytes={status.unreadableCallbacks.maxBytes} />}
            <Lists status={status} />
          </>
        )}
      </Loaded>
    </>
  );
}
