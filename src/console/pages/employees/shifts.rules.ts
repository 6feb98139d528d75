// Shifts as they are typed, and what a week or a rota gives before it is saved.
import { cycleOf, isShift, type WEEKDAYS } from '../../../calendar/work-week.rules.js';
import type { Employee } from '../../api/types.js';

export type Schedule = Employee['schedules'][number];
export type Rota = NonNullable<Schedule['rota']>;

export type Weekday = (typeof WEEKDAYS)[number];

export const shiftsText = (shifts: string[] = []) => shifts.join(', ');

/** Takes "9:00 ~ 12:00, 13:00-18:00". What is no shift is left whole, for the server to refuse. */
export const shiftsIn = (text: string) =>
  text
    .replace(/\s*[-~–]\s*/g, '-')
    .replace(/\b(\d):/g, '0$1:')
    .split(/[,;]|(?<=:\d\d)\s+(?=\d\d:)/)
    .map((shift) => shift.trim())
    .filter(Boolean);

export const shiftsOn = ({ rota, workWeek }: Pick<Schedule, 'rota' | 'workWeek'>, date: string) =>
  cycleOf(rota ?? workWeek ?? {}).shiftsOn(date);

/** Without what is half typed, which has no length. */
export const readable = (rota: Rota): Rota => ({ ...rota, days: rota.days.map((shifts) => shifts.filter(isShift)) });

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
