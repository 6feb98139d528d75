// The plans that one transaction has locked or made, and the only way to act on them.
import type { Clock } from '../base/clock.js';
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { Problem } from '../base/problem.js';
import { enqueue, type NewJob } from '../jobs/jobs.js';
import { markDue } from '../people/due.js';
import { idsOf, type Employee } from '../people/employees.js';
import { Changes, type ChangeCause } from './changes.js';
import { decide, type Command } from './decide.rules.js';
import { callJob, retryRefusedRequests } from './follow-ups.js';
import { kindOf, type Kind } from './kind.js';
import { LivePlans } from './live-plans.rules.js';
import { lock, type Locked, type Locks } from './locks.js';
import { isLive, type Plan, type PlanStatus } from './plan.js';

export interface PlanContext {
  kinds: Kind[];
  clock: Clock;
  system: { createsDocuments: boolean; withdrawsDocuments: boolean };
  /** The inbox's messages that came before these documents had a plan. It fits into a batch. */
  readHeldMessages(sql: Sql, work: UnitOfWork, documentIds: string[]): Promise<{ applyTo(plan: Plan): void }>;
}

/** Other rows that `commit` writes with the plans. */
export interface PendingRows {
  write(batch: Transaction): Promise<unknown>;
}

export async function beginWork(tx: Transaction, context: PlanContext, locks: Locks): Promise<UnitOfWork> {
  return new UnitOfWork(tx, context, await lock(tx, locks));
}

/** `decide` says what a command does, and `Changes` records that. Nothing is written before `commit`. */
export class UnitOfWork {
  readonly at: string;
  readonly employees: Map<string, Employee>;
  /** For checking a plan: those made here, and what `readLivePlans` adds. */
  readonly livePlans = new LivePlans();
  private readonly changes: Changes;
  private readonly byId = new Map<string, Plan>();
  private readonly byDocument = new Map<string | null, Plan>();
  /** The changed plans that are Approved, or have just stopped being so. */
  private readonly approvedOrUndone = new Set<Plan>();
  /** Of the plans that have ended or been counted again, and so may have given up time. */
  private readonly freeingPlanIds: string[] = [];
  private readonly jobs: NewJob[] = [];
  private readonly pendingRows: PendingRows[] = [];

  constructor(
    readonly tx: Transaction,
    readonly context: PlanContext,
    locked: Locked,
  ) {
    this.at = context.clock.now().toISOString();
    this.changes = new Changes(context, this.at);
    this.employees = locked.employees;
    for (const plan of locked.plans) this.index(plan);
  }

  private index(plan: Plan): void {
    this.byId.set(plan.id, plan);
    if (plan.approvalId) this.byDocument.set(plan.approvalId, plan);
  }

  get plans(): Iterable<Plan> {
    return this.byId.values();
  }

  planWithId(id: string): Plan | undefined {
    return this.byId.get(id.toLowerCase());
  }

  planOf(documentId: string | null): Plan | undefined {
    return this.byDocument.get(documentId);
  }

  /** For a plan that `validatePlan` gave. */
  create(plan: Plan, why: ChangeCause): void {
    this.index(plan);
    this.livePlans.put(plan);
    this.changes.create(plan, why);
    this.followUp(plan, null, why);
  }

  /** Throws a refusal. Gives whether the plan has a new version. */
  apply(plan: Plan, command: Command, why: ChangeCause): boolean {
    const events = decide(kindOf(this.context, plan), plan, command);
    if (events instanceof Problem) throw events;
    for (const event of events) {
      const { status, approvalId } = plan;
      this.changes.record(plan, event, why);
      if (plan.approvalId !== approvalId) {
        this.byDocument.delete(approvalId);
        this.index(plan);
      }
      // A Drafting plan has its `create` call, which withdraws whatever it has made.
      const leavesDocument = command.do === 'cancel' && event.name === 'cancelled' && status === 'InApproval';
      if (leavesDocument && approvalId && this.context.system.withdrawsDocuments)
        this.enqueue({
          ...callJob({ planId: plan.id, action: 'withdraw', documentId: approvalId }),
          traceparent: why.traceparent,
        });
      if (event.name !== 'noted') this.followUp(plan, status, why);
    }
    return events.some(({ name }) => name !== 'noted');
  }

  private followUp(plan: Plan, before: PlanStatus | null, { traceparent }: ChangeCause): void {
    if (plan.status === 'Approved' || before === 'Approved') this.approvedOrUndone.add(plan);
    if (before && (plan.status === before || !isLive(plan))) this.freeingPlanIds.push(plan.id);
    if (plan.status === before) return;
    if (plan.status === 'Drafting') this.enqueue({ ...callJob({ planId: plan.id, action: 'create' }), traceparent });

    const { targeting } = kindOf(this.context, plan);
    if (plan.status !== 'Approved' || !targeting || !plan.targetId) return;
    const target = this.planWithId(plan.targetId);
    if (!target) throw new Error('A plan was approved without the lock of its target');
    if (isLive(target))
      this.apply(target, targeting.effectOf(plan), { cause: { code: targeting.cause, ref: plan.id }, traceparent });
  }

  enqueue(job: NewJob): void {
    this.jobs.push(job);
  }

  include(rows: PendingRows): void {
    this.pendingRows.push(rows);
  }

  /** Writes everything, once, at the end. It lasts when the caller's transaction commits. */
  async commit(): Promise<void> {
    const { tx, at } = this;
    const plans = [...this.approvedOrUndone];
    const employeeIds = idsOf(plans);
    const approvedDocuments = plans.flatMap(({ status, approvalId }) => (status === 'Approved' && approvalId) || []);

    await this.changes.makeRoom(tx);
    await tx.batch((batch) => [
      this.changes.write(batch),
      ...this.pendingRows.map((rows) => rows.write(batch)),
      markDue(batch, employeeIds, at),
      retryRefusedRequests(batch, approvedDocuments, this.freeingPlanIds, at),
    ]);
    // Apart, since one statement cannot ask for the same job twice.
    await enqueue(tx, this.jobs, at);
  }
}
