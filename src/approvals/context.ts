import type { Clock } from '../base/clock.js';
import type { MessageOutcome } from '../base/generated/enums.js';
import type { Kind } from './kind.js';
import type { MessageFormat } from './messages/reading.rules.js';

/** What every operation on plans is given. */
export interface Context {
  kinds: Kind[];
  clock: Clock;
  /** The calendar of new employees. */
  region: string;
  messageFormat: MessageFormat;
  /** Whether there is an approval service to call. */
  canRequestApproval: boolean;
  countMessage(outcome: MessageOutcome): void;
}

export function kindOf({ kinds }: Pick<Context, 'kinds'>, plan: { kind: string }): Kind {
  const kind = kinds.find(({ name }) => name === plan.kind);
  if (!kind) throw new Error(`The kind ${plan.kind} is not registered`);
  return kind;
}
