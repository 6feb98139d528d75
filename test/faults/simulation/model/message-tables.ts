// The tables and numbered cases of docs/messages.md. Each is a row here, in the same order.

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

/** What the rows ask about a revision that is not the document's plan. */
export interface RevisionFacts {
  isOlderThanARevision: boolean;
  isOlderThanTheEnd: boolean;
  /** ³ It is an approval, and older than another revision only by arrival. */
  isOlderByArrival: boolean;
  /** It is newer by its time and for the same employee, and a message made the plan. */
  isEdit: boolean;
  status?: string;
  /** An approval without a plan, which occurred after this revision, has approved the plan. */
  isApprovedSince: boolean;
  /** ⁴ */
  canTakeApprovalBack: boolean;
}

/** "A revision that is not the document's plan". The first row that fits. */
export const REVISION_ROWS = {
  'older than another revision': (facts: RevisionFacts) => facts.isOlderThanARevision,
  'older than the end': (facts: RevisionFacts) => facts.isOlderThanTheEnd,
  overtaken: (facts: RevisionFacts) => facts.isOlderByArrival,
  'the first plan': (facts: RevisionFacts) => !facts.status,
  'an edit': (facts: RevisionFacts) => facts.isEdit && facts.status === 'InApproval',
  'an edit before the approval': (facts: RevisionFacts) =>
    facts.isEdit && facts.isApprovedSince && facts.canTakeApprovalBack,
  'any other': () => true,
};

/** What the rows ask about the latest revision before an approval that carries no plan. */
export interface ApprovalFacts {
  isHeld: boolean;
  isUnreadable: boolean;
  hasLivePlan: boolean;
  isOfOtherDates: boolean;
  isBeforeTheEdit: boolean;
}

/** "An approval without a plan". The first row that fits gives the code of its conflict. */
export const APPROVAL_ROWS: [name: string, fits: (facts: ApprovalFacts) => boolean, code?: string][] = [
  ['an approval of an unreadable edit', (facts) => facts.isHeld && facts.isUnreadable, 'awaits-revision'],
  ['an approval of a refused revision', (facts) => facts.isHeld, 'awaits-revision'],
  ['an approval without a live plan', (facts) => !facts.hasLivePlan],
  ['an approval of other dates', (facts) => facts.isOfOtherDates, 'other-revision'],
  ['an approval before the edit', (facts) => facts.isBeforeTheEdit, 'other-revision'],
  ['an approval of the plan', () => true],
];
