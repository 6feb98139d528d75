import { randomUUID } from 'node:crypto';
import type { Transaction } from '../base/database/database.js';
import { commaList, fragment } from '../base/database/sql.js';
import { chunksOf } from '../base/lists.js';

export interface NewEvent {
  type: string;
  subject: string;
  data: object;
}

export interface CloudEvent extends NewEvent {
  specversion: '1.0';
  id: string;
  source: 'leavebook';
  time: string;
  datacontenttype: 'application/json';
}

/** A row for each event would cost more than the decision itself. Readers take whole rows, so rows stay small. */
export const EVENTS_A_ROW = 250;

/** Events about one subject must be written while it is locked: that is what keeps them in order. */
export async function writeEvents(tx: Transaction, events: NewEvent[], time: string): Promise<void> {
  if (events.length === 0) return;
  const rows = chunksOf(events, EVENTS_A_ROW).map((batch) => {
    const lines = batch.map(({ type, subject, data }) =>
      JSON.stringify({
        specversion: '1.0',
        id: randomUUID(),
        source: 'leavebook',
        type,
        subject,
        time,
        datacontenttype: 'application/json',
        data,
      } satisfies CloudEvent),
    );
    return fragment`(${lines.length}::int, ${time}::timestamptz, ${lines.join('\n')})`;
  });
  tx.signal('outbox');
  await tx.write`INSERT INTO outbox (count, "createdAt", events) VALUES ${commaList(rows)}`;
}
