// Korean statutory annual leave: Labor Standards Act, article 60. Full attendance is assumed.
import { addDays, addMonths, lengthOf, yearOf, type IsoDate } from '../../../base/dates.js';
import { UNITS_A_DAY, type Units } from '../../../base/units.js';
import { weekOf, type AccrualBasis, type Employee } from '../../../people/employees.js';
import { weekOn } from '../../../people/week-history.rules.js';
import { weeklyLoad, type WorkWeek } from '../../../calendar/work-week.rules.js';

export type Employment = Pick<Employee, 'hiredOn' | 'lastWorkingDay' | 'workWeek' | 'weekHistory'>;

export interface Accrual {
  name: string;
  /** The day that it falls due. */
  validFrom: IsoDate;
  validTo: IsoDate;
  units: Units;
}

const MONTHLY_DAYS = 11;
/** For anyone hired earlier, the monthly days are an advance on the first 15. */
const MONTHLY_DAYS_ON_TOP_SINCE = '2017-05-30';

export const isAccrualName = (name: string) => /^(accrued|monthly)-\d{4}-\d\d-\d\d$/.test(name);

const daysForYear = (n: number) => Math.min(25, 15 + Math.floor((n - 1) / 2));

const accrual = (prefix: string, due: IsoDate, lapsesOn: IsoDate, days: number): Accrual => ({
  name: `${prefix}-${due}`,
  validFrom: due,
  validTo: addDays(lapsesOn, -1),
  units: Math.round(days * UNITS_A_DAY),
});

/** The share of full-time leave that a week earns. */
function shareOf(week: WorkWeek): number {
  const { days, minutes } = weeklyLoad(week);
  if (minutes < 15 * 60) return 0;
  return minutes < 40 * 60 ? days / 5 : 1;
}

/** All that falls due up to `through`, in order. Each amount follows the week worked on the day that it falls due. */
export function accrualsOf(employment: Employment, basis: AccrualBasis, through: IsoDate): Accrual[] {
  const { hiredOn, lastWorkingDay, weekHistory } = employment;
  if (!hiredOn) return [];
  const last = lastWorkingDay && lastWorkingDay < through ? lastWorkingDay : through;
  const newYear = `${yearOf(hiredOn) + 1}-01-01`;
  const hasPartialYear = basis === 'kr-fiscal-year' && !hiredOn.endsWith('-01-01');
  const anniversary = (n: number) => addMonths(hasPartialYear ? newYear : hiredOn, 12 * n);
  const isAdvance = hiredOn < MONTHLY_DAYS_ON_TOP_SINCE;

  const monthlyLapse = isAdvance ? anniversary(2) : addMonths(hiredOn, 12);
  const accruals = Array.from({ length: MONTHLY_DAYS }, (_, index) =>
    accrual('monthly', addMonths(hiredOn, index + 1), monthlyLapse, 1),
  );
  if (hasPartialYear) {
    const daysEmployed = lengthOf({ startDate: hiredOn, endDate: addDays(newYear, -1) });
    accruals.push(accrual('accrued', newYear, anniversary(1), Math.round((15 * daysEmployed * 100) / 365) / 100));
  }
  for (let n = 1; anniversary(n) <= last; n++) {
    accruals.push(
      accrual(
        'accrued',
        anniversary(n),
        anniversary(n + 1),
        daysForYear(n) - (isAdvance && n === 1 ? MONTHLY_DAYS : 0),
      ),
    );
  }

  const shareOn = (date: IsoDate) => shareOf(weekOn(weekHistory ?? [], date) ?? weekOf(employment));
  return accruals
    .map((each) => ({ ...each, units: Math.round(each.units * shareOn(each.validFrom)) }))
    .filter(({ validFrom, units }) => validFrom <= last && units > 0)
    .sort((a, b) => Date.parse(a.validFrom) - Date.parse(b.validFrom));
}
