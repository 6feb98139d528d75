// What the person on call wants to know, as figures, metrics and warnings.
import type { Sql } from '../base/database/sql.js';
import { MS_A_DAY, yearOf } from '../base/dates.js';
import { distinct } from '../base/lists.js';
import type { Loop } from '../base/loop.js';
import { loadCalendar } from '../calendar/holidays.js';
import { readUnreadableRoom } from '../calls/unreadable-room.js';
import type { Parts } from '../context.js';
import { HELD_OUTCOMES } from '../inbox/message.js';
import type { Broker } from '../messaging/broker.js';
import { outboxLag } from '../messaging/feed.js';

/** A job that no process has taken up this long after it fell due is overdue. */
const OVERDUE_MS = 60_000;

/** Only the kinds that have a failing or overdue job. */
const troubledJobs = (sql: Sql, now: Date) => sql.rows<{ kind: string; failing: number; overdue: number }>`
  SELECT kind, count(*) FILTER (WHERE failing) AS failing, count(*) FILTER (WHERE overdue) AS overdue FROM (
    SELECT kind, attempts > 0 AS failing,
      "nextAttemptAt" < ${new Date(now.getTime() - OVERDUE_MS)} AND ("leaseUntil" IS NULL OR "leaseUntil" < now()) AS overdue
    FROM jobs
  ) job WHERE failing OR overdue GROUP BY kind ORDER BY kind`;

export async function readBacklog({ database: { sql }, context, settings }: Parts, hasBroker: boolean) {
  const { kinds, clock, system } = context;
  const counts = await sql.rows<{ outcome: string; count: number }>`
    SELECT outcome, count(*) FROM approval_messages WHERE outcome = ANY (${HELD_OUTCOMES}::"MessageOutcome"[]) GROUP BY outcome`;
  const countOf = (outcome: string) => counts.find((row) => row.outcome === outcome)?.count ?? 0;
  const [waiting] = await sql.rows<{ seconds: number }>`
    SELECT greatest(0, extract(epoch FROM now() - min("statusAt"))) AS seconds FROM plans
    WHERE kind = ANY (${kinds.map(({ name }) => name)}::text[]) AND status = 'InApproval'`;
  const outbox = await outboxLag(sql, hasBroker);
  return {
    held: { parked: countOf('parked'), conflict: countOf('conflict'), invalid: countOf('invalid') },
    parkedIsUsual: system.otherForms,
    unreadableCallbacks: await readUnreadableRoom(sql, settings),
    outboxPending: outbox.pending,
    outboxOldestSeconds: outbox.oldestSeconds,
    outboxRefusedSeconds: outbox.refusedSeconds,
    inApprovalOldestSeconds: waiting?.seconds ?? 0,
    jobs: await troubledJobs(sql, clock.now()),
  };
}

export function registerGauges(parts: Parts, broker: Broker): void {
  const { metrics } = parts;
  const held = metrics.gauge('held_messages', 'Approval messages that wait for a plan or a person', ['outcome']);
  const unreadable = metrics.gauge(
    'hook_unreadable_ratio',
    'How full the room for unreadable callbacks is. At 1, the hook refuses them',
  );
  const pending = metrics.gauge('outbox_pending', 'Events that the broker has not confirmed');
  const pendingAge = metrics.gauge(
    'outbox_oldest_seconds',
    'Age of the oldest event that the broker has not confirmed',
  );
  const refusedFor = metrics.gauge('outbox_refused_seconds', "How long a subscriber's full queue has held up events");
  const inApprovalAge = metrics.gauge('in_approval_oldest_seconds', 'The longest that any plan has been InApproval');
  const databaseUp = metrics.gauge('database_up', '1 if the database answered this scrape');
  const brokerUp = metrics.gauge('broker_up', '1 if this process is consuming, or able to publish', ['link']);
  const memory = metrics.gauge('resident_memory_bytes', 'Resident memory of this process');
  const failing = metrics.gauge('jobs_failing', 'Background jobs whose last attempt failed', ['kind']);
  const overdue = metrics.gauge('jobs_overdue', 'Background jobs that have waited over a minute for a worker', [
    'kind',
  ]);
  /** A kind that recovers must fall back to 0. */
  const reportedKinds = new Set<string>();

  async function refresh() {
    memory(process.memoryUsage.rss());
    const hasBroker = broker.state() !== 'off';
    if (hasBroker) {
      brokerUp(Number(broker.state() === 'up'), { link: 'consumer' });
      brokerUp(Number(broker.publishing()), { link: 'publisher' });
    }
    const backlog = await readBacklog(parts, hasBroker);
    databaseUp(1);
    for (const outcome of HELD_OUTCOMES)
      held(outcome === 'parked' && backlog.parkedIsUsual ? 0 : backlog.held[outcome], { outcome });
    unreadable(backlog.unreadableCallbacks.bytes / backlog.unreadableCallbacks.maxBytes);
    pending(backlog.outboxPending);
    pendingAge(backlog.outboxOldestSeconds);
    refusedFor(backlog.outboxRefusedSeconds);
    inApprovalAge(backlog.inApprovalOldestSeconds);
    for (const { kind } of backlog.jobs) reportedKinds.add(kind);
    for (const kind of reportedKinds) {
      const jobs = backlog.jobs.find((each) => each.kind === kind);
      failing(jobs?.failing ?? 0, { kind });
      overdue(jobs?.overdue ?? 0, { kind });
    }
  }
  metrics.onScrape(refresh, () => databaseUp(0));
}

/** Warns, at start and daily, while leave in this year or the next could not be counted for want of its holidays. */
export function calendarWatchLoop({ database: { sql }, context: { clock, region }, metrics, log }: Parts): Loop {
  const help = "0 if a region in use lacks next year's holidays, or this year's";
  const gauge = metrics.gauge('next_year_covered', help, ['region']);
  /** A region that falls out of use must not stay at 0. */
  let reported: string[] = [];

  async function findGaps() {
    const today = clock.today();
    const calendar = await loadCalendar(sql, { startDate: today, endDate: today });
    const inUse = await sql.rows<{ region: string }>`
      SELECT DISTINCT schedule ->> 'region' AS region
      FROM employees, jsonb_array_elements(schedules) WITH ORDINALITY listed (schedule, place)
      WHERE coalesce("lastWorkingDay" >= ${today}::date, true)
        AND coalesce(schedules -> place::int ->> 'from' > ${today}, true)`;
    const regions = distinct([region, ...inUse.map((row) => row.region)]);
    const gaps = [yearOf(today), yearOf(today) + 1]
      .map((year) => ({ year, regions: regions.filter((each) => !calendar.covers(each, year)) }))
      .filter((gap) => gap.regions.length > 0);
    reported = distinct([...reported, ...regions]);
    for (const each of reported) gauge(Number(!gaps.some((gap) => gap.regions.includes(each))), { region: each });
    return gaps;
  }
  metrics.onScrape(findGaps);

  async function runOnce() {
    for (const gap of await findGaps())
      log.warn(
        gap,
        `the holidays of ${gap.year} are not known, so leave in it is refused. Import them: POST /v1/imports/holidays?completeYear=${gap.year}`,
      );
    return undefined;
  }
  return { name: 'calendar-watch', everyMs: MS_A_DAY, runOnce };
}
