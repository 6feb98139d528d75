// The life of a serving process.
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { createApp, type App } from './app.js';
import { adminKeyFile, localUrl, recordLocalServer } from './base/data-folder.js';
import { openDatabase } from './base/database/database.js';
import { describeFailure, isOutage } from './base/database/failures.js';
import { migrate } from './base/database/migrate.js';
import { createLogger } from './base/log.js';
import { StartError } from './base/problem.js';
import { loadSettings, parseSettings, readEnvironment, settingsSchema, type Settings } from './base/settings.js';
import { regionNamed } from './calendar/regions.js';
import { serverFor } from './http/http-app.js';

const STOP_LIMIT_MS = 9000;

export function asStartError(error: unknown, settings: Pick<Settings, 'DATABASE_URL'>): StartError {
  if (error instanceof StartError) return error;
  return new StartError(
    `The database of ${settings.DATABASE_URL ? 'DATABASE_URL' : 'DATA_DIR'} cannot be used: ${describeFailure(error)}`,
  );
}

/** A server that is away, or only reads, is waited for. A bad setting is a StartError, and no outage. */
async function migrateWhenReachable(app: App, stopping: AbortSignal): Promise<boolean> {
  while (!stopping.aborted) {
    try {
      const applied = await app.migrate();
      if (applied.length > 0) app.log.info({ applied }, 'migrated the database');
      return true;
    } catch (err) {
      if (!app.settings.DATABASE_URL || !isOutage(err)) throw asStartError(err, app.settings);
      app.log.warn({ cause: describeFailure(err) }, 'waiting for the database of DATABASE_URL');
      await sleep(1000);
    }
  }
  return false;
}

async function listen(app: App) {
  const { HOST, PORT } = app.settings;
  // Longer than a load balancer's usual 60 s, so that it is never the one to find a connection closed.
  const server = serverFor(app.http, { keepAliveTimeout: 65_000 }).listen({ host: HOST, port: PORT, backlog: 2048 });
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  await once(server, 'listening').catch((error: unknown) => {
    throw new StartError(`HOST and PORT cannot be used: ${describeFailure(error)}`);
  });
  return { server, sockets };
}

async function closeServer(server: Server, sockets: Set<Socket>): Promise<void> {
  // A connection that was busy goes idle once it has its answer. Node does not count as idle one that a browser opened ahead of need.
  const sweep = setInterval(() => {
    server.closeIdleConnections();
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }, 20);
  server.prependListener('request', (_request, response) => response.setHeader('Connection', 'close'));
  await new Promise((resolve) => server.close(resolve));
  clearInterval(sweep);
}

function announce({ settings, log, signInCode }: App, server: Server): void {
  const { address, port } = server.address() as AddressInfo;
  const url = localUrl(address, port);
  if (!settings.DATABASE_URL) recordLocalServer(settings.DATA_DIR, url);
  log.info({ url, region: settings.REGION, timeZone: settings.TIME_ZONE }, 'serving');
  if (settings.DATABASE_URL) return;
  const keyFile = settings.ADMIN_API_KEY ? undefined : adminKeyFile(settings.DATA_DIR);
  const key = keyFile ? `$(cat '${keyFile.replaceAll("'", "'\\''")}')` : '$ADMIN_API_KEY';
  console.error(`
Leavebook is running at ${url}, on its embedded database, in region ${settings.REGION} (${settings.TIME_ZONE}).

  Console    ${keyFile ? `${url}/#code=${signInCode.issue()}  (signs you in, once, within 15 minutes)` : url}
  Admin key  ${keyFile ?? 'ADMIN_API_KEY'}
  API        ${url}/docs
  Try next   curl -H "Authorization: Bearer ${key}" ${url}/v1/leave-types
`);
}

/** Resolves once a signal has stopped it. */
export async function serve(): Promise<void> {
  // With much memory at hand, V8 lets the heap grow fourfold between collections. Half is no slower here.
  setFlagsFromString('--heap-growing-percent=50');
  const settings = loadSettings(readEnvironment(), regionNamed);
  const log = createLogger(settings.LOG_LEVEL);
  const stopping = new AbortController();
  const stopped = once(stopping.signal, 'abort');
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => stopping.abort());

  async function run() {
    const app = await createApp(settings, log).catch((error: unknown) => {
      throw asStartError(error, settings);
    });
    const { server, sockets } = await listen(app);
    if (await migrateWhenReachable(app, stopping.signal)) {
      app.start();
      announce(app, server);
    }
    await stopped;
    await closeServer(server, sockets);
    await app.close();
  }
  // Work that overruns the limit is uncommitted or unacknowledged, so leaving it loses nothing.
  await Promise.race([run(), stopped.then(() => sleep(STOP_LIMIT_MS))]);
  log.info('stopped');
}

/** Gives the names of the migrations that it applied. */
export async function migrateOnly(): Promise<string[]> {
  const settings = parseSettings(settingsSchema.pick({ DATABASE_URL: true, DATA_DIR: true }), readEnvironment());
  try {
    const database = await openDatabase(settings);
    return await migrate(database.connections).finally(() => database.close());
  } catch (error) {
    throw asStartError(error, settings);
  }
}
