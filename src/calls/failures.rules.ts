import { describeCallFault, type CallFault } from '../base/sentences/approvals.js';

/** What a request was for. */
export type Purpose =
  'creation' | 'search' | 'lookup' | 'withdrawal' | 'listing' | 'preparation' | 'callback' | 'check' | 'request';

/** An attempt at a call proved nothing. */
export class CallFailure extends Error {
  constructor(
    readonly fault: CallFault,
    /** `isOutage`: other calls would fail too. */
    readonly pace: { isOutage?: boolean; retryAfter?: string } = {},
  ) {
    super(describeCallFault(fault));
  }
}
