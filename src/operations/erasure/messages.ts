// A person's documents, and what the approval system has said about them or by them.
import type { ApprovalSystem } from '../../approvals/connector.js';
import type { Reading } from '../../approvals/messages/message.js';
import type { Transaction } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import { chunksOf, distinct } from '../../base/lists.js';
import { sha256 } from '../../base/secrets.js';
import { spellingsOf, withoutValues, withoutWords } from './bodies.rules.js';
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

export async function eraseDocuments({ prisma }: Transaction, { ids, documentIds }: Traces): Promise<void> {
  const documentId = { in: [...documentIds] };
  await prisma.approvalMessage.deleteMany({ where: { OR: [{ documentId }, { requestFor: { in: ids } }] } });
  await prisma.document.deleteMany({ where: { documentId } });
  const hashes = documentId.in.map((id) => ({ hash: sha256(id) }));
  await prisma.erasedDocument.createMany({ data: hashes, skipDuplicates: true });
}

const meaningOf = (reading: Reading | undefined) =>
  JSON.stringify(reading && { ...reading, approverId: null, identity: null });

/** In others' messages they are an approver, or the like. A held message must still say the same when it is retried. */
export async function blankBodies(tx: Transaction, system: ApprovalSystem, traces: Traces): Promise<void> {
  const words = wordsFor(traces);
  const spellings = distinct(words.flatMap(spellingsOf));
  const found = await tx.rows<{ id: string }>`
    SELECT id FROM approval_messages WHERE "approverId" = ANY (${traces.ids}::text[]) OR EXISTS (
      SELECT FROM unnest(${spellings}::text[]) spelling
      WHERE position(convert_to(CASE outcome WHEN 'invalid' THEN spelling ELSE '"' || spelling || '"' END, 'UTF8') IN body) > 0)`;
  const { approvalMessage: messages } = tx.prisma;

  async function blank(id: string, body: Buffer) {
    const reading = system.read(body);
    // It was stored without its plan, under an earlier mapping or for a fault.
    if (traces.ids.includes(reading?.requestFor ?? '')) return messages.deleteMany({ where: { id } });
    const blanked =
      reading?.fault?.code === 'not-json'
        ? withoutWords(body, words)
        : withoutValues(body, words, (other) => meaningOf(system.read(other)) === meaningOf(reading));
    return blanked.equals(body) || messages.updateMany({ where: { id }, data: { body: new Uint8Array(blanked) } });
  }

  for (const chunk of chunksOf(found, BODIES_AT_ONCE)) {
    const where = { id: { in: chunk.map(({ id }) => id) } };
    for (const { id, body } of await messages.findMany({ where, select: { id: true, body: true } }))
      await blank(id, Buffer.from(body));
  }
}
