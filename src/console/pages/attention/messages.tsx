import { useState } from 'preact/hooks';
import { usePaged } from '../../api/hooks.js';
import { v1 } from '../../api/paths.js';
import type { HeldOutcome, Message } from '../../api/types.js';
import { formatInstant, formatNumber } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { reasonText } from '../../text/server-text.js';
import { statusName } from '../../text/words.js';
import { Checkbox } from '../../ui/fields.js';
import { Badge, Card } from '../../ui/layout.js';
import { PlanSummary } from '../../ui/plan-parts.js';
import { actionsFor } from './message-actions.js';
import { WorkList } from './work-list.js';

const t = translator({
  conflict: ['Decisions that conflict with their plan', '신청 상태와 충돌하는 결재 결과'],
  invalid: ['Messages that could not be read', '해석할 수 없는 메시지'],
  parked: ['Decisions still waiting for their plan', '해당하는 신청이 없는 결재 결과'],
  none: ['None.', '없습니다.'],
  noneOld: ['None older than an hour.', '1시간 넘게 기다린 결과는 없습니다.'],
  recent: ['Include the last hour', '최근 1시간 포함'],
  noDocument: ['No approval ID', '결재번호 없음'],
  received: ['Received {at}', '{at} 수신'],
  deliveries: ['delivered {count} times', '{count}회 전달됨'],
  body: ['Original message', '원본 메시지'],
});

/** A decision often arrives a moment before its plan. Only one that stays is worth a look. */
const LONG_PARKED_MS = 3_600_000;

const Details = ({ message }: { message: Message }) => (
  <>
    {message.reason && <p>{reasonText(message.reason)}</p>}
    {message.planId && message.planKind && <PlanSummary id={message.planId} kind={message.planKind} />}
    <details>
      <summary class="muted">
        {t('body')} · {t('received', { at: formatInstant(message.receivedAt) })}
        {message.deliveries > 1 && ` · ${t('deliveries', { count: message.deliveries })}`}
      </summary>
      <pre tabIndex={0}>{message.body}</pre>
    </details>
  </>
);

const titleOf = ({ documentId, status }: Message) => (
  <>
    <strong>{documentId ?? t('noDocument')}</strong> {status && <Badge tone="plain">{statusName(status)}</Badge>}
  </>
);

export function HeldMessages({ outcome, total }: { outcome: HeldOutcome; total: number }) {
  const [withRecent, setWithRecent] = useState(false);
  const onlyOld = outcome === 'parked' && !withRecent;
  const query = () => ({
    outcome,
    receivedBefore: onlyOld ? new Date(Date.now() - LONG_PARKED_MS).toISOString() : null,
  });
  const messages = usePaged<Message>(v1('approval-events'), query, `${outcome} ${String(onlyOld)}`);
  return (
    <Card
      title={t(outcome)}
      actions={
        total > 0 && (
          <>
            {outcome === 'parked' && (
              <Checkbox checked={withRecent} onChecked={setWithRecent}>
                {t('recent')}
              </Checkbox>
            )}
            <Badge tone={outcome === 'parked' ? 'plain' : 'bad'}>{formatNumber(total)}</Badge>
          </>
        )
      }
    >
      <WorkList from={messages} empty={t(onlyOld ? 'noneOld' : 'none')} actions={actionsFor(outcome)} title={titleOf}>
        {(message) => <Details message={message} />}
      </WorkList>
    </Card>
  );
}
