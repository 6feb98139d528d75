// The one rule behind every balance.
import { periodsMeet, spanning, type IsoDate, type Period } from '../base/dates.js';
import { compareText, groupBy } from '../base/lists.js';
import type { LeaveTime } from '../base/units.js';
import type { Scheduled } from '../calendar/schedule.rules.js';
import { employmentsOf, type Employed } from '../people/employments.rules.js';
import type { LeavePlan } from './leave.rules.js';
import { costOf } from './measure.rules.js';
import { grantedOf, isValidOn, type ChargeablePermit, type Validity } from './permit.rules.js';

export type WorkHistory = Employed & Scheduled;

/** Leave to be paid for. */
export interface Demand {
  date: IsoDate;
  worth: LeaveTime;
  plan?: LeavePlan;
}

/** Leave that no valid permit covers. With a `lender`, a later permit, it is an advance. */
export interface Loan extends Demand {
  lender: ChargeablePermit | undefined;
}

export interface PermitBalance<P extends ChargeablePermit = ChargeablePermit> {
  permit: P;
  reserved: LeaveTime;
  used: LeaveTime;
  available: LeaveTime;
  /** By plan id. */
  charges: Map<string, LeaveTime>;
}

export const rehireDatesOf = (holder: WorkHistory) =>
  employmentsOf(holder).flatMap(({ hiredOn }, index) => (index > 0 && hiredOn) || []);

/** Gives the test of whether a permit belongs to the employment that a date is in. */
export function sameEmploymentFor(holder: WorkHistory): (permit: ChargeablePermit, date: IsoDate) => boolean {
  const rehires = rehireDatesOf(holder);
  return ({ endedOn, validTo }, date) => rehires.every((day) => day <= date === day <= (endedOn ?? validTo));
}

/** The days of the plans of that type, in the order in which they are taken. */
export function demandsOf(holder: WorkHistory, leaveType: string, plans: LeavePlan[]): Demand[] {
  const startOf = ({ date, plan }: Required<Demand>) => (date === plan.startDate && plan.details.startTime) || '';
  return plans
    .filter(({ details }) => details.leaveType === leaveType)
    .flatMap((plan) => plan.details.days.map((day) => ({ date: day.date, worth: costOf(holder, day), plan })))
    .sort((a, b) => compareText(a.date, b.date) || compareText(startOf(a), startOf(b)));
}

function pay(account: PermitBalance, owed: LeaveTime, plan: LeavePlan | undefined): LeaveTime {
  const paid = Math.min(owed, account.available);
  account.available -= paid;
  account[plan?.status === 'Approved' ? 'used' : 'reserved'] += paid;
  if (plan) account.charges.set(plan.id, (account.charges.get(plan.id) ?? 0) + paid);
  return paid;
}

/**
 * Charges each demand, in order, to the permits that are valid on its date, the earliest to expire first. What they
 * cannot pay goes to the later permits, the earliest to start first. The permits are of one type, in any order.
 */
export function charge<P extends ChargeablePermit>(holder: WorkHistory, permits: P[], demands: Demand[]) {
  const accounts = permits
    .toSorted((a, b) => compareText(a.validTo, b.validTo) || compareText(a.name, b.name))
    .map((permit): PermitBalance<P> => ({
      permit,
      reserved: 0,
      used: 0,
      available: grantedOf(permit),
      charges: new Map(),
    }));
  const byStart = accounts.toSorted((a, b) => compareText(a.permit.validFrom, b.permit.validFrom));
  const sameEmployment = sameEmploymentFor(holder);

  const loans: Loan[] = [];
  for (const { date, worth, plan } of demands) {
    let owed = worth;
    const canPay = ({ permit, available }: PermitBalance) => owed > 0 && available > 0 && sameEmployment(permit, date);
    for (const account of accounts)
      if (isValidOn(account.permit, date) && canPay(account)) owed -= pay(account, owed, plan);
    for (const account of owed > 0 ? byStart : []) {
      if (account.permit.validFrom <= date || !canPay(account)) continue;
      const paid = pay(account, owed, plan);
      owed -= paid;
      loans.push({ date, worth: paid, plan, lender: account.permit });
    }
    if (owed > 0) loans.push({ date, worth: owed, plan, lender: undefined });
  }
  return { accounts, loans };
}

/** Where there are no loans, the dates whose leave can compete with leave in `period`: as far as permits overlap in a chain. */
export function reachOf(period: Period, permits: Validity[]): Period {
  let reach: Period = { startDate: period.startDate, endDate: period.endDate };
  for (const ofType of groupBy(permits, ({ leaveType }) => leaveType).values()) {
    const chains: Period[] = [];
    for (const { validFrom, validTo } of ofType.toSorted((a, b) => compareText(a.validFrom, b.validFrom))) {
      const next = { startDate: validFrom, endDate: validTo };
      const last = chains.at(-1);
      if (last && periodsMeet(last, next)) chains[chains.length - 1] = spanning(last, next);
      else chains.push(next);
    }
    reach = chains.filter((chain) => periodsMeet(chain, period)).reduce(spanning, reach);
  }
  return reach;
}
