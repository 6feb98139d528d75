// How much of what is borrowed goes beyond what a leave type allows.
import type { IsoDate, Period } from '../base/dates.js';
import { distinct, sumOf } from '../base/lists.js';
import { toUnits, type LeaveTime } from '../base/units.js';
import type { Loan, WorkHistory } from './charging.rules.js';
import { dayLengthOn } from './measure.rules.js';

/** It is so many days, so it changes with the schedule. */
export interface Allowance {
  on(date: IsoDate): LeaveTime;
  changesOn: IsoDate[];
}

export const allowanceOf = (holder: WorkHistory, advanceDays: number): Allowance => ({
  on: (date) => toUnits(advanceDays) * dayLengthOn(holder, date),
  changesOn: distinct(holder.schedules.map(({ from }) => from)),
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
