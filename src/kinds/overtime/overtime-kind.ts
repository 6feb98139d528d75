// Overtime as a kind of plan.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { isLeave } from '../../balances/leave.rules.js';
import type { Sql } from '../../base/database/sql.js';
import {
  addDays,
  ALL_TIME,
  datesIn,
  MINUTES_A_DAY,
  spanning,
  weekAround,
  weekdayOf,
  type IsoDate,
  type Period,
} from '../../base/dates.js';
import { anyCase, fault, isoDate, optional, timeOfDay } from '../../base/fields.js';
import { loadCalendar, type Calendar, type HolidayOverride } from '../../calendar/holidays.js';
import { scheduleOn, shiftsOf, workingTimeAround, workingTimeOn } from '../../calendar/schedule.rules.js';
import { minutesIn } from '../../calendar/work-week.rules.js';
import type { Employee } from '../../people/employees.js';
import { onDate } from '../../plans/booking.rules.js';
import { requestFields, type Kind, type ProposedPlan, type Rules } from '../../plans/kind.js';
import type { PlanCore } from '../../plans/plan.js';
import { leaveKind } from '../leave/leave-kind.js';
import {
  COMPENSATIONS,
  isOvertime,
  minutesAsHours,
  minutesWorked,
  outsideWorkingTime,
  OVERTIME,
  requireSomeOvertime,
  requireWithinWeeklyLimit,
  spanOf,
  spansOutside,
  spansWorked,
  WEEKLY_LIMIT_HOURS,
  type Overtime,
  type OvertimeDetails,
} from './overtime.rules.js';

const SUNDAY = 6;

const overtimeInput = z
  .strictObject({
    ...requestFields,
    date: isoDate,
    startTime: timeOfDay.refine((time) => time !== '24:00', fault({ code: 'malformed', why: 'late-start' })),
    endTime: timeOfDay,
    breakMinutes: optional(z.int().min(0).max(MINUTES_A_DAY)).describe('Taken off the time outside working time'),
    compensation: optional(anyCase(COMPENSATIONS)).describe('With `leave`, its approval grants Compensatory leave'),
  })
  .refine(({ startTime, endTime }) => startTime !== endTime, {
    path: ['endTime'],
    ...fault({ code: 'differ', other: 'startTime' }),
  });
type OvertimeInput = z.output<typeof overtimeInput>;

const askedIn = ({ startTime, endTime, breakMinutes, compensation }: OvertimeInput | OvertimeDetails) => ({
  startTime,
  endTime,
  breakMinutes: breakMinutes ?? 0,
  compensation: compensation ?? 'pay',
});

function counted(asked: OvertimeDetails, date: IsoDate, employee: Employee, calendar: Calendar): OvertimeDetails {
  const outside = outsideWorkingTime(spanOf(asked), workingTimeAround(employee, calendar, date));
  const { region } = scheduleOn(employee, date);
  // The law's rate for a holiday holds also for someone who works on holidays.
  const isRestDay = weekdayOf(date) === SUNDAY || calendar.freeOn(region, date) === 'day';
  const koreanRates = isRestDay ? 'kr-rest-day' : 'kr';
  return { ...asked, outside, rates: region === 'KR' ? koreanRates : undefined };
}

/** The scheduled minutes of the week that holidays and approved leave free. */
function minutesOffIn(week: Period, employee: Employee, calendar: Calendar, plans: PlanCore[]): number {
  const dates = datesIn(week);
  const due = dates.flatMap((date) => workingTimeOn(employee, calendar, date).map((span) => onDate(date, span)));
  const away = plans.filter(isLeave).flatMap((plan) => (plan.status === 'Approved' ? leaveKind.booked(plan) : []));
  return minutesIn(dates.flatMap((date) => shiftsOf(employee, date))) - minutesIn(spansOutside(due, away));
}

async function readRules(
  sql: Sql,
  proposed: ProposedPlan[],
  unsavedHolidays?: HolidayOverride[],
): Promise<Rules<OvertimeInput, OvertimeDetails>> {
  const { startDate, endDate } = proposed.reduce<Period>(spanning, proposed[0] ?? ALL_TIME);
  const around = { startDate: addDays(startDate, -7), endDate: addDays(endDate, 7) };
  const calendar = await loadCalendar(sql, around, unsavedHolidays);
  const refresh = ({ details, startDate: date }: Overtime, employee: Employee) =>
    details.outside ? counted(details, date, employee, calendar) : details;
  return {
    periodToRead: (of) => weekAround(of.startDate),
    detailsOf: (input, employee) => counted(askedIn(input), input.date, employee, calendar),
    refresh,
    recount(plan, employee) {
      const details = refresh(plan, employee);
      const asStored: unknown = JSON.parse(JSON.stringify(details));
      return isDeepStrictEqual(asStored, plan.details) ? undefined : { details, dates: datesIn(plan) };
    },
    isRepeat({ details }, input) {
      const stored = askedIn(details);
      const asked = askedIn(input);
      const sameTimes = spanOf(stored).join() === spanOf(asked).join() && stored.breakMinutes === asked.breakMinutes;
      return sameTimes && stored.compensation === asked.compensation;
    },
    check(plan, othersIn, employee) {
      requireSomeOvertime(plan.details);
      const limitHours = WEEKLY_LIMIT_HOURS[scheduleOn(employee, plan.startDate).region];
      if (limitHours === undefined) return;
      const week = weekAround(plan.startDate);
      const others = othersIn(week);
      requireWithinWeeklyLimit(
        plan,
        others.filter(isOvertime),
        limitHours,
        minutesOffIn(week, employee, calendar, others),
      );
    },
  };
}

export const overtimeKind: Kind<OvertimeInput, OvertimeDetails> = {
  name: OVERTIME,
  lane: 2,
  input: overtimeInput,
  refusals: ['not-overtime', 'weekly-limit'],
  shown: z.object({
    date: z.iso.date(),
    startTime: z.string(),
    endTime: z.string(),
    breakMinutes: z.int(),
    compensation: z.enum(COMPENSATIONS),
    hours: z.number().describe('Its time outside working time, less the break'),
  }),
  previewed: ['hours'],
  periodOf: ({ date }) => ({ startDate: date, endDate: date }),
  readRules,
  show: (plan) => ({ date: plan.startDate, ...askedIn(plan.details), hours: minutesAsHours(minutesWorked(plan)) }),
  booked: (plan) => spansWorked(plan).map((span) => onDate(plan.startDate, span)),
  amount: minutesWorked,
};
