import { v7 as newId, validate as isUuid } from 'uuid';
import { z } from 'zod';
import type { Sql } from '../../base/database/sql.js';
import { anyCase, externalId, optional } from '../../base/fields.js';
import { notFound } from '../../base/problem.js';
import { isSecretShaped, KEY_CACHE_MS, newSecret, sha256 } from '../../base/secrets.js';
import { sharedRead } from '../overload.js';
import { ROLES, type Identity, type Role } from './caller.js';

export const apiKeyInput = z
  .strictObject({ name: externalId, role: anyCase(ROLES), employeeId: optional(externalId) })
  .refine(({ role, employeeId }) => (role === 'employee') === Boolean(employeeId), {
    path: ['employeeId'],
    error: 'is required for the role employee, and for no other',
  });

export async function createApiKey({ prisma }: Sql, { name, role, employeeId = null }: z.output<typeof apiKeyInput>) {
  const id = newId();
  const key = newSecret();
  await prisma.apiKey.create({ data: { id, name, role, employeeId, hash: sha256(key) } });
  return { id, key };
}

export async function listApiKeys({ prisma }: Sql, after: string | null | undefined, limit: number) {
  const keys = await prisma.apiKey.findMany({
    where: { revokedAt: null, ...(after && { id: { gt: after } }) },
    orderBy: { id: 'asc' },
    take: limit,
  });
  return keys.map(({ id, name, role, employeeId, createdAt }) => ({
    id,
    name,
    role: role as Role,
    employeeId,
    createdAt: createdAt.toISOString(),
  }));
}

export async function revokeApiKey(sql: Sql, id: string): Promise<void> {
  const found =
    isUuid(id) &&
    (await sql.run`UPDATE api_keys SET "revokedAt" = coalesce("revokedAt", now()) WHERE id = ${id}::uuid`);
  if (!found) throw notFound('such API key');
}

const ADMIN: Identity = { via: 'admin-key', subject: 'admin', name: 'admin key', role: 'admin', employee: null };

export function keyIdentities({ prisma }: Sql, adminKey: string) {
  const adminHash = sha256(adminKey);
  const recent = new Map<string, Identity>();
  const identityOf = sharedRead(async (hashes) => {
    const keys = await prisma.apiKey.findMany({ where: { hash: { in: hashes }, revokedAt: null } });
    for (const { hash, id, name, role, employeeId } of keys) {
      recent.set(hash, { via: 'key', subject: id, name, role: role as Role, employee: employeeId });
      setTimeout(() => recent.delete(hash), KEY_CACHE_MS).unref();
    }
    return recent;
  });

  // Hashes are compared, so the time taken tells nothing about a key.
  return async (key: string): Promise<Identity | undefined> => {
    const hash = sha256(key);
    if (hash === adminHash) return ADMIN;
    return isSecretShaped(key) ? (recent.get(hash) ?? identityOf(hash)) : undefined;
  };
}

const VALID_MS = 15 * 60_000;

/** Lets the start message carry a link into the console without putting the admin key in a log. It works once. */
export class SignInCode {
  private issued?: { hash: string; expires: number };

  constructor(private readonly adminKey: string) {}

  issue(): string {
    const code = newSecret();
    this.issued = { hash: sha256(code), expires: Date.now() + VALID_MS };
    return code;
  }

  redeem(code: string): string | undefined {
    if (this.issued?.hash !== sha256(code) || Date.now() > this.issued.expires) return undefined;
    this.issued = undefined;
    return this.adminKey;
  }
}
