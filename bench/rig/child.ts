// A contender's process.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onLeaving } from './cleanup.js';
import { freePort } from './free-port.js';

const START_LIMIT_MS = 90_000;

export class Child {
  private readonly exited: Promise<unknown>;
  private stopping = false;

  private constructor(
    readonly process: ChildProcess,
    readonly port: number,
    log: string,
  ) {
    this.exited = once(process, 'exit').then(() => {
      if (!this.stopping) console.error(`\nA contender exited:\n${readFileSync(log, 'utf8').slice(-2000)}`);
    });
  }

  /** Runs Node in an empty folder, so that no .env changes a setting, and waits until it is consuming. */
  static async start(args: string[], settings: Record<string, string>, { ipc = false } = {}) {
    const folder = mkdtempSync(path.join(tmpdir(), 'leavebook-bench-'));
    onLeaving(() => rmSync(folder, { recursive: true }));
    const port = await freePort();
    const log = path.join(folder, 'log');
    const output = openSync(log, 'w');
    const spawned = spawn(process.execPath, args, {
      cwd: folder,
      env: { ...settings, PORT: String(port) },
      stdio: ['ignore', output, output, ipc ? 'ipc' : 'ignore'],
    });
    closeSync(output);
    const child = new Child(spawned, port, log);
    onLeaving(() => child.stop('SIGKILL'));

    for (const deadline = Date.now() + START_LIMIT_MS; !(await child.isReady()); await sleep(100)) {
      if (spawned.exitCode !== null || Date.now() > deadline) throw new Error(`${args.join(' ')} did not start`);
    }
    return child;
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  private async isReady() {
    const response = await fetch(`${this.url}/readyz`).catch(() => undefined);
    return response?.ok === true && ((await response.json()) as { broker: string }).broker !== 'down';
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    this.stopping = true;
    this.process.kill(signal);
    await this.exited;
  }

  async pausedDuring(work: () => Promise<void>) {
    this.process.kill('SIGSTOP');
    await work();
    this.process.kill('SIGCONT');
  }

  /** Gives a reader of the most resident megabytes from now on. The kernel keeps that mark; only Linux shows it. */
  watchMemory(): () => number {
    if (process.platform !== 'linux') return () => NaN;
    const folder = `/proc/${String(this.process.pid)}`;
    writeFileSync(`${folder}/clear_refs`, '5');
    return () => (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`${folder}/status`, 'utf8'))?.[1]) * 1024) / 1e6;
  }
}
