import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import type { Message } from '../../api/types.js';
import { reasonText } from '../../text/facts.js';
import { translator } from '../../text/language.js';
import { BulkDialog } from '../../ui/bulk.js';
import { Checkbox, ReasonInput } from '../../ui/fields.js';
import type { Action } from './work-list.js';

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
});

export const documentOf = ({ documentId }: Message) => documentId ?? t('noDocument');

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

export const messageActions = (): Action<Message>[] => [
  {
    label: t('retry'),
    isFor: ({ outcome }) => outcome !== 'parked',
    dialog: (messages) => <BulkDialog {...settling('retry', messages)} />,
  },
  { label: t('apply'), isFor: canApply, dialog: (messages) => <ApplyDialog messages={messages} /> },
  { label: t('dismiss'), dialog: (messages) => <DismissDialog messages={messages} /> },
];
