// What a caller can do to one stored plan.
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import type { IsoDate } from '../base/dates.js';
import { invalidField, notFound, Problem } from '../base/problem.js';
import { Changes, type Why } from './changes.js';
import type { Context } from './context.js';
import { addCalls } from './drafting/calls.js';
import type { Kind } from './kind.js';
import { openParking } from './messages/parking.js';
import { lockDocuments, plansOfDocuments, plansWithIds } from './plan-queries.js';
import { isLive, type Plan } from './plan.js';
import { approvalIdTaken, requireApprovalService } from './submit.js';

export interface PlanRef {
  kind: Kind;
  id: string;
  /** Set for a caller who may see only their own plans. */
  employeeId?: string | null;
}

export async function getPlan(sql: Sql, { kind, id, employeeId }: PlanRef, options?: { lock: boolean }): Promise<Plan> {
  const [plan] = await plansWithIds(sql, [id], options);
  if (plan?.kind !== kind.name || plan.employeeId !== (employeeId ?? plan.employeeId))
    throw notFound(`such ${kind.name}`);
  return plan;
}

const wrongStatus = (plan: Plan, needed: string) =>
  new Problem('wrong-status', `The plan is ${plan.status}. ${needed}`, { planStatus: plan.status });

/** Locks the plan, lets `command` change it, and saves. */
async function changePlan(
  tx: Transaction,
  context: Context,
  ref: PlanRef,
  command: (plan: Plan, changes: Changes) => Promise<void> | void,
): Promise<Plan> {
  const plan = await getPlan(tx, ref, { lock: true });
  const changes = new Changes(tx, context);
  await command(plan, changes);
  await changes.save();
  return plan;
}

export async function attachApproval(
  tx: Transaction,
  context: Context,
  ref: PlanRef,
  approvalId: string,
  why: Why,
): Promise<Plan> {
  await lockDocuments(tx, [approvalId]);
  return changePlan(tx, context, ref, async (plan, changes) => {
    if (plan.approvalId === approvalId) return;
    if (plan.status !== 'Planned') throw wrongStatus(plan, 'Only a Planned one can be given an approvalId.');
    if ((await plansOfDocuments(tx, [approvalId])).size > 0) throw approvalIdTaken(approvalId);
    const parking = await openParking(tx, changes, [approvalId]);
    changes.change(plan, { status: 'InApproval', approvalId }, why);
    parking.release(plan);
    await parking.save();
  });
}

export function requestApproval(tx: Transaction, context: Context, ref: PlanRef, why: Why): Promise<Plan> {
  return changePlan(tx, context, ref, async (plan, changes) => {
    requireApprovalService(context);
    if (plan.status === 'Drafting') return;
    if (plan.status !== 'Planned') throw wrongStatus(plan, 'Approval can be requested only for a Planned one.');
    changes.change(plan, { status: 'Drafting' }, why);
    await addCalls(tx, [{ planId: plan.id, action: 'create' }], changes.at);
  });
}

export function approvePlan(tx: Transaction, context: Context, ref: PlanRef, why: Why): Promise<Plan> {
  return changePlan(tx, context, ref, (plan, changes) => {
    if (plan.status === 'Approved') return;
    if (plan.status !== 'Planned')
      throw wrongStatus(plan, 'Only a Planned one, which has no document, can be approved here.');
    changes.change(plan, { status: 'Approved', approvedTime: changes.at }, why);
  });
}

function detailsWithout(kind: Kind, plan: Plan, dates: IsoDate[]) {
  if (!kind.without) throw invalidField('dates', `cannot be given: a ${kind.name} is cancelled whole`);
  const outside = dates.find((date) => date < plan.startDate || date > plan.endDate);
  if (outside) throw invalidField('dates', `${outside} is not within the plan, ${plan.startDate} to ${plan.endDate}`);
  return kind.without(plan, dates);
}

/** With `dates`, only those are given back. */
export function cancelPlan(
  tx: Transaction,
  context: Context,
  ref: PlanRef,
  dates: IsoDate[] | null,
  why: Why,
): Promise<Plan> {
  return changePlan(tx, context, ref, async (plan, changes) => {
    if (plan.status === 'Cancelled') return;
    if (!isLive(plan)) throw wrongStatus(plan, 'It holds nothing, so there is nothing to cancel.');
    if (plan.status === 'Approved' && ref.employeeId) {
      throw new Problem(
        'forbidden',
        'An employee cannot cancel an Approved plan. Ask HR, or withdraw it in the approval service.',
      );
    }
    const details = dates && detailsWithout(ref.kind, plan, dates);
    if (details) {
      if (details !== plan.details) changes.change(plan, { details }, why);
      return;
    }
    // A Drafting plan has its `create` call, which withdraws whatever it has made.
    if (plan.status === 'InApproval' && plan.approvalId && context.canRequestApproval)
      await addCalls(tx, [{ planId: plan.id, action: 'withdraw', documentId: plan.approvalId }], changes.at);
    changes.change(plan, { status: 'Cancelled' }, why);
  });
}
