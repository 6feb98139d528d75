// A week's shifts: how they are given and checked, and their minutes.
import { z } from 'zod';
import { MINUTES_A_DAY, minutesOf, weekdayOf, type IsoDate } from '../base/dates.js';
import { optional, timeOfDay } from '../base/fields.js';
import { isObject } from '../base/json.js';
import { sumOf } from '../base/lists.js';

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

/** Shifts as "09:00-12:00", in order. One that ends before it starts passes midnight. A weekday left out is free. */
export type WorkWeek = Partial<Record<(typeof WEEKDAYS)[number], string[]>>;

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

const passesMidnight = (shift: string) => shift.slice(6) < shift.slice(0, 5);

/** In minutes from the midnight before the day's first shift, so those of a night run past 1440. */
function spansOf(shifts: string[] = []): Span[] {
  let midnight = 0;
  return shifts.map((shift) => {
    const from = midnight + minutesOf(shift.slice(0, 5));
    if (passesMidnight(shift)) midnight += MINUTES_A_DAY;
    return [from, midnight + minutesOf(shift.slice(6))];
  });
}

/** The minute of the next day at which these shifts end, or 0. */
export const morningEndOf = (shifts: Span[]) => Math.max(0, (shifts.at(-1)?.[1] ?? 0) - MINUTES_A_DAY);

const isShift = (text: string) =>
  text[5] === '-' && [text.slice(0, 5), text.slice(6)].every((time) => timeOfDay.safeParse(time).success);

const shift = z
  .string()
  .trim()
  .refine(isShift, { error: 'must be a shift such as 09:00-12:00', abort: true })
  .refine((text) => minutesOf(text.slice(0, 5)) % MINUTES_A_DAY !== minutesOf(text.slice(6)), 'must not be empty')
  .refine((text) => !text.startsWith('24:00'), 'must start before 24:00');

/** What is listed after a night shift belongs to the next morning, so it stays behind it. */
function inOrder(shifts: string[]): string[] {
  const night = shifts.findIndex(passesMidnight);
  if (night < 0) return shifts.toSorted();
  return [...shifts.slice(0, night).sort(), ...shifts.slice(night, night + 1), ...shifts.slice(night + 1).sort()];
}

const followEachOther = (spans: Span[]) => spans.every(([from], index) => from >= (spans[index - 1]?.[1] ?? 0));

const endBy = (day: Span[], next: Span[]) => morningEndOf(day) <= (next[0]?.[0] ?? MINUTES_A_DAY);

const shifts = z
  .array(shift)
  .max(12)
  .overwrite(inOrder)
  .refine((list) => followEachOther(spansOf(list)), 'must not overlap')
  .refine((list) => endBy(spansOf(list), spansOf(list)), 'must lie within 24 hours');

function refuseLongNights(week: WorkWeek, context: z.RefinementCtx): void {
  WEEKDAYS.forEach((day, index) => {
    if (!endBy(spansOf(week[day]), spansOf(week[WEEKDAYS[index + 1] ?? 'mon'])))
      context.addIssue({ code: 'custom', path: [day], message: "must end before the next day's first shift" });
  });
}

function lowerCaseKeys(week: unknown, context: z.RefinementCtx): unknown {
  if (!isObject(week)) return week;
  const lowered = Object.fromEntries(Object.entries(week).map(([day, list]) => [day.toLowerCase(), list]));
  if (Object.keys(lowered).length < Object.keys(week).length)
    context.addIssue({ code: 'custom', message: 'names a weekday twice. Put all its shifts in one list' });
  return lowered;
}

export const workWeekField = z
  .preprocess(lowerCaseKeys, z.strictObject(Object.fromEntries(WEEKDAYS.map((day) => [day, optional(shifts)]))))
  .transform((week): WorkWeek =>
    Object.fromEntries(WEEKDAYS.flatMap((day) => (week[day]?.length ? [[day, week[day]]] : []))),
  )
  .superRefine(refuseLongNights);

export const sameWeek = (a: WorkWeek, b: WorkWeek) => WEEKDAYS.every((day) => a[day]?.join() === b[day]?.join());

export const shiftsOn = (week: WorkWeek, date: IsoDate) => spansOf(week[WEEKDAYS[weekdayOf(date)] ?? 'mon']);

export const minutesIn = (spans: Span[]) => sumOf(spans, ([from, to]) => to - from);

export function weeklyLoad(week: WorkWeek): { days: number; minutes: number } {
  const days = Object.values(week);
  return { days: days.length, minutes: minutesIn(days.flatMap((shifts) => spansOf(shifts))) };
}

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
