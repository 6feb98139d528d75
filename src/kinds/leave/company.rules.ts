// The rules that a company sets for a leave type or a team. They bind only what a caller asks for.
import { isLeave, type LeavePlan, type LeaveType, type TypeRules } from '../../balances/leave.rules.js';
import type { Clock } from '../../base/clock.js';
import { addDays, MINUTES_A_DAY, type IsoDate } from '../../base/dates.js';
import { addTo, distinct } from '../../base/lists.js';
import { Problem } from '../../base/problem.js';
import { isWithin } from '../../base/regions.js';
import { toDays, toHours, UNITS_A_DAY } from '../../base/units.js';
import type { CountedDay } from '../../calendar/counting.rules.js';
import {
  scheduledUnitsOn,
  scheduleOn,
  shiftsOf,
  type Holidays,
  type Scheduled,
} from '../../calendar/schedule.rules.js';
import { minutesIn } from '../../calendar/work-week.rules.js';
import type { Team } from '../../people/teams.js';
import type { OtherPlans } from '../../plans/kind.js';
import { unitsOn } from './leave-plan.rules.js';

interface AskedLeave {
  plan: LeavePlan;
  type: LeaveType;
  /** The plan that it asks to replace. */
  original?: LeavePlan;
  worker: Scheduled;
  holidays: Holidays;
  clock: Pick<Clock, 'today'>;
}

/** `why` chooses the refusal's sentence, and `rule` is what callers read. */
const broken = <const Rule>(rule: Rule) => ({ why: rule, rule });

/** The dates on which the plan takes more than its original, in order. */
const newDatesOf = ({ details }: LeavePlan, original?: LeavePlan) =>
  details.days.filter(({ date, units }) => units > unitsOn(original?.details, date)).map(({ date }) => date);

/** For an `employee` caller who asks for leave of this type, or to be rid of it. */
export function requireSelfService({ name, rules }: LeaveType): void {
  if (rules.selfService === false) throw new Problem('company-rule', { ...broken('selfService'), leaveType: name });
}

function fitsUnit({ date, units }: CountedDay, unit: TypeRules['unit'], { type, worker, holidays }: AskedLeave) {
  // Beside half a holiday, the other half is all that there is to take.
  const whole = type.counts === 'working-days' ? scheduledUnitsOn(worker, holidays, date) : UNITS_A_DAY;
  if (units === whole) return true;
  if (unit === 'half-day') return units === UNITS_A_DAY / 2;
  const minutesOfDay = minutesIn(shiftsOf(worker, date)) || MINUTES_A_DAY;
  return unit === 'hour' && Math.round((units * minutesOfDay) / UNITS_A_DAY) % 60 === 0;
}

function isInSeason(date: IsoDate, { from, to }: NonNullable<TypeRules['season']>): boolean {
  const day = date.slice(5);
  return from <= to ? from <= day && day <= to : from <= day || day <= to;
}

function requireUnit(asked: AskedLeave, original?: LeavePlan): void {
  const { unit } = asked.type.rules;
  if (!unit) return;
  // A day that a change shortens must keep to the unit too.
  const changed = asked.plan.details.days.filter(({ date, units }) => units !== unitsOn(original?.details, date));
  const day = changed.find((each) => !fitsUnit(each, unit, asked));
  if (!day) return;
  const taken = { date: day.date, days: toDays(day.units), daysHours: toHours(day.worth) };
  throw new Problem('company-rule', { ...broken('unit'), leaveType: asked.type.name, unit, ...taken });
}

export function requireTypeRules(asked: AskedLeave): void {
  const { plan, type, worker, clock } = asked;
  const { regions, season, noticeDays } = type.rules;
  const leaveType = type.name;
  // Days that were taken as another type are new to this one.
  const original = asked.original?.details.leaveType === leaveType ? asked.original : undefined;
  const dates = newDatesOf(plan, original);

  if (regions) {
    const region = dates.map((date) => scheduleOn(worker, date).region).find((own) => !isWithin(own, regions));
    if (region) throw new Problem('company-rule', { ...broken('regions'), leaveType, region, regions });
  }
  if (season) {
    const date = dates.find((each) => !isInSeason(each, season));
    if (date) throw new Problem('company-rule', { ...broken('season'), leaveType, date, ...season });
  }
  if (noticeDays !== undefined) {
    const [date] = dates;
    const earliest = addDays(clock.today(), noticeDays);
    if (date && date < earliest)
      throw new Problem('company-rule', { ...broken('noticeDays'), leaveType, date, noticeDays, earliest });
  }
  requireUnit(asked, original);
}

/** Those of `dates` on which the plan's employee would be one too many. Whoever is away already adds nobody. */
function fullDates(plan: LeavePlan, dates: IsoDate[], maxAway: number, teamPlansIn: OtherPlans): IsoDate[] {
  const awayOn = new Map<IsoDate, string[]>();
  for (const { employeeId, details } of teamPlansIn(plan).filter(isLeave))
    for (const { date } of details.days) addTo(awayOn, date, employeeId);
  return dates.filter((date) => {
    const away = distinct(awayOn.get(date) ?? []);
    return away.length >= maxAway && !away.includes(plan.employeeId);
  });
}

/** Leave of any type counts as away, and a refusal tells neither whose it is, nor of which type, nor how many. */
export function requireTeamRules({ plan, type, original }: AskedLeave, rules: Team, teamPlansIn: OtherPlans): void {
  if (!type.needsBalance) return;
  const { name: team, maxAway, blackouts } = rules;
  const dates = newDatesOf(plan, original);
  for (const blackout of blackouts) {
    const date = dates.find((each) => blackout.from <= each && each <= blackout.to);
    if (date) throw new Problem('company-rule', { ...broken('blackouts'), team, date, blackout });
  }
  if (maxAway === null) return;
  const full = fullDates(plan, dates, maxAway, teamPlansIn);
  if (full.length > 0) throw new Problem('company-rule', { ...broken('maxAway'), team, maxAway, dates: full });
}
