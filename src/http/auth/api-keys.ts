// API keys: making, listing and revoking them, and whom one stands for.
import { v7 as newId, validate as isUuid } from 'uuid';
import { z } from 'zod';
import { ADMIN_KEY } from '../../base/callers.js';
import type { Transaction } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import { logEdits, type Editor, type LoggedRecord } from '../../base/edit-log.js';
import { anyCase, externalId, fault, optional } from '../../base/fields.js';
import { distinct } from '../../base/lists.js';
import { notFound } from '../../base/problem.js';
import { isSecretShaped, KEY_CACHE_MS, newSecret, sha256 } from '../../base/secrets.js';
import { employeeIdsOf } from '../../people/names.js';
import { sharedRead } from '../overload.js';
import { ROLES, type Identity, type Role } from './caller.js';

export const apiKeyInput = z
  .strictObject({ name: externalId, role: anyCase(ROLES), employeeId: optional(externalId) })
  .refine(({ role, employeeId }) => (role === 'employee') === Boolean(employeeId), {
    path: ['employeeId'],
    ...fault({ code: 'malformed', why: 'employee-role' }),
  });

interface ApiKey {
  id: string;
  name: string;
  role: string;
  /** An id or alias. */
  employeeId: string | null;
}

/** The entries of an employee's key go under their id, even if the key has an alias. */
async function logKey(tx: Transaction, version: 'before' | 'after', apiKey: ApiKey, editor: Editor): Promise<void> {
  const owners = await employeeIdsOf(tx, distinct([apiKey.employeeId]));
  const logged: LoggedRecord<ApiKey> = {
    record: 'api-key',
    keyOf: ({ id }) => id,
    employeeIdOf: ({ employeeId }) => owners.get(employeeId ?? '') ?? employeeId,
    fieldsOf: ({ name, role, employeeId }) => ({ name, role, employeeId }),
  };
  await logEdits(tx, logged, [{ [version]: apiKey }], editor);
}

export async function createApiKey(tx: Transaction, input: z.output<typeof apiKeyInput>, editor: Editor) {
  const apiKey = { ...input, id: newId(), employeeId: input.employeeId ?? null };
  const key = newSecret();
  await tx.prisma.apiKey.create({ data: { ...apiKey, hash: sha256(key) } });
  await logKey(tx, 'after', apiKey, editor);
  return { id: apiKey.id, key };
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

/** A repeat changes nothing. */
export async function revokeApiKey(tx: Transaction, id: string, editor: Editor): Promise<void> {
  if (!isUuid(id) || (await tx.prisma.apiKey.count({ where: { id } })) === 0) throw notFound({ why: 'api-key' });
  const [revoked] = await tx.rows<ApiKey>`
    UPDATE api_keys SET "revokedAt" = now() WHERE id = ${id}::uuid AND "revokedAt" IS NULL
    RETURNING id, name, role, "employeeId"`;
  if (revoked) await logKey(tx, 'before', revoked, editor);
}

const ADMIN: Identity = { ...ADMIN_KEY, role: 'admin', employee: null };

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
