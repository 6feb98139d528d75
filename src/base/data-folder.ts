// The embedded installation's folder: its lock, its admin key, and the address of the server that has it open.
import {
  chmodSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { StartError } from './problem.js';
import { newSecret } from './secrets.js';

const movedFile = (dataDir: string) => path.resolve(dataDir, 'moved');

/** Two copies in use could each spend the same day. */
export const markMoved = (dataDir: string) =>
  writePrivateFile(
    movedFile(dataDir),
    'This data was moved to a PostgreSQL server, so Leavebook no longer opens it.\n',
  );

/** The lock is the operating system's, so it ends with the process however that dies. Returns the way to end it sooner. */
export function lockDataFolder(dataDir: string): () => void {
  if (existsSync(movedFile(dataDir))) {
    throw new StartError(
      `The data of DATA_DIR was moved to a PostgreSQL server. Serve from there with DATABASE_URL, or delete ${movedFile(dataDir)} to use this old copy`,
    );
  }
  let file: number;
  try {
    mkdirSync(dataDir, { recursive: true });
    chmodSync(dataDir, 0o700);
    file = openSync(path.join(dataDir, 'lock'), 'a', 0o600);
  } catch (error) {
    throw new StartError(`DATA_DIR cannot be used: ${(error as Error).message}`);
  }
  // A native module, loaded late so that an installation on a PostgreSQL server never needs it.
  // It is pinned: 1.6.0 crashes Node 20.
  const { tryLock } = createRequire(import.meta.url)('fs-native-extensions') as { tryLock: (file: number) => boolean };
  if (tryLock(file)) return () => closeSync(file);
  closeSync(file);
  throw new StartError(
    `DATA_DIR ${path.resolve(dataDir)} is in use by another Leavebook process. Stop that one, or choose another folder`,
  );
}

export const adminKeyFile = (dataDir: string) => path.resolve(dataDir, 'admin-key');

export function storedAdminKey(dataDir: string): string | undefined {
  const file = adminKeyFile(dataDir);
  return (existsSync(file) && readFileSync(file, 'utf8').trim()) || undefined;
}

/** Renamed into place, so that no reader or crash meets half a file. */
export function writePrivateFile(file: string, content: string | Buffer): void {
  writeFileSync(`${file}.new`, content, { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}

export function createAdminKey(dataDir: string): string {
  const key = newSecret();
  writePrivateFile(adminKeyFile(dataDir), `${key}\n`);
  return key;
}

/** How this machine reaches a server that listens on `host`. */
export function localUrl(host: string, port: number): string {
  const name = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host.includes(':') ? `[${host}]` : host;
  return `http://${name}:${port}`;
}

const recordFile = (dataDir: string) => path.resolve(dataDir, 'server.json');

export function recordLocalServer(dataDir: string, url: string): void {
  const file = recordFile(dataDir);
  writePrivateFile(file, JSON.stringify({ url, pid: process.pid }));
  process.once('exit', () => rmSync(file, { force: true }));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Nothing unless it still runs: after a crash, another program may have its port. */
export function localServerUrl(dataDir: string): string | undefined {
  const file = recordFile(dataDir);
  if (!existsSync(file)) return undefined;
  const { url, pid } = JSON.parse(readFileSync(file, 'utf8')) as { url: string; pid: number };
  return isRunning(pid) ? url : undefined;
}
