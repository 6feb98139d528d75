import { v7 as newId, validate as isUuid } from 'uuid';
import { z } from 'zod';
import type { Sql } from '../../base/database/sql.js';
import { anyCase, externalId, optional } from '../../base/fields.js';
import { notFound } from '../../base/problem.js';
import { isSecretShaped, newSecret, sha256 } from '../../base/secrets.js';
import type { Authenticator, Caller } from './caller.js';
import { ROLES, type Role } from './roles.js';

/** Bounds how long a revoked key still works. */
const CACHE_MS = 3000;

export const apiKeyInput = z
  .strictObject({ name: externalId, role: anyCase(ROLES), employeeId: optional(externalId) })
  .refine(({ role, employeeId }) => (role === 'employee') === Boolean(employeeId), {
    path: ['employeeId'],
    error: 'is required for the role employee, and for no other',
  });

export async function createApiKey({ prisma }: Sql, { name, role, employeeId = null }: z.output<typeof apiKeyInput>) {
  const [id, key] = [newId(), newSecret()];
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

const ADMIN: Caller = { id: 'admin', name: 'admin key', role: 'admin', employeeId: null, scope: 'all' };

export function apiKeyAuthenticator({ prisma }: Sql, adminKey: string): Authenticator {
  const adminHash = sha256(adminKey);
  const recent = new Map<string, Promise<Caller | undefined>>();

  async function find(hash: string): Promise<Caller | undefined> {
    const key = await prisma.apiKey.findUnique({ where: { hash, revokedAt: null } });
    return key
      ? {
          id: key.id,
          name: `${key.name} (key ${key.id})`,
          role: key.role as Role,
          employeeId: key.employeeId,
          scope: key.employeeId ? { self: key.employeeId, teams: [] } : 'all',
        }
      : undefined;
  }

  // Hashes are compared, so the time taken tells nothing about a key.
  return async (token) => {
    const hash = sha256(token);
    if (hash === adminHash) return ADMIN;
    if (!isSecretShaped(token)) return undefined;
    if (!recent.has(hash)) {
      recent.set(hash, find(hash));
      setTimeout(() => recent.delete(hash), CACHE_MS).unref();
    }
    return recent.get(hash);
  };
}
