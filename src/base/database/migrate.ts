// Applies prisma/migrations, keeping the table and the lock that `prisma migrate deploy` uses, so either can follow the other.
import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import pg from 'pg';
import { StartError } from '../problem.js';
import type { Connections } from './connections.js';

const FOLDER = new URL('../../../prisma/migrations/', import.meta.url);
const PRISMA_MIGRATE_LOCK = 72_707_369;

const CREATE_RECORD_TABLE = `
  CREATE TABLE _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

async function recordedMigrations(client: pg.ClientBase, schema?: string) {
  const found = await client.query<{ present: boolean }>(
    "SELECT to_regclass('_prisma_migrations') IS NOT NULL AS present",
  );
  if (!found.rows[0]?.present) {
    const missing = schema && !(await client.query('SELECT FROM pg_namespace WHERE nspname = $1', [schema])).rowCount;
    if (missing) await client.query(`CREATE SCHEMA ${pg.escapeIdentifier(schema)}`);
    await client.query(CREATE_RECORD_TABLE);
  }
  const { rows } = await client.query<{ name: string; finished: boolean }>(
    'SELECT migration_name AS name, finished_at IS NOT NULL AS finished FROM _prisma_migrations WHERE rolled_back_at IS NULL',
  );
  return rows;
}

async function applyPending(client: pg.ClientBase, schema?: string): Promise<string[]> {
  const entries = readdirSync(FOLDER, { withFileTypes: true });
  const known = entries
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort();
  const recorded = await recordedMigrations(client, schema);
  for (const { name, finished } of recorded) {
    if (!known.includes(name)) {
      throw new StartError(
        `The database has the migration ${name}, which this release lacks. Upgrade Leavebook, or give it a database of its own`,
      );
    }
    if (!finished)
      throw new StartError(`The migration ${name} was left unfinished. Settle it with \`prisma migrate resolve\``);
  }
  const pending = known.filter((name) => !recorded.some((migration) => migration.name === name));
  for (const name of pending) {
    const script = readFileSync(new URL(`${name}/migration.sql`, FOLDER), 'utf8');
    await client.query(script);
    await client.query(
      'INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count) VALUES ($1, $2, $3, now(), 1)',
      [randomUUID(), createHash('sha256').update(script).digest('hex'), name],
    );
  }
  return pending;
}

/** All in one transaction, so a process that is killed midway leaves nothing to repair. Gives the names applied. */
export async function migrate({ bulk, schema }: Connections): Promise<string[]> {
  const client = await bulk.connect();
  try {
    await client.query(`BEGIN; SET LOCAL lock_timeout = 0; SELECT pg_advisory_xact_lock(${PRISMA_MIGRATE_LOCK})`);
    const applied = await applyPending(client, schema);
    await client.query('COMMIT');
    client.release();
    return applied;
  } catch (error) {
    client.release(true);
    throw error;
  }
}
