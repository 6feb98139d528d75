// An employee is due when something has been written that their derived permits may depend on. A mark is a job that
// names such employees.
import { v7 as newId } from 'uuid';
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { chunksOf, distinct } from '../base/lists.js';
import { enqueue } from '../jobs/jobs.js';

/** The kind of a mark. `policies/` runs it. */
export const DERIVE = 'derive';

export const EMPLOYEES_A_MARK = 1000;

/** A mark waits this long, so that one run serves all that were made meanwhile. */
export const GATHER_MS = 500;

export interface DueEmployees {
  employeeIds: string[];
}

/**
 * Every such write calls it, whatever it can see: another write that it cannot see yet may be what makes it matter. Each
 * call has marks of its own, so that two writers never wait for each other. It fits into a batch.
 */
export function markDue(tx: Transaction, employeeIds: string[], at: string): Promise<void> {
  const nextAttemptAt = new Date(Date.parse(at) + GATHER_MS).toISOString();
  const payloads = chunksOf(distinct(employeeIds), EMPLOYEES_A_MARK).map((ids): DueEmployees => ({ employeeIds: ids }));
  const marks = payloads.map((payload) => ({ kind: DERIVE, key: newId(), payload, nextAttemptAt }));
  return enqueue(tx, marks, at);
}

/** Those whom no waiting mark names. */
export async function unmarked(sql: Sql, employeeIds: string[]): Promise<string[]> {
  const rows = await sql.rows<{ id: string }>`
    SELECT unnest(${employeeIds}::text[]) AS id
    EXCEPT SELECT jsonb_array_elements_text(payload -> 'employeeIds') FROM jobs WHERE kind = ${DERIVE}`;
  return rows.map(({ id }) => id);
}

/** For an erasure, which has locked the employee and their plans. */
export async function forgetDue(tx: Transaction, employeeId: string): Promise<void> {
  await tx.write`
    UPDATE jobs SET payload = jsonb_set(payload, '{employeeIds}', (payload -> 'employeeIds') - ${employeeId}::text)
    WHERE kind = ${DERIVE} AND payload -> 'employeeIds' @> to_jsonb(${employeeId}::text)`;
}
