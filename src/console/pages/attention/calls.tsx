import { exchange } from '../../api/client.js';
import { usePaged } from '../../api/hooks.js';
import { v1 } from '../../api/paths.js';
import type { FailingCall } from '../../api/types.js';
import { formatInstant } from '../../text/format.js';
import { glossary, translator } from '../../text/language.js';
import { Card } from '../../ui/layout.js';
import { PlanSummary } from '../../ui/plan-parts.js';
import { WorkList, type Result } from './work-list.js';

const t = translator({
  title: ['Failing calls to the approval service', '실패한 결재 시스템 호출'],
  none: ['None.', '없습니다.'],
  retry: ['Retry now', '지금 재시도'],
  attempts: ['Attempts: {count} · next at {at}', '{count}회 시도 · 다음 시도 {at}'],
});

const actionName = glossary({
  create: ['Create the document', '결재 상신'],
  withdraw: ['Withdraw the document', '결재 회수'],
});

async function retry({ id }: FailingCall): Promise<Result> {
  await exchange('POST', v1('approval-calls', id, 'retry'));
  return 'done';
}

export function FailingCalls() {
  const calls = usePaged<FailingCall>(v1('approval-calls'), { failing: true });
  return (
    <Card title={t('title')}>
      <WorkList
        from={calls}
        empty={t('none')}
        actions={[{ label: t('retry'), send: retry }]}
        title={({ action }) => <strong>{actionName(action)}</strong>}
      >
        {({ planId, planKind, lastError, attempts, nextAttemptAt }) => (
          <>
            {lastError && <p lang="en">{lastError}</p>}
            <PlanSummary id={planId} kind={planKind} withEmployee />
            <p class="muted">{t('attempts', { count: attempts, at: formatInstant(nextAttemptAt) })}</p>
          </>
        )}
      </WorkList>
    </Card>
  );
}
