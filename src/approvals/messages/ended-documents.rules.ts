// A document that has had both a plan in a message and a Rejected or Cancel, without ever getting a plan, has ended.
import { effectOf, verdictOf, type DecisionMessage } from '../state-table.rules.js';
import { isDecision, type Judgement, type Message } from './message.js';

export const ENDS_DOCUMENT: Judgement = { outcome: 'ignored', finding: { code: 'ends-document' } };

export const endingAmong = (messages: Message[]) =>
  messages.find((message): message is Message & DecisionMessage => message.finding?.code === 'ends-document');

/** The message whose plan the document last had. A draft counts only if nothing was submitted. */
export function latestCarrier(messages: Message[]): Message | undefined {
  const carriers = messages.filter(({ request }) => request);
  return carriers.findLast(({ status }) => status !== 'Draft') ?? carriers.at(-1);
}

/** As if the document's plan had taken the ending. An approval that `cameFirst` is what a Cancel cancels. */
export function judgeAfterEnding(ending: DecisionMessage, message: Message, cameFirst: boolean): Judgement {
  const { status, cancelAt = null } = effectOf(ending);
  const plan = { status, cancelAt, approvedTime: cameFirst ? message.receivedAt : null, lastApprovalAt: null };
  const outcome = isDecision(message) ? verdictOf(plan, message) : 'ignored';
  return { outcome, finding: { code: 'document-ended', planStatus: status } };
}
