import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Channel, ConsumeMessage } from 'amqplib';
import type { Logger } from '../base/log.js';
import type { Metrics } from '../base/metrics.js';
import { Link, type Session } from './link.js';
import { deadQueue, declareInbox, inboxQueue, type Topology } from './topology.js';

export const MAX_MESSAGE_BYTES = 2 ** 20;
const MAX_BATCH = 1000;
const MAX_BATCH_BYTES = 4 * MAX_MESSAGE_BYTES;
/** Two batches, so that the next arrives while one is being stored. */
const PREFETCH = 2 * MAX_BATCH;
/** Nothing tells a consumer that its exchange was deleted and made again, which drops the binding. */
const REDECLARE_MS = 15_000;

export interface MessageSink {
  /** Resolves once every one is committed. */
  store(bodies: Buffer[]): Promise<void>;
  canStore(): Promise<boolean>;
}

function takeBatch(waiting: ConsumeMessage[]): ConsumeMessage[] {
  let bytes = 0;
  const end = waiting.findIndex(
    ({ content }, index) => index === MAX_BATCH || (bytes += content.length) > MAX_BATCH_BYTES,
  );
  return waiting.splice(0, end === -1 ? waiting.length : end);
}

/**
 * Hands whatever has arrived to the sink as one batch, and acknowledges it afterwards. If the sink fails, the session
 * ends: the messages go back to the queue, where a process that can reach the database may take them.
 */
export class Consumer {
  private readonly link: Link;
  private session?: Session;
  private inHand?: Promise<void>;
  private closing = false;
  private readonly countDead;
  private readonly queued;

  constructor(
    url: string,
    private readonly topology: Topology,
    private readonly sink: MessageSink,
    private readonly log: Logger,
    metrics: Metrics,
  ) {
    this.link = new Link(url, 'consumer', log);
    this.countDead = metrics.counter('dead_messages_total', 'Messages over 1 MiB that were sent to the dead queue');
    this.queued = metrics.gauge('queued_messages', 'Messages that wait in the broker, as last seen', ['queue']);
  }

  get consuming(): boolean {
    return this.session?.ended.aborted === false;
  }

  start(): void {
    this.link.start(
      (session) => this.consume(session),
      () => this.sink.canStore(),
    );
  }

  private async consume(session: Session): Promise<void> {
    const channel = session.watch(await session.connection.createChannel());
    const declare = async () => {
      const counts = await declareInbox(session.connection, channel, this.topology);
      for (const [queue, count] of Object.entries(counts)) this.queued(count, { queue });
    };
    await declare();
    await channel.prefetch(PREFETCH);

    const waiting: ConsumeMessage[] = [];
    let draining = false;
    const drain = async () => {
      // Lets the rest of what the socket already holds arrive.
      await nextTurn();
      while (waiting.length > 0 && !session.ended.aborted && !this.closing) {
        const batch = takeBatch(waiting);
        await this.sink.store(batch.map(({ content }) => content));
        channel.ack(batch.at(-1) as ConsumeMessage, true);
      }
      draining = false;
    };
    await channel.consume(inboxQueue(this.topology), (message) => {
      if (!message) {
        session.end(new Error('The broker cancelled the consumer: the queue may have been deleted'));
        return;
      }
      if (message.content.length > MAX_MESSAGE_BYTES) {
        this.setAside(channel, message);
        return;
      }
      waiting.push(message);
      if (draining) return;
      draining = true;
      this.inHand = drain().catch(session.end);
    });

    session.ended.throwIfAborted();
    const redeclaring = setInterval(() => void declare().catch(session.end), REDECLARE_MS);
    session.ended.addEventListener('abort', () => clearInterval(redeclaring));
    this.session = session;
  }

  private setAside(channel: Channel, message: ConsumeMessage): void {
    channel.nack(message, false, false);
    this.countDead();
    this.log.warn(
      { bytes: message.content.length, queue: deadQueue(this.topology) },
      'a message over 1 MiB was set aside',
    );
  }

  /** Finishes the batch in hand. The rest go back to the queue. */
  async close(): Promise<void> {
    this.closing = true;
    await this.inHand;
    await this.link.close();
  }
}
