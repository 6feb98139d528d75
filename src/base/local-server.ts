// An embedded server leaves its address in its folder, so that the command line never has to guess where its key may go.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { writePrivateFile } from './data-folder.js';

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
