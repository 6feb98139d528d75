// Where one balance stands, however the employee's waiting changes end.
import { ALL_TIME, type IsoDate } from '../base/dates.js';
import { sumOf } from '../base/lists.js';
import type { LeaveTime } from '../base/units.js';
import { scenariosOf } from '../plans/scenarios.rules.js';
import { charge, demandsOf, type Loan, type PermitBalance, type WorkHistory } from './charging.rules.js';
import type { LeavePlan } from './leave.rules.js';
import { allowanceOf, excessOn, turningDatesOf, uncoveredBy, worsening } from './loans.rules.js';
import { grantedOf, type ChargeablePermit, type Permit } from './permit.rules.js';

/** One employee's permits and live leave, of all types. */
export interface EmployeeLeave<P extends ChargeablePermit = Permit> {
  employee: WorkHistory & { employeeId: string };
  permits: P[];
  plans: LeavePlan[];
}

export interface Balance<P extends ChargeablePermit = Permit> {
  /** The earliest to expire first. Each holds what its worst outcome needs. */
  accounts: PermitBalance<P>[];
  /** Those of each outcome. */
  loans: Loan[][];
}

/** What `worst` needs beyond `standing` is reserved, in the name of a change. */
function holdingFor<P extends ChargeablePermit>(
  standing: PermitBalance<P>,
  worst: PermitBalance<P>,
  changeIds: string[],
): PermitBalance<P> {
  const more = standing.available - worst.available;
  const changeId = changeIds.find((id) => worst.charges.has(id)) ?? changeIds[0];
  if (more <= 0 || !changeId) return standing;
  const charges = new Map(standing.charges);
  charges.set(changeId, (charges.get(changeId) ?? 0) + more);
  return { ...standing, reserved: standing.reserved + more, available: worst.available, charges };
}

export function balanceOf<P extends ChargeablePermit>(
  { employee, permits, plans }: EmployeeLeave<P>,
  leaveType: string,
): Balance<P> {
  const ofType = permits.filter((permit) => permit.leaveType === leaveType);
  const outcomes = scenariosOf(plans);
  const charged = outcomes.map((outcome) => charge(employee, ofType, demandsOf(employee, leaveType, outcome)));
  const originals = new Set(outcomes.length > 1 ? outcomes[0] : []);

  let accounts = charged[0]?.accounts ?? [];
  for (let index = 1; index < outcomes.length; index++) {
    const changeIds = (outcomes[index] ?? []).filter((plan) => !originals.has(plan)).map(({ id }) => id);
    accounts = accounts.map((held, place) => holdingFor(held, charged[index]?.accounts[place] ?? held, changeIds));
  }
  return { accounts, loans: charged.map(({ loans }) => loans) };
}

/** The greatest of a figure over the outcomes. */
export const atWorst = ({ loans }: Balance<ChargeablePermit>, figureOf: (loans: Loan[]) => LeaveTime) =>
  Math.max(...loans.map(figureOf));

/** On all of the permits, ended and future ones too, less what none of them covers. */
export const availableIn = (standing: Balance<ChargeablePermit>): LeaveTime =>
  sumOf(standing.accounts, ({ available }) => available) -
  atWorst(standing, (loans) => uncoveredBy(loans, ALL_TIME.endDate));

/** What has been paid out, written off or carried beyond what a permit now grants. */
export const deficitOf = (permit: ChargeablePermit): LeaveTime => Math.max(0, -grantedOf(permit));

/** What is booked, paid out or carried beyond what is allowed. */
export function overdraftIn(standing: Balance<ChargeablePermit>, holder: WorkHistory, advanceDays: number): LeaveTime {
  const excess = atWorst(standing, (loans) => worsening([], loans, allowanceOf(holder, advanceDays)));
  return excess + sumOf(standing.accounts, ({ permit }) => deficitOf(permit));
}

/** When an overdraft begins and, if later permits pay for all of it, the day on which the last of them starts. */
export function courseOf(
  { accounts, loans: outcomes }: Balance<ChargeablePermit>,
  holder: WorkHistory,
  advanceDays: number,
) {
  const allowed = allowanceOf(holder, advanceDays);
  const exceeded = outcomes.flatMap((loans) =>
    turningDatesOf(loans, allowed).filter((date) => excessOn(loans, date, allowed) > 0),
  );
  const deficits = accounts.filter(({ permit }) => deficitOf(permit) > 0).map(({ permit }) => permit.validFrom);
  const last = exceeded.toSorted().at(-1) ?? '';
  const repayments = outcomes.flat().flatMap(({ date, lender }) => (date <= last ? (lender?.validFrom ?? null) : []));
  const isRepaid = deficits.length === 0 && !repayments.includes(null);
  return {
    since: [...exceeded, ...deficits].sort()[0] as IsoDate,
    repaidOn: (isRepaid && repayments.sort().at(-1)) || null,
  };
}
