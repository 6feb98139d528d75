import { DatabaseSetup, type OutboxOrInbox } from 'pg-transactional-outbox';

export const nextMessagesName = (box: OutboxOrInbox) => `next_${box}_messages`;

/** The library's own tables, polling functions and indexes. */
export const LIBRARY_TABLES = (['inbox', 'outbox'] as const)
  .flatMap((box) => {
    const names = { schema: 'public', table: box, nextMessagesName: nextMessagesName(box) };
    const setup = { ...names, outboxOrInbox: box, database: '', listenerRole: '' };
    const { dropAndCreateTable, createPollingFunction, setupPollingIndexes } = DatabaseSetup;
    return [dropAndCreateTable(setup), createPollingFunction(setup), setupPollingIndexes(setup)];
  })
  .join('\n');
