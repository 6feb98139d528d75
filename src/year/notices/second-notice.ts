// The employer sets the dates of the leave that is still unplanned, and they are booked.
import type { Transaction } from '../../base/database/database.js';
import { addMonths, datesIn, type IsoDate, type Period } from '../../base/dates.js';
import { DEFAULT_LEAVE_TYPE } from '../../base/leave-defaults.js';
import { compareText, distinct } from '../../base/lists.js';
import { attempt, Problem } from '../../base/problem.js';
import type { Cause } from '../../base/sentences/history.js';
import type { LeaveTime } from '../../base/units.js';
import { countDays, leaveTimeOf } from '../../calendar/counting.rules.js';
import { loadCalendar, type Calendar } from '../../calendar/holidays.js';
import { scheduledUnitsOn } from '../../calendar/schedule.rules.js';
import type { Context } from '../../context.js';
import { leaveKind } from '../../kinds/leave/leave-kind.js';
import type { Employee } from '../../people/employees.js';
import { isEmployed } from '../../people/employments.rules.js';
import { dateOfMinute } from '../../plans/booking.rules.js';
import { kindOf } from '../../plans/kind.js';
import { livePlansIn } from '../../plans/plan-queries.js';
import type { PlanCore } from '../../plans/plan.js';
import { submitPlans } from '../../plans/submit.js';
import type { Due } from './due.js';
import type { SetDate } from './notices.js';

export interface Choice {
  employeeId: string;
  validTo?: IsoDate | null;
  dates: IsoDate[];
}

/** What leave costs the employee on a date, or on its morning. It is 0 where they cannot be sent on leave. */
type CostOn = (date: IsoDate, part: SetDate['part']) => LeaveTime;

const datesTakenBy = (context: Context, plans: PlanCore[]) =>
  plans
    .flatMap((plan) => kindOf(context, plan).booked(plan))
    .flatMap(([from, to]) => datesIn({ startDate: dateOfMinute(from), endDate: dateOfMinute(to - 1) }));

function costsFor({ employee, validTo }: Due, holidays: Calendar, taken: Set<IsoDate>, today: IsoDate): CostOn {
  return (date, part) => {
    const day = { startDate: date, endDate: date };
    if (date <= today || date > validTo || taken.has(date) || !isEmployed(employee, day)) return 0;
    const absence = { ...day, startTime: null, endTime: null, skipDates: [], part: part ?? undefined };
    return leaveTimeOf(countDays(absence, { method: 'working-days', worker: employee, holidays }));
  };
}

/** One with a mistyped `validTo` is refused, since passing over it would set other dates for good. */
function choiceFor({ employee: { employeeId }, validTo }: Due, allDue: Due[], choices: Choice[]): Choice | undefined {
  const own = choices.filter((choice) => choice.employeeId === employeeId);
  const ends = allDue.filter(({ employee }) => employee.employeeId === employeeId).map((due) => due.validTo);
  const stray = own.find((choice) => !ends.includes(choice.validTo ?? validTo));
  if (!stray) return own.find((choice) => (choice.validTo ?? validTo) === validTo);
  throw new Problem('not-due', { why: 'no-window', step: 'second', employeeId, validTo: stray.validTo });
}

/** Takes the candidates in their order while whole days fit into what is `left`, and then one morning if that fits. */
function datesThatFit(candidates: IsoDate[], left: LeaveTime, costOn: CostOn): SetDate[] {
  const dates: SetDate[] = [];
  function take(date: IsoDate, part: SetDate['part']): boolean {
    const cost = left > 0 ? costOn(date, part) : 0;
    if (cost === 0 || cost > left) return false;
    left -= cost;
    dates.push({ date, part, worth: cost });
    return true;
  }
  const others = candidates.filter((date) => !take(date, null));
  others.some((date) => take(date, 'am'));
  return dates.sort((a, b) => compareText(a.date, b.date));
}

/** For dates that HR chose, of which none may be dropped. */
function requireAllFit(chosen: IsoDate[], left: LeaveTime, costOn: CostOn): SetDate[] {
  const date = chosen.find((each) => costOn(each, null) === 0);
  if (date) throw new Problem('no-working-days', { why: 'not-free', date });
  const dates = datesThatFit(chosen, left, costOn);
  if (dates.length === chosen.length) return dates;
  throw new Problem('insufficient-balance', {
    why: 'too-many-dates',
    requested: chosen.length,
    available: dates.length,
  });
}

function datesFor({ validTo, worth }: Due, choice: Choice | undefined, costOn: CostOn, today: IsoDate): SetDate[] {
  if (choice) return requireAllFit(distinct(choice.dates).sort(), worth, costOn);
  const dates = datesThatFit(datesIn({ startDate: today, endDate: validTo }).reverse(), worth, costOn);
  if (dates.length > 0) return dates;
  throw new Problem('no-working-days', { why: 'none-free', validTo });
}

/** One plan for the whole days, and one for a morning. */
function inputsFor(employee: Employee, dates: SetDate[], calendar: Calendar) {
  const whole = dates.filter(({ part }) => !part).map(({ date }) => date);
  const startDate = whole[0];
  const endDate = whole.at(-1);
  const periods: (Period & { skipDates?: IsoDate[]; part?: 'am' })[] = dates.flatMap(({ date, part }) =>
    part ? { startDate: date, endDate: date, part } : [],
  );
  if (startDate && endDate) {
    const skipDates = datesIn({ startDate, endDate }).filter(
      (date) => !whole.includes(date) && scheduledUnitsOn(employee, calendar, date) > 0,
    );
    periods.unshift({ startDate, endDate, skipDates });
  }
  return periods.map((period) => ({ employeeId: employee.employeeId, leaveType: DEFAULT_LEAVE_TYPE, ...period }));
}

/**
 * Unless HR chose them, the dates are the last free working days. The caller has locked the calendar and the employees.
 * A notice names only what was booked.
 */
export async function setDates(tx: Transaction, context: Context, due: Due[], choices: Choice[], cause: Cause) {
  const today = context.clock.today();
  const ahead = { startDate: today, endDate: addMonths(today, 7) };
  const employeeIds = distinct(due.map(({ employee }) => employee.employeeId));
  const periods = employeeIds.map((employeeId) => ({ employeeId, ...ahead }));
  const [calendar, plans] = await tx.batch((batch) => [loadCalendar(batch, ahead), livePlansIn(batch, periods)]);
  const takenBy = new Map(employeeIds.map((id) => [id, new Set(datesTakenBy(context, plans.get(id) ?? []))]));

  const results = new Map<Due, SetDate[] | Problem>();
  const submissions = due.flatMap((each) => {
    const taken = takenBy.get(each.employee.employeeId) ?? new Set();
    const dates = attempt(() =>
      datesFor(each, choiceFor(each, due, choices), costsFor(each, calendar, taken, today), today),
    );
    results.set(each, dates);
    if (dates instanceof Problem) return [];
    for (const { date } of dates) taken.add(date);
    const initial = { status: 'Approved' as const };
    return inputsFor(each.employee, dates, calendar).map((input) => ({ due: each, input, initial, cause }));
  });

  const booked = await submitPlans(tx, context, leaveKind, submissions);
  submissions.forEach(({ due: each, input }, index) => {
    const refusal = booked[index];
    const dates = results.get(each);
    if (!(refusal instanceof Problem) || !Array.isArray(dates)) return;
    const rest = dates.filter(({ part }) => part !== (input.part ?? null));
    results.set(each, rest.length > 0 ? rest : refusal);
  });
  return results;
}
