// The tables of docs/messages.md, row for row.

/** "Sending a decision". Any other status is invalid. */
export const MEANINGS = {
  Approved: 'Approved',
  Rejected: 'Rejected',
  Cancel: 'Cancel',
  InProgress: 'passing',
};

export const STATUS_AFTER = { Approved: 'Approved', Rejected: 'Rejected', Cancel: 'Cancelled' };

/** What the footnotes ask about a plan, or about a document that ended without one. */
export interface PlanFacts {
  status: string;
  isCancelRequest?: boolean;
  /** The times of the approvals that it has met. */
  approvalTimes?: string[];
  cancelledAt?: string;
  hadBeenApproved?: boolean;
}

/** ¹ A conflict if it occurred before any approval received, or is for a cancel request. */
function footnote1({ isCancelRequest, approvalTimes = [] }: PlanFacts, occurredAt?: string) {
  const isBeforeAnApproval = approvalTimes.some((approvedAt) => occurredAt && occurredAt < approvedAt);
  return isBeforeAnApproval || isCancelRequest ? 'conflict' : 'applied';
}

/** ² With both times, ignored unless it is the later. Otherwise ignored if the plan had been Approved. */
function footnote2({ cancelledAt, hadBeenApproved }: PlanFacts, occurredAt?: string) {
  if (occurredAt && cancelledAt) return occurredAt > cancelledAt ? 'conflict' : 'ignored';
  return hadBeenApproved ? 'ignored' : 'conflict';
}

/** "What a decision does". */
// prettier-ignore
const OUTCOMES = {
  'not known yet': { Approved: 'parked',    Rejected: 'parked',    Cancel: 'parked',    passing: 'ignored' },
  InApproval:      { Approved: 'applied',   Rejected: 'applied',   Cancel: 'applied',   passing: 'ignored' },
  Approved:        { Approved: 'duplicate', Rejected: 'conflict',  Cancel: footnote1,   passing: 'ignored' },
  Rejected:        { Approved: 'conflict',  Rejected: 'duplicate', Cancel: 'ignored',   passing: 'ignored' },
  Cancelled:       { Approved: footnote2,   Rejected: 'ignored',   Cancel: 'duplicate', passing: 'ignored' },
};

export function lookUpOutcome(facts: PlanFacts, message: { status: string; occurredAt?: string }): string {
  const cell = OUTCOMES[facts.status][MEANINGS[message.status]];
  return typeof cell === 'string' ? cell : cell(facts, message.occurredAt);
}

/** "Held messages": what a person can do with each. */
export const ACTIONS = {
  parked: ['dismiss'],
  conflict: ['retry', 'apply', 'dismiss'],
  invalid: ['retry', 'dismiss'],
};
