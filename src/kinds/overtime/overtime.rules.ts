// Which minutes are overtime, and how many a week may hold.
import { MINUTES_A_DAY, minutesOf, weekAround } from '../../base/dates.js';
import { sumOf } from '../../base/lists.js';
import { Problem } from '../../base/problem.js';
import { minutesIn, type Span } from '../../calendar/work-week.rules.js';
import type { PlanCore } from '../../plans/plan.js';

export const OVERTIME = 'overtime-plan';
export const COMPENSATIONS = ['pay', 'leave'] as const;

/** A plan stored by release 0.1 has only its times, all of which count. */
export interface OvertimeDetails {
  startTime: string;
  /** On the next day, if it is not after `startTime`. */
  endTime: string;
  breakMinutes?: number;
  compensation?: (typeof COMPENSATIONS)[number];
  /** The parts of its time that lie outside working time, in minutes from the start of its date. */
  outside?: Span[];
  /** Without it, an hour earns one hour of leave. */
  rates?: 'kr' | 'kr-rest-day';
}

export type Overtime = PlanCore<OvertimeDetails>;

export const isOvertime = <P extends PlanCore>(plan: P): plan is P & Overtime => plan.kind === OVERTIME;

/** By region. Korea: Labor Standards Act, article 53. */
export const WEEKLY_LIMIT_HOURS: Partial<Record<string, number>> = { KR: 12 };

export function spanOf({ startTime, endTime }: OvertimeDetails): Span {
  return [minutesOf(startTime), minutesOf(endTime) + (endTime <= startTime ? MINUTES_A_DAY : 0)];
}

/** What remains of `spans` outside `gaps`. */
export const spansOutside = (spans: Span[], gaps: Span[]): Span[] =>
  gaps.reduce(
    (rest, [gapFrom, gapTo]) =>
      rest
        .flatMap(([from, to]): Span[] => [
          [from, Math.min(to, gapFrom)],
          [Math.max(from, gapTo), to],
        ])
        .filter(([from, to]) => from < to),
    spans,
  );

/**
 * The parts of `span` outside the shifts of these working days. Someone who works through one of a day's shifts into the
 * next has had the break between them, so that gap is no overtime. The night between two days is.
 */
export function outsideWorkingTime(span: Span, days: Span[][]): Span[] {
  const gaps = days.flatMap((shifts) =>
    shifts.slice(1).map(([from], index): Span => [shifts[index]?.[1] ?? from, from]),
  );
  const breaks = gaps.filter(([from, to]) => span[0] < from && to < span[1]);
  return spansOutside([span], [...days.flat(), ...breaks]);
}

export const spansWorked = ({ details }: Pick<Overtime, 'details'>) => details.outside ?? [spanOf(details)];

/** A recount can leave less time than the break. */
export const minutesWorked = (plan: Pick<Overtime, 'details'>) =>
  Math.max(0, minutesIn(spansWorked(plan)) - (plan.details.breakMinutes ?? 0));

export const minutesAsHours = (minutes: number) => Math.round((minutes * 10_000) / 60) / 10_000;

export function requireSomeOvertime(details: OvertimeDetails): void {
  if (minutesWorked({ details }) > 0) return;
  const outsideMinutes = minutesIn(spansWorked({ details }));
  throw new Problem('not-overtime', { why: outsideMinutes === 0 ? 'working-time' : 'break', outsideMinutes });
}

/** `others` are the week's other plans, and `minutesOff` is its working time that holidays and approved leave free. */
export function requireWithinWeeklyLimit(
  plan: Overtime,
  others: Overtime[],
  limitHours: number,
  minutesOff: number,
): void {
  const left = Math.max(0, limitHours * 60 + minutesOff - sumOf(others, minutesWorked));
  if (minutesWorked(plan) <= left) return;
  throw new Problem('weekly-limit', {
    requested: minutesAsHours(minutesWorked(plan)),
    available: minutesAsHours(left),
    limitHours,
    hoursOff: minutesAsHours(minutesOff),
    weekOf: weekAround(plan.startDate).startDate,
  });
}
