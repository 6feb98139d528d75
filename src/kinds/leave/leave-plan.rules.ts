// What a leave plan asks for, and its days: at first, and again when a schedule or a holiday changes.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { WorkHistory } from '../../balances/charging.rules.js';
import { leaveTypeNamed, type LeaveDetails, type LeavePlan, type LeaveType } from '../../balances/leave.rules.js';
import { periodsMeet, type IsoDate, type Period } from '../../base/dates.js';
import { anyCase, days, externalId, isoDate, optional, refuserIn, timeOfDay } from '../../base/fields.js';
import { compareText, distinct, indexBy } from '../../base/lists.js';
import { invalidField, Problem } from '../../base/problem.js';
import { fromHours, timeOfUnits, toDays, toHours, toUnits, type Units } from '../../base/units.js';
import {
  askedOn,
  countDay,
  countDays,
  leaveTimeOf,
  timesOf,
  totalOf,
  type Absence,
  type CountedDay,
  type Halves,
} from '../../calendar/counting.rules.js';
import type { Calendar } from '../../calendar/holidays.js';
import { leaveDayOn, scheduleOn, schedulesIn, type Scheduled } from '../../calendar/schedule.rules.js';
import { PARTS } from '../../calendar/work-week.rules.js';
import { isEmployed, type Employed } from '../../people/employments.rules.js';
import {
  checkPeriod,
  MAX_PLAN_DAYS,
  requestFields,
  type ChangedHolidays,
  type NewCount,
  type WorkingTimeChange,
} from '../../plans/kind.js';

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
    override: optional(z.boolean()).describe(
      "For hr and admin: the company's rules do not bind it. Its history says so",
    ),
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

type Dated = Period & { details: LeaveDetails };

export const absenceOf = ({ startDate, endDate, details }: Dated): Absence => ({ startDate, endDate, ...details });

const sortedDates = (dates: IsoDate[] | null | undefined) => distinct(dates ?? []).sort();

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
    details.leaveType.toLowerCase() === asked.leaveType.toLowerCase() &&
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

interface Counter {
  types: LeaveType[];
  calendar: Calendar;
}

export const noWorkingDays = () => new Problem('no-working-days', {});

/** Every date is counted and priced by the schedule in force on it. */
export function counted({ types, calendar }: Counter, plan: Dated, worker: Scheduled): LeaveDetails {
  const { countedBy, ...asked } = plan.details;
  const { name, counts: method } = leaveTypeNamed(types, asked.leaveType);
  if (method === 'working-days')
    for (const { schedule, ...period } of schedulesIn(worker, plan))
      if (!schedule.worksHolidays) calendar.requireCovered(schedule.region, period);
  const details = { ...asked, leaveType: name, ...timesOf(absenceOf(plan), worker) };
  return { ...details, days: countDays(absenceOf({ ...plan, details }), { method, worker, holidays: calendar }) };
}

export const mismatch = (why: 'days' | 'hours', given: number, expected: number) =>
  new Problem('leave-days-mismatch', { why, expected, given });

/** The details of a submission, which must hold working time, and agree with any figure that it gives. */
export function submittedDetails(counter: Counter, input: LeaveInput, worker: Scheduled): LeaveDetails {
  const { startDate, endDate, leaveDays, leaveHours } = input;
  const plan = { startDate, endDate, details: uncountedDetails(input, worker) };
  const [from, to] = askedOn(absenceOf(plan), startDate, worker);
  if (startDate === endDate && !plan.details.part && to <= from)
    throw invalidField('endTime', { code: 'after', other: 'startTime' });

  const details = counted(counter, plan, worker);
  const units = totalOf(details.days);
  const hours = toHours(leaveTimeOf(details.days));
  if (units === 0) throw noWorkingDays();
  if (leaveDays != null && toUnits(leaveDays) !== units) throw mismatch('days', leaveDays, toDays(units));
  if (leaveHours != null && toHours(fromHours(leaveHours)) !== hours) throw mismatch('hours', leaveHours, hours);
  return details;
}

/** A plan may reach past the last working day by days that it did not count. They are never charged. */
export const whileEmployed = (employee: Employed, days: CountedDay[]) =>
  days.filter(({ date }) => isEmployed(employee, { startDate: date, endDate: date }));

function afterScheduleChange(counter: Counter, plan: Dated, employee: WorkHistory): LeaveDetails {
  const details = counted(counter, plan, employee);
  return { ...details, days: whileEmployed(employee, details.days) };
}

/** Only the dates on which the plan follows that region are counted again, and one that counts the same keeps its price. */
function afterHolidayChange(
  { types, calendar }: Counter,
  plan: Dated,
  employee: WorkHistory,
  { region, dates }: ChangedHolidays,
): LeaveDetails {
  const { startDate, endDate, details } = plan;
  const { countedBy } = details;
  const worker = countedBy
    ? { ...employee, schedules: [{ ...scheduleOn(employee, startDate), rota: undefined, ...countedBy, from: null }] }
    : employee;
  const counting = { method: leaveTypeNamed(types, details.leaveType).counts, worker, holidays: calendar };
  const named = dates.filter(
    (date) => date >= startDate && date <= endDate && scheduleOn(worker, date).region === region,
  );
  const recounted = named
    .flatMap((date) => countDay(absenceOf(plan), date, counting))
    .map((day) => {
      const before = details.days.find(({ date }) => date === day.date);
      if (before && isDeepStrictEqual(before, { ...day, worth: before.worth })) return before;
      // Permits are valued by the employee's schedules, so the week that such a plan remembers must not set its price.
      return countedBy ? { ...day, worth: timeOfUnits(day.units, leaveDayOn(employee, day.date)) } : day;
    });
  const days = [...details.days.filter(({ date }) => !named.includes(date)), ...whileEmployed(employee, recounted)];
  return { ...details, days: days.sort((a, b) => compareText(a.date, b.date)) };
}

/** The dates that two counts of a plan differ on. */
function changedDates(before: LeaveDetails, after: LeaveDetails): IsoDate[] {
  const was = indexBy(before.days, ({ date }) => date);
  const is = indexBy(after.days, ({ date }) => date);
  return distinct([...was.keys(), ...is.keys()])
    .filter((date) => !isDeepStrictEqual(was.get(date), is.get(date)))
    .sort();
}

export const unitsOn = (details: LeaveDetails | undefined, date: IsoDate): Units =>
  details?.days.find((day) => day.date === date)?.units ?? 0;

/** Nothing if the plan counts the same. */
export function recounted(
  counter: Counter,
  plan: Dated,
  employee: WorkHistory,
  { periods, holidays }: WorkingTimeChange,
): NewCount<LeaveDetails> | undefined {
  if (!periods.some((period) => periodsMeet(period, plan))) return undefined;
  const before = plan.details;
  const details = holidays
    ? afterHolidayChange(counter, plan, employee, holidays)
    : afterScheduleChange(counter, plan, employee);
  const dates = changedDates(before, details);
  if (dates.length === 0 && details.startTime === before.startTime && details.endTime === before.endTime)
    return undefined;
  return { details, dates, takesMore: dates.some((date) => unitsOn(details, date) > unitsOn(before, date)) };
}
