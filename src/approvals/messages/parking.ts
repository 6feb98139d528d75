import type { Transaction } from '../../base/database/database.js';
import { groupBy } from '../../base/lists.js';
import type { Changes } from '../changes.js';
import type { Plan } from '../plan.js';
import { judge } from './judge.js';
import { MESSAGE_COLUMNS, updateMessages, type StoredMessage } from './message-queries.js';

const parkedFor = (tx: Transaction, documentIds: string[]) => tx.rows<StoredMessage>`
  SELECT * FROM (SELECT ${MESSAGE_COLUMNS} FROM approval_messages WHERE "documentId" = ANY (${documentIds}::text[]) OFFSET 0) message
  WHERE outcome = 'parked' ORDER BY coalesce("occurredAt", "receivedAt"), id`;

/** The decisions that came before their plans. The caller has locked the documents. */
export async function openParking(tx: Transaction, changes: Changes, documentIds: string[]) {
  const parked = groupBy(
    documentIds.length > 0 ? await parkedFor(tx, documentIds) : [],
    ({ documentId }) => documentId,
  );
  const judged: StoredMessage[] = [];
  return {
    /** Call it once the plan has its approvalId. */
    release(plan: Plan): void {
      for (const message of parked.get(plan.approvalId ?? '') ?? [])
        judged.push({ ...message, ...judge(changes, message, plan) });
    },
    save: () => updateMessages(tx, judged, changes.at),
  };
}
