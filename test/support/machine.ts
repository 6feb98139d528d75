// The servers and the browser that global-setup.js found.
import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import pg from 'pg';

type Need = 'postgres' | 'rabbitmq' | 'chromium' | 'nginx' | 'pgbouncer' | 'pg_dump';

/** A URL for each server, and a path for each program. */
export const found: Partial<Record<Need, string>> = JSON.parse(process.env.LEAVEBOOK_TEST_FOUND ?? '{}');

/** A `describe` that is skipped, and says so, unless the machine has all that it needs. */
export function describeWith(needs: Need[], title: string, suite: () => void) {
  const missing = needs.filter((need) => !found[need]);
  if (missing.length === 0) describe(title, suite);
  else describe.skip(`${title} (skipped: needs ${missing.join(' and ')})`, suite);
}

export const unique = (prefix: string) => `${prefix}${randomBytes(5).toString('hex')}`;

export async function runSql(url: string, statement: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(statement, values).finally(() => client.end());
}

export function temporaryFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), 'leavebook-test-'));
  return { folder, remove: () => rmSync(folder, { recursive: true, force: true }) };
}

/** A copy of a data folder that global-setup.js made. */
function embeddedDatabase(original: 'empty' | 'migrated') {
  const { folder, remove } = temporaryFolder();
  const originals = process.env.LEAVEBOOK_TEST_FOLDERS;
  if (originals) cpSync(path.join(originals, original), folder, { recursive: true });
  return { env: { DATA_DIR: folder } as Record<string, string>, remove: async () => remove() };
}

/** An empty database, as the settings that name it: on the server if there is one, else embedded. */
export async function freshDatabase(server = found.postgres) {
  if (!server) return embeddedDatabase('empty');
  const name = unique('leavebook_test_');
  await runSql(server, `CREATE DATABASE ${name}`);
  const env: Record<string, string> = { DATABASE_URL: Object.assign(new URL(server), { pathname: `/${name}` }).href };
  return { env, remove: async () => void (await runSql(server, `DROP DATABASE ${name} WITH (FORCE)`)) };
}

/** The same for a test that is not about a first start. An embedded one has had its migrations, which are slow there. */
export const serviceDatabase = async () => (found.postgres ? freshDatabase() : embeddedDatabase('migrated'));
