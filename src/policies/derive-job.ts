// The one job that derives. It works through the marks that `markDue` leaves, so that no decision waits for an employee.
import { TYPES_AWAY } from '../balances/leave-types.js';
import { LEAVE } from '../balances/leave.rules.js';
import { forgetSettledOverdrafts } from '../balances/overdrafts.js';
import type { Transaction } from '../base/database/database.js';
import { isOutage } from '../base/database/failures.js';
import { fragment, type Fragment, type Sql } from '../base/database/sql.js';
import { addDays, type IsoDate } from '../base/dates.js';
import { chunksOf, groupBy } from '../base/lists.js';
import type { Loop } from '../base/loop.js';
import type { Context, Parts } from '../context.js';
import { enqueue, finishJob, jobsTable, postponeJob, type Job } from '../jobs/jobs.js';
import type { Background, JobKind } from '../jobs/worker.js';
import { DERIVE, EMPLOYEES_A_MARK, GATHER_MS, markDue, unmarked, type DueEmployees } from '../people/due.js';
import { idsOf, type Employee } from '../people/employees.js';
import { lockIdleEmployees } from '../plans/locks.js';
import { deriveGrants, membershipOf } from './derive.js';

/** So many employees of other marks are looked at in one transaction, and so many are locked and derived. */
const GATHERED_A_RUN = 2 * EMPLOYEES_A_MARK;
const DERIVED_A_RUN = 100;

type Mark = Job<DueEmployees>;

/** The job's own mark, and others that wait, due or not. One that has failed is left to its backoff. */
async function lockMarks(tx: Transaction, job: Job): Promise<Mark[]> {
  const own = await jobsTable.select(tx, fragment`WHERE id = ${job.id}::uuid FOR UPDATE`);
  const others = await jobsTable.select(
    tx,
    fragment`WHERE id = ANY (ARRAY(
      SELECT id FROM (
        SELECT id, sum(jsonb_array_length(payload -> 'employeeIds')) OVER (ORDER BY "nextAttemptAt" ROWS UNBOUNDED PRECEDING) AS total
        FROM jobs WHERE kind = ${DERIVE} AND id <> ${job.id}::uuid AND "leaseHolder" IS NULL AND attempts = 0
        ORDER BY "nextAttemptAt" LIMIT ${GATHERED_A_RUN}
      ) waiting WHERE total <= ${GATHERED_A_RUN}
    )) FOR UPDATE SKIP LOCKED`,
  );
  return [...own, ...others] as Mark[];
}

/** Whoever was last derived on a day still to come was derived by a wrong clock. Hosts may differ by a day at midnight. */
async function dueByDate(sql: Sql, today: IsoDate, among = fragment`true`): Promise<string[]> {
  const states = await sql.rows<{ employeeId: string }>`
    SELECT "employeeId" FROM accrual_states
    WHERE ("nextDue" <= ${today}::date OR "derivedOn" > ${addDays(today, 1)}::date) AND ${among}`;
  return idsOf(states);
}

/** Gives the errors by employee. A list that fails is halved, so that one employee holds up no other. */
async function deriveEach(tx: Transaction, context: Context, employees: Employee[]): Promise<[string, unknown][]> {
  const [first] = employees;
  if (!first) return [];
  const among = fragment`"employeeId" = ANY (${idsOf(employees)}::text[])`;
  const daily = new Set(await dueByDate(tx, context.clock.today(), among));
  await tx.run`SAVEPOINT deriving`;
  try {
    for (const [isDaily, some] of groupBy(employees, ({ employeeId }) => daily.has(employeeId)))
      await deriveGrants(tx, context, some, { code: isDaily ? 'daily-accrual' : 'attendance' });
    return [];
  } catch (error) {
    if (isOutage(error)) throw error;
    await tx.run`ROLLBACK TO SAVEPOINT deriving`;
    if (employees.length === 1) return [[first.employeeId, error]];
    const errors = [];
    for (const half of chunksOf(employees, Math.ceil(employees.length / 2)))
      errors.push(...(await deriveEach(tx, context, half)));
    return errors;
  }
}

/** Leaves in each mark only those who are still due. Ids never move to another mark, so an erasure cannot miss one. */
async function shrinkMarks(tx: Transaction, marks: Mark[], stillDue: Set<string>, job: Job, againAt: number) {
  const shrunk = marks.filter(({ payload }) => payload.employeeIds.some((id) => !stillDue.has(id)));
  for (const { payload } of shrunk) payload.employeeIds = payload.employeeIds.filter((id) => stillDue.has(id));
  const isLeft = ({ payload }: Mark) => payload.employeeIds.length > 0;
  await jobsTable.update(tx, shrunk.filter(isLeft), 'id', ['payload']);

  const others = marks.filter(({ id }) => id !== job.id);
  const done = others.filter((mark) => !isLeft(mark)).map(({ id }) => id);
  if (done.length > 0) await tx.write`DELETE FROM jobs WHERE id = ANY (${done}::uuid[])`;
  // The worker has passed over those that fell due while they were locked here.
  const left = others.filter(isLeft).map(({ kind, key }) => ({ kind, key }));
  await enqueue(tx, left, new Date(againAt).toISOString());
}

/** Gives the error that keeps the job's own mark from being finished, if one does. */
async function workOnMarks(tx: Transaction, context: Context, job: Job): Promise<{ error: unknown } | undefined> {
  const marks = await lockMarks(tx, job);
  const own = marks.find(({ id }) => id === job.id)?.payload.employeeIds ?? [];
  const marked = marks.flatMap(({ payload }) => payload.employeeIds);
  // Passing over the others without a lock is safe, as a write that makes someone a member leaves a mark of its own.
  const { all: stillDue } = await membershipOf(tx, context.policies, marked);
  // The job's own go first, so that a backlog does not hold them up.
  const employees = stillDue.size > 0 ? await lockIdleEmployees(tx, [...stillDue], own, DERIVED_A_RUN) : [];
  const errors = new Map(await deriveEach(tx, context, employees));
  for (const { employeeId } of employees) if (!errors.has(employeeId)) stillDue.delete(employeeId);
  const hasMore = employees.length === DERIVED_A_RUN && errors.size < DERIVED_A_RUN;
  const againAt = context.clock.now().getTime() + (hasMore ? 0 : GATHER_MS);
  await shrinkMarks(tx, marks, stillDue, job, againAt);

  const left = own.filter((id) => stillDue.has(id));
  const failed = left.find((id) => errors.has(id));
  if (failed !== undefined && !hasMore) return { error: errors.get(failed) };
  if (left.length === 0) await finishJob(tx, job);
  else await postponeJob(tx, job, againAt);
  return undefined;
}

const deriveJob = ({ database, context }: Parts): JobKind => ({
  name: DERIVE,
  async run(job) {
    const failure = await database.transaction((tx) => workOnMarks(tx, context, job));
    if (failure) throw failure.error;
  },
});

/** Marks those whose next grant has come within the horizon. */
function dailyLoop({ database, context }: Parts): Loop {
  const { clock } = context;
  let tidiedOn: IsoDate | undefined;
  async function runOnce(stopping?: AbortSignal) {
    const today = clock.today();
    const due = await dueByDate(database.sql, today);
    if (due.length > 0)
      await database.transaction(async (tx) => markDue(tx, await unmarked(tx, due), clock.now().toISOString()));
    if (tidiedOn !== today && !stopping?.aborted) await forgetSettledOverdrafts(database);
    tidiedOn = today;
    return undefined;
  }
  return { name: 'accrual', everyMs: 15 * 60_000, runOnce };
}

export const derivingWork = (parts: Parts): Background => ({
  loops: [dailyLoop(parts)],
  // One run serves all marks, and no other kind of job may keep it waiting.
  workers: [{ name: 'deriving', kinds: [deriveJob(parts)], slots: 1 }],
});

/**
 * A plan's status and its employee's accrual play no part, as another writer may be about to commit either. No plan can
 * be added meanwhile: that needs the calendar, which the change has locked.
 */
async function markTakers(tx: Transaction, ofLeave: Fragment, at: string): Promise<void> {
  const takers = await tx.rows<{ employeeId: string }>`
    SELECT DISTINCT "employeeId" FROM plans WHERE kind = ${LEAVE} AND ${ofLeave}`;
  await markDue(tx, idsOf(takers), at);
}

/** For when a type's `attendance` has changed. */
export const followLeaveType = (tx: Transaction, leaveType: string, at: string) =>
  markTakers(tx, fragment`details ->> 'leaveType' = ${leaveType}`, at);

/** For when holidays have changed, and with them the working days that the absences within a year are set against. */
export function followHolidays(tx: Transaction, dates: IsoDate[], at: string): Promise<void> {
  const near = fragment`daterange("startDate" - 366, "endDate" + 366, '[]') @> ANY (${dates}::date[])`;
  return markTakers(tx, fragment`${near} AND details ->> 'leaveType' = ANY (${TYPES_AWAY})`, at);
}
