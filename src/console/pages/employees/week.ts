// A work week as people read and type it.
import type { Employee } from '../../api/types.js';
import { formatWeekday } from '../../text/format.js';

export type WorkWeek = Employee['workWeek'];

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;
export type Weekday = (typeof WEEKDAYS)[number];

/** 2024 began on a Monday. */
export const weekdayName = (day: Weekday) => formatWeekday(`2024-01-0${WEEKDAYS.indexOf(day) + 1}`);

export const shiftsText = (week: WorkWeek, day: Weekday) => week[day]?.join(', ') ?? '';

/** Takes "9:00 ~ 12:00, 13:00-18:00". What is no shift is left for the server to refuse. */
export const shiftsIn = (text: string) =>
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
