// Applies prisma/migrations, keeping the table and the lock that `prisma migrate deploy` uses, so either can follow the other.
import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import pg from 'pg';
import { StartError } from '../problem.js';
import { untimedTransaction, type Connections } from './connections.js';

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

const checksumOf = (script: string) => createHash('sha256').update(script).digest('hex');

/** Git may check a file out with either line ending, and the migration is the same. */
const scriptOf = (name: string) =>
  readFileSync(new URL(`${name}/migration.sql`, FOLDER), 'utf8').replaceAll('\r\n', '\n');
const checksumsOf = (script: string) => [script, script.replaceAll('\n', '\r\n')].map(checksumOf);

/**
 * A database has one btree_gist, on which every installation's overlap constraint depends. Left in the schema of the first,
 * it would be dropped with that schema, and the others' constraints with it. So it goes to `public` if the role can put it there.
 */
async function shareExtension(client: pg.ClientBase): Promise<void> {
  await client.query(`
    DO $$ BEGIN
      CREATE EXTENSION IF NOT EXISTS btree_gist SCHEMA public;
      IF EXISTS (SELECT FROM pg_extension WHERE extname = 'btree_gist' AND extnamespace = quote_ident(current_schema())::regnamespace) THEN
        ALTER EXTENSION btree_gist SET SCHEMA public;
      END IF;
    EXCEPTION WHEN insufficient_privilege OR invalid_schema_name THEN NULL;
    END $$`);
}

async function recordedMigrations(client: pg.ClientBase, schema: string) {
  const found = await client.query<{ present: boolean }>(
    "SELECT to_regclass('_prisma_migrations') IS NOT NULL AS present",
  );
  if (!found.rows[0]?.present) {
    const missing = !(await client.query('SELECT FROM pg_namespace WHERE nspname = $1', [schema])).rowCount;
    if (missing) await client.query(`CREATE SCHEMA ${pg.escapeIdentifier(schema)}`);
    await client.query(CREATE_RECORD_TABLE);
  }
  const { rows } = await client.query<{ name: string; checksum: string; finished: boolean }>(
    'SELECT migration_name AS name, checksum, finished_at IS NOT NULL AS finished FROM _prisma_migrations WHERE rolled_back_at IS NULL',
  );
  return rows;
}

async function applyPending(client: pg.ClientBase, schema: string): Promise<string[]> {
  const entries = readdirSync(FOLDER, { withFileTypes: true });
  const known = entries
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort();
  const recorded = await recordedMigrations(client, schema);
  for (const { name, checksum, finished } of recorded) {
    if (!known.includes(name)) {
      throw new StartError(
        `The database has the migration ${name}, which this release lacks. Upgrade Leavebook, or give it a database of its own`,
      );
    }
    if (!finished)
      throw new StartError(`The migration ${name} was left unfinished. Settle it with \`prisma migrate resolve\``);
    if (!checksumsOf(scriptOf(name)).includes(checksum)) {
      throw new StartError(
        `The migration ${name} is not the one that was applied to this database. Put back the released prisma/migrations/${name}/migration.sql`,
      );
    }
  }
  const pending = known.filter((name) => !recorded.some((migration) => migration.name === name));
  if (pending.length > 0 && schema !== 'public') await shareExtension(client);
  for (const name of pending) {
    const script = scriptOf(name);
    await client.query(script);
    await client.query(
      'INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count) VALUES ($1, $2, $3, now(), 1)',
      [randomUUID(), checksumOf(script), name],
    );
  }
  return pending;
}

/** All in one transaction, so a process that is killed midway leaves nothing to repair. Gives the names applied. */
export function migrate(connections: Connections): Promise<string[]> {
  return untimedTransaction(connections, async (client) => {
    await client.query(`SELECT pg_advisory_xact_lock(${PRISMA_MIGRATE_LOCK})`);
    return applyPending(client, await connections.schema());
  });
}
