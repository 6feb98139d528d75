import { api } from '../../api/client.js';
import { unless } from '../../api/problem.js';
import type { Item } from '../../api/routes.js';
import { isLive, type Employee, type Holiday, type LeavePlan, type TripPlan } from '../../api/types.js';
import { daysOfMonth } from '../../dates.js';
import { may, me } from '../../session.js';
import { say } from '../../text/language.js';
import { timesOf } from '../../text/plans.js';

export interface Absence {
  who: string;
  /** Empty for the whole day. */
  times: string;
  /** A colleague's is not for an employee to see. */
  plan?: LeavePlan | TripPlan;
}

export interface CalendarDay {
  date: string;
  holidays: string[];
  absences: Absence[];
}

type Stretch = LeavePlan | TripPlan | Item<'/v1/team-absences'>;

function includesDate(stretch: Stretch, date: string): boolean {
  if ('days' in stretch) return stretch.days.some((day) => day.date === date);
  return stretch.startDate <= date && date <= stretch.endDate;
}

/** A stretch's times are those of its first and last day. */
function timesOn(stretch: Stretch, date: string): string {
  if (!('startTime' in stretch)) return '';
  const { startDate, endDate, startTime, endTime } = stretch;
  return timesOf({ startTime: date === startDate ? startTime : null, endTime: date === endDate ? endTime : null });
}

function nameOf({ name, part }: Holiday): string {
  if (!part) return name;
  return say(part === 'am' ? ['{name} (morning)', '{name} (오전)'] : ['{name} (afternoon)', '{name} (오후)'], { name });
}

/** Who is away is worth showing even if a year's holidays are not known. */
async function holidaysOf(employees: Employee[], year: number) {
  const regions = employees.length > 0 ? [...new Set(employees.map(({ region }) => region))] : [me().region];
  const calendars = await Promise.all(
    regions.map((region) => api.all('/v1/holidays', { region, year }).catch(unless('calendar-not-covered'))),
  );
  const holidays = regions.flatMap((region, index) =>
    (calendars[index] ?? []).map((holiday) => ({
      date: holiday.date,
      name: regions.length > 1 ? `${nameOf(holiday)} (${region})` : nameOf(holiday),
    })),
  );
  return { holidays, lacksHolidays: calendars.includes(undefined) };
}

export async function loadMonth(month: string, team: string) {
  const dates = daysOfMonth(month);
  const span = { team, from: `${month}-01`, to: `${month}-${dates.length}` };
  const [employees, leave, trips, colleagues] = await Promise.all([
    api.all('/v1/employees', { team }),
    api.all('/v1/leave-plans', span),
    api.all('/v1/trip-plans', span),
    may('read-all') ? [] : api.all('/v1/team-absences', span),
  ]);
  const { holidays, lacksHolidays } = await holidaysOf(employees, Number(month.slice(0, 4)));

  const names = new Map(employees.map(({ employeeId, name }) => [employeeId, name]));
  const stretches = [
    ...[...leave, ...trips]
      .filter(isLive)
      .map((plan) => ({ stretch: plan, plan, who: names.get(plan.employeeId) ?? plan.employeeId })),
    ...colleagues
      .filter(({ employeeId }) => !names.has(employeeId))
      .map((stretch) => ({ stretch, plan: undefined, who: stretch.name ?? stretch.employeeId })),
  ].sort((a, b) => a.who.localeCompare(b.who));

  const days = dates.map((date): CalendarDay => ({
    date,
    holidays: holidays.filter((holiday) => holiday.date === date).map(({ name }) => name),
    absences: stretches
      .filter(({ stretch }) => includesDate(stretch, date))
      .map(({ stretch, who, plan }) => ({ who, plan, times: timesOn(stretch, date) })),
  }));
  return { days, lacksHolidays };
}
