// The lists of messages that wait for a person, with a row for each document, and how they are settled.
import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import type { Paged } from '../../api/hooks.js';
import type { Message } from '../../api/types.js';
import { reasonText } from '../../text/facts.js';
import { translator } from '../../text/language.js';
import { attentionName, statusName } from '../../text/words.js';
import { BulkDialog, type Report } from '../../ui/bulk.js';
import { Checkbox, ReasonInput } from '../../ui/fields.js';
import { Badge } from '../../ui/layout.js';
import { canApply, Effect, employeeOf, HeldDocument, NoLeaveWarning, whenOf } from './document.js';
import { WorkList, type Action } from './work-list.js';

const t = translator({
  refusedDocuments: [
    'The approval system has these documents, but Leavebook could not book what they ask for. Mend the cause, then press “Retry”. “Dismiss” books nothing.',
    '결재 시스템에는 있지만 신청으로 등록하지 못한 문서입니다. 원인을 해결한 뒤 “재시도”하세요. “제외”하면 등록하지 않습니다.',
  ],
  conflicts: [
    'The approval system says one thing, and the plan here another. Check the document there. “Apply” makes the plan follow the message, “Dismiss” keeps the plan as it is, and “Retry” only checks whether they still conflict.',
    '결재 시스템이 보낸 결과가 현재 신청 상태와 다릅니다. 결재 시스템에서 문서를 먼저 확인하세요. “반영”은 신청을 결재 결과대로 바꾸고, “제외”는 신청을 그대로 두며, “재시도”는 아직 충돌하는지만 다시 확인합니다.',
  ],
  invalidMessages: [
    'These changed no plan, and any may hold a decision. Once the cause is mended, “Retry” reads one again. “Dismiss” gives it up.',
    '신청에 반영되지 않은 메시지이며, 결재 결과가 담겨 있을 수 있습니다. 원인을 해결한 뒤 “재시도”하면 다시 해석하고, “제외”하면 처리하지 않습니다.',
  ],
  parkedDecisions: [
    'Each takes effect by itself once a plan has its approval ID. Dismiss one only if no plan will come for it.',
    '같은 결재번호의 신청이 들어오면 자동으로 반영됩니다. 신청이 들어올 일이 없는 문서만 “제외”하세요.',
  ],
  retry: ['Retry', '재시도'],
  apply: ['Apply', '반영'],
  applyHint: [
    'The message wins: its plan becomes what it says, and the days follow. A plan that comes back to life is checked again for overlap and balance.',
    '신청을 메시지 내용대로 바꾸고 일수도 함께 조정합니다. 취소·반려된 신청을 되살릴 때는 기간 중복과 잔여 일수를 다시 확인합니다.',
  ],
  force: ['Apply it even though a later message says otherwise', '더 나중의 다른 결재 결과나 수정이 있어도 반영'],
  dismiss: ['Dismiss', '제외'],
  dismissHint: [
    'No plan changes. The message is given up, and keeps your reason. If its document has another held message, that one is listed next.',
    '신청은 바뀌지 않습니다. 메시지는 입력한 사유와 함께 제외됩니다. 같은 문서에 미처리 메시지가 더 있으면 이어서 표시됩니다.',
  ],
  noDocument: ['No approval ID', '결재번호 없음'],
  applied: ['Applied.', '반영했습니다.'],
  dismissed: ['Dismissed.', '제외했습니다.'],
  held: ['Still held. {why}', '여전히 처리되지 않았습니다. {why}'],
  needless: ['Settled, and no plan changed. {why}', '신청을 바꾸지 않고 종결했습니다. {why}'],
});

const documentOf = ({ documentId }: Message) => documentId ?? t('noDocument');

const subjectOf = (message: Message) => [documentOf(message), employeeOf(message)].filter(Boolean).join(' · ');

/** Several messages that cannot be read may name one document, or none. */
const nameOf = (message: Message) =>
  message.outcome === 'invalid' ? `${subjectOf(message)} · ${whenOf(message)}` : subjectOf(message);

function reportOf(message: Message): Report {
  const { outcome } = message;
  if (outcome === 'applied' || outcome === 'dismissed') return t(outcome);
  const why = reasonText(message) ?? '';
  return outcome === 'duplicate' || outcome === 'ignored' ? t('needless', { why }) : { notDone: t('held', { why }) };
}

function settling(action: 'retry' | 'apply' | 'dismiss', items: Message[], body = {}) {
  const send = async ({ id }: Message, idempotencyKey: string) =>
    reportOf(await api.post(`/v1/approval-events/{id}/${action}`, { params: { id }, body, idempotencyKey }));
  return { submit: t(action), items, nameOf, send };
}

function ApplyDialog({ messages }: { messages: Message[] }) {
  const [force, setForce] = useState(false);
  // Only one at a time, so that each later decision is overruled knowingly.
  const mayForce = messages.length === 1 && messages[0]?.overtakenBy;
  const endsLeave = messages.some(({ ifItWins }) => ifItWins?.staysCancelled);
  return (
    <BulkDialog {...settling('apply', messages, { force })} dangerous={endsLeave}>
      <p>{t('applyHint')}</p>
      <div class="results" tabIndex={0}>
        {messages.map((message) => (
          <NoLeaveWarning message={message} />
        ))}
        {messages.map((message) => (
          <div>
            {messages.length > 1 && <strong>{nameOf(message)}</strong>}
            <Effect message={message} />
          </div>
        ))}
      </div>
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

const messageActions = (): Action<Message>[] => [
  {
    label: t('retry'),
    isFor: ({ outcome }) => outcome !== 'parked',
    dialog: (messages) => <BulkDialog {...settling('retry', messages)} />,
  },
  { label: t('apply'), isFor: canApply, dialog: (messages) => <ApplyDialog messages={messages} /> },
  { label: t('dismiss'), dialog: (messages) => <DismissDialog messages={messages} /> },
];

const headingOf = (message: Message) => (
  <>
    <strong>{subjectOf(message)}</strong> {message.status && <Badge tone="plain">{statusName(message.status)}</Badge>}{' '}
    <span class="muted">{whenOf(message)}</span>
  </>
);

/** For each document, its latest message that nothing has overtaken. Each message that cannot be read has a row of its own. */
function oneEach(messages: Message[]): Message[] {
  const rows = new Map<string, Message>();
  for (const message of messages) {
    const key = (message.outcome !== 'invalid' && message.documentId) || message.id;
    if (!message.overtakenBy || rows.get(key)?.overtakenBy !== null) rows.set(key, message);
  }
  return [...rows.values()];
}

interface HeldMessagesProps {
  name: 'refusedDocuments' | 'conflicts' | 'invalidMessages' | 'parkedDecisions';
  count?: number;
  from: Paged<Message>;
  /** Messages whose documents have their row in another list. */
  elsewhere?: Message[];
}

export function HeldMessages({ name, count, from, elsewhere = [] }: HeldMessagesProps) {
  const isHere = (message: Message) => !elsewhere.some(({ documentId }) => documentId === message.documentId);
  const rows = { ...from, data: from.data && oneEach(from.data.filter(isHere)) };
  return (
    <WorkList
      title={attentionName(name)}
      hint={t(name)}
      count={count}
      from={rows}
      actions={messageActions()}
      heading={headingOf}
    >
      {(message) => <HeldDocument message={message} />}
    </WorkList>
  );
}
