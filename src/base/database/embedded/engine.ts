// Starts PGlite, and starts it again after a crash, as a server's postmaster would.
import { existsSync, renameSync, rmSync, statfsSync } from 'node:fs';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { btree_gist } from '@electric-sql/pglite/contrib/btree_gist';
import { databaseAway } from '../failures.js';
import { SyncedFiles, syncPath, syncTree } from './files.js';

const MIB = 2 ** 20;
/** Recovery may need a new WAL segment of 16 MiB, and room for the pages that it replays. */
const ROOM_TO_START = 32 * MIB;
const ROOM_TO_CREATE = 96 * MIB;
const RESTART_PAUSE_MS = 2000;
/** The exit status by which PGlite unwinds from an ordinary SQL error. */
const SQL_ERROR = 100;

const START_PARAMS = [
  // -F turns fsync off.
  ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
  ...[
    'wal_sync_method=fsync',
    'TimeZone=UTC',
    'max_wal_size=128MB',
    'min_wal_size=48MB',
    'random_page_cost=1.1',
  ].flatMap((setting) => ['-c', setting]),
];

function requireRoom(folder: string, bytes: number): void {
  const { bavail, bsize } = statfsSync(folder);
  if (bavail * bsize < bytes)
    throw new Error(`No space left on the disk of ${folder}: the database needs ${bytes / MIB} MiB free to start`);
}

/** Made aside and then renamed, so that a first start that is killed leaves no half-made database. */
async function createCluster(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  const dataDir = path.dirname(folder);
  rmSync(draft, { recursive: true, force: true });
  requireRoom(dataDir, ROOM_TO_CREATE);
  await (await PGlite.create(draft)).close();
  syncTree(draft);
  renameSync(draft, folder);
  syncPath(dataDir);
}

/** Closes its files and timers, and writes nothing: the next start recovers from the WAL. */
function abandon(postgres: PGlite): void {
  try {
    postgres.Module._emscripten_force_exit(0);
  } catch {
    // An exit is thrown, even a good one.
  }
}

/** One life of PostgreSQL. */
export class Instance {
  /** Set by a PANIC, such as a WAL write to a full disk. PGlite would carry on with its locks and buffers broken. */
  crash?: Error;

  constructor(readonly postgres: PGlite) {
    const { Module: module } = postgres;
    const runMessage = module._PostgresMainLoopOnce;
    module._PostgresMainLoopOnce = () => {
      try {
        runMessage();
      } catch (cause) {
        if ((cause as { status?: number }).status !== SQL_ERROR) {
          this.crash = databaseAway('The embedded database stopped, and the connection with it', cause);
          // PGlite reads on while this says that there is more.
          module._pq_buffer_remaining_data = () => 0;
        }
        throw cause;
      }
    };
  }

  async close(): Promise<void> {
    if (this.crash) abandon(this.postgres);
    else await this.postgres.close();
  }
}

export class Engine {
  private instance?: Instance;
  private starting?: Promise<Instance>;

  constructor(private readonly folder: string) {}

  /** Starts it if need be. A failure stands for a moment, because a start is costly. */
  running(): Promise<Instance> {
    if (this.instance && !this.instance.crash) return Promise.resolve(this.instance);
    const forget = () => (this.starting = undefined);
    if (!this.starting) {
      this.starting = this.start();
      this.starting.then(forget, () => setTimeout(forget, RESTART_PAUSE_MS).unref());
    }
    return this.starting;
  }

  private async start(): Promise<Instance> {
    const { folder, instance: crashed } = this;
    this.instance = undefined;
    await crashed?.close();
    if (!existsSync(folder)) await createCluster(folder);
    requireRoom(path.dirname(folder), ROOM_TO_START);

    let lastWords = '';
    const onStderr = (line: string) => {
      if (/\b(FATAL|PANIC):/.test(line)) lastWords ||= line;
      return false;
    };
    const fs = new SyncedFiles(folder);
    const postgres = new PGlite({ fs, startParams: START_PARAMS, extensions: { btree_gist }, onStderr });
    try {
      await postgres.waitReady;
    } catch (cause) {
      abandon(postgres);
      throw databaseAway(`The embedded database did not start. ${lastWords || String(cause)}`, cause);
    }
    return (this.instance = new Instance(postgres));
  }

  async close(): Promise<void> {
    await this.starting?.catch(() => undefined);
    await this.instance?.close();
  }
}
