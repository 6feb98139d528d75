// Wiring, with plain arguments.
import type { Context } from './approvals/context.js';
import { approvalJobs } from './approvals/drafting/jobs.js';
import type { Kind } from './approvals/kind.js';
import { loadMapping } from './approvals/messages/mapping-file.js';
import { OUTCOMES } from './approvals/messages/message-queries.js';
import { messageSink } from './approvals/messages/sink.js';
import { clockIn } from './base/clock.js';
import { createAdminKey, storedAdminKey } from './base/data-folder.js';
import { openDatabase } from './base/database/database.js';
import { migrate } from './base/database/migrate.js';
import type { Logger } from './base/log.js';
import { startLoop, type Job } from './base/loop.js';
import { Metrics } from './base/metrics.js';
import type { Settings } from './base/settings.js';
import { authenticatorFor } from './http/auth/authentication.js';
import { SignInCode } from './http/auth/sign-in-code.js';
import { createHttpApp } from './http/http-app.js';
import { leaveKind } from './kinds/leave/leave-kind.js';
import { accrualJob } from './kinds/leave/permits/accrual.js';
import { overtimeKind } from './kinds/overtime/overtime-kind.js';
import { tripKind } from './kinds/trip/trip-kind.js';
import { brokerFor } from './messaging/broker.js';
import { calendarWatchJob } from './operations/calendar-watch.js';
import { retentionJob } from './operations/retention.js';
import { registerGauges } from './operations/status.js';
import { upkeepJob } from './operations/upkeep.js';

const KINDS: Kind[] = [leaveKind, tripKind, overtimeKind];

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
    messageFormat: { timeZone: settings.TIME_ZONE, ...loadMapping(settings.APPROVAL_MAPPING) },
    canRequestApproval: Boolean(settings.APPROVAL_SERVICE_URL),
    countMessage: (outcome) => countMessages(1, { outcome }),
  };

  const database = await openDatabase(settings);
  const broker = brokerFor(settings, database, messageSink(database, context, log), log, metrics);
  registerGauges(metrics, database, context, broker);
  const jobs: Job[] = [
    ...approvalJobs(database, context, settings, log, metrics),
    accrualJob(database, context, log),
    calendarWatchJob(database, context, metrics, log),
    retentionJob(database, clock, { days: settings.RETENTION_DAYS, hasBroker: Boolean(settings.AMQP_URL) }),
    upkeepJob(database, log),
  ];

  const adminKey = settings.ADMIN_API_KEY ?? storedAdminKey(settings.DATA_DIR) ?? createAdminKey(settings.DATA_DIR);
  const signInCode = new SignInCode(adminKey);
  const authenticate = authenticatorFor({ sql: database.sql, adminKey, settings, log });
  let migrated = false;
  let stops: (() => Promise<void>)[] = [];
  const services = {
    settings,
    database,
    context,
    log,
    metrics,
    broker,
    authenticate,
    signInCode,
    isMigrated: () => migrated,
  };

  return {
    ...services,
    http: createHttpApp(services),
    jobs,
    async migrate() {
      const applied = await migrate(database.connections);
      migrated = true;
      return applied;
    },
    /** Starts the consumer, the relay and the timed work. */
    start() {
      stops = [broker.start(), ...jobs.map((job) => startLoop(job, database, log))];
    },
    async close() {
      await Promise.all(stops.map((stop) => stop()));
      await database.close();
    },
  };
}
