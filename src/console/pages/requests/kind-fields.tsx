// The fields of each kind of request.
import { formatDay } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { compensationName, word } from '../../text/words.js';
import { Checkbox, Input, optionsOf, Select } from '../../ui/fields.js';
import { LeaveTypePicker } from '../../ui/pickers.js';
import { LENGTHS, needsEventDate, type RequestForm } from './form-values.js';

const t = translator({
  whole: ['Whole days', '종일'],
  am: ['Morning half', '오전 반차'],
  pm: ['Afternoon half', '오후 반차'],
  hours: ['Hours', '시간 단위'],
  eventHint: ['Such as the day of the birth.', '출산일처럼 휴가 사유가 생긴 날입니다.'],
  skip: ['Leave out {date}', '{date} 제외'],
  nextDay: ['An earlier time means the next day.', '시작보다 이르면 다음 날로 봅니다.'],
});

interface Props {
  form: RequestForm;
}

const OneDay = ({ form }: Props) => <Input kind="date" label={word('date')} {...form.bind('startDate')} required />;

const Period = ({ form: { values, change, bind } }: Props) => (
  <>
    <Input kind="date" label={word('startDate')} {...bind('startDate')} required />
    <Input
      kind="date"
      label={word('endDate')}
      value={values.endDate ?? values.startDate}
      onValue={(endDate) => change({ endDate })}
      required
    />
  </>
);

/** `skippable` are the days that the plan being changed leaves out. */
export function LeaveFields({ form, skippable = [] }: Props & { skippable?: string[] }) {
  const { values, change, bind } = form;
  const { length, leaveType, startDate, endDate, skipDates } = values;
  const isHalf = length === 'am' || length === 'pm';
  const needsBothTimes = (endDate ?? startDate) === startDate;
  const skip = (date: string, on: boolean) =>
    change({ skipDates: on ? [...skipDates, date] : skipDates.filter((other) => other !== date) });
  return (
    <>
      <div class="pair">
        <LeaveTypePicker {...bind('leaveType')} />
        <Select label={word('part')} options={LENGTHS.map((name) => [name, t(name)])} {...bind('length')} />
        {isHalf ? <OneDay form={form} /> : <Period form={form} />}
        {length === 'hours' && (
          <>
            <Input kind="time" label={word('startTime')} {...bind('startTime')} required={needsBothTimes} />
            <Input kind="time" label={word('endTime')} {...bind('endTime')} required={needsBothTimes} />
          </>
        )}
        {needsEventDate(leaveType) && (
          <Input kind="date" label={word('eventDate')} hint={t('eventHint')} {...bind('eventDate')} required />
        )}
      </div>
      {!isHalf &&
        skippable.map((date) => (
          <Checkbox key={date} checked={skipDates.includes(date)} onChecked={(on) => skip(date, on)}>
            {t('skip', { date: formatDay(date) })}
          </Checkbox>
        ))}
    </>
  );
}

export const TripFields = ({ form }: Props) => (
  <>
    <div class="pair">
      <Period form={form} />
    </div>
    <Input label={word('destination')} {...form.bind('destination')} required />
  </>
);

export const OvertimeFields = ({ form }: Props) => (
  <div class="pair">
    <OneDay form={form} />
    <Input kind="count" label={word('breakMinutes')} {...form.bind('breakMinutes')} />
    <Input kind="time" label={word('startTime')} {...form.bind('startTime')} required />
    <Input kind="time" label={word('endTime')} hint={t('nextDay')} {...form.bind('endTime')} required />
    <Select
      label={word('compensation')}
      options={optionsOf(['pay', 'leave'], compensationName)}
      {...form.bind('compensation')}
    />
  </div>
);
