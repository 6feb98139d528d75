import type { Database } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import type { Context } from '../context.js';
import { plansWithIds } from '../plan-queries.js';
import type { Plan } from '../plan.js';
import type { ApprovalService } from './approval-service.js';
import type { ApprovalCall } from './calls.js';

export interface Tools {
  database: Database;
  context: Context;
  service: ApprovalService;
  reconcileAfterMs: number;
}

/** One attempt at a leased call. It finishes or postpones the call, or throws. It can be cut off anywhere and repeated. */
export type Step = (tools: Tools, call: ApprovalCall) => Promise<void>;

export async function planOf(sql: Sql, { planId }: ApprovalCall): Promise<Plan> {
  const [plan] = await plansWithIds(sql, [planId], 'all');
  if (!plan) throw new Error('A call has no plan');
  return plan;
}
