// What the other contenders' processes share: settings, the broker and HTTP.
import amqp, { type ConsumeMessage } from 'amqplib';
import express from 'express';
import { z } from 'zod';

export const settings = z
  .object({
    DATABASE_URL: z.string(),
    AMQP_URL: z.string(),
    AMQP_PREFIX: z.string(),
    APPROVAL_EXCHANGE: z.string(),
    API_KEY: z.string(),
    PORT: z.coerce.number(),
    CONCURRENCY: z.coerce.number(),
  })
  .parse(process.env);

export const POLL_MS = 100;

const openChannel = async () => (await amqp.connect(settings.AMQP_URL, { noDelay: true })).createConfirmChannel();

/** Acknowledges a message once `handle` is done with it. A failure ends the process, and with it the run. */
export async function consume(prefetch: number, handle: (message: ConsumeMessage) => Promise<void>) {
  const channel = await openChannel();
  const queue = `${settings.AMQP_PREFIX}.approval-status`;
  await channel.assertQueue(queue, { arguments: { 'x-queue-type': 'quorum' } });
  await channel.bindQueue(queue, settings.APPROVAL_EXCHANGE, 'approval.status.#');
  await channel.prefetch(prefetch);
  await channel.consume(queue, (message) => {
    if (message) void handle(message).then(() => channel.ack(message));
  });
}

/** Gives a function that publishes one event and resolves when the broker confirms it. */
export async function publisher() {
  const channel = await openChannel();
  return (type: string, messageId: string, content: Buffer) =>
    new Promise<void>((resolve, reject) => {
      channel.publish(`${settings.AMQP_PREFIX}.events`, type, content, { persistent: true, messageId }, (error) =>
        error ? reject(error as Error) : resolve(),
      );
    });
}

export function serve(routes = express.Router()) {
  express()
    .set('etag', false)
    .get('/readyz', (_request, response) => response.json({ broker: 'up' }))
    .use((request, response, next) => {
      if (request.headers.authorization === `Bearer ${settings.API_KEY}`) next();
      else response.sendStatus(401);
    })
    .use(express.json(), routes)
    .listen(settings.PORT, '127.0.0.1');
}
