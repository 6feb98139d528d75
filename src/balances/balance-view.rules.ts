// A balance as it is shown.
import type { IsoDate } from '../base/dates.js';
import { distinct, sumOf } from '../base/lists.js';
import { UNITS_A_DAY, type LeaveTime } from '../base/units.js';
import { atWorst, balanceOf, deficitOf, type EmployeeLeave } from './balance.rules.js';
import { sameEmploymentFor, type Loan, type PermitBalance } from './charging.rules.js';
import type { LeaveType } from './leave-type.rules.js';
import { advancedOn, allowanceOf, greatestExcessIn } from './loans.rules.js';
import { measureOn, type Measure } from './measure.rules.js';
import { grantedOf, isValidOn, type Permit } from './permit.rules.js';

function figuresOf(accounts: PermitBalance[], measure: Measure) {
  const inUnit = (read: (worth: LeaveTime) => number) => ({
    granted: read(sumOf(accounts, ({ permit }) => grantedOf(permit))),
    reserved: read(sumOf(accounts, ({ reserved }) => reserved)),
    used: read(sumOf(accounts, ({ used }) => used)),
    available: read(sumOf(accounts, ({ available }) => available)),
  });
  return { ...inUnit(measure.days), hours: inUnit(measure.hours) };
}

function showAccount(account: PermitBalance<Permit>, measure: Measure) {
  const { name, validFrom, validTo, origin, basis, kept } = account.permit;
  const charges = Array.from(account.charges, ([planId, worth]) => ({
    planId,
    days: measure.days(worth),
    hours: measure.hours(worth),
  }));
  return { name, validFrom, validTo, origin, basis, kept, ...figuresOf([account], measure), charges };
}

/** One for each leave type that has a permit valid on that date, or that something is owed on. */
export function balancesOn(date: IsoDate, books: EmployeeLeave, types: Pick<LeaveType, 'name' | 'advanceDays'>[]) {
  const { employee } = books;
  const measure = measureOn(employee, date);
  const sameEmployment = sameEmploymentFor(employee);
  const since = employee.earlierEmployments.findLast(({ lastWorkingDay }) => (lastWorkingDay ?? '') < date);
  const current = (loans: Loan[]) => loans.filter((loan) => loan.date > (since?.lastWorkingDay ?? ''));

  return distinct(books.permits.map(({ leaveType }) => leaveType))
    .sort()
    .flatMap((leaveType) => {
      const standing = balanceOf(books, leaveType);
      const accounts = standing.accounts.filter(
        ({ permit }) => isValidOn(permit, date) && sameEmployment(permit, date),
      );
      const allowed = allowanceOf(employee, types.find(({ name }) => name === leaveType)?.advanceDays ?? 0);
      const advanced = atWorst(standing, (loans) => advancedOn(current(loans), date));
      const rest = { startDate: date, endDate: accounts.at(-1)?.permit.validTo ?? date };
      const excess = atWorst(standing, (loans) => greatestExcessIn(current(loans), rest, allowed));
      if (accounts.length === 0 && advanced + excess === 0) return [];
      return {
        leaveType,
        ...figuresOf(accounts, measure),
        advanced: measure.days(advanced),
        overdrawn: measure.days(excess + sumOf(accounts, ({ permit }) => deficitOf(permit))),
        dayHours: measure.hours(UNITS_A_DAY * measure.dayLength),
        permits: accounts.map((account) => showAccount(account, measure)),
      };
    });
}
