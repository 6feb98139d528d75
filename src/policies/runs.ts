// Deriving for the whole company.
import { forgetSettledOverdrafts } from '../balances/overdrafts.js';
import type { Cause } from '../base/causes.js';
import type { Database, Transaction } from '../base/database/database.js';
import { fragment, type Sql } from '../base/database/sql.js';
import { addDays, MS_A_DAY, type IsoDate } from '../base/dates.js';
import { sumOf } from '../base/lists.js';
import type { Loop } from '../base/loop.js';
import type { Context, Parts } from '../context.js';
import { inSteps } from '../jobs/long-work.js';
import { lockEmployees } from '../people/employees.js';
import { derive, deriveAccruals } from './accrual.js';
import { readDerivations, statesTable } from './derivations.js';

/** After a crash, a repeat completes it. */
export async function runAccruals(database: Database, context: Context, through: IsoDate | undefined, cause: Cause) {
  const accruing = await database.sql.prisma.employee.findMany({
    where: { accrual: { not: null } },
    select: { employeeId: true },
    orderBy: { employeeId: 'asc' },
  });
  const steps = await inSteps(database, {
    work: 'accrual',
    items: accruing.map(({ employeeId }) => employeeId),
    async step(tx, employeeIds) {
      const employees = await lockEmployees(tx, employeeIds);
      return [await deriveAccruals(tx, context, [...employees.values()], { ...cause, code: 'accrual-run' }, through)];
    },
  });
  return {
    created: sumOf(steps, ({ created }) => created),
    updated: sumOf(steps, ({ updated }) => updated),
    refused: steps.flatMap(({ refused }) => [...refused]),
  };
}

/** Whoever was last derived on a day still to come was derived by a wrong clock. Hosts may differ by a day at midnight. */
async function dueIds(sql: Sql, today: IsoDate, among = fragment`true`): Promise<string[]> {
  const due = fragment`("nextDue" <= ${today}::date OR "derivedOn" > ${addDays(today, 1)}::date)`;
  const states = await statesTable.select(sql, fragment`WHERE ${due} AND ${among}`);
  return states.map(({ employeeId }) => employeeId).sort();
}

/** Every process runs it. Whichever comes second to a step finds nobody due there. */
async function deriveDue(tx: Transaction, context: Context, employeeIds: string[]): Promise<void> {
  const today = context.clock.today();
  const employees = await lockEmployees(tx, employeeIds);
  const stillDue = await dueIds(tx, today, fragment`"employeeId" = ANY (${employeeIds}::text[])`);
  if (stillDue.length === 0) return;
  const derivations = await readDerivations(
    tx,
    stillDue.flatMap((id) => employees.get(id) ?? []),
    today,
  );
  await derive(tx, context, derivations, { code: 'daily-accrual' }, true);
}

export function accrualLoop({ database, context }: Parts): Loop {
  let tidiedOn: IsoDate | undefined;
  async function runOnce(stopping?: AbortSignal) {
    const today = context.clock.today();
    const items = await dueIds(database.sql, today);
    if (items.length > 0) {
      await inSteps(database, {
        work: 'accrual',
        items,
        async step(tx, employeeIds) {
          if (!stopping?.aborted) await deriveDue(tx, context, employeeIds);
          return [];
        },
      });
    }
    if (tidiedOn !== today && !stopping?.aborted) await forgetSettledOverdrafts(database);
    tidiedOn = today;
    return undefined;
  }
  return { name: 'accrual', everyMs: MS_A_DAY / 96, runOnce };
}
