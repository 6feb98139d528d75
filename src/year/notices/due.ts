// Who is owed a notice on a date.
import { ANNUAL } from '../../balances/leave.rules.js';
import { andIf, fragment, type Sql } from '../../base/database/sql.js';
import type { IsoDate } from '../../base/dates.js';
import { chunksOf, compareText, distinct, groupBy } from '../../base/lists.js';
import { scheduleOn } from '../../calendar/schedule.rules.js';
import { isEmployed } from '../../people/employments.rules.js';
import { EMPLOYEES_A_READ } from '../bulk.js';
import { leftoversOf, type Leftover } from './leftovers.js';
import { endsWithFirstWindowOpen, windowOn, type NoticeWindow } from './windows.rules.js';

export type Due = Leftover & NoticeWindow;

/** The employer sets whole days and mornings, so less than this cannot be set. */
const LEAST_TO_SET = 0.5;

export async function dueFor(sql: Sql, employeeIds: string[], on: IsoDate): Promise<Due[]> {
  return (await leftoversOf(sql, employeeIds, { leaveType: ANNUAL, on })).flatMap((leftover) => {
    const { employee, notices, days } = leftover;
    if (scheduleOn(employee, on).region !== 'KR' || !isEmployed(employee, { startDate: on, endDate: on })) return [];
    const window = windowOn(leftover, { first: notices.first?.issuedOn, second: notices.second?.issuedOn }, on);
    return !window || (window.step === 'second' && days < LEAST_TO_SET) ? [] : { ...leftover, ...window };
  });
}

/** Narrows the company down by dates alone, since working out balances is the costly part. */
export async function candidatesOn(sql: Sql, on: IsoDate, from?: string | null): Promise<string[]> {
  const rows = await sql.rows<{ employeeId: string }>`
    SELECT "employeeId" FROM (
      SELECT "employeeId" FROM permits WHERE "leaveType" = ${ANNUAL} AND "validTo" = ANY (${endsWithFirstWindowOpen(on)}::date[])
      UNION SELECT "employeeId" FROM leave_notices WHERE "validTo" >= ${on}::date
        GROUP BY "employeeId", "validTo", covers HAVING every(step = 'first')
    ) found WHERE true ${andIf(from, fragment`"employeeId" >= ${from}`)} ORDER BY 1`;
  return rows.map(({ employeeId }) => employeeId);
}

/** In the order of employee ids, starting with `from`. */
export async function* listDue(sql: Sql, on: IsoDate, from?: string | null): AsyncGenerator<Due> {
  for (const ids of chunksOf(await candidatesOn(sql, on, from), EMPLOYEES_A_READ)) yield* await dueFor(sql, ids, on);
}

/** The windows that are open with someone still to be told, the first to close first. Counts need no snapshot. */
export async function openWindows(sql: Sql, on: IsoDate) {
  const due: (Pick<Due, 'step' | 'until'> & { employeeId: string })[] = [];
  for await (const { step, until, employee } of listDue(sql, on))
    due.push({ step, until, employeeId: employee.employeeId });
  return [...groupBy(due, ({ step, until }) => `${until} ${step}`)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, own]) => {
      const { step, until } = own[0] as (typeof due)[number];
      return { step, until, employees: distinct(own.map(({ employeeId }) => employeeId)).length };
    });
}
