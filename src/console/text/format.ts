// Dates and amounts in the language that this person has chosen.
import { sumOf } from '../../base/lists.js';
import { FORMATS } from '../../base/sentences/formats.js';
import { DATE_LIMITS } from '../dates.js';
import { me } from '../session.js';
import { language, say } from './language.js';

const formats = () => FORMATS[language.value];

export const formatDate = (date: string) => formats().date(date);
export const formatDay = (date: string) => formats().day(date);
export const formatDayList = (dates: string[]) => formats().dayList(dates);
export const formatWeekday = (date: string) => formats().weekday(date);
export const formatMonth = (date: string) => formats().month(date);
export const formatDayOfYear = (monthDay: string) => formats().dayOfYear(monthDay);
export const formatRange = (start: string, end: string) => formats().range(start, end);

/** A permit that never lapses is stored with the last date there is. */
export const formatValidTo = (validTo: string) =>
  validTo === DATE_LIMITS.max ? say(['never lapses', '기한 없음']) : formatDate(validTo);

export const formatValidity = (validFrom: string, validTo: string) =>
  validTo === DATE_LIMITS.max
    ? `${formatDate(validFrom)} · ${formatValidTo(validTo)}`
    : formatRange(validFrom, validTo);

/** In the service's time zone, the one that decides "today". */
export const formatInstant = (instant: string) => formats().instant(instant, me().timeZone);

/** To the second, for telling which of two came first. */
export const formatExactInstant = (instant: string) => formats().instant(instant, me().timeZone, 'medium');

export const formatNumber = (value: number) => formats().number(value);
export const formatDays = (days: number) => formats().days(days);
export const formatHours = (hours: number) => formats().hours(hours);
export const formatLeave = (days: number, hours?: number | null) => formats().leave(days, hours);

/** Rounded as the server rounds days, since 0.1 and 0.2 do not add up exactly. */
export function formatLeaveTotal(amounts: Record<'days' | 'hours', number>[]): string {
  const totalIn = (unit: 'days' | 'hours') => Number(sumOf(amounts, (amount) => amount[unit]).toFixed(4));
  return formatLeave(totalIn('days'), totalIn('hours'));
}

export const formatDuration = (seconds: number) => formats().duration(seconds);
