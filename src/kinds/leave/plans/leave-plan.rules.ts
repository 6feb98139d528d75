// What a leave plan asks for, and what it stores.
import { z } from 'zod';
import { checkPeriod, MAX_PLAN_DAYS, requestFields } from '../../../approvals/kind.js';
import type { PlanCore } from '../../../approvals/plan.js';
import type { IsoDate } from '../../../base/dates.js';
import { anyCase, days, externalId, isoDate, optional, timeOfDay } from '../../../base/fields.js';
import { distinct } from '../../../base/lists.js';
import { timesOfPart, type Absence, type CountedDay, type Part, type Times } from '../../../calendar/counting.rules.js';
import { weekOf } from '../../../people/employees.js';
import type { WorkWeek } from '../../../calendar/work-week.rules.js';

export const LEAVE = 'leave-plan';
export const ANNUAL = 'Annual';

export const leaveInput = z
  .strictObject({
    ...requestFields,
    leaveType: externalId,
    startDate: isoDate,
    endDate: isoDate,
    part: optional(anyCase(['am', 'pm'])),
    startTime: optional(timeOfDay),
    endTime: optional(timeOfDay),
    skipDates: optional(z.array(isoDate).max(MAX_PLAN_DAYS)),
    leaveDays: optional(days),
    replaces: optional(externalId).describe('The Approved plan whose place it takes once it is approved'),
  })
  .superRefine((input, context) => {
    const refuse = (field: string, message: string) => context.addIssue({ code: 'custom', path: [field], message });
    const { startDate, endDate, part, startTime, endTime, skipDates } = input;
    checkPeriod(input, context);
    if (part && startDate !== endDate)
      refuse('part', 'is for a single day; for half a first or last day, give startTime or endTime');
    if (part && (startTime ?? endTime)) refuse('part', 'cannot go with startTime or endTime');
    if (startDate === endDate && (startTime ?? '00:00') >= (endTime ?? '24:00'))
      refuse('endTime', 'must be after startTime');
    const outside = skipDates?.find((date) => date < startDate || date > endDate);
    if (outside) refuse('skipDates', `${outside} is not between startDate and endDate`);
  });
export type LeaveInput = z.output<typeof leaveInput>;

export interface LeaveDetails extends Times {
  leaveType: string;
  part?: Part;
  skipDates: IsoDate[];
  /** Those of `skipDates` that were cancelled after submission. */
  returnedDates?: IsoDate[];
  days: CountedDay[];
  /** As at submission, for counting a day again. */
  region: string;
  workWeek: WorkWeek | null;
}

export type LeavePlan = PlanCore<LeaveDetails>;

export const isLeave = <P extends PlanCore>(plan: P): plan is P & LeavePlan => plan.kind === LEAVE;

export const sameTypeName = (a: string, b: string) => a === b || a.toLowerCase() === b.toLowerCase();

export const absenceOf = ({
  startDate,
  endDate,
  details,
}: Pick<LeavePlan, 'startDate' | 'endDate' | 'details'>): Absence => ({ startDate, endDate, ...details });

export function timesOf({ part, startDate, startTime = null, endTime = null }: LeaveInput, week: WorkWeek): Times {
  return part ? timesOfPart(week, startDate, part) : { startTime, endTime };
}

export const sortedDates = (dates: IsoDate[] | null | undefined) => distinct(dates ?? []).sort();

/** Dates that were cancelled later make no difference, so both the first request and the plan as it stands match. */
export function asksForSameLeave({ details }: LeavePlan, input: LeaveInput): boolean {
  const { startTime, endTime } = timesOf(input, weekOf(details));
  const firstSkipped = (dates: IsoDate[]) => dates.filter((date) => !details.returnedDates?.includes(date)).join();
  return (
    sameTypeName(details.leaveType, input.leaveType) &&
    startTime === details.startTime &&
    endTime === details.endTime &&
    firstSkipped(sortedDates(input.skipDates)) === firstSkipped(details.skipDates)
  );
}

export function withoutDates({ details }: LeavePlan, dates: IsoDate[]): LeaveDetails | null {
  const returned = dates.filter((date) => !details.skipDates.includes(date));
  if (returned.length === 0) return details;
  const remaining = details.days.filter(({ date }) => !returned.includes(date));
  if (remaining.length === 0) return null;
  return {
    ...details,
    days: remaining,
    skipDates: sortedDates([...details.skipDates, ...returned]),
    returnedDates: sortedDates([...(details.returnedDates ?? []), ...returned]),
  };
}
