// What should become of messages, by docs/messages.md.
import { Company, isLive, isSame, statusOf, type Plan, type Request } from './company.js';
import { Document } from './document.js';
import { APPROVAL_ROWS, lookUpOutcome, MEANINGS, REVISION_ROWS, STATUS_AFTER } from './message-tables.js';
import {
  isDecision,
  isOlderByTime,
  isPlainApproval,
  isRefused,
  isRepeat,
  isWaiting,
  latestOf,
  revises,
  type Message,
  type Stored,
} from './message.js';

function record(message: Stored, outcome: string, code?: string) {
  Object.assign(message, { outcome, code });
}

export class Inbox {
  readonly company = new Company();
  /** In the order of arrival. */
  readonly messages: Stored[] = [];
  /** The rows of the tables that have been used. */
  readonly met = new Set<string>();
  private readonly documents = new Map<string, Document>();
  private readonly documentsToRetry = new Set<string>();
  /** The version that each plan had when retries were last looked for. */
  private readonly versions = new Map<Plan, number>();

  deliver(message: Message) {
    const document = this.document(message.documentId);
    const first = document.messages.find((stored) => isRepeat(stored, message));
    if (first) return void first.deliveries++;
    const stored = { ...message, arrival: this.messages.length, deliveries: 1 };
    this.messages.push(stored);
    document.messages.push(stored);
    this.decide(document, stored);
  }

  /** Gives the plan, or the code of the refusal. */
  submit(request: Request, status: string): Plan | string {
    const first = request.approvalId && this.company.planOf(request.approvalId);
    if (first) return isSame(first, request) ? first : 'approval-id-taken';
    const plan = this.company.create(request, status);
    if (typeof plan !== 'string' && plan.approvalId) this.takeEarlierDecisions(this.document(plan.approvalId));
    return plan;
  }

  /** The documents that the service retries by itself, a little later. */
  dueForRetry() {
    const freed = this.messages.filter((message) => message.code === 'overlap' && !this.overlaps(message));
    if (freed.length > 0) this.met.add('freed time retried an overlap');
    const changed = this.company.plans.filter((plan) => plan.history.length !== this.versions.get(plan));
    for (const plan of changed) this.versions.set(plan, plan.history.length);
    const originals = changed.flatMap((plan) => (statusOf(plan) === 'Approved' && plan.approvalId) || []);
    const aboutThem = this.messages.filter((each) => isRefused(each) && originals.includes(each.carries.original));
    for (const { documentId } of [...freed, ...aboutThem]) this.documentsToRetry.add(documentId);
    return [...this.documentsToRetry];
  }

  retry(documentId: string) {
    const document = this.document(documentId);
    this.documentsToRetry.delete(documentId);
    // One before it may have settled it.
    for (const message of document.where(isRefused)) if (isRefused(message)) this.decide(document, message);
  }

  /** A person's action on a held message. Gives its outcome, or the code of the refusal. */
  act(action: string, message: Stored, force: boolean): string {
    const document = this.document(message.documentId);
    if (action === 'retry') this.decide(document, message);
    if (action === 'dismiss') record(message, 'dismissed');
    const refusal = action === 'apply' ? this.apply(document, message, force) : undefined;
    if (!refusal) this.review(document);
    return refusal ?? message.outcome;
  }

  private document(id: string) {
    if (!this.documents.has(id)) this.documents.set(id, new Document(id, this.company));
    return this.documents.get(id);
  }

  private overlaps(message: Message) {
    const document = this.document(message.documentId);
    const plan = { ...document.requestOf(message), history: ['InApproval'], givenBack: [] };
    return this.company.refusalOf(plan, document.plan) === 'overlap';
  }

  private decide(document: Document, message: Stored) {
    if (!MEANINGS[message.status]) return record(message, 'invalid');
    if (document.ending && !document.plan) return this.decideAsEnded(document, message);
    if (document.endingWith(message)) return this.end(document, message);
    if (revises(message) && !document.hasPlanOf(message)) this.decideOnRevision(document, message);
    else this.decideOnStatus(document, message);
    this.review(document);
  }

  /** "What a decision does", and before it "An approval without a plan". */
  private decideOnStatus(document: Document, message: Stored) {
    if (isPlainApproval(message)) {
      const facts = document.factsOfApproval(message);
      const [row, , code] = APPROVAL_ROWS.find(([, fits]) => fits(facts));
      if (document.maker) this.met.add(row);
      if (code) return record(message, 'conflict', code);
    }
    record(message, lookUpOutcome(document.factsOfPlan(), message));
    this.noteTimeOfApproval(document, message);
    if (message.outcome !== 'applied') return;
    this.company.enter(document.plan, STATUS_AFTER[message.status], message.occurredAt);
    if (message.status === 'Approved') document.approval = message;
    if (revises(message)) document.maker = latestOf([document.maker ?? message, message]);
  }

  private noteTimeOfApproval(document: Document, { status, occurredAt }: Message) {
    if (document.plan && status === 'Approved' && occurredAt) document.approvalTimes.push(occurredAt);
  }

  /** "A revision that is not the document's plan". */
  private decideOnRevision(document: Document, message: Stored) {
    const facts = document.factsOfRevision(message);
    const row = Object.keys(REVISION_ROWS).find((name) => REVISION_ROWS[name](facts));
    this.met.add(row);
    if (facts.isEdit && facts.isApprovedSince && !facts.canTakeApprovalBack) this.met.add('footnote 4');
    if (row.startsWith('older')) return record(message, 'ignored', 'superseded');
    if (row === 'overtaken') return record(message, 'conflict', 'overtaken');
    if (row === 'any other') return record(message, 'conflict', 'approval-id-taken');
    if (!document.plan && this.cancelsWhatIsCancelled(message)) return record(message, 'ignored');

    const refusal = this.makePlan(document, message);
    this.met.add(`${row}: ${refusal ?? 'applied'}`);
    // The plan in its way may be ending, so the service looks once more.
    if (refusal === 'overlap' && message.code !== 'overlap') this.documentsToRetry.add(document.id);
    if (refusal) return record(message, 'conflict', refusal);
    if (facts.status && message.carries.original) this.met.add(`a ${message.carries.kind} with an original was edited`);
    if (facts.status === 'Approved') this.holdApprovalsOf(document, (revision) => isOlderByTime(revision, message));
    this.decideOnStatus(document, message);
    record(message, 'applied');
  }

  private cancelsWhatIsCancelled({ carries }: Message) {
    const target = carries.kind === 'cancel' && this.company.planOf(carries.original);
    return target && statusOf(target) === 'Cancelled' && !target.isReplaced;
  }

  /** What the document's later messages change about its earlier ones. */
  private review(document: Document) {
    for (const held of document.where(isRefused)) {
      const { isOlderThanARevision, isOlderThanTheEnd, isOlderByArrival } = document.factsOfRevision(held);
      if (isOlderThanARevision || isOlderThanTheEnd) record(held, 'ignored', 'superseded');
      if (isOlderByArrival)
        this.met.add(isRefused(held) ? 'an approval stayed held' : 'a held revision was superseded');
    }
    for (const decision of document.where(isWaiting)) this.decideOnStatus(document, decision);
    this.holdApprovalsOf(document, (revision) => revision.code === 'superseded');
  }

  /** Approvals that seemed to be for the approved plan have proved to be for one of these revisions. */
  private holdApprovalsOf(document: Document, isMeant: (revision: Stored) => boolean) {
    if (document.status !== 'Approved') return;
    // One that a person has settled has a code.
    for (const approval of document.where((each) => isPlainApproval(each) && !each.code)) {
      const revision = document.revisionBefore(approval);
      const code = { applied: 'approved-other-revision', duplicate: 'other-revision' }[approval.outcome];
      if (!code || !revision || !isMeant(revision) || document.hasPlanOf(revision)) continue;
      record(approval, 'conflict', code);
      this.met.add(code);
    }
  }

  private end(document: Document, message: Stored) {
    const ending = document.endingWith(message);
    const waiting = document.waitingWith(message);
    document.ending = ending;
    for (const each of waiting) this.decideAsEnded(document, each, waiting.indexOf(each) < waiting.indexOf(ending));
    record(ending, 'ignored');
  }

  /** As if a plan had that status. An approval that came first would have approved it. */
  private decideAsEnded({ ending }: Document, message: Stored, cameFirst = false) {
    const facts = { status: STATUS_AFTER[ending.status], cancelledAt: ending.occurredAt, hadBeenApproved: cameFirst };
    record(message, lookUpOutcome(facts, message));
  }

  /** Makes the message's plan, in the place of any that the document has. Gives the code of a refusal. */
  private makePlan(document: Document, message: Stored): string | undefined {
    const request = document.requestOf(message);
    const edited = document.plan;
    if (message.carries.isUnreadable) return 'invalid-request';
    if (message.carries.original && request.target?.employeeId !== request.employeeId) return 'not-found';
    if (edited && this.company.hasWaitingRequest(edited)) return 'change-pending';
    if (edited?.kind === 'cancel' && statusOf(edited) === 'Approved')
      return this.company.refusalToCreate(request, edited) ?? 'wrong-status';
    const plan = this.company.create(request, 'InApproval', edited);
    if (typeof plan === 'string') return plan;

    if (edited) {
      this.company.enter(edited, 'Cancelled');
      Object.assign(edited, { approvalId: undefined, isReplaced: true });
    }
    Object.assign(document, { maker: message, approval: undefined, approvalTimes: [], ending: undefined });
    record(message, 'applied');
    // The revision's other messages were refused with it.
    for (const other of document.where(isRefused)) if (document.hasPlanOf(other)) this.decideOnStatus(document, other);
    if (edited) this.passApprovals(document);
    else this.takeEarlierDecisions(document);
    return undefined;
  }

  /** The approvals that were given to the new plan's revision go to it, even if the old plan has had them. */
  private passApprovals(document: Document) {
    for (const approval of document.where((each) => isPlainApproval(each) && each.outcome !== 'dismissed')) {
      const { outcome, code } = approval;
      const revision = document.revisionBefore(approval);
      if (!revision || !document.hasPlanOf(revision) || document.isEditedSince(approval)) continue;
      this.decideOnStatus(document, approval);
      if (outcome !== 'conflict') record(approval, outcome, code);
    }
  }

  /** A document's first plan takes the parked messages, and the decision that ended the document. */
  private takeEarlierDecisions(document: Document) {
    for (const message of document.where((each) => isWaiting(each) || each === document.ending))
      this.decideOnStatus(document, message);
    // If its plan comes afterwards, a dismissed decision becomes a conflict.
    for (const message of document.where(isDecision)) if (message.outcome === 'dismissed') record(message, 'conflict');
    if (document.messages.some(isRefused)) this.documentsToRetry.add(document.id);
  }

  /** Lets a conflict win. A revision and the approval that was given to it win together. Gives a refusal's code. */
  private apply(document: Document, message: Stored, force: boolean): string | undefined {
    if (!force && document.isOvertaken(message)) return 'overtaken';
    const carrier = document.carrierFor(message);
    const hadPlan = Boolean(document.plan);
    const refusalOfPlan = carrier && this.install(document, carrier);
    if (refusalOfPlan) return refusalOfPlan;
    if (carrier && hadPlan)
      this.met.add(`applying ${carrier === message ? 'a revision' : 'an approval'} replaced a plan`);

    const status = STATUS_AFTER[message.status] ?? document.status;
    const changesPlan = status !== document.status;
    const refusal = changesPlan && this.refusalToEnter(document.plan, status);
    if (refusal) return refusal;
    this.noteTimeOfApproval(document, message);
    if (changesPlan) {
      this.company.enter(document.plan, status, message.occurredAt);
      document.approval = undefined;
    }
    if (changesPlan || carrier) record(message, 'applied', 'applied-by');
    else record(message, 'duplicate', 'already-so');
    return undefined;
  }

  /** Gives the document the carrier's plan, whatever has been said since. Gives the code of a refusal. */
  private install(document: Document, carrier: Stored) {
    const overruled = document.revisionsAfter(carrier).filter(({ outcome }) => outcome === 'applied');
    const { outcome, code } = carrier;
    const wasDismissedEarly = !document.plan && outcome === 'dismissed' && isDecision(carrier);
    const refusal = this.makePlan(document, carrier);
    if (refusal) return refusal;
    if (wasDismissedEarly) record(carrier, 'conflict');
    else if (!revises(carrier) || outcome === 'dismissed') record(carrier, outcome, code);
    for (const each of overruled) record(each, 'ignored');
    return undefined;
  }

  /** An approved cancel request cannot be undone, and a plan that comes back to life is counted and checked as if new. */
  private refusalToEnter(plan: Plan, status: string) {
    if (plan.kind === 'cancel' && statusOf(plan) === 'Approved') return 'wrong-status';
    if (status !== 'Approved' || isLive(plan)) return undefined;
    plan.history.push('InApproval');
    const refusal = this.company.refusalOf(plan);
    plan.history.pop();
    return refusal;
  }
}
