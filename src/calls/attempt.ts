import type { Sql } from '../base/database/sql.js';
import type { Parts } from '../context.js';
import type { Job } from '../jobs/jobs.js';
import { plansWithIds } from '../plans/plan-queries.js';
import type { Plan } from '../plans/plan.js';
import type { PlanCall } from './calls.js';
import type { Connector } from './connector-api.js';
import type { Ask } from './guard.js';

export interface CallTools extends Parts {
  connector: Connector;
  ask: Ask;
  reconcileAfterMs: number;
}

/** One attempt at a leased call. It finishes or postpones the call, or throws. It can be cut off anywhere and repeated. */
export type CallAttempt<Call extends Job = PlanCall> = (tools: CallTools, call: Call) => Promise<void>;

export async function planOf(sql: Sql, { planId }: PlanCall): Promise<Plan> {
  const [plan] = await plansWithIds(sql, [planId], 'all');
  if (!plan) throw new Error('A call has no plan');
  return plan;
}
