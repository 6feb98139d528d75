// How the dates and times of a plan are written, in the console, in mail and in chat.
import { FORMATS, timesOf } from './formats.js';
import { Reader, type Language } from './reader.js';

/** Dates in a row, but for days off between them. Without a time, it has its first or last day whole. */
export interface Stretch {
  startDate: string;
  endDate: string;
  startTime?: string | null;
  endTime?: string | null;
}

/** Only leave has `days` and `skipDates`. */
export interface PlanPeriod extends Stretch {
  days?: { date: string }[];
  skipDates?: string[];
}

const PHRASES = {
  from: ['{day} from {time}', '{day} {time}부터'],
  until: ['{day} until {time}', '{day} {time}까지'],
  span: ['{first} – {last}', '{first} ~ {last}'],
  further: ['{dates} and further dates up to {last}', '{dates} 등 {last}까지의 일정'],
} as const;

/** Some dates of leave, in order. A stretch ends where the leave has another date, taken or left out. */
export function stretchesOf(leave: PlanPeriod, dates: string[]): Stretch[] {
  const { days = [], skipDates = [] } = leave;
  const others = [...days.map(({ date }) => date), ...skipDates].filter((date) => !dates.includes(date));
  const stretches: Stretch[] = [];
  for (const date of dates) {
    const last = stretches.at(-1);
    if (last && !others.some((other) => other > last.endDate && other < date)) last.endDate = date;
    else stretches.push({ startDate: date, endDate: date });
  }
  return stretches.map(({ startDate, endDate }) => ({
    startDate,
    endDate,
    startTime: startDate === leave.startDate ? leave.startTime : null,
    endTime: endDate === leave.endDate ? leave.endTime : null,
  }));
}

/** The plan's period, without the dates that it leaves out. */
export function stretchesTaken(plan: PlanPeriod): Stretch[] {
  const dates = plan.days?.map(({ date }) => date) ?? [];
  return plan.skipDates?.length && dates.length > 0 ? stretchesOf(plan, dates) : [plan];
}

/** Each time stands beside its own date, so that two times on different dates do not read as hours of every day. */
export function stretchText(stretch: Stretch, language: Language, dayText = FORMATS[language].date): string {
  const { startDate, endDate, startTime, endTime } = stretch;
  const reader = new Reader(language);
  const day = dayText(startDate);
  if (startDate !== endDate) {
    const first = [day, startTime].filter(Boolean).join(' ');
    const last = [dayText(endDate), endTime].filter(Boolean).join(' ');
    return reader.say(PHRASES.span, { first, last });
  }
  if (startTime && endTime) return `${day} ${timesOf(stretch)}`;
  if (startTime) return reader.say(PHRASES.from, { day, time: startTime });
  return endTime ? reader.say(PHRASES.until, { day, time: endTime }) : day;
}

/** For a list of dates that is cut short. */
export const withFurtherDates = (dates: string, last: string, language: Language) =>
  new Reader(language).say(PHRASES.further, { dates, last });

/** It names the dates that the plan takes, never those that it leaves out, in at `most` so many stretches. */
export function periodText(plan: PlanPeriod, language: Language, most = Infinity): string {
  const { date, range } = FORMATS[language];
  const stretches = stretchesTaken(plan);
  const dates = stretches
    .slice(0, most)
    .map((each) => (each.startTime || each.endTime ? stretchText(each, language) : range(each.startDate, each.endDate)))
    .join(' · ');
  const last = stretches.slice(most).at(-1);
  return last ? withFurtherDates(dates, date(last.endDate), language) : dates;
}
