import { getAll, problemOf } from '../../api/client.js';
import { plansPath, v1 } from '../../api/paths.js';
import { isLive, type Employee, type Holiday, type LeavePlan, type TripPlan } from '../../api/types.js';
import { daysOfMonth } from '../../dates.js';

export interface Absence {
  who: string;
  plan: LeavePlan | TripPlan;
  /** The share of the day. */
  days: number;
}

export interface CalendarDay {
  date: string;
  holidays: string[];
  absences: Absence[];
}

/** A region's holidays, or null if they cannot be had: who is away is worth showing without them. */
const holidaysOf = (region: string, year: string) =>
  getAll<Holiday>(v1('holidays'), { region, year }).catch((error: unknown) => {
    if (['calendar-not-covered', 'forbidden'].includes(problemOf(error).code)) return null;
    throw error;
  });

function shareOf(plan: Absence['plan'], date: string): number | undefined {
  if ('leaveType' in plan) return plan.days.find((day) => day.date === date)?.days;
  return plan.startDate <= date && date <= plan.endDate ? 1 : undefined;
}

export async function loadMonth(month: string, team: string, homeRegion: string) {
  const dates = daysOfMonth(month);
  const span = { team, from: dates[0], to: dates.at(-1) };
  const [employees, leave, trips] = await Promise.all([
    getAll<Employee>(v1('employees'), { team }),
    getAll<LeavePlan>(plansPath('leave-plan'), span),
    getAll<TripPlan>(plansPath('trip-plan'), span),
  ]);
  const regions = employees.length > 0 ? [...new Set(employees.map(({ region }) => region))] : [homeRegion];
  const calendars = await Promise.all(regions.map((region) => holidaysOf(region, month.slice(0, 4))));
  const holidays = regions.flatMap((region, index) =>
    (calendars[index] ?? []).map(({ date, name }) => ({
      date,
      name: regions.length > 1 ? `${name} (${region})` : name,
    })),
  );

  const names = new Map(employees.map(({ employeeId, name }) => [employeeId, name]));
  const plans = [...leave, ...trips]
    .filter(isLive)
    .map((plan) => ({ plan, who: names.get(plan.employeeId) ?? plan.employeeId }))
    .sort((a, b) => a.who.localeCompare(b.who));

  const days = dates.map((date): CalendarDay => ({
    date,
    holidays: holidays.filter((holiday) => holiday.date === date).map(({ name }) => name),
    absences: plans.flatMap(({ plan, who }) => {
      const share = shareOf(plan, date);
      return share === undefined ? [] : { who, plan, days: share };
    }),
  }));
  return { days, lacksHolidays: calendars.includes(null) };
}
