// Why a message has its outcome.
import type { MessageOutcome } from '../base/generated/enums.js';
import type { ProblemFact } from '../base/problem.js';
import { sentenceFor, type FactOf } from '../base/wording.js';
import type { PlanStatus } from '../plans/plan.js';

/** What makes a message invalid. */
const FAULTS = {
  'not-json': () => 'The message is not JSON',
  'not-an-object': () => 'The message is not a JSON object',
  'bad-field': ({ field, message }: { field: string; message: string }) => `${field} ${message}`,
  'unknown-status': ({ status }: { status: string }) =>
    `The status "${status}" is not known. Add it to the mapping file and retry, or dismiss the message`,
  'database-refused': ({ state }: { state: string }) =>
    `The database refused this message (SQLSTATE ${state}). Retry it once the cause is mended`,
};

export const OUTCOME_REASONS = {
  ...FAULTS,
  'passing-state': () => 'A passing state, not a decision',
  'other-form': () => 'The mapping says that it is about another form',
  'no-plan': () => 'No plan has this approvalId yet',
  queued: () => 'It waits its turn while other work holds its plan, and is then judged by itself',
  'plan-status': ({ status, planStatus }: { status: string; planStatus: PlanStatus }) =>
    `${status} came for a plan that is ${planStatus}`,
  'stale-cancel': () => 'The plan has an approval that is later than this Cancel',
  'ends-document': () => 'The document ended before it had a plan',
  'document-ended': ({ planStatus }: { planStatus: PlanStatus }) =>
    `The document was ${planStatus} before it had a plan`,
  overruled: () => 'An operator let an approval win over it',
  refused: ({ problem }: { problem: ProblemFact }) => problem.detail,
  'dismissed-too-early': () => 'It was dismissed before its plan came. Apply it, or dismiss it again',
  repeat: ({ messageId }: { messageId: string }) => `A repeat of message ${messageId}`,
  'already-so': ({ planStatus }: { planStatus: PlanStatus }) => `The plan was ${planStatus} already`,
  'applied-by': ({ by }: { by: string }) => `Applied by ${by}`,
  dismissed: ({ reason, was, by }: { reason: string; was: MessageOutcome; by: string }) =>
    `${reason} (${was}, dismissed by ${by})`,
};

export type Fault = FactOf<typeof FAULTS>;
export type OutcomeReason = FactOf<typeof OUTCOME_REASONS>;

export const describeReason = (finding: OutcomeReason) => sentenceFor(OUTCOME_REASONS, finding);

/** A refused request goes by the refusal's own code. */
export const codeOf = (finding: OutcomeReason) => (finding.code === 'refused' ? finding.problem.code : finding.code);
