// Which employment each permit stays with, when a rehire is made, corrected or undone.
import { addDays, type IsoDate } from '../base/dates.js';
import { employmentOn, type Employed } from '../people/employments.rules.js';
import { sourcesOf } from './carry-over.rules.js';
import type { PermitChange } from './permit-changes.rules.js';
import { isStatutory, type AdjustmentKind, type Permit } from './permit.rules.js';

interface Versions {
  before: Employed;
  after: Employed;
}

export const isRehire = ({ before, after }: Versions) =>
  before.hiredOn !== after.hiredOn && after.earlierEmployments.length > before.earlierEmployments.length;

/** Someone who had not been recorded as leaving may already hold permits that are meant for the new employment. */
const hadLeft = ({ before, after }: Versions) =>
  before.lastWorkingDay !== null && before.lastWorkingDay < (after.hiredOn ?? '');

export function endOf(versions: Versions, permit: Permit, permits: Permit[]): IsoDate | null {
  const { after } = versions;
  const { endedOn, validTo } = permit;
  const { hiredOn, earlierEmployments } = after;
  if (!hiredOn || earlierEmployments.length === 0) return null;
  if (endedOn) return endedOn >= hiredOn ? null : employmentOn(after, endedOn).lastWorkingDay;
  if (!isRehire(versions)) return null;
  const hadBegun = [permit, ...sourcesOf(permit, permits)].some(({ validFrom }) => validFrom < hiredOn);
  if (!hadBegun && (isStatutory(permit) || !hadLeft(versions))) return null;
  return employmentOn(after, validTo < hiredOn ? validTo : addDays(hiredOn, -1)).lastWorkingDay;
}

/** The new employment may need the name of a later statutory grant, so its adjustments move to a closed permit. */
export function adjustmentsLeftBehind(versions: Versions, permit: Permit): PermitChange[] {
  const { employeeId, name, leaveType, validFrom, validTo } = permit;
  const isLater = isStatutory(permit) && validFrom >= (versions.after.hiredOn ?? '');
  if (!isLater || !isRehire(versions) || !hadLeft(versions)) return [];
  const endedOn = versions.before.lastWorkingDay;
  const closed = `${name}-left-${endedOn ?? ''}`;
  const terms = { leaveType, validFrom, validTo, units: 0, endedOn };
  return (Object.entries(permit.adjustments) as [AdjustmentKind, number][])
    .filter(([, worth]) => worth !== 0)
    .flatMap(([kind, worth]): PermitChange[] => [
      { employeeId, name, adjustment: { kind, worth: -worth, note: { code: 'carried-to', permit: closed } } },
      { employeeId, name: closed, terms, adjustment: { kind, worth, note: { code: 'carried-from', permit: name } } },
    ]);
}
