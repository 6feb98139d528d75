// Seven columns on a wide screen; on a phone, a list of the days on which something happens.
import { useState } from 'preact/hooks';
import { isWaiting } from '../../api/types.js';
import { weekdayOf } from '../../dates.js';
import { planLink } from '../../route.js';
import { today } from '../../session.js';
import { formatDay, formatWeekday } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { titleOf } from '../../text/plans.js';
import { statusName } from '../../text/words.js';
import type { Absence, CalendarDay } from './month.js';

const t = translator({
  more: ['{count} more', '외 {count}명'],
  away: ['Away', '부재'],
  fewer: ['Show fewer', '접기'],
});

const SHOWN_ABSENCES = 4;

function Entry({ who, times, plan }: Absence) {
  const what = plan ? titleOf(plan) : t('away');
  const classes = ['absence', plan?.kind, plan && isWaiting(plan) && 'pending', times && 'partial'];
  const props = {
    class: classes.filter(Boolean).join(' '),
    title: [who, what, times, plan && statusName(plan.status)].filter(Boolean).join(' · '),
  };
  const content = (
    <>
      <span>
        <bdi>{who}</bdi> {what}
      </span>{' '}
      {times && <span class="times">{times}</span>}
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

export function MonthGrid({ days }: { days: CalendarDay[] }) {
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
