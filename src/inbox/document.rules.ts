// What a message does to its document. Like `decide` for a plan, it only says so: `HeldMessages` carries it out.
import { factOf, type Problem } from '../base/problem.js';
import { afterDecision } from '../plans/decide.rules.js';
import { REFUSED_REQUESTS } from '../plans/follow-ups.js';
import { kindOf } from '../plans/kind.js';
import type { Plan } from '../plans/plan.js';
import { effectOf, outcomeOf, type DecisionMessage } from '../plans/state-table.rules.js';
import type { PlanContext } from '../plans/unit-of-work.js';
import { isDecision, isEnding, type Message, type Outcome } from './message.js';

/** The job that takes a document's queued messages in turn. Its key is the document. */
export const QUEUED_MESSAGES = 'queued-messages';

/** How many of one document's messages a transaction takes. */
export const MESSAGES_AT_ONCE = 1000;

interface DocumentState {
  plan: Plan | undefined;
  /** While it has no plan, what has been said about it, in order of arrival. */
  held: Message[];
}

/** How the plan that a message proposes fares against the rules, and against the plan that its document has. */
export type ProposalCheck =
  | { is: 'valid'; plan: Plan }
  | { is: 'same' }
  | { is: 'refused'; problem: Problem }
  /** It asks to cancel a plan that is cancelled, which a sender may announce first. */
  | { is: 'fulfilled' }
  /** This transaction has not read its employee's rules. */
  | { is: 'unchecked' };

type DocumentCommand =
  | { do: 'create-plan'; plan: Plan; message: Message }
  | { do: 'receive'; message: Message & DecisionMessage }
  | { do: 'retry-later'; job: typeof QUEUED_MESSAGES | typeof REFUSED_REQUESTS };

export interface DocumentChange {
  /** Messages with their new outcomes. The one that was decided on comes last. */
  outcomes: Message[];
  commands: DocumentCommand[];
}

type Context = Pick<PlanContext, 'kinds'>;

const APPLIED: Outcome = { outcome: 'applied', finding: null };
const PASSING: Outcome = { outcome: 'ignored', finding: { code: 'passing-state' } };
const PARKED: Outcome = { outcome: 'parked', finding: { code: 'no-plan' } };
export const QUEUED: Outcome = { outcome: 'parked', finding: { code: 'queued' } };

export const withOutcome = <M extends Message>(message: M, { outcome, finding }: Outcome): M => ({
  ...message,
  outcome,
  finding,
  lastProblem: null,
});

const only = (message: Message, outcome: Outcome, ...commands: DocumentCommand[]): DocumentChange => ({
  outcomes: [withOutcome(message, outcome)],
  commands,
});

const isParked = ({ finding }: Message) => finding?.code === 'no-plan';
export const isRefused = ({ finding }: Message) => finding?.code === 'refused';

/** A Rejected or Cancel ends its document whatever plan it carries, and a draft asks for nothing yet. */
export const proposesPlan = (message: Message) =>
  message.request !== null && !message.fault && message.status !== 'Draft' && !isEnding(message);

/** `proposal` is given for a message that `proposesPlan`. */
export function decideMessage(
  context: Context,
  document: DocumentState,
  message: Message,
  proposal?: ProposalCheck,
): DocumentChange {
  if (message.fault) return only(message, { outcome: 'invalid', finding: message.fault });
  const { plan } = document;
  const held = document.held.filter(({ id }) => id !== message.id);
  const ended = plan ? undefined : decideIfEnded(held, message);
  if (ended) return ended;

  switch (proposal?.is) {
    case 'unchecked':
      return only(message, QUEUED, { do: 'retry-later', job: QUEUED_MESSAGES });
    case 'refused':
      return only(message, { outcome: 'conflict', finding: { code: 'refused', problem: factOf(proposal.problem) } });
    case 'fulfilled':
      return only(message, { outcome: 'ignored', finding: { code: 'already-so', planStatus: 'Cancelled' } });
    case 'valid':
      return createPlan(context, proposal.plan, held, message);
    case 'same':
    case undefined:
      if (!isDecision(message)) return only(message, PASSING);
      if (!plan) return only(message, PARKED);
      return only(message, outcomeFor(context, plan, message), { do: 'receive', message });
  }
}

function outcomeFor(context: Context, plan: Plan, message: DecisionMessage): Outcome {
  const { isFinal } = kindOf(context, plan);
  const outcome = outcomeOf(plan, message, isFinal);
  if (outcome === 'applied') return APPLIED;
  if (outcome === 'conflict' && message.status === 'Cancel' && !isFinal)
    return { outcome, finding: { code: 'stale-cancel' } };
  return { outcome, finding: { code: 'plan-status', status: message.status, planStatus: plan.status } };
}

/** The messages that came first go first. Making the plan counts as applied, unless its decision then conflicts. */
function createPlan(context: Context, plan: Plan, held: Message[], message: Message): DocumentChange {
  const earlier = decideHeld(context, plan, held);
  const outcome = isDecision(message) ? outcomeFor(context, earlier.planAfter, message) : APPLIED;
  const commands: DocumentCommand[] = [{ do: 'create-plan', plan, message }, ...earlier.commands];
  if (isDecision(message)) commands.push({ do: 'receive', message });
  const own = withOutcome(message, outcome.outcome === 'conflict' ? outcome : APPLIED);
  return { outcomes: [...earlier.outcomes, own], commands };
}

/** What becomes of a document's held messages when it gets its plan. */
export function decideHeld(context: Context, plan: Plan, held: Message[]): DocumentChange & { planAfter: Plan } {
  const outcomes: Message[] = [];
  const commands: DocumentCommand[] = [];
  let planAfter = plan;
  const decisions = [endingAmong(held) ?? [], held.filter(isParked).filter(isDecision)].flat();
  for (const message of inOrderOfOccurrence(decisions)) {
    outcomes.push(withOutcome(message, outcomeFor(context, planAfter, message)));
    commands.push({ do: 'receive', message });
    planAfter = afterDecision(kindOf(context, plan), planAfter, message);
  }
  for (const message of held.filter((each) => each.outcome === 'dismissed' && isDecision(each)))
    outcomes.push(withOutcome(message, { outcome: 'conflict', finding: { code: 'dismissed-too-early' } }));
  if (held.length > MESSAGES_AT_ONCE) commands.push({ do: 'retry-later', job: QUEUED_MESSAGES });
  // Comparing a carried plan takes rules and aliases that this transaction may not have read.
  if (held.some(isRefused)) commands.push({ do: 'retry-later', job: REFUSED_REQUESTS });
  return { outcomes, commands, planAfter };
}

export const endingAmong = (messages: Message[]) =>
  messages.find((message): message is Message & DecisionMessage => message.finding?.code === 'ends-document');

/** The message whose plan the document last had. A draft counts only if nothing was submitted. */
export function latestCarrier(messages: Message[]): Message | undefined {
  const carriers = messages.filter(({ request }) => request);
  return carriers.findLast(({ status }) => status !== 'Draft') ?? carriers.at(-1);
}

/** A document that has had both a plan in a message and a Rejected or Cancel, without ever getting a plan, has ended. */
function decideIfEnded(held: Message[], message: Message): DocumentChange | undefined {
  const ended = endingAmong(held);
  if (ended) return only(message, outcomeAfterEnding(ended, message, false));

  const carrier = latestCarrier([...held, message]);
  if (!carrier) return undefined;
  const waiting = [...held.filter((each) => isParked(each) || isRefused(each)), message];
  const ending = inOrderOfOccurrence(waiting).find(isEnding);
  if (!ending) return undefined;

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

/** Puts messages that are in order of arrival in order of occurrence. One without a time keeps its place. */
export function inOrderOfOccurrence<M extends { occurredAt: string | null }>(messages: M[]): M[] {
  const timeOf = ({ occurredAt }: M) => Date.parse(occurredAt ?? '');
  const timed = messages.filter(({ occurredAt }) => occurredAt).sort((a, b) => timeOf(a) - timeOf(b));
  let next = 0;
  return messages.map((message) => (message.occurredAt ? (timed[next++] as M) : message));
}
