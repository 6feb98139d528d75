// A person's documents, and what the approval system has said about them or by them.
import type { Transaction } from '../../base/database/database.js';
import { fragment, type Sql } from '../../base/database/sql.js';
import { chunksOf, distinct } from '../../base/lists.js';
import type { ApprovalSystem } from '../../context.js';
import { bodyWithout, claimedAmong, forgetDocuments, markErased } from '../../inbox/erased.js';
import { isMalformed } from '../../inbox/message.js';
import { looksLikeTheirs, spellingsOf, withoutWords } from '../../people/mentions.rules.js';
import { wordsFor, type Traces } from './traces.rules.js';

const BODIES_AT_ONCE = 50;

/** Those that their plans have or had, and those that asked for a plan of theirs and never got one. */
export async function documentsOf(sql: Sql, employeeId: string, ids: string[]): Promise<string[]> {
  const found = await sql.rows<{ id: string }>`
    WITH RECURSIVE theirs (id) AS (
      SELECT "approvalId" FROM plans WHERE "employeeId" = ${employeeId}
      UNION SELECT "documentId" FROM plans JOIN drafts ON "planId" = plans.id WHERE "employeeId" = ${employeeId}
      UNION SELECT (payload ->> 'documentId') COLLATE "C" FROM plans JOIN jobs ON "planId" = plans.id WHERE "employeeId" = ${employeeId}
      UNION SELECT "documentId" FROM approval_messages WHERE id IN (
        SELECT (cause ->> 'ref')::uuid FROM plans JOIN plan_history ON "planId" = plans.id
        WHERE "employeeId" = ${employeeId} AND cause ->> 'code' IN ('message', 'applied-message'))
      UNION SELECT "documentId" FROM approval_messages WHERE "requestFor" = ANY (${ids}::text[])
      UNION SELECT "documentId" FROM approval_messages JOIN theirs ON original = theirs.id WHERE "requestFor" IS NULL
    )
    SELECT id FROM theirs
    WHERE id <> '' AND NOT EXISTS (SELECT FROM plans WHERE "approvalId" = theirs.id AND "employeeId" <> ${employeeId})`;
  return found.map(({ id }) => id);
}

/** A document that also names a colleague keeps what was said from then on, unless it was applied to their plan. */
export async function eraseDocuments(tx: Transaction, { ids, documentIds }: Traces): Promise<void> {
  await tx.prisma.approvalMessage.deleteMany({ where: { requestFor: { in: ids } } });
  const claimed = await claimedAmong(tx, [...documentIds]);
  await forgetDocuments(
    tx,
    [...documentIds].filter((id) => !claimed.has(id)),
  );
  await tx.run`
    DELETE FROM approval_messages message WHERE "documentId" = ANY (${[...claimed]}::text[]) AND (outcome = 'applied' OR arrival < (
      SELECT min(arrival) FROM approval_messages JOIN employee_names ON name = "requestFor" WHERE "documentId" = message."documentId"))`;
  await markErased(tx, [...claimed]);
}

/** In others' messages they are an approver, or the like. */
export async function blankBodies(tx: Transaction, system: ApprovalSystem, traces: Traces): Promise<void> {
  const words = wordsFor(traces);
  const holds = (texts: string[]) => fragment`EXISTS (
    SELECT FROM unnest(${distinct(texts.flatMap(spellingsOf))}::text[]) spelling WHERE position(convert_to(spelling, 'UTF8') IN body) > 0)`;
  const found = await tx.rows<{ id: string }>`
    SELECT id FROM approval_messages
    WHERE "approverId" = ANY (${traces.ids}::text[]) OR ${holds(words)} OR ("documentId" = '' AND ${holds([...traces.documentIds])})`;
  const { approvalMessage: messages } = tx.prisma;

  async function blank(id: string, body: Buffer) {
    const reading = system.read(body);
    // Their own was stored without its plan, under an earlier mapping or for a fault.
    const isTheirs = isMalformed(reading?.fault)
      ? looksLikeTheirs(body, traces.ids, traces.documentIds)
      : traces.ids.includes(reading?.requestFor ?? '');
    if (isTheirs) return messages.deleteMany({ where: { id } });
    const blanked = reading?.fault?.code === 'not-json' ? withoutWords(body, words) : bodyWithout(system, body, words);
    return blanked.equals(body) || messages.updateMany({ where: { id }, data: { body: new Uint8Array(blanked) } });
  }

  for (const chunk of chunksOf(found, BODIES_AT_ONCE)) {
    const where = { id: { in: chunk.map(({ id }) => id) } };
    for (const { id, body } of await messages.findMany({ where, select: { id: true, body: true } }))
      await blank(id, Buffer.from(body));
  }
}
