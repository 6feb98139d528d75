// The event that a document's plan was refused. Its employee would otherwise take the approval system's word for it.
import { z } from 'zod';
import type { Sql } from '../base/database/sql.js';
import { distinct, indexBy } from '../base/lists.js';
import { codeOf } from '../base/sentences/approvals.js';
import { writeEvents } from '../messaging/outbox.js';
import { employeeIdsOf } from '../people/names.js';
import type { UnitOfWork } from '../plans/unit-of-work.js';
import { isRefused, type Message } from './message.js';

export const DOCUMENT_REFUSED = 'document.refused';

export const documentRefusalSchema = z.object({
  employeeId: z.string(),
  documentId: z.string(),
  code: z.string().describe("The held message's code, such as `insufficient-balance`"),
});
export type DocumentRefusal = z.output<typeof documentRefusalSchema>;

type Held = Pick<Message, 'documentId' | 'finding' | 'request'>;

/** The stored messages that carry a plan and wait for a person, in order of arrival. */
const heldWithPlans = (sql: Sql, documentIds: string[]) => sql.rows<Held>`
  SELECT "documentId", finding, request FROM approval_messages
  WHERE "documentId" = ANY (${documentIds}::text[]) AND outcome IN ('conflict', 'invalid') AND request IS NOT NULL
  ORDER BY arrival`;

const causeOf = ({ finding }: Held) => (finding ? codeOf(finding) : '');
const keyOf = (message: Held) => `${causeOf(message)} ${message.documentId}`;

function lacksItsPlan(work: UnitOfWork, message: Message): boolean {
  if (message.request === null || (message.outcome !== 'conflict' && message.outcome !== 'invalid')) return false;
  // A later revision speaks for the document then.
  if (causeOf(message) === 'overtaken') return false;
  return isRefused(message) || !work.planOf(message.documentId);
}

/**
 * Writes one event for each document and cause that is not held yet, so call it before the messages are stored. Unless
 * one of them was refused, it asks the database nothing.
 */
export async function announceRefusals(work: UnitOfWork, messages: Message[]): Promise<void> {
  const refused = messages.filter((message) => lacksItsPlan(work, message));
  if (refused.length === 0) return;
  const [held, idsByName] = await work.tx.batch((batch) => [
    heldWithPlans(batch, distinct(refused.map(({ documentId }) => documentId))),
    employeeIdsOf(batch, distinct(refused.map(({ requestFor }) => requestFor))),
  ]);
  const announced = new Set(held.map(keyOf));
  const events = [...indexBy(refused, keyOf)].flatMap(([key, message]) => {
    const { documentId, requestFor, original, traceparent } = message;
    const employeeId = requestFor ? idsByName.get(requestFor) : work.planOf(original)?.employeeId;
    if (!employeeId || announced.has(key)) return [];
    const data: DocumentRefusal = { employeeId, documentId, code: causeOf(message) };
    return { type: DOCUMENT_REFUSED, subject: documentId, data, traceparent: traceparent ?? undefined };
  });
  await writeEvents(work.tx, events, work.at);
}

/** The plan that the document asks for, unchecked. Nothing once it is no longer held for that cause. */
export async function refusedRequestOf(sql: Sql, documentId: string, code: string) {
  const request = (await heldWithPlans(sql, [documentId])).findLast((held) => causeOf(held) === code)?.request;
  return request ? (JSON.parse(request) as Record<string, unknown>) : undefined;
}
