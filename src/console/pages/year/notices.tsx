// Notices of unused leave: who is due one, issuing them, and those that were issued.
import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { useAnswer, usePages } from '../../api/hooks.js';
import type { Answer } from '../../api/routes.js';
import { wholeDateIn } from '../../dates.js';
import { bindParam, linkTo, setParams, type PageProps } from '../../route.js';
import { may, seesOthers, today } from '../../session.js';
import { formatDate, formatLeave, formatRange, formatInstant } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { employeeColumn } from '../../ui/employee-link.js';
import { Checkbox, Input } from '../../ui/fields.js';
import { Badge, Card, PageHead } from '../../ui/layout.js';
import { ListTable } from '../../ui/table.js';
import { choicesStillDue, ChosenDates, type Choice } from './chosen-dates.js';
import {
  cameLate,
  leftColumn,
  setDatesText,
  stepName,
  validToColumn,
  whomColumn,
  yearWord,
  type Due,
  type Notice,
} from './parts.js';
import { usePreview, whomOf } from './preview.js';

const t = translator({
  due: ['Who is due', '통지 대상'],
  employer: ['Company name', '통지서에 쓸 회사 이름'],
  window: ['Window', '통지 기간'],
  first: ['Preview first notices', '1차 촉구 미리 보기'],
  second: ['Preview second notices', '2차 지정 통보 미리 보기'],
  issue: ['Issue the notices', '통지 발급'],
  issueNote: [
    'An issued notice can never be changed. If mail is set up, it goes to those who have an e-mail address. To anyone whose notice is not shown as mailed, hand it over today.',
    '발급한 통지는 고칠 수 없습니다. 메일이 설정되어 있으면 이메일 주소가 있는 직원에게 발송됩니다. 메일 발송이 표시되지 않는 직원에게는 오늘 서면으로 전달해 주세요.',
  ],
  secondNote: ['The dates below are booked as approved annual leave.', '아래 날짜는 승인된 연차로 등록됩니다.'],
  issuedAlready: ['Already has this notice.', '이미 통지했습니다.'],
  nobodyDue: [
    'Nobody is due on this date. For leave that ends on 31 December, the first window is 1 to 10 July.',
    '이 날짜에는 통지할 직원이 없습니다. 12월 31일에 끝나는 연차의 1차 촉구 기간은 7월 1일부터 10일까지입니다.',
  ],
  firstCameLate: [
    'The first notice came late, so unused days cannot be written off.',
    '1차 촉구를 늦게 받아, 통보해도 소멸 처리는 할 수 없습니다.',
  ],
  signedBy: ['The notices are issued in the name of {employer}.', '통지서는 {employer} 명의로 발급됩니다.'],
  unsigned: [
    'The notices will name no company. To name one, close this and enter it.',
    '통지서에 회사 이름이 들어가지 않습니다. 넣으려면 이 창을 닫고 입력해 주세요.',
  ],
  withAdded: ['{chosen}. Added for the rest: {added}', '{chosen}. 나머지 자동 지정: {added}'],

  lead: [
    'Unless both notices of article 61 are given in writing and in time, the company pays for the annual leave that lapses.',
    '근로기준법 제61조의 1차 촉구와 2차 지정 통보를 기한 안에 서면으로 하지 않으면, 소멸하는 연차에 수당을 지급해야 합니다.',
  ],
  issued: ['Issued notices', '발급된 통지'],
  issuedOn: ['Issued on', '발급일'],
  leftThen: ['Unused when issued', '발급 당시 미사용'],
  mailed: ['Mailed', '메일 발송'],
  notMailed: ['Not mailed', '발송 안 됨'],
  onlyUnread: ['Only those not acknowledged', '수령 확인 전인 것만'],
  acknowledged: ['Acknowledged', '수령 확인'],
  unread: ['Not acknowledged', '확인 전'],
  late: ['Received too late', '기한 후 수령'],
  printAll: ['Print all of {date}', '{date} 발급분 모두 인쇄'],
  none: ['There are no notices to show.', '표시할 통지가 없습니다.'],
});

type Issued = Answer<'/v1/leave-notices', 'post'>['items'][number];

const EMPLOYER_KEY = 'leavebook.employer';

const LateFirst = ({ firstCameLate }: Pick<Issued, 'firstCameLate'>) =>
  firstCameLate ? <small class="own-line late-first">{t('firstCameLate')}</small> : null;

function describeIssued({ notice, addedDates = [], firstCameLate }: Issued) {
  if (!notice) return null;
  const chosen = setDatesText(notice.dates.filter(({ date }) => !addedDates.includes(date)));
  const added = setDatesText(notice.dates.filter(({ date }) => addedDates.includes(date)));
  const dates = added ? t('withAdded', { chosen, added }) : chosen;
  return (
    <>
      {[formatLeave(notice.days, notice.hours), dates].filter(Boolean).join(': ')}
      <LateFirst firstCameLate={firstCameLate} />
    </>
  );
}

function DueNotices({ params }: PageProps) {
  const on = wholeDateIn(params.on);
  const isToday = (on ?? today()) === today();
  const due = usePages('/v1/leave-notices/due', { on });
  const windows = useAnswer('/v1/leave-notices/windows', { on }).data?.items ?? [];
  const [employer, setEmployer] = useState(localStorage.getItem(EMPLOYER_KEY) ?? '');
  const { preview, busy, status } = usePreview('notices');

  function changeEmployer(name: string) {
    localStorage.setItem(EMPLOYER_KEY, name);
    setEmployer(name);
  }

  function start(step: Due['step']) {
    const signature = employer.trim() ? t('signedBy', { employer }) : t('unsigned');
    const notes = [signature, step === 'second' && t('secondNote'), t('issueNote')];
    let chosen: Choice[] = [];
    preview<Issued>({
      title: stepName(step),
      submit: t('issue'),
      note: notes.filter(Boolean).join(' '),
      async send(sending, idempotencyKey) {
        if (step === 'second' && sending.dryRun) chosen = await choicesStillDue();
        const whom = whomOf(sending);
        const choices = chosen.filter(({ employeeId }) => whom.employeeIds?.includes(employeeId) ?? true);
        return api.post('/v1/leave-notices', { body: { step, employer, choices, ...whom }, idempotencyKey });
      },
      describe: describeIssued,
      whyUnchanged: () => t('issuedAlready'),
    });
  }

  const steps = (['first', 'second'] as const).filter((step) => isToday && windows.some((open) => open.step === step));
  const buttons = steps.map((step) => (
    <button class="primary" aria-busy={busy} onClick={() => start(step)}>
      {t(step)}
    </button>
  ));
  return (
    <Card title={t('due')} actions={buttons}>
      <div class="filters">
        <Input kind="date" label={word('asOf')} {...bindParam('on', today())} />
        {steps.length > 0 && <Input label={t('employer')} optional value={employer} onValue={changeEmployer} />}
      </div>
      {status}
      <ListTable
        from={due}
        empty={t('nobodyDue')}
        columns={[
          whomColumn(),
          {
            title: yearWord('notice'),
            cell: (row) => (
              <>
                {stepName(row.step)} <LateFirst {...row} />
              </>
            ),
          },
          { title: t('window'), cell: ({ from, until }) => formatRange(from, until) },
          validToColumn(),
          leftColumn(),
          steps.includes('second') && {
            title: word('dates'),
            cell: (row) => row.step === 'second' && <ChosenDates due={row} />,
          },
        ]}
      />
    </Card>
  );
}

function ReceiptOf(notice: Notice) {
  if (!notice.acknowledgedAt) return <Badge tone="warn">{t('unread')}</Badge>;
  return (
    <>
      {cameLate(notice) ? <Badge tone="bad">{t('late')}</Badge> : <Badge tone="good">{t('acknowledged')}</Badge>}
      {notice.signedOn && <small class="own-line">{yearWord('signed', { date: formatDate(notice.signedOn) })}</small>}
    </>
  );
}

export function NoticesPage({ params }: PageProps) {
  const issuedOn = wholeDateIn(params.issuedOn);
  const notices = usePages('/v1/leave-notices', { issuedOn, acknowledged: params.unread ? false : null });
  const newest = notices.data?.[0]?.issuedOn;
  const printAll = newest && seesOthers() && (
    <a class="button" href={linkTo('notice', { issuedOn: newest })}>
      {t('printAll', { date: formatDate(newest) })}
    </a>
  );
  return (
    <>
      <PageHead title={word('notices')}>{may('manage') && t('lead')}</PageHead>
      {may('manage') && <DueNotices params={params} />}
      <Card title={t('issued')} actions={printAll}>
        {seesOthers() && (
          <div class="filters">
            <Input kind="date" label={t('issuedOn')} {...bindParam('issuedOn')} />
            <Checkbox checked={Boolean(params.unread)} onChecked={(on) => setParams({ unread: on || null })}>
              {t('onlyUnread')}
            </Checkbox>
          </div>
        )}
        <ListTable
          from={notices}
          empty={t('none')}
          columns={[
            {
              title: yearWord('notice'),
              cell: ({ id, step }) => <a href={linkTo('notice', { id })}>{stepName(step)}</a>,
            },
            seesOthers() && employeeColumn(),
            {
              title: t('issuedOn'),
              cell: ({ issuedOn }) => <a href={linkTo('notices', { issuedOn })}>{formatDate(issuedOn)}</a>,
            },
            validToColumn(),
            { ...leftColumn(), title: t('leftThen') },
            { title: t('mailed'), cell: ({ sentAt }) => (sentAt ? formatInstant(sentAt) : t('notMailed')) },
            { title: word('status'), cell: ReceiptOf },
          ]}
        />
      </Card>
    </>
  );
}
