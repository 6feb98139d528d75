// What a leaver is owed of one leave type, by their statement, and the postings that settle it.
import { sameEmploymentFor } from '../../balances/charging.rules.js';
import { measureOn } from '../../balances/measure.rules.js';
import type { PermitChange, PermitTerms } from '../../balances/permit-changes.rules.js';
import { sharesOf, type Permit } from '../../balances/permit.rules.js';
import {
  movementsOf,
  showStatement,
  statementOf,
  statementOfPermit,
  type LeaveWithEntries,
  type Movement,
} from '../../balances/statement.rules.js';
import { ALL_TIME, earliestOf, type IsoDate } from '../../base/dates.js';
import { compareText, sumOf } from '../../base/lists.js';
import { toDays, toUnits, type LeaveTime } from '../../base/units.js';
import { employmentOn } from '../../people/employments.rules.js';
import type { StatutoryEntitlement } from '../../policies/korea/entitlement.js';

/** One employment's account of one leave type, as if it ended on `last`. */
export interface FinalAccount {
  leaveType: string;
  last: IsoDate;
  /** Only what belongs to that employment and type, and no leave after `last`. */
  leave: LeaveWithEntries;
  movements: Movement[];
}

const paidOutOf = ({ adjustments }: Permit): LeaveTime => -(adjustments.payout ?? 0);

const partOn = ({ leave, movements }: FinalAccount, permit: Permit | null) =>
  statementOfPermit(leave.employee, movements, permit);

/** What was paid out of a permit that starts after the last day. The statement leaves that out. */
const paidAheadOn = (account: FinalAccount, permit: Permit): LeaveTime =>
  paidOutOf(permit) - partOn(account, permit).paidOut;

const paidAheadIn = ({ leave, movements }: FinalAccount): LeaveTime =>
  sumOf(leave.permits, paidOutOf) - statementOf(leave.employee, movements, ALL_TIME).paidOut;

const closingOf = ({ leave, movements }: FinalAccount) => statementOf(leave.employee, movements, ALL_TIME).closing;

/** The most that can still be paid out, before any top-up, without paying more than was earned. */
export const payableIn = (account: FinalAccount): LeaveTime => closingOf(account) - paidAheadIn(account);

/** For the employment that `on` is in, up to that date or its last working day. */
export function finalAccountOf(whole: LeaveWithEntries, leaveType: string, on: IsoDate): FinalAccount {
  const employment = employmentOn(whole.employee, on);
  const { hiredOn, lastWorkingDay, accrual, accrualFrom } = employment;
  const last = earliestOf(on, lastWorkingDay);
  const sameEmployment = sameEmploymentFor(whole.employee);
  const counts = ({ date }: { date: IsoDate }) =>
    date <= last && employmentOn(whole.employee, date).hiredOn === hiredOn;
  const leave = {
    employee: { ...whole.employee, hiredOn, accrual, accrualFrom, lastWorkingDay: last, earlierEmployments: [] },
    permits: whole.permits.filter((permit) => permit.leaveType === leaveType && sameEmployment(permit, on)),
    plans: whole.plans
      .filter(({ details }) => details.leaveType === leaveType)
      .map((plan) => ({ ...plan, details: { ...plan.details, days: plan.details.days.filter(counts) } })),
    entries: whole.entries,
  };
  return { leaveType, last, leave, movements: movementsOf(leave, leaveType) };
}

const topUpPermitOf = ({ leave }: FinalAccount) => leave.permits.find(({ origin }) => origin === 'settlement');

const toppedUpIn = (account: FinalAccount): LeaveTime => topUpPermitOf(account)?.adjustments.correction ?? 0;

/** Negative if an earlier settlement topped up more than is due now. */
export const topUpOf = (account: FinalAccount, statutory: StatutoryEntitlement | null): LeaveTime =>
  (statutory?.topUp ?? 0) - toppedUpIn(account);

/**
 * In days of the last day's length. Sums are made of the rounded figures, so that they add up as they are shown. `ahead`
 * are the policy grants that lie too far ahead to have their permits yet.
 */
export function entitlementOf(
  account: FinalAccount,
  statutory: StatutoryEntitlement | null,
  ahead: PermitTerms[] = [],
) {
  const { leaveType, last, leave, movements } = account;
  const { days, hours, dayHours } = measureOn(leave.employee, last);
  const sum = (...figures: number[]) => toDays(sumOf(figures, toUnits)) + 0;
  const daysOrNull = (worth: LeaveTime | null | undefined) => (worth == null ? null : days(worth));

  const ownAhead = ahead.filter(
    (each) => each.leaveType === leaveType && each.validFrom >= (leave.employee.hiredOn ?? ''),
  );
  const notYetGranted = (statutory?.notYetGranted ?? 0) + sumOf(ownAhead, ({ worth = 0 }) => worth);
  const future: Movement = { date: last, figure: 'granted', worth: notYetGranted, permit: null };
  const exact = statementOf(leave.employee, [...movements, future], { startDate: ALL_TIME.startDate, endDate: last });
  const statement = showStatement(leave.employee, exact, last);
  const paidAhead = days(paidAheadIn(account));
  const topUp = topUpOf(account, statutory);
  const advanced = days(partOn(account, null).taken);
  const owed = sum(statement.closing, days(topUp));
  return {
    leaveType,
    hireDateBasis: daysOrNull(statutory?.byHireDate),
    fiscalYearBasis: daysOrNull(statutory?.byFiscalYear),
    earned: daysOrNull(statutory?.earned),
    beforeAccrual: days(statutory?.beforeAccrual ?? 0),
    statement,
    used: statement.taken,
    paidOut: sum(statement.paidOut, paidAhead),
    paidAhead,
    left: sum(owed, advanced, -days(topUp)),
    advanced,
    toppedUp: days(toppedUpIn(account)),
    topUp: days(topUp),
    owed,
    owedHours: hours(exact.closing + topUp),
    dayHours,
  };
}

function freeName(wanted: string, permits: Permit[]): string {
  const isTaken = (name: string) => permits.some((permit) => permit.name === name);
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}-${number}`;
  return name;
}

/**
 * The top-up has a permit of its own, so that it is known for what it is, also after an export. That permit starts with
 * the employment, so it still counts if the last working day is moved earlier. `allPermits` are of every type.
 */
export function topUpChange(account: FinalAccount, worth: LeaveTime, allPermits: Permit[]): PermitChange {
  const { leaveType, last, leave } = account;
  const { employeeId, hiredOn } = leave.employee;
  const stored = topUpPermitOf(account);
  const validity = { leaveType, validFrom: hiredOn ?? last, validTo: last };
  return {
    employeeId,
    name: stored?.name ?? freeName(`settlement-${last}`, allPermits),
    terms: { ...validity, worth: 0, origin: 'settlement' },
    adjustment: { kind: 'correction', worth },
  };
}

/**
 * Pays out what is owed once the top-up is posted, from the permit that ends first. A payout that its permit no longer
 * covers is undone and moves to the others, so that it is not paid again. A leaver in debt gets no posting.
 */
export function payoutChanges(account: FinalAccount, reason: string | null | undefined): PermitChange[] {
  const owed = closingOf(account);
  if (owed < 0) return [];
  const permits = account.leave.permits.toSorted((a, b) => compareText(a.validTo, b.validTo));
  const holds = (permit: Permit) => partOn(account, permit).closing;
  const overpaid = sharesOf(Infinity, permits, (permit) => Math.min(-holds(permit), paidOutOf(permit)));
  const paidAhead = sharesOf(owed, permits, (permit) => paidAheadOn(account, permit));
  const payouts = sharesOf(owed + sumOf(overpaid, ([, worth]) => worth), permits, holds);

  function post({ employeeId, name }: Permit, worth: LeaveTime): PermitChange {
    return { employeeId, name, adjustment: { kind: 'payout', worth, reason } };
  }
  return [
    ...[...overpaid, ...paidAhead].map(([permit, worth]) => post(permit, worth)),
    ...payouts.map(([permit, worth]) => post(permit, -worth)),
  ];
}
