// What one balance holds, however the employee's waiting changes end, and how it is shown.
import { ALL_TIME, type IsoDate } from '../base/dates.js';
import { compareText, distinct, sumOf } from '../base/lists.js';
import type { LeaveTime } from '../base/units.js';
import { employmentOn, employmentsOf } from '../people/employments.rules.js';
import { scenariosOf } from '../plans/scenarios.rules.js';
import {
  advancedOn,
  allowanceOf,
  charge,
  demandsOf,
  excessOn,
  greatestExcessIn,
  sameEmploymentFor,
  turningDatesOf,
  uncoveredBy,
  worsening,
  type Loan,
  type PermitBalance,
  type WorkHistory,
} from './charging.rules.js';
import type { LeavePlan, LeaveType } from './leave.rules.js';
import { measureOn, type Measure } from './measure.rules.js';
import {
  employmentOf,
  grantedOf,
  isValidOn,
  type ChargeablePermit,
  type Permit,
  type ShownPermit,
} from './permit.rules.js';

/** One employee's permits and live leave, of all types. */
export interface EmployeeLeave<P = Permit> {
  employee: WorkHistory & { employeeId: string };
  permits: P[];
  plans: LeavePlan[];
}

export interface Balance<P extends ChargeablePermit = Permit> {
  /** The earliest to expire first. Each holds what its worst scenario needs. */
  accounts: PermitBalance<P>[];
  /** Those of each scenario. */
  loans: Loan[][];
}

/** What `worst` needs beyond `account` is reserved, in the name of a change. */
function withReserveFor<Held extends PermitBalance>(account: Held, worst: Held, changeIds: string[]): Held {
  const more = account.available - worst.available;
  const changeId = changeIds.find((id) => worst.charges.has(id)) ?? changeIds[0];
  if (more <= 0 || !changeId) return account;
  const charges = new Map(account.charges);
  charges.set(changeId, (charges.get(changeId) ?? 0) + more);
  return { ...account, reserved: account.reserved + more, available: worst.available, charges };
}

export function balanceOf<P extends ChargeablePermit>(
  { employee, permits, plans }: { employee: WorkHistory; permits: P[]; plans: LeavePlan[] },
  leaveType: string,
): Balance<P> {
  const ofType = permits.filter((permit) => permit.leaveType === leaveType);
  const scenarios = scenariosOf(plans);
  const charged = scenarios.map((scenario) => charge(employee, ofType, demandsOf(employee, leaveType, scenario)));
  const originals = new Set(scenarios.length > 1 ? scenarios[0] : []);

  let accounts = charged[0]?.accounts ?? [];
  for (let index = 1; index < scenarios.length; index++) {
    const changeIds = (scenarios[index] ?? []).filter((plan) => !originals.has(plan)).map(({ id }) => id);
    accounts = accounts.map((held, place) => withReserveFor(held, charged[index]?.accounts[place] ?? held, changeIds));
  }
  return { accounts, loans: charged.map(({ loans }) => loans) };
}

/** The greatest of a figure over the scenarios. */
const atWorst = ({ loans }: Pick<Balance, 'loans'>, figureOf: (loans: Loan[]) => LeaveTime): LeaveTime =>
  Math.max(...loans.map(figureOf));

/** On all of the permits, ended and future ones too, less what none of them pays for. */
export const availableIn = (balance: Balance<ChargeablePermit>): LeaveTime =>
  sumOf(balance.accounts, ({ available }) => available) -
  atWorst(balance, (loans) => uncoveredBy(loans, ALL_TIME.endDate));

/** What has been paid out, written off or carried beyond what a permit now grants. */
export const deficitOf = (permit: ChargeablePermit): LeaveTime => Math.max(0, -grantedOf(permit));

/** What is booked, paid out or carried beyond what is allowed. */
export function overdraftIn(balance: Balance, employee: WorkHistory, advanceDays: number): LeaveTime {
  const excess = atWorst(balance, (loans) => worsening([], loans, allowanceOf(employee, advanceDays)));
  return excess + sumOf(balance.accounts, ({ permit }) => deficitOf(permit));
}

/** When an overdraft begins and, if later permits pay for all of it, the day on which the last of them starts. */
function overdraftDatesOf({ accounts, loans: scenarios }: Balance, employee: WorkHistory, advanceDays: number) {
  const allowed = allowanceOf(employee, advanceDays);
  const exceeded = scenarios.flatMap((loans) =>
    turningDatesOf(loans, allowed).filter((date) => excessOn(loans, date, allowed) > 0),
  );
  const deficits = accounts.filter(({ permit }) => deficitOf(permit) > 0).map(({ permit }) => permit.validFrom);
  const last = exceeded.toSorted().at(-1) ?? '';
  const repayments = scenarios.flat().flatMap(({ date, lender }) => (date <= last ? (lender?.validFrom ?? null) : []));
  const isRepaid = deficits.length === 0 && !repayments.includes(null);
  return {
    since: [...exceeded, ...deficits].sort()[0] as IsoDate,
    repaidOn: (isRepaid && repayments.sort().at(-1)) || null,
  };
}

/**
 * What is left to settle. A later permit that has begun has paid its part, and a leaver's unused days are set against
 * their debt, as their settlement does.
 */
export function openOverdraftIn(balance: Balance, employee: WorkHistory, advanceDays: number, today: IsoDate) {
  const isRepaid = ({ lender }: Loan) => lender !== undefined && lender.validFrom <= today;
  const debts = employmentsOf(employee).flatMap(({ hiredOn, lastWorkingDay }) => {
    const isOwnLoan = (loan: Loan) => employmentOn(employee, loan.date).hiredOn === hiredOn && !isRepaid(loan);
    const accounts = balance.accounts.filter(({ permit }) => employmentOf(employee, permit).hiredOn === hiredOn);
    const own = { accounts, loans: balance.loans.map((loans) => loans.filter(isOwnLoan)) };
    const hasLeft = lastWorkingDay !== null && lastWorkingDay < today;
    const unused = hasLeft ? accounts.filter(({ permit }) => permit.validFrom <= lastWorkingDay) : [];
    const worth = overdraftIn(own, employee, advanceDays) - sumOf(unused, ({ available }) => Math.max(0, available));
    return worth > 0 ? { worth, ...overdraftDatesOf(own, employee, advanceDays) } : [];
  });
  // Only the latest employment can have a later permit, so the first debt's dates hold for them all.
  return debts[0] && { ...debts[0], worth: sumOf(debts, ({ worth }) => worth) };
}

type Figures = Record<'granted' | 'reserved' | 'used' | 'available', LeaveTime>;

const inUnit = ({ granted, reserved, used, available }: Figures, read: (worth: LeaveTime) => number) => ({
  granted: read(granted),
  reserved: read(reserved),
  used: read(used),
  available: read(available),
});

function figuresOf(accounts: PermitBalance[], measure: Measure) {
  const sums = { granted: 0, reserved: 0, used: 0, available: 0 };
  for (const { permit, reserved, used, available } of accounts) {
    sums.granted += grantedOf(permit);
    sums.reserved += reserved;
    sums.used += used;
    sums.available += available;
  }
  return { days: inUnit(sums, measure.days), hours: inUnit(sums, measure.hours) };
}

function showAccount(account: PermitBalance<ShownPermit>, measure: Measure) {
  const { name, validFrom, validTo, origin, policy, basis, kept } = account.permit;
  const { days, hours } = figuresOf([account], measure);
  const { granted, reserved, used, available } = days;
  const charges = [...account.charges].map(([planId, worth]) => ({
    planId,
    days: measure.days(worth),
    hours: measure.hours(worth),
  }));
  return { name, validFrom, validTo, origin, policy, basis, kept, granted, reserved, used, available, hours, charges };
}

/** The part of a balance that counts on one date: the permits that are valid then, and what is owed. */
export function balanceOn<P extends ChargeablePermit>(
  date: IsoDate,
  balance: Balance<P>,
  employee: WorkHistory,
  advanceDays: number,
) {
  const sameEmployment = sameEmploymentFor(employee);
  const since = employee.earlierEmployments.findLast(({ lastWorkingDay }) => (lastWorkingDay ?? '') < date);
  const current = (loans: Loan[]) => loans.filter((loan) => loan.date > (since?.lastWorkingDay ?? ''));
  const accounts = balance.accounts.filter(({ permit }) => isValidOn(permit, date) && sameEmployment(permit, date));
  const allowed = allowanceOf(employee, advanceDays);
  const rest = { startDate: date, endDate: accounts.at(-1)?.permit.validTo ?? date };
  const excess = atWorst(balance, (loans) => greatestExcessIn(current(loans), rest, allowed));
  return {
    accounts,
    advanced: atWorst(balance, (loans) => advancedOn(current(loans), date)),
    overdrawn: excess + sumOf(accounts, ({ permit }) => deficitOf(permit)),
  };
}

export const advanceDaysOf = (types: Pick<LeaveType, 'name' | 'advanceDays'>[], leaveType: string) =>
  types.find(({ name }) => name === leaveType)?.advanceDays ?? 0;

function showBalance(
  leaveType: string,
  { accounts, advanced, overdrawn }: ReturnType<typeof balanceOn<ShownPermit>>,
  measure: Measure,
  measureOf: (permit: ShownPermit) => Measure = () => measure,
) {
  const { days, hours } = figuresOf(accounts, measure);
  return {
    leaveType,
    ...days,
    hours,
    advanced: measure.days(advanced),
    overdrawn: measure.days(overdrawn),
    dayHours: measure.dayHours,
    permits: accounts.map((account) => showAccount(account, measureOf(account.permit))),
  };
}

export const typesGrantedIn = ({ permits }: EmployeeLeave<ChargeablePermit>) =>
  distinct(permits.map(({ leaveType }) => leaveType)).sort();

/** One for each leave type that has a permit valid on that date, or that something is owed on. */
export function balancesOn(
  date: IsoDate,
  leave: EmployeeLeave<ShownPermit>,
  types: Pick<LeaveType, 'name' | 'advanceDays'>[],
) {
  const measure = measureOn(leave.employee, date);
  return typesGrantedIn(leave).flatMap((leaveType) => {
    const current = balanceOn(date, balanceOf(leave, leaveType), leave.employee, advanceDaysOf(types, leaveType));
    const isEmpty = current.accounts.length === 0 && current.advanced + current.overdrawn === 0;
    return isEmpty ? [] : showBalance(leaveType, current, measure);
  });
}

/** One for each leave type that has a permit which starts after that date. A permit reads as it will on its first day. */
export function balancesAfter(date: IsoDate, leave: EmployeeLeave<ShownPermit>) {
  const { employee } = leave;
  const sameEmployment = sameEmploymentFor(employee);
  const measureOf = ({ validFrom }: ShownPermit) => measureOn(employee, validFrom);
  return typesGrantedIn(leave).flatMap((leaveType) => {
    const accounts = balanceOf(leave, leaveType)
      .accounts.filter(({ permit }) => permit.validFrom > date && sameEmployment(permit, permit.validFrom))
      .sort((a, b) => compareText(a.permit.validFrom, b.permit.validFrom));
    const upcoming = { accounts, advanced: 0, overdrawn: 0 };
    return accounts.length === 0 ? [] : showBalance(leaveType, upcoming, measureOn(employee, date), measureOf);
  });
}
