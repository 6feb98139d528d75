import amqp from 'amqplib';
import pg from 'pg';
import { subscribe } from './subscriber.js';

const { SUBSCRIBER_DATABASE_URL, AMQP_URL, AMQP_PREFIX = 'leavebook' } = process.env;
if (!SUBSCRIBER_DATABASE_URL || !AMQP_URL) {
  console.error('Set SUBSCRIBER_DATABASE_URL and AMQP_URL');
  process.exit(1);
}

const database = new pg.Client(SUBSCRIBER_DATABASE_URL);
await database.connect();
const connection = await amqp.connect(AMQP_URL);

// Any failure ends the process, which is safe at every point. Let a supervisor start it again.
await subscribe({
  database,
  channel: await connection.createChannel(),
  exchange: `${AMQP_PREFIX}.events`,
  queue: `${AMQP_PREFIX}.example-subscriber`,
  onEvent: ({ type, subject }, isNew) => console.log(isNew ? 'new   ' : 'repeat', type, subject),
});
