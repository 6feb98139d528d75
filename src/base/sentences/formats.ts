// How people read dates and amounts. The console, mail and chat all write them so.
import { nameIn, Reader, type Formats, type Language, type Phrase } from './reader.js';
import { LEAVE_TYPES } from './vocabulary.js';

const formatters = new Map<string, Intl.DateTimeFormat>();

/** Making a formatter costs far more than using one, and a table formats hundreds of dates. */
function formatter(language: Language, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const name = JSON.stringify([language, options]);
  const made = formatters.get(name) ?? new Intl.DateTimeFormat(language, options);
  formatters.set(name, made);
  return made;
}

const isKorean = (text: string) => /\p{Script=Hangul}/u.test(text);

function formatsIn(language: Language) {
  const inLanguage = ([english, korean]: Phrase) => (language === 'ko' ? korean : english);

  /** A calendar day is read and written in UTC, so that no time zone can move it. */
  const calendarDay = (options: Intl.DateTimeFormatOptions) => (date: string) =>
    formatter(language, { ...options, timeZone: 'UTC' }).format(new Date(`${date}T00:00:00Z`));

  const monthAndDay = calendarDay({ month: 'short', day: 'numeric' });
  const date = calendarDay({ year: 'numeric', month: 'short', day: 'numeric' });
  const day = calendarDay({ month: 'short', day: 'numeric', weekday: 'short' });

  function range(start: string, end: string): string {
    if (start === end) return date(start);
    const shorter = start.slice(0, 4) === end.slice(0, 4) ? monthAndDay : date;
    return language === 'ko' ? `${date(start)} ~ ${shorter(end)}` : `${shorter(start)} – ${date(end)}`;
  }

  const number = (value: number) => value.toLocaleString(language, { maximumFractionDigits: 4 });
  /** For a number that the reader must type or compare. */
  const exactDays = (count: number) => number(count) + inLanguage([Math.abs(count) === 1 ? ' day' : ' days', '일']);
  const minutes = (count: number) => `${count}${inLanguage([' min', '분'])}`;

  /** Down to an eighth of a day is exact. A longer decimal is rounded and says so, such as "about 0.67 days". */
  function days(count: number): string {
    if (Number(count.toFixed(3)) === Number(count.toFixed(4))) return exactDays(count);
    const rounded = Math.abs(count) < 1 ? count.toPrecision(2) : count.toFixed(2);
    return inLanguage(['about ', '약 ']) + exactDays(Number(rounded));
  }

  /** To the minute, such as "1 hour 20 min". */
  function hours(count: number): string {
    const inMinutes = Math.round(Math.abs(count) * 60);
    const whole = Math.floor(inMinutes / 60);
    const rest = inMinutes % 60;
    const parts = [
      (whole > 0 || rest === 0) && number(whole) + inLanguage([whole === 1 ? ' hour' : ' hours', '시간']),
      rest > 0 && minutes(rest),
    ];
    return (count < 0 ? '-' : '') + parts.filter(Boolean).join(' ');
  }

  /** Whole and half days read as days, and any other amount as days and time. `inHours` is the same amount. */
  function leave(inDays: number, inHours?: number | null): string {
    if (!inHours || Number.isInteger(inDays * 2)) return days(inDays);
    // Shares such as three thirds add up to 0.9999 days, which is not a minute short of a day.
    const nearestHalf = Math.round(inDays * 2) / 2 + 0;
    const hoursADay = Math.abs(inHours / inDays);
    if (Math.abs(inDays - nearestHalf) * hoursADay * 60 < 0.5) return days(nearestHalf);
    const whole = Math.trunc(inDays);
    if (whole === 0) return hours(inHours);
    return `${days(whole)} ${hours(Math.abs(inDays - whole) * hoursADay)}`;
  }

  function duration(seconds: number): string {
    if (seconds >= 86_400) return days(Math.floor(seconds / 86_400));
    if (seconds >= 3600) return hours(Math.floor(seconds / 3600));
    if (seconds >= 60) return minutes(Math.floor(seconds / 60));
    return `${Math.floor(seconds)}${inLanguage([' s', '초'])}`;
  }

  /** The first of a leave type's name and labels that is in this language. */
  function leaveType(name: string, labels: readonly string[] = []): string {
    const fitting = [name, ...labels].find((text) => isKorean(text) === (language === 'ko'));
    return nameIn(LEAVE_TYPES, fitting ?? name, language);
  }

  return {
    date,
    /** With its weekday, and without its year. */
    day,
    dayList: (dates: readonly string[]) => dates.map(day).join(' · '),
    weekday: calendarDay({ weekday: 'short' }),
    month: calendarDay({ year: 'numeric', month: 'long' }),
    /** A day of any year, such as 03-01. */
    dayOfYear: (monthDay: string) => calendarDay({ month: 'long', day: 'numeric' })(`2000-${monthDay}`),
    range,
    instant: (instant: string, timeZone: string, timeStyle: 'short' | 'medium' = 'short') =>
      formatter(language, { dateStyle: 'medium', timeStyle, hourCycle: 'h23', timeZone }).format(new Date(instant)),
    number,
    days,
    exactDays,
    hours,
    leave,
    duration,
    leaveType,
  };
}

export const FORMATS = { en: formatsIn('en'), ko: formatsIn('ko') };

export const timesOf = ({ startTime, endTime }: { startTime?: string | null; endTime?: string | null }) =>
  startTime || endTime ? `${startTime ?? ''}–${endTime ?? ''}` : '';

/** Says sentences to a person. `more` has the formats that need stored records, such as a leave type's labels. */
export function readerIn(language: Language, more?: Partial<Formats>): Reader {
  const formats = FORMATS[language];
  return new Reader(language, {
    date: formats.date,
    dates: (dates) => dates.map(formats.date).join(' · '),
    monthDay: formats.dayOfYear,
    days: formats.leave,
    exactDays: formats.exactDays,
    hours: formats.hours,
    duration: (ms) => formats.duration(ms / 1000),
    number: formats.number,
    type: (name) => formats.leaveType(name),
    ...more,
  });
}
