import { changePermits } from '../../balances/permit-changes.js';
import { permitEntriesOf, permitsOf } from '../../balances/permit-queries.js';
import { distinct, groupBy } from '../../base/lists.js';
import { attempt, Problem } from '../../base/problem.js';
import type { Employee } from '../../people/employees.js';
import { deriveAccruals, noteAccrualStopped } from '../../policies/accrual.js';
import type { Run } from './importer.js';
import { permitKey, type Order } from './permit-rows.rules.js';
import { checkStatutoryRow } from './statutory-rows.rules.js';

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
    await deriveAccruals(tx, context, employeesOf(same), accrual, through);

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
  await deriveAccruals(tx, context, resumed, accrual);
}
