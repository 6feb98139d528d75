// What the events of plans say about who is away.
import type { IsoDate } from '../../base/dates.js';
import type { Cause } from '../../base/sentences/history.js';
import { stretchesOf, type Stretch } from '../../base/sentences/periods.js';
import type { CloudEvent } from '../../messaging/outbox.js';
import type { PlanNews } from '../plan-news.js';

/** The causes of long work, which changes the plans of many people in many transactions. */
export const BULK_CAUSES: Cause['code'][] = ['company-day', 'leave-notice', 'holiday-change', 'holiday-update'];

/** With these, a date leaves a plan because nobody works on it, and not because the person is back. */
const RECOUNT_CAUSES: Cause['code'][] = ['holiday-change', 'holiday-update', 'schedule-change'];

export interface TimeAway extends Stretch {
  isHalfDay?: boolean;
}

export interface AbsenceNews {
  code: 'away' | 'not-away' | 'changed' | 'day-off';
  employeeId: string;
  when: TimeAway[];
  /** What a change replaces. */
  before?: TimeAway[];
  isBulk: boolean;
  /** In order. A change has two. */
  events: CloudEvent[];
}

interface Day {
  date: IsoDate;
  days: number;
}

/** Of the event of leave or of a trip. Only leave has `days`. */
interface Absence extends Stretch {
  replacedBy: string | null;
  days?: Day[];
  skipDates?: IsoDate[];
}

const absenceOf = ({ event }: PlanNews) => event.data as PlanNews['event']['data'] & Absence;

/** Overtime is no absence, and a request that was never approved is no news. */
export const isAboutAbsence = ({ type, data }: CloudEvent) =>
  /^(leave|trip)-plan\./.test(type) &&
  'status' in data &&
  'previousStatus' in data &&
  (data.status === 'Approved' || data.previousStatus === 'Approved');

const timesAwayOn = (leave: Absence, dates: IsoDate[]): TimeAway[] =>
  stretchesOf(leave, dates).map((stretch) => ({
    ...stretch,
    isHalfDay:
      stretch.startDate === stretch.endDate &&
      leave.days?.some(({ date, days }) => date === stretch.startDate && days === 0.5),
  }));

function wholeOf(absence: Absence): TimeAway[] {
  const { startDate, endDate, days } = absence;
  const dates = days?.map(({ date }) => date);
  return dates ? timesAwayOn(absence, dates) : [{ startDate, endDate }];
}

type Told = Pick<AbsenceNews, 'code' | 'when' | 'before'>;

function toldBy(each: PlanNews): Told[] {
  const absence = absenceOf(each);
  if (absence.status !== 'Approved') return [{ code: 'not-away', when: wholeOf(absence) }];
  if (absence.previousStatus !== 'Approved') return [{ code: 'away', when: wholeOf(absence) }];
  const now = absence.days?.map(({ date }) => date) ?? [];
  const before = each.datesBefore ?? now;
  const dropped = before.filter((date) => !now.includes(date));
  const added = now.filter((date) => !before.includes(date));
  return [
    { code: RECOUNT_CAUSES.includes(each.cause.code) ? 'day-off' : 'not-away', when: timesAwayOn(absence, dropped) },
    { code: 'away', when: timesAwayOn(absence, added) },
  ];
}

const givesWayTo = (original: PlanNews, change: PlanNews) =>
  absenceOf(original).replacedBy === change.event.subject &&
  absenceOf(original).status !== 'Approved' &&
  absenceOf(change).previousStatus !== 'Approved' &&
  absenceOf(change).employeeId === absenceOf(original).employeeId;

/** An approved change ends one plan and approves another, in either order, with nothing between. */
function changeIn(first: PlanNews, second: PlanNews): Told[] | undefined {
  const [original, change] = givesWayTo(first, second) ? [first, second] : [second, first];
  if (!givesWayTo(original, change)) return undefined;
  const before = wholeOf(absenceOf(original));
  const when = wholeOf(absenceOf(change));
  // Only the type, the reason or the destination is new.
  return JSON.stringify(before) === JSON.stringify(when) ? [] : [{ code: 'changed', when, before }];
}

/** The events are in the feed's order, and each `isAboutAbsence`. */
export function absenceNewsOf(events: PlanNews[]): AbsenceNews[] {
  const news: AbsenceNews[] = [];
  for (let index = 0; index < events.length; index++) {
    const each = events[index] as PlanNews;
    const next = events[index + 1];
    const change = next && changeIn(each, next);
    if (change) index++;
    const about = {
      employeeId: each.event.data.employeeId,
      isBulk: BULK_CAUSES.includes(each.cause.code),
      events: change ? [each.event, next.event] : [each.event],
    };
    for (const told of change ?? toldBy(each)) if (told.when.length > 0) news.push({ ...told, ...about });
  }
  return news;
}
