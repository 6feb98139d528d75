import { z } from 'zod';
import { onDate } from '../../approvals/booking.rules.js';
import type { Case, Kind, Rules } from '../../approvals/kind.js';
import type { Sql } from '../../base/database/sql.js';
import { ALL_TIME, spanning, type Period } from '../../base/dates.js';
import { Problem } from '../../base/problem.js';
import { toDays, toUnits } from '../../base/units.js';
import { countDays, spanOn, totalOf, type Counting } from '../../calendar/counting.rules.js';
import { weekOf } from '../../people/employees.js';
import { loadCalendar, type Calendar } from '../../calendar/holidays.js';
import {
  absenceOf,
  asksForSameLeave,
  LEAVE,
  leaveInput,
  sortedDates,
  timesOf,
  withoutDates,
  type LeaveDetails,
  type LeaveInput,
} from './plans/leave-plan.rules.js';
import { leaveTypeNamed, listLeaveTypes, type LeaveType } from './types/leave-types.js';
import { auditPermits } from './permits/audit.js';
import { openBalances } from './permits/admission.js';

export function countingFor(details: LeaveDetails, types: LeaveType[], calendar: Calendar): Counting {
  return {
    method: leaveTypeNamed(types, details.leaveType).counts,
    week: weekOf(details),
    isHoliday: (date) => calendar.holidayOn(details.region, date) !== undefined,
  };
}

export const noWorkingDays = () =>
  new Problem('no-working-days', 'Those dates and times hold no working time. Check the holidays and the work week.');

function checkCount({ days }: LeaveDetails, { leaveDays }: LeaveInput): void {
  if (days.length === 0) throw noWorkingDays();
  const expected = toDays(totalOf(days));
  if (leaveDays == null || toUnits(leaveDays) === totalOf(days)) return;
  throw new Problem(
    'leave-days-mismatch',
    `Those dates count as ${expected} days, not ${leaveDays}. Correct leaveDays, or leave it out.`,
    { expected },
  );
}

async function openRules(sql: Sql, cases: Case[]): Promise<Rules<LeaveInput, LeaveDetails>> {
  const period = cases.reduce<Period>(spanning, cases[0] ?? ALL_TIME);
  const employeeIds = cases.map(({ employee }) => employee.employeeId);
  const [types, calendar, balances] = await sql.batch((batch) => [
    listLeaveTypes(batch),
    loadCalendar(batch, period),
    openBalances(batch, employeeIds),
  ]);

  function counted({ startDate, endDate }: Period, details: LeaveDetails): LeaveDetails {
    const counting = countingFor(details, types, calendar);
    if (counting.method === 'working-days') calendar.requireCovered(details.region, { startDate, endDate });
    return { ...details, days: countDays(absenceOf({ startDate, endDate, details }), counting) };
  }

  return {
    reach: (of) => balances.reach(of, types),
    isRepeat: asksForSameLeave,
    refresh: (plan) => counted(plan, plan.details),

    detailsOf(input, employee) {
      const details = counted(input, {
        leaveType: leaveTypeNamed(types, input.leaveType).name,
        ...timesOf(input, weekOf(employee)),
        part: input.part ?? undefined,
        skipDates: sortedDates(input.skipDates),
        days: [],
        region: employee.region,
        workWeek: employee.workWeek,
      });
      checkCount(details, input);
      return details;
    },

    admit: (plan, othersIn, employee) =>
      balances.admit(plan, leaveTypeNamed(types, plan.details.leaveType), othersIn, employee),
  };
}

export const leaveKind: Kind<LeaveInput, LeaveDetails> = {
  name: LEAVE,
  lane: 'all',
  input: leaveInput,
  refusals: [
    'insufficient-balance',
    'no-working-days',
    'calendar-not-covered',
    'leave-days-mismatch',
    'unknown-leave-type',
  ],
  shown: z.object({
    leaveType: z.string(),
    startDate: z.iso.date(),
    endDate: z.iso.date(),
    startTime: z.string().nullable(),
    endTime: z.string().nullable(),
    skipDates: z.array(z.iso.date()),
    leaveDays: z.number(),
    days: z.array(z.object({ date: z.iso.date(), days: z.number() })),
    replaces: z.uuid().nullable(),
  }),
  previewed: ['leaveDays', 'days'],
  periodOf: ({ startDate, endDate }) => ({ startDate, endDate }),
  open: openRules,
  show: ({ startDate, endDate, targetId, details: { leaveType, startTime, endTime, skipDates, days } }) => ({
    leaveType,
    startDate,
    endDate,
    startTime,
    endTime,
    skipDates,
    leaveDays: toDays(totalOf(days)),
    days: days.map(({ date, units }) => ({ date, days: toDays(units) })),
    replaces: targetId,
  }),
  booked(plan) {
    const absence = absenceOf(plan);
    return plan.details.days.map(({ date }) => onDate(date, spanOn(absence, date)));
  },
  amount: ({ details }) => totalOf(details.days),
  without: withoutDates,
  targeting: {
    field: 'replaces',
    kind: LEAVE,
    effectOf: ({ id }) => ({ do: 'give-way', to: id }),
    cause: 'change-approved',
  },
  audit: auditPermits,
};
