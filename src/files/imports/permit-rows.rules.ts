// What a row of permits asks for.
import { z } from 'zod';
import { yearOf } from '../../base/dates.js';
import { days, externalId, signedDays } from '../../base/fields.js';
import type { PermitEntryKind } from '../../base/generated/enums.js';
import { sumOf } from '../../base/lists.js';
import { toDays, toUnits } from '../../base/units.js';
import { ANNUAL } from '../../kinds/leave/plans/leave-plan.rules.js';
import { leaveTypeNamed, type LeaveType } from '../../kinds/leave/types/leave-types.js';
import type { Permit } from '../../kinds/leave/permits/balance.rules.js';
import { permitInput, validityOf, type Grant } from '../../kinds/leave/permits/granting.js';
import type { PermitChange } from '../../kinds/leave/permits/permit-changes.js';
import type { Posting } from '../../kinds/leave/permits/permit-changes.rules.js';
import { BadRow } from '../wording/faults.rules.js';
import { typeNameFor } from './leave-type-names.rules.js';

/** Each column is the sum of one kind of adjustment. Days paid out or lapsed are written without their minus sign. */
export const ADJUSTMENT_COLUMNS = [
  { field: 'corrected', kind: 'correction', sign: 1 },
  { field: 'paidOut', kind: 'payout', sign: -1 },
  { field: 'lapsed', kind: 'lapse', sign: -1 },
  { field: 'carryOver', kind: 'carry', sign: 1 },
] as const;

export const permitKey = (employeeId: string, name: string) => `${employeeId}\n${name}`;

export const adjustedBy = (entries: Posting[], kind: PermitEntryKind) =>
  sumOf(entries, (entry) => (entry.kind === kind ? entry.units : 0));

/** Sheets often have a year beside the dates. If it agrees with them, it adds nothing. */
function withoutSpareYear(row: unknown): unknown {
  const { year, ...rest } = row as { year?: number; validFrom?: unknown; validTo?: unknown };
  if (typeof rest.validFrom !== 'string' || typeof rest.validTo !== 'string') return row;
  return year && year >= yearOf(rest.validFrom) && year <= yearOf(rest.validTo) ? rest : row;
}

export const permitRow = z.preprocess(
  withoutSpareYear,
  permitInput
    .safeExtend({
      employeeId: externalId,
      permit: externalId.optional(),
      used: days.optional(),
      corrected: signedDays.optional(),
      paidOut: days.optional(),
      lapsed: days.optional(),
      carryOver: signedDays.optional(),
    })
    .refine(({ days, used = 0 }) => used <= days, {
      path: ['used'],
      error: 'must not be more than days. Take leave that was used in advance off a later permit',
    }),
);
export type PermitRow = z.output<typeof permitRow>;

export function grantOf(row: PermitRow, types: LeaveType[], stored: Map<string, Permit>): Grant {
  const { employeeId, permit, days, used = 0 } = row;
  const storedType = stored.get(permit ?? '')?.leaveType;
  const leaveType = leaveTypeNamed(types, typeNameFor(types, row.leaveType ?? storedType ?? ANNUAL)).name;
  const { validFrom, validTo } = validityOf(row);
  const year = yearOf(validFrom);
  const period = validFrom === `${year}-01-01` && validTo === `${year}-12-31` ? year : `${validFrom}-${validTo}`;
  const name = permit ?? `${leaveType}-${period}`;
  return { employeeId, name, leaveType, validFrom, validTo, days: toDays(toUnits(days) - toUnits(used)) };
}

/** A file brings adjustments along, but never undoes one: an old export must not take back a later payout. */
export function adjustmentsOf(row: PermitRow, { employeeId, name }: Grant, entries: Posting[]): PermitChange[] {
  return ADJUSTMENT_COLUMNS.flatMap(({ field, kind, sign }) => {
    const given = row[field];
    const posted = adjustedBy(entries, kind);
    if (given === undefined || sign * toUnits(given) === posted) return [];
    if (entries.some((entry) => entry.kind === kind))
      throw new BadRow(field, { code: 'adjustment-differs', days: toDays(sign * posted) });
    return { employeeId, name, adjustment: { kind, units: sign * toUnits(given), reason: 'Brought in from a file' } };
  }).sort((a, b) => b.adjustment.units - a.adjustment.units);
}
