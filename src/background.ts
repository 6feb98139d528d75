// All that the service does unasked.
import type { Loop } from './base/loop.js';
import { draftingLoops } from './calls/jobs.js';
import type { Parts } from './context.js';
import { heldMessageJobs } from './inbox/retry-jobs.js';
import type { Background } from './jobs/background.js';
import { workerLoop } from './jobs/worker.js';
import type { Broker } from './messaging/broker.js';
import { operationsWork } from './operations/background.js';
import { accrualWork } from './policies/background.js';
import { recountWork } from './year/built-in-holidays.js';
import { noticeWork } from './year/notices/background.js';

const FOLLOW_UP_SLOTS = 3;

export function backgroundLoops(parts: Parts, broker: Broker): Loop[] {
  const { database, context, log } = parts;
  const background: Background[] = [
    { jobs: heldMessageJobs(parts), loops: draftingLoops(parts) },
    ...[accrualWork, recountWork, noticeWork].map((workOf) => workOf(parts)),
    operationsWork(parts, broker),
  ];
  const followUps = { name: 'follow-ups', kinds: background.flatMap(({ jobs }) => jobs ?? []), slots: FOLLOW_UP_SLOTS };
  return [workerLoop(database, context.clock, log, followUps), ...background.flatMap((work) => work.loops ?? [])];
}
