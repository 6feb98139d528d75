// The audit: what must hold for the messages, the plans of every kind, the balances and the derived grants.
import { auditBalances } from '../balances/audit.js';
import type { Database } from '../base/database/database.js';
import { readByKeyOnly } from '../base/database/planner.js';
import type { Sql } from '../base/database/sql.js';
import { indexBy } from '../base/lists.js';
import type { Context } from '../context.js';
import { QUEUED_MESSAGES } from '../inbox/message.js';
import { withProgress } from '../jobs/progress.js';
import { employeePages, idsOf } from '../people/employees.js';
import { bookingOf } from '../plans/booking.rules.js';
import { decide } from '../plans/decide.rules.js';
import { kindOf } from '../plans/kind.js';
import { plansTable, type Booking, type HistoryLine } from '../plans/plan-queries.js';
import { isLive, type Plan } from '../plans/plan.js';
import { auditGrants } from '../policies/derive.js';
import { abandonedPayrollRuns, auditPayroll } from '../year/payroll/audit.js';
import { missingSafeguards } from './safeguards.js';

const MAX_PROBLEMS = 1000;
const BOOKED = ['employeeId', 'holder', 'lanes', 'minutes'] as const;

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

interface AuditedPlan extends Plan {
  everEnded: boolean;
  lines: number;
  lastLine: Pick<HistoryLine, 'version' | 'status' | 'amount'> | null;
  booking: Booking | null;
}

const auditedPlans = (sql: Sql, employeeIds: string[]) => sql.rows<AuditedPlan>`
  SELECT ${plansTable.columns()},
    (SELECT bool_or(line.status IN ('Cancelled', 'Rejected')) FROM plan_history line WHERE "planId" = id) AS "everEnded",
    (SELECT count(*) FROM plan_history WHERE "planId" = id) AS lines,
    (SELECT json_build_object('version', line.version, 'status', line.status, 'amount', amount)
     FROM plan_history line WHERE "planId" = id ORDER BY line.version DESC LIMIT 1) AS "lastLine",
    (SELECT to_json(bookings) FROM bookings WHERE "planId" = id) AS booking
  FROM plans WHERE "employeeId" = ANY (${employeeIds}::text[])`;

function problemsOfPlan(context: Context, plan: AuditedPlan): string[] {
  const kind = kindOf(context, plan);
  const { id, status, version, lines, lastLine, booking } = plan;
  const problems = [];
  const isLastLine =
    lastLine?.version === version && lastLine.status === status && lastLine.amount === kind.amount(plan);
  if (lines !== version || !isLastLine)
    problems.push(`Plan ${id} (${status}, version ${version}) does not equal the last line of its history`);
  const expected = isLive(plan) ? bookingOf(kind, plan) : undefined;
  if (BOOKED.some((field) => booking?.[field] !== expected?.[field]))
    problems.push(`Plan ${id} (${status}) is not booked for exactly the time that it takes`);
  return problems;
}

/** A target that has ever ended may have been brought back since, which is an operator's right. */
function effectsOwed(context: Context, plans: AuditedPlan[]): string[] {
  const byId = indexBy(plans, ({ id }) => id);
  return plans.flatMap((plan) => {
    const target = byId.get(plan.targetId ?? '');
    const { targeting } = kindOf(context, plan);
    if (plan.status !== 'Approved' || !targeting || !target || target.everEnded) return [];
    const owed = decide(kindOf(context, target), target, targeting.effectOf(plan));
    return Array.isArray(owed) && owed.length === 0
      ? []
      : `Plan ${target.id} still stands, though ${plan.id} is approved`;
  });
}

/** The exclusion constraint rules this out, unless someone has dropped it. */
async function doubleBookings(sql: Sql, employeeIds: string[]): Promise<string[]> {
  // Pairs are formed within one employee. OFFSET 0 keeps the lookups by index, whatever the planner guesses of their number.
  const pairs = await sql.rows<{ first: string; second: string }>`
    SELECT first, second FROM unnest(${employeeIds}::text[]) employee (id), LATERAL (
      WITH booked AS MATERIALIZED (
        SELECT "planId", minutes, lanes, holder FROM (SELECT id FROM plans WHERE "employeeId" = employee.id OFFSET 0) plan,
          LATERAL (SELECT "planId", minutes, lanes, holder FROM bookings WHERE "planId" = plan.id OFFSET 0) booking
      )
      SELECT a."planId" AS first, b."planId" AS second FROM booked a JOIN booked b
      ON a."planId" < b."planId" AND a.minutes && b.minutes AND a.lanes && b.lanes AND a.holder <> b.holder
    ) pairs LIMIT ${MAX_PROBLEMS}`;
  return pairs.map(({ first, second }) => `Plans ${first} and ${second} book the same time`);
}

async function problemsOfEmployees(sql: Sql, context: Context, employeeIds: string[]): Promise<string[]> {
  const plans = await auditedPlans(sql, employeeIds);
  const found = [...plans.map((plan) => problemsOfPlan(context, plan)), effectsOwed(context, plans)];
  found.push(await doubleBookings(sql, employeeIds));
  found.push(await auditBalances(sql, context.clock, employeeIds));
  found.push(await auditGrants(sql, context.policies, employeeIds));
  found.push(await auditPayroll(sql, employeeIds));
  return found.flat();
}

async function findProblems(sql: Sql, context: Context, report: (done: number, total: number) => void) {
  let problems = [...(await missingSafeguards(sql)), ...(await strandedMessages(sql)), ...(await vanishedPlans(sql))];
  problems.push(...(await abandonedPayrollRuns(sql)));
  const total = await sql.prisma.employee.count();
  await readByKeyOnly(sql);
  let done = 0;
  for await (const employees of employeePages(sql, 100)) {
    if (problems.length >= MAX_PROBLEMS) break;
    const employeeIds = idsOf(employees);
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
