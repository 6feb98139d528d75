import { distinct, groupBy, indexBy } from '../../base/lists.js';
import { attempt, Problem } from '../../base/problem.js';
import { addEmployees, lockEmployees } from '../../people/employees.js';
import { listLeaveTypes } from '../../kinds/leave/types/leave-types.js';
import { isAccrualName } from '../../kinds/leave/accrual/accrual.rules.js';
import type { Permit } from '../../kinds/leave/permits/balance.rules.js';
import { grantPermits, type Grant } from '../../kinds/leave/permits/granting.js';
import { changePermits, type PermitChange, type WriteOutcome } from '../../kinds/leave/permits/permit-changes.js';
import { permitEntriesOf, permitsOf } from '../../kinds/leave/permits/permit-queries.js';
import { withoutSlips } from './employee-ids.js';
import { chunksByKey, type Importer, type Line, type Run } from './importer.js';
import { looksLikeLeave } from './lookalikes.rules.js';
import { PERMIT_COLUMNS } from './permit-columns.js';
import {
  ADJUSTMENT_COLUMNS,
  adjustmentsOf,
  grantOf,
  permitKey,
  permitRow,
  type PermitRow,
} from './permit-rows.rules.js';
import { confirmStatutory } from './statutory-permits.js';

interface Order {
  row: number;
  grant: Grant;
  adjustments: PermitChange[];
  result?: WriteOutcome | Problem;
}

const periodKey = ({ employeeId, leaveType, validFrom, validTo }: Omit<Grant, 'days'>) =>
  [employeeId, leaveType, validFrom, validTo].join('\n');

async function ordersOf({ tx, report }: Run, lines: Line<PermitRow>[], stored: Map<string, Permit[]>) {
  const types = await listLeaveTypes(tx);
  const byName = new Map(Array.from(stored, ([id, permits]) => [id, indexBy(permits, ({ name }) => name)]));
  const adjusting = lines.filter(({ value }) => ADJUSTMENT_COLUMNS.some(({ field }) => value[field] !== undefined));
  const posted =
    adjusting.length > 0
      ? await permitEntriesOf(
          tx,
          adjusting.map(({ value }) => value.employeeId),
        )
      : [];
  const entries = groupBy(posted, ({ employeeId, permit }) => permitKey(employeeId, permit));

  const orders = lines.flatMap(({ row, value }) => {
    const order = attempt((): Order => {
      const grant = grantOf(value, types, byName.get(value.employeeId) ?? new Map<string, Permit>());
      const adjustments = adjustmentsOf(value, grant, entries.get(permitKey(grant.employeeId, grant.name)) ?? []);
      return { row, grant, adjustments };
    });
    if (order instanceof Problem) report.record(row, order);
    return order instanceof Problem ? [] : order;
  });
  return report
    .withoutRepeats(
      orders.map((order) => ({ row: order.row, value: order })),
      [],
      { keyOf: ({ grant }: Order) => permitKey(grant.employeeId, grant.name), field: 'employeeId', of: 'permit' },
    )
    .map(({ value }) => value);
}

async function adjust({ tx, context, cause }: Run, orders: Order[]): Promise<void> {
  const steps = orders
    .filter(({ result }) => !(result instanceof Problem))
    .flatMap((order) => order.adjustments.map((change) => ({ order, change })));
  const results = await changePermits(
    tx,
    context,
    steps.map(({ change }) => change),
    cause,
  );
  steps.forEach(({ order }, index) => {
    const result = results[index];
    if (result instanceof Problem) order.result = result;
    else if (order.result === 'unchanged') order.result = 'updated';
  });
}

/** Gives the rows that deserve a second look. */
async function importChunk(run: Run, lines: Line<PermitRow>[]) {
  const { tx, context, cause, report } = run;
  const employeeIds = distinct(lines.map(({ value }) => value.employeeId));
  const { added } = await addEmployees(tx, employeeIds, context.region);
  await lockEmployees(tx, employeeIds);
  await run.balances.watch(employeeIds);
  const stored = await permitsOf(tx, employeeIds);
  const orders = await ordersOf(run, lines, stored);

  const granted = orders.filter(({ grant }) => !isAccrualName(grant.name));
  (
    await grantPermits(
      tx,
      context,
      granted.map(({ grant }) => grant),
      cause,
    )
  ).forEach((result, index) => {
    (granted[index] as Order).result = result instanceof Problem ? result : result.outcome;
  });
  const statutory = orders.filter(({ grant }) => isAccrualName(grant.name));
  (
    await confirmStatutory(
      run,
      statutory.map(({ grant }) => grant),
      stored,
    )
  ).forEach((result, index) => {
    (statutory[index] as Order).result = result;
  });
  await adjust(run, orders);
  for (const { row, result } of orders) report.record(row, result);
  const held = new Set(
    [...stored.values()]
      .flat()
      .filter(({ units }) => units > 0)
      .map(periodKey),
  );
  const doubling = granted.filter(({ grant, result }) => result === 'created' && held.has(periodKey(grant)));
  return { strangers: lines.filter(({ value }) => added.has(value.employeeId)), doubling };
}

export const permitImporter: Importer<PermitRow> = {
  maxRows: 100_000,
  columns: PERMIT_COLUMNS,
  needs: [['employeeId'], ['days'], ['year', 'validFrom']],
  key: ['employeeId', 'permit', 'leaveType', 'year', 'validFrom', 'validTo'],
  schema: permitRow,
  faultOf: (header, lines) => (looksLikeLeave(header, lines) ? { code: 'leave-as-permits' } : undefined),

  async apply(run, lines) {
    const doubts = [];
    for (const chunk of chunksByKey(await withoutSlips(run, lines), ({ employeeId }) => employeeId))
      doubts.push(await importChunk(run, chunk));
    run.report.warnOf(
      doubts.flatMap(({ strangers }) => strangers),
      'new-employees',
    );
    run.report.warnOf(
      doubts.flatMap(({ doubling }) => doubling),
      'same-period',
    );
  },
};
