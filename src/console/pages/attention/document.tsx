// A document that waits for a person: what has been said about it, why it is held, and what settling it would do.
import { timesOf } from '../../../base/sentences/formats.js';
import type { Phrase } from '../../../base/sentences/reader.js';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/hooks.js';
import type { Problem } from '../../api/problem.js';
import type { Message } from '../../api/types.js';
import { isWholeDate } from '../../dates.js';
import { employeeLink, linkTo } from '../../route.js';
import { reasonText } from '../../text/facts.js';
import { formatDate, formatExactInstant, formatInstant } from '../../text/format.js';
import { say, translator } from '../../text/language.js';
import { kindName, leaveTypeName, nameWithId, statusName, word } from '../../text/words.js';
import { Badge } from '../../ui/layout.js';
import { PlanSummary } from '../../ui/plan-parts.js';
import { ProblemNote } from '../../ui/states.js';

const t = translator({
  decided: ['decided {at}', '{at} 결재'],
  written: ['written {at}', '{at} 작성'],
  received: ['received {at}', '{at} 수신'],
  overtaken: [
    'Overtaken: a later message says “{status}” ({when}). Dismiss this one, unless that message is wrong.',
    '더 나중의 메시지가 있습니다: {status} ({when}). 그 메시지가 잘못된 것이 아니라면 이 메시지는 제외하세요.',
  ],
  lastTry: ['The last attempt, {at}, was refused:', '마지막 시도({at})가 거부되었습니다.'],
  deliveries: ['delivered {count} times', '{count}회 전달됨'],
  body: ['Original message', '원본 메시지'],
  revision: ['Revision {number}: {plan}', '{number}차 내용: {plan}'],
  present: ['Its plan now', '현재 신청'],
  held: ['Held', '미처리'],
  superseded: ['Superseded', '이전 내용'],
  books: [
    '{action} makes this plan, as “{status}”: {plan}',
    '{action}하면 다음 신청을 “{status}” 상태로 등록합니다: {plan}',
  ],
  replaces: [
    '{action} cancels its present plan and makes this one, as “{status}”: {plan}',
    '{action}하면 현재 신청을 취소하고 다음 신청을 “{status}” 상태로 등록합니다: {plan}',
  ],
  changes: ['{action} makes its present plan “{status}”.', '{action}하면 현재 신청이 “{status}” 상태가 됩니다.'],
  noLeave: [
    'Apply leaves {who} with neither this leave nor the earlier one.',
    '반영하면 {who} 님은 변경 전과 변경 후의 휴가가 모두 없어집니다.',
  ],
  noLeaveWhy: [
    'This plan is an approved change. The leave that it replaced was cancelled then, and does not come back. If they are still to be away, they need a new request.',
    '이 신청은 이미 승인된 변경 신청입니다. 변경 전 휴가는 그때 취소되었고 되살아나지 않습니다. 휴가가 필요하면 새로 신청해야 합니다.',
  ],
  replaced: ['The earlier leave', '변경 전 휴가'],
  apply: ['Apply', '반영'],
  retry: ['Once that is mended, Retry', '원인을 해결하고 재시도'],
});

/** Applying overrules a plan's status, and an edit that needs a person. It cannot overrule a rule that refused the plan. */
export const canApply = ({ outcome, finding, code }: Message) =>
  outcome === 'conflict' && (finding?.code !== 'refused' || code === 'approval-id-taken' || code === 'overtaken');

/** The sender may have put anything in a field. */
const textOf = (value: unknown) => (typeof value === 'string' || typeof value === 'number' ? String(value) : '');
const dateOf = (value: unknown) => (isWholeDate(textOf(value)) ? formatDate(textOf(value)) : textOf(value));

/** As the sender wrote it, if Leavebook knows no such employee. */
export const employeeOf = ({ employeeId, employeeName, plan }: Message) =>
  employeeId ? nameWithId({ employeeId, name: employeeName }) : textOf(plan?.employeeId);

/** The request that a document carries. */
function carriedText(plan: NonNullable<Message['plan']>, message: Message): string {
  const dates = new Set([plan.date, plan.startDate, plan.endDate].map(dateOf).filter(Boolean));
  const parts = [
    // A document can come to name someone else than its plan does.
    plan.employeeId !== message.employeeId && message.planId !== null && textOf(plan.employeeId),
    leaveTypeName(textOf(plan.leaveType)) || kindName(plan.kind),
    [...dates].join(' – '),
    timesOf({ startTime: textOf(plan.startTime), endTime: textOf(plan.endTime) }),
    [plan.dates].flat().map(dateOf).join(', '),
    textOf(plan.destination),
    textOf(plan.original),
  ];
  return parts.filter(Boolean).join(' · ');
}

const CHECK_SCHEDULE: Phrase = [
  'Check the schedule and the holidays, then retry.',
  '근무 일정과 휴일을 확인한 뒤 재시도하세요.',
];

/** What HR can do so that a refused document becomes a plan. */
const REMEDIES: Partial<Record<Problem['code'], Phrase>> = {
  'unknown-employee': [
    'Add the employee, or give an existing one this alias. Then retry.',
    '직원을 등록하거나 기존 직원에게 이 별칭을 추가한 뒤 재시도하세요.',
  ],
  'unknown-leave-type': [
    'Add the leave type, bring back a retired one, or give an existing one this label. Then retry.',
    '휴가 종류를 추가하거나, 중지한 종류를 다시 사용하거나, 기존 종류에 이 표시 이름을 추가한 뒤 재시도하세요.',
  ],
  'insufficient-balance': ['Grant or adjust the days, then retry.', '일수를 부여하거나 조정한 뒤 재시도하세요.'],
  'type-limit': [
    'Cancel other leave of this type, or change its limit. Then retry.',
    '같은 종류의 다른 휴가를 취소하거나 한도를 바꾼 뒤 재시도하세요.',
  ],
  overlap: [
    'Cancel the other plan, or those days of it. This one is then retried by itself.',
    '겹치는 신청이나 그 날짜를 취소하면 자동으로 재시도합니다.',
  ],
  overtaken: [
    'The document was edited after this approval. Dismiss it, unless that edit is wrong.',
    '이 승인 뒤에 문서가 수정되었습니다. 수정이 잘못된 것이 아니라면 제외하세요.',
  ],
  'not-employed': ['Correct the dates of employment, then retry.', '입사일이나 마지막 근무일을 고친 뒤 재시도하세요.'],
  'calendar-not-covered': ['Import that year’s holidays, then retry.', '그해 휴일을 가져온 뒤 재시도하세요.'],
  'no-working-days': CHECK_SCHEDULE,
  'leave-days-mismatch': CHECK_SCHEDULE,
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

function placeToMend(message: Message) {
  const { code, employeeId } = message;
  if (code === 'unknown-employee') return <a href={linkTo('employees')}>{word('employees')}</a>;
  if (code === 'unknown-leave-type') return <a href={linkTo('leave-types')}>{word('leaveTypes')}</a>;
  return code !== 'invalid-request' && employeeId && <a href={employeeLink(employeeId)}>{employeeOf(message)}</a>;
}

const Remedy = ({ message }: { message: Message }) => (
  <p>
    {say(REMEDIES[message.code as Problem['code']] ?? OTHERWISE)} {placeToMend(message)}
  </p>
);

export function whenOf({
  status,
  occurredAt,
  receivedAt,
}: Pick<Message, 'status' | 'occurredAt' | 'receivedAt'>): string {
  if (!occurredAt) return t('received', { at: formatExactInstant(receivedAt) });
  const isDecision = status === 'Approved' || status === 'Rejected' || status === 'Cancel';
  return t(isDecision ? 'decided' : 'written', { at: formatExactInstant(occurredAt) });
}

/** What Apply or Retry would do. */
export function Effect({ message }: { message: Message }) {
  const { ifItWins, planId } = message;
  if (!ifItWins) return null;
  const { plan, planStatus } = ifItWins;
  const values = { action: t(canApply(message) ? 'apply' : 'retry'), status: statusName(planStatus) };
  return (
    <p>
      {plan ? t(planId ? 'replaces' : 'books', { ...values, plan: carriedText(plan, message) }) : t('changes', values)}
    </p>
  );
}

/** Shown if applying the message would end an approved change. */
export function NoLeaveWarning({ message }: { message: Message }) {
  const replacedId = message.ifItWins?.staysCancelled;
  if (!replacedId) return null;
  return (
    <div class="note bad">
      <strong>{t('noLeave', { who: employeeOf(message) })}</strong>
      <p>{t('noLeaveWhy')}</p>
      <div class="plan-summary">
        {t('replaced')}
        <PlanSummary id={replacedId} kind={message.planKind} />
      </div>
    </div>
  );
}

/** They are listed by arrival, which is their order unless all have a time. */
const inOrder = (messages: Message[]) =>
  messages.every(({ occurredAt }) => occurredAt)
    ? messages.toSorted((a, b) => Date.parse(a.occurredAt ?? '') - Date.parse(b.occurredAt ?? ''))
    : messages;

/** The document's revisions and decisions. Nothing if this message is all there is. */
function DocumentHistory({ documentId }: { documentId: string }) {
  const stored = useLoad(documentId, () => api.all('/v1/approval-events', { documentId })).data ?? [];
  const messages = inOrder(stored.filter(({ code, revision }) => code !== 'passing-state' || revision));
  if (messages.length < 2) return null;
  return (
    <ol class="said">
      {messages.map((message, index) => {
        const { id, status, outcome, code, plan, revision } = message;
        const isNew = messages.findIndex((each) => each.revision === revision) === index;
        return (
          <li key={id}>
            {statusName(status ?? '')} <span class="muted">{whenOf(message)}</span>{' '}
            {plan && revision && isNew && t('revision', { number: revision, plan: carriedText(plan, message) })}{' '}
            {outcome === 'conflict' && <Badge tone="warn">{t('held')}</Badge>}
            {code === 'superseded' && <Badge tone="plain">{t('superseded')}</Badge>}
          </li>
        );
      })}
    </ol>
  );
}

/** `message` is the one that Apply and Retry act on. */
export function HeldDocument({ message }: { message: Message }) {
  const { documentId, outcome, finding, plan, planId, planKind, overtakenWith, lastProblem } = message;
  const refusal = finding?.code === 'refused' ? (finding.problem as Problem) : undefined;
  return (
    <>
      {plan && <p>{carriedText(plan, message)}</p>}
      {documentId && outcome !== 'invalid' && <DocumentHistory documentId={documentId} />}
      {planId && (
        <div class="plan-summary">
          <span class="muted">{t('present')}</span>
          <PlanSummary id={planId} kind={planKind} />
        </div>
      )}
      {refusal ? (
        <ProblemNote problem={(lastProblem as Problem | null) ?? refusal} quiet>
          <Remedy message={message} />
        </ProblemNote>
      ) : (
        <p>{reasonText(message)}</p>
      )}
      <Effect message={message} />
      <NoLeaveWarning message={message} />
      {overtakenWith && (
        <p class="note warn">
          {t('overtaken', { status: statusName(overtakenWith.status ?? ''), when: whenOf(overtakenWith) })}
        </p>
      )}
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
        {message.query && <pre tabIndex={0}>?{message.query}</pre>}
        {message.body && <pre tabIndex={0}>{message.body}</pre>}
      </details>
    </>
  );
}
