// The messages of a unit of work: the earlier ones that bear on its documents, and all that it will write.
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import type { ChangeCause } from '../plans/changes.js';
import type { Plan } from '../plans/plan.js';
import type { PendingRows, UnitOfWork } from '../plans/unit-of-work.js';
import type { DocumentChange } from './document-state.rules.js';
import { decideHeld } from './document.rules.js';
import {
  documentsWithMessages,
  earlierMessages,
  insertMessages,
  updateMessages,
  type NewMessage,
} from './message-queries.js';
import type { Message } from './message.js';

const causeOf = ({ id, traceparent }: Message): ChangeCause => ({
  cause: { code: 'message', ref: id },
  traceparent: traceparent ?? undefined,
});

/** For documents that may get their plan from a caller. They are locked. It fits into a batch. */
export async function readHeldMessages(sql: Sql, work: UnitOfWork, documentIds: string[]) {
  const gettingPlans = documentIds.filter((id) => !work.planOf(id));
  // A message seldom comes before its plan, and asking whether one has is far cheaper than reading them.
  return readMessages(work.tx, work, await documentsWithMessages(sql, gettingPlans));
}

/** The `others` get no plan in this transaction, so less is read of them. */
export async function readMessages(sql: Sql, work: UnitOfWork, gettingPlans: string[], others?: string[]) {
  const stored = await earlierMessages(sql, work.context.kinds, gettingPlans, others);
  const messages = new HeldMessages(work, gettingPlans, stored);
  work.include(messages);
  return messages;
}

export class HeldMessages implements PendingRows {
  /** By document and id, in order of arrival. A document is here only if it may get a plan, or a message has carried one. */
  private readonly held = new Map<string, Map<string, Message>>();
  /** The latest state of each that is to be written, by id. New ones are in order of arrival. */
  private readonly changed = new Map<string, Message>();

  constructor(
    private readonly work: UnitOfWork,
    gettingPlans: string[],
    stored: Message[],
  ) {
    for (const documentId of gettingPlans) this.held.set(documentId, new Map());
    for (const message of stored) this.hold(message);
  }

  private hold(message: Message): void {
    const own = this.held.get(message.documentId) ?? new Map<string, Message>();
    this.held.set(message.documentId, own.set(message.id, message));
  }

  of(documentId: string): Message[] {
    return Array.from(this.held.get(documentId)?.values() ?? []);
  }

  /** The message as this unit of work has left it so far. */
  latest(message: Message): Message {
    return this.changed.get(message.id) ?? message;
  }

  add(message: NewMessage): void {
    this.changed.set(message.id, message);
  }

  update(message: Message): void {
    this.changed.set(message.id, message);
    const { documentId, fault, finding } = message;
    if (this.held.has(documentId) && !fault && finding?.code !== 'queued') this.hold(message);
  }

  carryOut(documentId: string, { outcomes, commands }: DocumentChange): void {
    const { work } = this;
    for (const command of commands) {
      if (command.do === 'retry-later') work.enqueue({ kind: command.job, key: documentId });
      else if (command.do === 'create-plan') this.givePlan(documentId, command.plan, causeOf(command.message));
      else work.apply(work.planOf(documentId) as Plan, command, causeOf(command.message));
    }
    for (const message of outcomes) this.update(message);
  }

  /** Any plan that the document has is cancelled in its favour. */
  givePlan(documentId: string, plan: Plan, why: ChangeCause): void {
    const old = this.work.planOf(documentId);
    if (old) this.work.apply(old, { do: 'hand-over', to: plan.id }, why);
    this.work.create(plan, why);
  }

  /** Call it once a caller's plan has its approvalId. */
  applyTo(plan: Plan): void {
    const documentId = plan.approvalId ?? '';
    const held = this.of(documentId);
    if (held.length > 0) this.carryOut(documentId, decideHeld(this.work.context, plan, held));
  }

  /** The new messages, and those with a new outcome. */
  get unwritten(): Message[] {
    return [...this.changed.values()];
  }

  write(batch: Transaction): Promise<unknown> {
    const messages = this.unwritten;
    const isNew = (message: Message): message is NewMessage => 'body' in message;
    const stored = messages.filter((message) => !isNew(message));
    return Promise.all([insertMessages(batch, messages.filter(isNew)), updateMessages(batch, stored, this.work.at)]);
  }
}
