import { api } from '../../api/client.js';
import { useLoad, type Paged } from '../../api/hooks.js';
import type { Problem } from '../../api/problem.js';
import type { Message } from '../../api/types.js';
import { reasonText } from '../../text/facts.js';
import { formatExactInstant, formatInstant } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { statusName } from '../../text/words.js';
import { Badge } from '../../ui/layout.js';
import { PlanSummary } from '../../ui/plan-parts.js';
import { ProblemNote } from '../../ui/states.js';
import { CarriedPlan, Remedy } from './carried-plan.js';
import { documentOf, messageActions } from './message-actions.js';
import { WorkList } from './work-list.js';

const t = translator({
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
      {planId && !refusal && <PlanSummary id={planId} kind={planKind} />}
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
