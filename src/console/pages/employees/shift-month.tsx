// A month of someone's shifts, in which single dates can be changed.
import { useRef, useState } from 'preact/hooks';
import { monthOf, weekAround, weekdayOf } from '../../../base/dates.js';
import { distinct } from '../../../base/lists.js';
import { api } from '../../api/client.js';
import { useItems } from '../../api/hooks.js';
import type { Item } from '../../api/routes.js';
import { useSeen } from '../../api/seen.js';
import type { Employee } from '../../api/types.js';
import { addDays, addMonths, daysOfMonth } from '../../dates.js';
import { today } from '../../session.js';
import { formatDay, formatMonth, formatWeekday } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { DialogButton } from '../../ui/dialog.js';
import { Input } from '../../ui/fields.js';
import { Stepper } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { ChangeDialog } from './change-dialog.js';
import { singleDateText } from './schedule-texts.js';
import { shiftsIn, shiftsOn, shiftsText, type Schedule } from './shifts.rules.js';
import './shifts.css';

const t = translator({
  title: ['Change single dates', '날짜별 근무 변경'],
  back: ['Previous month', '이전 달'],
  forward: ['Next month', '다음 달'],
  legend: [
    'Choose a date to change it. A thick border marks one that has shifts of its own.',
    '날짜를 누르면 그날의 근무를 바꿀 수 있습니다. 따로 지정한 날은 테두리가 굵습니다.',
  ],
  holiday: ['Holiday', '휴일'],
  shiftsOf: ['Shifts on {date}', '{date} 근무 시간'],
  blank: ['Leave it blank for a free day.', '쉬는 날은 비워 둡니다.'],
  staysFree: [
    'This holiday stays free, unless the schedule works on holidays.',
    '근무 일정에 공휴일 근무를 표시하지 않으면 이 휴일은 쉬는 날로 계산합니다.',
  ],
});

const PATH = '/v1/employees/{employeeId}/shifts';
type StoredDay = Item<typeof PATH>;

const monthParams = (employeeId: string, month: string) => ({
  employeeId,
  from: `${month}-01`,
  to: `${month}-${daysOfMonth(month).length}`,
});

const storedText = ({ date, isSet, shifts }: StoredDay) => singleDateText(date, isSet ? shifts : null);

/** The single dates that a form changes. */
export function useSingleDates(employeeId: string) {
  // By date, the shifts as they were typed. Null gives a date back to the schedule.
  const [typed, setTyped] = useState<Record<string, string | null>>({});
  const typedOver = useRef(new Map<string, StoredDay>()).current;

  function type(stored: StoredDay, text: string | null) {
    if (!typedOver.has(stored.date)) typedOver.set(stored.date, stored);
    setTyped({ ...typed, [stored.date]: text });
  }

  /** The typed dates that someone else has set since. Each counts as seen from then on. */
  async function savedMeanwhile() {
    const months = distinct([...typedOver.keys()].map(monthOf));
    const latest = await Promise.all(months.map((month) => api.all(PATH, monthParams(employeeId, month))));
    const changed = latest.flat().filter((day) => storedText(typedOver.get(day.date) ?? day) !== storedText(day));
    for (const day of changed) typedOver.set(day.date, day);
    return changed.map(storedText);
  }

  const body = Object.fromEntries(
    Object.entries(typed).map(([date, text]) => [date, text === null ? null : shiftsIn(text)]),
  );
  return { typed, type, body, savedMeanwhile };
}

/** A schedule that is not saved yet. */
type Draft = Pick<Schedule, 'rota' | 'workWeek' | 'worksHolidays'>;

function dayOf(stored: StoredDay, typed: string | null | undefined, draft?: Draft) {
  const { date, holiday } = stored;
  const isSet = typed === undefined ? stored.isSet : typed !== null;
  const usual = draft ? shiftsOn(draft, date) : stored.usual;
  const text = typed ?? shiftsText(isSet ? stored.shifts : usual);
  const isFree = holiday?.part === null && !(draft ?? stored).worksHolidays;
  return { stored, date, holiday, isSet, isFree, text };
}
type Day = ReturnType<typeof dayOf>;

function DayButton({ day, isChosen, onClick }: { day: Day; isChosen: boolean; onClick: () => void }) {
  const { date, holiday, isSet, isFree, text } = day;
  const shifts = isFree ? [] : shiftsIn(text);
  const from = shifts[0]?.slice(0, 5);
  const to = shifts.at(-1)?.slice(6, 11);
  const classes = [from && to && (to <= from ? 'night' : 'works'), isSet && 'set', holiday && 'holiday'];
  const label = [formatDay(date), holiday?.name, shiftsText(shifts) || word('off')].filter(Boolean).join(' · ');
  return (
    <button
      type="button"
      class={classes.filter(Boolean).join(' ')}
      title={label}
      aria-pressed={isChosen}
      onClick={onClick}
    >
      <b>{Number(date.slice(8))}</b>
      <span>{from ?? (isFree ? t('holiday') : word('off'))}</span>
      <span>{to}</span>
    </button>
  );
}

/** The month's own shifts are offered, since a change is usually a swap. */
function DayEditor({ day, days, onText }: { day: Day; days: Day[]; onText: (text: string | null) => void }) {
  const others = new Set(['', ...days.filter((other) => other !== day).map(({ text }) => text)]);
  return (
    <>
      <Input
        label={t('shiftsOf', { date: formatDay(day.date) })}
        hint={t(day.isFree ? 'staysFree' : 'blank')}
        value={day.text}
        onValue={onText}
      />
      <div class="buttons">
        {Array.from(others, (text) => (
          <button type="button" onClick={() => onText(text)}>
            {text || word('off')}
          </button>
        ))}
        <button type="button" disabled={!day.isSet} onClick={() => onText(null)}>
          {word('asScheduled')}
        </button>
      </div>
    </>
  );
}

interface ShiftMonthProps {
  employeeId: string;
  /** Its month is shown first. */
  date: string;
  dates: ReturnType<typeof useSingleDates>;
  draftOn?: (date: string) => Draft | undefined;
}

export function ShiftMonth({ employeeId, date, dates, draftOn }: ShiftMonthProps) {
  const [steps, setSteps] = useState(0);
  const [chosen, setChosen] = useState<string>();
  const month = addMonths(monthOf(date), steps);
  const from = `${month}-01`;
  const loading = useItems(PATH, monthParams(employeeId, month));
  const monday = weekAround(from).startDate;

  return (
    <>
      <Stepper
        label={formatMonth(from)}
        back={t('back')}
        forward={t('forward')}
        onStep={(step) => setSteps(steps + step)}
      />
      <Loaded from={loading}>
        {(stored) => {
          const days = stored.map((each) => dayOf(each, dates.typed[each.date], draftOn?.(each.date)));
          const day = days.find((each) => each.date === chosen);
          return (
            <>
              <div class="shift-month" style={{ '--first-column': weekdayOf(from) + 1 }}>
                {Array.from({ length: 7 }, (_, index) => (
                  <small aria-hidden="true">{formatWeekday(addDays(monday, index))}</small>
                ))}
                {days.map((each) => (
                  <DayButton day={each} isChosen={each === day} onClick={() => setChosen(each.date)} />
                ))}
              </div>
              {day ? (
                <DayEditor day={day} days={days} onText={(text) => dates.type(day.stored, text)} />
              ) : (
                <p class="muted">{t('legend')}</p>
              )}
            </>
          );
        }}
      </Loaded>
    </>
  );
}

function SingleDatesDialog({ employee }: { employee: Employee }) {
  const { employeeId } = employee;
  const { precondition } = useSeen('/v1/employees/{employeeId}', { employeeId }, employee);
  const dates = useSingleDates(employeeId);
  const send = async (dryRun: boolean) =>
    api.put(PATH, { params: { employeeId, dryRun }, body: dates.body, ...(await precondition(dates.savedMeanwhile)) });
  return (
    <ChangeDialog title={t('title')} send={send} values={dates.body}>
      <ShiftMonth employeeId={employeeId} date={today()} dates={dates} />
    </ChangeDialog>
  );
}

export const SingleDatesButton = ({ employee }: { employee: Employee }) => (
  <DialogButton dialog={<SingleDatesDialog employee={employee} />}>{t('title')}</DialogButton>
);
