// The days that a sheet gives as carried in from the period before. They get a permit of their own beside their row's,
// as they would at year-end, so that a statement shows them as carried and they are not carried a second time.
import { balanceOf, type EmployeeLeave } from '../../balances/balance.rules.js';
import { readEmployeeLeave } from '../../balances/balances.js';
import { changeAllPermits, type PermitChange } from '../../balances/permit-changes.js';
import { permitsOf } from '../../balances/permit-queries.js';
import { adjustedUnits, sourcesOf, type Permit } from '../../balances/permit.rules.js';
import { addDays } from '../../base/dates.js';
import { indexBy, sumOf } from '../../base/lists.js';
import { toDays, toUnits } from '../../base/units.js';
import { groupByEmployee } from '../../people/employees.js';
import { hasSamePeriod } from '../../policies/same-period.rules.js';
import { BadRow } from '../refusals.rules.js';
import type { Run } from './importer.js';
import { usedOf, type PermitRow, type RowGrant } from './permit-rows.rules.js';

const SUFFIX = '-carried';

export const carriedPartName = (permit: string) => permit + SUFFIX;

export const isCarriedPart = ({ name, origin }: Permit) => origin === 'carry-over' && name.endsWith(SUFFIX);

export const carriedInOf = (permit: Permit | undefined) => toDays((permit && adjustedUnits(permit, 'carry')) ?? 0);

interface Stored {
  /** The row's own permit. */
  own: Permit | undefined;
  /** What an earlier import made of its carried days. */
  carried: Permit | undefined;
  /** All of the employee's. */
  permits: Permit[];
}

/** The row's days that are not stored yet as a carry-over under another name. Those that are must agree with it. */
function daysToBring({ carriedIn }: PermitRow, grant: RowGrant, { carried, permits }: Stored): number {
  if (carriedIn === undefined) return carriedInOf(carried);
  const isLinked = carried && sourcesOf(carried, permits).length > 0;
  if (isLinked && carriedIn !== carriedInOf(carried))
    throw new BadRow('carriedIn', { code: 'carried-differs', days: carriedInOf(carried) });
  if (carried) return carriedIn;
  const others = permits.filter(
    (permit) =>
      permit.origin === 'carry-over' &&
      !isCarriedPart(permit) &&
      permit.leaveType === grant.leaveType &&
      permit.validFrom === grant.validFrom,
  );
  const there = toDays(sumOf(others, (permit) => toUnits(carriedInOf(permit))));
  if (there === 0) return carriedIn;
  if (carriedIn !== there) throw new BadRow('carriedIn', { code: 'carried-differs', days: there });
  return 0;
}

/** Splits what a row says between its own permit and that of its carried days. Those are used first. */
export function splitCarried(row: PermitRow, grant: RowGrant, stored: Stored): { own: RowGrant; carry?: PermitChange } {
  const { own, carried } = stored;
  const days = toUnits(daysToBring(row, grant, stored));
  if (days === 0 && !carried) return { own: grant };
  const used = row.used === undefined ? toUnits(usedOf(own)) + toUnits(usedOf(carried)) : toUnits(row.used);
  const usedOfCarried = Math.min(used, days);
  // The file has no dates for them, so dates that HR has given them stay.
  const { validFrom, validTo } = carried && own && hasSamePeriod(own, grant) ? carried : grant;
  const more = days - toUnits(carriedInOf(carried));
  const { employeeId, name, leaveType, usedThrough } = grant;
  return {
    own: used === 0 && row.used === undefined ? grant : { ...grant, used: toDays(used - usedOfCarried) },
    carry: {
      employeeId,
      name: carriedPartName(name),
      terms: {
        leaveType,
        validFrom,
        validTo,
        worth: 0,
        origin: 'carry-over',
        imported: true,
        ...(used + usedOf(carried) > 0 && { used: usedOfCarried, usedThrough }),
      },
      adjustment: {
        kind: 'carry',
        units: more,
        note: more < 0 ? { code: 'carry-taken-back', permit: name } : { code: 'from-file' },
      },
    },
  };
}

function takenFromSources(leave: EmployeeLeave, target: Permit): PermitChange[] {
  const { employeeId, leaveType, validFrom, adjustments } = target;
  let wanted = adjustments.carry ?? 0;
  return balanceOf(leave, leaveType).accounts.flatMap(({ permit, available }) => {
    const mayGive = permit.validTo === addDays(validFrom, -1) && permit.origin !== 'carry-over' && !permit.carriedTo;
    const worth = mayGive ? Math.min(wanted, available) : 0;
    if (worth <= 0) return [];
    wanted -= worth;
    const note = { code: 'carried-to', permit: target.name } as const;
    return {
      employeeId,
      name: permit.name,
      adjustment: { kind: 'carry', worth: -worth, carriedTo: target.name, note },
    };
  });
}

/** If the period before is stored too, the carried days leave its permits. Otherwise year-end would pay them out as well. */
export async function takeCarriedDays({ tx, context, cause }: Run, employeeIds: string[]): Promise<void> {
  const held = await permitsOf(tx, employeeIds);
  const unlinked = [...held.values()].flatMap((permits) =>
    permits.filter((permit) => isCarriedPart(permit) && sourcesOf(permit, permits).length === 0),
  );
  if (unlinked.length === 0) return;
  // Of two that start on one day, the second would take the same days again.
  const targets = indexBy(unlinked, ({ employeeId, leaveType, validFrom }) =>
    [employeeId, leaveType, validFrom].join('\n'),
  );
  const targetsOf = groupByEmployee([...targets.values()]);
  const { perEmployee } = await readEmployeeLeave(tx, [...targetsOf.keys()]);
  const changes = perEmployee.flatMap((leave) =>
    (targetsOf.get(leave.employee.employeeId) ?? []).flatMap((target) => takenFromSources(leave, target)),
  );
  await changeAllPermits(tx, context, changes, cause);
}
