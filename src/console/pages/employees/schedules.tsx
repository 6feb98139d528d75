// An employee's schedules, and the dialog that changes them.
import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import type { Employee } from '../../api/types.js';
import { may, today } from '../../session.js';
import { formatDate, formatNumber, formatWeekday } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { DialogButton } from '../../ui/dialog.js';
import { Checkbox, Input } from '../../ui/fields.js';
import { Badge, Card } from '../../ui/layout.js';
import { Table } from '../../ui/table.js';
import { ChangeDialog } from './change-dialog.js';

type WorkWeek = NonNullable<Employee['workWeek']>;

const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;
type Weekday = (typeof WEEKDAYS)[number];

/** 2024 began on a Monday. */
const weekdayName = (day: Weekday) => formatWeekday(`2024-01-0${WEEKDAYS.indexOf(day) + 1}`);

const shiftsText = (week: WorkWeek, day: Weekday) => week[day]?.join(', ') ?? '';

/** Takes "9:00 ~ 12:00, 13:00-18:00". What is no shift is left for the server to refuse. */
const shiftsIn = (text: string) =>
  text
    .replace(/\s*[-~–]\s*/g, '-')
    .replace(/\b(\d):/g, '0$1:')
    .split(/[\s,;]+/)
    .filter(Boolean);

/** One line for each run of days with the same shifts, such as "Mon–Fri 09:00-18:00". */
export function weekLines(week: WorkWeek): string[] {
  const runs: { first: Weekday; last: Weekday; shifts: string }[] = [];
  for (const day of WEEKDAYS) {
    const shifts = shiftsText(week, day);
    const run = runs.at(-1);
    if (run?.shifts === shifts) run.last = day;
    else runs.push({ first: day, last: day, shifts });
  }
  return runs
    .filter(({ shifts }) => shifts)
    .map(({ first, last, shifts }) => `${[...new Set([first, last])].map(weekdayName).join('–')} ${shifts}`);
}

const t = translator({
  sinceHint: ['Leave from this date on is counted again.', '이 날짜부터의 휴가 일수를 다시 계산합니다.'],
  fromStart: ['It has been so from the start', '처음부터 이 일정으로 근무'],
  shifts: [
    'Give each working day its shifts, such as 09:00-12:00, 13:00-18:00. A night is 22:00-06:00. Leave a free day blank.',
    '요일마다 근무 시간을 09:00-12:00, 13:00-18:00처럼 입력합니다. 야간 근무는 22:00-06:00으로 쓰고, 쉬는 날은 비워 둡니다.',
  ],
  regionHint: ['Whose holidays apply, such as KR or DE-BY.', '적용할 공휴일의 지역입니다(예: KR, DE-BY).'],
  reducedHint: [
    'A protected reduction, for childcare or pregnancy. Leave is earned as before it.',
    '육아기·임신기 근로시간 단축입니다. 연차는 단축 전 기준으로 발생합니다.',
  ],
  change: ['Change the schedule', '근무 일정 변경'],
  start: ['The start', '처음부터'],
  noWork: ['No working days', '근무일 없음'],
  reduced: ['Protected reduction', '근로시간 단축'],
  removeTitle: ['Remove the schedule from {date}', '{date}부터의 근무 일정 삭제'],
  removeHint: [
    'The schedule before it goes on, and leave is counted again.',
    '바로 앞의 근무 일정이 이어지고, 휴가 일수를 다시 계산합니다.',
  ],
});

type Field = Weekday | 'region' | 'fullTimeHours';

function ScheduleDialog({ employee: { employeeId, schedules } }: { employee: Employee }) {
  const [since, setSince] = useState(today());
  const [fromStart, setFromStart] = useState(false);
  // What has not been typed over follows the schedule in force on the chosen date.
  const [typed, setTyped] = useState<Partial<Record<Field, string>> & { reducedHours?: boolean }>({});
  const inForce = schedules.findLast(
    ({ from }) => from === null || (!fromStart && from <= since),
  ) as Employee['schedules'][number];
  const textOf = (field: Field) =>
    typed[field] ??
    (field === 'region' || field === 'fullTimeHours'
      ? String(inForce[field])
      : shiftsText(inForce.workWeek ?? {}, field));
  const bind = (field: Field) => ({
    value: textOf(field),
    onValue: (value: string) => setTyped((old) => ({ ...old, [field]: value })),
  });

  const terms = {
    workWeek: Object.fromEntries(WEEKDAYS.map((day) => [day, shiftsIn(textOf(day))])),
    region: textOf('region'),
    fullTimeHours: Number(textOf('fullTimeHours')),
    reducedHours: typed.reducedHours ?? inForce.reducedHours ?? false,
  };
  const body = fromStart ? { schedules: [terms, ...schedules.slice(1)] } : { ...terms, workWeekSince: since };
  const send = (dryRun: boolean) => api.put('/v1/employees/{employeeId}', { params: { employeeId, dryRun }, body });

  return (
    <ChangeDialog title={t('change')} send={send} values={body}>
      <Checkbox checked={fromStart} onChecked={setFromStart}>
        {t('fromStart')}
      </Checkbox>
      {!fromStart && (
        <Input
          kind="date"
          label={word('workWeekSince')}
          hint={t('sinceHint')}
          value={since}
          onValue={setSince}
          required
        />
      )}
      <p class="muted">{t('shifts')}</p>
      <div class="week-fields">
        {WEEKDAYS.map((day) => (
          <Input label={weekdayName(day)} {...bind(day)} />
        ))}
      </div>
      <div class="pair">
        <Input label={word('region')} hint={t('regionHint')} {...bind('region')} required />
        <Input kind="days" label={word('fullTimeHours')} {...bind('fullTimeHours')} required />
      </div>
      <Checkbox
        checked={Boolean(terms.reducedHours)}
        onChecked={(reducedHours) => setTyped((old) => ({ ...old, reducedHours }))}
      >
        {t('reducedHint')}
      </Checkbox>
    </ChangeDialog>
  );
}

function RemoveButton({ employeeId, from }: { employeeId: string; from: string }) {
  const title = t('removeTitle', { date: formatDate(from) });
  const send = (dryRun: boolean) =>
    api.delete('/v1/employees/{employeeId}/schedules/{from}', { params: { employeeId, from, dryRun } });
  const dialog = (
    <ChangeDialog title={title} submit={word('remove')} send={send}>
      <p>{t('removeHint')}</p>
    </ChangeDialog>
  );
  return (
    <DialogButton class="quiet" aria-label={title} dialog={dialog}>
      {word('remove')}
    </DialogButton>
  );
}

function Week({ workWeek, reducedHours }: Employee['schedules'][number]) {
  const lines = weekLines(workWeek ?? {});
  return (
    <>
      {lines.length > 0 ? lines.map((line) => <div>{line}</div>) : t('noWork')}
      {reducedHours && <Badge tone="info">{t('reduced')}</Badge>}
    </>
  );
}

export function Schedules({ employee }: { employee: Employee }) {
  const { employeeId, schedules } = employee;
  const mayChange = may('keep-records');
  const mayRemove = mayChange && schedules.length > 1;
  const change = <DialogButton dialog={<ScheduleDialog employee={employee} />}>{t('change')}</DialogButton>;
  return (
    <Card title={word('schedules')} actions={mayChange && change}>
      <Table
        rows={schedules}
        columns={[
          { title: word('workWeekSince'), cell: ({ from }) => (from ? formatDate(from) : t('start')) },
          { title: word('workWeek'), cell: (schedule) => <Week {...schedule} /> },
          { title: word('region'), cell: ({ region }) => region },
          { title: word('fullTimeHours'), class: 'number', cell: ({ fullTimeHours }) => formatNumber(fullTimeHours) },
          mayRemove && {
            title: word('actions'),
            class: 'row-actions',
            cell: ({ from }) => from && <RemoveButton employeeId={employeeId} from={from} />,
          },
        ]}
      />
    </Card>
  );
}
