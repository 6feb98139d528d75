import type { Transaction } from '../base/database/database.js';
import { Problem } from '../base/problem.js';
import { addCalls, type NewCall } from '../calls/calls.js';
import { kindOf, type Context } from '../context.js';
import { retryRequestsAbout } from '../inbox/message-queries.js';
import { Changes, type ChangeCause } from './changes.js';
import { decide, type Command } from './decide.rules.js';
import { isLive, type Plan, type PlanStatus } from './plan.js';

/**
 * The plans that one transaction has locked or made, and the only way to act on them. `decide` says what a command
 * does, `Changes` stores that, and the desk sees to what follows for other plans, calls and jobs.
 */
export class UnitOfWork {
  readonly at: string;
  private readonly changes: Changes;
  private readonly byId = new Map<string, Plan>();
  private readonly byDocument = new Map<string | null, Plan>();
  private readonly calls: NewCall[] = [];
  /** Those that are Approved or have just stopped being so, and have changed. */
  private readonly inForce = new Set<Plan>();

  constructor(
    readonly context: Context,
    locked: Plan[],
  ) {
    this.at = context.clock.now().toISOString();
    this.changes = new Changes(context, this.at);
    this.add(locked);
  }

  /** One that is here already stays as it is. */
  add(locked: Plan[]): void {
    for (const plan of locked.filter(({ id }) => !this.byId.has(id))) {
      this.byId.set(plan.id, plan);
      if (plan.approvalId) this.byDocument.set(plan.approvalId, plan);
    }
  }

  get plans(): Iterable<Plan> {
    return this.byId.values();
  }

  planWithId(id: string): Plan | undefined {
    return this.byId.get(id.toLowerCase());
  }

  planOf(documentId: string): Plan | undefined {
    return this.byDocument.get(documentId);
  }

  create(plan: Plan, why: ChangeCause): void {
    this.add([plan]);
    this.changes.create(plan, why);
    this.followUp(plan, null);
  }

  /** Throws a refusal. Gives whether the plan has a new version. */
  do(plan: Plan, command: Command, why: ChangeCause): boolean {
    const events = decide(kindOf(this.context, plan), plan, command);
    if (events instanceof Problem) throw events;
    for (const event of events) {
      const { status, approvalId } = plan;
      this.changes.record(plan, event, why);
      if (plan.approvalId !== approvalId) this.byDocument.delete(approvalId);
      if (plan.approvalId) this.byDocument.set(plan.approvalId, plan);
      // A Drafting plan has its `create` call, which withdraws whatever it has made.
      const leavesDocument = command.do === 'cancel' && event.name === 'cancelled' && status === 'InApproval';
      if (leavesDocument && approvalId && this.context.system.withdrawsDocuments)
        this.calls.push({ planId: plan.id, action: 'withdraw', documentId: approvalId });
      if (event.name !== 'noted') this.followUp(plan, status);
    }
    return events.some(({ name }) => name !== 'noted');
  }

  private followUp(plan: Plan, before: PlanStatus | null): void {
    if (plan.status === 'Approved' || before === 'Approved') this.inForce.add(plan);
    if (plan.status === before) return;
    if (plan.status === 'Drafting') this.calls.push({ planId: plan.id, action: 'create' });
    const { targeting } = kindOf(this.context, plan);
    if (plan.status !== 'Approved' || !targeting || !plan.targetId) return;
    const target = this.planWithId(plan.targetId);
    if (!target) throw new Error('A plan was approved without the lock of its target');
    if (isLive(target)) this.do(target, targeting.effectOf(plan), { cause: { code: targeting.cause, ref: plan.id } });
  }

  /** Once, at the end. `alongside` adds other writes to the same batch. */
  save(tx: Transaction, alongside: (batch: Transaction) => Promise<unknown>[] = () => []): Promise<void> {
    const { at } = this;
    const inForce = [...this.inForce];
    const approved = inForce.flatMap(({ status, approvalId }) => (status === 'Approved' && approvalId) || []);
    return this.changes.save(tx, (batch) => [
      addCalls(batch, this.calls, at),
      retryRequestsAbout(batch, approved, at),
      ...this.context.kinds.flatMap((kind) => {
        const own = inForce.filter((plan) => plan.kind === kind.name);
        return (own.length > 0 && kind.followUp?.(batch, own, at)) || [];
      }),
      ...alongside(batch),
    ]);
  }
}
