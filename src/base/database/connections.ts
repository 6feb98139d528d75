import type { Readable } from 'node:stream';
import type pg from 'pg';
import type { Logger } from '../log.js';

/** What a PostgreSQL server and the embedded database both provide. */
export interface Connections {
  /** For requests and messages. */
  quick: pg.Pool;
  /** For imports, audits, migrations and other long work, which so cannot take all connections. */
  bulk: pg.Pool;
  /** Where the tables are. A server has to be asked, so this fails while it is away. */
  schema(): Promise<string>;
  /** A bulk connection that may stay silent for as long as its work takes. */
  takeUntimed(): Promise<pg.PoolClient>;
  /** Fails if the database is away or only reads. It does not queue behind other work, so busy is not taken for down. */
  ping(): Promise<void>;
  /** What this kind of database does not do for itself. */
  upkeep: { everyMs: number; run(log: Logger): Promise<void> };
  /** An archive of the embedded database. A server has its own tools. */
  backUp?(): Promise<Readable>;
  close(): Promise<void>;
}

/** One transaction without time limits, for work as large as the database. */
export async function untimedTransaction<T>(
  connections: Connections,
  work: (client: pg.ClientBase) => Promise<T>,
): Promise<T> {
  const client = await connections.takeUntimed();
  try {
    await client.query('BEGIN');
    await client.query('SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0');
    const result = await work(client);
    await client.query('COMMIT');
    client.release();
    return result;
  } catch (error) {
    client.release(true);
    throw error;
  }
}
