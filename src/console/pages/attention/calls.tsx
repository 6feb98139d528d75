import { call } from '../../api/client.js';
import { usePaged } from '../../api/hooks.js';
import { v1 } from '../../api/paths.js';
import type { FailingCall } from '../../api/types.js';
import { formatInstant } from '../../text/format.js';
import { glossary, translator } from '../../text/language.js';
import { FormDialog } from '../../ui/dialog.js';
import { Card } from '../../ui/layout.js';
import { PlanSummary } from '../../ui/plan-parts.js';
import { WorkList, type Action } from './work-list.js';

const t = translator({
  title: ['Failing calls to the approval service', '실패한 결재 시스템 호출'],
  none: ['None.', '없습니다.'],
  retry: ['Retry now', '지금 재시도'],
  dismiss: ['Give up', '중단'],
  dismissTitle: ['Give up {count} selected', '호출 {count}건 중단'],
  dismissHint: [
    'Leavebook stops trying. Do this once the document has been dealt with in the approval service itself.',
    '더 이상 시도하지 않습니다. 결재 시스템에서 해당 문서를 직접 처리한 경우에만 중단하세요.',
  ],
  attempts: ['Attempts: {count} · next at {at}', '{count}회 시도 · 다음 시도 {at}'],
});

const actionName = glossary({
  create: ['Create the document', '결재 상신'],
  withdraw: ['Withdraw the document', '결재 회수'],
  recheck: ['Look for a second document', '중복 문서 확인'],
  reconcile: ['Look up a silent document', '결재 상태 조회'],
});

const action = (name: 'retry' | 'dismiss'): Action<FailingCall> => ({
  label: t(name),
  send: ({ id }) => call('POST', v1('approval-calls', id, name)).then(() => 'done'),
});

const dismiss = (): Action<FailingCall> => ({
  ...action('dismiss'),
  // A plan waits for the others.
  isFor: (failing) => failing.action === 'withdraw' || failing.action === 'recheck',
  ask: (count, perform) => (
    <FormDialog title={t('dismissTitle', { count })} submit={t('dismiss')} onSubmit={() => perform()} dangerous>
      <p>{t('dismissHint')}</p>
    </FormDialog>
  ),
});

export function FailingCalls() {
  const calls = usePaged<FailingCall>(v1('approval-calls'), { failing: true });
  return (
    <Card title={t('title')}>
      <WorkList
        from={calls}
        empty={t('none')}
        actions={[action('retry'), dismiss()]}
        title={(failing) => (
          <>
            <strong>{actionName(failing.action)}</strong> {failing.documentId}
          </>
        )}
      >
        {({ planId, planKind, lastError, attempts, nextAttemptAt }) => (
          <>
            {lastError && <p lang="en">{lastError}</p>}
            <PlanSummary id={planId} kind={planKind} />
            <p class="muted">{t('attempts', { count: attempts, at: formatInstant(nextAttemptAt) })}</p>
          </>
        )}
      </WorkList>
    </Card>
  );
}
