// What a leave plan asks for.
import { z } from 'zod';
import type { LeaveDetails, LeavePlan } from '../../balances/leave.rules.js';
import type { IsoDate } from '../../base/dates.js';
import { anyCase, days, externalId, isoDate, optional, refuserIn, timeOfDay } from '../../base/fields.js';
import { distinct } from '../../base/lists.js';
import { timesOf, type Absence, type Halves } from '../../calendar/counting.rules.js';
import type { Scheduled } from '../../calendar/schedule.rules.js';
import { PARTS } from '../../calendar/work-week.rules.js';
import { checkPeriod, MAX_PLAN_DAYS, requestFields } from '../../plans/kind.js';

export const leaveInput = z
  .strictObject({
    ...requestFields,
    leaveType: externalId,
    startDate: isoDate,
    endDate: isoDate,
    part: optional(anyCase(PARTS)),
    startPart: optional(anyCase(['pm'])).describe('The first day is its second half only'),
    endPart: optional(anyCase(['am'])).describe('The last day is its first half only'),
    startTime: optional(timeOfDay),
    endTime: optional(timeOfDay),
    skipDates: optional(z.array(isoDate).max(MAX_PLAN_DAYS)),
    leaveDays: optional(days),
    leaveHours: optional(z.number().min(0)).describe(
      'Like leaveDays, a check: the plan is refused if it costs other hours',
    ),
    eventDate: optional(isoDate).describe('The day of the birth or other event, for a type that is limited by event'),
    replaces: optional(externalId).describe('The Approved plan whose place it takes once it is approved'),
  })
  .superRefine((input, context) => {
    const refuse = refuserIn(context);
    const { startDate, endDate, part, startPart, endPart, startTime, endTime, skipDates } = input;
    checkPeriod(input, context);
    if (part && startDate !== endDate)
      refuse('part', {
        code: 'not-with',
        other: 'endDate',
        message: 'is for a single day; for half a first or last day, give startPart or endPart',
      });
    const clock = startTime ? 'startTime' : endTime && 'endTime';
    const refuseBeside = (field: string, other?: string | null) => other && refuse(field, { code: 'not-with', other });
    if (part) refuseBeside('part', clock);
    if (startPart) refuseBeside('startPart', part ? 'part' : clock);
    if (endPart) refuseBeside('endPart', part ? 'part' : clock);
    if (endPart && startDate === endDate) refuseBeside('endPart', startPart && 'startPart');
    // Whether an earlier endTime is in the next morning depends on the schedule.
    if (startDate === endDate && (startTime === '24:00' || startTime === (endTime ?? '24:00')))
      refuse('endTime', { code: 'after', other: 'startTime' });
    const outside = skipDates?.find((date) => date < startDate || date > endDate);
    if (outside) refuse('skipDates', { code: 'outside-plan', date: outside });
  });
export type LeaveInput = z.output<typeof leaveInput>;

export const sameTypeName = (a: string, b: string) => a === b || a.toLowerCase() === b.toLowerCase();

export const absenceOf = ({
  startDate,
  endDate,
  details,
}: Pick<LeavePlan, 'startDate' | 'endDate' | 'details'>): Absence => ({ startDate, endDate, ...details });

export const sortedDates = (dates: IsoDate[] | null | undefined) => distinct(dates ?? []).sort();

/** What the input asks for, before its days are counted. */
export function uncountedDetails(input: LeaveInput, worker: Scheduled): LeaveDetails {
  const { startDate, endDate, startTime = null, endTime = null } = input;
  const halves: Halves =
    startDate === endDate
      ? { part: input.part ?? input.startPart ?? input.endPart ?? undefined }
      : { startPart: input.startPart ?? undefined, endPart: input.endPart ?? undefined };
  return {
    leaveType: input.leaveType,
    ...timesOf({ startDate, endDate, startTime, endTime, ...halves }, worker),
    ...halves,
    skipDates: sortedDates(input.skipDates),
    days: [],
    eventDate: input.eventDate ?? undefined,
  };
}

/** Dates that were cancelled later make no difference, so both the first request and the plan as it stands match. */
export function asksForSameLeave({ details }: LeavePlan, input: LeaveInput, worker: Scheduled): boolean {
  const asked = uncountedDetails(input, worker);
  const sameTimes = asked.startTime === details.startTime && asked.endTime === details.endTime;
  const firstSkipped = (dates: IsoDate[]) => dates.filter((date) => !details.returnedDates?.includes(date)).join();
  return (
    sameTypeName(details.leaveType, asked.leaveType) &&
    (asked.part && details.part ? asked.part === details.part : sameTimes) &&
    (asked.eventDate ?? details.eventDate) === details.eventDate &&
    firstSkipped(asked.skipDates) === firstSkipped(details.skipDates)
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
