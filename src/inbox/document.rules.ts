// What a message does to its document. Like `decide` for a plan, it only says so: `HeldMessages` carries it out.
import { factOf, Problem } from '../base/problem.js';
import { REFUSED_REQUESTS } from '../plans/follow-ups.js';
import { kindOf, type HasKinds } from '../plans/kind.js';
import type { Plan } from '../plans/plan.js';
import { effectOf, outcomeOf, type DecisionMessage } from '../plans/state-table.rules.js';
import {
  APPLIED,
  DocumentState,
  endingAmong,
  hasFinding,
  outcomeFor,
  SUPERSEDED,
  waitsForPlan,
  type DocumentChange,
  type DocumentCommand,
} from './document-state.rules.js';
import { History, inOrderOfOccurrence, occurredBefore } from './history.rules.js';
import {
  blockerOf,
  isDecision,
  isEnding,
  isRefused,
  QUEUED,
  QUEUED_MESSAGES,
  withOutcome,
  type Message,
  type Outcome,
} from './message.js';

interface StoredDocument {
  plan: Plan | undefined;
  /** What has been said about it, in order of arrival. None need be given until one of them carries a plan. */
  messages: Message[];
}

/** How the plan that a message proposes fares against the rules, and against the plan that its document has. */
export type ProposalCheck =
  /** It may use the time and days of the document's plan. */
  | { is: 'valid'; plan: Plan }
  | { is: 'refused'; problem: Problem }
  | { is: 'same' }
  /** It cannot be an edit of the document's plan: it is for someone else, or cannot be read. */
  | { is: 'unrelated'; why: string }
  /** It asks to cancel a plan that is cancelled, which a sender may announce first. */
  | { is: 'fulfilled' }
  /** This transaction has not read its employee's rules. */
  | { is: 'unchecked' };

const OVERRULED: Outcome = { outcome: 'ignored', finding: { code: 'overruled' } };

const refusedFor = (problem: Problem): Outcome => ({
  outcome: 'conflict',
  finding: { code: 'refused', problem: factOf(problem) },
});

export const overtakenBy = ({ id, status }: Message) =>
  new Problem('overtaken', { overtakenBy: id, laterStatus: status });

const only = (message: Message, outcome: Outcome, ...commands: DocumentCommand[]): DocumentChange => ({
  outcomes: [withOutcome(message, outcome)],
  commands,
});

/** `proposal` is given for a message that `proposesPlan`. */
export function decideMessage(
  context: HasKinds,
  { plan, messages }: StoredDocument,
  message: Message,
  proposal?: ProposalCheck,
): DocumentChange {
  if (message.fault) return only(message, { outcome: 'invalid', finding: message.fault });
  // Nearly every message is a decision for a document that nobody has edited.
  if (plan && messages.length === 0 && !proposal && isDecision(message))
    return only(message, outcomeFor(context, plan, message), { do: 'receive', message });

  const history = new History(messages).with([message]);
  const ended = plan ? undefined : decideIfEnded(history, message);
  if (ended) return ended;
  if (proposal?.is === 'unchecked') return only(message, QUEUED, { do: 'retry-later', job: QUEUED_MESSAGES });

  const state = new DocumentState(context, plan, history);
  if (!proposal || proposal.is === 'same') state.takeStatus(message);
  else state.settle([message], outcomeOfOtherPlan(state, message, proposal));
  state.supersedeHeld(message);
  state.releaseWaiting();
  return state.result();
}

/** What becomes of a document's messages when it gets its plan from a caller. */
export function decideHeld(context: HasKinds, plan: Plan, messages: Message[]): DocumentChange {
  const state = new DocumentState(context, plan, new History(messages));
  state.takeEarlierDecisions();
  return state.result();
}

/** What becomes of a document's messages when an operator gives it the plan of `maker`, which has its outcome. */
export function decideInstalled(context: HasKinds, old: StoredDocument, plan: Plan, maker: Message): DocumentChange {
  const state = new DocumentState(context, old.plan, new History(old.messages));
  // Otherwise a later revision would still pass for the document's plan.
  const overruled = [endingAmong(old.messages) ?? [], maker.revision ? state.history.followedAfter(maker) : []];
  state.settle(overruled.flat(), OVERRULED);
  state.givePlan(plan, maker);
  return state.result();
}

/** What becomes of a document's other messages once an operator has applied or dismissed this one. */
export function decideSettled(context: HasKinds, { plan, messages }: StoredDocument, settled: Message): DocumentChange {
  const state = new DocumentState(context, plan, new History(messages));
  state.supersedeHeld(settled);
  state.releaseWaiting();
  return state.result();
}

/** For a message whose plan is not the one that its document has. It makes that plan if it should. */
function outcomeOfOtherPlan(
  state: DocumentState,
  message: Message,
  proposal: Exclude<ProposalCheck, { is: 'same' | 'unchecked' }>,
): Outcome {
  const { plan: present, history } = state;
  const otherPlan = ({ id, kind }: Plan, words = '') =>
    refusedFor(new Problem('approval-id-taken', { why: 'other-plan', planId: id, planKind: kind, words }));

  if (history.messages.some((later) => state.supersedes(later, message))) return SUPERSEDED;
  const newer = history.revisions.findLast((later) => history.isEditAfter(later, message));
  if (newer) return refusedFor(overtakenBy(newer));
  if (proposal.is === 'fulfilled')
    return { outcome: 'ignored', finding: { code: 'already-so', planStatus: 'Cancelled' } };
  if (proposal.is === 'unrelated') return otherPlan(present as Plan, proposal.why);
  if (present && !followsEdit(state, present, message, proposal)) return otherPlan(present);

  if (proposal.is === 'refused') {
    const outcome = refusedFor(proposal.problem);
    // The plan in its way may be ending unseen. The job locks that plan, and then looks again.
    const blocker = blockerOf(outcome);
    if (blocker && blocker !== blockerOf(message)) state.issue({ do: 'retry-later', job: REFUSED_REQUESTS });
    return outcome;
  }
  state.issue({ do: 'create-plan', plan: proposal.plan, message });
  state.givePlan(proposal.plan, withOutcome(message, APPLIED));
  if (present?.status === 'Approved') state.holdApprovalsOf((seen) => occurredBefore(seen, message));
  // Making the plan counts as applied, unless its decision then conflicts.
  const status = state.outcomeOfStatus(message);
  return status.outcome === 'conflict' ? status : APPLIED;
}

/** Whether the document's plan gives way to this newer revision without a person's word. */
function followsEdit({ context, history }: DocumentState, plan: Plan, edit: Message, proposal: ProposalCheck): boolean {
  const maker = history.maker();
  if (!maker || isDecision(maker) || !occurredBefore(maker, edit)) return false;
  if (plan.status === 'InApproval') return true;

  // The approval came ahead of the edit that it was given to. What it has done to the old plan must be easy to undo.
  const kind = kindOf(context, plan);
  const keepsTarget = proposal.is !== 'valid' || proposal.plan.targetId === plan.targetId;
  if (plan.status !== 'Approved' || kind.isFinal || kind.isPartlyCancelled?.(plan) || !keepsTarget) return false;
  return history.approvalsOf(edit).some((each) => hasFinding(each, APPLIED) && occurredBefore(edit, each));
}

/** A document that has had both a plan in a message and a Rejected or Cancel, without ever getting a plan, has ended. */
function decideIfEnded(history: History, message: Message): DocumentChange | undefined {
  const others = history.messages.filter(({ id }) => id !== message.id);
  const ended = endingAmong(others);
  if (ended) return only(message, outcomeAfterEnding(ended, message, false));

  const waiting = [...others.filter((each) => waitsForPlan(each) || isRefused(each)), message];
  const ending = inOrderOfOccurrence(waiting).find(isEnding);
  const carrier = ending && history.latestCarrier();
  if (!ending || !carrier) return undefined;

  // The ending is kept for good, and with it the plan, in case an operator lets an approval win.
  const { request, requestFor, original } = ending.request ? ending : carrier;
  const kept = { ...ending, request, requestFor, original };
  const endsAt = waiting.indexOf(ending);
  const outcomes = waiting.map((each, index) =>
    index === endsAt
      ? withOutcome(kept, { outcome: 'ignored', finding: { code: 'ends-document' } })
      : withOutcome(each, outcomeAfterEnding(ending, each, index < endsAt)),
  );
  return { outcomes, commands: [] };
}

/** As if the document's plan had taken the ending. An approval that `cameFirst` is what a Cancel cancels. */
function outcomeAfterEnding(ending: DecisionMessage, message: Message, cameFirst: boolean): Outcome {
  const { status, cancelAt = null } = effectOf(ending);
  const plan = { status, cancelAt, approvedTime: cameFirst ? message.receivedAt : null, lastApprovalAt: null };
  const outcome = isDecision(message) ? outcomeOf(plan, message) : 'ignored';
  return { outcome, finding: { code: 'document-ended', planStatus: status } };
}
