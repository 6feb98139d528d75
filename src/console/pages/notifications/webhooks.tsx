// Each webhook: what it gets, how far it is behind and why, and what an admin can do about that.
import { api } from '../../api/client.js';
import { usePages } from '../../api/hooks.js';
import type { Webhook } from '../../api/types.js';
import { webhookFaultText } from '../../text/facts.js';
import { formatInstant, formatNumber } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { languageName, word } from '../../text/words.js';
import { DialogButton, FormDialog } from '../../ui/dialog.js';
import { Badge, Card, Facts } from '../../ui/layout.js';
import { PlanSummary } from '../../ui/plan-parts.js';
import { Listed } from '../../ui/states.js';
import { eventTypeName } from './event-types.js';
import { TestDialog } from './test-dialog.js';
import { formatName, isChat, showSecret, usualEventsText, WebhookDialog } from './webhook-form.js';

const t = translator({
  title: ['Webhooks', '웹훅'],
  none: [
    'No webhooks yet. A webhook posts events to a program, or tells a chat who is away.',
    '등록한 웹훅이 없습니다. 웹훅으로 다른 프로그램에 이벤트를 보내거나 채팅방에 부재 소식을 알릴 수 있습니다.',
  ],
  upToDate: ['Up to date', '정상'],
  sending: ['Sending', '전송 중'],
  failing: ['Failing', '전송 실패'],
  disabled: ['Disabled', '중지됨'],
  behind: ['Events waiting', '대기 이벤트'],
  exactly: ['{count}', '{count}건'],
  about: ['about {count}', '약 {count}건'],
  added: ['Added', '등록 일시'],
  next: ['Next event', '다음 이벤트'],

  delivered: ['The receiver took the test.', '수신 서버가 테스트를 받았습니다.'],

  resume: ['Resume', '재개'],
  resumeHint: ['It goes on with the oldest event that waits.', '대기 중인 가장 오래된 이벤트부터 다시 보냅니다.'],
  resumed: ['Leavebook is trying again.', '다시 전송을 시도합니다.'],
  missed: [
    'Resumed. The events that were deleted for their age were never sent.',
    '재개했습니다. 보관 기간이 지나 삭제된 이벤트는 전송되지 않았습니다.',
  ],

  skipTitle: ['Skip the next event', '다음 이벤트 건너뛰기'],
  skipHint: [
    '{origin} will never get this event. The plan or record that it is about stays as it is. This cannot be undone.',
    '이 이벤트는 {origin}에 앞으로도 전송되지 않습니다. 해당 신청이나 기록은 그대로이며, 건너뛰기는 되돌릴 수 없습니다.',
  ],
  skipMany: [
    'It is one piece of news with the events after it, so {count} events are skipped.',
    '뒤따르는 이벤트와 함께 하나의 소식이므로 모두 {count}건을 건너뜁니다.',
  ],

  secret: ['New secret', '비밀 키 교체'],
  secretHint: [
    'The present secret signs too for one more day. Give the receiver the new one within that time.',
    '지금 쓰는 비밀 키로도 하루 동안 함께 서명합니다. 그 안에 수신 서버에 새 키를 적용해 주세요.',
  ],
  oldSecret: ['The old secret signs too until {at}.', '이전 키로도 {at}까지 함께 서명합니다.'],
  replaced: ['The webhook has a new secret.', '비밀 키를 교체했습니다.'],

  delete: ['Delete', '삭제'],
  deleteTitle: ['Delete the webhook to {origin}', '{origin} 웹훅 삭제'],
  deleteHint: [
    'It gets no more events. This cannot be undone.',
    '더 이상 이벤트를 보내지 않습니다. 되돌릴 수 없습니다.',
  ],
  deleteLoses: ['Events that wait, and will not be sent: {count}', '전송되지 않고 사라지는 대기 이벤트: {count}'],
  deleted: ['The webhook was deleted.', '웹훅을 삭제했습니다.'],
});

const behindText = ({ behind, behindIsEstimate }: Webhook) =>
  t(behindIsEstimate ? 'about' : 'exactly', { count: formatNumber(behind) });

type NextEvent = NonNullable<Webhook['nextEvent']>;

const eventText = ({ type, time }: NextEvent) => `${eventTypeName(type)} · ${formatInstant(time)}`;

function StatusBadge({ status, failure, behind }: Webhook) {
  if (status === 'disabled') return <Badge tone="bad">{t('disabled')}</Badge>;
  if (failure) return <Badge tone="bad">{t('failing')}</Badge>;
  return behind > 0 ? <Badge tone="info">{t('sending')}</Badge> : <Badge tone="good">{t('upToDate')}</Badge>;
}

function WebhookTestDialog({ id }: Webhook) {
  async function send() {
    const { failure } = await api.post('/v1/webhooks/{id}/test', { params: { id } });
    return { passed: !failure, text: failure ? webhookFaultText(failure) : t('delivered') };
  }
  return <TestDialog send={send} />;
}

function ResumeDialog({ id, label }: { id: string; label: string }) {
  async function resume() {
    const { missedEvents } = await api.post('/v1/webhooks/{id}/resume', { params: { id } });
    return t(missedEvents ? 'missed' : 'resumed');
  }
  return (
    <FormDialog title={label} submit={label} onSubmit={resume}>
      <p>{t('resumeHint')}</p>
    </FormDialog>
  );
}

function SkipDialog({ webhook: { id, origin, eventsASkip }, event }: { webhook: Webhook; event: NextEvent }) {
  const skip = () =>
    api.post('/v1/webhooks/{id}/skip', { params: { id }, body: { eventId: event.id } }).then(() => word('skipped'));
  return (
    <FormDialog title={t('skipTitle')} submit={word('skip')} dangerous onSubmit={skip}>
      <strong>{eventText(event)}</strong>
      {event.type.includes('-plan.') && <PlanSummary id={event.subject} kind={event.type.split('.')[0]} withEmployee />}
      <p>{t('skipHint', { origin })}</p>
      {eventsASkip > 1 && <p>{t('skipMany', { count: formatNumber(eventsASkip) })}</p>}
    </FormDialog>
  );
}

function NewSecretDialog({ id }: Webhook) {
  async function replace(idempotencyKey: string) {
    const { secret, oldSecretUntil } = await api.post('/v1/webhooks/{id}/secret', { params: { id }, idempotencyKey });
    showSecret(secret, t('oldSecret', { at: formatInstant(oldSecretUntil) }));
    return t('replaced');
  }
  return (
    <FormDialog title={t('secret')} submit={t('secret')} onSubmit={replace}>
      <p>{t('secretHint')}</p>
    </FormDialog>
  );
}

function DeleteDialog(webhook: Webhook) {
  const { id, origin, behind } = webhook;
  const remove = () => api.delete('/v1/webhooks/{id}', { params: { id } }).then(() => t('deleted'));
  return (
    <FormDialog title={t('deleteTitle', { origin })} submit={t('delete')} dangerous onSubmit={remove}>
      <p>{t('deleteHint')}</p>
      {behind > 0 && <p>{t('deleteLoses', { count: behindText(webhook) })}</p>}
    </FormDialog>
  );
}

function Buttons(webhook: Webhook) {
  const { id, status, failure, nextEvent } = webhook;
  const resume = status === 'disabled' ? t('resume') : word('retryNow');
  return (
    <div class="buttons">
      {failure && <DialogButton dialog={<ResumeDialog id={id} label={resume} />}>{resume}</DialogButton>}
      {failure && status === 'active' && nextEvent && (
        <DialogButton dialog={<SkipDialog webhook={webhook} event={nextEvent} />}>{word('skip')}</DialogButton>
      )}
      <DialogButton dialog={<WebhookTestDialog {...webhook} />}>{word('sendTest')}</DialogButton>
      <DialogButton dialog={<WebhookDialog webhook={webhook} />}>{word('edit')}</DialogButton>
      {!isChat(webhook) && <DialogButton dialog={<NewSecretDialog {...webhook} />}>{t('secret')}</DialogButton>}
      <DialogButton dialog={<DeleteDialog {...webhook} />}>{t('delete')}</DialogButton>
    </div>
  );
}

function WebhookItem(webhook: Webhook) {
  const { origin, format, types, team, language, behind, nextEvent, failure, attempts, nextAttemptAt } = webhook;
  return (
    <li>
      <h3 class="plan-summary">
        {origin} <StatusBadge {...webhook} />
      </h3>
      {failure && (
        <div class="note bad">
          <strong>{webhookFaultText(failure)}</strong>
          {nextAttemptAt && <p>{word('attempts', { count: attempts, at: formatInstant(nextAttemptAt) })}</p>}
        </div>
      )}
      <Facts
        rows={[
          [word('format'), formatName(format)],
          [word('types'), types?.map(eventTypeName).join(' · ') ?? usualEventsText(webhook)],
          [word('team'), team],
          [word('chatLanguage'), language && languageName(language)],
          [t('behind'), behind > 0 && behindText(webhook)],
          [t('next'), nextEvent && eventText(nextEvent)],
          [t('added'), formatInstant(webhook.createdAt)],
          ['ID', <small>{webhook.id}</small>],
        ]}
      />
      <Buttons {...webhook} />
    </li>
  );
}

export function Webhooks() {
  const add = (
    <DialogButton class="primary" dialog={<WebhookDialog />}>
      {word('addWebhook')}
    </DialogButton>
  );
  return (
    <Card title={t('title')} actions={add}>
      <Listed from={usePages('/v1/webhooks')} empty={t('none')}>
        {(webhooks) => (
          <ul class="webhooks">
            {webhooks.map((webhook) => (
              <WebhookItem key={webhook.id} {...webhook} />
            ))}
          </ul>
        )}
      </Listed>
    </Card>
  );
}
