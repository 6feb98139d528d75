import type { Sql } from '../../base/database/sql.js';
import { ERASED, wordsFor, type Traces } from '../../operations/erasure/traces.rules.js';
import { callerName } from './caller.js';

/** Ends a person's keys and sessions, and forgets what they were answered. Gives the names that history knows them by. */
export async function endAccess(sql: Sql, person: Pick<Traces, 'ids' | 'name'>): Promise<string[]> {
  const { apiKey, session } = sql.prisma;
  const { ids } = person;
  const words = wordsFor(person);
  const theirs = { employeeId: { in: ids } };
  const namedAfterThem = { name: { in: words } };
  const keys = await apiKey.findMany({ where: { OR: [theirs, namedAfterThem] } });
  const ownKeyIds = keys.flatMap(({ id, employeeId }) => (employeeId && ids.includes(employeeId) ? id : []));

  await apiKey.deleteMany({ where: theirs });
  // A name alone does not show that a key is theirs, and a program may depend on it.
  await apiKey.updateMany({ where: namedAfterThem, data: { name: ERASED } });
  await session.deleteMany({ where: { OR: [theirs, { name: { in: ids } }, { subject: { in: ids } }] } });
  // A token's or session's caller is via:role:employee:subject.
  await sql.run`
    DELETE FROM idempotency_keys WHERE caller = ANY (${ownKeyIds}::text[])
      OR split_part(caller, ':', 3) = ANY (${ids.map(encodeURIComponent)}::text[])
      OR substring(caller FROM '^(?:[^:]*:){3}(.*)') = ANY (${ids}::text[])`;

  return [
    ...keys.map(({ id, name }) => callerName({ via: 'key', name, subject: id })),
    ...words.flatMap((name) => (['token', 'session'] as const).map((via) => callerName({ via, name, subject: name }))),
  ];
}
