// Replays an employee's permit entries and plan history, to find what each did to the days available.
import { indexBy, sumOf } from '../base/lists.js';
import { timeOfUnits, type LeaveTime } from '../base/units.js';
import { totalOf } from '../calendar/counting.rules.js';
import { priceOn, scheduleOn } from '../calendar/schedule.rules.js';
import type { HistoryLine } from '../plans/plan-queries.js';
import { isLive } from '../plans/plan.js';
import { waitsToReplace } from '../plans/scenarios.rules.js';
import { availableIn, balanceOf, type EmployeeLeave } from './balance.rules.js';
import type { WorkHistory } from './charging.rules.js';
import type { LeavePlan } from './leave.rules.js';
import { costOf, dayLengthOn } from './measure.rules.js';
import type { PermitEntry } from './permit-queries.js';
import type { ChargeablePermit } from './permit.rules.js';

export type PlanLine = HistoryLine & { entry: number };

/** A line of a plan's history, with the plan as it then stood. */
export interface Version {
  line: PlanLine;
  before: PlanLine | undefined;
  plan: LeavePlan;
}

const costOfPlan = (employee: WorkHistory, { details }: LeavePlan): LeaveTime =>
  sumOf(details.days, (day) => costOf(employee, day));

/** History has each version's count of days, and the dates that changed. So it is priced backwards from the plan's own days. */
export function versionsOf(employee: WorkHistory, stored: LeavePlan, lines: PlanLine[]): Version[] {
  const { details, startDate } = stored;
  const cost = costOfPlan(employee, stored);
  const units = totalOf(details.days);
  const usualPrice = units > 0 ? cost / units : dayLengthOn(employee, startDate);
  const priceOf = (date: string) =>
    costOf(employee, { date, units: 1, worth: timeOfUnits(1, priceOn(scheduleOn(employee, date), date)) }) ||
    usualPrice;

  let days = details.days;
  return lines
    .map((line, index) => ({ line, before: lines[index - 1] }))
    .toReversed()
    .map(({ line, before }): Version => {
      const plan = { ...stored, status: line.status, details: { ...details, days } };
      const returned = (before ?? line).amount - line.amount;
      const dates = line.dates ?? [];
      if (returned === 0) return { line, before, plan };
      const price = dates.length > 0 ? sumOf(dates, priceOf) / dates.length : usualPrice;
      // For days that were gained this is negative, and cancels them in any sum.
      days = [...days, { date: dates[0] ?? startDate, units: returned, worth: Math.round(returned * price) }];
      return { line, before, plan };
    })
    .toReversed();
}

/** The permits and live plans at each point of the ledger. */
export class Replay {
  private readonly permits: Map<string, ChargeablePermit>;
  private readonly live = new Map<string, LeavePlan>();
  /** Granted less booked, by type, where a waiting change and its original both count. */
  private readonly sums = new Map<string, LeaveTime>();
  private readonly changes = new Set<string>();

  constructor(private readonly leave: Pick<EmployeeLeave, 'employee' | 'permits'>) {
    const empty = leave.permits.map((permit) => ({ ...permit, worth: 0, adjustments: {} }));
    this.permits = indexBy(empty, ({ name }) => name);
  }

  private add(leaveType: string, worth: LeaveTime): void {
    this.sums.set(leaveType, (this.sums.get(leaveType) ?? 0) + worth);
  }

  post({ permit: name, leaveType, worth }: PermitEntry): void {
    const permit = this.permits.get(name);
    if (permit) this.permits.set(name, { ...permit, leaveType, worth: permit.worth + worth });
    this.add(leaveType, worth);
  }

  put(plan: LeavePlan): void {
    const was = this.live.get(plan.id);
    const { employee } = this.leave;
    this.add(
      plan.details.leaveType,
      (was ? costOfPlan(employee, was) : 0) - (isLive(plan) ? costOfPlan(employee, plan) : 0),
    );
    // An approved change counts as waiting until the next line ends its original, so that no line overstates.
    const isChange = isLive(plan) && this.live.has(plan.targetId ?? '') && (!was || this.changes.has(plan.id));
    if (isChange) this.changes.add(plan.id);
    else this.changes.delete(plan.id);
    if (isLive(plan))
      this.live.set(plan.id, isChange ? { ...plan, status: 'InApproval' } : { ...plan, targetId: null });
    else this.live.delete(plan.id);
  }

  available(leaveType: string): LeaveTime {
    for (const id of this.changes) {
      const change = this.live.get(id) as LeavePlan;
      const original = this.live.get(change.targetId ?? '');
      if (!original || !waitsToReplace(change, original)) this.changes.delete(id);
    }
    if (this.changes.size === 0) return this.sums.get(leaveType) ?? 0;
    const { employee } = this.leave;
    const plans = [...this.live.values()].map(withoutNegativeDays);
    return availableIn(balanceOf({ employee, permits: [...this.permits.values()], plans }, leaveType));
  }
}

/** Takes what a negative day cancels off the plan's other days, the nearest after it first. */
function withoutNegativeDays(plan: LeavePlan): LeavePlan {
  const gained = plan.details.days.filter(({ units }) => units < 0);
  const from = gained[0]?.date;
  if (!from) return plan;
  const left = { units: -totalOf(gained), worth: -sumOf(gained, ({ worth }) => worth) };
  const days = plan.details.days
    .filter(({ units }) => units > 0)
    .toSorted((a, b) => Number(a.date < from) - Number(b.date < from))
    .map((day) => {
      const units = Math.min(day.units, left.units);
      const worth = Math.min(day.worth, left.worth);
      left.units -= units;
      left.worth -= worth;
      return { date: day.date, units: day.units - units, worth: day.worth - worth };
    });
  return { ...plan, details: { ...plan.details, days } };
}
