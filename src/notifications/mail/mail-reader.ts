// The feed reader that turns events into mails, and how it is turned on and off.
import type { Transaction } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import { MS_A_DAY } from '../../base/dates.js';
import { distinct } from '../../base/lists.js';
import type { Loop } from '../../base/loop.js';
import { sha256 } from '../../base/secrets.js';
import type { Parts } from '../../context.js';
import { DOCUMENT_REFUSED, type DocumentRefusal } from '../../inbox/refusals.js';
import { enqueue, type NewJob } from '../../jobs/jobs.js';
import { placeAllEvents } from '../../messaging/feed.js';
import { employeeOf, type CloudEvent } from '../../messaging/outbox.js';
import { EMPLOYEE_CHANGED } from '../../people/employees.js';
import { ATTENTION_RAISED } from '../event-types.js';
import { addReader, type ReaderKind } from '../feed-readers.js';
import { readPlanNews } from '../plan-news.js';
import { MAIL, MAIL_READER, makeDue, refusedMailsOf, type EmployeeMail, type Mail } from './mails.js';
import { whatHappened } from './news.rules.js';

const EVENTS_A_TURN = 1000;
/** If no process has had SMTP_URL for this long, mail was given up, and what happened meanwhile is no news. */
const GIVEN_UP_MS = 7 * MS_A_DAY;
/** A refusal is often resolved by the next message, such as the cancellation of the plan in its way. */
const REFUSAL_DELAY_MS = 5000;
/** HR has at most one mail waiting, with the latest counts. */
const HR_KEY = 'attention';

type Addressed = EmployeeMail & { eventId: string };

/** Of those who have one, by employee. */
async function readAddresses(sql: Sql, events: CloudEvent[]): Promise<Map<string | undefined, string>> {
  const rows = await sql.rows<{ employeeId: string; email: string }>`
    SELECT "employeeId", email FROM employees
    WHERE "employeeId" = ANY (${distinct(events.map(employeeOf))}::text[]) AND email IS NOT NULL`;
  return new Map(rows.map(({ employeeId, email }) => [employeeId, email]));
}

async function mailsAbout(sql: Sql, events: CloudEvent[]): Promise<Addressed[]> {
  const aboutPlans = (await readPlanNews(sql, events)).flatMap((news): Addressed[] => {
    const { id: eventId, subject: planId, data } = news.event;
    const what = whatHappened(news);
    return what ? [{ topic: 'plan', eventId, employeeId: data.employeeId, planId, version: data.version, what }] : [];
  });
  const others = events.flatMap(({ id: eventId, type, subject, data }): Addressed[] => {
    const { employeeId, code } = data as DocumentRefusal;
    if (type === DOCUMENT_REFUSED) return [{ topic: 'document', eventId, employeeId, documentId: subject, code }];
    return type === 'leave-notice.issued' ? [{ topic: 'notice', eventId, employeeId, noticeId: subject }] : [];
  });
  return [...aboutPlans, ...others];
}

/** The addresses are read in this transaction, so an erasure either is seen here or waits and removes the jobs. */
async function queueForEmployees(tx: Transaction, events: CloudEvent[], now: Date): Promise<void> {
  const addresses = await readAddresses(tx, events);
  const reachable = events.filter((event) => addresses.has(employeeOf(event)));
  const jobs = (await mailsAbout(tx, reachable)).map((mail): NewJob => ({
    kind: MAIL,
    key: mail.eventId,
    payload: mail,
    nextAttemptAt: new Date(now.getTime() + (mail.topic === 'document' ? REFUSAL_DELAY_MS : 0)).toISOString(),
  }));
  await enqueue(tx, jobs, now.toISOString());

  const changedIds = distinct(reachable.filter(({ type }) => type === EMPLOYEE_CHANGED).map(employeeOf));
  const refused = changedIds.length > 0 ? await refusedMailsOf(tx, changedIds) : [];
  const correctedIds = refused.flatMap(({ id, payload }) =>
    payload.refusedAddress === sha256(addresses.get(payload.employeeId) ?? '') ? [] : id,
  );
  await makeDue(tx, correctedIds, now.toISOString());
}

/** One that was refused is tried again but still counts as refused. Otherwise each refusal would raise attention anew. */
async function queueForHr(tx: Transaction, { id, data }: CloudEvent, now: Date): Promise<void> {
  const payload: Mail = { topic: 'attention', eventId: id, counts: data };
  await tx.run`UPDATE jobs SET payload = ${JSON.stringify(payload)}::jsonb WHERE kind = ${MAIL} AND key = ${HR_KEY}`;
  await enqueue(tx, [{ kind: MAIL, key: HR_KEY, payload }], now.toISOString());
}

export const mailReader = ({ settings, context }: Parts): ReaderKind => ({
  name: MAIL_READER,
  async take(_, read) {
    const events = await read(EVENTS_A_TURN);
    return {
      taken: events.length,
      async write(tx) {
        const now = context.clock.now();
        const recent = events.filter(({ time }) => now.getTime() - Date.parse(time) < GIVEN_UP_MS);
        await queueForEmployees(tx, recent, now);
        const attention = recent.findLast(({ type }) => type === ATTENTION_RAISED);
        if (attention && settings.HR_EMAIL) await queueForHr(tx, attention, now);
      },
    };
  },
});

/** Forgets the reader's place and every mail that waits. Gives the number of those. */
export async function turnMailOff(tx: Transaction): Promise<number> {
  // In the order in which the reader's own turn locks them.
  await tx.run`DELETE FROM jobs WHERE kind = ${MAIL_READER}`;
  await tx.run`DELETE FROM feed_readers WHERE id = ${MAIL_READER}`;
  return tx.run`DELETE FROM jobs WHERE kind = ${MAIL}`;
}

/** From now on, unless it is on already. A reader that retention has overtaken goes on with what is left. */
export async function turnMailOn({ database }: Parts): Promise<void> {
  await placeAllEvents(database.sql);
  await database.transaction(async (tx) => {
    await addReader(tx, MAIL_READER, MAIL_READER);
    await tx.run`
      UPDATE feed_readers SET position = expired, stopped = NULL FROM feed
      WHERE feed_readers.id = ${MAIL_READER} AND position < expired`;
  });
}

/**
 * Whether mail is on belongs to the installation. A process with SMTP_URL keeps it on. One without leaves the work to
 * the others, and turns mail off only once none has come for it in a week.
 */
export function mailSwitchLoop(parts: Parts): Loop {
  const { settings, database, context, log } = parts;
  async function turnOffIfGivenUp(): Promise<void> {
    const longAgo = new Date(context.clock.now().getTime() - GIVEN_UP_MS);
    const left = await database.sql.rows`SELECT FROM jobs WHERE kind = ${MAIL_READER} AND "nextAttemptAt" < ${longAgo}`;
    if (left.length === 0) return;
    const dropped = await database.transaction(turnMailOff);
    log.warn({ dropped }, 'mail is turned off, as no process has had SMTP_URL for a week');
  }
  const runOnce = () => (settings.SMTP_URL ? turnMailOn(parts) : turnOffIfGivenUp()).then(() => undefined);
  return { name: 'mail-switch', everyMs: 3_600_000, runOnce };
}
