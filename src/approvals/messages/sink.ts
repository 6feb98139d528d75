import type { Database } from '../../base/database/database.js';
import { isDataFault, sqlState } from '../../base/database/failures.js';
import type { Logger } from '../../base/log.js';
import type { MessageSink } from '../../messaging/consumer.js';
import type { Context } from '../context.js';
import { receiveMessages, type Arrival } from './inbox.js';
import { readMessage, unreadable, type Reading } from './reading.rules.js';

/** Only the bytes are kept, since any field may be what the database refused. */
function refusedReading(body: Buffer, error: unknown): Reading {
  const message = `The database refused this message (SQLSTATE ${sqlState(error) ?? 'unknown'}). Retry it once the cause is mended`;
  return unreadable(body, undefined, message);
}

/** Where the broker's messages go. A batch that fails for its data is halved until the culprit is alone; any other failure is an outage. */
export function messageSink(database: Database, context: Context, log: Logger): MessageSink {
  const commit = (arrivals: Arrival[]) => database.transaction((tx) => receiveMessages(tx, context, arrivals));

  async function store(arrivals: Arrival[]): Promise<void> {
    try {
      await commit(arrivals);
    } catch (err) {
      if (!isDataFault(err)) throw err;
      if (arrivals.length === 1) {
        log.error({ err }, 'the database refused a message; it is kept as invalid');
        await commit(arrivals.map(({ body }) => ({ body, reading: refusedReading(body, err) })));
        return;
      }
      const middle = Math.ceil(arrivals.length / 2);
      await store(arrivals.slice(0, middle));
      await store(arrivals.slice(middle));
    }
  }

  return {
    store: (bodies) => store(bodies.map((body) => ({ body, reading: readMessage(body, context.messageFormat) }))),
    canStore: () => database.isUp(),
  };
}
