import { DATE_LIMITS, utcMidnight } from '../dates.js';
import { me } from '../session.js';
import { language, say } from './language.js';

const formatters = new Map<string, Intl.DateTimeFormat>();

/** Making a formatter costs far more than using one, and a table formats hundreds of dates. */
function formatter(options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const name = JSON.stringify([language.value, options]);
  const made = formatters.get(name) ?? new Intl.DateTimeFormat(language.value, options);
  formatters.set(name, made);
  return made;
}

/** A calendar day is read and written in UTC, so that the browser's time zone cannot move it. */
const day = (options: Intl.DateTimeFormatOptions) => (date: string) =>
  formatter({ ...options, timeZone: 'UTC' }).format(utcMidnight(date));

const monthAndDay = day({ month: 'short', day: 'numeric' });
export const formatDate = day({ year: 'numeric', month: 'short', day: 'numeric' });
export const formatDay = day({ month: 'short', day: 'numeric', weekday: 'short' });
export const formatWeekday = day({ weekday: 'short' });
export const formatMonth = day({ year: 'numeric', month: 'long' });

/** A day of any year, such as 03-01. */
export const formatDayOfYear = (monthDay: string) => day({ month: 'long', day: 'numeric' })(`2000-${monthDay}`);

export function formatRange(start: string, end: string): string {
  if (start === end) return formatDate(start);
  const sameYear = start.slice(0, 4) === end.slice(0, 4);
  if (language.value === 'ko') return `${formatDate(start)} ~ ${(sameYear ? monthAndDay : formatDate)(end)}`;
  return `${(sameYear ? monthAndDay : formatDate)(start)} – ${formatDate(end)}`;
}

/** A permit that never lapses is stored with the last date there is. */
export const formatValidTo = (validTo: string) =>
  validTo === DATE_LIMITS.max ? say(['never lapses', '기한 없음']) : formatDate(validTo);

export const formatValidity = (validFrom: string, validTo: string) =>
  validTo === DATE_LIMITS.max
    ? `${formatDate(validFrom)} · ${formatValidTo(validTo)}`
    : formatRange(validFrom, validTo);

/** In the service's time zone, the one that decides "today". */
const instantText = (instant: string, timeStyle: 'short' | 'medium') =>
  formatter({ dateStyle: 'medium', timeStyle, hourCycle: 'h23', timeZone: me().timeZone }).format(new Date(instant));

export const formatInstant = (instant: string) => instantText(instant, 'short');

/** To the second, for telling which of two came first. */
export const formatExactInstant = (instant: string) => instantText(instant, 'medium');

export const formatNumber = (value: number) => value.toLocaleString(language.value, { maximumFractionDigits: 4 });

export const formatDays = (days: number) =>
  say([Math.abs(days) === 1 ? '{n} day' : '{n} days', '{n}일'], { n: formatNumber(days) });

/** To the minute, such as "1 hour 20 min". */
export function formatHours(hours: number): string {
  const minutes = Math.round(Math.abs(hours) * 60);
  const whole = Math.floor(minutes / 60);
  const rest = minutes % 60;
  const parts = [
    (whole > 0 || rest === 0) && say([whole === 1 ? '{n} hour' : '{n} hours', '{n}시간'], { n: formatNumber(whole) }),
    rest > 0 && say(['{n} min', '{n}분'], { n: rest }),
  ];
  return (hours < 0 ? '-' : '') + parts.filter(Boolean).join(' ');
}

/** Whole and half days read as days, and any other amount as days and time. `hours` is the same amount in hours. */
export function formatLeave(days: number, hours?: number | null): string {
  if (!hours || Number.isInteger(days * 2)) return formatDays(days);
  const whole = Math.trunc(days);
  if (whole === 0) return formatHours(hours);
  return `${formatDays(whole)} ${formatHours(Math.abs(hours - (hours * whole) / days))}`;
}

export const formatDaysAndHours = (days: number, hours: number) => `${formatDays(days)} (${formatHours(hours)})`;

export const formatDayList = (dates: string[]) => dates.map(formatDay).join(' · ');

export function formatDuration(seconds: number): string {
  if (seconds >= 86_400) return formatDays(Math.floor(seconds / 86_400));
  if (seconds >= 3600) return formatHours(Math.floor(seconds / 3600));
  if (seconds >= 60) return say(['{n} min', '{n}분'], { n: Math.floor(seconds / 60) });
  return say(['{n} s', '{n}초'], { n: Math.floor(seconds) });
}
