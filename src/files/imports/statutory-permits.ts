// An export lists the statutory permits too. The accrual sets their days, so a row can only agree with it, or bring back
// a grant that today's rules would not make again.
import { changePermits } from '../../balances/permit-changes.js';
import type { PermitTerms } from '../../balances/permit-changes.rules.js';
import { permitEntriesOf, permitsOf } from '../../balances/permit-queries.js';
import type { Permit } from '../../balances/permit.rules.js';
import type { IsoDate } from '../../base/dates.js';
import { DEFAULT_LEAVE_TYPE } from '../../base/leave-defaults.js';
import { distinct, groupBy } from '../../base/lists.js';
import { attempt, Problem } from '../../base/problem.js';
import { toDays, toUnits } from '../../base/units.js';
import type { Employee } from '../../people/employees.js';
import type { Employment } from '../../people/employments.rules.js';
import { deriveGrants, noteAccrualStopped } from '../../policies/derive.js';
import { BadRow } from '../refusals.rules.js';
import { hasSamePeriod } from './double-counting.js';
import type { Run } from './importer.js';
import { exactSizeOf, permitKey, type Order, type PermitRow, type RowGrant } from './permit-rows.rules.js';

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

/** Gives each order its result. Its employee is among `employees`, and locked. */
export async function confirmStatutory(
  { tx, context, cause }: Run,
  orders: Order[],
  employees: Map<string, Employee>,
): Promise<void> {
  if (orders.length === 0) return;
  const today = context.clock.today();
  const employeesOf = (some: Order[]) => distinct(some.map(({ value }) => employees.get(value.employeeId)));
  const accrual = { ...cause, code: 'accrual-after-change' } as const;
  // The file may come from an installation that had derived further ahead.
  const ahead = orders.filter(({ stored, grant }) => !stored && grant.days > 0 && grant.validFrom > today);
  for (const [through, same] of groupBy(ahead, ({ grant }) => grant.validFrom))
    await deriveGrants(tx, context, employeesOf(same), accrual, through);

  const ids = distinct(orders.map(({ value }) => value.employeeId));
  const [permits, entries] = await tx.batch((batch) => [permitsOf(batch, ids), permitEntriesOf(batch, ids)]);
  const touched = new Set(
    entries
      .filter((entry) => !entry.cause.imported)
      .map(({ employeeId, permit }) => permitKey({ employeeId, name: permit })),
  );
  const accepted = orders.flatMap((order) => {
    const { employeeId, name } = order.grant;
    const derived = permits.get(employeeId)?.find((permit) => permit.name === name);
    const circumstances = {
      employee: employees.get(employeeId) as Employee,
      today,
      derived,
      isUntouched: !touched.has(permitKey(order.grant)),
    };
    const checked = attempt(() => checkStatutoryRow(order.value, order.grant, circumstances));
    if (checked instanceof Problem) {
      order.result = checked;
      return [];
    }
    if (checked.differs) order.doubt = 'accrual-stands';
    return { order, isRestored: !derived, change: { employeeId, name, terms: checked.terms } };
  });
  const results = await changePermits(
    tx,
    context,
    accepted.map(({ change }) => change),
    cause,
  );
  accepted.forEach(({ order }, index) => {
    const result = results[index];
    order.result = result instanceof Problem || order.stored ? result : result && { ...result, outcome: 'created' };
  });

  // Grants from before today's accrual stay only for someone whose accrual is known to have stopped.
  const resumed = employeesOf(
    accepted
      .filter(({ isRestored, order }) => isRestored && order.grant.days > 0 && !order.value.endedOn)
      .map(({ order }) => order),
  );
  await noteAccrualStopped(tx, resumed, today);
  await deriveGrants(tx, context, resumed, accrual);
}
