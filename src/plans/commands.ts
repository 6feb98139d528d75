// Giving a command to one stored plan.
import type { Transaction } from '../base/database/database.js';
import { notFound, Problem } from '../base/problem.js';
import type { ChangeCause } from './changes.js';
import type { Command } from './decide.rules.js';
import { kindOf } from './kind.js';
import type { Plan } from './plan.js';
import { approvalIdTaken, requireApprovalService } from './submit.js';
import { beginWork, type PlanContext } from './unit-of-work.js';

interface PlanCommand extends ChangeCause {
  kind: string;
  planId: string;
  command: Command;
  /** The versions that the caller has seen, if it acts on those only. */
  versions?: number[];
  /** The caller is the plan's own employee. */
  byEmployee?: boolean;
  /** The employee that the caller is, in whatever role. */
  callerEmployeeId?: string | null;
}

function requireAllowed(context: PlanContext, plan: Plan, { command, versions, byEmployee }: PlanCommand): void {
  if (versions && !versions.includes(plan.version)) {
    throw new Problem('stale-version', { version: plan.version, planStatus: plan.status });
  }
  if (command.do === 'request-approval') requireApprovalService(context);
  if (command.do === 'cancel' && byEmployee && plan.status === 'Approved' && !kindOf(context, plan).isFinal)
    throw new Problem('forbidden', { why: 'approved' });
}

/** `changed` is false if the plan was as the command asks already. */
export async function commandPlan(tx: Transaction, context: PlanContext, given: PlanCommand) {
  const { planId, command } = given;
  const documents = command.do === 'link' ? [command.approvalId] : [];
  const work = await beginWork(tx, context, { documents, plans: [planId] });
  const plan = work.planWithId(planId);
  if (plan?.kind !== given.kind) throw notFound({ why: 'plan', kind: given.kind });
  requireAllowed(context, plan, given);
  const taken = documents.find((id) => work.planOf(id));
  const heldMessages = await context.readHeldMessages(tx, work, documents);

  const cause = given.callerEmployeeId === plan.employeeId ? { ...given.cause, own: true as const } : given.cause;
  const changed = work.apply(plan, command, { ...given, cause });
  if (changed && taken) throw approvalIdTaken(taken);
  if (changed) heldMessages.applyTo(plan);
  await work.commit();
  return { plan, changed };
}
