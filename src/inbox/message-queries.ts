import { validate as isUuid } from 'uuid';
import { andIf, fragment, type Sql } from '../base/database/sql.js';
import { Table } from '../base/database/table.js';
import { MessageOutcome } from '../base/generated/enums.js';
import { notFound } from '../base/problem.js';
import { DECISIONS } from '../plans/state-table.rules.js';
import { MESSAGES_AT_ONCE, QUEUED_MESSAGES } from './document.rules.js';
import type { Identified, Message } from './message.js';

export const OUTCOMES = Object.values(MessageOutcome);

/** These wait for a plan or a person, and are never deleted. */
export const HELD_OUTCOMES = ['parked', 'conflict', 'invalid'] as const;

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
const STORED = { id: 'uuid', ...REWRITTEN, deliveries: 'int', receivedAt: 'timestamptz' };

type Row = Omit<Message, 'fault'>;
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

/**
 * What has been said about documents that have no plan, in order of arrival: all of it for those that may now get one,
 * and for the `others` only if a message has carried a plan. One more than fits at once is read, to tell whether that is all.
 */
export async function earlierMessages(sql: Sql, gettingPlans: string[], others: string[]): Promise<Message[]> {
  if (gettingPlans.length + others.length === 0) return [];
  return sql.rows<Message>`
    SELECT message.* FROM (
      SELECT unnest(${gettingPlans}::text[])
      UNION SELECT id FROM unnest(${others}::text[]) other (id), LATERAL (
        SELECT FROM approval_messages WHERE "documentId" = other.id AND request IS NOT NULL AND outcome <> 'applied' LIMIT 1
      ) carrying
    ) document (id), LATERAL (
      SELECT ${messagesTable.columns()}, arrival FROM approval_messages
      WHERE "documentId" = document.id AND outcome <> 'applied' AND outcome <> 'invalid' AND (outcome <> 'ignored' OR request IS NOT NULL)
      ORDER BY arrival LIMIT ${MESSAGES_AT_ONCE + 1}
    ) message ORDER BY arrival`;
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
  /** The latest decision that is later than this conflict, and says otherwise. */
  overtaker: Pick<Message, 'id' | 'status' | 'occurredAt' | 'receivedAt'> | null;
  /** The latest approval that is later than this conflict, with no other plan carried in between. */
  approvalAfter: string | null;
  bodyBase64: string;
  bodyBytes: number;
}

const LATER_DECISIONS = fragment`
  FROM approval_messages later
  WHERE message.outcome = 'conflict' AND later."documentId" = message."documentId" AND later.status = ANY (${DECISIONS}::text[])
    AND coalesce(later."occurredAt" > message."occurredAt", later.arrival > message.arrival)`;

/** Oldest first, each with at most `maxBodyBytes` of its body. */
export function listMessages(sql: Sql, filter: MessageFilter, limit: number, maxBodyBytes: number) {
  const { id, outcome, documentId, refused, receivedBefore, after } = filter;
  // A passing state asks for its plan to live, as an approval does.
  return sql.rows<ListedMessage>`
    SELECT message.*, plans.id AS "planId", plans.kind AS "planKind",
      (SELECT json_build_object('id', id, 'status', status, 'occurredAt', "occurredAt", 'receivedAt', "receivedAt") ${LATER_DECISIONS}
         AND later.status <> CASE WHEN message.status = ANY (${DECISIONS}::text[]) THEN message.status ELSE 'Approved' END
       ORDER BY arrival DESC LIMIT 1) AS overtaker,
      (SELECT id ${LATER_DECISIONS} AND later.status = 'Approved' AND NOT EXISTS (
         SELECT FROM approval_messages other WHERE other."documentId" = message."documentId" AND other.request <> message.request
           AND other.status <> 'Draft' AND other.arrival > message.arrival AND other.arrival <= later.arrival
       ) ORDER BY arrival DESC LIMIT 1) AS "approvalAfter"
    FROM (
      SELECT ${messagesTable.columns()}, arrival,
        encode(substr(body, 1, ${maxBodyBytes}), 'base64') AS "bodyBase64", length(body) AS "bodyBytes"
      FROM approval_messages WHERE true
      ${andIf(id, fragment`id = ${id}::uuid`)}
      ${andIf(outcome, fragment`outcome = ${outcome}::"MessageOutcome"`)}
      ${andIf(documentId, fragment`"documentId" = ${documentId}`)}
      ${andIf(refused, fragment`coalesce(finding ->> 'code' = 'refused', false) = ${refused}`)}
      ${andIf(receivedBefore, fragment`"receivedAt" < ${receivedBefore}::timestamptz`)}
      ${andIf(after, fragment`id > ${after}::uuid`)}
      ORDER BY id LIMIT ${limit}
    ) message LEFT JOIN plans ON plans."approvalId" = message."documentId" ORDER BY message.id`;
}

export async function getMessage(sql: Sql, id: string, maxBodyBytes = 0): Promise<ListedMessage> {
  const [message] = isUuid(id) ? await listMessages(sql, { id }, 1, maxBodyBytes) : [];
  if (!message) throw notFound('such message');
  return message;
}
