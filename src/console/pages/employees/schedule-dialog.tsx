import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import type { Employee } from '../../api/types.js';
import { today } from '../../session.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { Checkbox, Input } from '../../ui/fields.js';
import { ChangeDialog } from './change-dialog.js';
import './schedule-dialog.css';
import { shiftsIn, shiftsText, weekdayName, WEEKDAYS, type Weekday } from './week.js';

const t = translator({
  title: ['Change the schedule', '근무 일정 변경'],
  sinceHint: ['Leave from this date on is counted again.', '이 날짜부터의 휴가 일수를 다시 계산합니다.'],
  fromStart: ['It has been so from the start', '처음부터 이 일정으로 근무'],
  shifts: [
    'Give each working day its shifts, such as 09:00-12:00, 13:00-18:00. A night is 22:00-06:00. Leave a free day blank.',
    '요일마다 근무 시간을 09:00-12:00, 13:00-18:00처럼 입력합니다. 야간 근무는 22:00-06:00으로 쓰고, 쉬는 날은 비워 둡니다.',
  ],
  regionHint: ['Whose holidays apply, such as KR or DE-BY.', '적용할 공휴일의 지역입니다(예: KR, DE-BY).'],
  reduced: [
    'A protected reduction, for childcare or pregnancy. Leave is earned as before it.',
    '육아기·임신기 근로시간 단축입니다. 연차는 단축 전 기준으로 발생합니다.',
  ],
});

type Field = Weekday | 'region' | 'fullTimeHours';

export function ScheduleDialog({ employee: { employeeId, schedules } }: { employee: Employee }) {
  const [since, setSince] = useState(today());
  const [fromStart, setFromStart] = useState(false);
  // What has not been typed over follows the schedule in force on the chosen date.
  const [typed, setTyped] = useState<Partial<Record<Field, string>> & { reducedHours?: boolean }>({});
  const inForce = schedules.findLast(
    ({ from }) => from === null || (!fromStart && from <= since),
  ) as Employee['schedules'][number];
  const textOf = (field: Field) =>
    typed[field] ??
    (field === 'region' || field === 'fullTimeHours' ? String(inForce[field]) : shiftsText(inForce.workWeek, field));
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
    <ChangeDialog title={t('title')} send={send} values={body}>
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
        checked={terms.reducedHours}
        onChecked={(reducedHours) => setTyped((old) => ({ ...old, reducedHours }))}
      >
        {t('reduced')}
      </Checkbox>
    </ChangeDialog>
  );
}
