// The dead queue is meant for messages that are too large. But a broker policy can impose a delivery limit on the inbox,
// which sends sound decisions there too when an outage has them delivered again and again. They are taken back.
import type { ChannelModel, ConfirmChannel, Message } from 'amqplib';
import { isTooLarge, MAX_BATCH, MAX_BATCH_BYTES } from './backlog.js';
import { deadExchange, deadQueue, type Topology } from './topology.js';

/** As a new message. The same policy may limit deliveries from the dead queue, where a requeue would in the end drop it. */
async function putBack(channel: ConfirmChannel, topology: Topology, message: Message): Promise<void> {
  const { content, fields, properties } = message;
  // The broker would refuse another's user id, and an expiration would run again.
  const options = { ...properties, userId: undefined, expiration: undefined, persistent: true };
  channel.publish(deadExchange(topology), fields.routingKey, content, options);
  await channel.waitForConfirms();
  channel.ack(message);
}

/** Goes through the `count` messages in the queue once. Gives the number that it stored. */
export async function recoverDead(
  connection: ChannelModel,
  topology: Topology,
  store: (bodies: Buffer[]) => Promise<void>,
  count: number,
) {
  const channel = await connection.createConfirmChannel();
  channel.on('error', () => undefined);
  let left = count;
  let stored = 0;
  while (left > 0) {
    const batch: Message[] = [];
    for (let bytes = 0; left > 0 && batch.length < MAX_BATCH && bytes < MAX_BATCH_BYTES; left--) {
      const message = await channel.get(deadQueue(topology));
      if (!message) left = 0;
      else if (isTooLarge(message)) await putBack(channel, topology, message);
      else {
        batch.push(message);
        bytes += message.content.length;
      }
    }
    await store(batch.map(({ content }) => content)).catch(async (error: unknown) => {
      for (const message of batch) await putBack(channel, topology, message);
      await channel.close();
      throw error;
    });
    for (const message of batch) channel.ack(message);
    stored += batch.length;
  }
  // Closing only the connection could overtake the acknowledgements.
  await channel.close();
  return stored;
}
