// A holiday change takes effect at once, and the leave over it is recounted in steps, so that no submission waits long.
// Its job outlives a crash. If a step is refused, the change is undone, and the steps run again to give the days back.
import { LEAVE } from '../balances/leave.rules.js';
import { recordOverdrafts } from '../balances/overdrafts.js';
import type { Cause } from '../base/causes.js';
import type { Transaction } from '../base/database/database.js';
import { fragment, type Sql } from '../base/database/sql.js';
import { distinct } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import { keyOf, storeCompanyDays, type CompanyDay, type RegionDay } from '../calendar/holidays.js';
import type { Context, Parts } from '../context.js';
import { enqueue, jobsTable, type Job } from '../jobs/jobs.js';
import { inSteps } from '../jobs/long-work.js';
import type { ChangedHolidays } from '../plans/kind.js';
import { lock } from '../plans/locks.js';
import { IS_LIVE } from '../plans/plan-queries.js';
import { recountPlans, saveRecounts, type RecountOrder } from '../plans/recount.js';
import { followHolidays } from '../policies/attendance-jobs.js';

export const HOLIDAY_RECOUNT = 'holiday-recount';

/** The worker takes over from a caller that has made no step for this long. */
const TAKE_OVER_MS = 5000;

export interface OwedRecount extends RegionDay {
  cause: Cause;
  /** What a refusal restores. Without it, the change is a fact. */
  undoTo?: CompanyDay;
}
type HolidayJob = Job<OwedRecount>;

export type HolidayParts = Pick<Parts, 'database' | 'context' | 'log'>;

/** Another process has finished the job, or has begun to undo its change. */
class Overtaken extends Error {}

const takeOverTime = ({ context }: Pick<Parts, 'context'>) =>
  new Date(context.clock.now().getTime() + TAKE_OVER_MS).toISOString();

export async function oweRecounts(tx: Transaction, parts: Pick<Parts, 'context'>, owed: OwedRecount[]): Promise<void> {
  const at = parts.context.clock.now().toISOString();
  const jobs = owed.map((payload) => {
    const nextAttemptAt = payload.undoTo ? takeOverTime(parts) : at;
    return { kind: HOLIDAY_RECOUNT, key: keyOf(payload), payload, nextAttemptAt };
  });
  await enqueue(tx, jobs, at);
}

export async function jobFor(sql: Sql, day: RegionDay): Promise<HolidayJob | undefined> {
  const [job] = await jobsTable.select(sql, fragment`WHERE kind = ${HOLIDAY_RECOUNT} AND key = ${keyOf(day)}`);
  return job as HolidayJob | undefined;
}

/** For a caller that recounts these dates itself, with the calendar locked. */
export const dropJobsFor = (tx: Transaction, days: RegionDay[]) =>
  tx.write`DELETE FROM jobs WHERE kind = ${HOLIDAY_RECOUNT} AND key = ANY (${days.map(keyOf)}::text[])`;

/** Keeps the worker off for a while longer, unless the job is no longer what the caller takes it for. */
async function holdJob(tx: Transaction, parts: HolidayParts, { id, payload }: HolidayJob): Promise<void> {
  const held = await tx.run`
    UPDATE jobs SET "nextAttemptAt" = ${takeOverTime(parts)}::timestamptz
    WHERE id = ${id}::uuid AND payload = ${JSON.stringify(payload)}::jsonb`;
  if (held === 0) throw new Overtaken();
}

/** Those with a live plan that the dates can reach, who have ever followed that region's holidays. */
export async function employeesOver(sql: Sql, { region, dates }: ChangedHolidays): Promise<string[]> {
  const found = await sql.rows<{ employeeId: string }>`
    SELECT DISTINCT "employeeId" FROM plans JOIN employees USING ("employeeId")
    WHERE ${IS_LIVE} AND "endDate" >= ${dates[0]}::date - 1 AND "startDate" <= ${dates.at(-1)}::date + 1
      AND daterange("startDate" - (kind <> ${LEAVE})::int, "endDate" + (kind <> ${LEAVE})::int, '[]') @> ANY (${dates}::date[])
      AND (schedules @> ${JSON.stringify([{ region }])}::jsonb OR details #>> '{countedBy,region}' = ${region})
    ORDER BY 1`;
  return found.map(({ employeeId }) => employeeId);
}

/** Locks the employees and their plans, and writes nothing. The caller has locked the calendar. */
export async function recountForHolidays(
  tx: Transaction,
  context: Context,
  employeeIds: string[],
  order: Pick<RecountOrder, 'unsavedHolidays' | 'allowOverdraft'> & { holidays: ChangedHolidays },
) {
  const { employees } = await lock(tx, { employees: employeeIds });
  const days = order.holidays.dates.map((date) => ({ startDate: date, endDate: date }));
  const periods = new Map(Array.from(employees.keys(), (employeeId) => [employeeId, days]));
  return recountPlans(tx, context, { ...order, employees, periods });
}

/** Runs `step` on everyone with leave over that date, a few at a time. */
export async function forLeaveOver<Result>(
  { database }: HolidayParts,
  { region, date }: RegionDay,
  step: (tx: Transaction, employeeIds: string[]) => Promise<Result[]>,
): Promise<Result[]> {
  const items = await database.snapshot((sql) => employeesOver(sql, { region, dates: [date] }), { bulk: true });
  return inSteps(database, {
    work: 'holiday-change',
    items,
    async step(tx, employeeIds) {
      await lock(tx, { calendar: 'shared' });
      return step(tx, employeeIds);
    },
  });
}

async function recountAll(parts: HolidayParts, job: HolidayJob, abandon?: AbortSignal): Promise<number> {
  const { database, context, log } = parts;
  const { region, date, cause, undoTo } = job.payload;
  const recounted = await forLeaveOver(parts, job.payload, async (tx, employeeIds) => {
    abandon?.throwIfAborted();
    const order = { holidays: { region, dates: [date] }, allowOverdraft: !undoTo };
    const { work, recounts } = await recountForHolidays(tx, context, employeeIds, order);
    for (const { after, refusal } of recounts) {
      if (refusal && undoTo) throw refusal;
      if (refusal)
        log.warn(
          { planId: after.id, date },
          'a plan keeps its count on a changed holiday, as another plan has that time',
        );
    }
    const made = recounts.filter(({ refusal }) => !refusal);
    await saveRecounts(work, made, cause);
    if (!undoTo) await recordOverdrafts(tx, distinct(made.map(({ after }) => after.employeeId)));
    await holdJob(tx, parts, job);
    return made.map(({ after }) => after.id);
  });
  await database.transaction(
    async (tx) => {
      await holdJob(tx, parts, job);
      await followHolidays(tx, [date], context.clock.now().toISOString());
      await tx.prisma.job.delete({ where: { id: job.id } });
    },
    { bulk: true },
  );
  return recounted.length;
}

/** Gives the number of plans recounted, or the refusal that undid the change. */
export async function runHolidayJob(parts: HolidayParts, job: HolidayJob, abandon?: AbortSignal) {
  const { undoTo, ...payload } = job.payload;
  try {
    return await recountAll(parts, job, abandon);
  } catch (error) {
    if (!(error instanceof Problem) || error.code === 'unavailable' || !undoTo) throw error;
    await parts.database.transaction(async (tx) => {
      await lock(tx, { calendar: 'exclusive' });
      await holdJob(tx, parts, job);
      await storeCompanyDays(tx, [undoTo]);
      await tx.prisma.job.update({ where: { id: job.id }, data: { payload } });
    });
    await recountAll(parts, { ...job, payload }, abandon);
    return error;
  }
}

export function unlessOvertaken(error: unknown): undefined {
  if (!(error instanceof Overtaken)) throw error;
  return undefined;
}
