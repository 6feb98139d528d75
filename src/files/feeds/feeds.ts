// A calendar feed's URL is its only secret, so just a hash of it is stored.
import { v7 as newId, validate as isUuid } from 'uuid';
import { z } from 'zod';
import type { Sql } from '../../base/database/sql.js';
import type { Transaction } from '../../base/database/transaction.js';
import { externalId, optional } from '../../base/fields.js';
import { invalidField, notFound, Problem } from '../../base/problem.js';
import { isSecretShaped, newSecret, sha256 } from '../../base/secrets.js';
import { listEmployees, unknownEmployee } from '../../people/employees.js';
import { lock } from '../../plans/locks.js';
import type { Whose } from './away.js';

export const feedInput = z
  .strictObject({ employeeId: optional(externalId), team: optional(externalId) })
  .refine(({ employeeId, team }) => !employeeId !== !team, {
    path: ['employeeId'],
    error: 'is required, or else team, but not both',
  });

export async function createFeed(tx: Transaction, { employeeId = null, team = null }: z.output<typeof feedInput>) {
  // Otherwise an erasure could miss the feed.
  if (employeeId) await lock(tx, { employees: [employeeId] });
  // A misspelt name would give a calendar that stays empty and never says why.
  const [member] = await listEmployees(tx, { scope: 'all', employeeId, team }, 1);
  if (!member)
    throw employeeId
      ? unknownEmployee(employeeId)
      : invalidField('team', 'has no employees. Spell it as their team is spelt');
  const id = newId();
  const secret = newSecret();
  await tx.prisma.calendarFeed.create({ data: { id, hash: sha256(secret), employeeId, team } });
  return { id, secret };
}

export async function listFeeds({ prisma }: Sql, after: string | null | undefined, limit: number) {
  const where = after ? { id: { gt: after } } : {};
  const feeds = await prisma.calendarFeed.findMany({
    where,
    omit: { hash: true },
    orderBy: { id: 'asc' },
    take: limit,
  });
  return feeds.map((feed) => ({ ...feed, createdAt: feed.createdAt.toISOString() }));
}

export async function deleteFeed({ prisma }: Sql, id: string): Promise<void> {
  const deleted = isUuid(id) && (await prisma.calendarFeed.deleteMany({ where: { id } })).count;
  if (!deleted) throw notFound('such calendar feed');
}

/** Whose absences the feed with this secret shows. */
export async function feedWithSecret({ prisma }: Sql, secret: string): Promise<Whose> {
  const feed = isSecretShaped(secret)
    ? await prisma.calendarFeed.findUnique({ where: { hash: sha256(secret) } })
    : null;
  if (feed?.team) return { team: feed.team };
  if (feed?.employeeId) return { employeeId: feed.employeeId };
  throw new Problem('not-found', { why: 'no-feed' });
}
