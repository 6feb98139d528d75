import { validate as isUuid } from 'uuid';
import { andIf, fragment, type Sql } from '../base/database/sql.js';
import { Table } from '../base/database/table.js';
import { MessageOutcome } from '../base/generated/enums.js';
import { notFound } from '../base/problem.js';
import type { Kind } from '../plans/kind.js';
import type { PlanStatus } from '../plans/plan.js';
import { DECISIONS } from '../plans/state-table.rules.js';
import { withRevision } from './carried-plan.rules.js';
import { MESSAGES_AT_ONCE, QUEUED_MESSAGES, type Identified, type Message } from './message.js';

export const OUTCOMES = Object.values(MessageOutcome);

const REWRITTEN = {
  documentId: 'text',
  identity: 'text',
  status: 'text',
  approverId: 'text',
  rejectReason: 'text',
  occurredAt: 'timestamptz',
  request: 'text',
  requestFor: 'text',
  original: 'text',
  outcome: '"MessageOutcome"',
  finding: 'jsonb',
  lastProblem: 'jsonb',
};
const STORED = { id: 'uuid', ...REWRITTEN, traceparent: 'text', deliveries: 'int', receivedAt: 'timestamptz' };

type Row = Omit<Message, 'fault' | 'revision'>;
export type NewMessage = Message & { body: string };
const messagesTable = new Table<Row>('approval_messages', STORED);
const withBodies = new Table<Row & { body: string }>('approval_messages', { ...STORED, body: 'bytea' });
const asHandled = new Table<Row & { handledAt: string }>('approval_messages', { ...STORED, handledAt: 'timestamptz' });

/** They get their numbers of arrival in this order. */
export const insertMessages = (sql: Sql, messages: NewMessage[]) => withBodies.insert(sql, messages);

/** Stores a later outcome. */
export const updateMessages = (sql: Sql, messages: Message[], handledAt: string) =>
  asHandled.update(
    sql,
    messages.map((message) => ({ ...message, handledAt })),
    'id',
    [...(Object.keys(REWRITTEN) as (keyof typeof REWRITTEN)[]), 'handledAt'],
  );

/** Each id counts as often as it is given. */
export async function addDeliveries(sql: Sql, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await sql.write`
    UPDATE approval_messages stored SET deliveries = stored.deliveries + given.count
    FROM (SELECT id, count(*) FROM unnest(${ids}::uuid[]) id GROUP BY id) given WHERE stored.id = given.id`;
}

/** The stored messages that any of these would repeat. */
export function findRepeated(sql: Sql, messages: Identified[]) {
  return sql.rows<Identified & { id: string }>`
    SELECT found.* FROM ${messagesTable.given(messages, ['documentId', 'identity'])}, LATERAL (
      SELECT id, "documentId", identity FROM approval_messages
      WHERE "documentId" = given."documentId" AND identity = given.identity LIMIT 1
    ) found`;
}

/** Those about which any message is stored. */
export async function documentsWithMessages(sql: Sql, documentIds: string[]): Promise<string[]> {
  if (documentIds.length === 0) return [];
  const documents = await sql.rows<{ id: string }>`
    SELECT id FROM unnest(${documentIds}::text[]) document (id), LATERAL (
      SELECT FROM approval_messages WHERE "documentId" = document.id LIMIT 1
    ) message`;
  return documents.map(({ id }) => id);
}

const WAITS = fragment`(outcome IN ('parked', 'conflict', 'dismissed') OR finding ->> 'code' = 'ends-document')`;

/**
 * What has been said about documents, in order of arrival: about those that may now get a plan, and about the `others`
 * only if a message has carried one. A queued message has not come yet. Of those that wait, one more than fits at once is
 * read, to tell whether that is all. Of the rest, the latest are.
 */
export async function earlierMessages(sql: Sql, kinds: Kind[], gettingPlans: string[], others: string[] = []) {
  if (gettingPlans.length + others.length === 0) return [];
  const ofDocument = fragment`SELECT ${messagesTable.columns()}, arrival FROM approval_messages WHERE "documentId" = document.id`;
  const messages = await sql.rows<Message>`
    SELECT message.* FROM (
      SELECT unnest(${gettingPlans}::text[])
      UNION SELECT id FROM unnest(${others}::text[]) other (id), LATERAL (
        SELECT FROM approval_messages WHERE "documentId" = other.id AND request IS NOT NULL LIMIT 1
      ) carrying
    ) document (id), LATERAL (
      (${ofDocument} AND outcome <> 'applied' AND ${WAITS} AND finding ->> 'code' <> 'queued' ORDER BY arrival LIMIT ${MESSAGES_AT_ONCE + 1})
      UNION ALL (
        ${ofDocument} AND outcome <> 'invalid' AND ${WAITS} IS NOT TRUE AND (request IS NOT NULL OR status = ANY (${DECISIONS}::text[]))
        ORDER BY arrival DESC LIMIT ${MESSAGES_AT_ONCE}
      )
    ) message ORDER BY arrival`;
  return messages.map((message) => withRevision(kinds, message));
}

/** The next messages of the document that a job can retry, in order of arrival. */
export function messagesToRetry(sql: Sql, documentId: string, jobKind: string) {
  const isDue =
    jobKind === QUEUED_MESSAGES
      ? fragment`outcome = 'parked' AND (finding ->> 'code' = 'queued' OR EXISTS (SELECT FROM plans WHERE "approvalId" = ${documentId}))`
      : fragment`outcome = 'conflict' AND finding ->> 'code' = 'refused'`;
  return messagesTable.select(
    sql,
    fragment`WHERE "documentId" = ${documentId} AND ${isDue} ORDER BY arrival LIMIT ${MESSAGES_AT_ONCE}`,
  );
}

/** Those whose new messages must wait behind older ones. */
export async function documentsWithQueue(sql: Sql, documentIds: string[]): Promise<Set<string>> {
  const jobs = await sql.rows<{ key: string }>`
    SELECT key FROM jobs WHERE kind = ${QUEUED_MESSAGES} AND key = ANY (${documentIds}::text[])`;
  return new Set(jobs.map(({ key }) => key));
}

interface MessageFilter {
  id?: string;
  outcome?: MessageOutcome | null;
  documentId?: string | null;
  /** Whether it carries a plan that was refused. */
  refused?: boolean | null;
  receivedBefore?: string | null;
  after?: string | null;
}

export interface ListedMessage extends Message {
  planId: string | null;
  planKind: string | null;
  planStatus: PlanStatus | null;
  /** If its plan is a change, the plan that has given way to it. */
  replacedPlanId: string | null;
  /** Of its plan, or else of the plan that it carries, if that employee is known. */
  employeeId: string | null;
  employeeName: string | null;
  bodyBase64: string;
  bodyBytes: number;
  query: string | null;
}

/** Oldest first, each with at most `maxBodyBytes` of its body. */
export function listMessages(sql: Sql, filter: MessageFilter, limit: number, maxBodyBytes: number) {
  const { id, outcome, documentId, refused, receivedBefore, after } = filter;
  return sql.rows<ListedMessage>`
    SELECT message.*, plans.id AS "planId", plans.kind AS "planKind", plans.status AS "planStatus",
      replaced.id AS "replacedPlanId", employees."employeeId", employees.name AS "employeeName"
    FROM (
      SELECT ${messagesTable.columns()}, query,
        encode(substr(body, 1, ${maxBodyBytes}), 'base64') AS "bodyBase64", length(body) AS "bodyBytes"
      FROM approval_messages WHERE true
      ${andIf(id, fragment`id = ${id}::uuid`)}
      ${andIf(outcome, fragment`outcome = ${outcome}::"MessageOutcome"`)}
      ${andIf(documentId, fragment`"documentId" = ${documentId}`)}
      ${andIf(refused, fragment`coalesce(finding ->> 'code' = 'refused', false) = ${refused}`)}
      ${andIf(receivedBefore, fragment`"receivedAt" < ${receivedBefore}::timestamptz`)}
      ${andIf(after, fragment`id > ${after}::uuid`)}
      ORDER BY id LIMIT ${limit}
    ) message
    LEFT JOIN plans ON plans."approvalId" = message."documentId"
    LEFT JOIN plans replaced ON replaced.id = plans."targetId" AND replaced.kind = plans.kind AND replaced."replacedBy" IS NOT NULL
    LEFT JOIN employees ON employees."employeeId" =
      coalesce(plans."employeeId", (SELECT "employeeId" FROM employee_names WHERE name = message."requestFor"))
    ORDER BY message.id`;
}

export async function getMessage(sql: Sql, id: string, maxBodyBytes = 0): Promise<ListedMessage> {
  const [message] = isUuid(id) ? await listMessages(sql, { id }, 1, maxBodyBytes) : [];
  if (!message) throw notFound({ why: 'message' });
  return message;
}
