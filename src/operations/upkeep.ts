import type { Database } from '../base/database/database.js';
import type { Logger } from '../base/log.js';
import type { Job } from '../base/loop.js';

export function upkeepJob({ connections: { upkeep } }: Database, log: Logger): Job {
  return { name: 'upkeep', everyMs: upkeep.everyMs, runOnce: () => upkeep.run(log).then(() => undefined) };
}
