// Keeps a total of approved leave for each employee. Adding to a total is not safe to repeat, so an inbox guards it.
const TABLES = `
  CREATE TABLE IF NOT EXISTS inbox (event_id uuid PRIMARY KEY, received_at timestamptz NOT NULL DEFAULT now());
  CREATE TABLE IF NOT EXISTS counted_plans (plan_id uuid PRIMARY KEY, version integer NOT NULL, days numeric NOT NULL);
  CREATE TABLE IF NOT EXISTS leave_taken (employee_id text PRIMARY KEY, days numeric NOT NULL)`;

/** An event carries the whole plan, so a version that a newer one has overtaken needs no work. */
async function addToTotal(database, { id, employeeId, version, status, leaveDays }) {
  await database.query('INSERT INTO counted_plans VALUES ($1, 0, 0) ON CONFLICT DO NOTHING', [id]);
  const { rows } = await database.query('SELECT version, days FROM counted_plans WHERE plan_id = $1 FOR UPDATE', [id]);
  const [counted] = rows;
  if (counted.version >= version) return;

  const days = status === 'Approved' ? leaveDays : 0;
  await database.query('UPDATE counted_plans SET version = $2, days = $3 WHERE plan_id = $1', [id, version, days]);
  await database.query(
    `INSERT INTO leave_taken VALUES ($1, $2::numeric - $3::numeric)
     ON CONFLICT (employee_id) DO UPDATE SET days = leave_taken.days + excluded.days`,
    [employeeId, days, counted.days],
  );
}

/** The inbox row and the effect commit together, or neither does. False for a repeat. */
async function applyOnce(database, event) {
  await database.query('BEGIN');
  try {
    const { rowCount } = await database.query('INSERT INTO inbox (event_id) VALUES ($1) ON CONFLICT DO NOTHING', [
      event.id,
    ]);
    if (rowCount === 1) await addToTotal(database, event.data);
    await database.query('COMMIT');
    return rowCount === 1;
  } catch (error) {
    await database.query('ROLLBACK');
    throw error;
  }
}

/** Runs until something fails. The event in hand then goes back to the queue when the channel closes. */
export async function subscribe({ database, channel, exchange, queue, onEvent }) {
  await database.query(TABLES);
  await channel.assertExchange(exchange, 'topic', { durable: true });
  // RabbitMQ 4 would drop an event after 20 deliveries.
  await channel.assertQueue(queue, { arguments: { 'x-queue-type': 'quorum', 'x-delivery-limit': 2 ** 31 - 1 } });
  await channel.bindQueue(queue, exchange, 'leave-plan.*');
  // One at a time, as there is one database connection.
  await channel.prefetch(1);

  async function receive(message) {
    if (!message) throw new Error(`The queue ${queue} was deleted`);
    const event = JSON.parse(message.content);
    onEvent(event, await applyOnce(database, event));
    channel.ack(message);
  }
  return new Promise((_resolve, reject) => {
    channel.on('error', reject).on('close', () => reject(new Error('The channel closed')));
    channel.consume(queue, (message) => receive(message).catch(reject)).catch(reject);
  });
}
