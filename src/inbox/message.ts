// An approval message: what it says, and what became of it.
import type { MessageOutcome } from '../base/generated/enums.js';
import { sha256 } from '../base/secrets.js';
import type { MessageFault, OutcomeReason } from '../base/sentences/approvals.js';
import type { ProblemFact } from '../base/sentences/problems.js';
import { DECISIONS, type DecisionMessage } from '../plans/state-table.rules.js';

export const PASSING_STATES = ['Draft', 'Submitted', 'Pending', 'InProgress', 'InApproval', 'OnHold'] as const;

export interface ParsedMessage {
  /** Empty if there is none that can be read. */
  documentId: string;
  /** Equal for a repeat. */
  identity: string;
  /** A decision or passing state in our spelling, or an unknown word as it came. */
  status: string | null;
  approverId: string | null;
  rejectReason: string | null;
  occurredAt: string | null;
  /** The plan that it carries, as JSON. */
  request: string | null;
  /** That plan's employee, by id or alias. */
  requestFor: string | null;
  /** The document of the plan that it asks to replace or cancel. */
  original: string | null;
  /** Its W3C trace context, which what it causes is given too. */
  traceparent?: string | null;
  /** Why it is invalid. */
  fault?: MessageFault;
}

export type Identified = Pick<ParsedMessage, 'documentId' | 'identity'>;

export interface Arrival {
  body: Buffer;
  parsed: ParsedMessage;
}

export interface Outcome {
  outcome: MessageOutcome;
  finding: OutcomeReason | null;
}

/** A row of `approval_messages`, less its body. */
export interface Message extends ParsedMessage, Outcome {
  id: string;
  deliveries: number;
  receivedAt: string;
  /** Why an operator's last attempt at it was refused. */
  lastProblem: (ProblemFact & { at: string }) | null;
  /** Given if it proposes a plan that can be read, and equal for the same plan. It is worked out, and not stored. */
  revision?: string;
}

export const QUEUED: Outcome = { outcome: 'parked', finding: { code: 'queued' } };

/** The job that takes a document's queued messages in turn. Its key is the document. */
export const QUEUED_MESSAGES = 'queued-messages';

/** How many of one document's messages a transaction takes. */
export const MESSAGES_AT_ONCE = 1000;

/** These wait for a plan or a person, and are never deleted. */
export const HELD_OUTCOMES = ['parked', 'conflict', 'invalid'] as const;

export const isHeld = ({ outcome }: Outcome) => HELD_OUTCOMES.some((held) => held === outcome);

/** It carries a plan that could not become its document's. */
export const isRefused = ({ finding }: Outcome) => finding?.code === 'refused';

/** The id of the plan whose time it was refused for. */
export const blockerOf = ({ finding }: Outcome) =>
  finding?.code === 'refused' && finding.problem.code === 'overlap' ? (finding.problem.planId as string) : undefined;

export const withOutcome = <M extends Message>(message: M, { outcome, finding }: Outcome): M => ({
  ...message,
  outcome,
  finding,
  lastProblem: null,
});

export const NO_REQUEST = { request: null, requestFor: null, original: null };

/** Known by its bytes alone. */
export function unreadable(body: Uint8Array, fault: MessageFault, documentId = ''): ParsedMessage {
  const absent = { status: null, approverId: null, rejectReason: null, occurredAt: null, ...NO_REQUEST };
  return { documentId, identity: sha256(body), ...absent, fault };
}

/** It is not a message at all, as opposed to one whose status word is unknown. */
export const isMalformed = (fault: MessageFault | undefined): fault is MessageFault =>
  fault !== undefined && fault.code !== 'unknown-status';

export const isDecision = (message: Message): message is Message & DecisionMessage =>
  DECISIONS.some((decision) => decision === message.status);

export const isEnding = (message: Message): message is Message & DecisionMessage =>
  message.status === 'Rejected' || message.status === 'Cancel';

/** A Rejected or Cancel ends its document whatever plan it carries, and a draft asks for nothing yet. */
export const proposesPlan = (message: Message) =>
  message.request !== null && !message.fault && message.status !== 'Draft' && !isEnding(message);

/** It does not say what it approves. */
export const isPlainApproval = ({ status, request }: Message) => status === 'Approved' && request === null;
