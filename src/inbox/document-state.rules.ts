// A document as it is while one message is decided, with the outcomes and commands that have brought it there.
import { afterDecision } from '../plans/decide.rules.js';
import { REFUSED_REQUESTS } from '../plans/follow-ups.js';
import { kindOf, type HasKinds } from '../plans/kind.js';
import { isLive, type Plan } from '../plans/plan.js';
import { outcomeOf, type DecisionMessage } from '../plans/state-table.rules.js';
import { inOrderOfOccurrence, occurredBefore, type History } from './history.rules.js';
import {
  isDecision,
  isEnding,
  isHeld,
  isPlainApproval,
  isRefused,
  MESSAGES_AT_ONCE,
  QUEUED_MESSAGES,
  withOutcome,
  type Message,
  type Outcome,
} from './message.js';

export type DocumentCommand =
  /** It takes the place of any plan that the document has. */
  | { do: 'create-plan'; plan: Plan; message: Message }
  | { do: 'receive'; message: Message & DecisionMessage }
  | { do: 'retry-later'; job: typeof QUEUED_MESSAGES | typeof REFUSED_REQUESTS };

export interface DocumentChange {
  /** Messages with their new outcomes. */
  outcomes: Message[];
  commands: DocumentCommand[];
}

export const APPLIED: Outcome = { outcome: 'applied', finding: null };
const PASSING: Outcome = { outcome: 'ignored', finding: { code: 'passing-state' } };
export const SUPERSEDED: Outcome = { outcome: 'ignored', finding: { code: 'superseded' } };
const PARKED: Outcome = { outcome: 'parked', finding: { code: 'no-plan' } };
const AWAITS_REVISION: Outcome = { outcome: 'conflict', finding: { code: 'awaits-revision' } };
const OTHER_REVISION: Outcome = { outcome: 'conflict', finding: { code: 'other-revision' } };
const APPROVED_OTHER_REVISION: Outcome = { outcome: 'conflict', finding: { code: 'approved-other-revision' } };

export const hasFinding = ({ finding }: Outcome, ...outcomes: Outcome[]) =>
  outcomes.some((each) => each.finding?.code === finding?.code);

/** A decision that takes effect by itself once the document has the right plan. */
export const waitsForPlan = (message: Message) => hasFinding(message, PARKED, AWAITS_REVISION, OTHER_REVISION);

export class DocumentState {
  private readonly outcomes = new Map<string, Message>();
  private readonly commands: DocumentCommand[] = [];

  constructor(
    readonly context: HasKinds,
    public plan: Plan | undefined,
    public history: History,
  ) {}

  result(): DocumentChange {
    return { outcomes: [...this.outcomes.values()], commands: this.commands };
  }

  settle(messages: Message[], outcome: Outcome): void {
    this.record(messages.map((message) => withOutcome(message, outcome)));
  }

  private record(messages: Message[]): void {
    if (messages.length === 0) return;
    for (const message of messages) this.outcomes.set(message.id, message);
    this.history = this.history.with(messages);
  }

  private messagesThat(fit: (message: Message) => boolean): Message[] {
    return inOrderOfOccurrence(this.history.messages.filter(fit));
  }

  issue(command: DocumentCommand): void {
    this.commands.push(command);
  }

  /** Gives the plan the decision, as far as the state table lets it. */
  private receive(plan: Plan, message: Message & DecisionMessage): Outcome {
    this.issue({ do: 'receive', message });
    this.plan = afterDecision(kindOf(this.context, plan), plan, message);
    return outcomeFor(this.context, plan, message);
  }

  /** For a message that carries no plan, or the one that the document has. */
  outcomeOfStatus(message: Message): Outcome {
    const { plan, history } = this;
    if (!isDecision(message)) return PASSING;
    if (isPlainApproval(message)) {
      const seen = history.seenBy(message);
      if (seen && isRefused(seen) && !(plan && history.describesPresentPlan(seen))) return AWAITS_REVISION;
      if (plan && isLive(plan) && !history.isForPresentPlan(message)) return OTHER_REVISION;
    }
    return plan ? this.receive(plan, message) : PARKED;
  }

  takeStatus(message: Message): void {
    this.settle([message], this.outcomeOfStatus(message));
  }

  /** Decides the decisions again that wait for a plan or for a revision. */
  releaseWaiting(waiting = this.messagesThat(waitsForPlan)): void {
    const decided = waiting.flatMap((message) => {
      const outcome = this.outcomeOfStatus(message);
      return hasFinding(message, outcome) ? [] : withOutcome(message, outcome);
    });
    this.record(decided);
  }

  /** For a document that has got its first plan. */
  takeEarlierDecisions(): void {
    const { messages } = this.history;
    const ending = endingAmong(messages);
    this.releaseWaiting(inOrderOfOccurrence([ending ?? [], messages.filter(waitsForPlan)].flat()));
    const dismissed = messages.filter((each) => each.outcome === 'dismissed' && isDecision(each));
    this.settle(dismissed, { outcome: 'conflict', finding: { code: 'dismissed-too-early' } });
    if (messages.length > MESSAGES_AT_ONCE) this.issue({ do: 'retry-later', job: QUEUED_MESSAGES });
    this.compareRefusedLater();
  }

  /** Comparing a carried plan takes rules and aliases that this transaction may not have read. */
  private compareRefusedLater(): void {
    if (this.history.messages.some(isRefused)) this.issue({ do: 'retry-later', job: REFUSED_REQUESTS });
  }

  /** The plan takes the decisions that were given to it. The status of `maker`, which carries it, is left to the caller. */
  givePlan(plan: Plan, maker: Message): void {
    const isFirst = !this.plan;
    this.plan = plan;
    this.record([maker]);
    this.supersedeHeld(maker);
    for (const repeat of this.history.heldRepeatsOf(maker)) this.takeStatus(repeat);
    if (isFirst) {
      this.takeEarlierDecisions();
      return;
    }
    for (const approval of this.history.approvalsOf(maker)) {
      if (isHeld(approval)) this.takeStatus(approval);
      // It went to the old plan, as this edit had not come yet.
      else if (approval.outcome !== 'dismissed' && isDecision(approval)) this.receive(this.plan, approval);
    }
    this.releaseWaiting();
    this.compareRefusedLater();
  }

  /** Whether `later` puts an end to the plan that `message` carries. An approval is never given up for its arrival alone. */
  supersedes(later: Message, message: Message): boolean {
    if (isEnding(later)) {
      const hasEndedPlan = this.plan !== undefined && !isLive(this.plan) && !isHeld(later);
      return hasEndedPlan && later.outcome !== 'dismissed' && occurredBefore(message, later);
    }
    return this.history.isEditAfter(later, message) && (!isDecision(message) || occurredBefore(message, later));
  }

  /** No retry may bring back old dates. */
  supersedeHeld(message: Message): void {
    const decided = this.outcomes.get(message.id) ?? message;
    const outdated = this.messagesThat((each) => isRefused(each) && this.supersedes(decided, each));
    this.settle(outdated, SUPERSEDED);
    this.holdApprovalsOf((seen) => hasFinding(seen, SUPERSEDED));
  }

  /** An approval that seemed to be for the approved plan needs a person, once it proves to be for one of these revisions. */
  holdApprovalsOf(isMeant: (revision: Message) => boolean): void {
    const { plan, history } = this;
    if (plan?.status !== 'Approved') return;
    const misplaced = history.messages.filter((each) => {
      const seen = isPlainApproval(each) && history.seenBy(each);
      return seen && isMeant(seen) && !history.describesPresentPlan(seen);
    });
    this.settle(
      misplaced.filter(({ outcome, finding }) => outcome === 'duplicate' && finding?.code === 'plan-status'),
      OTHER_REVISION,
    );
    this.settle(
      misplaced.filter((each) => hasFinding(each, APPLIED)),
      APPROVED_OTHER_REVISION,
    );
  }
}

export function outcomeFor(context: HasKinds, plan: Plan, message: DecisionMessage): Outcome {
  const { isFinal } = kindOf(context, plan);
  const outcome = outcomeOf(plan, message, isFinal);
  if (outcome === 'applied') return APPLIED;
  if (outcome === 'conflict' && message.status === 'Cancel' && !isFinal)
    return { outcome, finding: { code: 'stale-cancel' } };
  return { outcome, finding: { code: 'plan-status', status: message.status, planStatus: plan.status } };
}

export const endingAmong = (messages: Message[]) =>
  messages.find((message): message is Message & DecisionMessage => message.finding?.code === 'ends-document');
