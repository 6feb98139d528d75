// The one place that locks the calendar, documents, employees, plans and teams.
import { validate as isUuid } from 'uuid';
import type { Transaction } from '../base/database/database.js';
import { fragment } from '../base/database/sql.js';
import { indexBy } from '../base/lists.js';
import { employeesTable, type Employee } from '../people/employees.js';
import { plansTable } from './plan-queries.js';
import type { Plan } from './plan.js';

const CALENDAR_LOCK = 7_420_251;
const ERASURE_LOCK = 7_420_259;

export interface Locks {
  /** Erasures take turns, since two may rewrite the same record. */
  erasure?: true;
  /** `shared` for counting days, and `exclusive` for changing a holiday, a leave type or a team's rules. */
  calendar?: 'shared' | 'exclusive';
  /** For storing a message or giving a plan its approvalId. It covers the documents' plans. */
  documents?: string[];
  /** For taking an employee's days or time, or changing them or their permits. */
  employees?: string[];
  /** For changing them. A plan's target is locked with it. */
  plans?: string[];
  /** For counting who is away. Only a team that has rules can be locked. */
  teams?: string[];
}

export type Locked = Awaited<ReturnType<typeof lock>>;

/**
 * Each lock has a statement of its own. PostgreSQL promises no order within one statement, and only a later one sees
 * what was committed while a lock was awaited.
 */
export async function lock(tx: Transaction, locks: Locks) {
  const { calendar, documents = [], employees = [], plans = [], teams = [] } = locks;
  if (locks.erasure) await tx.run`SELECT pg_advisory_xact_lock(${ERASURE_LOCK})`;
  if (calendar) await lockCalendar(tx, calendar);
  const withoutPlan = await lockDocuments(tx, documents);
  const locked = { employees: await lockEmployees(tx, employees), plans: await lockPlans(tx, plans, documents) };

  // A plan may hand its document over while its lock is awaited. That statement then finds neither it nor the new plan.
  const found = new Set([...withoutPlan, ...locked.plans].map(({ approvalId }) => approvalId));
  if (!documents.every((id) => found.has(id))) locked.plans = await lockPlans(tx, plans, documents);
  if (teams.length > 0) await tx.run`SELECT FROM teams WHERE name = ANY (${teams}::text[]) ORDER BY name FOR UPDATE`;
  return locked;
}

async function lockCalendar(tx: Transaction, mode: Locks['calendar']): Promise<void> {
  if (mode === 'shared') {
    await tx.run`SELECT pg_advisory_xact_lock_shared(${CALENDAR_LOCK})`;
    return;
  }
  // Every submission queues behind this wait, so it is kept short, and the transaction runs again instead.
  await tx.run`SET LOCAL lock_timeout = 500`;
  await tx.run`SELECT pg_advisory_xact_lock(${CALENDAR_LOCK})`;
}

/**
 * Makes storing a message and giving a plan its approvalId take turns: otherwise each would miss the other's uncommitted
 * row. It locks and gives only the documents without a plan, because a plan's own lock does the job from then on.
 */
async function lockDocuments(tx: Transaction, documentIds: string[]) {
  if (documentIds.length === 0) return [];
  // OFFSET 0 keeps one index lookup each, in place of a join of all plans.
  return tx.rows<{ approvalId: string }>`
    INSERT INTO documents ("documentId") SELECT DISTINCT given.id COLLATE "C" FROM unnest(${documentIds}::text[]) given (id)
    WHERE NOT EXISTS (SELECT FROM plans WHERE "approvalId" = given.id OFFSET 0) ORDER BY 1
    ON CONFLICT ("documentId") DO UPDATE SET "documentId" = excluded."documentId" RETURNING "documentId" AS "approvalId"`;
}

async function lockEmployees(tx: Transaction, employeeIds: string[]): Promise<Map<string, Employee>> {
  if (employeeIds.length === 0) return new Map();
  const employees = await employeesTable.select(
    tx,
    fragment`WHERE "employeeId" = ANY (${employeeIds}::text[]) ORDER BY "employeeId" FOR NO KEY UPDATE`,
  );
  return indexBy(employees, ({ employeeId }) => employeeId);
}

async function lockPlans(tx: Transaction, planIds: string[], documentIds: string[]): Promise<Plan[]> {
  const ids = planIds.filter(isUuid);
  if (ids.length + documentIds.length === 0) return [];
  return plansTable.select(
    tx,
    fragment`WHERE "approvalId" = ANY (${documentIds}::text[]) OR id = ANY (${ids}::uuid[] || ARRAY(
      SELECT "targetId" FROM plans
      WHERE "targetId" IS NOT NULL AND ("approvalId" = ANY (${documentIds}::text[]) OR id = ANY (${ids}::uuid[]))
    )) ORDER BY id FOR NO KEY UPDATE`,
  );
}

/**
 * Locks up to `limit` of the employees that nobody has locked, those of `first` ahead of the others. It never waits, so
 * it needs no place in the order.
 */
export function lockIdleEmployees(tx: Transaction, employeeIds: string[], first: string[], limit: number) {
  return employeesTable.select(
    tx,
    fragment`WHERE "employeeId" = ANY (${employeeIds}::text[]) ORDER BY "employeeId" <> ALL (${first}::text[])
      LIMIT ${limit} FOR NO KEY UPDATE SKIP LOCKED`,
  );
}
