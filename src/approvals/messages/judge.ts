import type { MessageOutcome } from '../../base/generated/enums.js';
import type { Changes } from '../changes.js';
import type { Plan } from '../plan.js';
import { describeFault, type Reading } from './reading.rules.js';
import { decide, DECISIONS, effectOf, isLatestApproval, type DecisionMessage } from './state-table.rules.js';

export interface Judgement {
  outcome: MessageOutcome;
  reason: string | null;
}

export type Judged = Omit<Reading, 'identity'> & { id: string; receivedAt: string };

export const isDecision = (message: Judged): message is Judged & DecisionMessage =>
  !message.fault && DECISIONS.some((decision) => decision === message.status);

export const causeOf = ({ id }: { id: string }) => `message ${id}`;

/** Gives the message its outcome, and applies it if it should be. The plan is locked, or else its document. */
export function judge(changes: Changes, message: Judged, plan: Plan | undefined): Judgement {
  const { fault } = message;
  if (fault) return { outcome: 'invalid', reason: describeFault(fault) };
  if (!isDecision(message)) return { outcome: 'ignored', reason: 'A passing state, not a decision' };
  if (!plan) return { outcome: 'parked', reason: 'No plan has this approvalId yet' };

  const outcome = decide(plan, message);
  if (isLatestApproval(plan, message)) changes.note(plan, { lastApprovalAt: message.occurredAt });
  if (outcome === 'applied') {
    changes.change(plan, effectOf(message), { cause: causeOf(message) });
    return { outcome, reason: null };
  }
  const overtaken = outcome === 'conflict' && message.status === 'Cancel';
  return {
    outcome,
    reason: overtaken
      ? 'The plan has an approval that is later than this Cancel'
      : `${message.status} came for a plan that is ${plan.status}`,
  };
}
