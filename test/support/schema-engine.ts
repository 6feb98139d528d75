// Prisma's own schema engine, as WebAssembly: the native one is a download that a closed network cannot make.
import { readdirSync, readFileSync } from 'node:fs';
import { jest } from '@jest/globals';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { runSql } from './machine.js';

const MIGRATIONS = 'prisma/migrations';
const read = (file: string) => readFileSync(file, 'utf8');
const schema = readdirSync('prisma', { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.prisma'))
  .map((path) => ({ path, content: read(`prisma/${path}`) }));
const filters = { externalTables: [], externalEnums: [] };

export const migrationNames = readdirSync(MIGRATIONS)
  .filter((name) => !name.endsWith('.toml'))
  .sort();

const migrationsList = {
  baseDir: MIGRATIONS,
  lockfile: { path: 'migration_lock.toml', content: read(`${MIGRATIONS}/migration_lock.toml`) },
  shadowDbInitScript: '',
  migrationDirectories: migrationNames.map((path) => ({
    path,
    migrationFile: {
      path: 'migration.sql',
      content: { tag: 'ok', value: read(`${MIGRATIONS}/${path}/migration.sql`) },
    },
  })),
};

const wasm = new WebAssembly.Module(readFileSync('node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm'));
const { exports } = new WebAssembly.Instance(wasm, { './schema_engine_bg.js': bindings });
bindings.__wbg_set_wasm(exports);
exports.__wbindgen_start?.();

async function withEngine<T>(url: string, work: (engine) => Promise<T>): Promise<T> {
  const factory = new PrismaPg({ connectionString: url });
  const adapter = await factory.connect();
  // The adapter's own splits on every semicolon, which breaks a function's body.
  adapter.executeScript = async (script) => void (await runSql(url, script));
  factory.connect = async () => adapter;
  // The engine never clears the timer of its wait for the lock, which would keep jest from exiting.
  const timers = jest.spyOn(globalThis, 'setTimeout');
  try {
    const options = { datamodels: schema.map(({ path, content }) => [path, content]) };
    return await work(await bindings.SchemaEngine.new(options, () => {}, bindMigrationAwareSqlAdapterFactory(factory)));
  } finally {
    for (const { value } of timers.mock.results) value.unref();
    timers.mockRestore();
    await adapter.dispose();
  }
}

/** What `prisma migrate deploy` does. Gives the names applied. */
export const prismaDeploy = (url: string): Promise<string[]> =>
  withEngine(url, async (engine) => (await engine.applyMigrations({ migrationsList, filters })).appliedMigrationNames);

/** What `prisma migrate status` asks. */
export const prismaStatus = (url: string) =>
  withEngine(url, (engine) =>
    engine.diagnoseMigrationHistory({ migrationsList, filters, optInToShadowDatabase: false }),
  );

/** The SQL that makes schema.prisma from nothing. */
export const schemaAsSql = (url: string): Promise<string> =>
  withEngine(url, async (engine) => {
    const to = { tag: 'schemaDatamodel', files: schema };
    return (await engine.diff({ from: { tag: 'empty' }, to, script: true, exitCode: null, filters })).stdout;
  });
