// PostgreSQL inside this process, for running with nothing installed.
import { existsSync, fsyncSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { Duplex } from 'node:stream';
import { PGlite } from '@electric-sql/pglite';
import { btree_gist } from '@electric-sql/pglite/contrib/btree_gist';
import pg from 'pg';
import { lockDataFolder } from '../data-folder.js';
import type { Connections } from './server.js';

const TERMINATE = 'X'.charCodeAt(0);

/** What pg takes for a socket. There is no port or socket file that another program could reach. */
class InProcessSocket extends Duplex {
  constructor(private readonly postgres: PGlite) {
    super({ allowHalfOpen: false });
  }

  connect() {
    // There is one session, and the last connection may have left a transaction open in it.
    const reset = this.postgres.isInTransaction() ? this.postgres.exec('ROLLBACK') : Promise.resolve();
    reset.then(
      () => this.emit('connect'),
      (error: unknown) => this.destroy(error as Error),
    );
  }

  readonly setNoDelay = () => this;
  readonly ref = () => this;

  override _read() {
    // Answers are pushed as they come.
  }

  override _write(message: Buffer, _encoding: string, done: (error?: Error) => void) {
    if (message[0] === TERMINATE) {
      done();
      return;
    }
    const onRawData = (answer: Uint8Array) => setImmediate((copy) => this.push(copy), Buffer.from(answer));
    this.postgres
      .runExclusive(() => this.postgres.execProtocolRawStream(message, { onRawData }))
      .then(() => done(), done);
  }

  override _final(done: () => void) {
    done();
    this.destroy();
  }
}

interface FileSystemNode {
  stream_ops: { fsync?: (stream: { nfd?: number; node: FileSystemNode }) => number };
}

async function startPostgres(folder: string): Promise<PGlite> {
  // By default PGlite never calls fsync: -F turns it off, and its file layer has none.
  const startParams = [...PGlite.defaultStartParams.filter((param) => param !== '-F'), '-c', 'wal_sync_method=fsync'];
  const postgres = await PGlite.create(folder, { startParams, extensions: { btree_gist } });
  const files = postgres.Module.FS as { lookupPath(path: string): { node: FileSystemNode } };
  const { node } = files.lookupPath('/pglite/data');
  node.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fsyncSync(nfd);
    return 0;
  };
  await postgres.exec("SET TimeZone = 'UTC'");
  return postgres;
}

/** Made aside and then renamed, so that a first start that is killed leaves no half-made database. */
async function createCluster(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  await (await startPostgres(draft)).close();
  renameSync(draft, folder);
}

export async function openEmbedded(dataDir: string): Promise<Connections> {
  const unlock = lockDataFolder(dataDir);
  const folder = path.resolve(dataDir, 'postgres');
  if (!existsSync(folder)) await createCluster(folder);
  const postgres = await startPostgres(folder);
  const pool = new pg.Pool({
    stream: () => new InProcessSocket(postgres),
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
    await postgres.close();
    unlock();
  };
  return { quick: pool, bulk: pool, close };
}
