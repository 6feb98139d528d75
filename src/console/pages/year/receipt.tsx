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
  forGood: [
    'This records, in your name, that the employee received the notice. It cannot be undone.',
    '직원이 통지를 받았다는 사실을 내 이름으로 기록합니다. 되돌릴 수 없습니다.',
  ],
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

const acknowledge = ({ id }: Notice, signedOn?: string) =>
  api.post('/v1/leave-notices/{id}/acknowledge', { params: { id }, body: { signedOn } });

const LateNote = (receipt: Pick<Notice, 'signedOn' | 'receiveBy'>) =>
  cameLate(receipt) ? <p class="note warn">{t('late', { receiveBy: formatDate(receipt.receiveBy) })}</p> : null;

function RecordDialog({ notice }: { notice: Notice }) {
  const { values, bind } = useFields({ signedOn: '' });
  const hints = [t('signedOnHint', { issuedOn: formatDate(notice.issuedOn) }), notice.replyBy && t('tenDays')];
  async function record() {
    const { signedOn } = await acknowledge(notice, values.signedOn);
    return t(signedOn === values.signedOn ? 'done' : 'already');
  }
  return (
    <FormDialog title={t('record')} submit={t('submit')} onSubmit={record}>
      <p>{t('forGood')}</p>
      <Input kind="date" label={t('signedOn')} hint={hints.filter(Boolean).join(' ')} required {...bind('signedOn')} />
      <LateNote {...values} receiveBy={notice.receiveBy} />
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

export function Receipt({ notice }: { notice: Notice }) {
  const { busy, problem, run } = useAction();
  const isOwn = me().employeeId === notice.employeeId;
  if (notice.acknowledgedAt) {
    return (
      <>
        <p class="note good" role="status">
          {receiptText(notice, notice.acknowledgedAt)}
        </p>
        {may('manage') && <LateNote {...notice} />}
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
