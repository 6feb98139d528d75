// Why an attempt at a call proved nothing. These are logged and listed, so none quotes an answer: it could echo a token.
import { sentenceFor, type FactOf } from '../base/wording.js';
import { describeReason, type Fault } from '../inbox/outcome-reasons.rules.js';

/** What a request was for. */
export type Purpose =
  'creation' | 'search' | 'lookup' | 'withdrawal' | 'listing' | 'preparation' | 'callback' | 'check' | 'request';

function hintFor(status: number): string {
  if (status === 401 || status === 403) return '. Check APPROVAL_SERVICE_TOKEN';
  if (status >= 300 && status < 400) return '. Redirects are not followed: set APPROVAL_SERVICE_URL to the final one';
  return status === 404 ? '. It has no such document, or APPROVAL_SERVICE_URL is wrong' : '';
}

export const CALL_FAULTS = {
  timeout: ({ ms }: { ms: number }) => `No answer within ${ms} ms`,
  'connection-failed': ({ cause }: { cause: string }) => `The connection failed (${cause})`,
  abandoned: () => 'The process gave up the call, as it stopped or lost its database',
  'unexpected-status': ({ purpose, status }: { purpose: Purpose; status: number }) =>
    `The ${purpose} was answered with ${status}${hintFor(status)}`,
  'answer-too-large': () => 'The answer is larger than 1 MiB',
  'unusable-answer': ({ purpose }: { purpose: Purpose }) =>
    `The answer to the ${purpose} lacks what it must have, such as a usable documentId`,
  'unreadable-lookup': ({ fault }: { fault: Fault }) =>
    `The answer to the lookup cannot be read: ${describeReason(fault)}`,
  'other-document': () => 'The answer to the lookup names another document',
  'still-undecided': () => 'The withdrawal was refused as too late, yet the document is undecided',
  'document-taken': ({ documentId }: { documentId: string }) =>
    `The service gave the documentId ${documentId}, which another plan has`,
  'unsafe-id': ({ documentId }: { documentId: string }) => `The documentId "${documentId}" cannot be part of a URL`,
  'vendor-code': ({ vendor, vendorCode, hint }: { vendor: string; vendorCode: string; hint: string }) =>
    `${vendor} answered with the code ${vendorCode}. ${hint}`,
  'not-set-up': () =>
    'The approval system that is set up cannot do this. Check APPROVAL_CONNECTOR and APPROVAL_SERVICE_URL',
  'connector-hung': ({ ms }: { ms: number }) => `The connector did nothing for ${ms} ms`,
  reported: ({ detail }: { detail: string }) => detail,
  internal: ({ detail }: { detail: string }) => `Leavebook failed: ${detail}`,
};

export type CallFault = FactOf<typeof CALL_FAULTS>;

export const describeCallFault = (fault: CallFault) => sentenceFor(CALL_FAULTS, fault);

export class CallFailure extends Error {
  constructor(
    readonly fault: CallFault,
    /** `isOutage`: other calls would fail too. */
    readonly pace: { isOutage?: boolean; retryAfter?: string } = {},
  ) {
    super(describeCallFault(fault));
  }
}
