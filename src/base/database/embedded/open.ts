// PostgreSQL inside this process, for running with nothing installed.
import path from 'node:path';
import pg from 'pg';
import { lockDataFolder } from '../../data-folder.js';
import type { Connections } from '../connections.js';
import { backUp, clearStaging, CLUSTER } from './backup.js';
import { Engine } from './engine.js';
import { InProcessSocket } from './socket.js';
import { checkpointAndVacuum } from './upkeep.js';

export async function openEmbedded(dataDir: string): Promise<Connections> {
  const unlock = lockDataFolder(dataDir);
  clearStaging(dataDir);
  const engine = new Engine(path.resolve(dataDir, CLUSTER));
  const ping = async () => {
    await engine.running();
  };
  await ping().catch((error: unknown) => {
    unlock();
    throw error;
  });
  const pool = new pg.Pool({
    stream: () => new InProcessSocket(engine),
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    max: 1,
    connectionTimeoutMillis: 8000,
    idleTimeoutMillis: 0,
  });
  pool.on('connect', (client) => client.on('error', () => undefined)).on('error', () => undefined);
  const close = async () => {
    await pool.end();
    await engine.close();
    unlock();
  };
  return {
    quick: pool,
    bulk: pool,
    schema: () => Promise.resolve('public'),
    takeUntimed: () => pool.connect(),
    ping,
    upkeep: { everyMs: 10_000, run: () => checkpointAndVacuum(pool) },
    backUp: () => backUp(pool, dataDir),
    close,
  };
}
