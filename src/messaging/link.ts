import { unescape } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, credentials, type Channel, type ChannelModel } from 'amqplib';
import { backoff } from '../base/backoff.js';
import type { Logger } from '../base/log.js';

const HEARTBEAT_SECONDS = 5;
const SETUP_MS = 20_000;
const FIRST_RETRY_MS = 100;
const MAX_RETRY_MS = 3000;
/** A session that ends sooner counts as a failure, so a fault that recurs at once is not retried without rest. */
const SOUND_SESSION_MS = 5000;

/** One connection's life. */
export interface Session {
  connection: ChannelModel;
  /** Aborts when the session ends, for whatever cause. */
  ended: AbortSignal;
  /** Drops the connection. The link then makes a new one. */
  end: (cause: unknown) => void;
  /** Makes the channel's closing end the session. */
  watch: <C extends Channel>(channel: C) => C;
  /** Runs `work` on one more connection, which ends with the work or with the session. */
  aside: <T>(name: string, work: (connection: ChannelModel) => Promise<T>) => Promise<T>;
}

function dial(address: string, name: string, signal: AbortSignal): Promise<ChannelModel> {
  const url = new URL(address);
  if (!url.searchParams.has('heartbeat')) url.searchParams.set('heartbeat', String(HEARTBEAT_SECONDS));
  const { username, password } = url;
  const options = {
    noDelay: true,
    timeout: 5000,
    signal,
    clientProperties: { connection_name: `leavebook ${name}` },
    // amqplib would read each percent-encoded byte as Latin-1.
    ...((username || password) && { credentials: credentials.plain(unescape(username), unescape(password)) }),
  };
  return connect(url.href, options);
}

const asideOf =
  (url: string, ended: AbortSignal): Session['aside'] =>
  async (name, work) => {
    ended.throwIfAborted();
    // A socket never takes its listener off a signal, so it gets one of its own.
    const life = new AbortController();
    ended.addEventListener('abort', () => life.abort(), { signal: life.signal });
    try {
      const connection = await dial(url, name, life.signal);
      connection.on('error', () => undefined);
      return await work(connection).finally(() => connection.close().catch(() => undefined));
    } finally {
      life.abort();
    }
  };

/**
 * Keeps a connection to RabbitMQ. A closed channel, a cancelled consumer and a lost connection all have one cure here:
 * drop the socket and run `setUp` again. amqplib's own recovery covers only the last.
 */
export class Link {
  private readonly closing = new AbortController();
  private session?: Session;
  private running?: Promise<void>;

  constructor(
    private readonly url: string,
    private readonly name: string,
    private readonly log: Logger,
  ) {}

  /** `mayConnect` is asked before each try. */
  start(setUp: (session: Session) => Promise<void>, mayConnect = () => Promise.resolve(true)): void {
    const keepConnected = async () => {
      for (let failures = 0; !this.closing.signal.aborted; failures++) {
        if ((await mayConnect()) && (await this.runSession(setUp)) > SOUND_SESSION_MS) failures = 0;
        const pauseMs = backoff(failures + 1, FIRST_RETRY_MS, MAX_RETRY_MS);
        await sleep(pauseMs, undefined, { signal: this.closing.signal }).catch(() => undefined);
      }
    };
    this.running = keepConnected();
  }

  /** Resolves when the session has ended, with the milliseconds for which it was up. */
  private async runSession(setUp: (session: Session) => Promise<void>): Promise<number> {
    if (this.closing.signal.aborted) return 0;
    const life = new AbortController();
    const end = (cause: unknown) => life.abort(cause ?? new Error('The broker closed the connection'));
    const ended = new Promise((resolve) => life.signal.addEventListener('abort', resolve));
    const watch = <C extends Channel>(channel: C) => {
      // The error, if there is one, comes first and is the better cause.
      channel.on('error', end).on('close', () => setImmediate(end, new Error('The broker closed the channel')));
      return channel;
    };
    this.closing.signal.addEventListener('abort', end, { signal: life.signal });
    const setupLimit = setTimeout(end, SETUP_MS, new Error('The broker did not answer'));

    let upSince = Infinity;
    const open = async () => {
      const connection = await dial(this.url, this.name, life.signal);
      connection.on('error', end).on('close', end);
      this.session = { connection, ended: life.signal, end, watch, aside: asideOf(this.url, life.signal) };
      await setUp(this.session);
      clearTimeout(setupLimit);
      upSince = Date.now();
      this.log.info({ link: this.name }, 'connected to the broker');
    };
    open().catch(end);

    await ended;
    clearTimeout(setupLimit);
    this.session = undefined;
    const err: unknown = life.signal.reason;
    if (err instanceof Error) this.log.warn({ link: this.name, err }, 'no connection to the broker; trying again');
    return Math.max(0, Date.now() - upSince);
  }

  async close(): Promise<void> {
    // A polite close lets the last acknowledgements out, but a silent broker never answers it.
    const polite = this.session?.connection.removeAllListeners('close').close();
    const finished = Promise.race([polite, sleep(1000, undefined, { ref: false })]).catch(() => undefined);
    await finished;
    this.closing.abort();
    await this.running;
  }
}
