import type { Transaction } from '../base/database/database.js';
import { recordsOf } from '../base/database/sql.js';
import { writeEvents, type NewEvent } from '../messaging/outbox.js';
import { bookingOf } from './booking.rules.js';
import { kindOf, type Context } from './context.js';
import type { HistoryLine } from './plan-queries.js';
import { publicView } from './plan-view.js';
import { EVENT_NAMES, isLive, type Plan, type PlanPatch, type PlanStatus } from './plan.js';

/** Who or what made a change, and the free text that came with it. */
export interface Why {
  cause: string;
  reason?: string | null;
}

/**
 * The only way a plan is written. Changes pile up in memory, on the plan objects themselves, and `save` writes each row
 * once, with a history line and an event for every version.
 */
export class Changes {
  readonly at: string;
  private readonly created = new Set<Plan>();
  private readonly updated = new Set<Plan>();
  private readonly rebooked = new Set<Plan>();
  private readonly history: HistoryLine[] = [];
  private readonly events: NewEvent[] = [];

  constructor(
    private readonly tx: Transaction,
    private readonly context: Context,
  ) {
    this.at = context.clock.now().toISOString();
  }

  create(plan: Plan, why: Why): void {
    this.created.add(plan);
    this.record(plan, null, EVENT_NAMES[plan.status], why);
  }

  /** A new version of a plan that this transaction has locked or created. */
  change(plan: Plan, patch: PlanPatch, why: Why): void {
    const [previousStatus, wasLive] = [plan.status, isLive(plan)];
    this.note(plan, patch);
    plan.version++;
    if (plan.status !== previousStatus) plan.statusAt = this.at;
    if (!this.created.has(plan) && (patch.details || isLive(plan) !== wasLive)) this.rebooked.add(plan);
    this.record(plan, previousStatus, patch.status ? EVENT_NAMES[patch.status] : 'recounted', why);
  }

  /** Keeps a fact that no caller sees, and so makes no version. */
  note(plan: Plan, patch: Pick<PlanPatch, 'lastApprovalAt' | 'cancelAt'>): void {
    Object.assign(plan, patch);
    if (!this.created.has(plan)) this.updated.add(plan);
  }

  private record(
    plan: Plan,
    previousStatus: PlanStatus | null,
    eventName: string,
    { cause, reason = null }: Why,
  ): void {
    const kind = kindOf(this.context, plan);
    const { id, version, status } = plan;
    this.history.push({ planId: id, version, status, amount: kind.amount(plan), cause, reason, at: this.at });
    const data = Object.assign(publicView(kind, plan), { previousStatus, cause });
    this.events.push({ type: `${kind.name}.${eventName}`, subject: id, data });
  }

  async save(): Promise<void> {
    const { tx } = this;
    if (this.created.size > 0) await tx.run`INSERT INTO plans SELECT * FROM ${recordsOf('plans', [...this.created])}`;
    if (this.updated.size > 0) await this.updatePlans();
    await this.saveBookings();
    if (this.history.length === 0) return;
    await tx.run`
      INSERT INTO plan_history ("planId", version, status, amount, cause, reason, at)
      SELECT "planId", version, status, amount, cause, reason, at FROM ${recordsOf('plan_history', this.history)}`;
    await writeEvents(tx, this.events, this.at);
  }

  private async updatePlans(): Promise<void> {
    const rows = [...this.updated].map((plan) => {
      const {
        id,
        status,
        statusAt,
        version,
        approvalId,
        approverId,
        approvedTime,
        rejectReason,
        lastApprovalAt,
        cancelAt,
      } = plan;
      const details = this.rebooked.has(plan) ? plan.details : undefined;
      return {
        id,
        status,
        statusAt,
        version,
        approvalId,
        approverId,
        approvedTime,
        rejectReason,
        lastApprovalAt,
        cancelAt,
        details,
      };
    });
    await this.tx.run`
      UPDATE plans SET status = given.status, "statusAt" = given."statusAt", version = given.version,
        "approvalId" = given."approvalId", "approverId" = given."approverId", "approvedTime" = given."approvedTime",
        "rejectReason" = given."rejectReason", "lastApprovalAt" = given."lastApprovalAt", "cancelAt" = given."cancelAt",
        details = coalesce(given.details, plans.details)
      FROM ${recordsOf('plans', rows)} given WHERE plans.id = given.id`;
  }

  private async saveBookings(): Promise<void> {
    const stale = [...this.rebooked].map(({ id }) => id);
    if (stale.length > 0) await this.tx.run`DELETE FROM bookings WHERE "planId" = ANY (${stale}::uuid[])`;
    const bookings = [...this.created, ...this.rebooked]
      .filter(isLive)
      .flatMap((plan) => bookingOf(kindOf(this.context, plan), plan) ?? []);
    if (bookings.length > 0) await this.tx.run`INSERT INTO bookings SELECT * FROM ${recordsOf('bookings', bookings)}`;
  }
}
