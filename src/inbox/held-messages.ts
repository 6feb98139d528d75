// The messages of a unit of work: those held for documents that have no plan, and all that it will write.
import type { Sql } from '../base/database/sql.js';
import type { Transaction } from '../base/database/transaction.js';
import type { ChangeCause } from '../plans/changes.js';
import type { Plan } from '../plans/plan.js';
import type { PendingRows, UnitOfWork } from '../plans/unit-of-work.js';
import { decideHeld, type DocumentChange } from './document.rules.js';
import { earlierMessages, insertMessages, updateMessages, type NewMessage } from './message-queries.js';
import type { Message } from './message.js';

const causeOf = ({ id }: Message): ChangeCause => ({ cause: { code: 'message', ref: id } });

/** The documents are locked. It fits into a batch. `others` get no plan in this transaction, so less is read of them. */
export async function readHeldMessages(sql: Sql, work: UnitOfWork, gettingPlans: string[], others: string[] = []) {
  const hasNoPlan = (documentId: string) => !work.planOf(documentId);
  const stored = await earlierMessages(sql, gettingPlans.filter(hasNoPlan), others.filter(hasNoPlan));
  const messages = new HeldMessages(work, stored);
  work.include(messages);
  return messages;
}

export class HeldMessages implements PendingRows {
  /** By document and id, in order of arrival. */
  private readonly held = new Map<string, Map<string, Message>>();
  /** The latest state of each that is to be written, by id. New ones are in order of arrival. */
  private readonly changed = new Map<string, Message>();

  constructor(
    private readonly work: UnitOfWork,
    stored: Message[],
  ) {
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
    if (!message.fault && !this.work.planOf(message.documentId)) this.hold(message);
  }

  carryOut(documentId: string, { outcomes, commands }: DocumentChange): void {
    const { work } = this;
    for (const command of commands) {
      if (command.do === 'retry-later') work.enqueue({ kind: command.job, key: documentId });
      else if (command.do === 'create-plan') work.create(command.plan, causeOf(command.message));
      else work.apply(work.planOf(documentId) as Plan, command, causeOf(command.message));
    }
    for (const message of outcomes) this.update(message);
  }

  /** Call it once the plan has its approvalId. The caller gives `except` its outcome. */
  applyTo(plan: Plan, except?: Message): void {
    const documentId = plan.approvalId ?? '';
    const held = this.of(documentId).filter(({ id }) => id !== except?.id);
    if (held.length > 0) this.carryOut(documentId, decideHeld(this.work.context, plan, held));
  }

  write(batch: Transaction): Promise<unknown> {
    const messages = [...this.changed.values()];
    const isNew = (message: Message): message is NewMessage => 'body' in message;
    const stored = messages.filter((message) => !isNew(message));
    return Promise.all([insertMessages(batch, messages.filter(isNew)), updateMessages(batch, stored, this.work.at)]);
  }
}
