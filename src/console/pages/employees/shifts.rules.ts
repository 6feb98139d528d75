// Shifts as they are typed, and what a week or a rota gives before it is saved.
import type { Employee } from '../../api/types.js';
import { addDays, daysBetween, weekdayOf } from '../../dates.js';

export type Schedule = Employee['schedules'][number];
export type Rota = NonNullable<Schedule['rota']>;

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;
export type Weekday = (typeof WEEKDAYS)[number];

export const shiftsText = (shifts: string[] = []) => shifts.join(', ');

/** Takes "9:00 ~ 12:00, 13:00-18:00". What is no shift is left for the server to refuse. */
export const shiftsIn = (text: string) =>
  text
    .replace(/\s*[-~–]\s*/g, '-')
    .replace(/\b(\d):/g, '0$1:')
    .split(/[\s,;]+/)
    .filter(Boolean);

export const mondayOf = (date: string) => addDays(date, -((weekdayOf(date) + 6) % 7));

export function shiftsOn({ rota, workWeek }: Pick<Schedule, 'rota' | 'workWeek'>, date: string): string[] {
  if (rota) return rota.days.at(daysBetween(rota.start, date) % rota.days.length) ?? [];
  return workWeek?.[WEEKDAYS[(weekdayOf(date) + 6) % 7] as Weekday] ?? [];
}

function minutesOf(shift: string): number {
  const [from = 0, to = 0] = shift.split('-').map((time) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3)));
  return (to > from ? to - from : to - from + 1440) || 0;
}

/** In hours. */
export function averagesOf({ days }: Rota) {
  const minutes = days.flat().reduce((sum, shift) => sum + minutesOf(shift), 0);
  const workingDays = days.filter((shifts) => shifts.length > 0).length;
  return { week: Math.round((minutes * 7) / days.length) / 60, day: workingDays && minutes / workingDays / 60 };
}

/** As the server has it. */
export function defaultFullTimeHours(rota: Rota | null): number {
  const hours = rota ? Math.round(averagesOf(rota).week * 100) / 100 : 0;
  return hours >= 1 ? hours : 40;
}

/** Each run of neighbours that have the same shifts, by the places of its first and last. Free days are left out. */
export function runsOf(days: (string[] | undefined)[]) {
  const runs: { first: number; last: number; shifts: string }[] = [];
  days.map(shiftsText).forEach((shifts, index) => {
    const run = runs.at(-1);
    if (run?.shifts === shifts) run.last = index;
    else runs.push({ first: index, last: index, shifts });
  });
  return runs.filter(({ shifts }) => shifts);
}
