// The shifts of a day, a week and a rota, and their minutes. The console runs this too, on a form that is not saved yet.
import { dayNumber, MINUTES_A_DAY, minutesOf, TIME_OF_DAY, type IsoDate } from '../base/dates.js';
import { sumOf } from '../base/lists.js';
import { TICKS_A_MINUTE, type Ticks } from '../base/units.js';

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

/** Shifts as "09:00-12:00", in order. One that ends before it starts passes midnight. A weekday left out is free. */
export type WorkWeek = Partial<Record<(typeof WEEKDAYS)[number], string[]>>;

/** The shifts of each day of a cycle, which repeats both ways from `start`. */
export interface Rota {
  start: IsoDate;
  days: string[][];
}

/** Minutes, from the first up to but not including the second. */
export type Span = readonly [from: number, to: number];

const OFFICE_DAY = ['09:00-12:00', '13:00-18:00'];
export const DEFAULT_WEEK: WorkWeek = {
  mon: OFFICE_DAY,
  tue: OFFICE_DAY,
  wed: OFFICE_DAY,
  thu: OFFICE_DAY,
  fri: OFFICE_DAY,
};

export const isShift = (text: string) =>
  text[5] === '-' && [text.slice(0, 5), text.slice(6)].every((time) => TIME_OF_DAY.test(time));

export const passesMidnight = (shift: string) => shift.slice(6) < shift.slice(0, 5);

/** In minutes from the midnight before the day's first shift, so those of a night run past 1440. */
export function spansOf(shifts: string[] = []): Span[] {
  let midnight = 0;
  return shifts.map((shift) => {
    const from = midnight + minutesOf(shift.slice(0, 5));
    if (passesMidnight(shift)) midnight += MINUTES_A_DAY;
    return [from, midnight + minutesOf(shift.slice(6))];
  });
}

/** The minute of the next day at which these shifts end, or 0. */
export const morningEndOf = (shifts: Span[]) => Math.max(0, (shifts.at(-1)?.[1] ?? 0) - MINUTES_A_DAY);

export const endsBefore = (day: Span[], next: Span[]) => morningEndOf(day) <= (next[0]?.[0] ?? MINUTES_A_DAY);

/** A week is a rota of seven days that starts on a Monday. */
export const asRota = (week: WorkWeek): Rota => ({ start: '2024-01-01', days: WEEKDAYS.map((day) => week[day] ?? []) });

export const MAX_ROTA_DAYS = 56;

export const minutesIn = (spans: Span[]) => sumOf(spans, ([from, to]) => to - from);

/** A week or a rota, ready for counting. Its figures are averages. */
export interface Cycle {
  shiftsOn(date: IsoDate): string[];
  spansOn(date: IsoDate): Span[];
  daysAWeek: number;
  week: Ticks;
  /** 0 if it has no work. */
  workingDay: Ticks;
}

/**
 * The only place that rounds an average. Grants and days off are both multiples of `workingDay`, so a day off costs
 * exactly one day. The week is rounded down, since a part-timer's grant is rounded up to an hour from it.
 */
export function cycleOf(pattern: WorkWeek | Rota): Cycle {
  const { start, days } = 'days' in pattern ? pattern : asRota(pattern);
  const firstDay = dayNumber(start);
  const workingDays = days.filter((shifts) => shifts.length > 0).length;
  const spans = days.map((shifts) => spansOf(shifts));
  const ticks = sumOf(spans, minutesIn) * TICKS_A_MINUTE;
  // Before `start` it is negative, and `at` then counts from the end.
  const placeOf = (date: IsoDate) => (dayNumber(date) - firstDay) % days.length;
  return {
    shiftsOn: (date) => days.at(placeOf(date)) ?? [],
    spansOn: (date) => spans.at(placeOf(date)) ?? [],
    daysAWeek: (workingDays * 7) / days.length,
    week: Math.floor((ticks * 7) / days.length),
    workingDay: workingDays && Math.round(ticks / workingDays),
  };
}

export const FULL_TIME_HOURS = 40;

/** Whoever works a rota is a full-timer, unless HR says otherwise. */
export function defaultFullTimeHours({ rota }: { rota?: Rota | null }): number {
  const minutes = rota ? Math.round(cycleOf(rota).week / TICKS_A_MINUTE) : 0;
  const hours = Math.round((minutes * 100) / 60) / 100;
  return hours >= 1 ? hours : FULL_TIME_HOURS;
}

/** Hours that were the default follow it, or a new rota would make a part-timer of a full-timer. */
export const keptFullTimeHours = (
  before: { rota?: Rota | null; fullTimeHours: number },
  after: { rota?: Rota | null },
) => (before.fullTimeHours === defaultFullTimeHours(before) ? defaultFullTimeHours(after) : before.fullTimeHours);

/** What the spans have within `bounds`. */
export const spansWithin = (spans: Span[], [from, to]: Span): Span[] =>
  spans.map(([start, end]): Span => [Math.max(start, from), Math.min(end, to)]).filter(([start, end]) => start < end);

export const PARTS = ['am', 'pm'] as const;
/** The first or the second half of a day's working minutes, whatever the clock says. */
export type Part = (typeof PARTS)[number];

/** From the half's first working minute to its last. The first half has the odd minute. */
export function halfOf(shifts: Span[], part: Part): Span {
  let left = Math.ceil(minutesIn(shifts) / 2);
  for (const [from, to] of shifts) {
    if (part === 'am' && left <= to - from) return [shifts[0]?.[0] ?? from, from + left];
    if (part === 'pm' && left < to - from) return [from + left, shifts.at(-1)?.[1] ?? to];
    left -= to - from;
  }
  return [0, 0];
}
