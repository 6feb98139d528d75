// What a change makes of an employee's schedules.
import { z } from 'zod';
import { addDays, ALL_TIME, type IsoDate, type Period } from '../base/dates.js';
import { isoDate, optional } from '../base/fields.js';
import { distinct } from '../base/lists.js';
import { invalidField } from '../base/problem.js';
import { regionField } from '../calendar/regions.js';
import {
  defaultTerms,
  scheduleOn,
  schedulesIn,
  shiftsOf,
  weekOf,
  type Schedule,
  type Terms,
} from '../calendar/schedule.rules.js';
import { DEFAULT_WEEK, morningEndOf, sameWeek, workWeekField } from '../calendar/work-week.rules.js';

/** A field left out keeps its value, and null restores its default. */
export const termFields = {
  workWeek: optional(workWeekField),
  region: optional(regionField),
  fullTimeHours: optional(z.number().min(1).max(168)).describe(
    'The weekly hours of a full-timer in that job. 40 by default',
  ),
  reducedHours: optional(z.boolean()).describe('True during a legally protected reduction of hours'),
};
export type TermsChange = z.output<z.ZodObject<typeof termFields>>;

export function changedTerms(terms: Terms, change: TermsChange, region: string): Terms {
  const defaults = defaultTerms(region);
  const given = <T>(value: T | null | undefined, kept: T, byDefault: T) =>
    value === undefined ? kept : (value ?? byDefault);
  const workWeek = given(change.workWeek, terms.workWeek, defaults.workWeek);
  return {
    workWeek: workWeek && !sameWeek(workWeek, DEFAULT_WEEK) ? workWeek : null,
    region: given(change.region, terms.region, defaults.region),
    fullTimeHours: given(change.fullTimeHours, terms.fullTimeHours, defaults.fullTimeHours),
    reducedHours: given(change.reducedHours, terms.reducedHours, defaults.reducedHours),
  };
}

export const schedulesField = z
  .array(z.strictObject({ from: optional(isoDate), ...termFields }))
  .min(1)
  .max(1000);

/** The first holds from the start, whatever its date. */
export function restoredSchedules(given: z.output<typeof schedulesField>, region: string): Schedule[] {
  if (given.some(({ from }, index) => index > 0 && (from ?? '') <= (given[index - 1]?.from ?? '')))
    throw invalidField('schedules', 'must be in the order of their dates, with one for each date');
  return given.map(({ from = null, ...terms }, index) => ({
    from: index === 0 ? null : from,
    ...changedTerms(defaultTerms(region), terms, region),
  }));
}

export const countAlike = (a: Terms, b: Terms) =>
  a.region === b.region && a.fullTimeHours === b.fullTimeHours && sameWeek(weekOf(a), weekOf(b));

const sameTerms = (a: Terms, b: Terms) => countAlike(a, b) && a.reducedHours === b.reducedHours;

/** It starts from the schedule in force on `from`, or from the first if that is null, and leaves later ones. */
export function withChange(schedules: Schedule[], change: TermsChange, from: IsoDate | null, region: string) {
  const inForce = scheduleOn({ schedules }, from ?? '');
  const terms = changedTerms(inForce, change, region);
  if (sameTerms(terms, inForce)) return schedules;
  const index = schedules.indexOf(inForce);
  const earlier = schedules.slice(0, inForce.from === from ? index : index + 1);
  const last = earlier.at(-1);
  const isUndone = last && sameTerms(last, terms);
  return [...earlier, ...(isUndone ? [] : [{ from, ...terms }]), ...schedules.slice(index + 1)];
}

/** The dates that two lists of schedules count differently, in order. A changed night reaches the day after it. */
export function changedPeriods(before: Schedule[], after: Schedule[]): Period[] {
  if (before === after) return [];
  const starts = distinct([...before, ...after].map(({ from }) => from)).sort();
  const cuts = [null, ...starts].map((from) => ({ ...scheduleOn({ schedules: after }, from ?? ''), from }));
  const morningAfter = (schedules: Schedule[], date: IsoDate) => morningEndOf(shiftsOf({ schedules }, date));
  return schedulesIn({ schedules: cuts }, ALL_TIME)
    .filter(({ startDate, schedule }) => !countAlike(schedule, scheduleOn({ schedules: before }, startDate)))
    .map(({ startDate, endDate }) => ({
      startDate,
      endDate: morningAfter(before, endDate) === morningAfter(after, endDate) ? endDate : addDays(endDate, 1),
    }));
}
