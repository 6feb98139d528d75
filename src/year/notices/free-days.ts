// The working days on which an employee can still be sent on leave.
import type { Sql } from '../../base/database/sql.js';
import { addDays, addMonths, type IsoDate } from '../../base/dates.js';
import type { LeaveTime } from '../../base/units.js';
import { countDays, extentOf, leaveTimeOf } from '../../calendar/counting.rules.js';
import { loadCalendar, type Calendar } from '../../calendar/holidays.js';
import { scheduledUnitsOn } from '../../calendar/schedule.rules.js';
import { spansWithin, type Span } from '../../calendar/work-week.rules.js';
import type { Context } from '../../context.js';
import { isEmployed } from '../../people/employments.rules.js';
import { onDate } from '../../plans/booking.rules.js';
import { kindOf } from '../../plans/kind.js';
import { livePlansIn } from '../../plans/plan-queries.js';
import type { Leftover } from './leftovers.js';
import type { SetDate } from './notices.js';

/** No notice is due earlier than this before its leave lapses. */
const MONTHS_AHEAD = 7;

type Lapse = Pick<Leftover, 'employee' | 'validTo'>;

/** The time that leave for a whole date would book. A night belongs to the date on which it starts. */
const timeOfDate = ({ employee }: Lapse, date: IsoDate) => onDate(date, extentOf(employee, date));

/** A free day is a working day after `on`, up to the leave's last valid day, that no live plan touches. */
export class FreeDays {
  private constructor(
    readonly on: IsoDate,
    readonly calendar: Calendar,
    private readonly taken: Map<string, Span[]>,
  ) {}

  static async read(sql: Sql, context: Context, employeeIds: string[], on: IsoDate): Promise<FreeDays> {
    const ahead = { startDate: on, endDate: addMonths(on, MONTHS_AHEAD) };
    const periods = employeeIds.map((employeeId) => ({ employeeId, ...ahead }));
    const [calendar, plans] = await sql.batch((batch) => [loadCalendar(batch, ahead), livePlansIn(batch, periods)]);
    const bookedBy = (id: string) => (plans.get(id) ?? []).flatMap((plan) => kindOf(context, plan).booked(plan));
    const taken = new Map(employeeIds.map((id) => [id, bookedBy(id)]));
    return new FreeDays(on, calendar, taken);
  }

  private isFree(lapse: Lapse, date: IsoDate): boolean {
    const { employee, validTo } = lapse;
    if (date <= this.on || date > validTo) return false;
    if (spansWithin(this.taken.get(employee.employeeId) ?? [], timeOfDate(lapse, date)).length > 0) return false;
    const day = { startDate: date, endDate: date };
    return isEmployed(employee, day) && scheduledUnitsOn(employee, this.calendar, date) > 0;
  }

  hasAny(lapse: Lapse): boolean {
    for (let date = lapse.validTo; date > this.on; date = addDays(date, -1)) if (this.isFree(lapse, date)) return true;
    return false;
  }

  /** What leave costs on a date, or on its morning. It is 0 unless the date is free. */
  costOn(lapse: Lapse, date: IsoDate, part: SetDate['part']): LeaveTime {
    if (!this.isFree(lapse, date)) return 0;
    const day = { startDate: date, endDate: date };
    const absence = { ...day, startTime: null, endTime: null, skipDates: [], part: part ?? undefined };
    return leaveTimeOf(countDays(absence, { method: 'working-days', worker: lapse.employee, holidays: this.calendar }));
  }

  take(lapse: Lapse, dates: SetDate[]): void {
    for (const { date } of dates) this.taken.get(lapse.employee.employeeId)?.push(timeOfDate(lapse, date));
  }
}
