// The weeks that an employee has worked over time, so that a new week does not rewrite the leave earned under the old.
import type { IsoDate } from '../base/dates.js';
import { sameWeek, type WorkWeek } from '../calendar/work-week.rules.js';

/** In order. The first week also stands for all time before it. */
export type WeekHistory = { from: IsoDate; week: WorkWeek }[];

export const weekOn = (history: WeekHistory, date: IsoDate): WorkWeek | undefined =>
  (history.findLast(({ from }) => from <= date) ?? history[0])?.week;

/** It replaces whatever was recorded from that day on, so a second change on one day is a correction. */
export function withWeek(history: WeekHistory, week: WorkWeek, from: IsoDate): WeekHistory {
  const earlier = history.filter((each) => each.from < from);
  const last = earlier.at(-1);
  return last && sameWeek(last.week, week) ? earlier : [...earlier, { from, week }];
}

/** For a change that is dated in the past: the first week is taken to have begun with the employment. */
export const reachingBackTo = (history: WeekHistory, hiredOn: IsoDate): WeekHistory =>
  history.map((each, index) => (index === 0 && hiredOn < each.from ? { ...each, from: hiredOn } : each));
