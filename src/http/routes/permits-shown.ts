// What the routes about permits and balances show, and to whom.
import { z } from 'zod';
import { confidentialTypeNames } from '../../balances/leave-types.js';
import { measureOn } from '../../balances/measure.rules.js';
import { adjustedUnits, grantedOf, ORIGINS, type Permit } from '../../balances/permit.rules.js';
import type { Sql } from '../../base/database/sql.js';
import { toDays, unitsOf } from '../../base/units.js';
import type { Scheduled } from '../../calendar/schedule.rules.js';
import { basisSchema, withoutPrivate, type Basis } from '../../policies/basis.js';
import { seesPrivate, type Caller } from '../auth/caller.js';

export const validity = { name: z.string(), validFrom: z.iso.date(), validTo: z.iso.date() };

export const provenance = {
  origin: z
    .enum(ORIGINS)
    .describe('`monthly` are the first 9 monthly days of a first year, and `last-monthly` the other 2'),
  basis: basisSchema.nullable().describe('Why a statutory grant has its size'),
  kept: z.boolean().describe('A statutory grant that keeps the size which earlier rules gave it'),
};

export const permitSchema = z.object({
  employeeId: z.string(),
  leaveType: z.string(),
  ...validity,
  days: z.number().describe('In working days as they are on its first day'),
  granted: z.number().describe('`days` less `used`, plus its adjustments'),
  grantedHours: z.number(),
  used: z.number().nullable().describe('The days taken before it was imported'),
  usedThrough: z.iso.date().nullable().describe('The last day that `used` counts'),
  imported: z.boolean(),
  endedOn: z.iso.date().nullable().describe('The last day of its employment, once a rehire has started another'),
  ...provenance,
});

export function showPermit(permit: Permit, employee: Scheduled): z.input<typeof permitSchema> {
  const { units, dayLength, worth, adjustments, withdrawn, ...fields } = permit;
  const used = adjustedUnits(permit, 'use');
  return {
    ...fields,
    days: toDays(units),
    granted: toDays(unitsOf(grantedOf(permit), dayLength)),
    grantedHours: measureOn(employee, permit.validFrom).hours(grantedOf(permit)),
    used: used === undefined ? null : toDays(-used),
  };
}

/** To a reader or team lead, a confidential type has no balance, permit, ledger line or overdraft. */
export async function discretionFor(sql: Sql, caller: Caller) {
  const confidential = await confidentialTypeNames(sql);
  return {
    mayKnow: (employeeId: string) => (item: { leaveType: string }) =>
      seesPrivate(caller, employeeId) || !confidential.has(item.leaveType),
    maskBasis:
      (employeeId: string) =>
      <Item extends { basis: Basis | null }>(item: Item): Item =>
        item.basis && !seesPrivate(caller, employeeId) ? { ...item, basis: withoutPrivate(item.basis) } : item,
  };
}
