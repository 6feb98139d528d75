import { Temporal } from 'temporal-polyfill';
import type { IsoDate } from './dates.js';

export interface Clock {
  timeZone: string;
  now(): Date;
  today(): IsoDate;
}

export function clockIn(timeZone: string, now = () => new Date()): Clock {
  const today = () =>
    Temporal.Instant.fromEpochMilliseconds(now().getTime()).toZonedDateTimeISO(timeZone).toPlainDate().toString();
  return { timeZone, now, today };
}
