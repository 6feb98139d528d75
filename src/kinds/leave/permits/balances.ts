// Reading balances. Give these a snapshot, or hold the employees' locks, so that permits and plans agree.
import type { Context } from '../../../approvals/context.js';
import type { Sql } from '../../../base/database/sql.js';
import type { IsoDate } from '../../../base/dates.js';
import { chunksOf, distinct } from '../../../base/lists.js';
import { balancesOn as balancesIn } from './balances.rules.js';
import { readBooks } from './books.js';
import { sameEmploymentFor } from './charging.rules.js';
import { measureOn } from './measure.rules.js';
import { nearestDay } from './permit.rules.js';
import { availableIn, standingOf } from './standing.rules.js';

/** By employee. */
export async function readBalances(sql: Sql, employeeIds: string[], date: IsoDate) {
  const { types, books } = await readBooks(sql, employeeIds, date);
  return new Map(books.map((own) => [own.employee.employeeId, balancesIn(date, own, types)]));
}

/** The days available on all permits, by employee and leave type, in days of today's length. */
export type Available = Map<string, Map<string, number>>;

export async function availableOf(sql: Sql, { clock }: Context, employeeIds: string[]): Promise<Available> {
  const [available, today]: [Available, IsoDate] = [new Map(), clock.today()];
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
    const [was, is] = [earlier.get(employeeId), later.get(employeeId)];
    return distinct([...(was?.keys() ?? []), ...(is?.keys() ?? [])])
      .sort()
      .map((leaveType) => ({ employeeId, leaveType, before: was?.get(leaveType) ?? 0, after: is?.get(leaveType) ?? 0 }))
      .filter(({ before, after }) => before !== after);
  });
}

/**
 * What is left on each permit of that type in the latest employment, by employee and the earliest to expire first.
 * `available` is after waiting plans too, and `unused` after Approved ones only. Days are those of the permit's day
 * that is nearest to `on`.
 */
export async function remaindersOf(sql: Sql, employeeIds: string[], leaveType: string, on: IsoDate) {
  const { books } = await readBooks(sql, employeeIds);
  return books.flatMap((own) => {
    const { employee, plans } = own;
    const sameEmployment = sameEmploymentFor(employee);
    const approved = standingOf({ ...own, plans: plans.filter(({ status }) => status === 'Approved') }, leaveType);
    return standingOf(own, leaveType).accounts.flatMap(({ permit, available }, place) => {
      if (!sameEmployment(permit, employee.hiredOn ?? on)) return [];
      const { days, hours } = measureOn(employee, nearestDay(permit, on));
      const amountOf = (worth: number) => ({ worth, days: days(worth), hours: hours(worth) });
      return { permit, available: amountOf(available), unused: amountOf(approved.accounts[place]?.available ?? 0) };
    });
  });
}

/** @deprecated Use readBalances. */
export function balancesOn(date: IsoDate, permits: Books['permits'], plans: Books['plans']) {
  const employee = {
    employeeId: '',
    hiredOn: null,
    lastWorkingDay: null,
    accrual: null,
    accrualFrom: null,
    earlierEmployments: [],
    schedules: [{ from: null, workWeek: null, region: 'KR', fullTimeHours: 40, reducedHours: false }],
  };
  return balancesIn(date, { employee, permits, plans }, []).map(({ hours, ...rest }) => rest);
}
import type { Books } from './standing.rules.js';
