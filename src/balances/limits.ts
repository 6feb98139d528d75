// A type's limits: so many days in a calendar month, in a leave year, or for one event.
import type { Sql } from '../base/database/sql.js';
import {
  addDays,
  addMonths,
  ALL_TIME,
  dayNumber,
  monthOf,
  periodHas,
  spanning,
  type IsoDate,
  type Period,
} from '../base/dates.js';
import { leaveYearAround, type LeaveYearStart } from '../base/leave-defaults.js';
import { distinct, indexBy, sumOf } from '../base/lists.js';
import { invalidField, Problem } from '../base/problem.js';
import { toDays, toUnits, type Units } from '../base/units.js';
import { totalOf } from '../calendar/counting.rules.js';
import type { Employee } from '../people/employees.js';
import type { OtherPlans } from '../plans/kind.js';
import { livePlansIn } from '../plans/plan-queries.js';
import type { PlanCore } from '../plans/plan.js';
import { scenariosOf, waitsToReplace } from '../plans/scenarios.rules.js';
import { listLeaveTypes } from './leave-types.js';
import { isLeave, type LeavePlan, type LeaveType, type Limit } from './leave.rules.js';

/** The days that count together under a limit. */
interface LimitPeriod extends Period {
  eventDate?: IsoDate | null;
  apartDays?: number;
}

function limitPeriodAround(
  { per, apartDays }: Limit,
  date: IsoDate,
  yearStart: LeaveYearStart,
  eventDate?: IsoDate | null,
): LimitPeriod {
  if (per === 'event') return { ...ALL_TIME, eventDate, apartDays };
  if (per === 'year') return leaveYearAround(date, yearStart);
  const startDate = `${monthOf(date)}-01`;
  return { startDate, endDate: addDays(addMonths(startDate, 1), -1) };
}

/** The dates whose plans count with a plan of this type and period. */
export const limitsReach = ({ limits }: LeaveType, period: Period, { leaveYearStart }: Employee): Period =>
  limits
    .flatMap((limit) =>
      [period.startDate, period.endDate].map((date) => limitPeriodAround(limit, date, leaveYearStart)),
    )
    .reduce<Period>(spanning, period);

const isOneEvent = (a: IsoDate, b: IsoDate, apartDays = 1) => Math.abs(dayNumber(a) - dayNumber(b)) < apartDays;

function unitsIn(period: LimitPeriod, { details }: LeavePlan): Units {
  const { eventDate, apartDays } = period;
  if (eventDate && !(details.eventDate && isOneEvent(eventDate, details.eventDate, apartDays))) return 0;
  return totalOf(details.days.filter(({ date }) => periodHas(period, date)));
}

/** What is left in the period if the waiting changes end in the way that takes most. It is never negative. */
function leftIn(period: LimitPeriod, limit: Limit, scenarios: LeavePlan[][]) {
  const shares = scenarios.map((plans) => plans.map((plan) => unitsIn(period, plan)).filter((units) => units > 0));
  const taken: Units = Math.max(...shares.map((each) => sumOf(each, (units) => units)));
  const pieces = Math.max(...shares.map((each) => each.length));
  return {
    taken,
    units: Math.max(toUnits(limit.days) - taken, 0),
    pieces: limit.pieces === undefined ? undefined : Math.max(limit.pieces - pieces, 0),
  };
}

const ofType = (plans: PlanCore[], { name }: LeaveType) =>
  plans.filter(isLeave).filter(({ details }) => details.leaveType === name);

function refusal(
  type: LeaveType,
  limit: Limit,
  period: LimitPeriod,
  requested: Units,
  left: ReturnType<typeof leftIn>,
) {
  const { eventDate = null } = period;
  const until = limit.per === 'event' ? null : period.endDate;
  const why = left.pieces === 0 ? 'pieces' : 'days';
  const figures = { requested: toDays(requested), available: toDays(left.units), until, eventDate };
  return new Problem('type-limit', { why, leaveType: type.name, limit, ...figures });
}

/** For a new submission. */
export function requireEventDate({ name, limits }: LeaveType, eventDate: IsoDate | null | undefined): void {
  if (eventDate || !limits.some(({ per }) => per === 'event')) return;
  const message = `is required, because ${name} is limited for each event`;
  throw invalidField('eventDate', { code: 'required', message });
}

/** `earlier` is the plan before this change or recount. One that lay outside the window already may stay there. */
function requireWithinWindow(plan: LeavePlan, type: LeaveType, limit: Limit, earlier: LeavePlan | undefined): void {
  const { eventDate } = plan.details;
  if (!limit.window || !eventDate) return;
  const { before, after } = limit.window;
  const windowAround = (date: IsoDate) => ({ from: addDays(date, -before), to: addDays(date, after) });
  function liesOutside({ details }: LeavePlan) {
    const { from, to } = windowAround(details.eventDate ?? (eventDate as IsoDate));
    return details.days.some(({ date }) => date < from || date > to);
  }
  if (!liesOutside(plan) || (earlier && liesOutside(earlier))) return;
  throw new Problem('type-limit', {
    why: 'window',
    leaveType: type.name,
    limit,
    eventDate,
    ...windowAround(eventDate),
  });
}

/** Refuses a plan that would pass a limit, however the employee's waiting changes end. */
export function requireWithinLimits(
  plan: LeavePlan,
  type: LeaveType,
  othersIn: OtherPlans,
  employee: Employee,
  beforeRecount?: LeavePlan,
): void {
  if (type.limits.length === 0) return;
  const others = ofType(othersIn(limitsReach(type, plan, employee)), type);
  const original = others.find((other) => waitsToReplace(plan, other));
  // Where the plan stands, its original or its waiting change does not.
  const scenarios = scenariosOf([...others, plan])
    .filter((plans) => plans.includes(plan))
    .map((plans) => plans.filter((other) => other !== plan));
  const { days, eventDate } = plan.details;
  // A plan from before its type had a limit for each event names no event.
  for (const limit of type.limits.filter(({ per }) => per !== 'event' || eventDate)) {
    requireWithinWindow(plan, type, limit, beforeRecount ?? original);
    const periods = days.map(({ date }) => limitPeriodAround(limit, date, employee.leaveYearStart, eventDate));
    for (const period of indexBy(periods, ({ startDate }) => startDate).values()) {
      const requested = unitsIn(period, plan);
      // Even under a limit that has been lowered, approved leave may be moved or shortened.
      if (original && requested <= unitsIn(period, original)) continue;
      const left = leftIn(period, limit, scenarios);
      if (requested > left.units || left.pieces === 0) throw refusal(type, limit, period, requested, left);
    }
  }
}

/** Each event once, by the earliest of its dates. */
function eventsOf(plans: LeavePlan[], { apartDays }: Limit): IsoDate[] {
  const events: IsoDate[] = [];
  for (const date of distinct(plans.map(({ details }) => details.eventDate)).sort())
    if (!events.some((event) => isOneEvent(event, date, apartDays))) events.push(date);
  return events;
}

function leftOf(type: LeaveType, plans: LeavePlan[], on: IsoDate, yearStart: LeaveYearStart) {
  return type.limits.flatMap((limit) => {
    const isForEvent = limit.per === 'event';
    const eventDates = isForEvent ? eventsOf(plans, limit) : [];
    return (eventDates.length > 0 ? eventDates : [null]).map((eventDate) => {
      const period = limitPeriodAround(limit, on, yearStart, eventDate);
      const { taken, units, pieces } = leftIn(period, limit, isForEvent && !eventDate ? [[]] : scenariosOf(plans));
      return {
        leaveType: type.name,
        per: limit.per,
        days: limit.days,
        taken: toDays(taken),
        available: toDays(units),
        piecesLeft: pieces ?? null,
        until: isForEvent ? null : period.endDate,
        eventDate,
      };
    });
  });
}

export async function readLimitsLeft(sql: Sql, { employeeId, leaveYearStart }: Employee, on: IsoDate) {
  const [types, plans] = await sql.batch((batch) => [
    listLeaveTypes(batch),
    livePlansIn(batch, [{ employeeId, ...ALL_TIME }]),
  ]);
  return types.flatMap((type) => leftOf(type, ofType(plans.get(employeeId) ?? [], type), on, leaveYearStart));
}
