import { z } from 'zod';
import { minutesOf, weekdayOf, type IsoDate } from '../base/dates.js';
import { optional, timeOfDay } from '../base/fields.js';
import { isObject } from '../base/json.js';
import { sumOf } from '../base/lists.js';

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

/** Shifts as "09:00-12:00", in order. A weekday left out is free. */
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

const spanOf = (shift: string): Span => [minutesOf(shift.slice(0, 5)), minutesOf(shift.slice(6))];

const isShift = (text: string) =>
  text[5] === '-' && [text.slice(0, 5), text.slice(6)].every((time) => timeOfDay.safeParse(time).success);

const shift = z
  .string()
  .trim()
  .refine(isShift, { error: 'must be a shift such as 09:00-12:00', abort: true })
  .refine((text) => text.slice(0, 5) < text.slice(6), 'must end after it starts; split a night shift at 24:00');

const shifts = z
  .array(shift)
  .max(12)
  .overwrite((list) => list.toSorted())
  .refine(
    (list) => list.every((text, index) => text.slice(0, 5) >= (list[index - 1]?.slice(6) ?? '')),
    'must not overlap',
  );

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
  );

export const sameWeek = (a: WorkWeek, b: WorkWeek) => WEEKDAYS.every((day) => a[day]?.join() === b[day]?.join());

export const shiftsOn = (week: WorkWeek, date: IsoDate) => (week[WEEKDAYS[weekdayOf(date)] ?? 'mon'] ?? []).map(spanOf);

export const minutesIn = (spans: Span[]) => sumOf(spans, ([from, to]) => to - from);

export function weeklyLoad(week: WorkWeek): { days: number; minutes: number } {
  const days = Object.values(week);
  return { days: days.length, minutes: minutesIn(days.flat().map(spanOf)) };
}
