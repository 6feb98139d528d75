import type { LeaveType } from '../../balances/leave-type.rules.js';
import { permitsOf } from '../../balances/permit-queries.js';
import { distinct, groupBy, indexBy } from '../../base/lists.js';
import { attempt, Problem } from '../../base/problem.js';
import { isAccrualName } from '../../policies/korea/accrual.rules.js';
import { hasSamePeriod, requireNoneForgotten } from './doubles.rules.js';
import type { Line, Run } from './importer.js';
import { exactSizeOf, grantOf, permitKey, refOf, usedOf, type Order, type PermitRow } from './permit-rows.rules.js';
import { grantDatesOf, importedLeaveOf, requireNotPlanned, revealsUsed } from './used-days.js';

export interface Known {
  types: LeaveType[];
  /** The keys of the permits that the file names, even in a bad row. */
  listed: Set<string>;
}

/** What each row asks of the stored permits. One that would count a day twice is refused. */
export async function ordersOf({ tx, context, report }: Run, lines: Line<PermitRow>[], { types, listed }: Known) {
  const held = await permitsOf(tx, distinct(lines.map(({ value }) => value.employeeId)));
  const byKey = indexBy([...held.values()].flat(), permitKey);
  const storedFor = (value: PermitRow) => byKey.get(permitKey(refOf(value, types)));
  const unlisted = groupBy(
    [...byKey.values()].filter((permit) => !listed.has(permitKey(permit))),
    ({ employeeId }) => employeeId,
  );
  const totals = lines.filter(({ value }) => (value.used ?? usedOf(storedFor(value))) > 0);
  const plans = await importedLeaveOf(
    tx,
    totals.map(({ value }) => value.employeeId),
  );
  const revealing = totals.filter(({ value }) => revealsUsed(value, storedFor(value)));
  const grantDates = await grantDatesOf(
    tx,
    context.clock,
    revealing.map(({ value }) => value.employeeId),
  );
  const today = context.clock.today();

  function orderOf({ row, value }: Line<PermitRow>): Order {
    const { employeeId, permit, hours } = value;
    const stored = storedFor(value);
    const firstImportedOn = stored && revealsUsed(value, stored) ? grantDates.get(permitKey(stored)) : undefined;
    const grant = grantOf(value, types, stored, firstImportedOn ?? today);
    if (!stored && !permit) requireNoneForgotten(grant, unlisted.get(employeeId) ?? []);
    requireNotPlanned(grant, stored, plans.get(employeeId) ?? []);
    const isSecond =
      !stored &&
      !isAccrualName(grant.name) &&
      held.get(employeeId)?.some((each) => each.units > 0 && hasSamePeriod(each, grant));
    const doubt = isSecond ? 'same-period' : hours !== undefined && !exactSizeOf(value) ? 'hours-unread' : undefined;
    return { row, value, grant, stored, doubt };
  }
  return lines.flatMap((line) => {
    const order = attempt(() => orderOf(line));
    if (order instanceof Problem) report.record(line.row, order);
    return order instanceof Problem ? [] : order;
  });
}
