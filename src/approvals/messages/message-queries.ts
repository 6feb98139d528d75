import type { Transaction } from '../../base/database/database.js';
import { andIf, fragment, recordsOf, type Sql } from '../../base/database/sql.js';
import { MessageOutcome } from '../../base/generated/enums.js';
import type { Judgement } from './judge.js';
import type { Identified, Reading } from './reading.rules.js';

export const OUTCOMES = Object.values(MessageOutcome);

/** These wait for a plan or a person, and are never deleted. */
export const HELD_OUTCOMES = ['parked', 'conflict', 'invalid'] as const;

/** A row of `approval_messages`, less its body. */
export interface StoredMessage extends Omit<Reading, 'fault'>, Judgement {
  id: string;
  deliveries: number;
  receivedAt: string;
}

export const MESSAGE_COLUMNS = fragment`
  id, "documentId", identity, status, "approverId", "rejectReason", "occurredAt", outcome, reason, deliveries, "receivedAt"`;

/** The stored messages that any of these would repeat. */
export function findRepeated(sql: Sql, readings: Identified[]) {
  const wanted = readings.map(({ documentId, identity }) => ({ documentId, identity }));
  return sql.rows<Identified & { id: string }>`
    SELECT found.* FROM ${recordsOf('approval_messages', wanted)} given, LATERAL (
      SELECT id, "documentId", identity FROM approval_messages
      WHERE "documentId" = given."documentId" AND identity = given.identity LIMIT 1
    ) found`;
}

export async function insertMessages(tx: Transaction, messages: (StoredMessage & { body: string })[]): Promise<void> {
  if (messages.length > 0)
    await tx.write`INSERT INTO approval_messages SELECT * FROM ${recordsOf('approval_messages', messages)}`;
}

export async function addDeliveries(tx: Transaction, repeats: { id: string; deliveries: number }[]): Promise<void> {
  if (repeats.length === 0) return;
  await tx.write`
    UPDATE approval_messages stored SET deliveries = stored.deliveries + given.deliveries
    FROM ${recordsOf('approval_messages', repeats)} given WHERE stored.id = given.id`;
}

/** Stores a later judgement of messages that were held. */
export async function updateMessages(tx: Transaction, messages: StoredMessage[], handledAt: string): Promise<void> {
  if (messages.length === 0) return;
  await tx.write`
    UPDATE approval_messages stored SET "documentId" = given."documentId", identity = given.identity, status = given.status,
      "approverId" = given."approverId", "rejectReason" = given."rejectReason", "occurredAt" = given."occurredAt",
      outcome = given.outcome, reason = given.reason, "handledAt" = ${handledAt}::timestamptz
    FROM ${recordsOf('approval_messages', messages)} given WHERE stored.id = given.id`;
}

export interface MessageFilter {
  id?: string;
  outcome?: MessageOutcome | null;
  documentId?: string | null;
  receivedBefore?: string | null;
  after?: string | null;
}

export type ListedMessage = StoredMessage & {
  planId: string | null;
  planKind: string | null;
  bodyBase64: string;
  bodyBytes: number;
};

/** Oldest first, each with at most `maxBodyBytes` of its body. */
export function listMessages(sql: Sql, filter: MessageFilter, limit: number, maxBodyBytes: number) {
  const { id, outcome, documentId, receivedBefore, after } = filter;
  return sql.rows<ListedMessage>`
    SELECT message.*, plans.id AS "planId", plans.kind AS "planKind" FROM (
      SELECT ${MESSAGE_COLUMNS}, encode(substr(body, 1, ${maxBodyBytes}), 'base64') AS "bodyBase64", length(body) AS "bodyBytes"
      FROM approval_messages WHERE true
      ${andIf(id, fragment`id = ${id}::uuid`)}
      ${andIf(outcome, fragment`outcome = ${outcome}::"MessageOutcome"`)}
      ${andIf(documentId, fragment`"documentId" = ${documentId}`)}
      ${andIf(receivedBefore, fragment`"receivedAt" < ${receivedBefore}::timestamptz`)}
      ${andIf(after, fragment`id > ${after}::uuid`)}
      ORDER BY id LIMIT ${limit}
    ) message LEFT JOIN plans ON plans."approvalId" = message."documentId" ORDER BY message.id`;
}
