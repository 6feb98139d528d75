// What a change to an employee does to the permits that they have: their price, and the employment that they stay with.
import { isDeepStrictEqual } from 'node:util';
import { sameEmploymentFor } from '../balances/charging.rules.js';
import { dayLengthOn } from '../balances/measure.rules.js';
import { KINDS_IN_DAYS, type PermitChange } from '../balances/permit-changes.rules.js';
import {
  isAccrued,
  isAdjusted,
  isGivenInDays,
  sourcesOf,
  type AdjustmentKind,
  type Permit,
} from '../balances/permit.rules.js';
import { addDays, FOR_EVER, type IsoDate } from '../base/dates.js';
import { leaveYearStartOf } from '../base/leave-defaults.js';
import { sumOf } from '../base/lists.js';
import type { Cause } from '../base/sentences/history.js';
import { timeOfUnits, unitsOf, type LeaveTime } from '../base/units.js';
import { keepsHours, scheduleOn } from '../calendar/schedule.rules.js';
import type { Employee } from '../people/employees.js';
import { employmentOn } from '../people/employments.rules.js';
import { emptied } from './policy.js';

export interface EmployeeVersions {
  before: Employee;
  after: Employee;
}

export const differIn = ({ before, after }: EmployeeVersions, ...fields: (keyof Employee)[]) =>
  fields.some((field) => !isDeepStrictEqual(before[field], after[field]));

/** Whether statutory grants fall due on other days. Only the fiscal basis goes by the leave year. */
export function hasNewDueDates(versions: EmployeeVersions): boolean {
  const { before, after } = versions;
  const hasNewYear = leaveYearStartOf(before.leaveYearStart) !== leaveYearStartOf(after.leaveYearStart);
  return differIn(versions, 'hiredOn', 'accrual') || (hasNewYear && after.accrual === 'kr-fiscal-year');
}

/** A new schedule on its first day prices a permit anew, a rehire closes it, and new seniority lets go of a kept size. */
export function permitChangesFor(versions: EmployeeVersions, permits: Permit[]): PermitChange[] {
  const hasNewSeniority = !isRehire(versions) && versions.after.accrual !== null && hasNewDueDates(versions);
  return permits.flatMap((permit) => {
    const { employeeId, name, leaveType, validFrom, validTo, worth, dayLength } = permit;
    const adjustments = repricedAdjustments(versions, permit, permits);
    const repriced = pricingOf(versions, permit);
    const endedOn = endedOnOf(versions, permit, permits);
    const isReleased = permit.kept && !permit.endedOn && hasNewSeniority && permit.adjustments.correction === undefined;
    if (!repriced && endedOn === permit.endedOn && !isReleased) return adjustments;
    const pricing = repriced ?? { worth, dayLength };
    const terms = { leaveType, validFrom, validTo, endedOn, ...pricing, kept: permit.kept && !isReleased };
    return [{ employeeId, name, terms }, ...adjustments];
  });
}

export const isRehire = ({ before, after }: EmployeeVersions) =>
  before.hiredOn !== after.hiredOn && after.earlierEmployments.length > before.earlierEmployments.length;

/** Someone who had not been recorded as leaving may already hold permits that are meant for the new employment. */
const hadLeft = ({ before, after }: EmployeeVersions) =>
  before.lastWorkingDay !== null && before.lastWorkingDay < (after.hiredOn ?? '');

function endedOnOf(versions: EmployeeVersions, permit: Permit, permits: Permit[]): IsoDate | null {
  const { after } = versions;
  const { endedOn, validTo } = permit;
  const { hiredOn, earlierEmployments } = after;
  if (!hiredOn || earlierEmployments.length === 0) return null;
  if (endedOn) return endedOn >= hiredOn ? null : employmentOn(after, endedOn).lastWorkingDay;
  if (!isRehire(versions)) return null;
  const hadBegun = [permit, ...sourcesOf(permit, permits)].some(({ validFrom }) => validFrom < hiredOn);
  if (!hadBegun && (isAccrued(permit) || !hadLeft(versions))) return null;
  return employmentOn(after, validTo < hiredOn ? validTo : addDays(hiredOn, -1)).lastWorkingDay;
}

/** At a rehire. The new employment may need the name of a later grant, so its adjustments move to a closed permit. */
export function adjustmentsLeftBehind(versions: EmployeeVersions, permits: Permit[]): PermitChange[] {
  if (!hadLeft(versions)) return [];
  const endedOn = versions.before.lastWorkingDay;
  const later = permits.filter((permit) => isAccrued(permit) && permit.validFrom >= (versions.after.hiredOn ?? ''));
  return later.flatMap(({ employeeId, name, leaveType, validFrom, validTo, adjustments, carriedTo }) => {
    const closed = `${name}-left-${endedOn ?? ''}`;
    const terms = { leaveType, validFrom, validTo, units: 0, endedOn };
    return (Object.entries(adjustments) as [AdjustmentKind, LeaveTime][])
      .filter(([, worth]) => worth !== 0)
      .flatMap(([kind, worth]): PermitChange[] => [
        { employeeId, name, adjustment: { kind, worth: -worth, note: { code: 'carried-to', permit: closed } } },
        {
          employeeId,
          name: closed,
          terms,
          adjustment: { kind, worth, carriedTo, note: { code: 'carried-from', permit: name } },
        },
      ]);
  });
}

/** The latest employment is gone, and the one before it still ends before that began. */
export const isRehireTakenBack = ({ before, after }: EmployeeVersions) =>
  after.earlierEmployments.length < before.earlierEmployments.length &&
  (after.lastWorkingDay ?? FOR_EVER) < (before.hiredOn ?? '');

/** The grants of the employment that is gone. One that has been adjusted stays, and is emptied like any that is not due. */
export function withdrawalsOfRehire({ before }: EmployeeVersions, permits: Permit[], cause: Cause): PermitChange[] {
  const sameEmployment = sameEmploymentFor(before);
  return permits
    .filter((permit) => isAccrued(permit) && sameEmployment(permit, before.hiredOn ?? ''))
    .filter((permit) => permit.worth !== 0 && !isAdjusted(permit))
    .map((permit) => ({
      ...emptied(permit, { withdrawn: true }),
      withdrawalNote: { code: 'rehire-taken-back' },
      cause,
    }));
}

const isRepriced = ({ before, after }: EmployeeVersions, { validFrom }: Permit) =>
  dayLengthOn(after, validFrom) !== dayLengthOn(before, validFrom);

/** Where no hours are kept a day is a day, whatever granted it. */
const staysInDays = ({ before, after }: EmployeeVersions, permit: Permit) =>
  isGivenInDays(permit) || [before, after].some((worker) => !keepsHours(scheduleOn(worker, permit.validFrom)));

/** What a sum on the permit must gain to remain as many days. */
function gainOf(versions: EmployeeVersions, permit: Permit, kind: AdjustmentKind): LeaveTime {
  const sum = permit.adjustments[kind] ?? 0;
  const was = dayLengthOn(versions.before, permit.validFrom);
  if (!isRepriced(versions, permit)) return 0;
  const units = unitsOf(sum, isGivenInDays(permit) ? permit.dayLength : was);
  return timeOfUnits(units, dayLengthOn(versions.after, permit.validFrom)) - sum;
}

function pricingOf(versions: EmployeeVersions, permit: Permit) {
  const { units, worth, validFrom } = permit;
  if (!isRepriced(versions, permit)) return undefined;
  const dayLength = dayLengthOn(versions.after, validFrom);
  return staysInDays(versions, permit) ? { units, dayLength } : { worth, dayLength };
}

/** Those that new terms do not reprice by themselves. Both sides of a carry-over move together. */
function repricedAdjustments(versions: EmployeeVersions, permit: Permit, permits: Permit[]): PermitChange[] {
  const { employeeId, name } = permit;
  const sources = sourcesOf(permit, permits);
  const inDays = sources.filter((source) => isRepriced(versions, source) && staysInDays(versions, source));
  const keepsDays = staysInDays(versions, permit) || inDays.length > 0;
  const ownGain = (kind: AdjustmentKind) => (keepsDays ? gainOf(versions, permit, kind) : 0);
  const carry = sources.length > 0 ? -sumOf(inDays, (source) => gainOf(versions, source, 'carry')) : ownGain('carry');
  const others = isGivenInDays(permit) ? [] : KINDS_IN_DAYS.map((kind) => ({ kind, worth: ownGain(kind) }));
  return [{ kind: 'carry' as const, worth: carry }, ...others]
    .filter(({ worth }) => worth !== 0)
    .map((gain) => ({ employeeId, name, adjustment: { ...gain, units: 0, note: { code: 'repriced' } } }));
}

/** A schedule, a last working day and a rehire have happened, whatever they cost. Other changes can be refused. */
export const mayOverdraw = (versions: EmployeeVersions) =>
  isRehire(versions) || !(hasNewDueDates(versions) || differIn(versions, 'accrualFrom', 'policies'));
