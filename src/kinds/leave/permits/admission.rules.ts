// Whether a balance can take one more plan. Someone who is overdrawn may do whatever makes that no worse.
import { outcomesOf, waitsToReplace } from '../../../approvals/outcomes.rules.js';
import { periodsMeet, type Period } from '../../../base/dates.js';
import { sumOf } from '../../../base/lists.js';
import { Problem } from '../../../base/problem.js';
import type { Worth } from '../../../base/units.js';
import type { CountedDay } from '../../../calendar/counting.rules.js';
import type { LeavePlan } from '../plans/leave-plan.rules.js';
import type { LeaveType } from '../types/leave-type.rules.js';
import { charge, sameEmploymentFor, type Holder } from './charging.rules.js';
import { allowanceOf, worsening, type Allowance } from './loans.rules.js';
import { costOf, measureOn } from './measure.rules.js';
import { isValidOn, type Cover } from './permit.rules.js';
import { demandsIn, poolingFor, type Pools } from './pools.rules.js';

/** One employee's permits of one type, through one transaction. */
export class Purse {
  private readonly pour: ReturnType<typeof poolingFor>;
  private readonly allowed: Allowance;
  /** All leave that has been seen. Plans that have ended since are still in it, so it can only err on the safe side. */
  private readonly seen = { pools: new Map() as Pools, planIds: new Set<string>(), reaches: new Set<string>() };

  constructor(
    private readonly holder: Holder,
    private readonly type: Pick<LeaveType, 'name' | 'advanceDays'>,
    readonly permits: Cover[],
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
    for (const outcome of outcomesOf([...others, plan]).filter((plans) => plans.includes(plan))) {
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

  private refusal({ employeeId, details }: LeavePlan, lack: Worth, date: string): Problem {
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
