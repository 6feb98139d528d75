// What a change makes of an employee's schedules.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { addDays, ALL_TIME, type IsoDate, type Period } from '../base/dates.js';
import { isoDate, optional } from '../base/fields.js';
import { distinct } from '../base/lists.js';
import { invalidField } from '../base/problem.js';
import { regionField } from '../calendar/regions.js';
import { datesThatDiffer } from '../calendar/roster.rules.js';
import {
  defaultTerms,
  pricingTermsOn,
  samePattern,
  scheduleOn,
  schedulesIn,
  shiftsOf,
  type Pattern,
  type Schedule,
  type Scheduled,
  type Terms,
} from '../calendar/schedule.rules.js';
import { rotaField, workWeekField } from '../calendar/shift-fields.rules.js';
import { DEFAULT_WEEK, defaultFullTimeHours, keptFullTimeHours, morningEndOf } from '../calendar/work-week.rules.js';

export const reducedHoursField = z.union([z.boolean(), z.literal('pregnancy')], {
  error: 'must be true, false or "pregnancy"',
});

/** A field left out keeps its value, and null restores its default. */
export const termFields = {
  workWeek: optional(workWeekField),
  rota: optional(rotaField).describe('A cycle of days, in place of workWeek. Giving one of the two ends the other'),
  worksHolidays: optional(z.boolean()).describe("Holidays are working days. The region's law still applies"),
  region: optional(regionField),
  fullTimeHours: optional(z.number().min(1).max(168)).describe(
    "The weekly hours of a full-timer in that job. By default 40, or a rota's own weekly hours",
  ),
  reducedHours: optional(reducedHoursField).describe(
    'True during a legally protected reduction of hours: leave is earned as before it. With "pregnancy" it also costs as before',
  ),
};
export type TermsChange = z.output<z.ZodObject<typeof termFields>>;

const given = <T>(value: T | null | undefined, kept: T, byDefault: T) =>
  value === undefined ? kept : (value ?? byDefault);

function changedPattern(pattern: Pattern, change: TermsChange): Pattern {
  if (change.rota && change.workWeek) throw invalidField('rota', { code: 'not-with', other: 'workWeek' });
  const rota = change.workWeek ? undefined : given(change.rota, pattern.rota, undefined);
  if (rota) return { workWeek: null, rota };
  const workWeek = given(change.workWeek, pattern.workWeek, null);
  return { workWeek: isDeepStrictEqual(workWeek, DEFAULT_WEEK) ? null : workWeek };
}

export function changedTerms(terms: Terms, change: TermsChange, region: string): Terms {
  const pattern = changedPattern(terms, change);
  return {
    ...pattern,
    ...(given(change.worksHolidays, terms.worksHolidays, false) && { worksHolidays: true }),
    region: given(change.region, terms.region, region),
    fullTimeHours: given(change.fullTimeHours, keptFullTimeHours(terms, pattern), defaultFullTimeHours(pattern)),
    reducedHours: given(change.reducedHours, terms.reducedHours, false),
  };
}

export const schedulesField = z
  .array(z.strictObject({ from: optional(isoDate), ...termFields }))
  .min(1)
  .max(1000);

/** The first holds from the start, whatever its date. */
export function restoredSchedules(given: z.output<typeof schedulesField>, region: string): Schedule[] {
  if (given.some(({ from }, index) => index > 0 && (from ?? '') <= (given[index - 1]?.from ?? '')))
    throw invalidField('schedules', { code: 'malformed', why: 'schedule-order' });
  return given.map(({ from = null, ...terms }, index) => ({
    from: index === 0 ? null : from,
    ...changedTerms(defaultTerms(region), terms, region),
  }));
}

export const countAlike = (a: Terms, b: Terms) =>
  a.region === b.region &&
  a.fullTimeHours === b.fullTimeHours &&
  a.worksHolidays === b.worksHolidays &&
  samePattern(a, b);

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

const isPregnancy = ({ reducedHours }: Terms) => reducedHours === 'pregnancy';

function rescheduledPeriods(before: Scheduled, after: Scheduled): Period[] {
  if (before.schedules === after.schedules) return [];
  const starts = distinct([...before.schedules, ...after.schedules].map(({ from }) => from)).sort();
  const cuts = [null, ...starts].map((from) => ({ ...scheduleOn(after, from ?? ''), from }));
  return schedulesIn({ schedules: cuts }, ALL_TIME).filter(({ startDate, schedule }) => {
    const was = scheduleOn(before, startDate);
    if (!countAlike(was, schedule) || isPregnancy(was) !== isPregnancy(schedule)) return true;
    return !countAlike(pricingTermsOn(before, startDate), pricingTermsOn(after, startDate));
  });
}

/** The dates that two versions of someone count differently. A changed night reaches the day after it. */
export function changedPeriods(before: Scheduled, after: Scheduled): Period[] {
  const singleDates = datesThatDiffer(before.roster, after.roster).map((date) => ({ startDate: date, endDate: date }));
  const morningAfter = (worker: Scheduled, date: IsoDate) => morningEndOf(shiftsOf(worker, date));
  return [...rescheduledPeriods(before, after), ...singleDates].map(({ startDate, endDate }) => ({
    startDate,
    endDate: morningAfter(before, endDate) === morningAfter(after, endDate) ? endDate : addDays(endDate, 1),
  }));
}
