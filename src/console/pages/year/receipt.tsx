// That an employee has received a notice: their own word, or a signed paper that HR records.
import { api, refresh } from '../../api/client.js';
import { useAction } from '../../api/hooks.js';
import { may, me } from '../../session.js';
import { formatDate, formatInstant } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { callerName } from '../../text/words.js';
import { DialogButton, FormDialog } from '../../ui/dialog.js';
import { Input, useFields } from '../../ui/fields.js';
import { ProblemNote } from '../../ui/states.js';
import { cameLate, type Notice } from './parts.js';

const t = translator({
  acknowledge: ['I have received this notice', '이 통지를 받았음을 확인합니다'],
  record: ['Record a signed receipt', '서명받은 수령증 기록'],
  submit: ['Record the receipt', '수령 기록'],
  signedOn: ['Date on the receipt', '수령증의 수령일'],
  signedOnHint: ['From the issue, on {issuedOn}, to today.', '발급일({issuedOn})부터 오늘 사이의 날짜입니다.'],
  tenDays: [
    'The employee’s 10 days for choosing dates count from it.',
    '직원이 사용 시기를 정할 수 있는 10일은 이 날짜부터 셉니다.',
  ],
  late: [
    'This notice had to be received by {receiveBy}. As it came later, the leave cannot be written off. Pay it out, or carry it over.',
    '이 통지는 {receiveBy}까지 도달해야 합니다. 그보다 늦게 받았으므로 소멸 처리할 수 없습니다. 남는 연차는 수당으로 정산하거나 이월해 주세요.',
  ],
  inYourName: [
    'This records, in your name, that the employee received the notice. Only its date can be corrected later.',
    '직원이 통지를 받았다는 사실을 내 이름으로 기록합니다. 기록한 뒤에는 수령일만 고칠 수 있습니다.',
  ],
  correct: ['Correct the date of receipt', '수령일 정정'],
  saveDate: ['Save the date', '수령일 저장'],
  correctionKept: [
    'The earlier date stays on record, with your name. Leave that is already written off does not come back.',
    '정정 전 날짜와 정정한 사람이 기록에 남습니다. 이미 소멸 처리한 연차는 되돌아오지 않습니다.',
  ],
  corrected: ['{by} corrected {from} to {to} on {at}.', '수령일 정정: {from} → {to} ({at}, {by})'],
  done: ['The receipt is recorded.', '수령을 기록했습니다.'],
  already: [
    'It had been acknowledged already, so your date was not recorded.',
    '이미 수령이 확인된 통지여서 입력한 날짜는 기록하지 않았습니다.',
  ],
  acknowledged: ['Acknowledged on {at}.', '{at}에 수령을 확인했습니다.'],
  signed: ['Signed for on {date}.', '수령일은 {date}입니다.'],
  recorded: ['Receipt recorded by {by} on {at}.', '{at}에 수령을 기록했습니다(기록자: {by}).'],
  replyBy: ['Dates can be chosen until {date}.', '사용 시기 통보 기한은 {date}입니다.'],
});

const LateNote = (receipt: Pick<Notice, 'signedOn' | 'receiveBy'>) =>
  cameLate(receipt) ? <p class="note warn">{t('late', { receiveBy: formatDate(receipt.receiveBy) })}</p> : null;

function SignedOnInput({ notice, ...field }: { notice: Notice; value: string; onValue: (value: string) => void }) {
  const hints = [t('signedOnHint', { issuedOn: formatDate(notice.issuedOn) }), notice.replyBy && t('tenDays')];
  return (
    <>
      <Input kind="date" label={t('signedOn')} hint={hints.filter(Boolean).join(' ')} required {...field} />
      <LateNote signedOn={field.value} receiveBy={notice.receiveBy} />
    </>
  );
}

const acknowledge = ({ id }: Notice, signedOn?: string) =>
  api.post('/v1/leave-notices/{id}/acknowledge', { params: { id }, body: { signedOn } });

function RecordDialog({ notice }: { notice: Notice }) {
  const { values, bind } = useFields({ signedOn: '' });
  async function record() {
    const { signedOn } = await acknowledge(notice, values.signedOn);
    return t(signedOn === values.signedOn ? 'done' : 'already');
  }
  return (
    <FormDialog title={t('record')} submit={t('submit')} onSubmit={record}>
      <p>{t('inYourName')}</p>
      <SignedOnInput notice={notice} {...bind('signedOn')} />
    </FormDialog>
  );
}

function CorrectDialog({ notice }: { notice: Notice }) {
  const { values, bind } = useFields({ signedOn: notice.signedOn ?? '' });
  async function correct() {
    await api.put('/v1/leave-notices/{id}/receipt', { params: { id: notice.id }, body: values });
  }
  return (
    <FormDialog title={t('correct')} submit={t('saveDate')} onSubmit={correct}>
      <p>{t('correctionKept')}</p>
      <SignedOnInput notice={notice} {...bind('signedOn')} />
    </FormDialog>
  );
}

function receiptText({ signedOn, recordedBy, replyBy }: Notice, acknowledgedAt: string): string {
  const at = formatInstant(acknowledgedAt);
  const sentences = [
    signedOn && t('signed', { date: formatDate(signedOn) }),
    signedOn && replyBy && t('replyBy', { date: formatDate(replyBy) }),
    recordedBy ? t('recorded', { at, by: callerName(recordedBy) }) : t('acknowledged', { at }),
  ];
  return sentences.filter(Boolean).join(' ');
}

/** Without a signed date, the day of issue had counted. */
const correctionText = ({ at, by, from, to }: Notice['corrections'][number], { issuedOn }: Notice) =>
  t('corrected', { at: formatInstant(at), by: callerName(by), from: formatDate(from ?? issuedOn), to: formatDate(to) });

export function Receipt({ notice }: { notice: Notice }) {
  const { busy, problem, run } = useAction();
  const isOwn = me().employeeId === notice.employeeId;
  if (notice.acknowledgedAt) {
    return (
      <>
        <div class="note good" role="status">
          <p>{receiptText(notice, notice.acknowledgedAt)}</p>
          {notice.corrections.map((correction) => (
            <small class="own-line">{correctionText(correction, notice)}</small>
          ))}
        </div>
        {may('manage') && <LateNote {...notice} />}
        {may('manage') && !isOwn && (
          <div class="buttons">
            <DialogButton dialog={<CorrectDialog notice={notice} />}>{t('correct')}</DialogButton>
          </div>
        )}
      </>
    );
  }
  if (!isOwn && !may('manage')) return null;
  return (
    <div class="buttons">
      {isOwn ? (
        <button class="primary" aria-busy={busy} onClick={() => run(() => acknowledge(notice).then(refresh))}>
          {t('acknowledge')}
        </button>
      ) : (
        <DialogButton dialog={<RecordDialog notice={notice} />}>{t('record')}</DialogButton>
      )}
      <ProblemNote problem={problem} />
    </div>
  );
}
