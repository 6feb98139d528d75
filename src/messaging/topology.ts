import type { Channel, ChannelModel } from 'amqplib';
import type { Settings } from '../base/settings.js';

export interface Topology {
  prefix: string;
  approvalExchange: string;
  routingKeys: string[];
}

export const topologyOf = (settings: Settings): Topology => ({
  prefix: settings.AMQP_PREFIX,
  approvalExchange: settings.APPROVAL_EXCHANGE,
  routingKeys: settings.APPROVAL_ROUTING_KEY,
});

export const inboxQueue = ({ prefix }: Topology) => `${prefix}.approval-status`;
export const deadQueue = (topology: Topology) => `${inboxQueue(topology)}.dead`;
export const eventExchange = ({ prefix }: Topology) => `${prefix}.events`;

// RabbitMQ 4 drops a message after 20 deliveries by default, and 3.10 takes "unlimited" (-1) to mean none.
const QUORUM = { 'x-queue-type': 'quorum', 'x-delivery-limit': 2_147_483_647 };

/** The approval exchange is someone else's: if it exists, it is used whatever its type. */
async function ensureApprovalExchange(connection: ChannelModel, channel: Channel, name: string): Promise<void> {
  // Asking for one that is missing closes the channel, so ask on another.
  const probe = await connection.createChannel();
  probe.on('error', () => undefined);
  try {
    await probe.checkExchange(name);
    await probe.close();
  } catch {
    await channel.assertExchange(name, 'topic', { durable: true });
  }
}

/** Gives the number of messages that wait in each queue. */
export async function declareInbox(connection: ChannelModel, channel: Channel, topology: Topology) {
  const dead = await channel.assertQueue(deadQueue(topology), { durable: true, arguments: QUORUM });
  const inbox = await channel.assertQueue(inboxQueue(topology), {
    durable: true,
    arguments: {
      ...QUORUM,
      'x-dead-letter-exchange': '',
      'x-dead-letter-routing-key': deadQueue(topology),
      'x-dead-letter-strategy': 'at-least-once',
      'x-overflow': 'reject-publish',
    },
  });
  await ensureApprovalExchange(connection, channel, topology.approvalExchange);
  for (const key of topology.routingKeys) await channel.bindQueue(inboxQueue(topology), topology.approvalExchange, key);
  return { inbox: inbox.messageCount, dead: dead.messageCount };
}
