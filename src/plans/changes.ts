import type { Transaction } from '../base/database/database.js';
import { describeCause, type Cause } from '../base/sentences/history.js';
import { writeEvents, type NewEvent } from '../messaging/outbox.js';
import { bookedUnder, bookingOf } from './booking.rules.js';
import type { PlanEvent } from './decide.rules.js';
import { kindOf, type HasKinds } from './kind.js';
import { bookingsTable, historyTable, plansTable, type HistoryLine } from './plan-queries.js';
import { publicView } from './plan-view.js';
import { isLive, PATCHED_FIELDS, STATUS_EVENTS, type EventName, type Plan, type PlanStatus } from './plan.js';

/** Who or what made a change, and the free text that came with it. */
export interface ChangeCause {
  cause: Cause;
  reason?: string | null;
  /** For a change that shares its transaction with those of other traces. */
  traceparent?: string;
}

const UPDATED_FIELDS = [...PATCHED_FIELDS, 'version', 'statusAt'] as const;

/**
 * The only way a plan is written. Events pile up in memory, on the plan objects themselves, and `write` stores each row
 * once, with a history line and an outbox event for every version.
 */
export class Changes {
  private readonly created = new Set<Plan>();
  private readonly updated = new Set<Plan>();
  private readonly rebooked = new Set<Plan>();
  private readonly history: HistoryLine[] = [];
  private readonly events: NewEvent[] = [];

  constructor(
    private readonly context: HasKinds,
    private readonly at: string,
  ) {}

  create(plan: Plan, why: ChangeCause): void {
    this.created.add(plan);
    this.addVersion(plan, STATUS_EVENTS[plan.status], null, why);
  }

  /** The plan is one that this transaction has locked or created. */
  record(plan: Plan, { name, patch, dates }: PlanEvent, why: ChangeCause): void {
    const previousStatus = plan.status;
    const wasLive = isLive(plan);
    const wasBookedUnder = bookedUnder(plan);
    const detailsBefore = patch.details ? plan.details : null;
    Object.assign(plan, patch);
    if (!this.created.has(plan)) {
      this.updated.add(plan);
      if (patch.details || isLive(plan) !== wasLive || bookedUnder(plan) !== wasBookedUnder) this.rebooked.add(plan);
    }
    if (name === 'noted') return;
    plan.version++;
    if (plan.status !== previousStatus) plan.statusAt = this.at;
    this.addVersion(plan, name, previousStatus, why, dates, detailsBefore);
  }

  private addVersion(
    plan: Plan,
    name: EventName,
    previousStatus: PlanStatus | null,
    why: ChangeCause,
    dates: string[] | null = null,
    detailsBefore: unknown = null,
  ) {
    const kind = kindOf(this.context, plan);
    const { id, version, status } = plan;
    const { cause, reason = null, traceparent } = why;
    const amount = kind.amount(plan);
    this.history.push({ planId: id, version, status, amount, cause, reason, dates, detailsBefore, at: this.at });
    const data = Object.assign(publicView(kind, plan), { previousStatus, cause: describeCause(cause) });
    this.events.push({ type: `${kind.name}.${name}`, subject: id, data, traceparent });
  }

  /** What one plan gives up, such as its time or its document, must be free before another takes it. */
  async makeRoom(tx: Transaction): Promise<void> {
    const takesSome = this.created.size > 0 || [...this.rebooked].some(isLive);
    if (takesSome && this.updated.size > 0) await tx.batch((batch) => this.writeUpdates(batch));
  }

  private writeUpdates(batch: Transaction): Promise<void>[] {
    const updated = [...this.updated];
    this.updated.clear();
    const rebooked = updated.filter((plan) => this.rebooked.has(plan));
    const others = updated.filter((plan) => !this.rebooked.has(plan));
    return [
      plansTable.update(batch, others, 'id', UPDATED_FIELDS),
      plansTable.update(batch, rebooked, 'id', [...UPDATED_FIELDS, 'details']),
      deleteBookings(batch, rebooked),
    ];
  }

  /** Call `makeRoom` first. It fits into a batch. */
  write(batch: Transaction): Promise<unknown> {
    const bookings = [...this.created, ...this.rebooked]
      .filter(isLive)
      .flatMap((plan) => bookingOf(kindOf(this.context, plan), plan) ?? []);
    return Promise.all([
      ...this.writeUpdates(batch),
      plansTable.insert(batch, [...this.created]),
      bookingsTable.insert(batch, bookings),
      historyTable.insert(batch, this.history),
      writeEvents(batch, this.events, this.at),
    ]);
  }
}

async function deleteBookings(batch: Transaction, plans: Plan[]): Promise<void> {
  if (plans.length > 0)
    await batch.write`DELETE FROM bookings WHERE "planId" = ANY (${plans.map(({ id }) => id)}::uuid[])`;
}
