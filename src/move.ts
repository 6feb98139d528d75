// Moves an embedded installation to a PostgreSQL server.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { createApp, type App } from './app.js';
import { adminKeyFile, markMoved } from './base/data-folder.js';
import { copyDatabase } from './base/database/copy.js';
import { openDatabase, type Database } from './base/database/database.js';
import { CLUSTER } from './base/database/embedded/backup.js';
import { migrate } from './base/database/migrate.js';
import { sumOf } from './base/lists.js';
import { createLogger } from './base/log.js';
import { StartError } from './base/problem.js';
import { loadSettings, parseSettings, readEnvironment, settingsSchema, type Settings } from './base/settings.js';
import { regionNamed } from './calendar/regions.js';
import { whileWaiting, withSteps } from './cli/progress.js';
import { audit } from './operations/audit.js';
import { asStartError } from './serve.js';

const problemsIn = async (database: Database, { context }: App) =>
  (await whileWaiting('Auditing', () => audit(database, context))).problems;

/** Problems that the data already had move with them. */
async function move(source: App, target: Database): Promise<string> {
  await migrate(target.connections);
  const counts = await withSteps('Moving rows', (report) =>
    copyDatabase(source.database.connections, target.connections, report),
  );
  const problems = await problemsIn(target, source);
  const known = new Set(problems.length > 0 ? await problemsIn(source.database, source) : []);
  const arisen = problems.find((problem) => !known.has(problem));
  if (arisen) throw new StartError(`The copy fails the audit, so drop it and keep to DATA_DIR: ${arisen}`);
  markMoved(source.settings.DATA_DIR);
  const rows = Object.values(counts);
  const audited =
    problems.length > 0 ? `finds the ${problems.length} problems that it found before` : 'found no problems';
  return `Moved ${sumOf(rows, (count) => count)} rows in ${rows.length} tables. Each table equals its original, and the audit ${audited}.`;
}

function nextStep({ ADMIN_API_KEY, DATA_DIR, REGION, TIME_ZONE }: Settings): string {
  const key = ADMIN_API_KEY ? 'the same ADMIN_API_KEY' : `ADMIN_API_KEY set to the key in ${adminKeyFile(DATA_DIR)}`;
  return `Now start Leavebook with this DATABASE_URL, REGION=${REGION}, TIME_ZONE=${TIME_ZONE} and ${key}.`;
}

/** From DATA_DIR to DATABASE_URL. Gives what to tell the operator. */
export async function moveToServer(): Promise<string> {
  const environment = readEnvironment();
  const server = parseSettings(settingsSchema.pick({ DATABASE_URL: true, DATA_DIR: true }), environment);
  if (!server.DATABASE_URL) throw new StartError('Set DATABASE_URL to the empty database that is to get the data');
  if (!existsSync(path.join(server.DATA_DIR, CLUSTER)))
    throw new StartError(`DATA_DIR ${path.resolve(server.DATA_DIR)} has no embedded database to move`);
  const settings = loadSettings({ ...environment, DATABASE_URL: undefined }, regionNamed);
  const blame = (on: Pick<Settings, 'DATABASE_URL'>) => (error: unknown) => Promise.reject(asStartError(error, on));

  const source = await createApp(settings, createLogger('silent')).catch(blame(settings));
  try {
    await source.migrate().catch(blame(settings));
    const target = await openDatabase(server);
    const summary = await move(source, target)
      .catch(blame(server))
      .finally(() => target.close());
    return `${summary}\n${nextStep(settings)}`;
  } finally {
    await source.close();
  }
}
