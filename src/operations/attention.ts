// What waits for a person. The status, the console and `attention.raised` all count it here.
import { fragment, type Fragment, type Sql } from '../base/database/sql.js';
import {
  ATTENTION_NAMES,
  LONG_PARKED_MS,
  type AttentionCounts,
  type AttentionName,
} from '../base/sentences/attention.js';
import { IS_OWED, IS_STUCK } from '../calls/calls.js';
import type { Context } from '../context.js';
import { mailOutage, REFUSED_MAILS } from '../notifications/mail/mails.js';
import { WEBHOOKS_NEEDING_ATTENTION } from '../notifications/webhooks/webhook-queries.js';
import { NOTICES_DUE } from '../year/notices/due.js';
import { withoutLeave } from './without-leave.js';

const CONFLICTS = fragment`SELECT "documentId" FROM approval_messages WHERE outcome = 'conflict'`;
const REFUSED = fragment`${CONFLICTS} AND finding ->> 'code' = 'refused'`;

/**
 * For each count, a SELECT of one column, with a key for each item. A key that was not there before raises an event. So it
 * must stay the same while the trouble lasts, and a failure to deliver that event must not make another key.
 */
export function waitingItems({ clock, kinds, system }: Context): Record<AttentionName, Fragment> {
  const parkedBefore = new Date(clock.now().getTime() - LONG_PARKED_MS);
  return {
    noticesDue: NOTICES_DUE,
    undecidedRequests: fragment`
      SELECT id FROM plans WHERE kind = ANY (${kinds.map(({ name }) => name)}::text[]) AND status = 'Planned'`,
    refusedDocuments: fragment`${REFUSED} GROUP BY 1`,
    conflicts: fragment`${CONFLICTS} EXCEPT ${REFUSED}`,
    invalidMessages: fragment`SELECT id FROM approval_messages WHERE outcome = 'invalid'`,
    // A sender that mixes in other forms parks messages all day.
    parkedDecisions: fragment`
      SELECT DISTINCT "documentId" FROM approval_messages
      WHERE NOT ${system.otherForms} AND outcome = 'parked' AND "receivedAt" < ${parkedBefore}`,
    failingCalls: fragment`SELECT id FROM jobs WHERE ${IS_STUCK} AND ${IS_OWED}`,
    refusedMails: REFUSED_MAILS,
    mailOutage: mailOutage(clock.now()),
    // RabbitMQ does not say which queue refused, so this is 0 or 1.
    fullQueue: fragment`SELECT "refusedSince" FROM feed WHERE "refusedSince" IS NOT NULL AND "hasBroker"`,
    failingWebhooks: WEBHOOKS_NEEDING_ATTENTION,
    employeesWithoutLeave: fragment`SELECT "employeeId" ${withoutLeave(clock.today())}`,
  };
}

/** These counts may read a row for every employee. */
export const COSTLY: AttentionName[] = ['noticesDue', 'employeesWithoutLeave'];

async function countItems(sql: Sql, items: Record<AttentionName, Fragment>): Promise<AttentionCounts> {
  const counts = await sql.batch((batch) =>
    ATTENTION_NAMES.map((name) => batch.rows<{ count: number }>`SELECT count(*) FROM (${items[name]}) item`),
  );
  return Object.fromEntries(ATTENTION_NAMES.map((name, index) => [name, counts[index]?.[0]?.count])) as AttentionCounts;
}

export const countAttention = (sql: Sql, context: Context) => countItems(sql, waitingItems(context));

/** The costly counts are of the items that `attentionLoop` last saw. */
export function countAttentionCheaply(sql: Sql, context: Context): Promise<AttentionCounts> {
  const items = waitingItems(context);
  for (const name of COSTLY) items[name] = fragment`SELECT key FROM attention_items WHERE name = ${name}`;
  return countItems(sql, items);
}
