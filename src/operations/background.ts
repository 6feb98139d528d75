// The timed work that keeps an installation in order.
import type { Database } from '../base/database/database.js';
import { MS_A_DAY, yearOf } from '../base/dates.js';
import { distinct } from '../base/lists.js';
import type { Logger } from '../base/log.js';
import type { Loop } from '../base/loop.js';
import type { Metrics } from '../base/metrics.js';
import { loadCalendar } from '../calendar/holidays.js';
import type { Context, Parts } from '../context.js';
import type { Background } from '../jobs/worker.js';
import type { Broker } from '../messaging/broker.js';
import { retentionLoop } from './retention.js';
import { registerGauges } from './status.js';

export function operationsWork({ settings, database, context, log, metrics }: Parts, broker: Broker): Background {
  registerGauges(metrics, database, context, broker);
  const { upkeep } = database.connections;
  return {
    loops: [
      calendarWatchLoop(database, context, metrics, log),
      retentionLoop(database, context.clock, {
        days: settings.RETENTION_DAYS,
        hasBroker: Boolean(settings.AMQP_URL),
        otherForms: context.system.otherForms,
      }),
      { name: 'upkeep', everyMs: upkeep.everyMs, runOnce: () => upkeep.run(log).then(() => undefined) },
    ],
  };
}

/** Warns, at start and daily, while leave in this year or the next could not be counted for want of its holidays. */
function calendarWatchLoop({ sql }: Database, { clock, region }: Context, metrics: Metrics, log: Logger): Loop {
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
  metrics.onScrape(async () => {
    await findGaps();
  });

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
