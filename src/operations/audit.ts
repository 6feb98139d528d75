import type { Database } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import type { Context } from '../context.js';
import { QUEUED_MESSAGES } from '../inbox/document.rules.js';
import { withProgress } from '../jobs/progress.js';
import { employeePages } from '../people/employees.js';
import { auditedPlans, doubleBookings, problemsOfPlans } from './plan-audit.js';
import { missingSafeguards } from './safeguards.js';

const MAX_PROBLEMS = 1000;
const WHOLE_TABLE_PLANS = ['enable_seqscan', 'enable_hashjoin', 'enable_mergejoin', 'enable_bitmapscan'];

async function strandedMessages(sql: Sql): Promise<string[]> {
  const stranded = await sql.rows<{ id: string; planId: string }>`
    SELECT message.id, plans.id AS "planId" FROM approval_messages message JOIN plans ON "approvalId" = "documentId"
    WHERE outcome = 'parked' AND NOT EXISTS (SELECT FROM jobs WHERE jobs.kind = ${QUEUED_MESSAGES} AND key = "documentId")
    LIMIT ${MAX_PROBLEMS}`;
  return stranded.map(({ id, planId }) => `Message ${id} is parked although its plan ${planId} exists`);
}

/** No foreign key guards the history, and deleting a plan would give its days back without a trace. */
async function vanishedPlans(sql: Sql): Promise<string[]> {
  const vanished = await sql.rows<{ planId: string }>`
    SELECT "planId" FROM plan_history WHERE version = 1 AND NOT EXISTS (SELECT FROM plans WHERE id = "planId")
    LIMIT ${MAX_PROBLEMS}`;
  return vanished.map(({ planId }) => `Plan ${planId} has a history, but no longer exists`);
}

async function problemsOfEmployees(sql: Sql, context: Context, employeeIds: string[]): Promise<string[]> {
  const plans = await auditedPlans(sql, employeeIds);
  const found = [problemsOfPlans(context, plans), await doubleBookings(sql, employeeIds, MAX_PROBLEMS)];
  for (const kind of context.kinds) {
    const ofKind = plans.filter((plan) => plan.kind === kind.name);
    found.push((await kind.audit?.(sql, employeeIds, ofKind)) ?? []);
  }
  return found.flat();
}

async function findProblems(sql: Sql, context: Context, report: (done: number, total: number) => void) {
  let problems = [...(await missingSafeguards(sql)), ...(await strandedMessages(sql)), ...(await vanishedPlans(sql))];
  const total = await sql.prisma.employee.count();
  // From here on every read is by key. Without statistics, as after a restore, the planner would read whole tables for each page.
  await sql.run`SELECT set_config(name, 'off', true) FROM unnest(${WHOLE_TABLE_PLANS}::text[]) name`;
  let done = 0;
  for await (const employees of employeePages(sql, 100)) {
    if (problems.length >= MAX_PROBLEMS) break;
    const employeeIds = employees.map(({ employeeId }) => employeeId);
    problems = problems.concat(await problemsOfEmployees(sql, context, employeeIds));
    report((done += employees.length), total);
  }
  return problems.slice(0, MAX_PROBLEMS);
}

/** Checks the records as of one moment, and stops at the first thousand problems. */
export async function audit(database: Database, context: Context): Promise<{ ok: boolean; problems: string[] }> {
  const problems = await withProgress(database, 'audit', (report) =>
    database.snapshot((sql) => findProblems(sql, context, report), { bulk: true }),
  );
  return { ok: problems.length === 0, problems };
}
