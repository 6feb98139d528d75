// The built `leavebook serve` as a real process.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { ADMIN_KEY, Api } from './api.js';
import { eventually } from './eventually.js';

export const BIN = path.resolve('dist/main.js');

export class ServeProcess extends Api {
  child: ChildProcess;
  output = '';
  /** The exit code. */
  exited: Promise<number | null>;

  /** Give it a `cwd` without a .env file. */
  constructor(
    readonly env: Record<string, string>,
    readonly cwd: string,
  ) {
    super();
  }

  launch() {
    const env = { PATH: process.env.PATH, PORT: '0', ADMIN_API_KEY: ADMIN_KEY, REGION: 'KR', ...this.env };
    this.output = '';
    this.child = spawn(process.execPath, [BIN, 'serve'], { env, cwd: this.cwd });
    this.exited = once(this.child, 'close').then(([code]) => code);
    for (const stream of [this.child.stdout, this.child.stderr])
      stream.setEncoding('utf8').on('data', (text) => (this.output += text));
    return this;
  }

  async start() {
    this.launch();
    const url = await eventually(() => {
      const serving = /"url":"([^"]+)"/.exec(this.output);
      if (!serving && this.child.exitCode === null) throw new Error(`Not serving yet: ${this.output}`);
      return serving?.[1];
    }, 55);
    if (!url) throw new Error(`serve exited: ${this.output}`);
    this.url = url;
    return this;
  }

  stop(signal: NodeJS.Signals = 'SIGTERM') {
    this.child?.kill(signal);
    return this.exited;
  }
}
