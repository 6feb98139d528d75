import type { Reading } from './messages/message.js';

/** The company's approval system, as the lifecycle sees it. */
export interface ApprovalSystem {
  /** What a message says, or nothing if it is about another form and must not be stored. */
  read(body: Uint8Array): Reading | undefined;
  /** Whether Leavebook can ask it for a document. */
  createsDocuments: boolean;
}
