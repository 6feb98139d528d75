// pg-transactional-outbox: a message is stored in its inbox, handled from there, and its event sent from its outbox.
// The listeners poll, because the library's other kind needs a server with wal_level=logical.
import pg from 'pg';
import {
  type GeneralMessageHandler,
  getDisabledLogger,
  initializeMessageStorage,
  initializePollingMessageListener,
  type OutboxOrInbox,
  type PollingListenerConfig,
} from 'pg-transactional-outbox';
import { v5 as uuidOf } from 'uuid';
import { consume, POLL_MS, publisher, serve, settings } from '../plumbing.js';
import { type Decision, eventOf, readDecision, type StoredPlan } from '../shapes.js';
import { nextMessagesName } from './tables.js';

const PREFETCH = 16;
const POOL = { connectionString: settings.DATABASE_URL, max: 8 };
const logger = getDisabledLogger();

const configOf = (box: OutboxOrInbox): PollingListenerConfig => ({
  outboxOrInbox: box,
  dbListenerConfig: POOL,
  settings: {
    dbSchema: 'public',
    dbTable: box,
    nextMessagesFunctionName: nextMessagesName(box),
    nextMessagesBatchSize: settings.CONCURRENCY,
    nextMessagesPollingIntervalInMs: POLL_MS,
    // A handler sometimes loses its row to the library's own poll, and then waits out this lock: 5 s by default.
    nextMessagesLockInMs: 300,
    enableMaxAttemptsProtection: false,
    enablePoisonousMessageProtection: false,
  },
});

function listen(box: OutboxOrInbox, handle: GeneralMessageHandler['handle']) {
  // Full batches from the first poll: by default the library starts with single messages.
  const batchSizeStrategy = () => Promise.resolve(settings.CONCURRENCY);
  initializePollingMessageListener(configOf(box), { handle }, logger, {
    batchSizeStrategy,
    messageRetryStrategy: () => true,
  });
}

const storeMessage = initializeMessageStorage(configOf('inbox'), logger);
const storeEvent = initializeMessageStorage(configOf('outbox'), logger);
const publish = await publisher();
const pool = new pg.Pool(POOL);

// Its fastest mode. It gives up the order of one plan's messages, which a segment for each plan would keep.
const about = (plan: string) => ({ aggregateType: 'plan', aggregateId: plan, concurrency: 'parallel' as const });

listen('inbox', async ({ payload }, client) => {
  const { documentId, status, approverId, occurredAt } = payload as Decision;
  const { rows } = await client.query<StoredPlan>({
    name: 'decide',
    text: `UPDATE "Plan" SET status = $2, "approverId" = $3, "approvedTime" = $4, version = version + 1
           WHERE "approvalId" = $1 AND status = 'InApproval' RETURNING *`,
    values: [documentId, status, approverId, occurredAt],
  });
  for (const plan of rows) {
    const event = eventOf(plan, 'InApproval');
    await storeEvent({ ...about(plan.id), id: event.id, messageType: event.type, payload: event }, client);
  }
});

listen('outbox', ({ id, messageType, payload }) => publish(messageType, id, Buffer.from(JSON.stringify(payload))));

await consume(PREFETCH, (message) => {
  const payload = readDecision(message);
  const id = uuidOf(payload.eventId, uuidOf.URL);
  return storeMessage({ ...about(payload.documentId), id, messageType: 'decided', payload }, pool);
});

serve();
