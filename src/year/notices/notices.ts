// A notice as it is stored, shown and published.
import { validate as isUuid } from 'uuid';
import { z } from 'zod';
import type { Clock } from '../../base/clock.js';
import type { Transaction } from '../../base/database/database.js';
import { andIf, fragment, type Fragment, type Sql } from '../../base/database/sql.js';
import { Table } from '../../base/database/table.js';
import { toInstant, type IsoDate } from '../../base/dates.js';
import { invalidField, notFound } from '../../base/problem.js';
import type { LeaveTime } from '../../base/units.js';
import { writeEvents, type NewEvent } from '../../messaging/outbox.js';
import { inScope, type Scope } from '../../people/employees.js';
import { lock } from '../../plans/locks.js';
import {
  COVERS,
  NOTICE_STEPS,
  receiveBy,
  replyBy,
  type Delivery,
  type Expiry,
  type NoticeStep,
} from './windows.rules.js';

const setDateSchema = z.object({ date: z.iso.date(), part: z.literal('am').nullable() });
export type SetDate = z.output<typeof setDateSchema> & { worth: LeaveTime };

const figuresSchema = z.object({
  validFrom: z.iso.date(),
  granted: z.number(),
  used: z.number(),
  reserved: z.number(),
  days: z.number().describe('The days that were left'),
  hours: z.number(),
  replyBy: z.iso
    .date()
    .nullable()
    .describe(
      'In a first notice, the last day on which the employee may choose dates. It counts from `signedOn`, or else from the issue',
    ),
  dates: z.array(setDateSchema).describe('In a second notice, the dates that the employer set'),
});
/** The exact amounts are for year-end, and are not shown. */
export type Figures = Omit<z.output<typeof figuresSchema>, 'dates'> & { worth: LeaveTime; dates: SetDate[] };

const letterSchema = z.object({
  title: z.string(),
  facts: z.array(z.object({ label: z.string(), value: z.string() })),
  paragraphs: z.array(z.string()),
  closing: z.array(z.string()),
});
export type Letter = z.output<typeof letterSchema>;

const correctionSchema = z.object({
  at: z.iso.datetime(),
  by: z.string(),
  from: z.iso.date().nullable(),
  to: z.iso.date(),
});

export interface Notice extends Expiry, Delivery {
  id: string;
  employeeId: string;
  step: NoticeStep;
  issuedAt: string;
  issuedBy: string;
  figures: Figures;
  letter: Letter;
  acknowledgedAt: string | null;
  recordedBy: string | null;
  corrections: z.output<typeof correctionSchema>[];
  sentAt: string | null;
}

export const NOTICE_EVENTS = ['leave-notice.issued', 'leave-notice.acknowledged'] as const;

/** It has no free text, so it may go into events. */
export const publicNoticeSchema = z.object({
  id: z.uuid(),
  employeeId: z.string(),
  step: z.enum(NOTICE_STEPS),
  covers: z.enum(COVERS),
  validTo: z.iso.date(),
  ...figuresSchema.shape,
  issuedOn: z.iso.date(),
  issuedAt: z.iso.datetime(),
  acknowledgedAt: z.iso.datetime().nullable(),
  signedOn: z.iso.date().nullish().describe('The day of receipt that a signed paper gives, if that was recorded'),
});

/** What an event keeps while the notice's leave type is confidential. */
export const concealedNoticeSchema = publicNoticeSchema.pick({
  id: true,
  employeeId: true,
  step: true,
  issuedOn: true,
  issuedAt: true,
  acknowledgedAt: true,
});

export const noticeSchema = publicNoticeSchema.extend({
  issuedBy: z.string(),
  receiveBy: z.iso.date().describe('The last day of its window. A notice that is signed for later was not in time'),
  recordedBy: z.string().nullable().describe('Who recorded the acknowledgement, unless the employee did'),
  corrections: z.array(correctionSchema).describe('Each change to `signedOn` since the acknowledgement, oldest first'),
  sentAt: z.iso.datetime().nullable().describe("When the mail server took it for the employee's address"),
  letter: letterSchema.describe('Its Korean wording, as it was issued'),
});

export const showNotice = ({ figures, issuedAt, acknowledgedAt, sentAt, ...notice }: Notice) =>
  noticeSchema.parse({
    ...notice,
    ...figures,
    replyBy: notice.step === 'first' ? replyBy(notice) : null,
    receiveBy: receiveBy(notice, notice.step),
    issuedAt: toInstant(issuedAt),
    acknowledgedAt: acknowledgedAt && toInstant(acknowledgedAt),
    corrections: notice.corrections.map((correction) => ({ ...correction, at: toInstant(correction.at) })),
    sentAt: sentAt && toInstant(sentAt),
  });

const eventAbout = (notice: Notice, what: 'issued' | 'acknowledged'): NewEvent => ({
  type: `leave-notice.${what}`,
  subject: notice.id,
  data: publicNoticeSchema.parse(showNotice(notice)),
});

type AsIssued = Omit<Notice, 'acknowledgedAt' | 'recordedBy' | 'signedOn' | 'corrections' | 'sentAt'>;

const noticesTable = new Table<AsIssued>('leave_notices', {
  id: 'uuid',
  employeeId: 'text',
  validTo: 'date',
  covers: 'text',
  step: 'text',
  issuedOn: 'date',
  issuedAt: 'timestamptz',
  issuedBy: 'text',
  figures: 'jsonb',
  letter: 'jsonb',
});

const selectNotices = (sql: Sql, rest: Fragment) => sql.rows<Notice>`
  SELECT ${noticesTable.columns()}, acknowledgement.at AS "acknowledgedAt", "recordedBy",
    (SELECT "signedOn" FROM notice_receipts WHERE "noticeId" = id ORDER BY revision DESC LIMIT 1),
    (SELECT coalesce(jsonb_agg(
        jsonb_build_object('at', later.at, 'by', later."recordedBy", 'from', earlier."signedOn", 'to', later."signedOn")
        ORDER BY later.revision), '[]')
      FROM notice_receipts later JOIN notice_receipts earlier USING ("noticeId")
      WHERE "noticeId" = id AND later.revision = earlier.revision + 1) AS corrections,
    (SELECT "sentAt" FROM notice_mails WHERE notice_mails."noticeId" = id)
  FROM leave_notices
  LEFT JOIN (SELECT "noticeId", at, "recordedBy" FROM notice_receipts WHERE revision = 0) acknowledgement
    ON "noticeId" = id ${rest}`;

export const noticesOf = (sql: Sql, employeeIds: string[]) =>
  selectNotices(sql, fragment`WHERE "employeeId" = ANY (${employeeIds}::text[])`);

interface NoticeFilter {
  scope: Scope;
  employeeId?: string | null;
  step?: NoticeStep | null;
  issuedOn?: IsoDate | null;
  acknowledged?: boolean | null;
  after?: string | null;
}

/** Newest first. */
export const listNotices = (sql: Sql, filter: NoticeFilter, limit: number) =>
  selectNotices(
    sql,
    fragment`WHERE ${inScope(filter.scope)}
    ${andIf(filter.employeeId, fragment`"employeeId" = ${filter.employeeId}`)}
    ${andIf(filter.step, fragment`step = ${filter.step}`)}
    ${andIf(filter.issuedOn, fragment`"issuedOn" = ${filter.issuedOn}::date`)}
    ${andIf(filter.acknowledged, fragment`(acknowledgement.at IS NOT NULL) = ${filter.acknowledged}`)}
    ${andIf(filter.after, fragment`id < ${filter.after}::uuid`)}
    ORDER BY id DESC LIMIT ${limit}`,
  );

export async function getNotice(sql: Sql, id: string, scope: Scope): Promise<Notice> {
  const [notice] = isUuid(id) ? await selectNotices(sql, fragment`WHERE id = ${id}::uuid AND ${inScope(scope)}`) : [];
  if (!notice) throw notFound({ why: 'notice' });
  return notice;
}

/** The caller has locked the employees. */
export async function storeNotices(tx: Transaction, notices: Notice[], at: string): Promise<void> {
  const events = notices.map((notice) => eventAbout(notice, 'issued'));
  await tx.batch((batch) => [noticesTable.insert(batch, notices), writeEvents(batch, events, at)]);
}

/** The first time stands. Nothing is recorded of a notice that has been erased meanwhile. */
export async function recordSending(tx: Transaction, id: string, at: Date): Promise<void> {
  await tx.run`
    INSERT INTO notice_mails ("noticeId", "employeeId", "sentAt")
    SELECT id, "employeeId", ${at}::timestamptz FROM leave_notices WHERE id = ${id}::uuid ON CONFLICT DO NOTHING`;
}

/** `recordedBy` is null if it is the employee's own. */
type Receipt = Pick<Notice, 'recordedBy' | 'signedOn'>;

function requirePossible({ recordedBy, signedOn }: Receipt, { issuedOn }: Notice, today: IsoDate): void {
  if (!signedOn) return;
  // It moves the employee's own deadline.
  if (!recordedBy) throw invalidField('signedOn', { code: 'malformed', why: 'own-receipt' });
  if (signedOn < issuedOn) throw invalidField('signedOn', { code: 'too-early', date: issuedOn });
  if (signedOn > today) throw invalidField('signedOn', { code: 'too-late', date: today });
}

/** Adds the next revision. The caller has locked the employee. */
async function storeReceipt(tx: Transaction, clock: Clock, notice: Notice, { recordedBy, signedOn }: Receipt) {
  const at = clock.now().toISOString();
  await tx.prisma.noticeReceipt.create({
    data: {
      noticeId: notice.id,
      revision: notice.acknowledgedAt ? notice.corrections.length + 1 : 0,
      employeeId: notice.employeeId,
      at,
      recordedBy,
      signedOn: signedOn && new Date(signedOn),
    },
  });
  const received = await getNotice(tx, notice.id, 'all');
  await writeEvents(tx, [eventAbout(received, 'acknowledged')], at);
  return received;
}

async function lockNotice(tx: Transaction, { id, employeeId }: Notice): Promise<Notice> {
  await lock(tx, { employees: [employeeId] });
  return getNotice(tx, id, 'all');
}

/** The first acknowledgement stands. */
export async function acknowledge(tx: Transaction, clock: Clock, found: Notice, receipt: Receipt) {
  requirePossible(receipt, found, clock.today());
  const notice = await lockNotice(tx, found);
  return notice.acknowledgedAt ? notice : storeReceipt(tx, clock, notice, receipt);
}

/** Sets the day of receipt, whether or not one was recorded. The earlier days stay on record. */
export async function setSignedOn(tx: Transaction, clock: Clock, found: Notice, receipt: Receipt) {
  requirePossible(receipt, found, clock.today());
  const notice = await lockNotice(tx, found);
  return notice.signedOn === receipt.signedOn ? notice : storeReceipt(tx, clock, notice, receipt);
}
