import type { Sql } from '../../base/database/sql.js';
import type { Job } from '../../jobs/jobs.js';
import type { Connector } from '../connector-api.js';
import type { Parts } from '../context.js';
import { plansWithIds } from '../plan-queries.js';
import type { Plan } from '../plan.js';
import type { PlanCall } from './calls.js';
import type { Ask } from './guard.js';

export interface StepTools extends Parts {
  connector: Connector;
  ask: Ask;
  reconcileAfterMs: number;
}

/** One attempt at a leased call. It finishes or postpones the call, or throws. It can be cut off anywhere and repeated. */
export type Step<Call extends Job = PlanCall> = (tools: StepTools, call: Call) => Promise<void>;

export async function planOf(sql: Sql, { planId }: PlanCall): Promise<Plan> {
  const [plan] = await plansWithIds(sql, [planId], 'all');
  if (!plan) throw new Error('A call has no plan');
  return plan;
}
