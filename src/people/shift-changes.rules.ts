// What setting single dates makes of an employee's roster.
import { z } from 'zod';
import { addDays, type IsoDate } from '../base/dates.js';
import { advice, isoDate, refuserIn } from '../base/fields.js';
import { isObject } from '../base/json.js';
import { invalidField, invalidRequest, withMessage } from '../base/problem.js';
import { datesOfRoster, rosterWith, type SingleDates } from '../calendar/roster.rules.js';
import { shiftsOf, type Scheduled } from '../calendar/schedule.rules.js';
import { shiftsField } from '../calendar/shift-fields.rules.js';
import { endsBefore } from '../calendar/work-week.rules.js';

/** Over ten years. */
export const MAX_DATES_A_REQUEST = 4000;
/** Over fifty years. */
const MAX_DATES_AN_EMPLOYEE = 20_000;

function refuseTooMany(dates: unknown, context: z.RefinementCtx): unknown {
  if (isObject(dates) && Object.keys(dates).length > MAX_DATES_A_REQUEST)
    refuserIn(context)([], { code: 'too-many-dates', limit: MAX_DATES_A_REQUEST });
  return dates;
}

const NOT_A_DATE = advice({
  code: 'malformed',
  why: 'date',
  message: 'must be a real date from 1900 to 2999, as YYYY-MM-DD',
});

export const singleDatesField = z.preprocess(
  refuseTooMany,
  z.record(isoDate, shiftsField.nullable(), {
    error: ({ code }) => (code === 'invalid_key' ? NOT_A_DATE : undefined),
  }),
);

/** The day before or after, if one of the two has a night that runs into the other's first shift. */
function clashingNeighbour(worker: Scheduled, date: IsoDate): IsoDate | undefined {
  const dayBefore = addDays(date, -1);
  const dayAfter = addDays(date, 1);
  if (!endsBefore(shiftsOf(worker, dayBefore), shiftsOf(worker, date))) return dayBefore;
  return endsBefore(shiftsOf(worker, date), shiftsOf(worker, dayAfter)) ? undefined : dayAfter;
}

function requireNoClash(worker: Scheduled, dates: IsoDate[], code: 'shifts-overlap' | 'single-date-overlaps'): void {
  const clashes = dates.flatMap((path) => {
    const date = clashingNeighbour(worker, path);
    return date ? { path, ...withMessage({ code, date }) } : [];
  });
  if (clashes.length > 0) throw invalidRequest(clashes);
}

export function withSingleDates<Worker extends Scheduled>(stored: Worker, dates: SingleDates): Worker {
  const worker = { ...stored, roster: rosterWith(stored.roster, dates) };
  if (datesOfRoster(worker.roster).length > MAX_DATES_AN_EMPLOYEE)
    throw invalidField('shifts', { code: 'too-many-dates', limit: MAX_DATES_AN_EMPLOYEE });
  requireNoClash(worker, Object.keys(dates), 'shifts-overlap');
  return worker;
}

/** Single dates outlast a change of schedule, so the new one must fit around them. */
export function requireSingleDatesFit<Worker extends Scheduled>(before: Worker, after: Worker): Worker {
  if (before.schedules !== after.schedules) requireNoClash(after, datesOfRoster(after.roster), 'single-date-overlaps');
  return after;
}
