import { Temporal } from 'temporal-polyfill';
import { z } from 'zod';
import { integerAsText } from '../../base/json.js';

const EARLIEST = Date.UTC(1971, 0);
const LATEST = Date.UTC(3000, 0);
/** As seconds this is the year 5138, and as milliseconds 1973. */
const SMALLEST_MILLISECONDS = 1e11;
/** No time is this long, and matching a far longer text would stall the process. */
const MAX_LENGTH = 100;

/** The usual spelling, of a date that exists. `Date` reads it several times faster than Temporal does. */
const RFC_3339 = z.regexes.datetime({ offset: true });
const EPOCH = /^\d+(\.\d+)?$/;
/** yyyyMMddHHmm, with or without seconds and milliseconds. As epoch milliseconds it would be 1976 or 2612. */
const COMPACT = /^(20\d{6})(\d{4})(?:(\d\d)(\d{3})?)?$/;
const HAS_TIME = /^\d{4}-?\d\d-?\d\d[T ]\d/i;
const HAS_OFFSET = /(Z|[+-]\d\d(:?\d\d)?)(\[.*\])?$/i;

/** Other common spellings, as ISO 8601. */
const respelt = (text: string) =>
  text
    .replace(
      COMPACT,
      (_, date: string, time: string, second?: string, ms?: string) => `${date}T${time}${second ?? '00'}.${ms ?? '0'}`,
    )
    .replace(/^(\d{4})[./](\d\d)[./](\d\d)(?=[T ])/, '$1-$2-$3')
    .replace(/(:\d\d\.\d{9})\d+/, '$1')
    .replace(/ (?=[+-]\d\d:?\d\d$)/, '');

function epochMilliseconds(value: unknown, timeZone: string): number {
  if (Array.isArray(value)) {
    // Jackson's LocalDateTime. A bare date has no time that could put two decisions in order.
    if (value.length < 5 || !value.every(Number.isInteger)) return NaN;
    const [year = 0, month = 0, day = 0, hour, minute, second, nanoseconds = 0] = value as number[];
    const local = new Temporal.PlainDateTime(year, month, day, hour, minute, second, Math.floor(nanoseconds / 1e6));
    return local.toZonedDateTime(timeZone).epochMilliseconds;
  }
  const given = typeof value === 'number' ? String(value) : integerAsText(value);
  if (typeof given !== 'string' || given.length > MAX_LENGTH) return NaN;
  if (RFC_3339.test(given)) return Date.parse(given);
  const text = respelt(given.trim());
  if (EPOCH.test(text)) return Math.round(Number(text) * (Number(text) < SMALLEST_MILLISECONDS ? 1000 : 1));
  if (!HAS_TIME.test(text)) return NaN;
  if (HAS_OFFSET.test(text)) return Temporal.Instant.from(text).epochMilliseconds;
  if (text.endsWith(']')) return Temporal.ZonedDateTime.from(text).epochMilliseconds;
  return Temporal.PlainDateTime.from(text).toZonedDateTime(timeZone).epochMilliseconds;
}

/** An unreadable time counts as absent: it must never hold up a decision. */
export function readOccurredAt(value: unknown, timeZone: string): string | null {
  if (value === undefined) return null;
  try {
    const time = epochMilliseconds(value, timeZone);
    return time >= EARLIEST && time < LATEST ? new Date(time).toISOString() : null;
  } catch {
    return null;
  }
}
