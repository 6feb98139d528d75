import type { Clock } from './base/clock.js';
import type { Database } from './base/database/database.js';
import type { MessageOutcome } from './base/generated/enums.js';
import type { Logger } from './base/log.js';
import type { Metrics } from './base/metrics.js';
import type { Settings } from './base/settings.js';
import type { Connector } from './calls/connector-api.js';
import type { ParsedMessage } from './inbox/message.js';
import type { Kind } from './plans/kind.js';

/** What every operation on plans is given. */
export interface Context {
  kinds: Kind[];
  clock: Clock;
  /** The calendar of new employees. */
  region: string;
  system: ApprovalSystem;
  countMessage(outcome: MessageOutcome): void;
}

/** What routes and background work are made from. */
export interface Parts {
  settings: Settings;
  database: Database;
  context: Context;
  log: Logger;
  metrics: Metrics;
}

export function kindOf({ kinds }: Pick<Context, 'kinds'>, plan: { kind: string }): Kind {
  const kind = kinds.find(({ name }) => name === plan.kind);
  if (!kind) throw new Error(`The kind ${plan.kind} is not registered`);
  return kind;
}

/** The company's approval system, as the lifecycle sees it. */
export interface ApprovalSystem {
  connector: Connector & Required<Pick<Connector, 'read'>>;
  /** What a message says, or nothing if it is about another form and must not be stored. */
  read(body: Uint8Array): ParsedMessage | undefined;
  /** A lookup's answer was asked for, so no filter drops it. It may be plain where the system's messages are not. */
  readAnswer(body: Uint8Array): ParsedMessage;
  /** A message in Leavebook's own form and words, as a connector gives it. */
  readPlain(body: Uint8Array): ParsedMessage;
  /** Whether Leavebook can ask it for a document. */
  createsDocuments: boolean;
  withdrawsDocuments: boolean;
  /** It mixes in other forms without naming them, so a parked message is nothing unusual. */
  otherForms: boolean;
}
