import type { Transaction } from '../base/database/database.js';
import { writeEvents, type NewEvent } from '../messaging/outbox.js';
import { bookingOf } from './booking.rules.js';
import { kindOf, type Context } from './context.js';
import type { HistoryLine } from './plan-queries.js';
import { publicView } from './plan-view.js';
import { deleteBookings, insertBookings, insertHistory, insertPlans, updateOf, updatePlans } from './plan-writes.js';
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
    const [created, rebooked] = [[...this.created], [...this.rebooked]];
    const updates = Array.from(this.updated, (plan) => updateOf(plan, this.rebooked.has(plan)));
    const bookings = [...created, ...rebooked]
      .filter(isLive)
      .flatMap((plan) => bookingOf(kindOf(this.context, plan), plan) ?? []);
    // Old time must be free before new time is booked.
    const freed = deleteBookings(tx, rebooked);
    if (bookings.length > 0 && rebooked.length > 0) await freed;
    await Promise.all([
      insertPlans(tx, created),
      updatePlans(tx, updates),
      freed,
      insertBookings(tx, bookings),
      insertHistory(tx, this.history),
      writeEvents(tx, this.events, this.at),
    ]);
  }
}
