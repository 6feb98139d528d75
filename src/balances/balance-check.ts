// Whether a balance can take one more plan. Someone who is overdrawn may do whatever makes that no worse.
import type { Sql } from '../base/database/sql.js';
import { addDays, ALL_TIME, periodHas, periodsMeet, type IsoDate, type Period } from '../base/dates.js';
import { compareText, distinct, lastUpTo, sumOf } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import type { LeaveTime } from '../base/units.js';
import type { CountedDay } from '../calendar/counting.rules.js';
import type { Employee } from '../people/employees.js';
import type { OtherPlans, ProposedPlan } from '../plans/kind.js';
import { scenariosOf, waitsToReplace } from '../plans/scenarios.rules.js';
import { reachWithLoans } from './balances.js';
import {
  allowanceOf,
  charge,
  rehireDatesOf,
  sameEmploymentFor,
  worsening,
  type Allowance,
  type Demand,
  type WorkHistory,
} from './charging.rules.js';
import { isLeave, type LeavePlan, type LeaveType } from './leave.rules.js';
import { costOf, measureOn } from './measure.rules.js';
import { chargeablePermitsOf, recordedOverdraftsOf } from './permit-queries.js';
import { isValidOn, type ChargeablePermit, type Validity } from './permit.rules.js';

/** One employee's permits of one type, through one transaction. */
export class BalanceCheck {
  private readonly addToPools: ReturnType<typeof poolingFor>;
  private readonly allowed: Allowance;
  /** All leave that has been seen. Plans that have ended since are still in it, so it can only err on the safe side. */
  private readonly seen = { pools: new Map() as Pools, planIds: new Set<string>(), reaches: new Set<string>() };

  constructor(
    private readonly employee: WorkHistory,
    private readonly type: Pick<LeaveType, 'name' | 'advanceDays'>,
    readonly permits: ChargeablePermit[],
  ) {
    this.addToPools = poolingFor(employee, permits);
    this.allowed = allowanceOf(employee, type.advanceDays);
  }

  /** Refuses the plan, or counts it from now on. `others` gives the other live leave within `reach`. */
  requireEnough(plan: LeavePlan, reach: Period, others: () => LeavePlan[]): void {
    const { planIds, reaches } = this.seen;
    if (!reaches.has(reach.startDate + reach.endDate)) {
      reaches.add(reach.startDate + reach.endDate);
      for (const other of others()) if (!planIds.has(other.id)) this.see(other);
    }
    if (!this.surelyFits(plan, reach)) this.requireEnoughInEachScenario(plan, others());
    this.see(plan);
  }

  private daysOf({ details }: LeavePlan): CountedDay[] {
    return details.leaveType === this.type.name ? details.days : [];
  }

  private see(plan: LeavePlan): void {
    this.seen.planIds.add(plan.id);
    this.addToPools(this.seen.pools, this.daysOf(plan));
  }

  private loansWith(pools: Pools, days: CountedDay[], permits = this.permits) {
    return charge(this.employee, permits, demandsIn(this.addToPools(new Map(pools), days))).loans;
  }

  private surelyFits(plan: LeavePlan, reach: Period): boolean {
    const pools = new Map([...this.seen.pools].filter(([date]) => periodHas(reach, date)));
    const near = this.permits.filter((each) =>
      periodsMeet(reach, { startDate: each.validFrom, endDate: each.validTo }),
    );
    return worsening([], this.loansWith(pools, plan.details.days, near), this.allowed) === 0;
  }

  private requireEnoughInEachScenario(plan: LeavePlan, others: LeavePlan[]): void {
    const original = others.find((other) => waitsToReplace(plan, other));
    const { days } = plan.details;
    for (const scenario of scenariosOf([...others, plan]).filter((plans) => plans.includes(plan))) {
      const pools: Pools = new Map();
      for (const other of scenario) if (other !== plan) this.addToPools(pools, this.daysOf(other));
      const before = this.loansWith(pools, original ? this.daysOf(original) : []);
      const lackWith = (taken: CountedDay[]) => worsening(before, this.loansWith(pools, taken), this.allowed);
      const lack = lackWith(days);
      if (lack === 0) continue;
      const firstShort = days.find((_, index) => lackWith(days.slice(0, index + 1)) > 0);
      throw this.refusal(plan, lack, firstShort?.date ?? plan.startDate);
    }
  }

  private refusal({ details }: LeavePlan, lack: LeaveTime, date: string): Problem {
    const { days, hours } = measureOn(this.employee, date);
    const cost = sumOf(details.days, (day) => costOf(this.employee, day));
    const left = Math.max(0, cost - lack);
    const sameEmployment = sameEmploymentFor(this.employee);
    const valid = this.permits.filter((each) => isValidOn(each, date) && sameEmployment(each, date));
    const last = charge(this.employee, valid, []).accounts.at(-1)?.permit;
    const runsOut = last ? { name: last.name, origin: last.origin, validFrom: last.validFrom } : null;

    const { name: leaveType, advanceDays } = this.type;
    const inDays = { requested: days(cost), available: days(left) };
    const inHours = { requestedHours: hours(cost), availableHours: hours(left) };
    return new Problem('insufficient-balance', { ...inDays, ...inHours, leaveType, date, runsOut, advanceDays });
  }
}

/** Leave summed by the first day of each period in which the same permits pay, at one price. That is quicker to charge. */
type Pools = Map<IsoDate, LeaveTime>;

/** Gives the way to add days to pools, which it changes and gives back. */
function poolingFor(employee: WorkHistory, permits: Validity[]) {
  const starts = distinct([
    ...permits.map(({ validFrom }) => validFrom),
    ...distinct(permits.map(({ validTo }) => validTo)).map((validTo) => addDays(validTo, 1)),
    ...employee.schedules.map(({ from }) => from),
    ...rehireDatesOf(employee),
  ]).sort();
  return (pools: Pools, days: CountedDay[]): Pools => {
    for (const day of days) {
      const start = lastUpTo(starts, day.date) ?? ALL_TIME.startDate;
      pools.set(start, (pools.get(start) ?? 0) + costOf(employee, day));
    }
    return pools;
  };
}

const demandsIn = (pools: Pools): Demand[] =>
  Array.from(pools, ([date, worth]) => ({ date, worth })).sort((a, b) => compareText(a.date, b.date));

/** For checking the plans of these employees in one transaction. It fits into a batch. */
export async function readBalanceChecks(sql: Sql, employeeIds: string[]) {
  const [permits, overdrafts] = await sql.batch((batch) => [
    chargeablePermitsOf(batch, employeeIds),
    recordedOverdraftsOf(batch, employeeIds),
  ]);
  const checks = new Map<string, BalanceCheck>();

  function checkFor(employee: Employee, type: LeaveType): BalanceCheck {
    const key = `${employee.employeeId}\n${type.name}`;
    const ofType = () => (permits.get(employee.employeeId) ?? []).filter(({ leaveType }) => leaveType === type.name);
    const check = checks.get(key) ?? new BalanceCheck(employee, type, ofType());
    checks.set(key, check);
    return check;
  }

  return {
    /** The dates whose leave can compete with this. */
    reach(of: ProposedPlan, types: LeaveType[]): Period {
      const { employeeId } = of.employee;
      return reachWithLoans(of, permits.get(employeeId) ?? [], types, overdrafts.has(employeeId));
    },
    requireEnough(plan: LeavePlan, type: LeaveType, othersIn: OtherPlans, employee: Employee): void {
      if (!type.needsBalance) return;
      const check = checkFor(employee, type);
      const reach = reachWithLoans(plan, check.permits, [type], overdrafts.has(plan.employeeId));
      check.requireEnough(plan, reach, () => othersIn(reach).filter(isLeave));
    },
  };
}
