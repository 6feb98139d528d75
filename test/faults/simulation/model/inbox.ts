// What should become of messages.
import { Books, isLive, isSame, statusOf, type Plan, type Request } from './books.js';

/** A plan within a message. It names its target by document. */
export type Carried = Omit<Request, 'target'> & { original?: string };

export interface Message {
  documentId: string;
  status: string;
  eventId?: string;
  occurredAt?: string;
  carries?: Carried;
}

export interface Stored extends Message {
  deliveries: number;
  outcome?: string;
  /** It is a conflict for the plan that it carries. */
  isRefused?: boolean;
  endsDocument?: boolean;
}

const RESULT = { Approved: 'Approved', Rejected: 'Rejected', Cancel: 'Cancelled' };
const isEnding = ({ status }: Message) => status === 'Rejected' || status === 'Cancel';
export const keyOf = ({ documentId, status, eventId, occurredAt, carries }: Message) =>
  [documentId, status, eventId, occurredAt, Boolean(carries)].join();

/** Those with a time change places among themselves. */
function byTime(messages: Stored[]) {
  const timed = messages.filter((m) => m.occurredAt).sort((a, b) => a.occurredAt.localeCompare(b.occurredAt));
  return messages.map((message) => (message.occurredAt ? timed.shift() : message));
}

function verdictOf(plan: Partial<Plan>, { status, occurredAt }: Message) {
  const now = plan.history.at(-1);
  if (!RESULT[status]) return 'ignored';
  if (now === RESULT[status]) return 'duplicate';
  if (now === 'InApproval') return 'applied';
  if (now === 'Approved') {
    const isStale = occurredAt < plan.lastApprovalAt;
    return status === 'Rejected' || plan.kind === 'cancel' || isStale ? 'conflict' : 'applied';
  }
  if (status !== 'Approved') return 'ignored';
  if (now === 'Rejected') return 'conflict';
  return (occurredAt && plan.cancelledAt ? occurredAt <= plan.cancelledAt : plan.wasApproved) ? 'ignored' : 'conflict';
}

export class Inbox {
  readonly books = new Books();
  /** In the order of arrival. */
  readonly messages: Stored[] = [];
  private readonly toRetry = new Set<string>();

  constructor() {
    this.books.onApproval = ({ approvalId }) => {
      const waiting = this.messages.filter(
        (m) => m.outcome === 'conflict' && approvalId && m.carries?.original === approvalId,
      );
      for (const { documentId } of waiting) this.toRetry.add(documentId);
    };
  }

  about(documentId: string) {
    return this.messages.filter((message) => message.documentId === documentId);
  }

  deliver(message: Message) {
    const first = this.messages.find((stored) => keyOf(stored) === keyOf(message));
    if (first) return void first.deliveries++;
    this.messages.push({ ...message, deliveries: 1 });
    this.judge(this.messages.at(-1));
  }

  /** What the service does by itself, a little later. */
  retryWhatIsDue() {
    for (const documentId of this.toRetry) {
      this.toRetry.delete(documentId);
      for (const message of byTime(this.about(documentId).filter(({ isRefused }) => isRefused))) this.judge(message);
    }
  }

  submit(request: Request, status: string): Plan | string {
    const first = request.approvalId && this.books.planOf(request.approvalId);
    if (first) return isSame(first, request) ? first : 'approval-id-taken';
    const plan = this.books.create(request, status);
    if (typeof plan !== 'string' && plan.approvalId) this.release(plan);
    return plan;
  }

  private release(plan: Plan, maker?: Stored) {
    const earlier = this.about(plan.approvalId).filter((message) => message !== maker);
    for (const message of byTime(earlier.filter((m) => m.endsDocument || m.outcome === 'parked')))
      this.settle(message, this.meet(plan, message));
    for (const message of earlier) {
      if (message.outcome === 'dismissed' && RESULT[message.status]) this.settle(message, 'conflict');
      if (message.isRefused) this.toRetry.add(plan.approvalId);
    }
  }

  private settle(message: Stored, outcome: string, facts = {}) {
    Object.assign(message, { outcome, isRefused: false, endsDocument: false }, facts);
  }

  private noteApproval(plan: Plan, { status, occurredAt }: Message) {
    if (status === 'Approved' && occurredAt > (plan.lastApprovalAt ?? '')) plan.lastApprovalAt = occurredAt;
  }

  private meet(plan: Plan, message: Message) {
    const outcome = verdictOf(plan, message);
    const { status, occurredAt } = message;
    this.noteApproval(plan, message);
    if (outcome === 'applied') this.books.enter(plan, RESULT[status], occurredAt);
    return outcome;
  }

  private requestIn({ carries: { original, ...request }, documentId }: Message): Request | string {
    const target = original && this.books.planOf(original);
    if (original && target?.employeeId !== request.employeeId) return 'not-found';
    return { ...request, target, approvalId: documentId };
  }

  private makePlan(message: Message) {
    const request = this.requestIn(message);
    return typeof request === 'string' ? request : this.books.create(request, 'InApproval');
  }

  judge(message: Stored) {
    const { status, documentId, carries } = message;
    if (!RESULT[status] && status !== 'InProgress') return this.settle(message, 'invalid');
    const plan = this.books.planOf(documentId);
    if (plan) return this.settle(message, this.meet(plan, message));
    if (this.judgeIfEnded(message)) return;
    if (!carries) return this.settle(message, RESULT[status] ? 'parked' : 'ignored');
    const made = this.makePlan(message);
    if (typeof made === 'string') return this.settle(message, 'conflict', { isRefused: true });
    this.release(made, message);
    this.meet(made, message);
    this.settle(message, 'applied');
  }

  private judgeIfEnded(message: Stored) {
    const earlier = this.about(message.documentId).filter((each) => each !== message && each.outcome !== 'invalid');
    const afterEnding = (ending: Stored, each: Stored, wasApproved: boolean) =>
      this.settle(
        each,
        verdictOf({ history: [RESULT[ending.status]], cancelledAt: ending.occurredAt, wasApproved }, each),
      );
    const ended = earlier.find(({ endsDocument }) => endsDocument);
    if (ended) return (afterEnding(ended, message, false), true);

    const open = [...earlier.filter(({ outcome, isRefused }) => outcome === 'parked' || isRefused), message];
    const ending = byTime(open).find(isEnding);
    if (!ending || ![message, ...earlier].some(({ carries }) => carries)) return false;
    for (const each of open) afterEnding(ending, each, open.indexOf(each) < open.indexOf(ending));
    this.settle(ending, 'ignored', { endsDocument: true });
    return true;
  }

  private laterDecisions(message: Stored) {
    const all = this.about(message.documentId);
    const isLater = (other: Stored) =>
      other.occurredAt && message.occurredAt
        ? other.occurredAt > message.occurredAt
        : all.indexOf(other) > all.indexOf(message);
    return all.filter((other) => RESULT[other.status] && isLater(other));
  }

  /** Gives the outcome, or the code of the refusal. */
  apply(message: Stored, force: boolean): string {
    const later = this.laterDecisions(message);
    const meaning = RESULT[message.status] ? message.status : 'Approved';
    if (!force && later.some(({ status }) => status !== meaning)) return 'overtaken';

    const existing = this.books.planOf(message.documentId);
    const plan = existing ?? this.makePlan(this.about(message.documentId).find(({ carries }) => carries));
    if (typeof plan === 'string') return plan;
    if (!existing) {
      for (const each of this.about(message.documentId)) each.endsDocument = false;
      this.release(plan, message);
    }
    const status =
      RESULT[message.status] ?? (later.some((each) => each.status === 'Approved') ? 'Approved' : statusOf(plan));
    const changes = status !== statusOf(plan);
    if (changes && plan.kind === 'cancel' && statusOf(plan) === 'Approved') return 'wrong-status';
    const revives = changes && status === 'Approved' && !isLive(plan);
    const refusal = revives && this.books.refusalOf({ ...plan, history: ['InApproval'] });
    if (refusal) return refusal;
    const approval = RESULT[message.status] ? message : later.findLast((each) => each.status === 'Approved');
    if (approval) this.noteApproval(plan, approval);
    if (changes) this.books.enter(plan, status, message.occurredAt);
    this.settle(message, changes || !existing ? 'applied' : 'duplicate');
    return message.outcome;
  }

  dismiss(message: Stored) {
    this.settle(message, 'dismissed');
  }
}
