// Issued notices and their acknowledgements. Neither is ever changed.
import { validate as isUuid } from 'uuid';
import type { Transaction } from '../../base/database/database.js';
import { andIf, fragment, type Fragment, type Sql } from '../../base/database/sql.js';
import { Table } from '../../base/database/table.js';
import type { IsoDate } from '../../base/dates.js';
import { notFound } from '../../base/problem.js';
import { writeEvents } from '../../messaging/outbox.js';
import { inScope, type Scope } from '../../people/scope.js';
import { lock } from '../../plans/locks.js';
import { eventAbout, type Notice } from './notice.js';
import type { NoticeStep } from './windows.rules.js';

const noticesTable = new Table<Omit<Notice, 'acknowledgedAt' | 'recordedBy'>>('leave_notices', {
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
  SELECT ${noticesTable.columns()}, acknowledgement.at AS "acknowledgedAt", "recordedBy" FROM leave_notices
  LEFT JOIN (SELECT "noticeId", at, "recordedBy" FROM notice_receipts) acknowledgement ON "noticeId" = id ${rest}`;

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
  if (!notice) throw notFound('such notice');
  return notice;
}

/** The caller has locked the employees. */
export async function storeNotices(tx: Transaction, notices: Notice[], at: string): Promise<void> {
  const events = notices.map((notice) => eventAbout(notice, 'issued'));
  await tx.batch((batch) => [noticesTable.insert(batch, notices), writeEvents(batch, events, at)]);
}

/** The first acknowledgement stands. `recordedBy` is null if it is the employee's own. */
export async function acknowledge(tx: Transaction, found: Notice, recordedBy: string | null, at: string) {
  await lock(tx, { employees: [found.employeeId] });
  const stored = await getNotice(tx, found.id, 'all');
  if (stored.acknowledgedAt) return stored;
  const notice = { ...stored, acknowledgedAt: at, recordedBy };
  await tx.prisma.noticeReceipt.create({
    data: { noticeId: notice.id, employeeId: notice.employeeId, at, recordedBy },
  });
  await writeEvents(tx, [eventAbout(notice, 'acknowledged')], at);
  return notice;
}
