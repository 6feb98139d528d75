// Giving a command to one stored plan.
import type { Transaction } from '../base/database/database.js';
import { notFound, Problem } from '../base/problem.js';
import { kindOf, type Context } from '../context.js';
import { openParking } from '../inbox/held-messages.js';
import type { ChangeCause } from './changes.js';
import type { Command } from './decide.rules.js';
import { lock } from './locks.js';
import { plansOfDocuments } from './plan-queries.js';
import type { Plan } from './plan.js';
import { requireApprovalService } from './submit.js';
import { UnitOfWork } from './unit-of-work.js';
import { approvalIdTaken } from './validate.js';

export interface Order extends ChangeCause {
  kind: string;
  planId: string;
  command: Command;
  /** The versions that the caller has seen, if it acts on those only. */
  versions?: number[];
  /** The caller is the plan's own employee. */
  byEmployee?: boolean;
}

function requireAllowed(context: Context, plan: Plan, { command, versions, byEmployee }: Order): void {
  if (versions && !versions.includes(plan.version)) {
    const detail = `The plan has changed since you read it: it is ${plan.status}, at version ${plan.version}. Read it again first.`;
    throw new Problem('stale-version', detail, { version: plan.version, planStatus: plan.status });
  }
  if (command.do === 'request-approval') requireApprovalService(context);
  if (command.do === 'cancel' && byEmployee && plan.status === 'Approved' && !kindOf(context, plan).isFinal)
    throw new Problem('forbidden', 'An employee cannot cancel an Approved plan. Make a cancel request, or ask HR.');
}

/** `changed` is false if the plan was as the command asks already. */
export async function commandPlan(tx: Transaction, context: Context, order: Order) {
  const { planId, command } = order;
  const documents = command.do === 'link' ? [command.approvalId] : [];
  const desk = new UnitOfWork(context, (await lock(tx, { documents, plans: [planId] })).plans);
  const plan = desk.planWithId(planId);
  if (plan?.kind !== order.kind) throw notFound(`such ${order.kind}`);
  requireAllowed(context, plan, order);

  const [owners, parking] = await tx.batch((batch) => [
    plansOfDocuments(batch, documents),
    openParking(batch, desk, documents),
  ]);
  const changed = desk.do(plan, command, order);
  if (changed && command.do === 'link') {
    if (owners.size > 0) throw approvalIdTaken(command.approvalId);
    parking.release(plan);
  }
  await parking.save(tx);
  return { plan, changed };
}
