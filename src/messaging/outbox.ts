import { randomUUID } from 'node:crypto';
import type { Transaction } from '../base/database/database.js';
import { commaList, fragment, type Sql } from '../base/database/sql.js';
import { chunksOf } from '../base/lists.js';
import { isOnRequest } from './event-types.rules.js';

export interface NewEvent {
  type: string;
  subject: string;
  data: object;
  /** By default, that of its transaction. */
  traceparent?: string;
}

export interface CloudEvent extends NewEvent {
  specversion: '1.0';
  id: string;
  source: 'leavebook';
  time: string;
  datacontenttype: 'application/json';
}

export const cloudEventOf = ({ type, subject, data, traceparent }: NewEvent, time: string): CloudEvent => ({
  specversion: '1.0',
  id: randomUUID(),
  source: 'leavebook',
  type,
  subject,
  time,
  datacontenttype: 'application/json',
  traceparent,
  data,
});

/** Whom it is about, if anyone. */
export const employeeOf = ({ data }: CloudEvent) => (data as { employeeId?: string }).employeeId;

/** Gives the way to hide what is confidential in an event, which returns the same object if nothing is. */
export type EventMask = (sql: Sql) => Promise<(event: CloudEvent) => CloudEvent>;

/** A row for each event would cost more than the decision itself. Readers take whole rows, so rows stay small. */
export const EVENTS_A_ROW = 250;

/** Events about one subject must be written while it is locked: that is what keeps them in order. */
export async function writeEvents(tx: Transaction, events: NewEvent[], time: string): Promise<void> {
  if (events.length === 0) return;
  const rows = chunksOf(events, EVENTS_A_ROW).map((batch) => {
    const lines = batch.map(({ type, subject, data, traceparent = tx.traceparent }) =>
      JSON.stringify(cloudEventOf({ type, subject, data, traceparent }, time)),
    );
    const onRequest = batch.every(({ type }) => isOnRequest(type));
    return fragment`(${lines.length}::int, ${time}::timestamptz, ${lines.join('\n')}, ${onRequest}::boolean)`;
  });
  tx.signal('outbox');
  await tx.write`INSERT INTO outbox (count, "createdAt", events, "onRequest") VALUES ${commaList(rows)}`;
}

const ROWS_A_REWRITE = 50;

/**
 * Passes each stored event that holds one of `texts` through `rewrite`. One that it turns to null becomes an empty line,
 * so every position stays. It reads the whole outbox, so it belongs in a bulk transaction.
 */
export async function rewriteEvents(
  tx: Transaction,
  texts: string[],
  rewrite: (event: CloudEvent) => CloudEvent | null,
): Promise<void> {
  const spellings = texts.map((text) => JSON.stringify(text).slice(1, -1));
  const rewriteLine = (line: string) => {
    if (!spellings.some((spelling) => line.includes(spelling))) return line;
    const event = rewrite(JSON.parse(line) as CloudEvent);
    return event ? JSON.stringify(event) : '';
  };
  const found = await tx.rows<{ id: number }>`
    SELECT id FROM outbox WHERE EXISTS (SELECT FROM unnest(${spellings}::text[]) spelling WHERE strpos(events, spelling) > 0)
    ORDER BY id`;
  for (const chunk of chunksOf(found, ROWS_A_REWRITE)) {
    const rows = await tx.rows<{ id: number; events: string }>`
      SELECT id, events FROM outbox WHERE id = ANY (${chunk.map(({ id }) => id)}::bigint[]) ORDER BY id FOR UPDATE`;
    for (const { id, events } of rows) {
      const rewritten = events.split('\n').map(rewriteLine).join('\n');
      if (rewritten !== events) await tx.write`UPDATE outbox SET events = ${rewritten} WHERE id = ${id}`;
    }
  }
}
