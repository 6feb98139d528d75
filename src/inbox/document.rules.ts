// A message meets its plan.
import type { Cause } from '../base/causes.js';
import { kindOf } from '../context.js';
import type { Plan } from '../plans/plan.js';
import { effectOf, outcomeOf, type DecisionMessage } from '../plans/state-table.rules.js';
import type { UnitOfWork } from '../plans/unit-of-work.js';
import { isDecision, type Message, type Outcome } from './message.js';

export const causeOf = ({ id }: Message): Cause => ({ code: 'message', ref: id });

export const APPLIED: Outcome = { outcome: 'applied', finding: null };
export const PASSING: Outcome = { outcome: 'ignored', finding: { code: 'passing-state' } };
export const QUEUED: Outcome = { outcome: 'parked', finding: { code: 'queued' } };

/** Gives the message its outcome by the state table, and applies it if it should be. */
export function judge(desk: UnitOfWork, message: Message, plan: Plan): Outcome {
  if (!isDecision(message)) return PASSING;
  const { status } = message;
  const planStatus = plan.status;
  const { isFinal } = kindOf(desk.context, plan);
  const outcome = outcomeOf(plan, message, isFinal);
  desk.do(plan, { do: 'receive', message }, { cause: causeOf(message) });
  if (outcome === 'applied') return APPLIED;
  const isStale = outcome === 'conflict' && status === 'Cancel' && !isFinal;
  return { outcome, finding: isStale ? { code: 'stale-cancel' } : { code: 'plan-status', status, planStatus } };
}

export const ENDS_DOCUMENT: Outcome = { outcome: 'ignored', finding: { code: 'ends-document' } };

export const endingAmong = (messages: Message[]) =>
  messages.find((message): message is Message & DecisionMessage => message.finding?.code === 'ends-document');

/** The message whose plan the document last had. A draft counts only if nothing was submitted. */
export function latestCarrier(messages: Message[]): Message | undefined {
  const carriers = messages.filter(({ request }) => request);
  return carriers.findLast(({ status }) => status !== 'Draft') ?? carriers.at(-1);
}

/** As if the document's plan had taken the ending. An approval that `cameFirst` is what a Cancel cancels. */
export function judgeAfterEnding(ending: DecisionMessage, message: Message, cameFirst: boolean): Outcome {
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
