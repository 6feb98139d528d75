import type { Context } from '../approvals/context.js';
import type { Database } from '../base/database/database.js';
import { MS_A_DAY, yearOf } from '../base/dates.js';
import { distinct } from '../base/lists.js';
import type { Logger } from '../base/log.js';
import type { Job } from '../base/loop.js';
import type { Metrics } from '../base/metrics.js';
import { loadCalendar } from '../calendar/holidays.js';

/** Warns, at start and daily, while leave in the next year could not be counted for want of its holidays. */
export function calendarWatchJob({ sql }: Database, { clock, region }: Context, metrics: Metrics, log: Logger): Job {
  const gauge = metrics.gauge('next_year_covered', "1 if next year's holidays are known for a region in use", [
    'region',
  ]);

  async function uncoveredRegions() {
    const year = yearOf(clock.today()) + 1;
    const calendar = await loadCalendar(sql, { startDate: `${year}-01-01`, endDate: `${year}-01-01` });
    const inUse = await sql.rows<{ region: string }>`SELECT DISTINCT region FROM employees`;
    const regions = distinct([region, ...inUse.map((row) => row.region)]);
    for (const each of regions) gauge(Number(calendar.covers(each, year)), { region: each });
    return { year, regions: regions.filter((each) => !calendar.covers(each, year)) };
  }
  metrics.onScrape(async () => {
    await uncoveredRegions();
  });

  async function runOnce() {
    const { year, regions } = await uncoveredRegions();
    if (regions.length > 0)
      log.warn(
        { year, regions },
        `the holidays of ${year} are not known, so leave in it is refused. Import them: POST /v1/imports/holidays`,
      );
    return undefined;
  }
  return { name: 'calendar-watch', everyMs: MS_A_DAY, runOnce };
}
