// Wiring, with plain arguments.
import { clockIn } from './base/clock.js';
import { createAdminKey, storedAdminKey } from './base/data-folder.js';
import { openDatabase } from './base/database/database.js';
import { migrate } from './base/database/migrate.js';
import type { Logger } from './base/log.js';
import { startLoop } from './base/loop.js';
import { Metrics } from './base/metrics.js';
import type { Settings } from './base/settings.js';
import { draftingLoops } from './calls/jobs.js';
import { connectApprovalSystem } from './connectors/connect.js';
import type { Context, Parts } from './context.js';
import { authenticatorFor } from './http/auth/authentication.js';
import { SignInCode } from './http/auth/sign-in-code.js';
import { createHttpApp } from './http/http-app.js';
import { OUTCOMES } from './inbox/message-queries.js';
import { heldMessageJobs } from './inbox/retry-jobs.js';
import { messageSink } from './inbox/sink.js';
import type { Background } from './jobs/background.js';
import { workerLoop } from './jobs/worker.js';
import { cancelRequestKind } from './kinds/cancel-request.js';
import { leaveKind } from './kinds/leave/leave-kind.js';
import { overtimeWork } from './kinds/overtime/background.js';
import { overtimeKind } from './kinds/overtime/overtime-kind.js';
import { tripKind } from './kinds/trip.js';
import { brokerFor } from './messaging/broker.js';
import { operationsWork } from './operations/background.js';
import type { Kind } from './plans/kind.js';
import { eventMask } from './plans/plan-view.js';
import { accrualWork } from './policies/background.js';
import { setUpLeaveTypes } from './policies/korea/leave-types.js';
import { recountWork } from './year/built-in-holidays.js';
import { noticeWork } from './year/notices/background.js';

export const KINDS: Kind[] = [leaveKind, tripKind, overtimeKind, cancelRequestKind];
const FOLLOW_UP_SLOTS = 3;

export type App = Awaited<ReturnType<typeof createApp>>;

/** Opens the database, and starts nothing yet. */
export async function createApp(settings: Settings, log: Logger, clock = clockIn(settings.TIME_ZONE)) {
  const metrics = new Metrics();
  const countMessages = metrics.counter('approval_messages_total', 'Deliveries of approval messages', ['outcome']);
  for (const outcome of OUTCOMES) countMessages(0, { outcome });
  const context: Context = {
    kinds: KINDS,
    clock,
    region: settings.REGION,
    system: await connectApprovalSystem({ settings, kinds: KINDS }),
    countMessage: (outcome) => countMessages(1, { outcome }),
  };

  const database = await openDatabase(settings);
  const parts: Parts = { settings, database, context, log, metrics };
  const broker = brokerFor({ ...parts, sink: messageSink(database, context, log), mask: eventMask(KINDS) });
  const background: Background[] = [
    { jobs: heldMessageJobs(parts), loops: draftingLoops(parts) },
    ...[accrualWork, recountWork, noticeWork, overtimeWork].map((workOf) => workOf(parts)),
    operationsWork(parts, broker),
  ];
  const followUps = { name: 'follow-ups', kinds: background.flatMap(({ jobs }) => jobs ?? []), slots: FOLLOW_UP_SLOTS };
  const loops = [workerLoop(database, clock, log, followUps), ...background.flatMap((work) => work.loops ?? [])];

  const adminKey = settings.ADMIN_API_KEY ?? storedAdminKey(settings.DATA_DIR) ?? createAdminKey(settings.DATA_DIR);
  const signInCode = new SignInCode(adminKey);
  const authenticate = authenticatorFor(parts, adminKey);
  let migrated = false;
  let stops: (() => Promise<void>)[] = [];
  const services = {
    ...parts,
    broker,
    authenticate,
    signInCode,
    isMigrated: () => migrated,
  };

  return {
    ...services,
    http: createHttpApp(services),
    loops,
    async migrate() {
      const applied = await migrate(database.connections);
      await setUpLeaveTypes(parts);
      migrated = true;
      return applied;
    },
    /** Starts the consumer, the relay and the timed work. */
    start() {
      stops = [broker.start(), ...loops.map((loop) => startLoop(loop, database, log))];
    },
    async close() {
      await Promise.all(stops.map((stop) => stop()));
      await database.close();
    },
  };
}
