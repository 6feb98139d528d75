// Where a person can be in the database, and how they are taken out. A test looks through every table for what is left.
import { isDeepStrictEqual } from 'node:util';
import { ERASED } from '../../base/callers.js';
import type { Transaction } from '../../base/database/database.js';
import { fragment, type Sql } from '../../base/database/sql.js';
import type { Edit } from '../../base/edit-log.js';
import { chunksOf, distinct } from '../../base/lists.js';
import { forgetInLongWork } from '../../bulk/long-work.js';
import type { ApprovalSystem } from '../../context.js';
import { bodyWithout, claimedAmong, forgetDocuments, markErased } from '../../inbox/erased.js';
import { isMalformed, QUEUED_MESSAGES } from '../../inbox/message.js';
import { rewriteEvents } from '../../messaging/outbox.js';
import { MAIL } from '../../notifications/mail/mails.js';
import { foldAddress } from '../../people/addresses.rules.js';
import { forgetDue } from '../../people/due.js';
import { possibleDocumentsIn, spellingsOf, withoutTheirParts, withoutWords } from '../../people/mentions.rules.js';
import { REFUSED_REQUESTS } from '../../plans/follow-ups.js';
import { plansOfDocuments } from '../../plans/plan-queries.js';
import { blankKeptCallbacks } from './kept-callbacks.js';
import { blankedFields, blanker, isTheirs, wordsFor, type Traces } from './traces.rules.js';

const ROWS_AT_ONCE = 50;

/**
 * Their documents are locked. It can be repeated. Events and answers go last, since they are copies of the rest.
 * `mayBeCopied` says that it removed something which open transactions may have read, and may write again.
 */
export async function removeTraces(tx: Transaction, system: ApprovalSystem, traces: Traces) {
  const employeeId = traces.ids[0] as string;
  // The function refuse_change lets this transaction, and no other, change what is append-only.
  await tx.run`SELECT set_config('leavebook.erasing', 'on', true)`;
  await endAccess(tx, traces);
  await eraseDocuments(tx, traces);
  await deleteJobs(tx, traces);
  await forgetDue(tx, employeeId);
  await deleteRecords(tx, traces);
  const messageIds = new Set([
    ...(await blankKeptCallbacks(tx, system, traces, (body) => blankedBody(tx, system, body, traces))),
    ...(await blankBodies(tx, system, traces)),
  ]);
  const asApprover = await blankApprover(tx, traces);
  await forgetInLongWork(tx, employeeId, textsFor(traces), blanker(traces));
  const inJobs = await blankCallerInJobs(tx, traces);
  await blankCaller(tx, traces);
  await blankEdits(tx, traces);
  await blankAnswers(tx, { ...traces, messageIds });
  await blankEvents(tx, traces);
  return { mayBeCopied: asApprover + inJobs > 0 };
}

/** Ends their keys and sessions, and forgets what they were answered. */
async function endAccess(tx: Transaction, traces: Traces): Promise<void> {
  const { apiKey, session } = tx.prisma;
  const { ids } = traces;
  const theirs = { employeeId: { in: ids } };
  // A token's or session's caller is via:role:employee:subject.
  await tx.run`
    DELETE FROM idempotency_keys WHERE caller IN (SELECT id::text FROM api_keys WHERE "employeeId" = ANY (${ids}::text[]))
      OR split_part(caller, ':', 3) = ANY (${ids.map(encodeURIComponent)}::text[])
      OR substring(caller FROM '^(?:[^:]*:){3}(.*)') = ANY (${ids}::text[])`;
  await apiKey.deleteMany({ where: theirs });
  // A name alone does not show that a key is theirs, and a program may depend on it.
  await apiKey.updateMany({ where: { name: { in: wordsFor(traces) } }, data: { name: ERASED } });
  const byClaim = { employeeId: { in: ids.map(foldAddress) } };
  await session.deleteMany({ where: { OR: [theirs, byClaim, { name: { in: ids } }, { subject: { in: ids } }] } });
}

/** Those that their plans have or had, and those that asked for a plan of theirs and never got one. */
export async function documentsOf(sql: Sql, ids: string[], known: string[] = []): Promise<string[]> {
  const found = await sql.rows<{ id: string }>`
    WITH RECURSIVE theirs (id) AS (
      SELECT "approvalId" FROM plans WHERE "employeeId" = ANY (${ids}::text[])
      UNION SELECT unnest(${known}::text[]) COLLATE "C"
      UNION SELECT "documentId" FROM plans JOIN drafts ON "planId" = plans.id WHERE "employeeId" = ANY (${ids}::text[])
      UNION SELECT (payload ->> 'documentId') COLLATE "C" FROM plans JOIN jobs ON "planId" = plans.id WHERE "employeeId" = ANY (${ids}::text[])
      UNION SELECT "documentId" FROM approval_messages WHERE id IN (
        SELECT (cause ->> 'ref')::uuid FROM plans JOIN plan_history ON "planId" = plans.id
        WHERE "employeeId" = ANY (${ids}::text[]) AND cause ->> 'code' IN ('message', 'applied-message'))
      UNION SELECT "documentId" FROM approval_messages WHERE "requestFor" = ANY (${ids}::text[])
      UNION SELECT "documentId" FROM approval_messages JOIN theirs ON original = theirs.id WHERE "requestFor" IS NULL
    )
    SELECT id FROM theirs
    WHERE id <> '' AND NOT EXISTS (SELECT FROM plans WHERE "approvalId" = theirs.id AND "employeeId" <> ALL (${ids}::text[]))`;
  return found.map(({ id }) => id);
}

/** A document that also names a colleague keeps what was said from then on, unless it was applied to their plan. */
async function eraseDocuments(tx: Transaction, { ids, documentIds }: Traces): Promise<void> {
  await tx.prisma.approvalMessage.deleteMany({ where: { requestFor: { in: ids } } });
  const claimed = await claimedAmong(tx, [...documentIds]);
  const theirsAlone = [...documentIds].filter((id) => !claimed.has(id));
  await forgetDocuments(tx, theirsAlone);
  await tx.run`
    DELETE FROM approval_messages message WHERE "documentId" = ANY (${[...claimed]}::text[]) AND (outcome = 'applied' OR arrival < (
      SELECT min(arrival) FROM approval_messages JOIN employee_names ON name = "requestFor" WHERE "documentId" = message."documentId"))`;
  await markErased(tx, [...claimed]);
}

const deleteJobs = (tx: Transaction, { ids, planIds, documentIds }: Traces) => tx.run`
  DELETE FROM jobs WHERE "planId" = ANY (${[...planIds]}::uuid[]) OR payload ->> 'documentId' = ANY (${[...documentIds]}::text[])
    OR kind = ${MAIL} AND payload ->> 'employeeId' = ANY (${ids}::text[])
    OR kind IN (${QUEUED_MESSAGES}, ${REFUSED_REQUESTS}) AND key = ANY (${[...documentIds]}::text[])
      AND NOT EXISTS (SELECT FROM approval_messages WHERE "documentId" = key)`;

async function deleteRecords({ prisma }: Transaction, { ids, planIds }: Traces): Promise<void> {
  const ofEmployee = { where: { employeeId: { in: ids } } };
  const ofPlans = { where: { planId: { in: [...planIds] } } };
  await prisma.draft.deleteMany(ofPlans);
  await prisma.planHistory.deleteMany(ofPlans);
  await prisma.booking.deleteMany(ofPlans);
  await prisma.plan.deleteMany(ofEmployee);
  await prisma.earlierSchedules.deleteMany(ofEmployee);
  await prisma.permitEntry.deleteMany(ofEmployee);
  await prisma.permit.deleteMany(ofEmployee);
  await prisma.overdraft.deleteMany(ofEmployee);
  await prisma.accrualState.deleteMany(ofEmployee);
  await prisma.noticeMail.deleteMany(ofEmployee);
  await prisma.noticeReceipt.deleteMany(ofEmployee);
  await prisma.noticeDue.deleteMany(ofEmployee);
  await prisma.leaveNotice.deleteMany(ofEmployee);
  await prisma.calendarFeed.deleteMany(ofEmployee);
  await prisma.payrollLine.deleteMany(ofEmployee);
  await prisma.payrollState.deleteMany(ofEmployee);
  await prisma.edit.deleteMany(ofEmployee);
  await prisma.employee.deleteMany(ofEmployee);
}

/** Nothing if the message is their own, and was stored without its plan: under an earlier mapping, or for a fault. */
async function blankedBody(sql: Sql, system: ApprovalSystem, body: Buffer, traces: Traces) {
  const words = wordsFor(traces);
  const parsed = system.read(body);
  if (!isMalformed(parsed?.fault))
    return traces.ids.includes(parsed?.requestFor ?? '') ? undefined : bodyWithout(system, body, words);
  const colleagues = await plansOfDocuments(sql, possibleDocumentsIn(body));
  const rest = withoutTheirParts(body, traces, new Set(colleagues.keys()));
  return rest && (parsed.fault.code === 'not-json' ? withoutWords(rest, words) : bodyWithout(system, rest, words));
}

/** In others' messages they are an approver, or one of several. Gives the ids of the messages that were theirs alone. */
async function blankBodies(tx: Transaction, system: ApprovalSystem, traces: Traces): Promise<Set<string>> {
  const { approvalMessage: messages } = tx.prisma;
  const holds = (texts: string[]) => fragment`EXISTS (
    SELECT FROM unnest(${distinct(texts.flatMap(spellingsOf))}::text[]) spelling WHERE position(convert_to(spelling, 'UTF8') IN body) > 0)`;
  const found = await tx.rows<{ id: string }>`
    SELECT id FROM approval_messages WHERE query IS NULL AND ("approverId" = ANY (${traces.ids}::text[]) OR ${holds(wordsFor(traces))}
      OR (("documentId" = '' OR outcome = 'invalid') AND ${holds([...traces.documentIds])}))`;

  const deleted = new Set<string>();
  for (const chunk of chunksOf(found, ROWS_AT_ONCE)) {
    const where = { id: { in: chunk.map(({ id }) => id) } };
    for (const { id, body } of await messages.findMany({ where, select: { id: true, body: true } })) {
      const blanked = await blankedBody(tx, system, Buffer.from(body), traces);
      if (!blanked) deleted.add(id);
      else if (!blanked.equals(body))
        await messages.updateMany({ where: { id }, data: { body: new Uint8Array(blanked) } });
    }
  }
  await messages.deleteMany({ where: { id: { in: [...deleted] } } });
  return deleted;
}

/** Gives the number of rows. */
async function blankApprover({ prisma }: Transaction, { ids }: Traces): Promise<number> {
  const asApprover = { where: { approverId: { in: ids } }, data: { approverId: null } };
  const messages = await prisma.approvalMessage.updateMany(asApprover);
  const plans = await prisma.plan.updateMany(asApprover);
  return messages.count + plans.count;
}

const BY_ERASED = JSON.stringify({ by: ERASED });

const blankCallerInJobs = (tx: Transaction, { callers }: Traces) => tx.run`
  UPDATE jobs SET payload = jsonb_set(payload, '{cause}', payload -> 'cause' || ${BY_ERASED}::jsonb)
  WHERE payload #>> '{cause,by}' = ANY (${callers}::text[])`;

async function blankCaller(tx: Transaction, { callers }: Traces): Promise<void> {
  const { leaveNotice, noticeReceipt, edit, payrollRun } = tx.prisma;
  const theirs = fragment`ANY (${callers}::text[])`;
  await tx.run`UPDATE plan_history SET cause = cause || ${BY_ERASED}::jsonb WHERE cause ->> 'by' = ${theirs}`;
  await tx.run`UPDATE permit_entries SET cause = cause || ${BY_ERASED}::jsonb WHERE cause ->> 'by' = ${theirs}`;
  await tx.run`UPDATE approval_messages SET finding = finding || ${BY_ERASED}::jsonb WHERE finding ->> 'by' = ${theirs}`;
  await leaveNotice.updateMany({ where: { issuedBy: { in: callers } }, data: { issuedBy: ERASED } });
  await noticeReceipt.updateMany({ where: { recordedBy: { in: callers } }, data: { recordedBy: ERASED } });
  const byThem = { where: { by: { in: callers } }, data: { by: ERASED } };
  await edit.updateMany(byThem);
  await payrollRun.updateMany(byThem);
}

async function blankEdits(tx: Transaction, traces: Traces): Promise<void> {
  const spellings = wordsFor(traces).map((word) => JSON.stringify(word));
  const found = await tx.rows<Pick<Edit, 'id' | 'fields'>>`
    SELECT id, fields FROM edits WHERE record IN ('employee', 'api-key')
      AND EXISTS (SELECT FROM unnest(${spellings}::text[]) spelling WHERE strpos(fields::text, spelling) > 0)`;
  for (const { id, fields } of found) {
    const blanked = blankedFields(fields, traces);
    if (!isDeepStrictEqual(blanked, fields))
      await tx.run`UPDATE edits SET fields = ${JSON.stringify(blanked)}::json WHERE id = ${id}::bigint`;
  }
}

/** Whatever a record that names them must hold. */
const textsFor = (traces: Traces) => [...wordsFor(traces), ...traces.callers];

/** An answer about others too is kept, since without it a repeat of its request would do the work again. */
async function blankAnswers(tx: Transaction, traces: Traces): Promise<void> {
  const blank = blanker(traces);
  const { idempotencyKey: keys } = tx.prisma;
  const records = [...traces.documentIds, ...(traces.messageIds ?? [])];
  const spellings = [...textsFor(traces), ...wordsFor(traces).flatMap(spellingsOf), ...records].map((text) =>
    JSON.stringify(text).slice(1, -1),
  );
  const found = await tx.rows<{ caller: string; key: string }>`
    SELECT caller, key FROM idempotency_keys
    WHERE EXISTS (SELECT FROM unnest(${spellings}::text[]) spelling WHERE strpos(answer, spelling) > 0)`;
  for (const chunk of chunksOf(found, ROWS_AT_ONCE)) {
    for (const { caller, key, answer } of await keys.findMany({ where: { OR: chunk } })) {
      const where = { caller, key };
      const reply = JSON.parse(answer ?? '{}') as { body?: unknown };
      const blanked = JSON.stringify(blank(reply));
      if (isTheirs(reply.body, traces)) await keys.deleteMany({ where });
      else if (blanked !== answer) await keys.updateMany({ where, data: { answer: blanked } });
    }
  }
}

function blankEvents(tx: Transaction, traces: Traces): Promise<void> {
  const blank = blanker(traces);
  return rewriteEvents(tx, textsFor(traces), (event) =>
    isTheirs(event.data, traces) ? null : { ...event, data: blank(event.data) as object },
  );
}
