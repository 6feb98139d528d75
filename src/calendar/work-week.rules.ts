// The shifts of a day, a week and a rota: how they are given and checked, and their minutes.
import { z } from 'zod';
import { dayNumber, MINUTES_A_DAY, minutesOf, type IsoDate } from '../base/dates.js';
import { fault, isoDate, optional, timeOfDay } from '../base/fields.js';
import { isObject } from '../base/json.js';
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

const passesMidnight = (shift: string) => shift.slice(6) < shift.slice(0, 5);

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

const isShift = (text: string) =>
  text[5] === '-' && [text.slice(0, 5), text.slice(6)].every((time) => timeOfDay.safeParse(time).success);

const shift = z
  .string()
  .trim()
  .refine(isShift, { ...fault({ code: 'not-a-shift' }), abort: true })
  .refine(
    (text) => minutesOf(text.slice(0, 5)) % MINUTES_A_DAY !== minutesOf(text.slice(6)),
    fault({ code: 'empty-shift' }),
  )
  .refine((text) => !text.startsWith('24:00'), fault({ code: 'malformed', why: 'late-start' }));

/** What is listed after a night shift belongs to the next morning, so it stays behind it. */
function inOrder(shifts: string[]): string[] {
  const night = shifts.findIndex(passesMidnight);
  if (night < 0) return shifts.toSorted();
  return [...shifts.slice(0, night).sort(), ...shifts.slice(night, night + 1), ...shifts.slice(night + 1).sort()];
}

const followEachOther = (spans: Span[]) => spans.every(([from], index) => from >= (spans[index - 1]?.[1] ?? 0));

export const endsBefore = (day: Span[], next: Span[]) => morningEndOf(day) <= (next[0]?.[0] ?? MINUTES_A_DAY);

/** Of one day. */
export const shiftsField = z
  .array(shift, { error: 'must be a list of shifts, such as ["09:00-12:00", "13:00-18:00"]' })
  .max(12, 'must be at most 12 shifts')
  .overwrite(inOrder)
  .refine((list) => followEachOther(spansOf(list)), fault({ code: 'overlapping' }))
  .refine((list) => endsBefore(spansOf(list), spansOf(list)), fault({ code: 'malformed', why: 'long-day' }));

/** A week is a rota of seven days that starts on a Monday. */
const asRota = (week: WorkWeek): Rota => ({ start: '2024-01-01', days: WEEKDAYS.map((day) => week[day] ?? []) });

function refuseLongNights({ days }: Rota, context: z.RefinementCtx, pathOf: (index: number) => PropertyKey[]): void {
  const { error: message, params } = fault({ code: 'long-night' });
  days.forEach((shifts, index) => {
    if (!endsBefore(spansOf(shifts), spansOf(days[(index + 1) % days.length])))
      context.addIssue({ code: 'custom', path: pathOf(index), message, params });
  });
}

function lowerCaseKeys(week: unknown, context: z.RefinementCtx): unknown {
  if (!isObject(week)) return week;
  const lowered = Object.fromEntries(Object.entries(week).map(([day, list]) => [day.toLowerCase(), list]));
  const { error: message, params } = fault({ code: 'malformed', why: 'weekday-twice' });
  if (Object.keys(lowered).length < Object.keys(week).length) context.addIssue({ code: 'custom', message, params });
  return lowered;
}

export const workWeekField = z
  .preprocess(lowerCaseKeys, z.strictObject(Object.fromEntries(WEEKDAYS.map((day) => [day, optional(shiftsField)]))))
  .transform((week): WorkWeek =>
    Object.fromEntries(WEEKDAYS.flatMap((day) => (week[day]?.length ? [[day, week[day]]] : []))),
  )
  .superRefine((week, context) => refuseLongNights(asRota(week), context, (day) => WEEKDAYS.slice(day, day + 1)));

export const MAX_ROTA_DAYS = 56;
const ROTA_LENGTH = { error: `must list 2 to ${MAX_ROTA_DAYS} days`, abort: true };

export const rotaField = z
  .strictObject({
    start: isoDate.describe('Any date that is the first day of the cycle'),
    days: z
      .array(shiftsField)
      .min(2, ROTA_LENGTH)
      .max(MAX_ROTA_DAYS, ROTA_LENGTH)
      .describe('The shifts of each day of the cycle. A free day has none'),
  })
  .superRefine((rota, context) => refuseLongNights(rota, context, (day) => ['days', day]));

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
