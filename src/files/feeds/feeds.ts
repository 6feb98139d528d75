// A calendar feed's URL is its only secret, so just a hash of it is stored.
import { validate as isUuid, v7 as newId } from 'uuid';
import { z } from 'zod';
import { andIf, fragment, type Sql } from '../../base/database/sql.js';
import { toInstant } from '../../base/dates.js';
import { externalId, optional } from '../../base/fields.js';
import { invalidField, notFound, Problem } from '../../base/problem.js';
import { isSecretShaped, newSecret, sha256 } from '../../base/secrets.js';
import { listEmployees, unknownEmployee } from '../../people/employees.js';

export const feedInput = z
  .strictObject({ employeeId: optional(externalId), team: optional(externalId) })
  .refine(({ employeeId, team }) => !employeeId !== !team, {
    path: ['employeeId'],
    error: 'is required, or else team, but not both',
  });

export interface Feed {
  id: string;
  employeeId: string | null;
  team: string | null;
  createdAt: string;
}

export async function createFeed(sql: Sql, { employeeId = null, team = null }: z.output<typeof feedInput>) {
  // A misspelt name would give a calendar that stays empty and never says why.
  const [member] = await listEmployees(sql, { scope: 'all', employeeId, team }, 1);
  if (!member)
    throw employeeId
      ? unknownEmployee(employeeId)
      : invalidField('team', 'has no employees. Spell it as their team is spelt');
  const [id, secret] = [newId(), newSecret()];
  await sql.prisma.calendarFeed.create({ data: { id, hash: sha256(secret), employeeId, team } });
  return { id, secret };
}

export async function listFeeds(sql: Sql, after: string | null | undefined, limit: number): Promise<Feed[]> {
  const feeds = await sql.rows<Feed>`
    SELECT id, "employeeId", team, "createdAt" FROM calendar_feeds
    WHERE true ${andIf(after, fragment`id > ${after}::uuid`)} ORDER BY id LIMIT ${limit}`;
  return feeds.map((feed) => ({ ...feed, createdAt: toInstant(feed.createdAt) }));
}

export async function deleteFeed(sql: Sql, id: string): Promise<void> {
  const deleted = isUuid(id) ? await sql.run`DELETE FROM calendar_feeds WHERE id = ${id}::uuid` : 0;
  if (deleted === 0) throw notFound('such calendar feed');
}

export async function feedWithSecret(sql: Sql, secret: string): Promise<Feed> {
  const [feed] = isSecretShaped(secret)
    ? await sql.rows<Feed>`SELECT * FROM calendar_feeds WHERE hash = ${sha256(secret)}`
    : [];
  if (!feed)
    throw new Problem('not-found', 'There is no such calendar feed, or no longer is. Ask an admin for a new one.');
  return feed;
}
