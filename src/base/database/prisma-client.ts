// Prisma Client on one of our pools. Its model calls and our own SQL share each transaction's connection.
import { randomUUID } from 'node:crypto';
import { PrismaPg } from '@prisma/adapter-pg';
import type pg from 'pg';
import { PrismaClient, type Prisma } from '../generated/client.js';

type Adapter = Awaited<ReturnType<PrismaPg['connect']>>;

/** Not SQL, so that PostgreSQL would refuse it if the adapter below ever passed it on. */
const ASK_FOR_CONNECTION = 'Which connection has this transaction?';

const askers = new Map<unknown, (connection: pg.ClientBase) => void>();

/**
 * Prisma Client turns every parameter into JSON and back, and keeps its last hundred statements. For batches that is a
 * fifth of this process's work and memory, so our SQL goes straight to the connection, which only the adapter knows.
 */
export async function connectionOf(transaction: Prisma.TransactionClient): Promise<pg.ClientBase> {
  const asker = randomUUID();
  const connection = new Promise<pg.ClientBase>((answer) => askers.set(asker, answer));
  await transaction.$executeRawUnsafe(ASK_FOR_CONNECTION, asker).finally(() => askers.delete(asker));
  return connection;
}

function answeringAskers(adapter: Adapter): Adapter {
  const begin = adapter.startTransaction.bind(adapter);
  adapter.startTransaction = async (isolationLevel) => {
    const transaction = await begin(isolationLevel);
    const execute = transaction.executeRaw.bind(transaction);
    transaction.executeRaw = async (query) => {
      const answer = query.sql === ASK_FOR_CONNECTION && askers.get(query.args[0]);
      if (!answer) return execute(query);
      answer((transaction as unknown as { client: pg.ClientBase }).client);
      return 0;
    };
    return transaction;
  };
  return adapter;
}

export function prismaClientOn(pool: pg.Pool, schema: () => Promise<string>): PrismaClient {
  // Prisma names the schema in its SQL, and connects at its first query, by when the server can be asked for it.
  const connect = async () => answeringAskers(await new PrismaPg(pool, { schema: await schema() }).connect());
  return new PrismaClient({ adapter: Object.assign(new PrismaPg(pool), { connect }), errorFormat: 'minimal' });
}
