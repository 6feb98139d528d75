// What should become of messages, by docs/messages.md.
import { Company, isLive, isSame, statusOf, type Plan, type Request } from './company.js';
import { lookUpOutcome, MEANINGS, STATUS_AFTER, type PlanFacts } from './message-tables.js';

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
  /** Why the rules refused the plan that it carries. */
  refusal?: string;
}

const isDecision = ({ status }: Message) => status in STATUS_AFTER;
const isRefused = ({ outcome, refusal }: Stored) => outcome === 'conflict' && refusal !== undefined;
const isRepeat = (message: Message, other: Message) =>
  ['documentId', 'status', 'eventId', 'occurredAt', 'carries'].every((field) => message[field] === other[field]);

/** In order of arrival, except that those with times are sorted among themselves. */
function inOrder(messages: Stored[]) {
  const timed = messages.filter((each) => each.occurredAt).sort((a, b) => a.occurredAt.localeCompare(b.occurredAt));
  return messages.map((message) => (message.occurredAt ? timed.shift() : message));
}

function record(message: Stored, outcome: string, refusal?: string) {
  Object.assign(message, { outcome, refusal });
}

export class Inbox {
  readonly company = new Company();
  /** In the order of arrival. */
  readonly messages: Stored[] = [];
  /** The Rejected or Cancel that ended each document before it had a plan. */
  private readonly endings = new Map<string, Stored>();
  private readonly approvalTimes = new Map<Plan, string[]>();
  private readonly documentsToRetry = new Set<string>();

  constructor() {
    // A refused plan is retried by itself when its original is approved.
    this.company.onApproval = ({ approvalId }) => {
      for (const message of this.messages)
        if (approvalId && isRefused(message) && message.carries.original === approvalId)
          this.documentsToRetry.add(message.documentId);
    };
  }

  deliver(message: Message) {
    const first = this.messages.find((stored) => isRepeat(stored, message));
    if (first) return void first.deliveries++;
    this.messages.push({ ...message, deliveries: 1 });
    this.decide(this.messages.at(-1));
  }

  /** Gives the plan, or the code of the refusal. */
  submit(request: Request, status: string): Plan | string {
    const first = request.approvalId && this.company.planOf(request.approvalId);
    if (first) return isSame(first, request) ? first : 'approval-id-taken';
    const plan = this.company.create(request, status);
    if (typeof plan !== 'string' && plan.approvalId) this.giveDocumentItsPlan(plan);
    return plan;
  }

  /** What the service does by itself, a little later. */
  retryWhatIsDue() {
    for (const documentId of this.documentsToRetry) {
      this.documentsToRetry.delete(documentId);
      for (const message of inOrder(this.messagesOf(documentId).filter(isRefused))) this.decide(message);
    }
  }

  /** A person's action on a held message. Gives its outcome, or the code of the refusal. */
  act(action: string, message: Stored, force: boolean): string {
    if (action === 'retry') this.decide(message);
    if (action === 'dismiss') record(message, 'dismissed');
    const refusal = action === 'apply' ? this.apply(message, force) : undefined;
    return refusal ?? message.outcome;
  }

  private messagesOf(documentId: string) {
    return this.messages.filter((message) => message.documentId === documentId);
  }

  /** The first row that fits says what happens. */
  private readonly rules: [fits: (message: Stored) => unknown, then: (message: Stored) => void][] = [
    [({ status }) => !MEANINGS[status], (message) => record(message, 'invalid')],
    [({ documentId }) => this.company.planOf(documentId), (message) => this.decideOnPlan(message)],
    [({ documentId }) => this.endings.has(documentId), (message) => this.decideAsEnded(message)],
    [(message) => this.endingFor(message), (message) => this.endDocument(message)],
    [(message) => this.cancelsWhatIsCancelled(message), (message) => record(message, 'ignored')],
    [({ carries }) => carries, (message) => this.decideOnCarriedPlan(message)],
    [() => true, (message) => record(message, lookUpOutcome({ status: 'not known yet' }, message))],
  ];

  private decide(message: Stored) {
    const [, then] = this.rules.find(([fits]) => fits(message));
    then(message);
  }

  private factsOf(plan: Plan): PlanFacts {
    return {
      status: statusOf(plan),
      isCancelRequest: plan.kind === 'cancel',
      approvalTimes: this.approvalTimes.get(plan),
      cancelledAt: plan.cancelledAt,
      hadBeenApproved: plan.history.lastIndexOf('Approved') > plan.history.lastIndexOf('Rejected'),
    };
  }

  private noteTimeOfApproval(plan: Plan, { status, occurredAt }: Message) {
    if (status === 'Approved' && occurredAt)
      this.approvalTimes.set(plan, [...(this.approvalTimes.get(plan) ?? []), occurredAt]);
  }

  private decideOnPlan(message: Stored) {
    const plan = this.company.planOf(message.documentId);
    record(message, lookUpOutcome(this.factsOf(plan), message));
    this.noteTimeOfApproval(plan, message);
    if (message.outcome === 'applied') this.company.enter(plan, STATUS_AFTER[message.status], message.occurredAt);
  }

  /** The document's messages that wait for a plan, and then this one. */
  private waitingWith(message: Stored) {
    const others = this.messagesOf(message.documentId).filter((other) => other !== message);
    return [...others.filter((other) => other.outcome === 'parked' || isRefused(other)), message];
  }

  /** If the document is rejected or cancelled before it has a plan, it has ended. That is for one written there. */
  private endingFor(message: Stored) {
    const isWritten = this.messagesOf(message.documentId).some(
      ({ outcome, carries }) => carries && outcome !== 'invalid',
    );
    return (
      isWritten && inOrder(this.waitingWith(message)).find(({ status }) => ['Rejected', 'Cancel'].includes(status))
    );
  }

  private endDocument(message: Stored) {
    const ending = this.endingFor(message);
    const waiting = this.waitingWith(message);
    this.endings.set(message.documentId, ending);
    for (const each of waiting) this.decideAsEnded(each, waiting.indexOf(each) < waiting.indexOf(ending));
    record(ending, 'ignored');
  }

  /** As if a plan had that status. An approval that came first would have approved it. */
  private decideAsEnded(message: Stored, cameFirst = false) {
    const { status, occurredAt } = this.endings.get(message.documentId);
    const facts = { status: STATUS_AFTER[status], cancelledAt: occurredAt, hadBeenApproved: cameFirst };
    record(message, lookUpOutcome(facts, message));
  }

  private cancelsWhatIsCancelled({ carries }: Message) {
    const target = carries?.kind === 'cancel' && this.company.planOf(carries.original);
    return target && statusOf(target) === 'Cancelled' && !target.isReplaced;
  }

  /** Gives the plan, or the code of the refusal. */
  private createCarriedPlan({ documentId, carries: { original, ...request } }: Message): Plan | string {
    const target = original && this.company.planOf(original);
    if (original && target?.employeeId !== request.employeeId) return 'not-found';
    return this.company.create({ ...request, target, approvalId: documentId }, 'InApproval');
  }

  /** A passing state makes the plan, and Approved also approves it. */
  private decideOnCarriedPlan(message: Stored) {
    const plan = this.createCarriedPlan(message);
    if (typeof plan === 'string') return record(message, 'conflict', plan);
    this.giveDocumentItsPlan(plan, message);
    this.decideOnPlan(message);
    record(message, 'applied');
  }

  private giveDocumentItsPlan({ approvalId }: Plan, maker?: Stored) {
    const earlier = this.messagesOf(approvalId).filter((message) => message !== maker);
    // The plan takes the parked messages, and the decision that ended its document.
    const waiting = earlier.filter((each) => each.outcome === 'parked' || each === this.endings.get(approvalId));
    for (const message of inOrder(waiting)) this.decideOnPlan(message);
    // If its plan comes afterwards, a dismissed decision becomes a conflict.
    for (const message of earlier)
      if (message.outcome === 'dismissed' && isDecision(message)) record(message, 'conflict');
    if (earlier.some(isRefused)) this.documentsToRetry.add(approvalId);
  }

  /** Later by occurredAt where both have one, and else by arrival. */
  private decisionsAfter(message: Stored) {
    const all = this.messagesOf(message.documentId);
    const isLater = (other: Stored) =>
      other.occurredAt && message.occurredAt
        ? other.occurredAt > message.occurredAt
        : all.indexOf(other) > all.indexOf(message);
    return all.filter(isDecision).filter(isLater);
  }

  /** Lets a conflict win. A passing state wins by getting its plan, and any later approval with it. Gives a refusal's code. */
  private apply(message: Stored, force: boolean): string | undefined {
    const { documentId } = message;
    const later = this.decisionsAfter(message);
    const agreeing = isDecision(message) ? message.status : 'Approved';
    if (!force && later.some(({ status }) => status !== agreeing)) return 'overtaken';

    const stored = this.company.planOf(documentId);
    const plan = stored ?? this.createCarriedPlan(this.messagesOf(documentId).find(({ carries }) => carries));
    if (typeof plan === 'string') return plan;
    if (!stored) {
      this.endings.delete(documentId);
      this.giveDocumentItsPlan(plan, message);
    }

    const decision = isDecision(message) ? message : later.findLast(({ status }) => status === 'Approved');
    const status = decision ? STATUS_AFTER[decision.status] : statusOf(plan);
    const changesPlan = status !== statusOf(plan);
    const refusal = changesPlan ? this.refusalToEnter(plan, status) : undefined;
    if (refusal) return refusal;
    if (decision) this.noteTimeOfApproval(plan, decision);
    if (changesPlan) this.company.enter(plan, status, message.occurredAt);
    record(message, changesPlan || !stored ? 'applied' : 'duplicate');
    return undefined;
  }

  /** An approved cancel request cannot be undone, and a plan that comes back to life is counted and checked as if new. */
  private refusalToEnter(plan: Plan, status: string) {
    if (plan.kind === 'cancel' && statusOf(plan) === 'Approved') return 'wrong-status';
    const comesBack = status === 'Approved' && !isLive(plan);
    return comesBack ? this.company.refusalOf({ ...plan, history: ['InApproval'] }) : undefined;
  }
}
