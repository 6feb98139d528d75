// Who is owed a notice on a date.
import { z } from 'zod';
import type { Transaction } from '../../base/database/database.js';
import { andIf, fragment, type Sql } from '../../base/database/sql.js';
import { Table } from '../../base/database/table.js';
import { addDays, type IsoDate } from '../../base/dates.js';
import { DEFAULT_LEAVE_TYPE } from '../../base/leave-defaults.js';
import { chunksOf, compareText, distinct, groupBy, sumOf } from '../../base/lists.js';
import type { Loop } from '../../base/loop.js';
import { EMPLOYEES_A_READ } from '../../bulk/selection.js';
import { scheduleOn } from '../../calendar/schedule.rules.js';
import type { Context, Parts } from '../../context.js';
import { idsOf } from '../../people/employees.js';
import { isEmployed } from '../../people/employments.rules.js';
import { FreeDays } from './free-days.js';
import { leftoversOn, type Leftover } from './leftovers.js';
import { endsWithFirstWindowOpen, firstCameLate, NOTICE_STEPS, windowOn, type NoticeWindow } from './windows.rules.js';

/** The employer sets whole days and mornings, so less than this cannot be set. */
const LEAST_TO_SET = 0.5;
const WATCH_EVERY_MS = 15 * 60_000;
/** Long enough to span a weekend. */
const CLOSING_DAYS = 4;

export type Due = Leftover & NoticeWindow & { firstCameLate: boolean };

export const firstCameLateField = z
  .boolean()
  .describe('The first notice was signed for too late. A second still sets dates, but allows no write-off');

function withOpenWindow(leftover: Leftover, on: IsoDate): Due | [] {
  const { employee, notices, days } = leftover;
  if (scheduleOn(employee, on).region !== 'KR' || !isEmployed(employee, { startDate: on, endDate: on })) return [];
  const window = windowOn(leftover, notices, on);
  if (!window || (window.step === 'second' && days < LEAST_TO_SET)) return [];
  return { ...leftover, ...window, firstCameLate: firstCameLate(leftover, notices) };
}

/** `unusable` is the leave whose window is open, but whose holder has no free working day left to take it on. */
export async function dueFor(sql: Sql, context: Context, employeeIds: string[], on: IsoDate) {
  const open = (await leftoversOn(sql, employeeIds, on)).flatMap((leftover) => withOpenWindow(leftover, on));
  const freeDays = await FreeDays.read(sql, context, distinct(open.map(({ employee }) => employee.employeeId)), on);
  const byUse = groupBy(open, (each) => freeDays.hasAny(each));
  return { due: byUse.get(true) ?? [], unusable: byUse.get(false) ?? [], freeDays };
}

/** Narrows the company down by dates alone, since working out balances is the costly part. */
export async function candidatesOn(sql: Sql, on: IsoDate, from?: string | null): Promise<string[]> {
  const rows = await sql.rows<{ employeeId: string }>`
    SELECT "employeeId" FROM (
      SELECT "employeeId" FROM permits WHERE "leaveType" = ${DEFAULT_LEAVE_TYPE} AND "validTo" = ANY (${endsWithFirstWindowOpen(on)}::date[])
      UNION SELECT "employeeId" FROM leave_notices WHERE "validTo" >= ${on}::date
        GROUP BY "employeeId", "validTo", covers HAVING every(step = 'first')
    ) found WHERE true ${andIf(from, fragment`"employeeId" >= ${from}`)} ORDER BY 1`;
  return idsOf(rows);
}

/** In the order of employee ids, starting with `from`. */
export async function* listDue(sql: Sql, context: Context, on: IsoDate, from?: string | null): AsyncGenerator<Due> {
  for (const ids of chunksOf(await candidatesOn(sql, on, from), EMPLOYEES_A_READ))
    yield* (await dueFor(sql, context, ids, on)).due;
}

type OwedNotice = Pick<Due, 'validTo' | 'covers' | 'step' | 'until'> & { employeeId: string };

/** Counts need no snapshot. */
async function owedNotices(sql: Sql, context: Context, on: IsoDate): Promise<OwedNotice[]> {
  const owed: OwedNotice[] = [];
  for await (const { employee, validTo, covers, step, until } of listDue(sql, context, on))
    owed.push({ employeeId: employee.employeeId, validTo, covers, step, until });
  return owed;
}

function windowsOf(owed: OwedNotice[]) {
  return [...groupBy(owed, ({ step, until }) => `${until} ${step}`)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, own]) => {
      const { step, until } = own[0] as OwedNotice;
      return { step, until, employees: distinct(idsOf(own)).length };
    });
}

/** The windows that are open with someone still to be told, the first to close first. */
export const openWindows = async (sql: Sql, context: Context, on: IsoDate) =>
  windowsOf(await owedNotices(sql, context, on));

const dueTable = new Table<Omit<OwedNotice, 'until'>>('notices_due', {
  employeeId: 'text',
  validTo: 'date',
  covers: 'text',
  step: 'text',
});

/** A key for each notice that the watch last found owed, and that has not been issued since. OFFSET 0 keeps one index lookup each. */
export const NOTICES_DUE = fragment`
  SELECT concat_ws(' ', ${dueTable.columns()}) FROM notices_due due WHERE NOT EXISTS (
    SELECT FROM leave_notices
    WHERE (${dueTable.columns()}) = (due."employeeId", due."validTo", due.covers, due.step) OFFSET 0)`;

async function storeOwed(tx: Transaction, owed: OwedNotice[]): Promise<void> {
  const columns = dueTable.columns();
  tx.signal('records');
  // Someone may have been erased since they were read.
  await tx.run`
    WITH owed AS (
      SELECT ${columns} FROM ${dueTable.given(owed, ['employeeId', 'validTo', 'covers', 'step'])} JOIN employees USING ("employeeId")
    ),
    settled AS (DELETE FROM notices_due WHERE (${columns}) IN (SELECT ${columns} FROM notices_due EXCEPT SELECT * FROM owed))
    INSERT INTO notices_due (${columns}) SELECT * FROM owed ORDER BY ${columns} ON CONFLICT DO NOTHING`;
}

/** It runs on a timer, because a scrape or a count should not work out the whole company's balances. */
export function noticeWatchLoop({ database, context, metrics }: Parts): Loop {
  const due = metrics.gauge('leave_notices_due', 'Employees who are owed a notice of unused leave today', ['step']);
  const closing = metrics.gauge(
    'leave_notices_closing',
    `Employees who are owed a notice whose window closes within ${CLOSING_DAYS} days`,
    ['step'],
  );
  async function runOnce() {
    const today = context.clock.today();
    const notices = await owedNotices(database.sql, context, today);
    await database.transaction((tx) => storeOwed(tx, notices));
    const windows = windowsOf(notices);
    const closingSoon = windows.filter(({ until }) => until <= addDays(today, CLOSING_DAYS));
    for (const step of NOTICE_STEPS) {
      const owed = (among: typeof windows) => sumOf(among, (window) => (window.step === step ? window.employees : 0));
      due(owed(windows), { step });
      closing(owed(closingSoon), { step });
    }
    return undefined;
  }
  return { name: 'notice-watch', everyMs: WATCH_EVERY_MS, runOnce };
}
