// Keeps the way into the inbox open for as long as a consumer's session lasts.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Channel } from 'amqplib';
import type { Logger } from '../base/log.js';
import type { Metrics } from '../base/metrics.js';
import { inboxBinder } from './approval-exchange.js';
import { recoverDead } from './dead-queue.js';
import type { Session } from './link.js';
import { declareDeadQueue, declareInbox, inboxQueue, type Topology } from './topology.js';

/** Nothing tells a consumer that its exchange was deleted and made again, which drops the binding. */
const CHECK_MS = 15_000;
/** The broker drops what is published before the binding exists, so a missing exchange is looked for often. */
const CHECK_WHILE_UNREACHABLE_MS = 1000;
/** Dead messages are older than those in the inbox, so they go first, unless that takes longer than this. */
const DEAD_FIRST_MS = 10_000;

/** Resolves when the inbox may be consumed, with the way to ask whether decisions can reach it. */
export type KeepInbox = (session: Session, channel: Channel) => Promise<() => boolean>;

export function inboxKeeper(
  topology: Topology,
  store: (bodies: Buffer[]) => Promise<void>,
  log: Logger,
  metrics: Metrics,
): KeepInbox {
  const queued = metrics.gauge('queued_messages', 'Messages that wait in the broker, as last seen', ['queue']);

  return async (session, channel) => {
    const { connection, ended: signal } = session;
    const bind = inboxBinder(connection, channel, topology, log);
    let obstacle: string | undefined;
    /** The dead messages that were last found too large. The queue is gone through again when it holds another number. */
    let tooLarge = 0;
    let recovering: Promise<void> | undefined;

    async function recover(dead: number) {
      // It publishes, and a broker alarm blocks the whole connection of a publisher.
      const stored = await session.aside('dead queue', (aside) => recoverDead(aside, topology, store, dead));
      tooLarge = dead - stored;
      queued(tooLarge, { queue: 'dead' });
      if (stored > 0) log.warn({ messages: stored }, 'took back messages that the broker had sent to the dead queue');
    }

    async function check() {
      const dead = await declareDeadQueue(channel, topology);
      queued(dead, { queue: 'dead' });
      queued((await channel.checkQueue(inboxQueue(topology))).messageCount, { queue: 'inbox' });
      const found = await bind();
      if (found && found !== obstacle) log.error(found);
      obstacle = found;
      if (dead === tooLarge) return;
      recovering ??= recover(dead)
        .catch((err: unknown) => log.warn({ err }, 'the dead queue could not be read, and will be read again'))
        .finally(() => (recovering = undefined));
    }

    async function keepChecking() {
      for (;;) {
        await sleep(obstacle ? CHECK_WHILE_UNREACHABLE_MS : CHECK_MS, undefined, { signal });
        await check();
      }
    }

    await declareInbox(connection, topology);
    await check();
    await Promise.race([recovering, sleep(DEAD_FIRST_MS, undefined, { ref: false })]);
    keepChecking().catch(session.end);
    return () => obstacle === undefined;
  };
}
