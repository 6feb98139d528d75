import type { Clock } from '../base/clock.js';
import { byDeadline, type Database } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import type { Metrics } from '../base/metrics.js';
import { ACTION, CALL_ACTIONS, IS_OWED, type CallAction } from './calls.js';

/** The other calls mostly wait on purpose. */
const AWAITED = ['create', 'withdraw', 'fetch'] as const;

const readCalls = (sql: Sql) => sql.rows<{ action: CallAction; pending: number; failing: number; oldest: string }>`
  SELECT ${ACTION} AS action, count(*) AS pending, count(*) FILTER (WHERE attempts > 0) AS failing, min("createdAt") AS oldest
  FROM jobs WHERE (${ACTION} <> 'reconcile' OR attempts > 0) AND ${IS_OWED} GROUP BY kind`;

/** Gives the counter of attempts. The gauges work with no approval service set too, when calls may be left waiting. */
export function registerCallMetrics(metrics: Metrics, database: Database, clock: Clock) {
  const count = metrics.counter('approval_call_attempts_total', 'Attempts at calls to the approval service', [
    'action',
    'result',
  ]);
  for (const action of CALL_ACTIONS) for (const result of ['ok', 'failed']) count(0, { action, result });
  const failing = metrics.gauge('approval_calls_failing', 'Calls whose last attempt failed', ['action']);
  const pending = metrics.gauge('approval_calls_pending', 'Documents still to be created, withdrawn or fetched', [
    'action',
  ]);
  const age = metrics.gauge('approval_calls_oldest_seconds', 'The longest that one of those has waited', ['action']);

  metrics.onScrape(async () => {
    const rows = await byDeadline(readCalls(database.sql), Date.now() + 5000);
    const rowOf = (action: CallAction) => rows.find((row) => row.action === action);
    for (const action of CALL_ACTIONS) failing(rowOf(action)?.failing ?? 0, { action });
    for (const action of AWAITED) {
      const row = rowOf(action);
      pending(row?.pending ?? 0, { action });
      age(row ? Math.max(0, clock.now().getTime() - Date.parse(row.oldest)) / 1000 : 0, { action });
    }
  });
  return count;
}
