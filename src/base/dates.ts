/** A calendar day as YYYY-MM-DD. It has no time zone, and sorts and compares as text. */
export type IsoDate = string;

/** Both ends count. */
export interface Period {
  startDate: IsoDate;
  endDate: IsoDate;
}

export const MINUTES_A_DAY = 1440;
export const MS_A_DAY = 86_400_000;

/** Days since 1970-01-01. A date-only string parses as UTC, so the process's time zone plays no part. */
export const dayNumber = (date: IsoDate) => Date.parse(date) / MS_A_DAY;

const twoDigits = (part: number) => String(part).padStart(2, '0');

/** Counting a plan calls it for each day, and `toISOString` takes several times as long. */
export function dateOfDay(day: number): IsoDate {
  const date = new Date(day * MS_A_DAY);
  return `${date.getUTCFullYear()}-${twoDigits(date.getUTCMonth() + 1)}-${twoDigits(date.getUTCDate())}`;
}

export const addDays = (date: IsoDate, days: number) => dateOfDay(dayNumber(date) + days);

export const latestOf = (...dates: (IsoDate | null | undefined)[]) =>
  dates.reduce<IsoDate>((latest, date) => (date && date > latest ? date : latest), '');

export const earliestOf = (first: IsoDate, ...others: (IsoDate | null | undefined)[]) =>
  others.reduce<IsoDate>((earliest, date) => (date && date < earliest ? date : earliest), first);

export const yearOf = (date: IsoDate) => Number(date.slice(0, 4));

/** As YYYY-MM. */
export const monthOf = (date: IsoDate) => date.slice(0, 7);

/** It rises by one each month. */
export const monthNumber = (date: IsoDate) => yearOf(date) * 12 + Number(date.slice(5, 7));

/** Where the month lacks that day, the months have run out with its end, so this gives the 1st of the next. */
export function addMonths(date: IsoDate, months: number): IsoDate {
  const month = Number(date.slice(5, 7)) - 1 + months;
  const sameDay = Date.UTC(yearOf(date), month, Number(date.slice(8)));
  return dateOfDay(Math.min(sameDay, Date.UTC(yearOf(date), month + 1, 1)) / MS_A_DAY);
}

export const monthsFrom = (date: IsoDate, count: number): Period[] =>
  Array.from({ length: count }, (_, index) => ({
    startDate: addMonths(date, index),
    endDate: addDays(addMonths(date, index + 1), -1),
  }));

/** 0 is Monday. */
export const weekdayOf = (date: IsoDate) => (new Date(date).getUTCDay() + 6) % 7;

/** Monday to Sunday. */
export function weekAround(date: IsoDate): Period {
  const monday = addDays(date, -weekdayOf(date));
  return { startDate: monday, endDate: addDays(monday, 6) };
}

export const lengthOf = ({ startDate, endDate }: Period) => dayNumber(endDate) - dayNumber(startDate) + 1;

export function datesIn(period: Period): IsoDate[] {
  const first = dayNumber(period.startDate);
  return Array.from({ length: lengthOf(period) }, (_, offset) => dateOfDay(first + offset));
}

export const periodHas = ({ startDate, endDate }: Period, date: IsoDate) => startDate <= date && date <= endDate;

export const periodsMeet = (a: Period, b: Period) => a.startDate <= b.endDate && b.startDate <= a.endDate;

export const spanning = (a: Period, b: Period): Period => ({
  startDate: a.startDate < b.startDate ? a.startDate : b.startDate,
  endDate: a.endDate > b.endDate ? a.endDate : b.endDate,
});

export const ALL_TIME: Period = { startDate: '1900-01-01', endDate: '2999-12-31' };

/** The last valid day of what never lapses. */
export const FOR_EVER = ALL_TIME.endDate;

/** As HH:MM. */
export const TIME_OF_DAY = /^(([01]\d|2[0-3]):[0-5]\d|24:00)$/;

export const minutesOf = (time: string) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));

export const timeOf = (minutes: number) => `${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;

const IN_UTC = /^([\d-]{10}T[\d:]{8})(?:\.(\d{1,3}))?(?:Z|\+00:00)$/;

/** PostgreSQL's JSON spells an instant with +00:00; the API always uses Z. Every event has two, and `Date` is slow. */
export function toInstant(time: string | number): string {
  const [, seconds, fraction = ''] = IN_UTC.exec(String(time)) ?? [];
  return seconds ? `${seconds}.${fraction.padEnd(3, '0')}Z` : new Date(time).toISOString();
}
