// An export lists the statutory permits too. The accrual sets their days, so a row can only agree with it, or bring back
// a grant that today's rules would not make again.
import type { PermitTerms } from '../../balances/permit-changes.rules.js';
import type { Permit } from '../../balances/permit.rules.js';
import type { IsoDate } from '../../base/dates.js';
import { DEFAULT_LEAVE_TYPE } from '../../base/leave-defaults.js';
import { toDays, toUnits } from '../../base/units.js';
import type { Employment } from '../../people/employments.rules.js';
import { BadRow } from '../refusals.rules.js';
import { hasSamePeriod } from './doubles.rules.js';
import { exactSizeOf, type PermitRow, type RowGrant } from './permit-rows.rules.js';

export interface Circumstances {
  employee: Employment;
  today: IsoDate;
  /** The permit as the accrual has it, if it does. */
  derived: Permit | undefined;
  /** Only imports have written to it, as in an installation that is being filled. */
  isUntouched: boolean;
}

/** Gives the terms to store. `differs` if the accrual stands against the row's days. */
export function checkStatutoryRow(
  row: PermitRow,
  grant: RowGrant,
  { employee, today, derived, isUntouched }: Circumstances,
): { terms: PermitTerms; differs?: boolean } {
  const { name, leaveType, validFrom, validTo, days, used, usedThrough } = grant;
  const common = { leaveType, validFrom, validTo, used: used === undefined ? undefined : toUnits(used), usedThrough };
  const ownSize = exactSizeOf(row) ?? { units: toUnits(days) };
  const isDue = validFrom <= today;

  if (!derived) {
    const isBeforeAccrual = isDue && (!employee.accrual || validFrom < (employee.accrualFrom ?? ''));
    const isPast = row.origin !== undefined && (row.endedOn !== undefined || isBeforeAccrual);
    // One that is no longer due holds no days of its own, but may hold adjustments.
    if (leaveType !== DEFAULT_LEAVE_TYPE || !(isPast || days === 0))
      throw new BadRow('permit', { code: 'not-accrued' });
    const origin = row.origin ?? (name.startsWith('monthly') ? 'monthly' : 'yearly');
    return { terms: { ...common, ...ownSize, origin, kept: row.kept, endedOn: row.endedOn } };
  }

  const agrees = derived.units === toUnits(days);
  if (hasSamePeriod(derived, grant)) {
    if (row.kept && isUntouched && !derived.kept) return { terms: { ...common, ...ownSize, kept: true, basis: null } };
    const awaitsAbsences = row.origin !== undefined && isUntouched && toUnits(days) < derived.units;
    if (agrees || awaitsAbsences) return { terms: { ...common, worth: derived.worth }, differs: !agrees };
  }
  throw new BadRow('days', {
    code: 'accrual-differs',
    permit: name,
    days: toDays(derived.units),
    validFrom: derived.validFrom,
    validTo: derived.validTo,
  });
}
