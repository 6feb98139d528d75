// Browser sessions. They are kept in the database, so that every process honours one and any can end it.
import type { Clock } from '../../base/clock.js';
import type { Sql } from '../../base/database/sql.js';
import { Problem } from '../../base/problem.js';
import { isSecretShaped, newSecret, sha256 } from '../../base/secrets.js';
import { sharedRead } from '../overload.js';
import type { Identity, Role } from './caller.js';

export const SESSION_SECONDS = 12 * 3600;

/** Gives the session's secret, of which only a hash is stored. */
export async function startSession({ prisma }: Sql, clock: Clock, identity: Identity) {
  const { subject, name, role, employee: employeeId, isUnverified } = identity;
  const secret = newSecret();
  const now = clock.now();
  const expiresAt = new Date(now.getTime() + SESSION_SECONDS * 1000);
  await prisma.session.deleteMany({ where: { expiresAt: { lte: now } } });
  await prisma.session.create({
    data: { hash: sha256(secret), subject, name, role, employeeId, isUnverified, expiresAt },
  });
  return secret;
}

export async function endSession({ prisma }: Sql, secret: string): Promise<void> {
  await prisma.session.deleteMany({ where: { hash: sha256(secret) } });
}

export function sessionIdentities({ prisma }: Sql, clock: Clock) {
  const identityOf = sharedRead<Identity>(async (hashes) => {
    const sessions = await prisma.session.findMany({
      where: { hash: { in: hashes }, expiresAt: { gt: clock.now() } },
    });
    return new Map(
      sessions.map(({ hash, subject, name, role, employeeId, isUnverified }) => [
        hash,
        { via: 'session', subject, name, role: role as Role, employee: employeeId, isUnverified },
      ]),
    );
  });
  return async (secret: string) => (isSecretShaped(secret) ? identityOf(sha256(secret)) : undefined);
}

export const SESSION_COOKIE = 'leavebook_session';

type Header = (name: string) => string | undefined;

/** Our values need no decoding. Of two with one name, a browser sends first the one with the longer path. */
export const cookieNamed = (header: Header, name: string) =>
  header('cookie')
    ?.split(';')
    .map((pair) => pair.trim())
    .find((pair) => pair.startsWith(`${name}=`))
    ?.slice(name.length + 1);

/** A Set-Cookie line for `url` and all below it. Lax, because the issuer's redirect comes from another site. */
export function cookieFor(url: string, name: string, value: string, seconds: number): string {
  const { pathname, protocol } = new URL(url);
  const secure = protocol === 'https:' ? '; Secure' : '';
  return `${name}=${value}; Path=${pathname}; Max-Age=${seconds}; HttpOnly; SameSite=Lax${secure}`;
}

/** SameSite still lets a sibling host send the cookie. A request with neither header is no browser's. */
export function requireSameOrigin(header: Header, publicUrl: string): void {
  const { origin } = new URL(publicUrl);
  if ((header('origin') ?? origin) === origin && (header('sec-fetch-site') ?? 'same-origin') === 'same-origin') return;
  throw new Problem('forbidden', { why: 'other-origin', origin });
}
