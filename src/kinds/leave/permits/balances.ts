// Reading balances. Give these a snapshot, or hold the employees' locks, so that permits and plans agree.
import type { Context } from '../../../approvals/context.js';
import type { Sql } from '../../../base/database/sql.js';
import type { IsoDate } from '../../../base/dates.js';
import { chunksOf, distinct } from '../../../base/lists.js';
import { balancesOn } from './balances.rules.js';
import { readBooks } from './books.js';
import { measureOn } from './measure.rules.js';
import { availableIn, standingOf } from './standing.rules.js';

/** By employee. */
export async function readBalances(sql: Sql, employeeIds: string[], date: IsoDate) {
  const { types, books } = await readBooks(sql, employeeIds, date);
  return new Map(books.map((own) => [own.employee.employeeId, balancesOn(date, own, types)]));
}

/** The days available on all permits, by employee and leave type, in days of today's length. */
export type Available = Map<string, Map<string, number>>;

export async function availableOf(sql: Sql, { clock }: Context, employeeIds: string[]): Promise<Available> {
  const available: Available = new Map();
  const today = clock.today();
  for (const ids of chunksOf(distinct(employeeIds), 500)) {
    for (const own of (await readBooks(sql, ids)).books) {
      const { days } = measureOn(own.employee, today);
      const names = distinct(own.permits.map(({ leaveType }) => leaveType));
      available.set(
        own.employee.employeeId,
        new Map(names.map((name) => [name, days(availableIn(standingOf(own, name)))])),
      );
    }
  }
  return available;
}

/** Each balance that differs between two readings of `availableOf`. */
export function balanceChanges(earlier: Available, later: Available) {
  return distinct([...earlier.keys(), ...later.keys()]).flatMap((employeeId) => {
    const was = earlier.get(employeeId);
    const is = later.get(employeeId);
    return distinct([...(was?.keys() ?? []), ...(is?.keys() ?? [])])
      .sort()
      .map((leaveType) => ({ employeeId, leaveType, before: was?.get(leaveType) ?? 0, after: is?.get(leaveType) ?? 0 }))
      .filter(({ before, after }) => before !== after);
  });
}
