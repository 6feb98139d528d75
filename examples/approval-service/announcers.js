// The two ways to tell Leavebook of a decision. Each resolves once the message is safe.
import amqp from 'amqplib';

/** People decide seldom, so each message gets a connection of its own and nothing has to reconnect. */
async function withExchange(url, exchange, use) {
  const connection = await amqp.connect(url, { timeout: 5000 });
  connection.on('error', () => {});
  try {
    const channel = await connection.createConfirmChannel();
    channel.on('error', () => {});
    await channel.assertExchange(exchange, 'topic', { durable: true });
    await use?.(channel);
  } finally {
    await connection.close();
  }
}

/** The exchange is the sender's, and Leavebook can bind its queue only once it exists. */
export const declareExchange = (url, exchange) => withExchange(url, exchange);

export const overRabbitmq = (url, exchange) => (message) =>
  withExchange(url, exchange, (channel) => {
    channel.publish(exchange, 'approval.status.changed', Buffer.from(JSON.stringify(message)), { persistent: true });
    return channel.waitForConfirms();
  });

export const overHttp = (url, key) => async (message) => {
  const response = await fetch(new URL('/v1/approval-events', url), {
    method: 'POST',
    headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
    body: JSON.stringify(message),
  });
  if (!response.ok) throw new Error(`Leavebook answered ${response.status}`);
};
