// Deriving for the whole company.
import { forgetSettledOverdrafts } from '../balances/overdrafts.js';
import type { Transaction } from '../base/database/database.js';
import { fragment, type Sql } from '../base/database/sql.js';
import { addDays, MS_A_DAY, type IsoDate } from '../base/dates.js';
import type { Loop } from '../base/loop.js';
import type { Context, Parts } from '../context.js';
import { inSteps } from '../jobs/long-work.js';
import { lock } from '../plans/locks.js';
import { derive } from './accrual.js';
import { readDerivations, statesTable } from './derivations.js';

/** Whoever was last derived on a day still to come was derived by a wrong clock. Hosts may differ by a day at midnight. */
async function dueIds(sql: Sql, today: IsoDate, among = fragment`true`): Promise<string[]> {
  const due = fragment`("nextDue" <= ${today}::date OR "derivedOn" > ${addDays(today, 1)}::date)`;
  const states = await statesTable.select(sql, fragment`WHERE ${due} AND ${among}`);
  return states.map(({ employeeId }) => employeeId).sort();
}

/** Every process runs it. Whichever comes second to a step finds nobody due there. */
async function deriveDue(tx: Transaction, context: Context, employeeIds: string[]): Promise<void> {
  const today = context.clock.today();
  const { employees } = await lock(tx, { employees: employeeIds });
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
