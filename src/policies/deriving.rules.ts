// What must change for one employee's statutory permits to equal what the rules give.
import { isDeepStrictEqual } from 'node:util';
import { sameEmploymentFor } from '../balances/charging.rules.js';
import { ANNUAL } from '../balances/leave.rules.js';
import { dayLengthOn } from '../balances/measure.rules.js';
import type { PermitChange, PermitTerms } from '../balances/permit-changes.rules.js';
import { isStatutory, type Permit } from '../balances/permit.rules.js';
import { addMonths, type IsoDate } from '../base/dates.js';
import { indexBy } from '../base/lists.js';
import { scheduleOn } from '../calendar/schedule.rules.js';
import type { Employee } from '../people/employees.js';
import { accrualBehind, accrualsOf } from './korea/accrual.rules.js';
import type { AttendanceRecord } from './korea/attendance.rules.js';
import { earnsNothing, sizeOf, type Sized } from './korea/sizing.rules.js';

export interface AccrualState {
  employeeId: string;
  derivedOn: IsoDate | null;
  /** The day on which their next grant comes within a year. Until then the daily run passes them over. */
  nextDue: IsoDate | null;
  /** The furthest that a caller has asked for. */
  through: IsoDate | null;
  /** The day of the upgrade from the earlier rules. */
  keptThrough: IsoDate | null;
  /** The day on which the accrual was last cleared. What was due by then stays. */
  stoppedOn: IsoDate | null;
}

export interface Derivation {
  employee: Employee;
  permits: Permit[];
  record: AttendanceRecord;
  state: AccrualState;
  today: IsoDate;
}

const latestOf = (...dates: (IsoDate | null)[]) => dates.reduce<IsoDate>((a, b) => (b && b > a ? b : a), '');

/** Permits exist a year ahead, so that next year's leave can be booked. */
export const horizonOf = ({ today, state }: Derivation) => latestOf(addMonths(today, 12), state.through);

/** Those of the latest employment. */
function storedOf({ employee, permits }: Derivation): Map<string, Permit> {
  const sameEmployment = sameEmploymentFor(employee);
  const current = permits.filter((permit) => isStatutory(permit) && sameEmployment(permit, employee.hiredOn ?? ''));
  return indexBy(current, ({ name }) => name);
}

function grantsUpTo({ employee }: Derivation, through: IsoDate) {
  const all = employee.accrual ? accrualsOf(employee, employee.accrual, through) : [];
  return all.filter(({ validFrom }) => validFrom >= (employee.accrualFrom ?? ''));
}

/** Each grant that is due by the horizon or is stored, with its size by the rules. */
export function grantsOf(derivation: Derivation) {
  const { employee, record, state } = derivation;
  const stored = storedOf(derivation);
  const horizon = horizonOf(derivation);
  const through = latestOf(horizon, ...Array.from(stored.values(), ({ validFrom }) => validFrom));
  return grantsUpTo(derivation, through)
    .filter(({ name, validFrom }) => validFrom <= horizon || stored.has(name))
    .map((accrual) => {
      const { name, validFrom } = accrual;
      const permit = stored.get(name);
      // The earlier rules gave nothing, and so no permit, where the week was too short on the due date.
      const wasNothing = validFrom <= (state.keptThrough ?? '') && earnsNothing(scheduleOn(employee, validFrom));
      const isKept = permit?.kept === true || (wasNothing && !permit?.basis);
      return { sized: sizeOf(accrual, employee, record), permit, isKept };
    });
}

export function changeTo(
  { employee }: Derivation,
  { name, validFrom, validTo, origin, worth, basis }: Sized,
): PermitChange {
  const dayLength = dayLengthOn(employee, validFrom);
  const terms = { leaveType: ANNUAL, validFrom, validTo, origin, worth, dayLength, basis, kept: false };
  return { employeeId: employee.employeeId, name, terms };
}

const emptied = ({ employeeId, name, leaveType, validFrom, validTo }: Permit, more?: Partial<PermitTerms>) => ({
  employeeId,
  name,
  terms: { leaveType, validFrom, validTo, worth: 0, basis: null, kept: false, ...more },
});

const isAlreadySo = (permit: Permit, { terms = permit }: PermitChange) =>
  Object.entries(terms).every(([field, value]) => isDeepStrictEqual(permit[field as keyof Permit], value));

/** Whether it was earned before the accrual was cleared, and no accrual since reaches back to it. */
function isEarnedBeforeStop({ employee, state }: Derivation, { validFrom }: Permit): boolean {
  const isReached = employee.accrual !== null && validFrom >= (employee.accrualFrom ?? '');
  return !isReached && validFrom <= (state.stoppedOn ?? '') && validFrom <= (employee.lastWorkingDay ?? validFrom);
}

/** A grant of an earlier employment or a cleared accrual keeps its seniority, and still follows attendance and hours. */
function resizedInPlace(derivation: Derivation, permit: Permit): PermitChange | [] {
  const accrual = accrualBehind(permit);
  if (!accrual || permit.kept) return [];
  const change = changeTo(derivation, sizeOf(accrual, derivation.employee, derivation.record));
  return isAlreadySo(permit, change) ? [] : change;
}

export function changesFor(derivation: Derivation): PermitChange[] {
  const grants = grantsOf(derivation);
  const resized = grants.flatMap(({ sized, permit, isKept }) => {
    const change = changeTo(derivation, sized);
    return isKept || (permit ? isAlreadySo(permit, change) : !sized.isEarning) ? [] : change;
  });
  const due = new Set(grants.map(({ sized }) => sized.name));
  const current = storedOf(derivation);
  const others = derivation.permits
    .filter((permit) => isStatutory(permit) && !due.has(permit.name))
    .flatMap((permit) => {
      if (!current.has(permit.name) || isEarnedBeforeStop(derivation, permit))
        return resizedInPlace(derivation, permit);
      return isAlreadySo(permit, emptied(permit)) ? [] : emptied(permit);
    });
  return [...resized, ...others];
}

/** For permits beyond the horizon, which only a wrong clock can have made. One that has been adjusted stays. */
export function withdrawalsFor(derivation: Derivation): PermitChange[] {
  const horizon = horizonOf(derivation);
  return [...storedOf(derivation).values()]
    .filter(({ validFrom, adjustments }) => validFrom > horizon && Object.keys(adjustments).length === 0)
    .map((permit) => emptied(permit, { withdrawn: true }));
}

export function nextDueOf(derivation: Derivation): IsoDate | null {
  const horizon = horizonOf(derivation);
  const { hiredOn, accrualFrom } = derivation.employee;
  const upcoming = grantsUpTo(derivation, addMonths(latestOf(horizon, hiredOn, accrualFrom), 24));
  const next = upcoming.find(({ validFrom }) => validFrom > horizon);
  return next ? addMonths(next.validFrom, -12) : null;
}
