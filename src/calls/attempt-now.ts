// Trying a call while a person waits to hear how it went.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Parts } from '../context.js';
import { findCall, makeDue, statusOfPlan, type ListedCall } from './calls.js';

export const ATTEMPT_RESULTS = ['succeeded', 'refused', 'failed', 'pending', 'settled'] as const;

const POLL_MS = 100;

/** Any process may make the attempt, so its result is read from the database. */
export async function attemptNow(
  { database, context }: Parts,
  id: string,
  deadline: number,
): Promise<{ result: (typeof ATTEMPT_RESULTS)[number]; call?: ListedCall }> {
  const at = context.clock.now();
  const before = await database.transaction(async (tx) => {
    const call = await findCall(tx, id);
    return call && makeDue(tx, call, at.toISOString());
  });
  if (!before) return { result: 'settled' };

  for (;;) {
    await sleep(POLL_MS);
    const call = await findCall(database.sql, id);
    if (!call) {
      const status = before.action === 'create' && before.planId && (await statusOfPlan(database.sql, before.planId));
      if (status === 'Cancelled') return { result: 'settled' };
      return { result: status === 'DraftFailed' ? 'refused' : 'succeeded' };
    }
    if (call.attempts > before.attempts) return { result: 'failed', call };
    if (call.attempts === 0 && Date.parse(call.nextAttemptAt) > at.getTime()) return { result: 'succeeded', call };
    if (Date.now() + 5 * POLL_MS > deadline) return { result: 'pending', call };
  }
}
