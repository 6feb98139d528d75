// The one rule behind every balance.
import { periodsMeet, spanning, type IsoDate, type Period } from '../../../base/dates.js';
import { compareText, groupBy } from '../../../base/lists.js';
import type { Units } from '../../../base/units.js';
import type { CountedDay } from '../../../calendar/counting.rules.js';
import type { LeavePlan } from '../plans/leave-plan.rules.js';

export interface PermitTerms {
  leaveType: string;
  validFrom: IsoDate;
  validTo: IsoDate;
  units: Units;
}

export interface Permit extends PermitTerms {
  employeeId: string;
  name: string;
  /** The sum of its adjustments. */
  adjusted: Units;
}

export interface Account {
  permit: Permit;
  reserved: Units;
  used: Units;
  available: Units;
  /** By plan id. */
  charges: Map<string, Units>;
}

export const grantedOf = ({ units, adjusted }: Permit): Units => units + adjusted;

export const isValidOn = ({ validFrom, validTo }: PermitTerms, date: IsoDate) => validFrom <= date && date <= validTo;

/**
 * Takes the days of one employee's live plans in date order, and charges each to the permits valid on that day, the
 * earliest to expire first. The order of either list makes no difference. Other leave types in them are passed over.
 */
export function chargeDays(leaveType: string, permits: Permit[], livePlans: LeavePlan[]) {
  const accounts = permits
    .filter((permit) => permit.leaveType === leaveType)
    .sort((a, b) => compareText(a.validTo, b.validTo) || compareText(a.name, b.name))
    .map((permit): Account => ({ permit, reserved: 0, used: 0, available: grantedOf(permit), charges: new Map() }));
  const days = livePlans
    .filter(({ details }) => details.leaveType === leaveType)
    .flatMap((plan) => {
      const startOn = (date: IsoDate) => (date === plan.startDate && plan.details.startTime) || '';
      return plan.details.days.map(({ date, units }) => ({ plan, date, units, start: date + startOn(date) }));
    })
    .sort((a, b) => compareText(a.start, b.start));

  const uncovered: (CountedDay & { planId: string })[] = [];
  for (const { plan, date, units } of days) {
    let owed = units;
    for (const account of accounts) {
      const taken = isValidOn(account.permit, date) ? Math.min(owed, account.available) : 0;
      if (taken <= 0) continue;
      owed -= taken;
      account.available -= taken;
      account[plan.status === 'Approved' ? 'used' : 'reserved'] += taken;
      account.charges.set(plan.id, (account.charges.get(plan.id) ?? 0) + taken);
    }
    if (owed > 0) uncovered.push({ planId: plan.id, date, units: owed });
  }
  return { accounts, uncovered };
}

/** The days that need a permit and have none, of any type. */
export function uncoveredDays(
  types: { name: string; needsBalance: boolean }[],
  permits: Permit[],
  livePlans: LeavePlan[],
) {
  return types.flatMap(({ name, needsBalance }) =>
    needsBalance ? chargeDays(name, permits, livePlans).uncovered : [],
  );
}

/** The dates whose leave can compete with leave in `period`: as far as permits of one type overlap in a chain. */
export function reachOf(period: Period, permits: PermitTerms[]): Period {
  let reach = period;
  for (const ofType of groupBy(permits, ({ leaveType }) => leaveType).values()) {
    const chains: Period[] = [];
    for (const { validFrom, validTo } of ofType.toSorted((a, b) => compareText(a.validFrom, b.validFrom))) {
      const [next, last] = [{ startDate: validFrom, endDate: validTo }, chains.at(-1)];
      if (last && periodsMeet(last, next)) chains[chains.length - 1] = spanning(last, next);
      else chains.push(next);
    }
    reach = chains.filter((chain) => periodsMeet(chain, period)).reduce(spanning, reach);
  }
  return reach;
}
