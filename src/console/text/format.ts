import { utcMidnight } from '../dates.js';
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

export function formatRange(start: string, end: string): string {
  if (start === end) return formatDate(start);
  const sameYear = start.slice(0, 4) === end.slice(0, 4);
  if (language.value === 'ko') return `${formatDate(start)} ~ ${(sameYear ? monthAndDay : formatDate)(end)}`;
  return `${(sameYear ? monthAndDay : formatDate)(start)} – ${formatDate(end)}`;
}

/** In the service's time zone, the one that decides "today". */
export const formatInstant = (instant: string) =>
  formatter({ dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23', timeZone: me().timeZone }).format(
    new Date(instant),
  );

export const formatNumber = (value: number) => value.toLocaleString(language.value, { maximumFractionDigits: 4 });

export const formatDays = (days: number) =>
  say([Math.abs(days) === 1 ? '{n} day' : '{n} days', '{n}일'], { n: formatNumber(days) });

export const formatHours = (hours: number) =>
  say([hours === 1 ? '{n} hour' : '{n} hours', '{n}시간'], { n: formatNumber(hours) });

export function formatDuration(seconds: number): string {
  if (seconds >= 86_400) return formatDays(Math.floor(seconds / 86_400));
  if (seconds >= 3600) return formatHours(Math.floor(seconds / 3600));
  if (seconds >= 60) return say(['{n} min', '{n}분'], { n: Math.floor(seconds / 60) });
  return say(['{n} s', '{n}초'], { n: Math.floor(seconds) });
}
