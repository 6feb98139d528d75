import type { Database } from '../base/database/database.js';
import type { Logger } from '../base/log.js';
import type { Loop } from '../base/loop.js';

export function upkeepLoop({ connections: { upkeep } }: Database, log: Logger): Loop {
  return { name: 'upkeep', everyMs: upkeep.everyMs, runOnce: () => upkeep.run(log).then(() => undefined) };
}
