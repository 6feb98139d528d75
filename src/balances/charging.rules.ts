// The one rule behind every balance, and how much of what it borrows goes beyond what a leave type allows.
import { ALL_TIME, periodsMeet, spanning, type IsoDate, type Period } from '../base/dates.js';
import { compareText, distinct, groupBy, sumOf } from '../base/lists.js';
import { timeOfUnits, toUnits, type LeaveTime } from '../base/units.js';
import type { Scheduled } from '../calendar/schedule.rules.js';
import { employmentOn, employmentsOf, type Employed } from '../people/employments.rules.js';
import type { LeavePlan } from './leave.rules.js';
import { costOf, dayLengthOn } from './measure.rules.js';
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

export const rehireDatesOf = (employee: WorkHistory) =>
  employmentsOf(employee).flatMap(({ hiredOn }, index) => (index > 0 && hiredOn) || []);

/** Gives the test of whether a permit belongs to the employment that a date is in. */
export function sameEmploymentFor(employee: WorkHistory): (permit: ChargeablePermit, date: IsoDate) => boolean {
  const rehires = rehireDatesOf(employee);
  return ({ endedOn, validTo }, date) => rehires.every((day) => day <= date === day <= (endedOn ?? validTo));
}

/** The days of the plans of that type, in the order in which they are taken. */
export function demandsOf(employee: WorkHistory, leaveType: string, plans: LeavePlan[]): Demand[] {
  const startOf = ({ date, plan }: Required<Demand>) => (date === plan.startDate && plan.details.startTime) || '';
  return plans
    .filter(({ details }) => details.leaveType === leaveType)
    .flatMap((plan) => plan.details.days.map((day) => ({ date: day.date, worth: costOf(employee, day), plan })))
    .sort((a, b) => compareText(a.date, b.date) || compareText(startOf(a), startOf(b)));
}

/**
 * Charges each demand to the permits that are valid on its date, the earliest to expire first. What they cannot pay
 * goes to the later permits that start by the last working day, the earliest first. The demands are in the order of
 * their dates. The permits are of one type, in any order. `onPayment` is told of each part of a demand that a permit pays.
 */
export function charge<P extends ChargeablePermit>(
  employee: WorkHistory,
  permits: P[],
  demands: Demand[],
  onPayment?: (part: Demand, permit: P) => void,
) {
  const accounts = permits
    .toSorted((a, b) => compareText(a.validTo, b.validTo) || compareText(a.name, b.name))
    .map((permit): PermitBalance<P> => ({
      permit,
      reserved: 0,
      used: 0,
      available: grantedOf(permit),
      charges: new Map(),
    }));
  const sameEmployment = sameEmploymentFor(employee);

  function pay(account: PermitBalance<P>, owed: LeaveTime, { date, plan }: Demand): LeaveTime {
    const paid = Math.min(owed, account.available);
    account.available -= paid;
    account[plan?.status === 'Approved' ? 'used' : 'reserved'] += paid;
    if (plan) account.charges.set(plan.id, (account.charges.get(plan.id) ?? 0) + paid);
    onPayment?.({ date, worth: paid, plan }, account.permit);
    return paid;
  }

  const loans: Loan[] = [];
  // Years of grants are hundreds of permits, so those that are spent or have ended are not looked at again.
  const open = [...accounts];
  let byStart: PermitBalance<P>[] | undefined;
  for (const demand of demands) {
    const { date, worth, plan } = demand;
    while (open[0] && (open[0].available <= 0 || open[0].permit.validTo < date)) open.shift();
    let owed = worth;
    const canPay = ({ permit, available }: PermitBalance) => owed > 0 && available > 0 && sameEmployment(permit, date);
    for (const account of open) {
      if (isValidOn(account.permit, date) && canPay(account)) owed -= pay(account, owed, demand);
      if (owed <= 0) break;
    }
    if (owed <= 0) continue;
    byStart ??= open.toSorted((a, b) => compareText(a.permit.validFrom, b.permit.validFrom));
    const lastWorkingDay = employmentOn(employee, date).lastWorkingDay ?? ALL_TIME.endDate;
    for (const account of byStart) {
      const { validFrom } = account.permit;
      if (validFrom <= date || validFrom > lastWorkingDay || !canPay(account)) continue;
      const paid = pay(account, owed, demand);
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
      const last = chains.at(-1);
      if (!last || last.endDate < validFrom) chains.push({ startDate: validFrom, endDate: validTo });
      else if (last.endDate < validTo) last.endDate = validTo;
    }
    reach = chains.filter((chain) => periodsMeet(chain, period)).reduce(spanning, reach);
  }
  return reach;
}

/** How much may be taken in advance. It is so many days, so it changes with the schedule. */
export interface Allowance {
  on(date: IsoDate): LeaveTime;
  changesOn: IsoDate[];
}

export const allowanceOf = (employee: WorkHistory, advanceDays: number): Allowance => ({
  on: (date) => timeOfUnits(toUnits(advanceDays), dayLengthOn(employee, date)),
  changesOn: distinct(employee.schedules.map(({ from }) => from)),
});

/** Taken by that date, and charged to permits that start after it. */
export const advancedOn = (loans: Loan[], on: IsoDate): LeaveTime =>
  sumOf(loans, ({ date, worth, lender }) => (lender && date <= on && on < lender.validFrom ? worth : 0));

/** Taken by that date, and charged to nothing. */
export const uncoveredBy = (loans: Loan[], on: IsoDate): LeaveTime =>
  sumOf(loans, ({ date, worth, lender }) => (!lender && date <= on ? worth : 0));

export const excessOn = (loans: Loan[], date: IsoDate, allowed: Allowance): LeaveTime =>
  uncoveredBy(loans, date) + Math.max(0, advancedOn(loans, date) - allowed.on(date));

/** The dates on which the excess can rise, in order. */
export const turningDatesOf = (loans: Loan[], allowed: Allowance): IsoDate[] =>
  loans.length === 0 ? [] : distinct([...loans.map(({ date }) => date), ...allowed.changesOn]).sort();

export function greatestExcessIn(loans: Loan[], { startDate, endDate }: Period, allowed: Allowance): LeaveTime {
  const later = turningDatesOf(loans, allowed).filter((date) => startDate < date && date <= endDate);
  return later.reduce(
    (most, date) => Math.max(most, excessOn(loans, date, allowed)),
    excessOn(loans, startDate, allowed),
  );
}

/** The most by which `after` has more excess than `before` on any one date. With no `before`, its greatest excess. */
export function worsening(before: Loan[], after: Loan[], allowed: Allowance): LeaveTime {
  const dates = distinct([...turningDatesOf(after, allowed), ...before.map(({ lender }) => lender?.validFrom)]);
  return dates.reduce(
    (most, date) => Math.max(most, excessOn(after, date, allowed) - excessOn(before, date, allowed)),
    0,
  );
}
