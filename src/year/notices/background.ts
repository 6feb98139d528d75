import { dayNumber } from '../../base/dates.js';
import { sumOf } from '../../base/lists.js';
import type { Parts } from '../../context.js';
import type { Background } from '../../jobs/background.js';
import { openWindows } from './due.js';
import { NOTICE_STEPS } from './windows.rules.js';

const WATCH_EVERY_MS = 15 * 60_000;
/** Long enough to span a weekend. */
const CLOSING_DAYS = 4;

/** The gauges are set on a timer, because a scrape should not work out the whole company's balances. */
export function noticeWork({ database, context, metrics }: Parts): Background {
  const due = metrics.gauge('leave_notices_due', 'Employees who are owed a notice of unused leave today', ['step']);
  const closing = metrics.gauge(
    'leave_notices_closing',
    `Employees who are owed a notice whose window closes within ${CLOSING_DAYS} days`,
    ['step'],
  );
  async function runOnce() {
    const today = context.clock.today();
    const windows = await openWindows(database.sql, today);
    for (const step of NOTICE_STEPS) {
      const own = windows.filter((window) => window.step === step);
      const isClosing = ({ until }: { until: string }) => dayNumber(until) - dayNumber(today) <= CLOSING_DAYS;
      due(
        sumOf(own, ({ employees }) => employees),
        { step },
      );
      closing(
        sumOf(own.filter(isClosing), ({ employees }) => employees),
        { step },
      );
    }
    return undefined;
  }
  return { loops: [{ name: 'notice-watch', everyMs: WATCH_EVERY_MS, runOnce }] };
}
