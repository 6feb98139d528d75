// Browser sessions. They are kept in the database, so that every process honours one and any can end it.
import type { Clock } from '../../base/clock.js';
import type { Sql } from '../../base/database/sql.js';
import { isSecretShaped, newSecret, sha256 } from '../../base/secrets.js';
import type { Identity } from './caller.js';
import type { Role } from './roles.js';
import { sharedRead } from './shared-read.js';

export const SESSION_SECONDS = 12 * 3600;

/** Gives the session's secret, of which only a hash is stored. */
export async function startSession({ prisma }: Sql, clock: Clock, { subject, name, role, employee }: Identity) {
  const secret = newSecret();
  const now = clock.now();
  const expiresAt = new Date(now.getTime() + SESSION_SECONDS * 1000);
  await prisma.session.deleteMany({ where: { expiresAt: { lte: now } } });
  await prisma.session.create({ data: { hash: sha256(secret), subject, name, role, employeeId: employee, expiresAt } });
  return secret;
}

export async function endSession({ prisma }: Sql, secret: string): Promise<void> {
  await prisma.session.deleteMany({ where: { hash: sha256(secret) } });
}

export function sessionHolders({ prisma }: Sql, clock: Clock) {
  const holderOf = sharedRead<Identity>(async (hashes) => {
    const sessions = await prisma.session.findMany({
      where: { hash: { in: hashes }, expiresAt: { gt: clock.now() } },
    });
    return new Map(
      sessions.map(({ hash, subject, name, role, employeeId }) => [
        hash,
        { via: 'session', subject, name, role: role as Role, employee: employeeId },
      ]),
    );
  });
  return async (secret: string) => (isSecretShaped(secret) ? holderOf(sha256(secret)) : undefined);
}
