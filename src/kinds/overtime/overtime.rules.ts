import type { PlanCore } from '../../approvals/plan.js';
import { MINUTES_A_DAY, minutesOf, periodsMeet, weekAround } from '../../base/dates.js';
import { sumOf } from '../../base/lists.js';
import { Problem } from '../../base/problem.js';
import type { Span } from '../../calendar/work-week.rules.js';

export interface OvertimeTimes {
  startTime: string;
  /** On the next day, if it is not after `startTime`. */
  endTime: string;
}

type Overtime = PlanCore<OvertimeTimes>;

/** By region. Korea: Labor Standards Act, article 53. */
const WEEKLY_LIMIT_HOURS: Partial<Record<string, number>> = { KR: 12 };

export function spanOf({ startTime, endTime }: OvertimeTimes): Span {
  return [minutesOf(startTime), minutesOf(endTime) + (endTime <= startTime ? MINUTES_A_DAY : 0)];
}

export function minutesWorked({ details }: Overtime): number {
  const [from, to] = spanOf(details);
  return to - from;
}

export const toHours = (minutes: number) => Math.round((minutes * 10_000) / 60) / 10_000;

export function checkWeeklyLimit(plan: Overtime, others: Overtime[], region: string): void {
  const [limit, week] = [WEEKLY_LIMIT_HOURS[region], weekAround(plan.startDate)];
  if (limit === undefined) return;
  const left = Math.max(
    0,
    limit * 60 -
      sumOf(
        others.filter((other) => periodsMeet(other, week)),
        minutesWorked,
      ),
  );
  if (minutesWorked(plan) <= left) return;
  const [requested, available] = [toHours(minutesWorked(plan)), toHours(left)];
  const detail = `Overtime in ${region} is limited to ${limit} hours a week, and ${plan.employeeId} has ${available} left in the week of ${week.startDate}. Ask for less, or cancel other overtime.`;
  throw new Problem('weekly-limit', detail, { requested, available });
}
