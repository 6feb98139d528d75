// All locks, in their one order. Read what they guard in a later statement.
import { validate as isUuid } from 'uuid';
import type { Transaction } from '../base/database/database.js';
import { fragment } from '../base/database/sql.js';
import { shareCalendar } from '../calendar/holidays.js';
import { lockEmployees, type Employee } from '../people/employees.js';
import { plansTable } from './plan-queries.js';
import type { Plan } from './plan.js';

export interface Locks {
  /** For counting days: no holiday or leave type changes meanwhile. */
  calendar?: boolean;
  /** For parking a message or giving a plan its approvalId. It covers the documents' plans. */
  documents?: string[];
  /** For taking an employee's days or time, or changing their permits. */
  employees?: string[];
  /** For changing them. A plan's target is locked with it. */
  plans?: string[];
}

/**
 * Makes parking a message and giving a plan its approvalId take turns: otherwise each would miss the other's uncommitted
 * row. A document that has its plan needs no row, because the plan's own lock does the job from then on.
 */
export async function lockDocuments(tx: Transaction, documentIds: string[]): Promise<void> {
  if (documentIds.length === 0) return;
  // As rows, since a batch runs plain writes last. OFFSET 0 keeps one index lookup each, in place of a join of all plans.
  await tx.rows`
    INSERT INTO documents ("documentId") SELECT DISTINCT given.id COLLATE "C" FROM unnest(${documentIds}::text[]) given (id)
    WHERE NOT EXISTS (SELECT FROM plans WHERE "approvalId" = given.id OFFSET 0) ORDER BY 1
    ON CONFLICT ("documentId") DO UPDATE SET "documentId" = excluded."documentId" WHERE false RETURNING 1`;
}

export async function lockPlans(tx: Transaction, ids: string[], documentIds: string[]): Promise<Plan[]> {
  if (ids.length + documentIds.length === 0) return [];
  return plansTable.select(
    tx,
    fragment`WHERE "approvalId" = ANY (${documentIds}::text[]) OR id = ANY (${ids}::uuid[] || ARRAY(
      SELECT "targetId" FROM plans
      WHERE "targetId" IS NOT NULL AND ("approvalId" = ANY (${documentIds}::text[]) OR id = ANY (${ids}::uuid[]))
    )) ORDER BY id FOR NO KEY UPDATE`,
  );
}

/** Gives what it has locked. A plan that was committed while its document's lock was awaited is not among them. */
export async function lock(tx: Transaction, { calendar, documents = [], employees = [], plans = [] }: Locks) {
  const [, , lockedEmployees, lockedPlans] = await tx.batch((batch) => [
    calendar && shareCalendar(batch),
    lockDocuments(batch, documents),
    employees.length > 0 ? lockEmployees(batch, employees) : new Map<string, Employee>(),
    lockPlans(batch, plans.filter(isUuid), documents),
  ]);
  return { employees: lockedEmployees, plans: lockedPlans };
}
