// The two ways to tell Leavebook of a decision. Each resolves once the message is safe.
import amqp from 'amqplib';

/** People decide seldom, so each message gets a connection of its own and nothing has to reconnect. */
export const overRabbitmq = (url, exchange) => async (message) => {
  const connection = await amqp.connect(url, { timeout: 5000 });
  connection.on('error', () => {});
  try {
    const channel = await connection.createConfirmChannel();
    channel.on('error', () => {});
    await channel.assertExchange(exchange, 'topic', { durable: true });
    channel.publish(exchange, 'approval.status.changed', Buffer.from(JSON.stringify(message)), { persistent: true });
    await channel.waitForConfirms();
  } finally {
    await connection.close();
  }
};

export const overHttp = (url, key) => async (message) => {
  const response = await fetch(new URL('/v1/approval-events', url), {
    method: 'POST',
    headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
    body: JSON.stringify(message),
  });
  if (!response.ok) throw new Error(`Leavebook answered ${response.status}`);
};
