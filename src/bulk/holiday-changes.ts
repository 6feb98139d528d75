// Holidays that are added or removed after leave was booked. A change is checked once, on every plan, before anything is
// written. Then the calendar takes it under a brief lock, and long work recounts the plans. It is never undone.
import { isDeepStrictEqual } from 'node:util';
import { BalanceWatch } from '../balances/balance-changes.js';
import type { BalanceChange } from '../balances/balance-changes.rules.js';
import { LEAVE } from '../balances/leave.rules.js';
import { recordOverdrafts } from '../balances/overdrafts.js';
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { ALL_TIME } from '../base/dates.js';
import { addTo, chunksOf, compareText, distinct, groupBy, sumOf } from '../base/lists.js';
import { attempt, Problem } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import {
  HOLIDAY_RECOUNT,
  loadCalendar,
  markYearsCovered,
  storeHolidayOverrides,
  type Calendar,
  type HolidayChange,
  type HolidayOverride,
  type RegionDay,
  type RegionYear,
} from '../calendar/holidays.js';
import type { Context, Parts } from '../context.js';
import type { ChangedHolidays } from '../plans/kind.js';
import { lock } from '../plans/locks.js';
import { IS_LIVE } from '../plans/plan-queries.js';
import { recountPlans, saveRecounts, type Recount } from '../plans/recount.js';
import type { UnitOfWork } from '../plans/unit-of-work.js';
import { requireTimeFree } from '../plans/validate.js';
import { followHolidays } from '../policies/derive-job.js';
import {
  firstAnswer,
  runLongWork,
  runOrWaitFor,
  tryInSteps,
  type Item,
  type LongWork,
  type Order,
  type Step,
  type WorkRequest,
} from './long-work.js';

const DAYS_A_WRITE = 5000;

export interface RefusedRecount extends ChangedHolidays {
  problem: Problem;
}

export interface ProposedHolidays {
  /** Name a date once. */
  days: HolidayOverride[];
  /** Given for a file. `summary` goes into the answer. */
  file?: { coveredYears: RegionYear[]; summary: object };
  /** Throws unless the change may be stored. */
  requireAccepted(refused: RefusedRecount[]): void;
}

interface Input {
  changed: ChangedHolidays[];
  /** A file's summary. It is text, because jsonb cannot hold all that a file can. */
  summary?: string;
}

interface Affected extends Item {
  regions: string[];
}

type Result = { recounted: number } | BalanceChange;

export interface Recounted {
  recounted: number;
  /** For a file. */
  balances?: BalanceChange[];
}

/** Another change has been stored since this one was checked. */
class CalendarChanged extends Error {}

/** A null name removes one holiday. `requireExpected` may refuse the calendar that the change would be made to. */
export const changeHoliday = (
  parts: Parts,
  request: WorkRequest,
  change: HolidayChange,
  requireExpected?: (calendar: Calendar) => void,
) =>
  changeHolidays(parts, request, (calendar) => {
    requireExpected?.(calendar);
    return {
      days: [change.name === null ? calendar.dayAfterRemoval(change) : calendar.dayAfter(change)],
      requireAccepted([first]) {
        if (first) throw first.problem;
      },
    };
  });

/** Changes take turns: each is proposed and checked on what those before it have left. */
export async function changeHolidays(
  parts: Parts,
  request: WorkRequest,
  propose: (calendar: Calendar) => ProposedHolidays | Promise<ProposedHolidays>,
) {
  const { sql } = parts.database;
  for (;;) {
    const first = await firstAnswer(parts, holidayRecount, request.dryRun ? undefined : request.claim);
    if (first) return first;
    const calendar = await loadCalendar(sql, ALL_TIME);
    const earlier = await unfinishedRecount(sql);
    if (earlier) {
      await runOrWaitFor(parts, holidayRecount, earlier.id);
      continue;
    }

    const proposed = await propose(calendar);
    const { days, file } = proposed;
    const cause: Cause = { code: 'holiday-change', by: request.by, ...(file && { imported: true }) };
    const order = recountOrder(days, cause, file?.summary);
    const after = calendar.with(days);
    const mayCharge = days.some(({ region, date }) => after.freeOn(region, date) !== 'day');
    const tried = mayCharge || request.dryRun ? await tryChange(parts, order, days) : { results: [], refused: [] };
    proposed.requireAccepted(tried.refused);
    if (request.dryRun) return holidayRecount.answer(tried.results, order.input);

    try {
      return await runLongWork(parts, holidayRecount, request, async (tx) => {
        await storeChange(tx, calendar, proposed, cause);
        return order;
      });
    } catch (error) {
      if (!(error instanceof CalendarChanged)) throw error;
    }
  }
}

export function recountOrder(days: RegionDay[], cause: Cause, summary?: object): Order<Input, Affected> {
  const changed = Array.from(
    groupBy(days, ({ region }) => region),
    ([region, own]) => ({ region, dates: own.map(({ date }) => date).sort() }),
  );
  return { name: summary ? 'import' : 'holiday-change', cause, input: { changed, summary: JSON.stringify(summary) } };
}

const unfinishedRecount = ({ prisma }: Sql) =>
  prisma.job.findFirst({ where: { kind: holidayRecount.jobKind }, select: { id: true } });

async function tryChange(parts: Parts, order: Order<Input, Affected>, days: HolidayOverride[]) {
  const items = await parts.database.snapshot((sql) => affectedEmployees(sql, order.input), { bulk: true });
  const step = async (tx: Transaction, context: Context, each: Step<Input, Affected>) => [
    await recount(tx, context, each, days),
  ];
  const steps = await tryInSteps(parts, { step }, { ...order, items });
  return { results: steps.flatMap(({ results }) => results), refused: steps.flatMap(({ refused }) => refused) };
}

async function storeChange(
  tx: Transaction,
  checkedOn: Calendar,
  { days, file }: ProposedHolidays,
  cause: Cause,
): Promise<void> {
  await lock(tx, { calendar: 'exclusive' });
  if ((await unfinishedRecount(tx)) || !isDeepStrictEqual(await loadCalendar(tx, ALL_TIME), checkedOn))
    throw new CalendarChanged();
  for (const chunk of chunksOf(days, DAYS_A_WRITE)) await storeHolidayOverrides(tx, chunk, cause);
  if (file) await markYearsCovered(tx, file.coveredYears, cause);
}

/** Its employees are listed after the calendar has changed, since whatever is submitted from then on counts rightly. */
export const holidayRecount: LongWork<Input, Result, Recounted, Affected> = {
  jobKind: HOLIDAY_RECOUNT,
  listItems: affectedEmployees,
  step: async (tx, context, step) => (await recount(tx, context, step)).results,
  finish: (tx, { clock }, { changed }) =>
    followHolidays(tx, distinct(changed.flatMap(({ dates }) => dates)), clock.now().toISOString()),
  answer(results, { summary }) {
    const recounted = sumOf(results, (result) => ('recounted' in result ? result.recounted : 0));
    if (!summary) return { recounted };
    return { ...(JSON.parse(summary) as object), recounted, balances: results.filter((each) => 'employeeId' in each) };
  },
};

/** Those with a live plan that the dates can reach, who have ever followed that region's holidays. */
async function affectedEmployees(sql: Sql, { changed }: Input): Promise<Affected[]> {
  const regionsOf = new Map<string, string[]>();
  for (const { region, dates } of changed) {
    const found = await sql.rows<Item>`
      SELECT DISTINCT "employeeId" FROM plans JOIN employees USING ("employeeId")
      WHERE ${IS_LIVE} AND "endDate" >= ${dates[0]}::date - 1 AND "startDate" <= ${dates.at(-1)}::date + 1
        AND daterange("startDate" - (kind <> ${LEAVE})::int, "endDate" + (kind <> ${LEAVE})::int, '[]') @> ANY (${dates}::date[])
        AND (schedules @> ${JSON.stringify([{ region }])}::jsonb OR details #>> '{countedBy,region}' = ${region})`;
    for (const { employeeId } of found) addTo(regionsOf, employeeId, region);
  }
  const affected = Array.from(regionsOf, ([employeeId, regions]) => ({ employeeId, regions }));
  return affected.sort((a, b) => compareText(a.employeeId, b.employeeId));
}

/** With `unsavedHolidays` it is the check, which the caller rolls back. Without, whoever lacks the days gets an overdraft. */
async function recount(
  tx: Transaction,
  context: Context,
  step: Step<Input, Affected>,
  unsavedHolidays?: HolidayOverride[],
) {
  const { input, cause, items } = step;
  const employees = new Map(step.employees.map((employee) => [employee.employeeId, employee]));
  const balances = new BalanceWatch(tx, context);
  if (input.summary) await balances.watch([...employees.keys()]);
  const allowOverdraft = !unsavedHolidays;
  const refused: RefusedRecount[] = [];
  let recounted = 0;

  for (const holidays of input.changed) {
    const inRegion = items.filter(({ regions }) => regions.includes(holidays.region));
    if (inRegion.length === 0) continue;
    const days = holidays.dates.map((date) => ({ startDate: date, endDate: date }));
    const periods = new Map(inRegion.map(({ employeeId }) => [employeeId, days]));
    const order = { employees, periods, holidays, unsavedHolidays, allowOverdraft };
    const { work, recounts } = await recountPlans(tx, context, order);
    for (const { refusal, dates } of recounts)
      if (refusal) refused.push({ region: holidays.region, dates, problem: refusal });
    // Only a file's check reads on: its balances, and its other regions.
    if (unsavedHolidays && !input.summary) continue;

    const made = recounts.filter(({ refusal }) => !refusal);
    if (allowOverdraft) made.push(...firstToTakeTime(work, recounts));
    await saveRecounts(work, made, cause);
    if (allowOverdraft) await recordOverdrafts(tx, distinct(made.map(({ after }) => after.employeeId)));
    recounted += made.length;
  }
  const results: Result[] = [{ recounted }, ...(await balances.changes())];
  return { results, refused };
}

/** A plan that came after the check may span the same date as another. The first takes that time, and the other keeps its count. */
function firstToTakeTime(work: UnitOfWork, recounts: Recount[]): Recount[] {
  const overlapping = recounts.filter(({ refusal }) => refusal?.code === 'overlap');
  for (const { before } of overlapping) work.livePlans.put(before);
  return overlapping.filter(({ after }) => {
    if (attempt(() => requireTimeFree(work, after)) instanceof Problem) return false;
    work.livePlans.put(after);
    return true;
  });
}
