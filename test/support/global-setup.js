// Finds out what this machine has. Suites that need more are skipped, unless TEST_SKIP_NOTHING is set.
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import amqp from 'amqplib';
import { build } from 'esbuild';
import pg from 'pg';
import { tsImport } from 'tsx/esm/api';

const DATABASE_URL = process.env.TEST_DATABASE_URL || 'postgresql://postgres@127.0.0.1:5432/postgres';
const AMQP_URL = process.env.TEST_AMQP_URL || 'amqp://guest:guest@127.0.0.1:5672';

async function findPostgres() {
  const client = new pg.Client({ connectionString: DATABASE_URL, connectionTimeoutMillis: 10_000 });
  await client.connect();
  await client.end();
  return DATABASE_URL;
}

async function findRabbitmq() {
  await (await amqp.connect(AMQP_URL, { timeout: 10_000 })).close();
  return AMQP_URL;
}

function findProgram(...names) {
  const folders = [...(process.env.PATH ?? '').split(path.delimiter), '/usr/sbin'];
  const found = names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  if (!found) throw new Error('not on PATH');
  return found;
}

function findChromium() {
  const given = process.env.CHROMIUM_PATH;
  if (given && !existsSync(given)) throw new Error('not at CHROMIUM_PATH');
  return given || findProgram('chromium', 'chromium-browser', 'google-chrome');
}

/** Making an embedded database takes seconds, so each run makes one `empty` and one `migrated`, and tests get copies. */
async function makeDataFolders() {
  const folder = mkdtempSync(path.join(tmpdir(), 'leavebook-test-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const { openEmbedded } = await tsImport('../../src/base/database/embedded/open.ts', import.meta.url);
  const { migrate } = await tsImport('../../src/base/database/migrate.ts', import.meta.url);
  const [empty, migrated] = ['empty', 'migrated'].map((name) => path.join(folder, name));
  await (await openEmbedded(empty)).close();
  cpSync(empty, migrated, { recursive: true });
  const connections = await openEmbedded(migrated);
  await migrate(connections).finally(() => connections.close());
  return folder;
}

/** See moduleNameMapper in jest.config.js. */
const bundleWorldCalendar = () =>
  build({
    stdin: { contents: "export { default } from 'date-holidays';", resolveDir: '.' },
    outfile: 'node_modules/.cache/leavebook/date-holidays.cjs',
    bundle: true,
    platform: 'node',
  });

export default async function globalSetup() {
  await bundleWorldCalendar();
  const found = {};
  for (const [name, find] of Object.entries({
    postgres: findPostgres,
    rabbitmq: findRabbitmq,
    chromium: findChromium,
    nginx: () => findProgram('nginx'),
    pgbouncer: () => findProgram('pgbouncer'),
    pg_dump: () => findProgram('pg_dump'),
  })) {
    try {
      found[name] = await find();
    } catch (error) {
      if (process.env.TEST_SKIP_NOTHING)
        throw new Error(`No suite may be skipped, but ${name} is missing`, { cause: error });
      console.log(`\nNo ${name} (${error.message || error.code}).`);
    }
  }
  if (!found.postgres) process.env.LEAVEBOOK_TEST_FOLDERS = await makeDataFolders();
  process.env.LEAVEBOOK_TEST_FOUND = JSON.stringify(found);
}
