// Schedules and single dates in words, for the employee's page and the edit log.
import { WEEKDAYS } from '../../../calendar/work-week.rules.js';
import { isSame } from '../../api/seen.js';
import type { Employee } from '../../api/types.js';
import { formatDate, formatHours, formatWeekday } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { runsOf, shiftsText, type Schedule } from './shifts.rules.js';

const t = translator({
  cycle: ['Every {length} days from {start}', '{start}부터 {length}일 주기'],
  rotaDays: ['Day {days}', '{days}일차'],
  noWork: ['No working days', '근무일 없음'],
  usualWeek: ['the usual week', '기본 근무'],
  fullTime: ['full time is {hours}', '통상 주 {hours}'],
  reduced: ['Protected reduction', '근로시간 단축'],
  from: ['From {date}: {terms}', '{date}부터: {terms}'],
  removed: ['removed', '삭제됨'],
});

/** 2024 began on a Monday. */
export const weekdayName = (index: number) => formatWeekday(`2024-01-0${index + 1}`);

/** One line for each run of days with the same shifts, such as "Mon–Fri 09:00-18:00". */
export function patternLines({ workWeek, rota }: Pick<Schedule, 'workWeek' | 'rota'>): string[] {
  const lines = runsOf(rota?.days ?? WEEKDAYS.map((day) => workWeek?.[day])).map(({ first, last, shifts }) => {
    const ends = [...new Set([first, last])];
    const days = rota
      ? t('rotaDays', { days: ends.map((index) => index + 1).join('–') })
      : ends.map(weekdayName).join('–');
    return `${days} ${shifts}`;
  });
  if (rota) return [t('cycle', { length: rota.days.length, start: formatDate(rota.start) }), ...lines];
  return lines.length > 0 ? lines : [t('noWork')];
}

export const reductionText = (reducedHours: true | 'pregnancy') =>
  reducedHours === true ? t('reduced') : word('pregnancyHours');

const dated = (from: string | null, terms: string) => (from ? t('from', { date: formatDate(from), terms }) : terms);

export function scheduleText(schedule: Schedule): string {
  const { from, workWeek, rota, worksHolidays, region, fullTimeHours, reducedHours } = schedule;
  const terms = [
    // The edit log has neither for someone who was never given a week of their own.
    (workWeek ?? rota) ? patternLines(schedule).join('; ') : t('usualWeek'),
    worksHolidays && word('worksHolidays'),
    region,
    t('fullTime', { hours: formatHours(fullTimeHours) }),
    reducedHours && reductionText(reducedHours),
  ];
  return dated(from, terms.filter(Boolean).join(' · '));
}

/** The schedules that have been added, changed or removed. */
export function scheduleChanges({ schedules: seen }: Employee, { schedules: latest }: Employee): string[] {
  const saved = latest.filter((schedule) => !seen.some((each) => isSame(each, schedule)));
  const removed = seen.filter(({ from }) => !latest.some((each) => each.from === from));
  return [...saved.map(scheduleText), ...removed.map(({ from }) => dated(from, t('removed')))];
}

/** Null is a date without shifts of its own. */
export const singleShiftsText = (shifts?: string[] | null) =>
  shifts ? shiftsText(shifts) || word('off') : word('asScheduled');

export const singleDateText = (date: string, shifts: string[] | null) =>
  `${formatDate(date)}: ${singleShiftsText(shifts)}`;
