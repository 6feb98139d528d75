import { Duplex } from 'node:stream';
import type { Engine, Instance } from './engine.js';

const TERMINATE = 'X'.charCodeAt(0);

/** What pg takes for a socket. There is no port or socket file that another program could reach. */
export class InProcessSocket extends Duplex {
  private instance!: Instance;

  constructor(private readonly engine: Engine) {
    super({ allowHalfOpen: false });
  }

  connect() {
    const attach = async () => {
      this.instance = await this.engine.running();
      // There is one session, and the last connection may have left a transaction open in it.
      if (this.instance.postgres.isInTransaction()) await this.instance.postgres.exec('ROLLBACK');
      this.emit('connect');
    };
    attach().catch((error: unknown) => this.destroy(error as Error));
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
    const { instance } = this;
    const { postgres } = instance;
    const onRawData = (answer: Uint8Array) => setImmediate((copy) => this.push(copy), Buffer.from(answer));
    // After a crash, PostgreSQL's last answer goes first: it names the cause.
    const finish = (error?: Error) => (instance.crash ? setImmediate(done, instance.crash) : done(error));
    postgres.runExclusive(() => postgres.execProtocolRawStream(message, { onRawData })).then(() => finish(), finish);
  }

  override _final(done: () => void) {
    done();
    this.destroy();
  }
}
