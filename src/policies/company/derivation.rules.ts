// What must change for someone's permits to equal what their company policies give.
import { demandsOf, sameEmploymentFor } from '../../balances/charging.rules.js';
import type { LeavePlan } from '../../balances/leave.rules.js';
import type { PermitChange } from '../../balances/permit-changes.rules.js';
import { isAdjusted, type Permit } from '../../balances/permit.rules.js';
import { postedTo, type DatedEntry } from '../../balances/statement.rules.js';
import { addDays, addMonths, earliestOf, FOR_EVER, latestOf, type IsoDate } from '../../base/dates.js';
import { distinct, groupBy, indexBy } from '../../base/lists.js';
import type { Employee } from '../../people/employees.js';
import { employmentOn, employmentsOf, type Employment } from '../../people/employments.rules.js';
import {
  emptied,
  horizonOf,
  isAlreadySo,
  MAX_YEARS_AHEAD,
  type Derivation,
  type Member,
  type YearsGranted,
} from '../policy.js';
import { withinCaps, type CapCircumstances } from './caps.rules.js';
import { grantsOf, type Grant } from './grants.rules.js';
import type { CompanyPolicy } from './policy.rules.js';

/** By name. */
export type Policies = ReadonlyMap<string, CompanyPolicy>;

/** What only a cap depends on. */
export interface MemberWithHistory extends Member {
  /** Approved. */
  plans: LeavePlan[];
  /** Those of adjustments, oldest first. */
  entries: DatedEntry[];
}

/** Before any cap. Each employment starts again from its own hire date. */
function grantsIn(employment: Employment, employee: Employee, policies: Policies, through: IsoDate): Grant[] {
  const { hiredOn, lastWorkingDay } = employment;
  return employee.policies.flatMap(({ name, from, to }) => {
    const policy = policies.get(name);
    if (!policy || !hiredOn) return [];
    const due = { startDate: from, endDate: earliestOf(through, to) };
    return grantsOf(policy, { hiredOn, lastWorkingDay, schedules: employee.schedules }, due);
  });
}

/** Only a policy with periods of a year grants a year's days, and not in a step that earns once. */
export function yearsGrantedBy(all: Policies): YearsGranted {
  const yearly = new Map([...all].filter(([, { every }]) => 'months' in every && every.months === 12));
  return (employee, through) =>
    employmentsOf(employee)
      .flatMap((employment) => grantsIn(employment, employee, yearly, through))
      .filter(({ basis }) => !basis.step.once)
      .map(({ leaveType, validFrom, validTo, basis: { policy, earnedTo } }) => {
        const isAtEnd = yearly.get(policy)?.grantAt === 'end';
        return {
          leaveType,
          validFrom,
          validTo,
          yearEndsOn: isAtEnd ? addDays(addMonths(validFrom, 12), -1) : earnedTo,
        };
      });
}

/** The permits and leave that share a type and an employment with these grants. */
function circumstancesOf(member: MemberWithHistory, grants: Grant[], due: ReadonlySet<string>): CapCircumstances {
  const { employee, permits, plans, entries } = member;
  const { leaveType, validFrom } = grants[0] as Grant;
  const sameEmployment = sameEmploymentFor(employee);
  const { hiredOn } = employmentOn(employee, validFrom);
  const others = permits
    .filter((permit) => permit.leaveType === leaveType && !due.has(permit.name) && sameEmployment(permit, validFrom))
    .map((permit) => (permit.policy === null ? permit : { ...permit, worth: 0 }));

  const stored = indexBy(permits, ({ name }) => name);
  const entriesOf = groupBy(entries, ({ permit }) => permit);
  const adjustments = [...others, ...grants].flatMap(({ name, validFrom, validTo }) => {
    const permit = entriesOf.has(name) && stored.get(name);
    const movements = permit ? postedTo({ ...permit, validFrom, validTo }, entriesOf.get(name) ?? []) : [];
    return movements.map(({ date, worth, figure }) => ({
      permit: name,
      date,
      worth,
      isCarriedIn: figure === 'carriedIn',
    }));
  });
  const leave = demandsOf(employee, leaveType, plans);
  return { others, adjustments, demands: leave.filter(({ date }) => employmentOn(employee, date).hiredOn === hiredOn) };
}

const causeOf = (policy: string) => ({ code: 'policy', ref: policy }) as const;

function changeTo({ employeeId }: Employee, grant: Grant, endedOn: IsoDate | null): PermitChange {
  const { name, leaveType, validFrom, validTo, worth, dayLength, basis } = grant;
  const { policy } = basis;
  const terms = { leaveType, validFrom, validTo, worth, dayLength, basis, policy, endedOn };
  return { employeeId, name, terms: { ...terms, origin: 'policy' }, cause: causeOf(policy) };
}

/** One that has been adjusted stays, with its adjustments alone. */
const takingBack = (permit: Permit): PermitChange => ({
  ...emptied(permit, { withdrawn: !isAdjusted(permit) }),
  cause: causeOf(permit.policy ?? ''),
});

/** The next grant is looked for one period beyond the horizon. If none is found, the search goes on from there in time. */
function monthsSearched(employee: Employee, policies: Policies): number {
  const periods = employee.policies.flatMap(({ name }) => policies.get(name)?.every ?? []);
  return Math.min(12, ...periods.map((every) => ('months' in every ? every.months : 1)));
}

export function derivationOf(member: MemberWithHistory, policies: Policies): Derivation {
  const { employee } = member;
  const own = member.permits.filter(({ policy }) => policy !== null);
  const stored = indexBy(own, ({ name }) => name);
  // A settlement asks for all up to the last working day, which may be 2999-12-31.
  const horizon = earliestOf(horizonOf(member), addMonths(member.today, 12 * MAX_YEARS_AHEAD));
  const searchedTo = own.reduce(
    (last, { validFrom }) => latestOf(last, validFrom),
    addMonths(horizon, monthsSearched(employee, policies)),
  );
  const employments = employmentsOf(employee);
  const foreseen = employments.map((employment) => grantsIn(employment, employee, policies, searchedTo));
  // Only a wrong clock can have stored one beyond the horizon.
  const isMade = ({ name, validFrom }: Grant) => validFrom <= horizon || stored.has(name);
  const due = new Set(foreseen.flatMap((grants) => grants.filter(isMade).map(({ name }) => name)));

  const sized = foreseen.flatMap((grants, index) => {
    const endedOn = employee.earlierEmployments[index]?.lastWorkingDay ?? null;
    return [...groupBy(grants.filter(isMade), ({ leaveType }) => leaveType).values()]
      .flatMap((ofType) =>
        ofType.some(({ cap }) => cap !== undefined) ? withinCaps(ofType, circumstancesOf(member, ofType, due)) : ofType,
      )
      .map((grant) => changeTo(employee, grant, endedOn));
  });
  const changes = [...sized, ...own.filter(({ name }) => !due.has(name)).map(takingBack)].filter((change) => {
    const permit = stored.get(change.name);
    return !permit || !isAlreadySo(permit, change);
  });

  const isOpen = (end: IsoDate | null) => (end ?? FOR_EVER) > searchedTo;
  const goesOn = isOpen(employee.lastWorkingDay) && employee.policies.some(({ to }) => isOpen(to));
  const dates = distinct([...foreseen.flat().map(({ validFrom }) => validFrom), goesOn ? searchedTo : null]);
  const isEarly = ({ name, validFrom }: Permit) => validFrom > horizon && due.has(name);
  return {
    employeeId: employee.employeeId,
    changes,
    withdrawals: own.filter((permit) => isEarly(permit) && !isAdjusted(permit)).map(takingBack),
    nextGrantOn: dates.sort().find((date) => date > horizon),
  };
}
