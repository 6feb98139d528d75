// Messages that wait for a person: what each says, why it is held, and how it is settled.
import { useState } from 'preact/hooks';
import type { Phrase } from '../../../base/sentences/reader.js';
import { api } from '../../api/client.js';
import { useLoad, type Paged } from '../../api/hooks.js';
import type { Problem } from '../../api/problem.js';
import type { Message } from '../../api/types.js';
import { isWholeDate } from '../../dates.js';
import { employeeLink, linkTo } from '../../route.js';
import { reasonText } from '../../text/facts.js';
import { formatDate, formatExactInstant, formatInstant } from '../../text/format.js';
import { say, translator } from '../../text/language.js';
import { kindName, leaveTypeName, statusName, timesOf, word } from '../../text/words.js';
import { BulkDialog } from '../../ui/bulk.js';
import { Checkbox, ReasonInput } from '../../ui/fields.js';
import { Badge } from '../../ui/layout.js';
import { PlanSummary } from '../../ui/plan-parts.js';
import { ProblemNote } from '../../ui/states.js';
import { WorkList, type Action } from './work-list.js';

const t = translator({
  retry: ['Retry', '재시도'],
  apply: ['Apply', '반영'],
  applyHint: [
    'The message wins: its plan becomes what it says, and the days follow. A plan that comes back to life is checked again for overlap and balance.',
    '신청을 메시지 내용대로 바꾸고 일수도 함께 조정합니다. 취소·반려된 신청을 되살릴 때는 기간 중복과 잔여 일수를 다시 확인합니다.',
  ],
  force: ['Apply it even though a later decision says otherwise', '더 나중의 다른 결재 결과가 있어도 반영'],
  dismiss: ['Dismiss', '제외'],
  dismissHint: [
    'No plan changes. The message leaves this list and keeps your reason.',
    '신청은 바뀌지 않습니다. 메시지는 이 목록에서 빠지고, 입력한 사유가 함께 기록됩니다.',
  ],
  noDocument: ['No approval ID', '결재번호 없음'],
  applied: ['Applied.', '반영했습니다.'],
  dismissed: ['Dismissed.', '제외했습니다.'],
  held: ['Still held. {why}', '여전히 처리되지 않았습니다. {why}'],
  needless: ['Settled, and no plan changed. {why}', '신청을 바꾸지 않고 종결했습니다. {why}'],

  refused: ['Documents that could not become plans', '신청으로 등록하지 못한 결재 문서'],
  conflicts: ['Decisions that conflict with their plan', '신청 상태와 충돌하는 결재 결과'],
  invalid: ['Messages that could not be read', '해석할 수 없는 메시지'],
  parked: ['Decisions still waiting for their plan', '해당하는 신청이 없는 결재 결과'],
  decided: ['decided {at}', '{at} 결재'],
  received: ['received {at}', '{at} 수신'],
  overtaken: [
    'Overtaken: a later message says “{status}” ({when}). Dismiss this one, unless that message is wrong.',
    '더 나중의 결재 결과가 있습니다: {status} ({when}). 그 결과가 잘못된 것이 아니라면 이 메시지는 제외하세요.',
  ],
  earlier: ['Before it: “{status}” ({when})', '이전 결과: {status} ({when})'],
  lastTry: ['The last attempt, {at}, was refused:', '마지막 시도({at})가 거부되었습니다.'],
  deliveries: ['delivered {count} times', '{count}회 전달됨'],
  body: ['Original message', '원본 메시지'],
});

const documentOf = ({ documentId }: Message) => documentId ?? t('noDocument');

function reportOf(message: Message): string {
  const { outcome } = message;
  if (outcome === 'applied' || outcome === 'dismissed') return t(outcome);
  return t(outcome === 'duplicate' || outcome === 'ignored' ? 'needless' : 'held', { why: reasonText(message) ?? '' });
}

function settling(action: 'retry' | 'apply' | 'dismiss', items: Message[], body = {}) {
  const send = async ({ id }: Message, idempotencyKey: string) =>
    reportOf(await api.post(`/v1/approval-events/{id}/${action}`, { params: { id }, body, idempotencyKey }));
  return { submit: t(action), items, nameOf: documentOf, send };
}

function ApplyDialog({ messages }: { messages: Message[] }) {
  const [force, setForce] = useState(false);
  // Only one at a time, so that each later decision is overruled knowingly.
  const mayForce = messages.length === 1 && messages[0]?.overtakenBy;
  return (
    <BulkDialog {...settling('apply', messages, { force })}>
      <p>{t('applyHint')}</p>
      {mayForce && (
        <Checkbox checked={force} onChecked={setForce}>
          {t('force')}
        </Checkbox>
      )}
    </BulkDialog>
  );
}

function DismissDialog({ messages }: { messages: Message[] }) {
  const [reason, setReason] = useState('');
  return (
    <BulkDialog {...settling('dismiss', messages, { reason })}>
      <p>{t('dismissHint')}</p>
      <ReasonInput value={reason} onValue={setReason} required />
    </BulkDialog>
  );
}

/** Applying overrules a plan's status. It cannot overrule a rule that refused the plan. */
const canApply = ({ outcome, finding, code }: Message) =>
  outcome === 'conflict' && (finding?.code !== 'refused' || code === 'approval-id-taken');

const messageActions = (): Action<Message>[] => [
  {
    label: t('retry'),
    isFor: ({ outcome }) => outcome !== 'parked',
    dialog: (messages) => <BulkDialog {...settling('retry', messages)} />,
  },
  { label: t('apply'), isFor: canApply, dialog: (messages) => <ApplyDialog messages={messages} /> },
  { label: t('dismiss'), dialog: (messages) => <DismissDialog messages={messages} /> },
];

/** What HR can do so that a refused document becomes a plan. */
const REMEDIES: Partial<Record<Problem['code'], Phrase>> = {
  'unknown-employee': [
    'Add the employee, or give an existing one this alias. Then retry.',
    '직원을 등록하거나 기존 직원에게 이 별칭을 추가한 뒤 재시도하세요.',
  ],
  'unknown-leave-type': [
    'Add the leave type, or give an existing one this label. Then retry.',
    '휴가 종류를 추가하거나 기존 종류에 이 표시 이름을 추가한 뒤 재시도하세요.',
  ],
  'insufficient-balance': ['Grant or adjust the days, then retry.', '일수를 부여하거나 조정한 뒤 재시도하세요.'],
  'type-limit': [
    'Cancel other leave of this type, or change its limit. Then retry.',
    '같은 종류의 다른 휴가를 취소하거나 한도를 바꾼 뒤 재시도하세요.',
  ],
  overlap: ['Cancel the other plan, then retry.', '겹치는 신청을 취소한 뒤 재시도하세요.'],
  'not-employed': ['Correct the dates of employment, then retry.', '입사일이나 마지막 근무일을 고친 뒤 재시도하세요.'],
  'calendar-not-covered': ['Import that year’s holidays, then retry.', '그해 휴일을 가져온 뒤 재시도하세요.'],
  'no-working-days': ['Check the schedule and the holidays, then retry.', '근무 일정과 휴일을 확인한 뒤 재시도하세요.'],
  'leave-days-mismatch': [
    'Check the schedule and the holidays, then retry.',
    '근무 일정과 휴일을 확인한 뒤 재시도하세요.',
  ],
  'change-pending': ['Retry once the other request has ended.', '먼저 올린 신청이 끝난 뒤 재시도하세요.'],
  'not-found': [
    'The document that it changes has no plan of this employee. It is retried by itself once that one is approved.',
    '변경·취소 대상 문서에 이 직원의 신청이 없습니다. 그 문서가 승인되면 자동으로 재시도합니다.',
  ],
  'wrong-status': [
    'It is retried by itself once the plan that it changes is approved.',
    '변경·취소 대상 신청이 승인되면 자동으로 재시도합니다.',
  ],
  'approval-id-taken': [
    'Apply it to replace the document’s present plan, or dismiss it to keep that plan.',
    '이 문서의 기존 신청을 바꾸려면 반영하고, 그대로 두려면 제외하세요.',
  ],
};

const OTHERWISE: Phrase = [
  'Have the document corrected in the approval system, and dismiss this message.',
  '결재 시스템에서 문서를 바로잡게 한 뒤 이 메시지를 제외하세요.',
];

function placeToMend(code: string | null, employeeId: string) {
  if (code === 'unknown-employee') return <a href={linkTo('employees')}>{word('employees')}</a>;
  if (code === 'unknown-leave-type') return <a href={linkTo('leave-types')}>{word('leaveTypes')}</a>;
  return code !== 'invalid-request' && employeeId && <a href={employeeLink(employeeId)}>{employeeId}</a>;
}

/** The sender may have put anything in a field. */
const textOf = (value: unknown) => (typeof value === 'string' || typeof value === 'number' ? String(value) : '');
const dateOf = (value: unknown) => (isWholeDate(textOf(value)) ? formatDate(textOf(value)) : textOf(value));

/** The request that a document carries. */
function CarriedPlan({ plan }: { plan: NonNullable<Message['plan']> }) {
  const dates = new Set([plan.date, plan.startDate, plan.endDate].map(dateOf).filter(Boolean));
  const parts = [
    textOf(plan.employeeId),
    leaveTypeName(textOf(plan.leaveType)) || kindName(plan.kind),
    [...dates].join(' – '),
    timesOf({ startTime: textOf(plan.startTime), endTime: textOf(plan.endTime) }),
    textOf(plan.destination),
    textOf(plan.original),
  ];
  return <p>{parts.filter(Boolean).join(' · ')}</p>;
}

const Remedy = ({ message: { code, plan } }: { message: Message }) => (
  <p>
    {say(REMEDIES[code as Problem['code']] ?? OTHERWISE)} {placeToMend(code, textOf(plan?.employeeId))}
  </p>
);

const whenOf = ({ occurredAt, receivedAt }: Pick<Message, 'occurredAt' | 'receivedAt'>) =>
  occurredAt
    ? t('decided', { at: formatExactInstant(occurredAt) })
    : t('received', { at: formatExactInstant(receivedAt) });

const sayingOf = (message: Pick<Message, 'status' | 'occurredAt' | 'receivedAt'>) => ({
  status: statusName(message.status ?? ''),
  when: whenOf(message),
});

/** The decision that gave the plan its status, which a conflict contradicts. */
function DecisionInForce({ documentId, before }: { documentId: string; before: string }) {
  const applied = useLoad(documentId, () => api.all('/v1/approval-events', { documentId, outcome: 'applied' })).data;
  const last = applied?.findLast(({ id }) => id < before);
  return last ? <p class="muted">{t('earlier', sayingOf(last))}</p> : null;
}

function Details({ message }: { message: Message }) {
  const { id, documentId, outcome, finding, plan, planId, planKind, overtakenWith, lastProblem } = message;
  const refusal = finding?.code === 'refused' ? (finding.problem as Problem) : undefined;
  return (
    <>
      {plan && <CarriedPlan plan={plan} />}
      {planId && !refusal && <PlanSummary id={planId} kind={planKind} withEmployee />}
      {refusal ? (
        <ProblemNote problem={(lastProblem as Problem | null) ?? refusal} quiet>
          <Remedy message={message} />
        </ProblemNote>
      ) : (
        <p>{reasonText(message)}</p>
      )}
      {outcome === 'conflict' && planId && documentId && <DecisionInForce documentId={documentId} before={id} />}
      {overtakenWith && <p class="note warn">{t('overtaken', sayingOf(overtakenWith))}</p>}
      {lastProblem && !refusal && (
        <ProblemNote
          about={t('lastTry', { at: formatInstant(lastProblem.at) })}
          problem={lastProblem as Problem}
          quiet
        />
      )}
      <details>
        <summary class="muted">
          {t('body')} · {t('received', { at: formatInstant(message.receivedAt) })}
          {message.deliveries > 1 && ` · ${t('deliveries', { count: message.deliveries })}`}
        </summary>
        <pre tabIndex={0}>{message.body}</pre>
      </details>
    </>
  );
}

const headingOf = (message: Message) => (
  <>
    <strong>{documentOf(message)}</strong> {message.status && <Badge tone="plain">{statusName(message.status)}</Badge>}{' '}
    <span class="muted">{whenOf(message)}</span>
  </>
);

interface HeldMessagesProps {
  list: 'refused' | 'conflicts' | 'invalid' | 'parked';
  from: Paged<Message>;
}

export const HeldMessages = ({ list, from }: HeldMessagesProps) => (
  <WorkList title={t(list)} from={from} actions={messageActions()} heading={headingOf}>
    {(message) => <Details message={message} />}
  </WorkList>
);
