import { useState } from 'preact/hooks';
import { call } from '../../api/client.js';
import { v1 } from '../../api/paths.js';
import type { HeldOutcome, Message } from '../../api/types.js';
import { translator } from '../../text/language.js';
import { FormDialog } from '../../ui/dialog.js';
import { ReasonInput } from '../../ui/fields.js';
import type { Action, Perform } from './work-list.js';

const t = translator({
  retry: ['Retry', '재시도'],
  apply: ['Apply', '반영'],
  applyTitle: ['Apply {count} selected', '결재 결과 {count}건 반영'],
  applyHint: [
    'The message wins: its plan takes the status that it names, and the days follow. A plan that comes back to life is checked again for overlap and balance.',
    '신청 상태를 메시지의 결재 결과대로 바꾸고 일수도 함께 조정합니다. 취소·반려된 신청을 되살릴 때는 기간 중복과 잔여 일수를 다시 확인합니다.',
  ],
  dismiss: ['Dismiss', '제외'],
  dismissTitle: ['Dismiss {count} selected', '메시지 {count}건 제외'],
  dismissHint: [
    'No plan changes. The message leaves this list and keeps your reason.',
    '신청은 바뀌지 않습니다. 메시지는 이 목록에서 빠지고, 입력한 사유가 함께 기록됩니다.',
  ],
});

function DismissDialog({ count, perform }: { count: number; perform: Perform }) {
  const [reason, setReason] = useState('');
  return (
    <FormDialog title={t('dismissTitle', { count })} submit={t('dismiss')} onSubmit={() => perform({ reason })}>
      <p>{t('dismissHint')}</p>
      <ReasonInput value={reason} onValue={setReason} required />
    </FormDialog>
  );
}

const action = (name: 'retry' | 'apply' | 'dismiss', ask?: Action<Message>['ask']): Action<Message> => ({
  label: t(name),
  ask,
  async send({ id, outcome }, body) {
    const after = await call<Message>('POST', v1('approval-events', id, name), { body });
    return after.outcome === outcome ? 'unchanged' : 'done';
  },
});

export function actionsFor(outcome: HeldOutcome): Action<Message>[] {
  const retry = action('retry');
  const dismiss = action('dismiss', (count, perform) => <DismissDialog count={count} perform={perform} />);
  const apply = action('apply', (count, perform) => (
    <FormDialog title={t('applyTitle', { count })} submit={t('apply')} onSubmit={() => perform()}>
      <p>{t('applyHint')}</p>
    </FormDialog>
  ));
  return { conflict: [retry, apply, dismiss], invalid: [retry, dismiss], parked: [dismiss] }[outcome];
}
