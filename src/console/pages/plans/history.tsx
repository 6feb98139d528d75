// What has happened to a plan, and what its document said.
import { useItems } from '../../api/hooks.js';
import type { Plan } from '../../api/types.js';
import { causeText, reasonText } from '../../text/facts.js';
import { formatDayList, formatInstant } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { outcomeName, statusName, word } from '../../text/words.js';
import { Badge, Card } from '../../ui/layout.js';
import { StatusBadge } from '../../ui/plan-parts.js';
import { Listed, Loaded } from '../../ui/states.js';
import { Table } from '../../ui/table.js';

const t = translator({
  timeline: ['Timeline', '처리 이력'],
  changed: ['Changed', '내용 변경'],
  cancelled: ['Cancelled: {dates}', '날짜 취소: {dates}'],
  recounted: ['Counted again: {dates}', '다시 계산: {dates}'],
  messages: ['Messages from the approval system', '결재 시스템에서 받은 메시지'],
  noMessages: ['None yet.', '아직 받은 메시지가 없습니다.'],
  occurred: ['Decided', '결재 일시'],
  received: ['Received', '수신 일시'],
  says: ['Says', '결재 결과'],
  outcome: ['Outcome', '처리 결과'],
});

const CANCELLING = ['caller', 'cancel-request-approved'];

function changeOf(dates: string[] | null, cause: string): string {
  if (!dates?.length) return t('changed');
  return t(CANCELLING.includes(cause) ? 'cancelled' : 'recounted', { dates: formatDayList(dates) });
}

export const Timeline = ({ plan }: { plan: Plan }) => (
  <Card title={t('timeline')}>
    <Loaded from={useItems(`/v1/${plan.kind}s/{id}/history`, { id: plan.id })}>
      {(lines) => (
        <ol class="timeline">
          {lines.map(({ version, status, at, because, dates, reason }, index) => (
            <li key={version}>
              {lines[index - 1]?.status === status ? changeOf(dates, because.code) : <StatusBadge status={status} />}
              {reason && <p>{reason}</p>}
              <p class="muted">
                {formatInstant(at)} · {causeText(because)}
              </p>
            </li>
          ))}
        </ol>
      )}
    </Loaded>
  </Card>
);

export const Messages = ({ documentId }: { documentId: string }) => (
  <Card title={t('messages')}>
    <Listed from={useItems('/v1/approval-events', { documentId })} empty={t('noMessages')}>
      {(messages) => (
        <Table
          rows={messages}
          columns={[
            { title: t('received'), cell: ({ receivedAt }) => formatInstant(receivedAt) },
            { title: t('occurred'), cell: ({ occurredAt }) => occurredAt && formatInstant(occurredAt) },
            { title: t('says'), cell: ({ status }) => status && statusName(status) },
            {
              title: t('outcome'),
              cell: ({ outcome }) => (
                <Badge tone={outcome === 'conflict' || outcome === 'invalid' ? 'bad' : 'plain'}>
                  {outcomeName(outcome)}
                </Badge>
              ),
            },
            { title: word('reason'), cell: reasonText },
          ]}
        />
      )}
    </Listed>
  </Card>
);
