// Leave as a kind of plan.
import { z } from 'zod';
import { readBalanceChecks } from '../../balances/balance-check.js';
import { listLeaveTypes } from '../../balances/leave-types.js';
import { findLeaveType, isLeave, LEAVE, leaveTypeNamed, type LeaveDetails } from '../../balances/leave.rules.js';
import { limitsReach, requireEventDate, requireWithinLimits } from '../../balances/limits.js';
import type { Sql } from '../../base/database/sql.js';
import { ALL_TIME, spanning, type Period } from '../../base/dates.js';
import { distinct } from '../../base/lists.js';
import { Problem } from '../../base/problem.js';
import { toDays, toHours } from '../../base/units.js';
import { leaveTimeOf, spanOn, totalOf } from '../../calendar/counting.rules.js';
import { loadCalendar, type HolidayOverride } from '../../calendar/holidays.js';
import type { Scheduled } from '../../calendar/schedule.rules.js';
import { PARTS } from '../../calendar/work-week.rules.js';
import { teamsWithRules } from '../../people/teams.js';
import { onDate } from '../../plans/booking.rules.js';
import type { Kind, ProposedPlan, Rules } from '../../plans/kind.js';
import { requireSelfService, requireTeamRules, requireTypeRules } from './company.rules.js';
import {
  absenceOf,
  asksForSameLeave,
  counted,
  leaveInput,
  recounted,
  submittedDetails,
  withoutDates,
  type LeaveInput,
} from './leave-plan.rules.js';
import { withQuarterTimes, withTypeRead } from './written-types.js';

async function readRules(
  sql: Sql,
  proposed: ProposedPlan[],
  unsavedHolidays?: HolidayOverride[],
): Promise<Rules<LeaveInput, LeaveDetails>> {
  const period = proposed.reduce<Period>(spanning, proposed[0] ?? ALL_TIME);
  const employeeIds = proposed.map(({ employee }) => employee.employeeId);
  const teamNames = distinct(proposed.map(({ employee, requester }) => requester && employee.team));
  const [types, calendar, balances, teams] = await sql.batch((batch) => [
    listLeaveTypes(batch),
    loadCalendar(batch, period, unsavedHolidays),
    readBalanceChecks(batch, employeeIds),
    teamsWithRules(batch, teamNames),
  ]);
  const counter = { types, calendar };

  /** Part of a day that cannot be placed keeps its word, and is refused as an unknown type. */
  function interpret(written: LeaveInput, employee: Scheduled): LeaveInput {
    const read = findLeaveType(types, written.leaveType) ? written : withTypeRead(written, types);
    return typeof read === 'string' ? written : withQuarterTimes(read, employee);
  }

  return {
    interpret,
    periodToRead(of) {
      const asked = of.asked as LeaveInput | undefined;
      const type = asked?.leaveType ? findLeaveType(types, interpret(asked, of.employee).leaveType) : undefined;
      return spanning(balances.reach(of, types), type ? limitsReach(type, of, of.employee) : of);
    },
    countsTeam({ employee, requester, asked }) {
      if (!requester || teams.get(employee.team)?.maxAway == null) return false;
      return findLeaveType(types, (asked as LeaveInput).leaveType)?.needsBalance ?? false;
    },
    isRepeat(plan, input, employee) {
      const type = findLeaveType(types, input.leaveType);
      return type !== undefined && asksForSameLeave(plan, { ...input, leaveType: type.name }, employee);
    },
    refresh: (plan, employee) => counted(counter, plan, employee),
    recount: (plan, employee, change) => recounted(counter, plan, employee, change),
    detailsOf(input, employee) {
      requireEventDate(leaveTypeNamed(types, input.leaveType), input.eventDate);
      return submittedDetails(counter, input, employee);
    },
    checkNew(plan, { employee, target, requester, clock, teamPlansIn }) {
      const type = leaveTypeNamed(types, plan.details.leaveType);
      if (type.retired) throw new Problem('unknown-leave-type', { why: 'retired', leaveType: type.name });
      if (!requester) return;
      const original = target && isLeave(target) ? target : undefined;
      if (requester === 'employee') {
        requireSelfService(type);
        if (original) requireSelfService(leaveTypeNamed(types, original.details.leaveType));
      }
      const asked = { plan, type, original, worker: employee, holidays: calendar, clock };
      requireTypeRules(asked);
      const team = teams.get(employee.team);
      if (team) requireTeamRules(asked, team, teamPlansIn);
    },
    check(plan, othersIn, employee, beforeRecount) {
      const type = leaveTypeNamed(types, plan.details.leaveType);
      requireWithinLimits(plan, type, othersIn, employee, beforeRecount);
      balances.requireEnough(plan, type, othersIn, employee);
    },
    checkLimits: (plan, othersIn, employee) =>
      requireWithinLimits(plan, leaveTypeNamed(types, plan.details.leaveType), othersIn, employee),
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
    'company-rule',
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
    shown: z.object({
      eventDate: z.iso.date().nullable(),
      part: z.enum(PARTS).nullable().describe('As it was asked for, like startPart and endPart'),
      startPart: z.literal('pm').nullable(),
      endPart: z.literal('am').nullable(),
    }),
    show: ({ details: { eventDate = null, part = null, startPart = null, endPart = null } }) => ({
      eventDate,
      part,
      startPart,
      endPart,
    }),
  },
  periodOf: ({ startDate, endDate }) => ({ startDate, endDate }),
  readRules,
  show: ({ startDate, endDate, targetId, details: { leaveType, startTime, endTime, skipDates, days } }) => ({
    leaveType,
    startDate,
    endDate,
    startTime,
    endTime,
    skipDates,
    leaveDays: toDays(totalOf(days)),
    leaveHours: toHours(leaveTimeOf(days)),
    days: days.map(({ date, units }) => ({ date, days: toDays(units) })),
    replaces: targetId,
  }),
  booked(plan) {
    const absence = absenceOf(plan);
    return plan.details.days.map(({ date, span }) => onDate(date, span ?? spanOn(absence, date)));
  },
  amount: ({ details }) => totalOf(details.days),
  without: withoutDates,
  isPartlyCancelled: ({ details }) => details.returnedDates !== undefined,
  targeting: {
    field: 'replaces',
    kind: LEAVE,
    effectOf: ({ id }) => ({ do: 'give-way', to: id }),
    cause: 'change-approved',
  },
};
