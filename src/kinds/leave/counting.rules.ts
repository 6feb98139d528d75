// A plan's days: at first, and again when a schedule or a holiday changes.
import { isDeepStrictEqual } from 'node:util';
import { leaveTypeNamed, type LeaveDetails, type LeaveType } from '../../balances/leave.rules.js';
import { periodsMeet, type IsoDate, type Period } from '../../base/dates.js';
import { compareText, distinct, indexBy } from '../../base/lists.js';
import { invalidField, Problem } from '../../base/problem.js';
import { fromHours, timeOfUnits, toDays, toHours, toUnits } from '../../base/units.js';
import {
  askedOn,
  countDay,
  countDays,
  leaveTimeOf,
  timesOf,
  totalOf,
  type CountedDay,
} from '../../calendar/counting.rules.js';
import type { Calendar } from '../../calendar/holidays.js';
import { averageDay, scheduleOn, schedulesIn, type Scheduled } from '../../calendar/schedule.rules.js';
import { isEmployed, type Employed } from '../../people/employments.rules.js';
import type { ChangedHolidays, NewCount, WorkingTimeChange } from '../../plans/kind.js';
import { absenceOf, uncountedDetails, type LeaveInput } from './leave-plan.rules.js';

export interface Counter {
  types: LeaveType[];
  calendar: Calendar;
}

type Dated = Period & { details: LeaveDetails };

export const noWorkingDays = () => new Problem('no-working-days', {});

/** Every date is counted and priced by the schedule in force on it. */
export function counted({ types, calendar }: Counter, plan: Dated, worker: Scheduled): LeaveDetails {
  const { countedBy, ...asked } = plan.details;
  const { name, counts: method } = leaveTypeNamed(types, asked.leaveType);
  if (method === 'working-days')
    for (const part of schedulesIn(worker, plan)) calendar.requireCovered(part.schedule.region, part);
  const details = { ...asked, leaveType: name, ...timesOf(absenceOf(plan), worker) };
  return { ...details, days: countDays(absenceOf({ ...plan, details }), { method, worker, holidays: calendar }) };
}

const mismatch = (why: 'days' | 'hours', given: number, expected: number) =>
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
const whileEmployed = (employee: Employed, days: CountedDay[]) =>
  days.filter(({ date }) => isEmployed(employee, { startDate: date, endDate: date }));

function afterScheduleChange(counter: Counter, plan: Dated, employee: Employed & Scheduled): LeaveDetails {
  const details = counted(counter, plan, employee);
  return { ...details, days: whileEmployed(employee, details.days) };
}

/** Only the dates on which the plan follows that region are counted again, and one that counts the same keeps its price. */
function afterHolidayChange(
  { types, calendar }: Counter,
  plan: Dated,
  employee: Employed & Scheduled,
  { region, dates }: ChangedHolidays,
): LeaveDetails {
  const { startDate, endDate, details } = plan;
  const { countedBy } = details;
  const worker = countedBy
    ? { schedules: [{ ...scheduleOn(employee, startDate), ...countedBy, from: null }] }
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
      return countedBy ? { ...day, worth: timeOfUnits(day.units, averageDay(scheduleOn(employee, day.date))) } : day;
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

const unitsOn = ({ days }: LeaveDetails, date: IsoDate) => days.find((day) => day.date === date)?.units ?? 0;

/** Nothing if the plan counts the same. */
export function recounted(
  counter: Counter,
  plan: Dated,
  employee: Employed & Scheduled,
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
