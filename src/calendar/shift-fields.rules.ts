// How the shifts of a day, a week and a rota are given and checked.
import { z } from 'zod';
import { MINUTES_A_DAY, minutesOf } from '../base/dates.js';
import { fault, isoDate, optional, refuserIn } from '../base/fields.js';
import { isObject } from '../base/json.js';
import {
  asRota,
  endsBefore,
  isShift,
  MAX_ROTA_DAYS,
  passesMidnight,
  spansOf,
  WEEKDAYS,
  type Rota,
  type Span,
  type WorkWeek,
} from './work-week.rules.js';

const shift = z
  .string()
  .trim()
  .refine(isShift, { ...fault({ code: 'not-a-shift' }), abort: true })
  .refine(
    (text) => minutesOf(text.slice(0, 5)) % MINUTES_A_DAY !== minutesOf(text.slice(6)),
    fault({ code: 'empty-shift' }),
  )
  .refine((text) => !text.startsWith('24:00'), fault({ code: 'malformed', why: 'late-start' }));

const SMALL_HOURS_END = '06:00';

/** A shift to 24:00 that is followed by one in the small hours is a night with a break at midnight. */
const withNightsJoined = (shifts: string[]) =>
  shifts.map((each, index) => {
    const goesOn = (shifts[index + 1] ?? SMALL_HOURS_END) < SMALL_HOURS_END;
    // From 00:00 to 00:00 would be no time at all.
    return goesOn && !each.startsWith('00:00') ? each.replace('-24:00', '-00:00') : each;
  });

/** What is listed after a night shift belongs to the next morning, so it stays behind it. */
function inOrder(shifts: string[]): string[] {
  const night = shifts.findIndex(passesMidnight);
  if (night < 0) return shifts.toSorted();
  return [...shifts.slice(0, night).sort(), ...shifts.slice(night, night + 1), ...shifts.slice(night + 1).sort()];
}

const followEachOther = (spans: Span[]) => spans.every(([from], index) => from >= (spans[index - 1]?.[1] ?? 0));

/** Of one day. */
export const shiftsField = z
  .array(shift, { error: 'must be a list of shifts, such as ["09:00-12:00", "13:00-18:00"]' })
  .max(12, 'must be at most 12 shifts')
  .overwrite((list) => inOrder(withNightsJoined(list)))
  .refine((list) => followEachOther(spansOf(list)), fault({ code: 'overlapping' }))
  .refine((list) => endsBefore(spansOf(list), spansOf(list)), fault({ code: 'malformed', why: 'long-day' }));

function refuseLongNights({ days }: Rota, context: z.RefinementCtx, pathOf: (index: number) => PropertyKey[]): void {
  days.forEach((shifts, index) => {
    if (!endsBefore(spansOf(shifts), spansOf(days[(index + 1) % days.length])))
      refuserIn(context)(pathOf(index), { code: 'long-night' });
  });
}

function lowerCaseKeys(week: unknown, context: z.RefinementCtx): unknown {
  if (!isObject(week)) return week;
  const lowered = Object.fromEntries(Object.entries(week).map(([day, list]) => [day.toLowerCase(), list]));
  if (Object.keys(lowered).length < Object.keys(week).length)
    refuserIn(context)([], { code: 'malformed', why: 'weekday-twice' });
  return lowered;
}

export const workWeekField = z
  .preprocess(lowerCaseKeys, z.strictObject(Object.fromEntries(WEEKDAYS.map((day) => [day, optional(shiftsField)]))))
  .transform((week): WorkWeek =>
    Object.fromEntries(WEEKDAYS.flatMap((day) => (week[day]?.length ? [[day, week[day]]] : []))),
  )
  .superRefine((week, context) => refuseLongNights(asRota(week), context, (day) => WEEKDAYS.slice(day, day + 1)));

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
