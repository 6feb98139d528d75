import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { useAnswer, usePages } from '../../api/hooks.js';
import { isWholeDate } from '../../dates.js';
import { setParams, type PageProps } from '../../route.js';
import { today } from '../../session.js';
import { formatDate, formatDay, formatDayList, formatLeave, formatRange } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { Dialog, openDialog } from '../../ui/dialog.js';
import { Input } from '../../ui/fields.js';
import { Card } from '../../ui/layout.js';
import { Listed } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { leftColumn, setDatesText, stepName, validToColumn, whomColumn, yearWord, type Due } from './parts.js';
import { usePreview } from './preview.js';

const t = translator({
  title: ['Who is due', '통지 대상'],
  employer: ['Company name on the notice', '통지서에 쓸 회사 이름'],
  window: ['Window', '통지 기간'],
  first: ['Preview first notices', '1차 촉구 미리 보기'],
  second: ['Preview second notices', '2차 지정 통보 미리 보기'],
  issue: ['Issue', '발급'],
  firstNote: [
    'An issued notice can never be changed. Leavebook sends no mail: hand it over today, on paper or where its receipt is confirmed.',
    '발급한 통지는 고칠 수 없습니다. 메일은 보내지 않으니, 오늘 서면 또는 수신이 확인되는 방법으로 전달해 주세요.',
  ],
  secondNote: ['The dates below are booked as approved annual leave.', '아래 날짜는 승인된 연차로 등록됩니다.'],
  choose: ['Choose dates', '날짜 지정'],
  none: [
    'Nobody is due on this date. For leave that ends on 31 December, the first window is 1 to 10 July.',
    '이 날짜에는 통지할 직원이 없습니다. 12월 31일에 끝나는 연차의 1차 촉구 기간은 7월 1일부터 10일까지입니다.',
  ],
  lead: [
    'Unused: {left}, until {validTo}. If you choose no dates, the last free working days are set.',
    '미사용 {left}, 사용 기한 {validTo}. 고르지 않으면 사용 기한 직전의 근무일부터 지정합니다.',
  ],
  add: ['Add', '추가'],
  remove: ['Remove {date}', '{date} 빼기'],
});

const EMPLOYER_KEY = 'leavebook.employer';

interface Choice extends Pick<Due, 'employeeId' | 'validTo'> {
  dates: string[];
}
const isFor = (due: Due) => (choice: Choice) => choice.employeeId === due.employeeId && choice.validTo === due.validTo;

export function DueNotices({ params }: PageProps) {
  const on = isWholeDate(params.on) ? params.on : undefined;
  const isToday = (on ?? today()) === today();
  const due = usePages('/v1/leave-notices/due', { on });
  const windows = useAnswer('/v1/leave-notices/windows', { on }).data?.items ?? [];
  const [employer, setEmployer] = useState(localStorage.getItem(EMPLOYER_KEY) ?? '');
  const [chosen, setChosen] = useState<Choice[]>([]);
  const { preview, busy, status } = usePreview('notices');

  function start(step: Due['step']) {
    localStorage.setItem(EMPLOYER_KEY, employer);
    const stillDue = chosen.filter((choice) => due.data?.some((row) => row.step === step && isFor(row)(choice)));
    preview({
      title: stepName(step),
      submit: t('issue'),
      note: step === 'first' ? t('firstNote') : `${t('secondNote')} ${t('firstNote')}`,
      send(whom, idempotencyKey) {
        const choices = stillDue.filter(({ employeeId }) => whom.employeeIds?.includes(employeeId) ?? true);
        return api.post('/v1/leave-notices', { body: { step, employer, choices, ...whom }, idempotencyKey });
      },
      describe: ({ notice }) =>
        notice && [formatLeave(notice.days, notice.hours), setDatesText(notice.dates)].filter(Boolean).join(': '),
    });
  }

  function datesButton(row: Due) {
    const dates = chosen.find(isFor(row))?.dates ?? [];
    const keep = (next: string[]) =>
      setChosen((old) => [
        ...old.filter((choice) => !isFor(row)(choice)),
        ...(next.length > 0 ? [{ employeeId: row.employeeId, validTo: row.validTo, dates: next }] : []),
      ]);
    return (
      <button onClick={() => openDialog(<ChooseDates due={row} dates={dates} onDates={keep} />)}>
        {formatDayList(dates) || t('choose')}
      </button>
    );
  }

  const steps = (['first', 'second'] as const).filter((step) => isToday && windows.some((open) => open.step === step));
  const buttons = steps.map((step) => (
    <button class="primary" aria-busy={busy} onClick={() => start(step)}>
      {t(step)}
    </button>
  ));
  return (
    <Card title={t('title')} actions={buttons}>
      <div class="filters">
        <Input
          kind="date"
          label={word('asOf')}
          value={params.on ?? today()}
          onValue={(value) => setParams({ on: value })}
        />
        {steps.length > 0 && <Input label={t('employer')} optional value={employer} onValue={setEmployer} />}
      </div>
      {status}
      <Listed from={due} empty={t('none')}>
        {(rows) => (
          <Table
            rows={rows}
            columns={[
              whomColumn(),
              { title: yearWord('notice'), cell: ({ step }) => stepName(step) },
              { title: t('window'), cell: ({ from, until }) => formatRange(from, until) },
              validToColumn(),
              leftColumn(),
              steps.includes('second') && {
                title: word('dates'),
                cell: (row) => row.step === 'second' && datesButton(row),
              },
            ]}
          />
        )}
      </Listed>
    </Card>
  );
}

interface Props {
  due: Due;
  dates: string[];
  onDates: (dates: string[]) => void;
}

function ChooseDates({ due, onDates, ...initial }: Props) {
  const [dates, setDates] = useState(initial.dates);
  const [typed, setTyped] = useState('');
  function change(next: string[]) {
    setDates(next);
    onDates(next);
  }
  const add = () => isWholeDate(typed) && change([...new Set([...dates, typed])].sort());
  return (
    <Dialog title={due.name ?? due.employeeId} onSubmit={add} buttons={<button class="primary">{t('add')}</button>}>
      <p class="muted">{t('lead', { left: formatLeave(due.days, due.hours), validTo: formatDate(due.validTo) })}</p>
      <Input kind="date" label={word('date')} required value={typed} onValue={setTyped} />
      <div class="buttons">
        {dates.map((date) => (
          <button
            type="button"
            aria-label={t('remove', { date: formatDay(date) })}
            onClick={() => change(dates.filter((each) => each !== date))}
          >
            {formatDay(date)} ×
          </button>
        ))}
      </div>
    </Dialog>
  );
}
