import { grantPermits } from '../../balances/granting.js';
import { listLeaveTypes } from '../../balances/leave-types.js';
import type { LeaveType } from '../../balances/leave.rules.js';
import { changePermits } from '../../balances/permit-changes.js';
import { permitsOf } from '../../balances/permit-queries.js';
import { distinct, groupBy, indexBy } from '../../base/lists.js';
import { attempt, Problem } from '../../base/problem.js';
import { addEmployees } from '../../people/employees.js';
import { lock } from '../../plans/locks.js';
import { isAccrualName } from '../../policies/korea/accrual.rules.js';
import {
  grantDatesOf,
  hasSamePeriod,
  importedLeaveOf,
  requireNoneForgotten,
  requireNotPlanned,
  revealsUsed,
} from './double-counting.js';
import { withoutSlips } from './employee-ids.js';
import { chunksByKey, type Importer, type Line, type Run } from './importer.js';
import { looksLikeLeave } from './lookalikes.rules.js';
import {
  adjustmentsOf,
  exactSizeOf,
  grantOf,
  PERMIT_COLUMNS,
  permitKey,
  permitRow,
  refOf,
  usedOf,
  type Order,
  type PermitRow,
} from './permit-rows.rules.js';
import { confirmStatutory } from './statutory-permits.js';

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

async function adjust({ tx, context, cause }: Run, orders: Order[], allowOverdraft: boolean): Promise<void> {
  const asked = orders.flatMap((order) => {
    const { value, result } = order;
    const changes = !result || result instanceof Problem ? [] : attempt(() => adjustmentsOf(value, result.permit));
    if (changes instanceof Problem) order.result = changes;
    return changes instanceof Problem ? [] : changes.map((change) => ({ order, change }));
  });
  const results = await changePermits(
    tx,
    context,
    asked.map(({ change }) => change),
    cause,
    { allowOverdraft },
  );
  asked.forEach(({ order }, index) => {
    const before = order.result;
    const result = results[index];
    if (!(before instanceof Problem) && (result instanceof Problem || before?.outcome === 'unchanged'))
      order.result = result;
  });
}

/** Gives the rows that deserve a second look. */
async function importChunk(run: Run, lines: Line<PermitRow>[], known: Known) {
  const { tx, context, cause, report, balances } = run;
  const employeeIds = distinct(lines.map(({ value }) => value.employeeId));
  const { added } = await addEmployees(tx, employeeIds, context.region);
  const { employees } = await lock(tx, { employees: employeeIds });
  await balances.watch(employeeIds);
  const orders = await ordersOf(run, lines, known);

  const byMaker = groupBy(orders, ({ grant }) => isAccrualName(grant.name) && employees.has(grant.employeeId));
  const granted = byMaker.get(false) ?? [];
  const statutory = byMaker.get(true) ?? [];
  const results = await grantPermits(
    tx,
    context,
    granted.map(({ grant }) => grant),
    cause,
  );
  granted.forEach((order, index) => (order.result = results[index]));
  await confirmStatutory(run, statutory, employees);
  // An export marks the permits of which more was paid out or carried than a later change has left.
  for (const [allowOverdraft, some] of groupBy(orders, ({ value }) => Boolean(value.origin && value.overdrawn)))
    await adjust(run, some, allowOverdraft);
  for (const { row, result } of orders) report.record(row, result);
  return orders.flatMap(({ row, value, doubt }) =>
    distinct([added.has(value.employeeId) ? ('new-employees' as const) : null, doubt]).map((code) => ({ row, code })),
  );
}

export const permitImporter: Importer<PermitRow> = {
  maxRows: 100_000,
  columns: PERMIT_COLUMNS,
  needs: [['employeeId'], ['days'], ['year', 'validFrom']],
  key: ['employeeId', 'permit', 'leaveType', 'year', 'validFrom', 'validTo'],
  schema: permitRow,
  faultOf: (header, lines) => (looksLikeLeave(header, lines) ? { code: 'leave-as-permits' } : undefined),

  async apply(run, all, flawed) {
    const { tx, report } = run;
    const types = await listLeaveTypes(tx);
    const keyOf = (row: Partial<PermitRow>) => permitKey(refOf(row, types));
    const listed = new Set([...all, ...flawed].map(({ value }) => keyOf(value)));
    const lines = report.withoutRepeats(await withoutSlips(run, all), flawed, {
      keyOf,
      field: 'employeeId',
      of: 'permit',
    });
    const doubts = [];
    for (const chunk of chunksByKey(lines, ({ employeeId }) => employeeId))
      doubts.push(await importChunk(run, chunk, { types, listed }));
    for (const [code, rows] of groupBy(doubts.flat(), (doubt) => doubt.code)) report.warnOf(rows, code);
  },
};
