// What keeps one plan and its approval document from agreeing. Those who may not read messages and calls learn this much.
import { z } from 'zod';
import type { Sql } from '../base/database/sql.js';
import { listCalls } from '../calls/calls.js';
import { listMessages } from '../inbox/message-queries.js';
import type { Plan } from '../plans/plan.js';

/** A parked message needs nobody once it has a plan. */
const OUTCOMES_FOR_A_PERSON = ['conflict', 'invalid'] as const;
const ACTIONS = ['create', 'withdraw', 'reconcile'] as const;

export const troubleSchema = z.object({
  heldMessage: z
    .enum(OUTCOMES_FOR_A_PERSON)
    .nullable()
    .describe('The outcome of a message about its document that waits for a person'),
  failingCall: z.enum(ACTIONS).nullable().describe('A call about it whose last attempt failed'),
});

async function heldOutcomeOf(sql: Sql, documentId: string) {
  for (const outcome of OUTCOMES_FOR_A_PERSON) {
    const held = await listMessages(sql, { documentId, outcome }, 1, 0);
    if (held.length > 0) return outcome;
  }
  return null;
}

export async function troubleOf(sql: Sql, { id, approvalId }: Plan): Promise<z.output<typeof troubleSchema>> {
  const failing = await listCalls(sql, { planId: id, failing: true }, 100);
  return {
    heldMessage: approvalId ? await heldOutcomeOf(sql, approvalId) : null,
    failingCall: ACTIONS.find((action) => failing.some((call) => call.action === action)) ?? null,
  };
}
