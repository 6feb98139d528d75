// The import of leave plans. A row is matched with a stored plan, or else submitted.
import { listLeaveTypes } from '../../balances/leave-types.js';
import type { LeaveType } from '../../balances/leave.rules.js';
import { recordOverdrafts } from '../../balances/overdrafts.js';
import type { WriteResult } from '../../balances/permit-changes.js';
import { permitsOf } from '../../balances/permit-queries.js';
import type { Transaction } from '../../base/database/database.js';
import { chunksOf, distinct, groupBy } from '../../base/lists.js';
import { attempt, Problem } from '../../base/problem.js';
import { leaveKind } from '../../kinds/leave/leave-kind.js';
import { employeesWithIds, type Employee } from '../../people/employees.js';
import { lock } from '../../plans/locks.js';
import { plansTable } from '../../plans/plan-queries.js';
import { isLive, isWaiting, type Plan, type PlanStatus } from '../../plans/plan.js';
import { approvalIdTaken, submitPlans } from '../../plans/submit.js';
import { UnitOfWork } from '../../plans/unit-of-work.js';
import { deriveGrants } from '../../policies/derive.js';
import { BadRow } from '../refusals.rules.js';
import { CHUNK_ROWS, chunksByKey, type Importer, type Line, type Run } from './importer.js';
import { initialStateOf } from './plan-initial-state.js';
import {
  dayKey,
  inGenerations,
  isSameLeave,
  keyOf,
  matchPlans,
  PLAN_KEY,
  type StoredPlan,
} from './plan-matching.rules.js';
import { PLAN_COLUMNS, planRow, statusOf, withStoredType, type PlanRow } from './plan-rows.rules.js';

/** The plans that the rows may stand for or replace, with their own originals. The rows' employees are locked. */
async function lockPlansLike(tx: Transaction, rows: PlanRow[]): Promise<StoredPlan[]> {
  const days = rows.map(({ employeeId, endDate }) => ({ employeeId, endDate }));
  // OFFSET 0 keeps one index lookup a row, in place of a join of all plans.
  const alike = await tx.rows<Pick<Plan, 'id'>>`
    SELECT same.id FROM ${plansTable.given(days, ['employeeId', 'endDate'])}, LATERAL (
      SELECT id FROM plans WHERE "employeeId" = given."employeeId" AND "endDate" = given."endDate" OFFSET 0
    ) same
    UNION SELECT id FROM plans WHERE "approvalId" = ANY (${distinct(rows.map(({ approvalId }) => approvalId))}::text[])`;
  const named = rows.flatMap(({ planId, replaces }) => [planId, replaces]);
  const { plans } = await lock(tx, { plans: distinct([...alike.map(({ id }) => id), ...named]) });
  // Only a later statement sees the history that was written while a lock was awaited.
  const [history, employees] = await tx.batch((batch) => [
    batch.rows<{ planId: string; status: PlanStatus }>`
      SELECT "planId", status FROM plan_history WHERE "planId" = ANY (${plans.map(({ id }) => id)}::uuid[])`,
    employeesWithIds(batch, distinct(plans.map(({ employeeId }) => employeeId))),
  ]);
  const byPlan = groupBy(history, ({ planId }) => planId);
  return plans.map((plan) => ({
    ...plan,
    everWas: byPlan.get(plan.id)?.map(({ status }) => status) ?? [],
    employee: employees.get(plan.employeeId) as Employee,
  }));
}

/** A file can approve a plan that has no document, as an admin can. It takes no other decision. */
function meetStored({ cause }: Run, work: UnitOfWork, plan: StoredPlan, row: PlanRow): WriteResult {
  if (row.approvalId === plan.approvalId && row.approvalId && !isSameLeave(plan, row))
    throw approvalIdTaken(row.approvalId);
  if (!isSameLeave(plan, row) || (row.approvalId && row.approvalId !== plan.approvalId))
    throw new BadRow('planId', { code: 'moved-plan' });
  const status = statusOf(row);
  const isUndecided = isLive({ status }) && status !== 'Approved';
  if (isUndecided || plan.everWas.includes(status)) return 'unchanged';
  if (status !== 'Approved' || plan.status !== 'Planned')
    throw new BadRow('status', { code: 'decided-otherwise', status: plan.status, planId: plan.id });
  work.apply(plan, { do: 'approve', at: row.approvedTime ?? work.at }, { cause });
  return 'updated';
}

/** By the planId of each row so far, its stored plan's. Null if the row was refused. */
type StoredIds = Map<string | null | undefined, string | null>;

async function importChunk(run: Run, lines: Line<PlanRow>[], storedIds: StoredIds): Promise<void> {
  const { tx, context, cause, report } = run;
  const rows = lines.map(({ value }) => value);
  const employeeIds = distinct(rows.map(({ employeeId }) => employeeId));
  const { employees } = await lock(tx, { employees: employeeIds });
  await run.balances.watch(employeeIds);
  const stored = await lockPlansLike(tx, rows);
  const permits = await permitsOf(tx, employeeIds);
  const matches = matchPlans(rows, stored);
  const work = new UnitOfWork(tx, context, { employees, plans: stored });

  const submissions = lines.flatMap(({ row, value }) => {
    const plan = matches.get(value);
    if (value.planId) storedIds.set(value.planId, plan?.id ?? null);
    if (plan)
      report.record(
        row,
        attempt(() => meetStored(run, work, plan, value)),
      );
    // A change is not to blame for its original's row.
    if (plan || (report.errors.length > 0 && storedIds.get(value.replaces) === null)) return [];
    const original = storedIds.get(value.replaces) ?? work.planWithId(value.replaces ?? '')?.id;
    // An export of one period may lack the original, which matters only while the change waits.
    const replaces = original ?? (value.planId && !isWaiting({ status: statusOf(value) }) ? null : value.replaces);
    return {
      row,
      input: { ...value, replaces },
      cause,
      initial: initialStateOf(value, permits.get(value.employeeId) ?? []),
    };
  });
  await work.commit();

  const results = submissions.length > 0 ? await submitPlans(tx, context, leaveKind, submissions) : [];
  submissions.forEach(({ row, input: { planId } }, index) => {
    const result = results[index];
    if (planId && !(result instanceof Problem)) storedIds.set(planId, planId);
    report.record(row, result instanceof Problem ? result : result && 'created');
  });
}

export const leavePlanImporter: Importer<PlanRow> = {
  maxRows: 20_000,
  columns: PLAN_COLUMNS,
  needs: [['employeeId'], ['leaveType'], ['startDate'], ['endDate']],
  key: PLAN_KEY,
  schema: planRow,

  async apply(run, all, flawed) {
    const { tx, report } = run;
    await lock(tx, { calendar: 'shared' });
    const types = await listLeaveTypes(tx);
    const typed = all.flatMap(({ row, value: given }) => {
      const value = attempt(() => withStoredType(given, types));
      if (value instanceof Problem) report.record(row, value);
      return value instanceof Problem ? [] : { row, value };
    });

    const unique = report.withoutRepeats(typed, flawed, { keyOf: (row) => keyOf(row, types), field: null, of: 'plan' });
    const lines = report.withoutRepeats(
      unique,
      flawed.filter(({ value }) => value.approvalId),
      { keyOf: ({ planId }) => planId, field: 'planId', of: 'plan' },
    );
    await lock(tx, { documents: distinct(lines.map(({ value }) => value.approvalId)) });
    const storedIds: StoredIds = new Map(distinct(flawed.map(({ value }) => value.planId)).map((id) => [id, null]));
    for (const generation of inGenerations(lines))
      for (const chunk of chunksByKey(generation, dayKey)) await importChunk(run, chunk, storedIds);

    await followUp(run, lines, types);

    const undecided = lines.filter(({ value }) => !value.status && !value.approvalId);
    if (report.counts.created > 0) report.warnOf(undecided, 'no-status');
  },
};

/** What imported plans do to permits. A job would resize the grants too, but too late for the balances in the answer. */
export async function followUp({ tx, context }: Run, lines: Line<PlanRow>[], types: LeaveType[]): Promise<void> {
  const employeesWith = (isWanted: (row: PlanRow) => unknown) =>
    distinct(lines.filter(({ value }) => isWanted(value)).map(({ value }) => value.employeeId));
  const away = types.filter(({ attendance, pastAttendance }) => attendance !== 'attended' || pastAttendance.length > 0);
  const absent = employeesWith(
    ({ status, leaveType }) => status === 'Approved' && away.some(({ name }) => name === leaveType),
  );
  for (const ids of chunksOf(absent, CHUNK_ROWS)) {
    const { employees } = await lock(tx, { employees: ids });
    await deriveGrants(tx, context, [...employees.values()], { code: 'attendance', imported: true });
  }
  await recordOverdrafts(
    tx,
    employeesWith(({ planId, overdrawn }) => planId && overdrawn),
  );
}
