import { find, Refusal } from '../../api/client.js';
import { useAll, useLoad } from '../../api/hooks.js';
import { plansPath, v1 } from '../../api/paths.js';
import { PLAN_KINDS, planKindOf, type HistoryLine, type Message, type Plan } from '../../api/types.js';
import type { PageProps } from '../../route.js';
import { hasRole } from '../../session.js';
import { formatInstant } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { causeName, reasonText } from '../../text/server-text.js';
import { outcomeName, statusName, word } from '../../text/words.js';
import { Badge, Card, Facts, PageHead } from '../../ui/layout.js';
import { amountOf, DayList, EmployeeLink, kindOf, periodOf, StatusBadge, titleOf } from '../../ui/plan-parts.js';
import { Listed, Loaded } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { PlanActions } from './actions.js';

const t = translator({
  details: ['Details', '신청 내용'],
  countedDays: ['Counted days', '휴가일'],
  approver: ['Approver', '결재자'],
  approvedTime: ['Approved at', '승인 일시'],
  rejectReason: ['Reason for rejection', '반려 사유'],
  timeline: ['Timeline', '처리 이력'],
  changed: ['changed', '내용 변경'],
  messages: ['Messages from the approval service', '결재 시스템에서 받은 메시지'],
  noMessages: ['None yet.', '아직 받은 메시지가 없습니다.'],
  received: ['Received', '수신 일시'],
  says: ['Says', '결재 결과'],
  outcome: ['Outcome', '처리 결과'],
});

const Details = ({ plan }: { plan: Plan }) => (
  <Card title={t('details')} actions={<StatusBadge status={plan.status} />}>
    <Facts
      rows={[
        [word('employee'), <EmployeeLink id={plan.employeeId} />],
        [word('period'), periodOf(plan)],
        [t('countedDays'), 'leaveType' in plan && plan.days.length > 0 && <DayList days={plan.days} />],
        [word('reason'), plan.reason],
        [word('approvalId'), plan.approvalId],
        [t('approver'), plan.approverId],
        [t('approvedTime'), plan.approvedTime && formatInstant(plan.approvedTime)],
        [t('rejectReason'), plan.rejectReason],
      ]}
    />
  </Card>
);

const Timeline = ({ plan }: { plan: Plan }) => (
  <Card title={t('timeline')}>
    <Loaded from={useAll<HistoryLine>(plansPath(kindOf(plan), plan.id, 'history'))}>
      {(lines) => (
        <ol class="timeline">
          {lines.map(({ version, status, at, cause, reason }, index) => (
            <li key={version}>
              <StatusBadge status={status} /> {lines[index - 1]?.status === status && t('changed')}
              {reason && <p>{reason}</p>}
              <p class="muted" title={cause}>
                {formatInstant(at)} · {causeName(cause)}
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
    <Listed from={useAll<Message>(v1('approval-events'), { documentId })} empty={t('noMessages')}>
      {(messages) => (
        <Table
          rows={messages}
          columns={[
            { title: t('received'), cell: ({ receivedAt }) => formatInstant(receivedAt) },
            { title: t('says'), cell: ({ status }) => status && statusName(status) },
            {
              title: t('outcome'),
              cell: ({ outcome }) => (
                <Badge tone={outcome === 'conflict' || outcome === 'invalid' ? 'bad' : 'plain'}>
                  {outcomeName(outcome)}
                </Badge>
              ),
            },
            { title: word('reason'), cell: ({ reason }) => reason && reasonText(reason) },
          ]}
        />
      )}
    </Listed>
  </Card>
);

/** A refusal names the plan in its way without saying of which kind it is. */
async function findPlan(id: string, kindName?: string): Promise<Plan> {
  const known = planKindOf(kindName);
  for (const kind of known ? [known] : PLAN_KINDS) {
    const plan = id && (await find<Plan>(plansPath(kind, id)));
    if (plan) return plan;
  }
  throw new Refusal({ code: 'not-found' });
}

export const PlanPage = ({ params: { id = '', kind } }: PageProps) => (
  <Loaded from={useLoad(id, () => findPlan(id, kind))}>
    {(plan) => (
      <>
        <PageHead title={`${titleOf(plan)} · ${amountOf(plan)}`} actions={<PlanActions plan={plan} />} />
        <div class="columns">
          <Details plan={plan} />
          <Timeline plan={plan} />
        </div>
        {hasRole('admin') && plan.approvalId && <Messages documentId={plan.approvalId} />}
      </>
    )}
  </Loaded>
);
