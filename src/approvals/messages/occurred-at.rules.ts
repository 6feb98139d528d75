import { Temporal } from 'temporal-polyfill';
import { integerAsText } from '../../base/json.js';

const [EARLIEST, LATEST] = [Date.UTC(1971, 0), Date.UTC(3000, 0)];
/** As seconds this is the year 5138, and as milliseconds 1973. */
const SMALLEST_MILLISECONDS = 1e11;

const EPOCH = /^\d+(\.\d+)?$/;
const HAS_TIME = /^\d{4}-?\d\d-?\d\d[T ]\d/i;
const HAS_OFFSET = /(Z|[+-]\d\d(:?\d\d)?)(\[.*\])?$/i;

function epochMilliseconds(value: unknown, timeZone: string): number {
  if (Array.isArray(value)) {
    // Jackson's LocalDateTime. A bare date has no time that could put two decisions in order.
    if (value.length < 5 || !value.every(Number.isInteger)) return NaN;
    const [year = 0, month = 0, day = 0, hour, minute, second, nanoseconds = 0] = value as number[];
    const local = new Temporal.PlainDateTime(year, month, day, hour, minute, second, Math.floor(nanoseconds / 1e6));
    return local.toZonedDateTime(timeZone).epochMilliseconds;
  }
  const given = typeof value === 'number' ? String(value) : integerAsText(value);
  const text = typeof given === 'string' ? given.trim() : '';
  if (EPOCH.test(text)) return Math.round(Number(text) * (Number(text) < SMALLEST_MILLISECONDS ? 1000 : 1));
  if (!HAS_TIME.test(text)) return NaN;
  if (HAS_OFFSET.test(text)) return Temporal.Instant.from(text).epochMilliseconds;
  return Temporal.PlainDateTime.from(text).toZonedDateTime(timeZone).epochMilliseconds;
}

/** An unreadable time counts as absent: it must never hold up a decision. */
export function readOccurredAt(value: unknown, timeZone: string): string | null {
  try {
    const time = epochMilliseconds(value, timeZone);
    return time >= EARLIEST && time < LATEST ? new Date(time).toISOString() : null;
  } catch {
    return null;
  }
}
