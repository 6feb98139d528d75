// Late messages must not bring back someone who has been erased. Ids are remembered by hash, as they can name the person.
import type { Sql } from '../base/database/sql.js';
import { distinct } from '../base/lists.js';
import { sha256 } from '../base/secrets.js';
import type { ApprovalSystem } from '../context.js';
import { withoutMentions } from '../people/mentions.rules.js';
import { employeeIdsOf, erasedNamesAmong } from '../people/names.js';
import type { UnitOfWork } from '../plans/unit-of-work.js';
import type { Arrival, ParsedMessage } from './message.js';

const documentsIn = (messages: ParsedMessage[]) =>
  distinct(messages.flatMap(({ documentId, original }) => [documentId, original]));

async function erasedDocumentsAmong(sql: Sql, documentIds: string[]): Promise<Set<string>> {
  if (documentIds.length === 0) return new Set();
  const byHash = new Map(documentIds.map((id) => [sha256(id), id]));
  const erased = await sql.rows<{ hash: string }>`
    SELECT hash FROM erased_documents WHERE hash = ANY (${[...byHash.keys()]}::text[])`;
  return new Set(erased.flatMap(({ hash }) => byHash.get(hash) ?? []));
}

/** Those with a stored message that asks for the plan of someone who exists. */
export async function claimedAmong(sql: Sql, documentIds: string[]): Promise<Set<string>> {
  const claimed = await sql.rows<{ documentId: string }>`
    SELECT "documentId" FROM approval_messages JOIN employee_names ON name = "requestFor"
    WHERE "documentId" = ANY (${documentIds}::text[])`;
  return new Set(claimed.map(({ documentId }) => documentId));
}

/** It fits into a batch. Decisions about known plans cost it one look-up for each distinct approver. */
export async function readErased(sql: Sql, work: UnitOfWork, messages: ParsedMessage[]) {
  const unsure = messages.filter(({ documentId, request }) => request !== null || !work.planOf(documentId));
  const [documents, names] = await Promise.all([
    erasedDocumentsAmong(sql, documentsIn(unsure)),
    erasedNamesAmong(sql, distinct(messages.flatMap(({ approverId, requestFor }) => [approverId, requestFor]))),
  ]);
  return { documents, names };
}

type Erased = Awaited<ReturnType<typeof readErased>>;

/** Erased documents and requests about them, unless one has a plan or has been corrected to name a colleague. */
async function documentsToForget(work: UnitOfWork, messages: ParsedMessage[], erased: Erased): Promise<Set<string>> {
  const claimed = await claimedAmong(work.tx, documentsIn(messages));
  const employees = await employeeIdsOf(work.tx, distinct(messages.map(({ requestFor }) => requestFor)));
  for (const { documentId, requestFor } of messages) if (employees.has(requestFor ?? '')) claimed.add(documentId);

  const isNobodys = (id: string) => !work.planOf(id) && !claimed.has(id);
  const forgotten = new Set(documentsIn(messages).filter((id) => erased.documents.has(id) && isNobodys(id)));
  for (const { documentId, original } of messages)
    if (original && forgotten.has(original) && isNobodys(documentId)) forgotten.add(documentId);
  return forgotten;
}

export const markErased = ({ prisma }: Sql, documentIds: string[]) =>
  prisma.erasedDocument.createMany({ data: documentIds.map((id) => ({ hash: sha256(id) })), skipDuplicates: true });

export async function forgetDocuments(sql: Sql, documentIds: string[]): Promise<void> {
  const where = { documentId: { in: documentIds } };
  await sql.prisma.approvalMessage.deleteMany({ where });
  await sql.prisma.document.deleteMany({ where });
  await markErased(sql, documentIds);
}

/** Removes what is stored of erased people's documents, and gives the `messages` that are theirs. Their documents are locked. */
export async function forgetErased<M extends ParsedMessage>(work: UnitOfWork, messages: M[], erased: Erased) {
  if (erased.documents.size === 0) return new Set<M>();
  const forgotten = await documentsToForget(work, messages, erased);
  await forgetDocuments(work.tx, [...forgotten]);
  const predatesCorrection = ({ documentId, requestFor }: ParsedMessage) =>
    erased.documents.has(documentId) && erased.names.has(requestFor ?? '');
  return new Set(messages.filter((parsed) => forgotten.has(parsed.documentId) || predatesCorrection(parsed)));
}

/** A colleague's message without `words`. It still says the same when it is retried, but for an approver among them. */
export function bodyWithout(system: ApprovalSystem, body: Buffer, words: string[]): Buffer {
  const parsed = system.read(body);
  const loses = words.includes(parsed?.approverId ?? '') && { approverId: null };
  const meaningOf = (read?: ParsedMessage) => JSON.stringify(read && { ...read, ...loses, identity: null });
  return withoutMentions(body, words, (other) => meaningOf(system.read(other)) === meaningOf(parsed));
}

export function withoutErasedApprover(system: ApprovalSystem, arrival: Arrival, { names }: Erased): Arrival {
  const { body, parsed } = arrival;
  if (!parsed.approverId || !names.has(parsed.approverId)) return arrival;
  return { body: bodyWithout(system, body, [parsed.approverId]), parsed: { ...parsed, approverId: null } };
}
