// Whether mail goes out, a test mail, and the mails that have not been sent.
import { api } from '../../api/client.js';
import { useAnswer, type Paged } from '../../api/hooks.js';
import type { Answer, Item } from '../../api/routes.js';
import { mailFaultText } from '../../text/facts.js';
import { formatDuration, formatInstant, formatNumber } from '../../text/format.js';
import { glossary, language, translator } from '../../text/language.js';
import { attentionName, word } from '../../text/words.js';
import { BulkDialog } from '../../ui/bulk.js';
import { DialogButton } from '../../ui/dialog.js';
import { EmployeeLink } from '../../ui/employee-link.js';
import { Input, useFields } from '../../ui/fields.js';
import { Card, Facts } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import { WorkList, type Action } from '../attention/work-list.js';
import { TestDialog } from './test-dialog.js';

type Mail = Item<'/v1/mail/unsent'>;

const t = translator({
  title: ['Mail', '메일'],
  off: [
    'Mail is not set up. Start Leavebook with SMTP_URL, MAIL_FROM and PUBLIC_URL, and it writes to employees who have an address.',
    '메일이 설정되어 있지 않습니다. SMTP_URL, MAIL_FROM, PUBLIC_URL을 설정하고 Leavebook을 다시 시작하면 이메일이 등록된 직원에게 메일을 보냅니다.',
  ],
  noServer: [
    'Mail was set up, but the process that answered has no SMTP_URL. Mail waits for one that has.',
    '메일을 사용 중이지만 지금 응답한 프로세스에는 SMTP_URL이 없습니다. 설정된 프로세스가 실행될 때까지 메일은 대기합니다.',
  ],
  server: ['Mail server', '메일 서버'],
  sender: ['Sender', '보내는 사람'],
  hrEmail: ['HR’s address', '인사 담당 주소'],
  waitingNow: ['Waiting', '발송 대기'],
  backlog: ['{count}, the oldest for {age}', '{count}건, 최장 {age} 대기'],
  to: ['To', '받는 사람'],
  taken: [
    'The mail server took the test. Look for it in the mailbox.',
    '메일 서버가 테스트 메일을 받았습니다. 받은 편지함을 확인해 주세요.',
  ],

  waiting: ['Mails that wait to be sent', '발송 대기 중인 메일'],
  noAddress: ['no address', '주소 없음'],
  correct: [
    'If the address is wrong, correct it on the employee’s page. The mail then goes out by itself.',
    '주소가 잘못되었다면 직원 정보에서 고쳐 주세요. 고치면 메일이 자동으로 발송됩니다.',
  ],
  made: ['Waiting since {at}', '{at}부터 대기'],
  retried: ['Leavebook is trying again.', '다시 발송을 시도합니다.'],
  skipHint: [
    'The mail is never sent, so its recipient will not hear of this by mail. This cannot be undone.',
    '이 메일은 발송되지 않으며, 받는 사람은 이 내용을 메일로 받지 못합니다. 되돌릴 수 없습니다.',
  ],
  skipsNotice: [
    'A leave notice must still reach the employee. Print it, and hand it over.',
    '연차 사용 촉진 통지서는 직원에게 반드시 전달해야 합니다. 인쇄해서 직접 전달해 주세요.',
  ],
});

const topicName = glossary<Mail['topic']>({
  plan: ['A decision on a request', '신청 처리 결과'],
  document: ['A document that could not become a plan', '신청으로 등록하지 못한 결재 문서'],
  notice: ['A leave notice', '연차 사용 촉진 통지'],
  attention: ['What needs attention', '확인 필요 알림'],
});

const nameOf = ({ topic, to }: Mail) => `${to ?? t('noAddress')} · ${topicName(topic)}`;

const retry = ({ id }: Mail) => api.post('/v1/mail/unsent/{id}/retry', { params: { id } }).then(() => t('retried'));
const skip = ({ id }: Mail) => api.post('/v1/mail/unsent/{id}/skip', { params: { id } }).then(() => word('skipped'));

const actions = (): Action<Mail>[] => [
  {
    label: word('retryNow'),
    dialog: (mails) => <BulkDialog submit={word('retryNow')} items={mails} nameOf={nameOf} send={retry} />,
  },
  {
    label: word('skip'),
    dialog: (mails) => (
      <BulkDialog submit={word('skip')} items={mails} nameOf={nameOf} send={skip} dangerous>
        <p>{t('skipHint')}</p>
        {mails.some(({ topic }) => topic === 'notice') && <p>{t('skipsNotice')}</p>}
      </BulkDialog>
    ),
  },
];

interface UnsentMailsProps {
  status: Mail['status'];
  from: Paged<Mail>;
  count?: number;
}

export const UnsentMails = ({ status, from, count }: UnsentMailsProps) => (
  <WorkList
    title={status === 'refused' ? attentionName('refusedMails') : t('waiting')}
    count={count}
    from={from}
    actions={actions()}
    heading={(mail) => <strong>{nameOf(mail)}</strong>}
  >
    {({ employeeId, failure, attempts, nextAttemptAt, createdAt }) => (
      <>
        {employeeId && (
          <p>
            <EmployeeLink id={employeeId} />
          </p>
        )}
        {failure && <p>{mailFaultText(failure)}</p>}
        {employeeId && status === 'refused' && <p>{t('correct')}</p>}
        <p class="muted">
          {t('made', { at: formatInstant(createdAt) })}
          {failure && nextAttemptAt && ` · ${word('attempts', { count: attempts, at: formatInstant(nextAttemptAt) })}`}
        </p>
      </>
    )}
  </WorkList>
);

function MailTestDialog({ to }: { to: string }) {
  const { values, bind } = useFields({ to });
  async function send() {
    const { failure } = await api.post('/v1/mail/test', { body: { to: values.to, language: language.value } });
    return { passed: !failure, text: failure ? mailFaultText(failure) : t('taken') };
  }
  return (
    <TestDialog send={send}>
      <Input {...bind('to')} kind="email" label={t('to')} required />
    </TestDialog>
  );
}

function MailState({ setUp, server, sender, hrEmail, waiting, oldestSeconds, failure }: Answer<'/v1/mail'>) {
  if (!setUp && !server) return <Empty>{t('off')}</Empty>;
  const backlog = t('backlog', { count: formatNumber(waiting), age: formatDuration(oldestSeconds) });
  return (
    <>
      {!server && <p class="note warn">{t('noServer')}</p>}
      {/* A deferral concerns one mail, and stands in its row. */}
      {failure && failure.code !== 'deferred' && <p class="note bad">{mailFaultText(failure)}</p>}
      <Facts
        rows={[
          [t('server'), server],
          [t('sender'), sender],
          [t('hrEmail'), server && (hrEmail ?? word('none'))],
          [t('waitingNow'), waiting > 0 ? backlog : word('none')],
        ]}
      />
    </>
  );
}

export function MailCard() {
  const state = useAnswer('/v1/mail');
  const test = state.data?.server && (
    <DialogButton dialog={<MailTestDialog to={state.data.hrEmail ?? ''} />}>{word('sendTest')}</DialogButton>
  );
  return (
    <Card title={t('title')} actions={test}>
      <Loaded from={state}>{(data) => <MailState {...data} />}</Loaded>
    </Card>
  );
}
