// The mails that wait. Each is a job with ids and codes only: its address and its text are read when it is sent.
import { validate as isUuid } from 'uuid';
import type { Transaction } from '../../base/database/database.js';
import { andIf, fragment, type Fragment, type Sql } from '../../base/database/sql.js';
import { notFound } from '../../base/problem.js';
import type { AttentionCounts } from '../../base/sentences/attention.js';
import type { MailFault, PLAN_HEADLINES } from '../../base/sentences/mail.js';
import { announceJob } from '../../jobs/jobs.js';

/** The kind of a mail's job. */
export const MAIL = 'mail';
/** The id of the feed reader that makes those jobs, and the kind of its own. Mail is on while it exists. */
export const MAIL_READER = 'mail-reader';

export const MAIL_TOPICS = ['plan', 'document', 'notice', 'attention'] as const;

export interface PlanMail {
  topic: 'plan';
  employeeId: string;
  planId: string;
  version: number;
  what: keyof typeof PLAN_HEADLINES;
}

export interface DocumentMail {
  topic: 'document';
  employeeId: string;
  documentId: string;
  code: string;
}

export interface NoticeMail {
  topic: 'notice';
  employeeId: string;
  noticeId: string;
}

export type EmployeeMail = PlanMail | DocumentMail | NoticeMail;

export interface AttentionMail {
  topic: 'attention';
  counts: Partial<AttentionCounts>;
}

/** A job's payload. `refusedAddress` is a hash, by which a corrected address is told from the one that was refused. */
export type Mail = (EmployeeMail | AttentionMail) & { eventId: string; refusedAddress?: string };

/** When a refused mail is due: only a person, or a new address, brings that forward. */
export const NEVER = Date.parse('9999-01-01');

const IS_REFUSED = fragment`coalesce(failure ->> 'code' = 'refused', false)`;

/** A restart of the mail server is nobody's business. */
const OUTAGE_MS = 5 * 60_000;
/** Greylisting has ended by then, and a notice must still go out on its day. */
const LONG_DEFERRED_MS = 3_600_000;

export const REFUSED_MAILS = fragment`SELECT id FROM jobs WHERE kind = ${MAIL} AND ${IS_REFUSED}`;

/**
 * One row while mail has long failed for a cause other than its address, or no process with SMTP_URL has come for it. Another
 * while the server has long put some mail off.
 */
export function mailOutage(now: Date): Fragment {
  const since = new Date(now.getTime() - OUTAGE_MS);
  const deferredSince = new Date(now.getTime() - LONG_DEFERRED_MS);
  return fragment`SELECT 'mail' WHERE EXISTS (
    SELECT FROM jobs WHERE kind = ${MAIL_READER} AND "nextAttemptAt" < ${since}
      OR kind = ${MAIL} AND "createdAt" < ${since} AND failure ->> 'code' NOT IN ('refused', 'deferred'))
    UNION ALL SELECT 'deferred' WHERE EXISTS (
    SELECT FROM jobs WHERE kind = ${MAIL} AND "createdAt" < ${deferredSince} AND failure ->> 'code' = 'deferred')`;
}

export interface ListedMail {
  id: string;
  topic: Mail['topic'];
  employeeId: string | null;
  name: string | null;
  email: string | null;
  isRefused: boolean;
  attempts: number;
  failure: MailFault | null;
  nextAttemptAt: string;
  createdAt: string;
}

const selectMails = (sql: Sql, rest: Fragment) => sql.rows<ListedMail>`
  SELECT id, payload ->> 'topic' AS topic, "employeeId", name, email, ${IS_REFUSED} AS "isRefused", attempts, failure,
    "nextAttemptAt", jobs."createdAt"
  FROM jobs LEFT JOIN employees ON "employeeId" = payload ->> 'employeeId' WHERE kind = ${MAIL} ${rest}`;

/** Oldest first. */
export const listMails = (sql: Sql, filter: { isRefused?: boolean; after?: string }, limit: number) =>
  selectMails(
    sql,
    fragment`${andIf(filter.isRefused, fragment`${IS_REFUSED} = ${filter.isRefused}`)}
    ${andIf(filter.after, fragment`id > ${filter.after}::uuid`)} ORDER BY id LIMIT ${limit}`,
  );

async function lockMail(tx: Transaction, id: string): Promise<ListedMail> {
  const [mail] = isUuid(id) ? await selectMails(tx, fragment`AND id = ${id}::uuid FOR UPDATE OF jobs`) : [];
  if (!mail) throw notFound({ why: 'mail' });
  return mail;
}

export async function makeDue(tx: Transaction, ids: string[], at: string): Promise<void> {
  if (ids.length === 0) return;
  await tx.run`
    UPDATE jobs SET "nextAttemptAt" = ${at}::timestamptz, attempts = 0, failure = NULL WHERE id = ANY (${ids}::uuid[])`;
  announceJob(tx, MAIL, at);
}

export async function retryMail(tx: Transaction, id: string, at: string): Promise<ListedMail> {
  const mail = await lockMail(tx, id);
  await makeDue(tx, [id], at);
  return { ...mail, isRefused: false, attempts: 0, failure: null, nextAttemptAt: at };
}

export async function skipMail(tx: Transaction, id: string): Promise<ListedMail> {
  const mail = await lockMail(tx, id);
  await tx.run`DELETE FROM jobs WHERE id = ${id}::uuid`;
  return mail;
}

export const refusedMailsOf = (sql: Sql, employeeIds: string[]) => sql.rows<{
  id: string;
  payload: Mail & EmployeeMail;
}>`
  SELECT id, payload FROM jobs
  WHERE kind = ${MAIL} AND "nextAttemptAt" = ${new Date(NEVER)} AND payload ->> 'employeeId' = ANY (${employeeIds}::text[])`;

interface MailBacklog {
  isOn: boolean;
  waiting: number;
  refused: number;
  /** Of the oldest mail that waits, or of the oldest event that no process with SMTP_URL has come for. */
  oldestSeconds: number;
  /** Of the waiting mail that was tried last. An outage goes before one mail's deferral. */
  failure: MailFault | null;
}

export async function readMailBacklog(sql: Sql, now: Date): Promise<MailBacklog> {
  const [backlog] = await sql.rows<MailBacklog>`
    SELECT EXISTS (SELECT FROM feed_readers WHERE id = ${MAIL_READER}) AS "isOn",
      count(*) FILTER (WHERE NOT ${IS_REFUSED}) AS waiting, count(*) FILTER (WHERE ${IS_REFUSED}) AS refused,
      greatest(0, extract(epoch FROM ${now}::timestamptz - least(
        min("createdAt") FILTER (WHERE NOT ${IS_REFUSED}),
        (SELECT min("nextAttemptAt") FROM jobs WHERE kind = ${MAIL_READER})
      ))) AS "oldestSeconds",
      (SELECT failure FROM jobs WHERE kind = ${MAIL} AND attempts > 0
        ORDER BY failure ->> 'code' = 'deferred', "nextAttemptAt" DESC LIMIT 1) AS failure
    FROM jobs WHERE kind = ${MAIL}`;
  return backlog as MailBacklog;
}
