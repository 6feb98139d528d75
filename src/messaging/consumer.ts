import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Channel, ConsumeMessage } from 'amqplib';
import type { Logger } from '../base/log.js';
import type { Metrics } from '../base/metrics.js';
import { Backlog, deliveryOf, isTooLarge, MAX_BATCH, type Delivery } from './backlog.js';
import { inboxKeeper, type KeepInbox } from './inbox-keeper.js';
import { Link, type Session } from './link.js';
import { deadQueue, inboxQueue, type Topology } from './topology.js';

/** The next two batches arrive while two are being stored. */
const PREFETCH = 4 * MAX_BATCH;
/** A backlog counts for this long after its last full batch, whose events have yet to be published. */
const BACKLOG_ENDS_MS = 1000;

export interface MessageSink {
  /** Resolves once every one is committed. Where order matters, it waits for an earlier call. */
  store(deliveries: Delivery[]): Promise<void>;
  canStore(): Promise<boolean>;
}

/**
 * Hands whatever has arrived to the sink as one batch, and acknowledges it afterwards. If the sink fails, the session
 * ends: the messages go back to the queue, where a process that can reach the database may take them.
 */
export class Consumer {
  private readonly link: Link;
  private current?: { session: Session; isReachable(): boolean };
  private inHand?: Promise<void>;
  private closing = false;
  private fullBatchAt = -Infinity;
  private readonly countDead;
  private readonly keepInbox: KeepInbox;

  constructor(
    url: string,
    private readonly topology: Topology,
    private readonly sink: MessageSink,
    private readonly log: Logger,
    metrics: Metrics,
  ) {
    this.link = new Link(url, 'consumer', log);
    this.countDead = metrics.counter('dead_messages_total', 'Messages over 1 MiB that were sent to the dead queue');
    this.keepInbox = inboxKeeper(topology, (deliveries) => sink.store(deliveries), log, metrics);
  }

  /** It reads the queue, and decisions can reach that. */
  get consuming(): boolean {
    return this.current?.session.ended.aborted === false && this.current.isReachable();
  }

  get hasBacklog(): boolean {
    return performance.now() - this.fullBatchAt < BACKLOG_ENDS_MS;
  }

  start(): void {
    this.link.start(
      (session) => this.consume(session),
      () => this.sink.canStore(),
    );
  }

  private async consume(session: Session): Promise<void> {
    const channel = session.watch(await session.connection.createChannel());
    const isReachable = await this.keepInbox(session, channel);
    await channel.prefetch(PREFETCH);

    const backlog = new Backlog(session.connection);
    let draining = false;
    let acknowledged = Promise.resolve();
    const drain = async () => {
      // Lets the rest of what the socket already holds arrive.
      await nextTurn();
      while (!backlog.isEmpty && !session.ended.aborted && !this.closing) {
        if (backlog.hasFullBatch) this.fullBatchAt = performance.now();
        const batch = backlog.takeBatch();
        const earlier = acknowledged;
        const stored = this.sink.store(batch.map(deliveryOf));
        // An acknowledgement covers all messages before it, so it needs the earlier batch stored too.
        acknowledged = Promise.all([earlier, stored]).then(() => channel.ack(batch.at(-1) as ConsumeMessage, true));
        this.inHand = acknowledged.catch(session.end);
        // In a backlog, this process prepares one batch while the database writes the other.
        await (backlog.hasFullBatch ? earlier : acknowledged);
      }
      draining = false;
    };
    await channel.consume(inboxQueue(this.topology), (message) => {
      if (!message) {
        session.end(new Error('The broker cancelled the consumer: the queue may have been deleted'));
        return;
      }
      if (isTooLarge(message)) {
        this.setAside(channel, message);
        return;
      }
      backlog.add(message);
      if (draining) return;
      draining = true;
      drain().catch(session.end);
    });

    session.ended.throwIfAborted();
    this.current = { session, isReachable };
  }

  private setAside(channel: Channel, message: ConsumeMessage): void {
    channel.nack(message, false, false);
    this.countDead();
    this.log.warn(
      { bytes: message.content.length, queue: deadQueue(this.topology) },
      'a message over 1 MiB was set aside',
    );
  }

  /** Finishes the batches in hand. The rest go back to the queue. */
  async close(): Promise<void> {
    this.closing = true;
    await this.inHand;
    await this.link.close();
  }
}
