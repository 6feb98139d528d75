// Whether a balance can take one more plan. Someone who is overdrawn may do whatever makes that no worse.
import { addDays, ALL_TIME, periodsMeet, type IsoDate, type Period } from '../base/dates.js';
import { compareText, distinct, sumOf } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import type { LeaveTime } from '../base/units.js';
import type { CountedDay } from '../calendar/counting.rules.js';
import { scenariosOf, waitsToReplace } from '../plans/scenarios.rules.js';
import { charge, rehireDatesOf, sameEmploymentFor, type Demand, type WorkHistory } from './charging.rules.js';
import type { LeaveType } from './leave-type.rules.js';
import type { LeavePlan } from './leave.rules.js';
import { allowanceOf, worsening, type Allowance } from './loans.rules.js';
import { costOf, measureOn } from './measure.rules.js';
import { isValidOn, type ChargeablePermit, type Validity } from './permit.rules.js';

/** One employee's permits of one type, through one transaction. */
export class BalanceCheck {
  private readonly pour: ReturnType<typeof poolingFor>;
  private readonly allowed: Allowance;
  /** All leave that has been seen. Plans that have ended since are still in it, so it can only err on the safe side. */
  private readonly seen = { pools: new Map() as Pools, planIds: new Set<string>(), reaches: new Set<string>() };

  constructor(
    private readonly holder: WorkHistory,
    private readonly type: Pick<LeaveType, 'name' | 'advanceDays'>,
    readonly permits: ChargeablePermit[],
  ) {
    this.pour = poolingFor(holder, permits);
    this.allowed = allowanceOf(holder, type.advanceDays);
  }

  /** `others` gives the other live leave within `reach`. */
  admit(plan: LeavePlan, reach: Period, others: () => LeavePlan[]): void {
    const { planIds, reaches } = this.seen;
    if (!reaches.has(reach.startDate + reach.endDate)) {
      reaches.add(reach.startDate + reach.endDate);
      for (const other of others()) if (!planIds.has(other.id)) this.see(other);
    }
    if (!this.surelyFits(plan, reach)) this.requireCovered(plan, others());
    this.see(plan);
  }

  private daysOf({ details }: LeavePlan): CountedDay[] {
    return details.leaveType === this.type.name ? details.days : [];
  }

  private see(plan: LeavePlan): void {
    this.seen.planIds.add(plan.id);
    this.pour(this.seen.pools, this.daysOf(plan));
  }

  private loansWith(pools: Pools, days: CountedDay[], permits = this.permits) {
    return charge(this.holder, permits, demandsIn(this.pour(new Map(pools), days))).loans;
  }

  private surelyFits(plan: LeavePlan, reach: Period): boolean {
    const pools = new Map([...this.seen.pools].filter(([date]) => date >= reach.startDate && date <= reach.endDate));
    const near = this.permits.filter((each) =>
      periodsMeet(reach, { startDate: each.validFrom, endDate: each.validTo }),
    );
    return worsening([], this.loansWith(pools, plan.details.days, near), this.allowed) === 0;
  }

  private requireCovered(plan: LeavePlan, others: LeavePlan[]): void {
    const original = others.find((other) => waitsToReplace(plan, other));
    const { days } = plan.details;
    for (const outcome of scenariosOf([...others, plan]).filter((plans) => plans.includes(plan))) {
      const pools: Pools = new Map();
      for (const other of outcome) if (other !== plan) this.pour(pools, this.daysOf(other));
      const before = this.loansWith(pools, original ? this.daysOf(original) : []);
      const lackWith = (taken: CountedDay[]) => worsening(before, this.loansWith(pools, taken), this.allowed);
      const lack = lackWith(days);
      if (lack === 0) continue;
      const firstShort = days.find((_, index) => lackWith(days.slice(0, index + 1)) > 0);
      throw this.refusal(plan, lack, firstShort?.date ?? plan.startDate);
    }
  }

  private refusal({ employeeId, details }: LeavePlan, lack: LeaveTime, date: string): Problem {
    const { days, hours } = measureOn(this.holder, date);
    const cost = sumOf(details.days, (day) => costOf(this.holder, day));
    const left = Math.max(0, cost - lack);
    const sameEmployment = sameEmploymentFor(this.holder);
    const valid = this.permits.filter((each) => isValidOn(each, date) && sameEmployment(each, date));
    const last = charge(this.holder, valid, []).accounts.at(-1)?.permit;
    const runsOut = last ? { name: last.name, origin: last.origin, validFrom: last.validFrom } : null;

    const { name: leaveType, advanceDays } = this.type;
    const requested = days(cost);
    const available = days(left);
    const advance = advanceDays > 0 ? `, with an advance of up to ${advanceDays},` : '';
    const where = runsOut ? `Permit ${runsOut.name} runs out on ${date}` : `No permit is valid on ${date}`;
    const detail = `${employeeId} needs ${requested} days of ${leaveType}, and the permits valid on those dates${advance} leave ${available}. ${where}. Shorten the leave, or grant more.`;
    const inHours = { requestedHours: hours(cost), availableHours: hours(left) };
    const extras = { requested, available, ...inHours, leaveType, date, runsOut, advanceDays };
    return new Problem('insufficient-balance', detail, extras);
  }
}

/** The leave of each stretch, by its first day. */
export type Pools = Map<IsoDate, LeaveTime>;

/** Gives the way to add days to pools, which it changes and gives back. */
export function poolingFor(holder: WorkHistory, permits: Validity[]) {
  const starts = distinct([
    ...permits.flatMap(({ validFrom, validTo }) => [validFrom, addDays(validTo, 1)]),
    ...holder.schedules.map(({ from }) => from),
    ...rehireDatesOf(holder),
  ]).sort();
  return (pools: Pools, days: CountedDay[]): Pools => {
    for (const day of days) {
      const start = starts.findLast((date) => date <= day.date) ?? ALL_TIME.startDate;
      pools.set(start, (pools.get(start) ?? 0) + costOf(holder, day));
    }
    return pools;
  };
}

export const demandsIn = (pools: Pools): Demand[] =>
  Array.from(pools, ([date, worth]) => ({ date, worth })).sort((a, b) => compareText(a.date, b.date));
