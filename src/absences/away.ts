// Who is away and when, and never why.
import { isLeave } from '../balances/leave.rules.js';
import { andIf, fragment, type Sql } from '../base/database/sql.js';
import { addDays, MINUTES_A_DAY, type IsoDate } from '../base/dates.js';
import { shiftsOf, type Scheduled } from '../calendar/schedule.rules.js';
import type { Span } from '../calendar/work-week.rules.js';
import type { Context } from '../context.js';
import { dateOfMinute, onDate } from '../plans/booking.rules.js';
import { kindOf, type Kind } from '../plans/kind.js';
import type { Plan, PlanCore } from '../plans/plan.js';

/** In wall-clock minutes since 1970. */
export interface Interval {
  from: number;
  to: number;
  allDay: boolean;
}

/** Leave "from 14:00" books the rest of the day, but someone is away only for their working hours. */
function intervalOf(worker: Scheduled, [from, to]: Span, leaveDate: IsoDate | undefined): Interval {
  const date = leaveDate ?? dateOfMinute(from);
  const shifts = leaveDate ? shiftsOf(worker, date).map((shift) => onDate(date, shift)) : [];
  const start = shifts[0]?.[0];
  const end = shifts.at(-1)?.[1];
  if (start === undefined || end === undefined)
    return { from, to, allDay: from % MINUTES_A_DAY === 0 && to % MINUTES_A_DAY === 0 };
  // It was counted by another schedule.
  if (to <= start || from >= end) return { from, to, allDay: false };
  if (from > start || to < end) return { from: Math.max(from, start), to: Math.min(to, end), allDay: false };
  const [midnight, nextMidnight] = onDate(date, [0, MINUTES_A_DAY]);
  return { from: midnight, to: nextMidnight, allDay: true };
}

/** Leave has one for each of its counted days. */
export function unjoinedIntervalsOf(kind: Kind, plan: PlanCore, worker: Scheduled): Interval[] {
  const leaveDays = isLeave(plan) ? plan.details.days : [];
  return kind.booked(plan).map((span, index) => intervalOf(worker, span, leaveDays[index]?.date));
}

/** Whole days that follow each other are one interval. */
export function intervalsOf(kind: Kind, plan: PlanCore & Scheduled): Interval[] {
  const intervals: Interval[] = [];
  for (const interval of unjoinedIntervalsOf(kind, plan, plan)) {
    const last = intervals.at(-1);
    if (last?.allDay && interval.allDay && last.to === interval.from) last.to = interval.to;
    else intervals.push(interval);
  }
  return intervals;
}

function datesAndTimesOf({ from, to, allDay }: Interval) {
  const timeOf = (minute: number) => new Date(minute * 60_000).toISOString().slice(11, 16);
  return {
    startDate: dateOfMinute(from),
    endDate: dateOfMinute(to - 1),
    startTime: allDay ? null : timeOf(from),
    endTime: allDay ? null : timeOf(to).replace('00:00', '24:00'),
  };
}

/** Overtime is time at work, so it is not among them. */
export const AWAY_KINDS = ['leave-plan', 'trip-plan'] as const;

export type Whose = { employeeId: string } | { team: string };
export type AwayPlan = PlanCore & Pick<Plan, 'version' | 'statusAt'> & Scheduled & { name: string | null };

export const awayPlans = (sql: Sql, whose: Whose, from: IsoDate, to?: IsoDate) => sql.rows<AwayPlan>`
  SELECT id, kind, "employeeId", "startDate", "endDate", status, details, version, "statusAt", name, schedules, roster
  FROM employees JOIN plans USING ("employeeId")
  WHERE ${'team' in whose ? fragment`team = ${whose.team}` : fragment`"employeeId" = ${whose.employeeId}`}
    AND status = 'Approved' AND kind = ANY (${AWAY_KINDS}::text[])
    AND "endDate" >= ${from}::date ${andIf(to, fragment`"startDate" <= ${to}::date`)}
  ORDER BY "startDate", id`;

/** Those that touch the dates. */
export async function absencesOf(sql: Sql, context: Context, whose: Whose, from: IsoDate, to: IsoDate) {
  const absencesIn = (plan: AwayPlan) =>
    intervalsOf(kindOf(context, plan), plan).map((interval) => ({
      employeeId: plan.employeeId,
      name: plan.name,
      ...datesAndTimesOf(interval),
    }));
  // The end of a night lies on the day after its plan's last.
  const plans = await awayPlans(sql, whose, addDays(from, -1), to);
  return plans.flatMap(absencesIn).filter(({ startDate, endDate }) => startDate <= to && endDate >= from);
}
