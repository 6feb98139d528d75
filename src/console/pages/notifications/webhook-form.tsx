// Making a webhook, and changing one.
import { useState } from 'preact/hooks';
import { LANGUAGES, type Language } from '../../../base/sentences/reader.js';
import { api } from '../../api/client.js';
import { Refusal } from '../../api/problem.js';
import type { Webhook } from '../../api/types.js';
import { glossary, translator } from '../../text/language.js';
import { languageName, word } from '../../text/words.js';
import { FormDialog, openDialog } from '../../ui/dialog.js';
import { Checkbox, Input, optionsOf, Select, TeamPicker, useFields } from '../../ui/fields.js';
import { SecretDialog } from '../../ui/secret.js';
import { EventTypePicker, type EventType } from './event-types.js';

const t = translator({
  change: ['Edit the webhook to {origin}', '{origin} 웹훅 수정'],
  urlHint: [
    'Keep it secret. Only its host is shown again.',
    '외부에 알려지지 않게 관리하세요. 저장한 뒤에는 호스트만 표시됩니다.',
  ],
  keepUrl: ['Leave it empty to keep the present one.', '비워 두면 지금 주소를 그대로 씁니다.'],
  byRegion: ['As the company’s region suggests', '회사 지역에 따름'],
  usual: ['All events about plans and notices', '신청과 연차 사용 촉진의 모든 이벤트'],
  usualOfChat: ['Who is away, and what needs attention', '부재 소식과 확인 필요 항목'],
  usualOfTeamChat: ['Who is away', '부재 소식'],
  choose: ['Choose the events myself', '보낼 이벤트 직접 선택'],
  otherwise: ['It gets: {usual}', '보내는 내용: {usual}'],
  secret: ['The secret that signs its events', '이벤트 서명용 비밀 키'],
  made: [
    'The webhook was added. It gets the events from now on.',
    '웹훅을 추가했습니다. 지금부터 생기는 이벤트를 보냅니다.',
  ],
});

const FORMATS = {
  signed: ['A program (signed events)', '프로그램(서명된 이벤트)'],
  text: ['Chat: Slack, Google Chat, Kakao Work and others', '채팅: 슬랙, 구글 챗, 카카오워크, 두레이 등'],
  teams: ['Chat: Microsoft Teams', '채팅: 마이크로소프트 팀즈'],
  lark: ['Chat: Lark or Feishu', '채팅: 라크(페이슈)'],
} as const;
export const formatName = glossary<Webhook['format']>(FORMATS);

export const isChat = ({ format }: { format: string }) => format !== 'signed';

/** What a webhook gets that names no types. */
export const usualEventsText = (webhook: { format: string; team: string | null }) =>
  t(isChat(webhook) ? (webhook.team ? 'usualOfTeamChat' : 'usualOfChat') : 'usual');

export const showSecret = (secret: string, hint?: string) =>
  openDialog(<SecretDialog title={t('secret')} secret={secret} hint={hint} />);

export function WebhookDialog({ webhook }: { webhook?: Webhook }) {
  const { values, bind, change } = useFields({
    url: '',
    format: webhook?.format ?? 'signed',
    team: webhook?.team ?? '',
    language: webhook?.language ?? '',
  });
  const [types, setTypes] = useState((webhook?.types ?? null) as EventType[] | null);

  function chooseFormat(format: string) {
    // A chat offers fewer types, so some would stay ticked unseen.
    if (isChat({ format }) !== isChat(values)) setTypes(null);
    change({ format });
  }

  async function save(idempotencyKey: string) {
    if (types?.length === 0) throw new Refusal({ code: 'no-event-chosen' });
    const url = values.url.trim();
    if (url && !/^https?:\/\//i.test(url)) throw new Refusal({ code: 'not-web-address' });
    const settings = {
      format: values.format as Webhook['format'],
      team: values.team || null,
      language: isChat(values) && values.language ? (values.language as Language) : null,
      types,
    };
    if (webhook)
      return api.patch('/v1/webhooks/{id}', { params: { id: webhook.id }, body: { ...settings, ...(url && { url }) } });
    const { secret } = await api.post('/v1/webhooks', { body: { ...settings, url }, idempotencyKey });
    // No chat product checks the signature.
    if (!isChat(values)) showSecret(secret);
    return t('made');
  }
  return (
    <FormDialog title={webhook ? t('change', { origin: webhook.origin }) : word('addWebhook')} onSubmit={save}>
      <Select
        value={values.format}
        onValue={chooseFormat}
        label={word('format')}
        options={optionsOf(Object.keys(FORMATS), formatName)}
      />
      <Input {...bind('url')} label={word('url')} hint={t(webhook ? 'keepUrl' : 'urlHint')} required={!webhook} />
      <TeamPicker {...bind('team')} />
      {isChat(values) && (
        <Select
          {...bind('language')}
          label={word('chatLanguage')}
          blank={t('byRegion')}
          options={optionsOf(LANGUAGES, languageName)}
        />
      )}
      <Checkbox checked={types !== null} onChecked={(on) => setTypes(on ? [] : null)}>
        {t('choose')}
      </Checkbox>
      {types ? (
        <EventTypePicker isChat={isChat(values)} types={types} onTypes={setTypes} />
      ) : (
        <p class="muted">{t('otherwise', { usual: usualEventsText(values) })}</p>
      )}
    </FormDialog>
  );
}
