// Who is away on each day of a month: reading it, and drawing it.
import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/hooks.js';
import { unless } from '../../api/problem.js';
import type { Item } from '../../api/routes.js';
import { isWaiting, type Employee, type Holiday } from '../../api/types.js';
import { addMonths, daysOfMonth, isWholeDate, weekdayOf } from '../../dates.js';
import { bindParam, planLink, setParams, type PageProps } from '../../route.js';
import { me, seesOthers, today } from '../../session.js';
import { formatDay, formatMonth, formatWeekday } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { kindName, leaveTypeName, statusName, word } from '../../text/words.js';
import { TeamPicker } from '../../ui/fields.js';
import { PageHead, Stepper } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import './calendar.css';

const t = translator({
  am: ['{name} (morning)', '{name} (오전)'],
  pm: ['{name} (afternoon)', '{name} (오후)'],
  more: ['{count} more', '외 {count}명'],
  away: ['Away', '부재'],
  change: ['{what} (change)', '{what} (변경)'],
  nextDay: ['Next day, {startTime}–{endTime}', '익일 {startTime}–{endTime}'],
  overnight: ['{startTime}–{endTime} next\u00A0day', '{startTime}–익일 {endTime}'],
  fewer: ['Show fewer', '접기'],

  back: ['Previous month', '이전 달'],
  forward: ['Next month', '다음 달'],
  thisMonth: ['This month', '이번 달'],
  approved: ['Approved leave', '승인된 휴가'],
  pending: ['Not yet approved', '승인 대기'],
  colleague: ['A colleague on leave or a trip', '동료의 휴가 또는 출장'],
  start: ['Start of the day', '근무 앞부분'],
  middle: ['Middle of the day', '근무 중간'],
  end: ['End of the day', '근무 뒷부분'],
  nobody: ['Nobody is away this month.', '이달에는 휴가나 출장이 없습니다.'],
  lacksHolidays: [
    'Some holidays are missing here, because this year’s are not known yet.',
    '이 해의 휴일 정보가 아직 없어 일부 휴일이 표시되지 않습니다.',
  ],
});

type Absence = Item<'/v1/calendar'>['days'][number] & { who: string };

interface CalendarDay {
  date: string;
  holidays: string[];
  absences: Absence[];
}

function timesText({ startTime, endTime, startsNextDay, endsNextDay }: NonNullable<Absence['part']>): string {
  if (startsNextDay) return t('nextDay', { startTime, endTime });
  return endsNextDay ? t('overnight', { startTime, endTime }) : `${startTime}–${endTime}`;
}

/** A line may end at a space, but not at the dash between two times. */
const Times = ({ text }: { text: string }) => (
  <span class="times">{text.split(' ').map((piece) => [<span>{piece}</span>, ' '])}</span>
);

function whatOf({ plan }: Absence): string {
  if (!plan) return t('away');
  const what = plan.leaveType ? leaveTypeName(plan.leaveType) : kindName(plan.kind);
  return plan.isChange && isWaiting(plan) ? t('change', { what }) : what;
}

const nameOf = ({ name, part }: Holiday) => (part ? t(part, { name }) : name);

/** Who is away is worth showing even if a year's holidays are not known. */
async function holidaysOf(employees: Employee[], year: number) {
  const regions = employees.length > 0 ? [...new Set(employees.map(({ region }) => region))] : [me().region];
  const calendars = await Promise.all(
    regions.map((region) => api.all('/v1/holidays', { region, year }).catch(unless('calendar-not-covered'))),
  );
  const holidays = regions.flatMap((region, index) =>
    (calendars[index] ?? []).map((holiday) => ({
      date: holiday.date,
      name: regions.length > 1 ? `${nameOf(holiday)} (${region})` : nameOf(holiday),
    })),
  );
  return { holidays, lacksHolidays: calendars.includes(undefined) };
}

async function loadMonth(month: string, team: string) {
  const dates = daysOfMonth(month);
  const [employees, away] = await Promise.all([
    api.all('/v1/employees', { team }),
    api.all('/v1/calendar', { team, from: `${month}-01`, to: `${month}-${dates.length}` }),
  ]);
  const { holidays, lacksHolidays } = await holidaysOf(employees, Number(month.slice(0, 4)));
  const absences = away
    .flatMap(({ employeeId, name, days }) => days.map((day) => ({ ...day, who: name ?? employeeId })))
    .sort((a, b) => a.who.localeCompare(b.who));

  const days = dates.map((date): CalendarDay => ({
    date,
    holidays: holidays.filter((holiday) => holiday.date === date).map(({ name }) => name),
    absences: absences.filter((absence) => absence.date === date),
  }));
  return { days, lacksHolidays };
}

const SHOWN_ABSENCES = 4;

function Entry(absence: Absence) {
  const { who, part, plan } = absence;
  const what = whatOf(absence);
  const times = part && timesText(part);
  const classes = ['absence', plan?.kind, plan && isWaiting(plan) && 'pending', part && `part-${part.place}`];
  const props = {
    class: classes.filter(Boolean).join(' '),
    title: [who, what, times, plan && statusName(plan.status)].filter(Boolean).join(' · '),
  };
  const content = (
    <>
      <span>
        <bdi>{who}</bdi> {what}
      </span>{' '}
      {times && <Times text={times} />}
    </>
  );
  return plan ? (
    <a {...props} href={planLink(plan.id, plan.kind)}>
      {content}
    </a>
  ) : (
    <p {...props}>{content}</p>
  );
}

function Day({ date, holidays, absences, isToday }: CalendarDay & { isToday: boolean }) {
  const [open, setOpen] = useState(false);
  const hidden = absences.length - SHOWN_ABSENCES;
  const classes = [
    `weekday-${weekdayOf(date)}`,
    holidays.length > 0 && 'holiday',
    holidays.length + absences.length === 0 && 'uneventful',
  ];
  return (
    <li class={classes.filter(Boolean).join(' ')} aria-current={isToday ? 'date' : undefined}>
      <p class="day-head">
        <span class="day-number" aria-hidden="true">
          {Number(date.slice(8))}
        </span>
        <time dateTime={date}>{formatDay(date)}</time>
        <span class="holiday-name">{holidays.join(', ')}</span>
      </p>
      {absences.slice(0, open ? undefined : SHOWN_ABSENCES).map((absence) => (
        <Entry {...absence} />
      ))}
      {hidden > 0 && (
        <button class="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? t('fewer') : t('more', { count: hidden })}
        </button>
      )}
    </li>
  );
}

/** Seven columns on a wide screen; on a phone, a list of the days on which something happens. */
function MonthGrid({ days }: { days: CalendarDay[] }) {
  const now = today();
  const week = days
    .slice(0, 7)
    .map(({ date }) => date)
    .sort((a, b) => weekdayOf(a) - weekdayOf(b));
  return (
    <div>
      <div class="weekdays" aria-hidden="true">
        {week.map((date) => (
          <span>{formatWeekday(date)}</span>
        ))}
      </div>
      <ol class="month" style={{ '--first-column': week.findIndex((date) => date.endsWith('-01')) + 1 }}>
        {days.map((day) => (
          <Day key={day.date} {...day} isToday={day.date === now} />
        ))}
      </ol>
    </div>
  );
}

function Legend({ absences }: { absences: Absence[] }) {
  return (
    <p class="legend">
      <span class="absence leave-plan">{t('approved')}</span>
      <span class="absence trip-plan">{kindName('trip-plan')}</span>
      <span class="absence leave-plan pending">{t('pending')}</span>
      {absences.some(({ plan }) => !plan) && <span class="absence">{t('colleague')}</span>}
      <span class="absence leave-plan part-start">{t('start')}</span>
      <span class="absence leave-plan part-middle">{t('middle')}</span>
      <span class="absence leave-plan part-end">{t('end')}</span>
    </p>
  );
}

export function CalendarPage({ params: { month: asked = '', team = '' } }: PageProps) {
  const month = isWholeDate(`${asked}-01`) ? asked : today().slice(0, 7);
  const loading = useLoad(`${month} ${team}`, () => loadMonth(month, team));
  return (
    <>
      <PageHead title={word('calendar')} />
      <div class="card">
        <div class="card-head">
          <Stepper
            label={formatMonth(`${month}-01`)}
            back={t('back')}
            forward={t('forward')}
            onStep={(step) => setParams({ month: addMonths(month, step) })}
          />
          <div class="buttons">
            {seesOthers() && <TeamPicker {...bindParam('team')} />}
            <button onClick={() => setParams({ month: null })}>{t('thisMonth')}</button>
          </div>
        </div>
        <Loaded from={loading}>
          {({ days, lacksHolidays }) => (
            <>
              {lacksHolidays && <p class="note warn">{t('lacksHolidays')}</p>}
              <MonthGrid days={days} />
              {days.every(({ absences }) => absences.length === 0) ? (
                <Empty>{t('nobody')}</Empty>
              ) : (
                <Legend absences={days.flatMap(({ absences }) => absences)} />
              )}
            </>
          )}
        </Loaded>
      </div>
    </>
  );
}
