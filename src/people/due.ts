// An employee is due when something has been written that their derived permits may depend on.
import { v7 as newId } from 'uuid';
import type { Transaction } from '../base/database/transaction.js';
import { distinct } from '../base/lists.js';
import { enqueue } from '../jobs/jobs.js';

/** The job that derives. `policies/` runs it. */
export const DERIVE = 'derive';

export interface DueEmployees {
  employeeIds: string[];
}

/**
 * Every such write calls it, whatever it can see: another write that it cannot see yet may be what makes it matter. Each
 * call has a job of its own, so that two writers never wait for each other. It fits into a batch.
 */
export async function markDue(tx: Transaction, employeeIds: string[], at: string): Promise<void> {
  if (employeeIds.length === 0) return;
  const payload: DueEmployees = { employeeIds: distinct(employeeIds) };
  await enqueue(tx, [{ kind: DERIVE, key: newId(), payload }], at);
}

/** For an erasure, which has locked the employee and their plans. */
export async function forgetDue(tx: Transaction, employeeId: string): Promise<void> {
  await tx.write`
    UPDATE jobs SET payload = jsonb_set(payload, '{employeeIds}', (payload -> 'employeeIds') - ${employeeId}::text)
    WHERE kind = ${DERIVE} AND payload -> 'employeeIds' @> to_jsonb(${employeeId}::text)`;
}
