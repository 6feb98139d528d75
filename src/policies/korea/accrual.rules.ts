// When Korean statutory annual leave falls due, and what seniority gives: Labor Standards Act, article 60.
import type { Origin, Permit } from '../../balances/permit.rules.js';
import { addDays, addMonths, earliestOf, lengthOf, monthsFrom, type IsoDate, type Period } from '../../base/dates.js';
import { leaveYearAround } from '../../base/leave-defaults.js';
import { compareText } from '../../base/lists.js';
import { toUnits, type Units } from '../../base/units.js';
import { employmentOn, type AccrualBasis, type Employed, type Employment } from '../../people/employments.rules.js';

export interface Accrual {
  name: string;
  origin: Origin;
  /** The day that it falls due. */
  validFrom: IsoDate;
  validTo: IsoDate;
  earnedIn: Period;
  /** That of its employment. */
  hiredOn: IsoDate | null;
  /** Full years of service. */
  years: number;
  /** With full attendance. */
  units: Units;
}

const MONTHLY_DAYS = 11;
/** The unused-leave notices treat the monthly days after these apart. */
const FIRST_MONTHLY_DAYS = 9;
/** For anyone hired earlier, the monthly days are an advance on the first 15. */
const MONTHLY_DAYS_ON_TOP_SINCE = '2017-05-30';

type Grant = Pick<Accrual, 'origin' | 'validFrom'>;

/** A corrected hire date can turn one of the first monthly days into one of the last. */
export const isSameGrant = (a: Grant, b: Grant) =>
  a.validFrom === b.validFrom && (a.origin === 'yearly') === (b.origin === 'yearly');

/** For a PUT or a file, which can only name a permit. */
export const isAccrualName = (name: string) => /^(accrued|monthly)-\d{4}-\d\d-\d\d$/.test(name);

const daysForYear = (n: number) => Math.min(25, 15 + Math.floor((n - 1) / 2));

type Dates = [earnedFrom: IsoDate, due: IsoDate, lapsesOn: IsoDate];

const accrual = (origin: Origin, [earnedFrom, due, lapsesOn]: Dates, days: number, years = 0) => ({
  name: `${origin === 'yearly' ? 'accrued' : 'monthly'}-${due}`,
  origin,
  validFrom: due,
  validTo: addDays(lapsesOn, -1),
  earnedIn: { startDate: earnedFrom, endDate: addDays(due, -1) },
  years,
  units: toUnits(days),
});

/** The months that can each earn a monthly day. */
export const firstMonthsOf = (hiredOn: IsoDate): Period[] => monthsFrom(hiredOn, MONTHLY_DAYS);

/** As it was when a stored grant was sized. Null if it was emptied, or sized by other rules. */
export function accrualBehind({ name, origin, validFrom, validTo, basis }: Permit, employee: Employed): Accrual | null {
  if (!basis || 'policy' in basis) return null;
  return {
    name,
    origin,
    validFrom,
    validTo,
    earnedIn: { startDate: basis.earnedFrom, endDate: basis.earnedTo },
    hiredOn: employmentOn(employee, basis.earnedFrom).hiredOn,
    years: basis.seniority.years,
    units: toUnits(basis.seniority.days),
  };
}

/** All that falls due up to `through`, in order. */
export function accrualsOf(
  { hiredOn, lastWorkingDay, leaveYearStart }: Employment,
  basis: AccrualBasis,
  through: IsoDate,
): Accrual[] {
  if (!hiredOn) return [];
  const last = earliestOf(through, lastWorkingDay);
  const firstYear = leaveYearAround(hiredOn, leaveYearStart);
  const newYear = addDays(firstYear.endDate, 1);
  const hasPartialYear = basis === 'kr-fiscal-year' && hiredOn !== firstYear.startDate;
  const anniversary = (n: number) => addMonths(hasPartialYear ? newYear : hiredOn, 12 * n);
  const isAdvance = hiredOn < MONTHLY_DAYS_ON_TOP_SINCE;

  const monthlyLapse = isAdvance ? anniversary(2) : addMonths(hiredOn, 12);
  const accruals = Array.from({ length: MONTHLY_DAYS }, (_, index) => {
    const origin = index < FIRST_MONTHLY_DAYS ? 'monthly' : 'last-monthly';
    return accrual(origin, [addMonths(hiredOn, index), addMonths(hiredOn, index + 1), monthlyLapse], 1);
  });
  if (hasPartialYear) {
    const daysEmployed = lengthOf({ startDate: hiredOn, endDate: firstYear.endDate });
    accruals.push(
      accrual('yearly', [hiredOn, newYear, anniversary(1)], Math.round((15 * daysEmployed * 100) / 365) / 100),
    );
  }
  for (let n = 1; anniversary(n) <= last; n++) {
    const days = daysForYear(n) - (isAdvance && n === 1 ? MONTHLY_DAYS : 0);
    accruals.push(accrual('yearly', [anniversary(n - 1), anniversary(n), anniversary(n + 1)], days, n));
  }
  return accruals
    .filter(({ validFrom }) => validFrom <= last)
    .map((each) => ({ ...each, hiredOn }))
    .sort((a, b) => compareText(a.validFrom, b.validFrom));
}
