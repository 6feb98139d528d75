import { z } from 'zod';
import { onDate } from '../../approvals/booking.rules.js';
import type { Case, Kind, Rules } from '../../approvals/kind.js';
import type { Sql } from '../../base/database/sql.js';
import { ALL_TIME, spanning, type Period } from '../../base/dates.js';
import { toDays, toHours } from '../../base/units.js';
import { spanOn, totalOf, worthOf } from '../../calendar/counting.rules.js';
import { loadCalendar } from '../../calendar/holidays.js';
import { followAttendance } from './accrual/attendance-jobs.js';
import { openBalances } from './permits/admission.js';
import { auditPermits } from './permits/audit.js';
import { counted, submittedDetails } from './plans/counting.rules.js';
import {
  absenceOf,
  asksForSameLeave,
  LEAVE,
  leaveInput,
  withoutDates,
  type LeaveDetails,
  type LeaveInput,
} from './plans/leave-plan.rules.js';
import { findLeaveType, leaveTypeNamed } from './types/leave-type.rules.js';
import { listLeaveTypes, typeConcealment } from './types/leave-types.js';
import { admitWithinLimits, limitsReach, requireEventDate } from './types/limits.rules.js';

async function openRules(sql: Sql, cases: Case[]): Promise<Rules<LeaveInput, LeaveDetails>> {
  const period = cases.reduce<Period>(spanning, cases[0] ?? ALL_TIME);
  const employeeIds = cases.map(({ employee }) => employee.employeeId);
  const [types, calendar, balances] = await sql.batch((batch) => [
    listLeaveTypes(batch),
    loadCalendar(batch, period),
    openBalances(batch, employeeIds),
  ]);

  const counter = { types, calendar };

  return {
    reach(of) {
      const type = findLeaveType(types, (of.asked as Partial<LeaveInput> | undefined)?.leaveType ?? '');
      return spanning(balances.reach(of, types), type ? limitsReach(type, of) : of);
    },
    isRepeat(plan, input, employee) {
      const type = findLeaveType(types, input.leaveType);
      return type !== undefined && asksForSameLeave(plan, { ...input, leaveType: type.name }, employee);
    },
    refresh: (plan, employee) => counted(counter, plan, employee),

    detailsOf(input, employee) {
      requireEventDate(leaveTypeNamed(types, input.leaveType), input.eventDate);
      return submittedDetails(counter, input, employee);
    },

    admit(plan, othersIn, employee) {
      const type = leaveTypeNamed(types, plan.details.leaveType);
      admitWithinLimits(plan, type, othersIn);
      balances.admit(plan, type, othersIn, employee);
    },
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
    'type-limit',
  ],
  shown: z.object({
    leaveType: z.string(),
    startDate: z.iso.date(),
    endDate: z.iso.date(),
    startTime: z.string().nullable(),
    endTime: z.string().nullable(),
    skipDates: z.array(z.iso.date()),
    leaveDays: z.number(),
    leaveHours: z.number().describe('What it costs'),
    days: z.array(z.object({ date: z.iso.date(), days: z.number() })),
    replaces: z.uuid().nullable(),
  }),
  previewed: ['leaveDays', 'leaveHours', 'days'],
  private: {
    shown: z.object({ eventDate: z.iso.date().nullable() }),
    show: ({ details }) => ({ eventDate: details.eventDate ?? null }),
  },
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
    leaveHours: toHours(worthOf(days)),
    days: days.map(({ date, units }) => ({ date, days: toDays(units) })),
    replaces: targetId,
  }),
  booked(plan) {
    const absence = absenceOf(plan);
    return plan.details.days.map(({ date, span }) => onDate(date, span ?? spanOn(absence, date)));
  },
  amount: ({ details }) => totalOf(details.days),
  without: withoutDates,
  targeting: {
    field: 'replaces',
    kind: LEAVE,
    effectOf: ({ id }) => ({ do: 'give-way', to: id }),
    cause: 'change-approved',
  },
  concealment: typeConcealment,
  followUp: followAttendance,
  audit: auditPermits,
};
