// An employee's schedules, and the dialog that changes them.
import { useState } from 'preact/hooks';
import { keptFullTimeHours, WEEKDAYS } from '../../../calendar/work-week.rules.js';
import { api } from '../../api/client.js';
import { useSeen } from '../../api/seen.js';
import type { Employee } from '../../api/types.js';
import { isWholeDate } from '../../dates.js';
import { may, today } from '../../session.js';
import { formatDate, formatNumber } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { DialogButton } from '../../ui/dialog.js';
import { Checkbox, Input, optionsOf, Select } from '../../ui/fields.js';
import { Badge, Card } from '../../ui/layout.js';
import { Table } from '../../ui/table.js';
import { ChangeDialog } from './change-dialog.js';
import { asTyped, exampleRota, RotaFields, rotaIn, type TypedRota } from './rota-fields.js';
import { patternLines, reductionText, scheduleChanges, weekdayName } from './schedule-texts.js';
import { ShiftMonth, SingleDatesButton, useSingleDates } from './shift-month.js';
import { readable, shiftsIn, shiftsText, type Schedule, type Weekday } from './shifts.rules.js';

const PATH = '/v1/employees/{employeeId}';

const t = translator({
  untilNext: [
    'This holds until the schedule from {date}, which stays as it is.',
    '{date}부터의 근무 일정은 그대로 두고, 그 전까지만 적용합니다.',
  ],
  sinceHint: ['Leave from this date on is counted again.', '이 날짜부터의 휴가 일수를 다시 계산합니다.'],
  fromStart: ['It has been so from the start', '처음부터 이 일정으로 근무'],
  shifts: [
    'Give each working day its shifts, such as 09:00-12:00, 13:00-18:00. A night is 22:00-06:00. Leave a free day blank.',
    '근무일마다 근무 시간을 09:00-12:00, 13:00-18:00처럼 입력합니다. 야간 근무는 22:00-06:00으로 쓰고, 쉬는 날은 비워 둡니다.',
  ],
  regionHint: ['Whose holidays apply, such as KR or DE-BY.', '적용할 공휴일의 지역입니다(예: KR, DE-BY).'],
  fullTimeHint: [
    'What a full-timer works, also if this person works less. A part-timer’s statutory leave is in proportion.',
    '본인이 아닌 전일제 직원의 시간입니다. 단시간 근로자의 연차는 이 시간 대비 본인의 근로시간에 비례해 발생합니다.',
  ],
  repeats: ['The shifts repeat', '근무 형태'],
  week: ['Every week', '매주 같은 근무'],
  rota: ['On a rota', '교대 근무(주기 반복)'],
  worksHolidays: ['Holidays are working days', '공휴일에도 근무'],
  notReduced: ['No', '해당 없음'],
  childcare: ['For childcare', '육아기 단축'],
  pregnancy: ['For pregnancy', '임신기 단축'],
  childcareHint: ['Leave is earned as before the reduction.', '연차는 단축 전 기준으로 발생합니다.'],
  pregnancyHint: [
    'Leave is earned, and costs, as before the reduction.',
    '연차는 단축 전 기준으로 발생하고, 단축 전 기준으로 차감합니다.',
  ],
  change: ['Change the schedule', '근무 일정 변경'],
  start: ['The start', '처음부터'],
  removeTitle: ['Remove the schedule from {date}', '{date}부터의 근무 일정 삭제'],
  removeHint: [
    'The schedule before it goes on, and leave is counted again.',
    '바로 앞의 근무 일정이 이어지고, 휴가 일수를 다시 계산합니다.',
  ],
});

const REDUCTIONS = { notReduced: false, childcare: true, pregnancy: 'pregnancy' } as const;
type Reduction = keyof typeof REDUCTIONS;
const reductions = Object.keys(REDUCTIONS) as Reduction[];

type Field = Weekday | 'repeats' | 'region' | 'fullTimeHours' | 'reduction';
type Typed = Partial<Record<Field, string> & { worksHolidays: boolean; rota: TypedRota }>;

/** What has not been typed over follows the schedule in force. */
function formOf(inForce: Schedule, typed: Typed, date: string) {
  const form = {
    ...(Object.fromEntries(WEEKDAYS.map((day) => [day, shiftsText(inForce.workWeek?.[day])])) as Record<
      Weekday,
      string
    >),
    repeats: inForce.rota ? 'rota' : 'week',
    rota: inForce.rota ? asTyped(inForce.rota) : exampleRota('fourTeams', date),
    worksHolidays: inForce.worksHolidays,
    region: inForce.region,
    reduction: reductions.find((name) => REDUCTIONS[name] === inForce.reducedHours) ?? 'notReduced',
    ...typed,
  };
  const rota = form.repeats === 'rota' ? rotaIn(form.rota) : null;
  const fullTimeHours = typed.fullTimeHours ?? String(keptFullTimeHours(inForce, { rota: rota && readable(rota) }));
  const terms = {
    workWeek: rota ? null : Object.fromEntries(WEEKDAYS.map((day) => [day, shiftsIn(form[day])])),
    rota,
    worksHolidays: form.worksHolidays,
    region: form.region,
    fullTimeHours: Number(fullTimeHours),
    reducedHours: REDUCTIONS[form.reduction as Reduction],
  };
  return { form: { ...form, fullTimeHours }, terms };
}

function ScheduleDialog({ employee }: { employee: Employee }) {
  const { employeeId } = employee;
  const { seen, precondition } = useSeen(PATH, { employeeId }, employee);
  const { schedules } = seen;
  const [since, setSince] = useState(today());
  const [fromStart, setFromStart] = useState(false);
  const [typed, setTyped] = useState<Typed>({});
  const dates = useSingleDates(employeeId);
  const change = (changes: Typed) => setTyped((old) => ({ ...old, ...changes }));

  const scheduleOn = (date: string) => schedules.findLast(({ from }) => from === null || from <= date) as Schedule;
  const first = fromStart ? '' : since;
  const inForce = scheduleOn(first);
  const next = schedules[schedules.indexOf(inForce) + 1]?.from;
  const shownDate = isWholeDate(first) ? first : today();
  const { form, terms } = formOf(inForce, typed, shownDate);
  const bind = (field: Field) => ({ value: form[field], onValue: (value: string) => change({ [field]: value }) });
  const draftOn = (date: string) => (date >= first && scheduleOn(date) === inForce ? terms : undefined);

  const dated = fromStart ? { schedules: [terms, ...schedules.slice(1)] } : { ...terms, workWeekSince: since };
  const body = { ...dated, shifts: terms.rota && dates.body };
  const changesIn = async (was: Employee, latest: Employee) => [
    ...scheduleChanges(was, latest),
    ...(await dates.savedMeanwhile()),
  ];
  const send = async (dryRun: boolean) =>
    api.put(PATH, { params: { employeeId, dryRun }, body, ...(await precondition(changesIn)) });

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
      {next && <p class="muted">{t('untilNext', { date: formatDate(next) })}</p>}
      <Select label={t('repeats')} options={optionsOf(['week', 'rota'], t)} {...bind('repeats')} />
      <p class="muted">{t('shifts')}</p>
      {terms.rota ? (
        <RotaFields typed={form.rota} onTyped={(rota) => change({ rota })} />
      ) : (
        <div class="week-fields">
          {WEEKDAYS.map((day, index) => (
            <Input label={weekdayName(index)} {...bind(day)} />
          ))}
        </div>
      )}
      <Checkbox checked={form.worksHolidays} onChecked={(worksHolidays) => change({ worksHolidays })}>
        {t('worksHolidays')}
      </Checkbox>
      {terms.rota && <ShiftMonth employeeId={employeeId} date={shownDate} dates={dates} draftOn={draftOn} />}
      <Input label={word('region')} hint={t('regionHint')} {...bind('region')} required />
      <Input kind="days" label={word('fullTimeHours')} hint={t('fullTimeHint')} {...bind('fullTimeHours')} required />
      <Select
        label={word('reducedHours')}
        hint={terms.reducedHours ? t(terms.reducedHours === true ? 'childcareHint' : 'pregnancyHint') : undefined}
        options={optionsOf(reductions, t)}
        {...bind('reduction')}
      />
    </ChangeDialog>
  );
}

const removeTitle = (from: string) => t('removeTitle', { date: formatDate(from) });

function RemoveDialog({ employee, from }: { employee: Employee; from: string }) {
  const { employeeId } = employee;
  const { precondition } = useSeen(PATH, { employeeId }, employee);
  const send = async (dryRun: boolean) =>
    api.delete('/v1/employees/{employeeId}/schedules/{from}', {
      params: { employeeId, from, dryRun },
      ...(await precondition(scheduleChanges)),
    });
  return (
    <ChangeDialog title={removeTitle(from)} submit={word('remove')} send={send}>
      <p>{t('removeHint')}</p>
    </ChangeDialog>
  );
}

const RemoveButton = (props: { employee: Employee; from: string }) => (
  <DialogButton class="quiet" aria-label={removeTitle(props.from)} dialog={<RemoveDialog {...props} />}>
    {word('remove')}
  </DialogButton>
);

function Week({ workWeek, rota, worksHolidays, reducedHours }: Schedule) {
  return (
    <>
      {patternLines({ workWeek, rota }).map((line) => (
        <div>{line}</div>
      ))}
      {worksHolidays && <Badge tone="info">{word('worksHolidays')}</Badge>}{' '}
      {reducedHours && <Badge tone="info">{reductionText(reducedHours)}</Badge>}
    </>
  );
}

export function Schedules({ employee }: { employee: Employee }) {
  const { schedules } = employee;
  const mayChange = may('keep-records');
  const mayRemove = mayChange && schedules.length > 1;
  const change = (
    <>
      <SingleDatesButton employee={employee} />
      <DialogButton dialog={<ScheduleDialog employee={employee} />}>{t('change')}</DialogButton>
    </>
  );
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
            cell: ({ from }) => from && <RemoveButton employee={employee} from={from} />,
          },
        ]}
      />
    </Card>
  );
}
