import type { Connector } from './connector-api.js';
import type { Reading } from './messages/message.js';

/** The company's approval system, as the lifecycle sees it. */
export interface ApprovalSystem {
  connector: Connector & Required<Pick<Connector, 'read'>>;
  /** What a message says, or nothing if it is about another form and must not be stored. */
  read(body: Uint8Array): Reading | undefined;
  /** A lookup's answer was asked for, so no filter drops it. It may be plain where the system's messages are not. */
  readAnswer(body: Uint8Array): Reading;
  /** A message in Leavebook's own form and words, as a connector gives it. */
  readPlain(body: Uint8Array): Reading;
  /** Whether Leavebook can ask it for a document. */
  createsDocuments: boolean;
  withdrawsDocuments: boolean;
  /** It mixes in other forms without naming them, so a parked message is nothing unusual. */
  otherForms: boolean;
}
