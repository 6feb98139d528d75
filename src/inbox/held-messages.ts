import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { addTo } from '../base/lists.js';
import { enqueue, type NewJob } from '../jobs/jobs.js';
import type { Plan } from '../plans/plan.js';
import type { UnitOfWork } from '../plans/unit-of-work.js';
import {
  endingAmong,
  ENDS_DOCUMENT,
  inOrderOfOccurrence,
  judge,
  judgeAfterEnding,
  latestCarrier,
} from './document.rules.js';
import {
  earlierMessages,
  MESSAGES_A_STEP,
  QUEUED_MESSAGES,
  REFUSED_REQUESTS,
  updateMessages,
} from './message-queries.js';
import { isDecision, isEnding, type Message, type Outcome } from './message.js';

const isParked = ({ finding }: Message) => finding?.code === 'no-plan';
const isRefused = ({ finding }: Message) => finding?.code === 'refused';

/** The messages of documents that have no plan. The caller has locked the documents. */
export class Parking {
  /** Messages that are not stored yet, so that whoever stores them writes their last judgement. */
  readonly unstored = new Set<Message>();
  private readonly judgedAgain = new Set<Message>();
  private readonly jobs: NewJob[] = [];

  constructor(
    private readonly desk: UnitOfWork,
    private readonly byDocument: Map<string, Message[]>,
  ) {}

  messagesOf(documentId: string): Message[] {
    return this.byDocument.get(documentId) ?? [];
  }

  /** The parking's own copy of a stored message, if it has one, so that each has one judgement. */
  copyOf(message: Message): Message {
    return this.messagesOf(message.documentId).find(({ id }) => id === message.id) ?? message;
  }

  keep(message: Message): void {
    const isNew = this.unstored.has(message) || !this.messagesOf(message.documentId).includes(message);
    if (isNew) addTo(this.byDocument, message.documentId, message);
  }

  settle(message: Message, judgement: Partial<Message> & Outcome): void {
    Object.assign(message, { lastProblem: null }, judgement);
    if (!this.unstored.has(message)) this.judgedAgain.add(message);
  }

  /** Has the document's held messages judged again, after this transaction. */
  judgeLater(kind: typeof QUEUED_MESSAGES | typeof REFUSED_REQUESTS, documentId: string): void {
    this.jobs.push({ kind, key: documentId });
  }

  /** Call it once the plan has its approvalId. `maker` is the message that made the plan, which is judged in its turn. */
  release(plan: Plan, maker?: Message): void {
    const documentId = plan.approvalId ?? '';
    const messages = this.messagesOf(documentId).filter((message) => message !== maker);
    this.byDocument.delete(documentId);
    const ending = endingAmong(messages);
    const isTruncated = messages.length > MESSAGES_A_STEP;
    for (const message of inOrderOfOccurrence([...(ending ? [ending] : []), ...messages.filter(isParked)]))
      this.settle(message, judge(this.desk, message, plan));
    for (const message of messages.filter((each) => each.outcome === 'dismissed' && isDecision(each)))
      this.settle(message, { outcome: 'conflict', finding: { code: 'dismissed-too-early' } });
    if (isTruncated) this.judgeLater(QUEUED_MESSAGES, documentId);
    // Comparing a carried plan takes rules and aliases that this transaction may not have read.
    if (messages.some(isRefused)) this.judgeLater(REFUSED_REQUESTS, documentId);
  }

  /** The judgement of a message whose document has ended, or ends with it. Nothing if the document goes on. */
  judgeIfEnded(message: Message): Outcome | undefined {
    const earlier = this.messagesOf(message.documentId).filter((each) => each !== message);
    const ended = endingAmong(earlier);
    if (ended) return judgeAfterEnding(ended, message, false);

    const carrier = latestCarrier([...earlier, message]);
    if (!carrier) return undefined;
    const messages = [...earlier.filter((each) => isParked(each) || isRefused(each)), message];
    const ending = inOrderOfOccurrence(messages).find(isEnding);
    if (!ending) return undefined;
    // The ending is kept for good, and with it the plan, in case an operator lets an approval win.
    const { request, requestFor, original } = ending.request ? ending : carrier;
    this.settle(ending, { ...ENDS_DOCUMENT, request, requestFor, original });
    const endsAt = messages.indexOf(ending);
    messages.forEach((each, index) => {
      if (each !== ending) this.settle(each, judgeAfterEnding(ending, each, index < endsAt));
    });
    return { outcome: message.outcome, finding: message.finding };
  }

  /** Saves the desk too. `alongside` adds other writes to its batch. */
  async save(tx: Transaction, alongside: (batch: Transaction) => Promise<unknown>[] = () => []): Promise<void> {
    const { at } = this.desk;
    await this.desk.save(tx, (batch) => [updateMessages(batch, [...this.judgedAgain], at), ...alongside(batch)]);
    // Apart, since the desk may have asked for the same job.
    await enqueue(tx, this.jobs, at);
  }
}

/** It fits into a batch. `others` are documents that get no plan in this transaction. */
export const openParking = async (sql: Sql, desk: UnitOfWork, gettingPlans: string[], others: string[] = []) =>
  new Parking(desk, await earlierMessages(sql, gettingPlans, others));
