// How much of what is borrowed goes beyond what a leave type allows.
import type { IsoDate } from '../../../base/dates.js';
import { distinct, sumOf } from '../../../base/lists.js';
import { toUnits, type Worth } from '../../../base/units.js';
import type { Holder, Loan } from './charging.rules.js';
import { dayLengthOn } from './measure.rules.js';

export type Allowance = (date: IsoDate) => Worth;

export const allowanceOf =
  (holder: Holder, advanceDays: number): Allowance =>
  (date) =>
    toUnits(advanceDays) * dayLengthOn(holder, date);

/** Taken by that date, and charged to permits that start after it. */
export const advancedOn = (loans: Loan[], on: IsoDate): Worth =>
  sumOf(loans, ({ date, worth, lender }) => (lender && date <= on && on < lender.validFrom ? worth : 0));

/** Taken by that date, and charged to nothing. */
export const uncoveredBy = (loans: Loan[], on: IsoDate): Worth =>
  sumOf(loans, ({ date, worth, lender }) => (!lender && date <= on ? worth : 0));

export const excessOn = (loans: Loan[], date: IsoDate, allowed: Allowance): Worth =>
  uncoveredBy(loans, date) + Math.max(0, advancedOn(loans, date) - allowed(date));

/** The most by which `after` has more excess than `before` on any one date. With no `before`, its greatest excess. */
export function worsening(before: Loan[], after: Loan[], allowed: Allowance): Worth {
  const dates = distinct([...after.map(({ date }) => date), ...before.map(({ lender }) => lender?.validFrom)]);
  return dates.reduce(
    (most, date) => Math.max(most, excessOn(after, date, allowed) - excessOn(before, date, allowed)),
    0,
  );
}
