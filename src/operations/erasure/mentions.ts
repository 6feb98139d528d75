// Where others' records name a person: as an approver, as a caller, or in a list.
import type { Transaction } from '../../base/database/database.js';
import { chunksOf } from '../../base/lists.js';
import { rewriteEvents } from '../../messaging/outbox.js';
import { spellingsOf } from '../../people/mentions.rules.js';
import { blanker, ERASED, isTheirs, wordsFor, type Traces } from './traces.rules.js';

const ANSWERS_AT_ONCE = 50;

/** Whatever a record that names them must hold. */
const textsFor = (traces: Traces) => [...wordsFor(traces), ...traces.callers];

export async function blankColumns(tx: Transaction, { ids, callers }: Traces): Promise<void> {
  const { plan, approvalMessage, leaveNotice, noticeReceipt } = tx.prisma;
  const by = JSON.stringify({ by: ERASED });
  await tx.run`UPDATE plan_history SET cause = cause || ${by}::jsonb WHERE cause ->> 'by' = ANY (${callers}::text[])`;
  await tx.run`UPDATE permit_entries SET cause = cause || ${by}::jsonb WHERE cause ->> 'by' = ANY (${callers}::text[])`;
  await tx.run`
    UPDATE approval_messages SET finding = finding || ${by}::jsonb WHERE finding ->> 'by' = ANY (${callers}::text[])`;
  await tx.run`
    UPDATE jobs SET payload = jsonb_set(payload, '{cause}', payload -> 'cause' || ${by}::jsonb)
    WHERE payload #>> '{cause,by}' = ANY (${callers}::text[])`;
  await leaveNotice.updateMany({ where: { issuedBy: { in: callers } }, data: { issuedBy: ERASED } });
  await noticeReceipt.updateMany({ where: { recordedBy: { in: callers } }, data: { recordedBy: ERASED } });
  const asApprover = { where: { approverId: { in: ids } }, data: { approverId: null } };
  await approvalMessage.updateMany(asApprover);
  await plan.updateMany(asApprover);
}

/** An answer about others too is kept, since without it a repeat of its request would do the work again. */
export async function blankAnswers(tx: Transaction, traces: Traces): Promise<void> {
  const blank = blanker(traces);
  const { idempotencyKey: keys } = tx.prisma;
  const spellings = [...textsFor(traces), ...wordsFor(traces).flatMap(spellingsOf), ...traces.documentIds].map((text) =>
    JSON.stringify(text).slice(1, -1),
  );
  const found = await tx.rows<{ caller: string; key: string }>`
    SELECT caller, key FROM idempotency_keys
    WHERE EXISTS (SELECT FROM unnest(${spellings}::text[]) spelling WHERE strpos(answer, spelling) > 0)`;
  for (const chunk of chunksOf(found, ANSWERS_AT_ONCE)) {
    for (const { caller, key, answer } of await keys.findMany({ where: { OR: chunk } })) {
      const where = { caller, key };
      const reply = JSON.parse(answer ?? '{}') as { body?: unknown };
      const blanked = JSON.stringify(blank(reply));
      if (isTheirs(reply.body, traces)) await keys.deleteMany({ where });
      else if (blanked !== answer) await keys.updateMany({ where, data: { answer: blanked } });
    }
  }
}

export function blankEvents(tx: Transaction, traces: Traces): Promise<void> {
  const blank = blanker(traces);
  return rewriteEvents(tx, textsFor(traces), (event) =>
    isTheirs(event.data, traces) ? null : { ...event, data: blank(event.data) as object },
  );
}
