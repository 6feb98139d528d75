import type { Clock } from '../base/clock.js';
import type { Database } from '../base/database/database.js';
import type { MessageOutcome } from '../base/generated/enums.js';
import type { Logger } from '../base/log.js';
import type { Metrics } from '../base/metrics.js';
import type { Settings } from '../base/settings.js';
import type { ApprovalSystem } from './connector.js';
import type { Kind } from './kind.js';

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
