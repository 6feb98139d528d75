import { Desk } from '../../approvals/desk.js';
import { lock, lockDocuments } from '../../approvals/locks.js';
import { approvalIdTaken } from '../../approvals/new-plan.js';
import { isLive } from '../../approvals/plan.js';
import { submitPlans } from '../../approvals/submit.js';
import { recordsOf } from '../../base/database/sql.js';
import { distinct } from '../../base/lists.js';
import { attempt, Problem } from '../../base/problem.js';
import { shareCalendar } from '../../calendar/holidays.js';
import { leaveKind } from '../../kinds/leave/leave-kind.js';
import { listLeaveTypes } from '../../kinds/leave/types/leave-types.js';
import type { WriteOutcome } from '../../kinds/leave/permits/permit-changes.js';
import { BadRow } from '../wording/faults.rules.js';
import { chunksByKey, type Importer, type Line, type Run } from './importer.js';
import { PLAN_COLUMNS } from './plan-columns.js';
import { startOf } from './plan-restoring.js';
import { dayKey, isSameLeave, keyOf, matchPlans, PLAN_KEY, type StoredPlan } from './plan-matching.rules.js';
import { planRow, statusOf, withStoredType, type PlanRow } from './plan-rows.rules.js';

async function lockPlansLike({ tx }: Run, rows: PlanRow[]): Promise<StoredPlan[]> {
  const days = rows.map(({ employeeId, endDate }) => ({ employeeId, endDate }));
  const locked = await tx.rows<{ id: string }>`
    SELECT id FROM plans
    WHERE id = ANY (${distinct(rows.map(({ planId }) => planId))}::uuid[] || ARRAY (
      SELECT id FROM plans WHERE "approvalId" = ANY (${distinct(rows.map(({ approvalId }) => approvalId))}::text[])
      UNION ALL SELECT same.id FROM ${recordsOf('plans', days)} given, LATERAL (
        SELECT id FROM plans WHERE "employeeId" = given."employeeId" AND "endDate" = given."endDate" OFFSET 0
      ) same
    )) ORDER BY id FOR NO KEY UPDATE`;
  // Only a later statement sees the history that was written while a lock was awaited.
  return tx.rows<StoredPlan>`
    SELECT *, ARRAY (SELECT status FROM plan_history WHERE "planId" = plans.id) AS "everWas" FROM plans
    WHERE id = ANY (${locked.map(({ id }) => id)}::uuid[]) ORDER BY id`;
}

/** A file can approve a plan that has no document, as an admin can. It takes no other decision. */
function meetStored({ cause }: Run, desk: Desk, plan: StoredPlan, row: PlanRow): WriteOutcome {
  if (row.approvalId === plan.approvalId && row.approvalId && !isSameLeave(plan, row))
    throw approvalIdTaken(row.approvalId);
  if (!isSameLeave(plan, row) || (row.approvalId && row.approvalId !== plan.approvalId))
    throw new BadRow('planId', { code: 'moved-plan' });
  const status = statusOf(row);
  const isUndecided = isLive({ status }) && status !== 'Approved';
  if (isUndecided || plan.everWas.includes(status)) return 'unchanged';
  if (status !== 'Approved' || plan.status !== 'Planned')
    throw new BadRow('status', { code: 'decided-otherwise', status: plan.status, planId: plan.id });
  desk.do(plan, { do: 'approve', at: row.approvedTime ?? desk.at }, { cause });
  return 'updated';
}

async function importChunk(run: Run, lines: Line<PlanRow>[]): Promise<void> {
  const { tx, context, cause, report } = run;
  const rowsOf = (some: Line<PlanRow>[]) => some.map(({ value }) => value);
  await lock(tx, { employees: rowsOf(lines).map(({ employeeId }) => employeeId) });
  const stored = await lockPlansLike(run, rowsOf(lines));
  const matches = matchPlans(rowsOf(lines), stored);
  const desk = new Desk(context, stored);
  desk.add((await lock(tx, { plans: distinct(stored.map(({ targetId }) => targetId)) })).plans);
  for (const { row, value } of lines) {
    const plan = matches.get(value);
    if (plan)
      report.record(
        row,
        attempt(() => meetStored(run, desk, plan, value)),
      );
  }
  await desk.save(tx);

  const submitted = lines.filter(({ value }) => !matches.has(value));
  if (submitted.length === 0) return;
  const submissions = rowsOf(submitted).map((input) => ({ input, cause, start: startOf(input) }));
  const results = await submitPlans(tx, context, leaveKind, submissions);
  submitted.forEach(({ row }, index) => {
    const result = results[index];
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
    await shareCalendar(tx);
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
    await lockDocuments(tx, distinct(lines.map(({ value }) => value.approvalId)));
    for (const chunk of chunksByKey(lines, dayKey)) await importChunk(run, chunk);

    const undecided = lines.filter(({ value }) => !value.status && !value.approvalId);
    if (report.counts.created > 0) report.warnOf(undecided, 'no-status');
  },
};
